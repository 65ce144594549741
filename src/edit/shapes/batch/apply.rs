//! Makes the planned changes to the operators of one subgraph.

use rustc_hash::FxHashMap;

use super::follow::{Change, Changes};
use super::placement::{Batch, Placement, count, quotient};
use super::repeat;
use super::traced::Fix;
use crate::base::{Context, Result, invalid, unsupported};
use crate::edit::shapes::snapshot::{OperatorIndex, Snapshot};
use crate::ir::{BlockId, Elements, OpId, OperationState, ValueId};
use crate::rewrite::Rewriter;

/// Where new operators go.
#[derive(Clone, Copy)]
enum Before {
    Operator(OpId),
    EndOf(BlockId),
}

pub struct Applier<'r, 'm> {
    rewriter: &'r mut Rewriter<'m>,
    snapshot: &'r Snapshot,
    batch: Batch,
    /// Lets readers that need the same share it.
    made: FxHashMap<(ValueId, Fix), ValueId>,
    /// Pairs of a tensor that has lost a reader and of what that reads now, in the order of the edits.
    replaced: Vec<(ValueId, ValueId)>,
    /// Whether a new constant holds a size that the model left open before.
    builds_sizes_in: bool,
}

impl<'r, 'm> Applier<'r, 'm> {
    pub fn new(rewriter: &'r mut Rewriter<'m>, snapshot: &'r Snapshot, batch: Batch) -> Self {
        Self {
            rewriter,
            snapshot,
            batch,
            made: FxHashMap::default(),
            replaced: Vec::new(),
            builds_sizes_in: false,
        }
    }

    /// Tells whether a size that the model left open is now built in.
    pub fn apply(mut self, subgraph: usize, changes: &Changes) -> Result<bool> {
        for (operator, change) in &changes.operators {
            let at = OperatorIndex { subgraph, operator: *operator };
            let applied = match change {
                Change::Input(position, fixes) => self.fix_input(at, *position, fixes),
                Change::Target(shape) => self.set_target(at, shape),
            };
            applied.map_err(|error| self.snapshot.error_at(at, error))?;
        }
        for (position, fixes) in &changes.outputs {
            let fixed = self.fix_output(subgraph, *position, fixes);
            fixed
                .within(|| format!("output {position}"))
                .within(|| format!("subgraph {subgraph}"))?;
        }
        for (old, new) in std::mem::take(&mut self.replaced) {
            self.rewriter.succeed_constant(old, new);
            self.erase_computation(old);
        }
        Ok(self.builds_sizes_in)
    }

    fn fix_input(&mut self, at: OperatorIndex, position: usize, fixes: &[Fix]) -> Result<()> {
        let operator = self.rewriter.operator(self.snapshot.origin(at).1)?;
        let mut inputs = operator.inputs().map(|input| input.map(|input| input.id())).enumerate();
        // The IR may show the operands of an op that commutes in another order than the file.
        let found = match self.snapshot.def(at).commutes {
            true => {
                let tensor = self.snapshot.operator(at).inputs[position] as usize;
                let value = self.snapshot.origins[at.subgraph].tensors[tensor];
                inputs.find(|&(_, input)| input == value)
            }
            false => inputs.nth(position),
        };
        let Some((position, Some(old))) = found else {
            return Err(unsupported!("input {position} cannot be replaced"));
        };
        let op = operator.id();
        drop(inputs);
        let new = self.fixed(old, fixes, Before::Operator(op))?;
        self.replaced.push((old, new));
        self.rewriter.set_input(op, position, new)
    }

    fn fix_output(&mut self, subgraph: usize, position: usize, fixes: &[Fix]) -> Result<()> {
        let block =
            self.snapshot.origins[subgraph].block.ok_or_else(|| invalid!("it is missing"))?;
        let old = self.rewriter.tensor(self.rewriter.function().outputs(block)[position])?.id();
        let new = self.fixed(old, fixes, Before::EndOf(block))?;
        self.rewriter.set_output(block, position, new)
    }

    /// A `SQUEEZE` has no target, and so becomes a `RESHAPE`.
    fn set_target(&mut self, at: OperatorIndex, shape: &[i32]) -> Result<()> {
        let (operator, target) =
            (self.rewriter.operator(self.snapshot.origin(at).1)?, vector(shape)?);
        if operator.input(1).is_some() {
            return self.fix_input(at, 1, &[Fix::Constant(target)]);
        }
        let (op, input) = (operator.id(), operator.operation().operands()[0]);
        let target = self.rewriter.constant(target)?;
        self.builds_sizes_in = true;
        let reshape = OperationState::new("tfl.reshape").operands([input, target]);
        self.rewriter.replace_op(op, reshape).map(drop)
    }

    fn fixed(&mut self, mut value: ValueId, fixes: &[Fix], before: Before) -> Result<ValueId> {
        for fix in fixes {
            let key = (value, fix.clone());
            if let Some(&made) = self.made.get(&key) {
                value = made;
                continue;
            }
            let tensor = self.rewriter.tensor(value)?;
            let name = tensor.name().map(|name| name.abridged().to_string()).unwrap_or_default();
            self.builds_sizes_in |= tensor.constant().is_none();
            let made = match fix {
                Fix::Constant(elements) => self.rewriter.constant(elements.clone()),
                _ if tensor.ty().quantized_dimension().is_some() => {
                    Err(unsupported!("it has a scale for each channel, and cannot hold samples"))
                }
                Fix::Repeat { shape, to } => self.repeated(value, shape, *to, before),
                Fix::Move { shape, from, to } => self.moved(value, shape, [*from, *to], before),
            };
            value = made.within(|| format!("tensor \"{name}\""))?;
            self.made.insert(key, value);
        }
        Ok(value)
    }

    fn repeated(
        &mut self,
        value: ValueId,
        shape: &[i32],
        to: Placement,
        before: Before,
    ) -> Result<ValueId> {
        let batch = self.batch;
        if let Some(elements) = self.rewriter.tensor(value)?.constant() {
            // The dialect holds the elements of a quantized constant without their scale.
            let elements = elements.clone().with_type(self.rewriter.tensor(value)?.ty().clone());
            if let Some(repeated) = repeat::constant(batch, &elements, shape, to)? {
                return self.rewriter.constant(repeated);
            }
        }
        if batch.old > 1 {
            return Err(invalid!(
                "it may have other elements for each of the {} samples",
                batch.old
            ));
        }
        let gather = OperationState::new("tfl.gather").attribute("axis", to.axis as i32);
        let indices = repeat::indices(batch, shape, to)?;
        self.insert(gather, value, indices, &batch.resized(shape, to)?, before)
    }

    /// Moves samples of which there was one, so that `shape` is that of a single sample.
    fn moved(
        &mut self,
        mut value: ValueId,
        shape: &[i32],
        [from, to]: [Placement; 2],
        before: Before,
    ) -> Result<ValueId> {
        let (batch, reshape) = (self.batch, || OperationState::new("tfl.reshape"));
        let blocks = || {
            let (source, target) = (batch.rounds(shape, from)?, batch.rounds(shape, to)?);
            let (fewer, more) = (source.min(target), source.max(target));
            let sizes = [fewer, quotient(more, fewer)?, quotient(count(shape)?, more)?];
            let [outer, between, inner] = sizes.map(|size| i32::try_from(size).ok());
            let mut blocks = [outer?, batch.new, between?, inner?];
            if source > target {
                blocks.swap(1, 2);
            }
            Some((blocks, source != target))
        };
        let Some((blocks, changes_order)) = blocks() else {
            return Err(unsupported!(
                "the samples cannot be moved from dimension {} to {} of shape {shape:?}",
                from.axis,
                to.axis
            ));
        };
        if changes_order {
            let swapped = [blocks[0], blocks[2], blocks[1], blocks[3]];
            let transpose = OperationState::new("tfl.transpose");
            value = self.insert(reshape(), value, vector(&blocks)?, &blocks, before)?;
            value = self.insert(transpose, value, vector(&[0, 2, 1, 3])?, &swapped, before)?;
        }
        let shape = batch.resized(shape, to)?;
        self.insert(reshape(), value, vector(&shape)?, &shape, before)
    }

    /// Adds an operator that moves the elements of `input` as a constant says.
    fn insert(
        &mut self,
        state: OperationState,
        input: ValueId,
        constant: Elements,
        shape: &[i32],
        before: Before,
    ) -> Result<ValueId> {
        let ty = self.rewriter.tensor(input)?.ty().with_shape(shape);
        let state = state.operands([input, self.rewriter.constant(constant)?]).result_types([ty]);
        let op = match before {
            Before::Operator(next) => self.rewriter.insert_before(next, state)?,
            Before::EndOf(block) => self.rewriter.append_to(block, state)?,
        };
        let output = self.rewriter.operator(op)?.output(0);
        Ok(output.ok_or_else(|| invalid!("it has no output"))?.id())
    }

    /// Erases the operators that did nothing but compute a shape that is now a constant.
    fn erase_computation(&mut self, value: ValueId) {
        let mut pending = vec![value];
        while let Some(value) = pending.pop() {
            let producer = self.rewriter.tensor(value).ok().and_then(|tensor| tensor.producer());
            let Some(producer) = producer else { continue };
            if producer.operation().def().is_none_or(|def| def.evaluator.is_none()) {
                continue;
            }
            let inputs: Vec<_> = producer.inputs().flatten().map(|input| input.id()).collect();
            // An operator whose outputs are still read cannot be erased.
            if self.rewriter.erase(producer.id()).is_ok() {
                pending.extend(inputs);
            }
        }
    }
}

fn vector(values: &[i32]) -> Result<Elements> {
    Elements::from_i32(&[values.len() as i32], values)
}
