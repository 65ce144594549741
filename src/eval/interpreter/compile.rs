//! Turns the functions of a StableHLO program into steps.

use std::mem;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::actions::action;
use super::layout;
use super::operation::{Operation, Shaped};
use super::products::{self, Product};
use super::steps::{Action, Block, Program, Source, Step};
use super::strided::View;
use crate::base::{Result, invalid};
use crate::eval::value::{Value, width};
use crate::ir::{self, Attribute, BlockId, ElementsForm, ValueId};
use crate::ops::names::attribute;

type Sources = SmallVec<[Source; 3]>;

/// Compiles the function `name`. `functions` must be sound, as the StableHLO rules build them.
pub fn compile(functions: &[ir::Function], name: &str) -> Result<Program> {
    let mut compiler = Compiler { functions, steps: Vec::new(), slot_count: 0 };
    let mut scope = compiler.scope(name.as_bytes())?;
    let (function, body) = (scope.function, scope.function.body());
    let parameters = function.arguments(body).iter().map(|&id| Shaped::of(function.type_of(id)));
    let mut body = compiler.block(&mut scope, body)?;
    body.mark_last_uses(&mut vec![true; compiler.slot_count]);
    Ok(Program {
        parameters: parameters.collect::<Result<_>>()?,
        body,
        slot_count: compiler.slot_count,
    })
}

struct Compiler<'f> {
    functions: &'f [ir::Function],
    /// The steps of the innermost block so far.
    steps: Vec<Step>,
    slot_count: usize,
}

/// One call of a function, and where each of its values comes from.
struct Scope<'f> {
    function: &'f ir::Function,
    sources: FxHashMap<ValueId, Source>,
}

impl Scope<'_> {
    fn sources(&self, values: &[ValueId]) -> Sources {
        values.iter().map(|value| self.sources[value].clone()).collect()
    }
}

impl<'f> Compiler<'f> {
    fn scope(&self, name: &[u8]) -> Result<Scope<'f>> {
        let function = self.functions.iter().find(|function| function.name().as_bytes() == name);
        let function = function.ok_or_else(|| invalid!("a function of the program is missing"))?;
        Ok(Scope { function, sources: FxHashMap::default() })
    }

    fn new_slots(&mut self, count: usize) -> std::ops::Range<usize> {
        self.slot_count += count;
        self.slot_count - count..self.slot_count
    }

    fn block(&mut self, scope: &mut Scope<'f>, block: BlockId) -> Result<Block> {
        let arguments = self.new_slots(scope.function.arguments(block).len());
        let outer = mem::take(&mut self.steps);
        let results = self.inline(scope, block, arguments.clone().map(Source::Slot).collect())?;
        let steps = mem::replace(&mut self.steps, outer);
        Ok(Block { arguments: arguments.collect(), steps, results: results.into_vec() })
    }

    /// Adds the steps of `block` to the current block, and gives its results.
    fn inline(
        &mut self,
        scope: &mut Scope<'f>,
        block: BlockId,
        arguments: Sources,
    ) -> Result<Sources> {
        let function = scope.function;
        scope.sources.extend(function.arguments(block).iter().copied().zip(arguments));
        for id in function.ops(block).filter(|&id| Some(id) != function.terminator(block)) {
            let results = self.operation(scope, function.op(id))?;
            scope.sources.extend(function.op(id).results().zip(results));
        }
        Ok(scope.sources(function.outputs(block)))
    }

    fn operation(&mut self, scope: &mut Scope<'f>, source: &'f ir::Operation) -> Result<Sources> {
        let op = &Operation::new(scope.function, source)?;
        let mut operands = scope.sources(source.operands());
        let regions = source.regions().iter().map(|&region| self.block(scope, region));
        let regions = regions.collect::<Result<Vec<_>>>()?;
        let action = match op.name {
            "constant" => return Ok(smallvec![constant(op)?]),
            "iota" => {
                return layout::iota(op)
                    .map(|(list, view)| smallvec![Source::Repeated(list, view)]);
            }
            "optimization_barrier" => return Ok(operands),
            "call" => {
                let mut callee = self.scope(
                    op.attribute(attribute::CALLEE)
                        .and_then(Attribute::as_string)
                        .map_or(&[], |name| name),
                )?;
                let body = callee.function.body();
                return self.inline(&mut callee, body, operands);
            }
            "broadcast_in_dim" => {
                let view = layout::broadcast_in_dim(op)?;
                match &operands[0] {
                    Source::Constant(value) => {
                        return Ok(smallvec![Source::Repeated(value.clone(), view)]);
                    }
                    _ => Action::Other(layout::read(view)),
                }
            }
            "dot_general" => self.product(products::dot_general(op)?, &mut operands)?,
            "convolution" => self.product(products::convolution(op)?, &mut operands)?,
            _ => action(op, regions)?,
        };
        let counts: Vec<_> = op.results.iter().map(Shaped::count).collect();
        self.step(action, operands, &counts)
    }

    fn product(&mut self, product: Product, operands: &mut Sources) -> Result<Action> {
        for (operand, view) in operands.iter_mut().zip(product.operands) {
            let count = view.shape().iter().product();
            let reorder = Action::Other(layout::read(view));
            *operand = self.step(reorder, smallvec![operand.clone()], &[count])?.remove(0);
        }
        Ok(Action::Other(product.multiply))
    }

    /// Adds a step whose results have `counts` elements. If it only reads constants, and its results
    /// are no larger than those, it runs now instead.
    fn step(
        &mut self,
        mut action: Action,
        mut operands: Sources,
        counts: &[usize],
    ) -> Result<Sources> {
        let mut held = Some(0);
        for operand in &mut operands {
            if let Source::Repeated(value, _) = operand
                && value.count() == 1
                && matches!(action, Action::Elementwise(..))
            {
                *operand = Source::Constant(value.clone());
            }
            held = match operand {
                Source::Constant(value) | Source::Repeated(value, _) => {
                    held.map(|sum| sum + value.count())
                }
                _ => None,
            };
        }
        if action.regions().is_empty() && held >= Some(counts.iter().sum()) {
            let constants = operands.iter().map(|operand| operand.fetch(&mut []));
            let results = action.run(constants.collect::<Result<_>>()?, &mut [])?;
            return Ok(results.into_iter().map(Source::Constant).collect());
        }
        let results = self.new_slots(counts.len());
        self.steps.push(Step { action, operands, results: results.clone().collect() });
        Ok(results.map(Source::Slot).collect())
    }
}

fn constant(op: &Operation<'_>) -> Result<Source> {
    let Shaped { ty, shape } = op.result();
    let elements = op.attribute(attribute::VALUE).and_then(Attribute::as_elements);
    let elements = elements.ok_or_else(|| op.misfit())?;
    if elements.form != ElementsForm::Splat || op.result().count() <= 1 {
        return Ok(Source::Constant(Value::from_payload(*ty, shape, &elements.data)?));
    }
    let first = elements.data.range(0, width(*ty)).into_owned().into();
    Ok(Source::Repeated(Value::from_payload(*ty, &[], &first)?, View::repeating(shape)))
}
