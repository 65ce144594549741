//! Builds the constants and operators that a [`Fix`] stands for.

use rustc_hash::FxHashMap;

use super::placement::{Batch, Placement, count, quotient};
use super::repeat;
use super::traced::Fix;
use crate::base::{Context, Result, invalid, unsupported};
use crate::ir::{BlockId, Elements, OpId, OperationState, ValueId};
use crate::transform::rewrite::Rewriter;

/// Where new operators go.
#[derive(Clone, Copy)]
pub enum Before {
    Operator(OpId),
    EndOf(BlockId),
}

/// Applies the fixes of one subgraph. They must come in the order of the operators, since a later
/// reader may share what was built for an earlier one.
pub struct Fixer<'r, 'm> {
    pub rewriter: &'r mut Rewriter<'m>,
    /// Whether a new constant holds a size that the model left open before.
    pub builds_sizes_in: bool,
    batch: Batch,
    /// The result of each fix so far, which readers that need the same fix share.
    made: FxHashMap<(ValueId, Fix), ValueId>,
}

impl<'r, 'm> Fixer<'r, 'm> {
    pub fn new(rewriter: &'r mut Rewriter<'m>, batch: Batch) -> Self {
        Self { rewriter, builds_sizes_in: false, batch, made: FxHashMap::default() }
    }

    /// The tensor that a reader gets in place of `value`.
    pub fn fixed(&mut self, mut value: ValueId, fixes: &[Fix], before: Before) -> Result<ValueId> {
        for fix in fixes {
            let key = (value, fix.clone());
            if let Some(&made) = self.made.get(&key) {
                value = made;
                continue;
            }
            let tensor = self.rewriter.tensor(value)?;
            let name = tensor.name().map(|name| name.abridged().to_string()).unwrap_or_default();
            self.builds_sizes_in |= tensor.constant().is_none();
            let overrides = self.rewriter.function().overrides(value);
            let is_compressed = overrides.is_some_and(|own| own.clauses.palette.is_some());
            let made = match fix {
                Fix::Constant(elements) => self.rewriter.constant(elements.clone()),
                _ if tensor.ty().quantized_dimension().is_some() => {
                    Err(unsupported!("it has a scale for each channel, and cannot hold samples"))
                }
                _ if is_compressed => Err(unsupported!("it is compressed, and cannot be copied")),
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

    /// Moves the samples to another placement, with a `TRANSPOSE` if their order in memory changes.
    /// The old batch size is 1 here, so `shape` is that of a single sample.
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
        self.add(state, before)
    }

    /// Adds an operator, and gives its output.
    pub fn add(&mut self, state: OperationState, before: Before) -> Result<ValueId> {
        let op = match before {
            Before::Operator(next) => self.rewriter.insert_before(next, state)?,
            Before::EndOf(block) => self.rewriter.append_to(block, state)?,
        };
        let output = self.rewriter.operator(op)?.output(0);
        Ok(output.ok_or_else(|| invalid!("it has no output"))?.id())
    }
}

pub fn vector(values: &[i32]) -> Result<Elements> {
    Elements::from_i32(&[values.len() as i32], values)
}
