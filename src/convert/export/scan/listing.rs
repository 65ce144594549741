//! The operators and tensors that a scan has found so far.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Result, invalid, unsupported};
use crate::convert::derive::control::ControlEdges;
use crate::convert::derive::tensor::constant;
use crate::convert::export::plan::PlannedFunction;
use crate::convert::export::source::{Hint, Position, TensorSource};
use crate::ir::record::{self, OperatorRecord};
use crate::ir::{BlockId, OpId, Operator, ValueId};

const UNLISTED: Position = Position::MAX;

/// An operation that becomes an operator.
pub struct OperatorStep {
    /// The operation in the block, which has the results: this one, or a control node around it.
    pub outer: OpId,
    pub(super) inner: OpId,
    /// Whether the operation has a record that was made for its kind of op.
    pub has_record: bool,
    /// How many of the operands become inputs.
    pub inputs: u32,
    pub rare: Option<Box<RareStepParts>>,
}

impl OperatorStep {
    #[inline]
    pub fn site<'a>(&self, planned: PlannedFunction<'a>) -> Operator<'a> {
        Operator::new(planned.function, self.inner, self.outer)
    }

    #[inline]
    pub fn record<'a>(&self, planned: PlannedFunction<'a>) -> Option<&'a OperatorRecord> {
        if self.has_record { planned.function.op(self.inner).record() } else { None }
    }
}

/// What few steps have, boxed to keep the others small.
#[derive(Default)]
pub struct RareStepParts {
    /// The further inputs that the regions take.
    pub passed: Vec<ValueId>,
    pub intermediates: Intermediates,
}

#[derive(Default)]
pub enum Intermediates {
    #[default]
    Recorded,
    Derived(Vec<Position>),
}

pub struct Scan<'a> {
    pub(super) planned: PlannedFunction<'a>,
    pub(super) block: BlockId,
    pub sources: Vec<TensorSource<'a>>,
    pub inputs: Vec<Option<Position>>,
    pub steps: Vec<OperatorStep>,
    pub edges: ControlEdges,
    pub unnamed: Vec<(Option<Position>, Hint<'a>)>,
    /// Whether any value says that it has the tensor of an earlier one.
    pub has_repeats: bool,
    /// The steps that have regions.
    pub steps_with_regions: Vec<usize>,
    /// The position of each value, by its id. It is empty for a region, which uses few of the
    /// function's values and keeps their positions in `sparse`.
    dense: Vec<Position>,
    sparse: FxHashMap<ValueId, Position>,
    /// The latest value for each recorded index, kept only if a region could ask for one.
    pub(super) by_index: Option<FxHashMap<u32, ValueId>>,
    /// The recorded indices of all tensors of the block, gathered when first needed.
    pub(super) recorded_indices: Option<FxHashSet<u32>>,
    /// For each control token, the position of its step.
    pub(super) tokens: FxHashMap<ValueId, u32>,
}

impl<'a> Scan<'a> {
    /// A scan that has found only the spare tensors of `block`.
    pub(super) fn new(planned: PlannedFunction<'a>, block: BlockId) -> Self {
        let function = planned.function;
        let (values, ops) = if block == function.body() {
            (function.values.len(), function.op_count())
        } else {
            (0, 0)
        };
        let mut scan = Self {
            planned,
            block,
            sources: Vec::with_capacity(values),
            inputs: Vec::new(),
            steps: Vec::with_capacity(ops),
            edges: ControlEdges::new(),
            unnamed: Vec::new(),
            has_repeats: false,
            steps_with_regions: Vec::new(),
            dense: vec![UNLISTED; values],
            sparse: FxHashMap::default(),
            by_index: (function.block_count() > 1).then(FxHashMap::default),
            recorded_indices: None,
            tokens: FxHashMap::default(),
        };
        scan.sources.extend(function.block(block).record.spares.iter().map(TensorSource::Spare));
        scan
    }

    /// The tensor of a value that is in scope, or `None` for an absent one.
    #[inline]
    pub fn position(&self, value: ValueId) -> Option<Position> {
        let value = self.planned.usage.source(value);
        let position = self.dense.get(value.index()).or_else(|| self.sparse.get(&value));
        position.copied().filter(|&position| position != UNLISTED)
    }

    #[inline]
    fn bind(&mut self, value: ValueId, position: Position) {
        if let Some(slot) = self.dense.get_mut(value.index()) {
            *slot = position;
        } else {
            self.sparse.insert(value, position);
        }
        if let Some(by_index) = &mut self.by_index
            && let Some(index) = self.sources[position as usize].index(self.planned.function)
        {
            by_index.insert(index, value);
        }
    }

    #[inline]
    pub(super) fn list(&mut self, source: TensorSource<'a>) -> Position {
        self.sources.push(source);
        self.sources.len() as Position - 1
    }

    #[inline]
    pub(super) fn define(
        &mut self,
        value: ValueId,
        hint: impl FnOnce() -> Hint<'a>,
    ) -> Option<Position> {
        let data = self.planned.function.value(value);
        self.has_repeats |= data.record.role == record::ValueRole::Again;
        let position = data.ty.is_tensor().then(|| self.list(TensorSource::Value(value)));
        if let Some(position) = position {
            self.bind(value, position);
        }
        // LiteRT's converter also names a `tfl.no_value`, which shifts the numbers in later names.
        if data.name.is_none() && (position.is_some() || !self.planned.plan.is_imported) {
            self.unnamed.push((position, hint()));
        }
        position
    }

    pub(super) fn capture(&mut self, passed: &[ValueId]) -> Result<()> {
        let record = &self.planned.function.block(self.block).record;
        let spares: FxHashMap<_, _> =
            record.spares.iter().zip(0..).map(|(spare, at)| (spare.index as i32, at)).collect();
        let recorded = record.captures.as_deref().filter(|indices| indices.len() == passed.len());
        for (argument, &value) in passed.iter().enumerate() {
            let outer = TensorSource::Value(value).tensor(self.planned)?;
            let spare = recorded.and_then(|indices| spares.get(&indices[argument]).copied());
            let spare =
                spare.filter(|&at: &Position| outer.stands_for(&record.spares[at as usize].tensor));
            let position = spare.unwrap_or_else(|| {
                let position = self.list(TensorSource::Captured(value));
                self.unnamed.push((Some(position), Hint::Argument(argument)));
                position
            });
            self.bind(value, position);
            self.inputs.push(Some(position));
        }
        Ok(())
    }

    /// Makes sure that an operand has a tensor in this subgraph. A constant that has none gets one
    /// here: it stands in an enclosing block, or import added it and it is now needed as an input.
    #[inline]
    pub(super) fn read(&mut self, value: ValueId) -> Result<()> {
        let (function, value) = (self.planned.function, self.planned.usage.source(value));
        if self.position(value).is_some() || function.type_of(value).is_none() {
            return Ok(());
        }
        let Some(op) = constant(function, value) else {
            return Err(match function.type_of(value).is_tensor() {
                true => unsupported!(
                    "it uses a value from outside its region; pass that as an argument"
                ),
                false => invalid!("an operand is not a tensor"),
            });
        };
        let position = self.list(TensorSource::Copy(value));
        self.bind(value, position);
        self.unnamed.push((Some(position), Hint::Result(op, 0)));
        Ok(())
    }
}
