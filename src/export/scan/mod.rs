//! Walks a block, and lists its operators and tensors in the order that needs no record.

mod step;

use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::Scope;
use super::source::{Hint, Position, Source};
use crate::base::{Context, Result, Warning, invalid, unsupported};
use crate::derive::control::Edges;
use crate::derive::operator::OpInFunction;
use crate::derive::tensor::constant;
use crate::dialect::{self};
use crate::ir::record::{self, OperatorRecord};
use crate::ir::{BlockId, OpId, ValueId};
use crate::ops::OpRole;

const UNLISTED: Position = Position::MAX;

/// An operation that becomes an operator.
pub struct Step<'a> {
    /// The operation in the block, which has the results: this one, or a control node around it.
    pub outer: OpId,
    pub site: OpInFunction<'a>,
    /// The record, unless it was made for another kind of op.
    pub record: Option<&'a OperatorRecord>,
    /// How many of the operands become inputs.
    pub inputs: u32,
    pub rare: Option<Box<Rare>>,
}

/// What few steps have, boxed to keep the others small.
#[derive(Default)]
pub struct Rare {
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
    scope: Scope<'a>,
    block: BlockId,
    pub sources: Vec<Source<'a>>,
    pub inputs: Vec<Option<Position>>,
    pub steps: Vec<Step<'a>>,
    pub edges: Edges,
    pub unnamed: Vec<(Option<Position>, Hint<'a>)>,
    pub warnings: Vec<Warning>,
    /// The positions of the body's values. A region has few, and may use outer ones.
    dense: Vec<Position>,
    sparse: FxHashMap<ValueId, Position>,
    /// The latest value for each recorded index, kept only if a region could ask for one.
    by_index: Option<FxHashMap<u32, ValueId>>,
    /// The recorded indices of all tensors of the block, gathered when first needed.
    recorded_indices: Option<FxHashSet<u32>>,
    /// For each control token, the position of its step.
    tokens: FxHashMap<ValueId, u32>,
    /// The identities of the lists of attributes that were searched for unknown names.
    checked_attributes: FxHashSet<usize>,
}

impl<'a> Scan<'a> {
    /// `passed` are the values that a region takes as inputs in place of arguments.
    pub fn of(scope: Scope<'a>, block: BlockId, passed: Option<&[ValueId]>) -> Result<Self> {
        let function = scope.function;
        let (values, ops) = if block == function.body() {
            (function.values.len(), function.op_count())
        } else {
            (0, 0)
        };
        let mut scan = Self {
            scope,
            block,
            sources: Vec::with_capacity(values),
            inputs: Vec::new(),
            steps: Vec::with_capacity(ops),
            edges: Edges::new(),
            unnamed: Vec::new(),
            warnings: Vec::new(),
            dense: vec![UNLISTED; values],
            sparse: FxHashMap::default(),
            by_index: (function.block_count() > 1).then(FxHashMap::default),
            recorded_indices: None,
            tokens: FxHashMap::default(),
            checked_attributes: FxHashSet::default(),
        };
        scan.sources.extend(function.block(block).record.spares.iter().map(Source::Spare));
        for (index, &argument) in function.arguments(block).iter().enumerate() {
            let position = scan.define(argument, || Hint::Argument(index));
            scan.inputs.push(position);
        }
        scan.capture(passed.unwrap_or_default())?;
        for op in function.ops(block) {
            scan.op(op).within(|| dialect::describe(function, op))?;
        }
        Ok(scan)
    }

    /// The tensor of a value that is in scope, or `None` for an absent one.
    #[inline]
    pub fn position(&self, value: ValueId) -> Option<Position> {
        let value = self.scope.usage.source(value);
        let position = self.dense.get(value.index()).or_else(|| self.sparse.get(&value));
        position.copied().filter(|&position| position != UNLISTED)
    }

    fn bind(&mut self, value: ValueId, position: Position) {
        if let Some(slot) = self.dense.get_mut(value.index()) {
            *slot = position;
        } else {
            self.sparse.insert(value, position);
        }
        if let Some(by_index) = &mut self.by_index
            && let Some(index) = self.sources[position as usize].index(self.scope.function)
        {
            by_index.insert(index, value);
        }
    }

    fn list(&mut self, source: Source<'a>) -> Position {
        self.sources.push(source);
        self.sources.len() as Position - 1
    }

    fn define(&mut self, value: ValueId, hint: impl FnOnce() -> Hint<'a>) -> Option<Position> {
        let data = self.scope.function.value(value);
        let position = data.ty.is_tensor().then(|| self.list(Source::Value(value)));
        if let Some(position) = position {
            self.bind(value, position);
        }
        // LiteRT spends a name on a marker too, which shifts the numbers in later ones.
        if data.name.is_none() && (position.is_some() || !self.scope.plan.is_imported) {
            self.unnamed.push((position, hint()));
        }
        position
    }

    fn capture(&mut self, passed: &[ValueId]) -> Result<()> {
        let record = &self.scope.function.block(self.block).record;
        let spares: FxHashMap<_, _> =
            record.spares.iter().zip(0..).map(|(spare, at)| (spare.index as i32, at)).collect();
        let recorded = record.captures.as_deref().filter(|indices| indices.len() == passed.len());
        for (argument, &value) in passed.iter().enumerate() {
            let outer = Source::Value(value).tensor(self.scope)?;
            let spare = recorded.and_then(|indices| spares.get(&indices[argument]).copied());
            let spare =
                spare.filter(|&at: &Position| outer.stands_for(&record.spares[at as usize].tensor));
            let position = spare.unwrap_or_else(|| {
                let position = self.list(Source::Captured(value));
                self.unnamed.push((Some(position), Hint::Argument(argument)));
                position
            });
            self.bind(value, position);
            self.inputs.push(Some(position));
        }
        Ok(())
    }

    /// Lists a constant that is needed after all, or that stands in an enclosing block.
    fn read(&mut self, value: ValueId) -> Result<()> {
        let (function, value) = (self.scope.function, self.scope.usage.source(value));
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
        let position = self.list(Source::Copy(value));
        self.bind(value, position);
        self.unnamed.push((Some(position), Hint::Result(op, 0)));
        Ok(())
    }

    fn op(&mut self, id: OpId) -> Result<()> {
        let function = self.scope.function;
        let op = function.op(id);
        let site = self.site(id)?;
        let step = match site.def.role {
            OpRole::Stats if op.operands().len() == 1 && op.results().len() == 1 => return Ok(()),
            OpRole::Terminator => {
                return op.operands().iter().try_for_each(|&output| self.read(output));
            }
            OpRole::Constant
                if op.results().all(|result| {
                    function.value(result).record.role == record::ValueRole::Added
                }) =>
            {
                return Ok(());
            }
            OpRole::Constant | OpRole::ExternalConstant
                if op.operands().is_empty() && op.results().len() == 1 =>
            {
                None
            }
            OpRole::NoValue if op.results().all(|result| function.type_of(result).is_none()) => {
                None
            }
            OpRole::ControlNode => Some(self.control_node(id)?),
            _ => Some(self.step(id, site)?),
        };
        let named = step.as_ref().map_or(op, |step| step.site.op);
        let verified = named.operands().first().filter(|_| site.def.role == OpRole::NamedCustom);
        let verified = verified.and_then(|&operand| self.position(operand));
        for (index, result) in op.results().take(named.results().len()).enumerate() {
            if !function.type_of(result).is_tensor() && !function.type_of(result).is_none() {
                return Err(invalid!("result {index} is not a tensor"));
            }
            self.define(result, || {
                verified
                    .map_or(Hint::Result(named, index), |position| Hint::Verified(named, position))
            });
        }
        self.steps.extend(step);
        Ok(())
    }

    fn site(&self, id: OpId) -> Result<OpInFunction<'a>> {
        let (function, op) = (self.scope.function, self.scope.function.op(id));
        let def = dialect::for_op(op).ok_or_else(|| invalid!("no such op is known"))?;
        Ok(OpInFunction { function, op, def, format: self.scope.plan.module.format })
    }

    fn control_node(&mut self, id: OpId) -> Result<Step<'a>> {
        let (function, node) = (self.scope.function, self.scope.function.op(id));
        let inner = node.regions().first().and_then(|&block| function.wrapped(block));
        let inner =
            inner.filter(|&inner| function.op(inner).results().len() + 1 == node.results().len());
        let inner =
            inner.ok_or_else(|| invalid!("it must wrap one operation, and yield its results"))?;
        let position = self.steps.len() as u32;
        for token in node.operands() {
            let from = self
                .tokens
                .get(token)
                .ok_or_else(|| invalid!("an operand is no control token of this block"))?;
            self.edges.push((*from, position));
        }
        self.tokens.extend(node.results().next_back().map(|token| (token, position)));
        self.step(id, self.site(inner)?)
    }
}
