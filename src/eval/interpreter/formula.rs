//! A function of single elements, which is applied to many of them at a time.
//!
//! It stands for one elementwise primitive, or for the region of a reduction, a scatter or a sort.

use std::sync::Arc;

use smallvec::SmallVec;

use super::functions::{self, Function};
use super::words::{self, Word};
use crate::eval::kernel::Outputs;
use crate::eval::value::Value;
use crate::model::TensorType;

/// The most elements that are worked on at a time. Their words stay in the fastest cache.
pub const MOST_LANES: usize = 256;

/// It computes in *registers*: one for each argument, and then one for each term.
pub struct Formula {
    arguments: usize,
    terms: Vec<Term>,
    /// The register and the type of each result.
    pub results: Vec<(usize, TensorType)>,
}

struct Term {
    function: Function,
    /// Earlier registers.
    operands: SmallVec<[usize; 3]>,
    ty: TensorType,
}

impl Formula {
    pub fn new(arguments: usize) -> Self {
        Self { arguments, terms: Vec::new(), results: Vec::new() }
    }

    /// Applies `function` to all the arguments.
    pub fn of(function: Function, arguments: usize, ty: TensorType) -> Self {
        let mut formula = Self::new(arguments);
        let result = formula.push(Term { function, operands: (0..arguments).collect(), ty });
        formula.results.push((result, ty));
        formula
    }

    /// Adds the one element of `value`, and gives its register.
    pub fn constant(&mut self, value: &Value) -> usize {
        let word = words::load_all(value)[0];
        let function: Function = Arc::new(move |results, _| results.fill(word));
        self.push(Term { function, operands: SmallVec::new(), ty: value.ty() })
    }

    /// Adds what `single` computes from the registers `operands`, and gives the register of that.
    /// `single` must come from [`Self::of`].
    pub fn apply(&mut self, single: &Self, operands: &[usize]) -> usize {
        let Term { function, ty, .. } = &single.terms[0];
        self.push(Term { function: Arc::clone(function), operands: operands.into(), ty: *ty })
    }

    fn push(&mut self, term: Term) -> usize {
        self.terms.push(term);
        self.arguments + self.terms.len() - 1
    }

    /// Gives the results in `shape`. Each operand has as many elements as that, or only one.
    pub fn map(&self, operands: &[Value], shape: &[usize]) -> Outputs {
        let count: usize = shape.iter().product();
        let mut results: Outputs =
            self.results.iter().map(|&(_, ty)| Value::zeros(ty, shape)).collect();
        let mut registers = self.registers(count.clamp(1, MOST_LANES));
        for start in (0..count).step_by(registers.lanes) {
            for (position, operand) in operands.iter().enumerate() {
                if operand.count() > 1 {
                    registers.load(position, operand, start);
                } else if start == 0 {
                    registers.repeat(position, operand);
                }
            }
            registers.compute();
            for (position, result) in results.iter_mut().enumerate() {
                words::store(registers.result(position), result, start);
            }
        }
        results
    }

    pub fn registers(&self, lanes: usize) -> Registers<'_> {
        let words = vec![0; lanes * (self.arguments + self.terms.len())];
        Registers { formula: self, lanes, words }
    }
}

/// Room to apply a formula to `lanes` elements at a time.
pub struct Registers<'f> {
    formula: &'f Formula,
    lanes: usize,
    words: Vec<Word>,
}

impl Registers<'_> {
    pub fn argument(&mut self, position: usize) -> &mut [Word] {
        &mut self.words[position * self.lanes..][..self.lanes]
    }

    /// Sets an argument to the elements of `value` from `start` on.
    pub fn load(&mut self, position: usize, value: &Value, start: usize) {
        words::load(value, start, self.argument(position));
    }

    /// Sets each lane of an argument to the one element of `value`.
    pub fn repeat(&mut self, position: usize, value: &Value) {
        self.load(position, value, 0);
        let lanes = self.argument(position);
        lanes.fill(lanes[0]);
    }

    pub fn compute(&mut self) {
        let lanes = self.lanes;
        for (register, term) in (self.formula.arguments..).zip(&self.formula.terms) {
            let (earlier, later) = self.words.split_at_mut(register * lanes);
            let mut operands = [&[][..]; 3];
            for (operand, &register) in operands.iter_mut().zip(&term.operands) {
                *operand = &earlier[register * lanes..][..lanes];
            }
            (term.function)(&mut later[..lanes], &operands);
            words::narrow(&mut later[..lanes], term.ty);
        }
    }

    pub fn result(&self, position: usize) -> &[Word] {
        &self.words[self.formula.results[position].0 * self.lanes..][..self.lanes]
    }
}

/// The same numbers in another real type.
pub fn convert(value: &Value, ty: TensorType) -> Value {
    if value.ty() == ty {
        return value.clone();
    }
    let formula = Formula::of(functions::convert(value.ty(), ty), 1, ty);
    formula.map(std::slice::from_ref(value), value.shape()).remove(0)
}
