//! A compiled program: steps that read and write numbered slots.

use smallvec::SmallVec;

use super::formula::Formula;
use super::operation::{Operands, Primitive, Shaped};
use super::strided::View;
use super::words;
use crate::base::{Result, invalid};
use crate::eval::kernel::Outputs;
use crate::eval::value::{Shape, Value};

pub struct Program {
    pub(super) parameters: Vec<Shaped>,
    pub(super) body: Block,
    pub(super) slot_count: usize,
}

/// The body of a program, or a region. A region may read the slots of the blocks around it.
#[derive(Default)]
pub struct Block {
    pub arguments: Vec<usize>,
    pub steps: Vec<Step>,
    pub results: Vec<Source>,
}

pub struct Step {
    pub action: Action,
    pub operands: SmallVec<[Source; 3]>,
    pub results: SmallVec<[usize; 1]>,
}

pub enum Action {
    /// A formula of one term, and the shape of its result.
    Elementwise(Formula, Shape),
    Reshape(Shape),
    Other(Primitive),
    /// The condition and the body.
    While([Block; 2]),
    Case(Vec<Block>),
}

/// Where an operand comes from.
#[derive(Clone)]
pub enum Source {
    Slot(usize),
    /// A slot that nothing reads afterwards.
    LastUse(usize),
    Constant(Value),
    /// A view that repeats a constant. Only a run spells it out, so that it holds no memory.
    Repeated(Value, View),
}

type Slots = [Option<Value>];

impl Program {
    pub fn run(&self, arguments: Outputs) -> Result<Outputs> {
        let fits = |(argument, parameter): (&Value, &Shaped)| {
            argument.ty() == parameter.ty && *argument.shape() == *parameter.shape
        };
        if arguments.len() != self.parameters.len()
            || !arguments.iter().zip(&self.parameters).all(fits)
        {
            return Err(invalid!("it gets other types or shapes than it was prepared for"));
        }
        self.body.run(arguments, &mut vec![None; self.slot_count])
    }
}

impl Source {
    pub fn fetch(&self, slots: &mut Slots) -> Result<Value> {
        let value = match self {
            Self::Slot(slot) => slots[*slot].clone(),
            Self::LastUse(slot) => slots[*slot].take(),
            Self::Constant(value) => Some(value.clone()),
            Self::Repeated(value, view) => Some(view.read(value)),
        };
        value.ok_or_else(|| invalid!("a value is read before it is computed"))
    }
}

impl Block {
    fn run(&self, arguments: Outputs, slots: &mut Slots) -> Result<Outputs> {
        fill(&self.arguments, arguments, slots);
        for step in &self.steps {
            let operands = step.operands.iter().map(|operand| operand.fetch(slots));
            let results = step.action.run(operands.collect::<Result<_>>()?, slots)?;
            fill(&step.results, results, slots);
        }
        let results = self.results.iter().map(|result| result.fetch(slots)).collect();
        // An argument that stayed here would keep the body of a loop from updating it in place.
        self.arguments.iter().for_each(|&slot| slots[slot] = None);
        results
    }

    /// Marks the last use of each slot of this block and its regions. `is_needed` tells which slots
    /// are read after the block, or may be read again by the next turn of a loop.
    pub fn mark_last_uses(&mut self, is_needed: &mut [bool]) {
        let own = self.steps.iter().flat_map(|step| &step.results).chain(&self.arguments);
        own.for_each(|&slot| is_needed[slot] = false);
        mark(&mut self.results, is_needed);
        for step in self.steps.iter_mut().rev() {
            for region in step.action.regions() {
                region.mark_last_uses(&mut vec![true; is_needed.len()]);
                region.note_reads(is_needed);
            }
            mark(&mut step.operands, is_needed);
        }
    }

    fn note_reads(&mut self, is_needed: &mut [bool]) {
        for source in self.steps.iter().flat_map(|step| &step.operands).chain(&self.results) {
            if let Source::Slot(slot) = *source {
                is_needed[slot] = true;
            }
        }
        let regions = self.steps.iter_mut().flat_map(|step| step.action.regions());
        regions.for_each(|region| region.note_reads(is_needed));
    }
}

fn mark(sources: &mut [Source], is_needed: &mut [bool]) {
    for source in sources.iter_mut().rev() {
        if let Source::Slot(slot) = *source
            && !std::mem::replace(&mut is_needed[slot], true)
        {
            *source = Source::LastUse(slot);
        }
    }
}

fn fill(places: &[usize], values: Outputs, slots: &mut Slots) {
    places.iter().zip(values).for_each(|(&slot, value)| slots[slot] = Some(value));
}

impl Action {
    pub fn run(&self, mut operands: Operands, slots: &mut Slots) -> Result<Outputs> {
        match self {
            Self::Elementwise(formula, shape) => Ok(formula.map(&operands, shape)),
            Self::Reshape(shape) => Ok(Outputs::from_buf([operands.remove(0).reshaped(shape)])),
            Self::Other(primitive) => primitive(operands),
            Self::While([condition, body]) => {
                let mut carried: Outputs = operands.into_iter().collect();
                while words::integer(&condition.run(carried.clone(), slots)?[0], 0) != 0 {
                    carried = body.run(carried, slots)?;
                }
                Ok(carried)
            }
            Self::Case(branches) => {
                let index = usize::try_from(words::integer(&operands[0], 0)).unwrap_or(usize::MAX);
                branches[index.min(branches.len() - 1)].run(Outputs::new(), slots)
            }
        }
    }

    pub fn regions(&mut self) -> &mut [Block] {
        match self {
            Self::While(regions) => regions,
            Self::Case(regions) => regions,
            _ => &mut [],
        }
    }
}
