//! Builds the body of a function from its parsed operations, giving each name its value.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::annotation::{Parts, take_apart};
use super::ast::{Annotation, ParsedName, ParsedOp, ParsedOperand, Region};
use super::scope::NamedValues;
use super::source::SourceText;
use crate::base::{Result, invalid, warning};
use crate::convert::text::print::type_text;
use crate::convert::text::records::indices::{self, Conventions};
use crate::convert::text::records::{self, EntryReader};
use crate::ir::{BlockId, Function, OpId, OpName, OperationState, ValueId};
use crate::ops::OpRole;

/// A function that is built piece by piece, so that a long one never stands in memory twice.
pub struct Body<'t> {
    /// Whether the text is this crate's own, in which locations give names exactly.
    pub is_imported: bool,
    pub function: Function,
    scope: NamedValues<'t>,
    /// The names that regions have defined, which go out of scope with them.
    inner_names: Vec<ParsedName<'t>>,
    conventions: Conventions,
    inner_conventions: Vec<(BlockId, Conventions)>,
    settled_ranks: FxHashSet<ValueId>,
    /// Whether an operation needs a location that the text defines further down.
    must_wait: bool,
}

impl<'t> Body<'t> {
    pub fn new(is_imported: bool) -> Self {
        Self {
            is_imported,
            function: Function::new(""),
            scope: NamedValues::default(),
            inner_names: Vec::new(),
            conventions: Conventions::default(),
            inner_conventions: Vec::new(),
            settled_ranks: FxHashSet::default(),
            must_wait: false,
        }
    }

    /// Builds the operations in `parsed` and leaves it empty. Once an operation needs a location
    /// alias that is not defined yet, this does nothing, and the rest is built after the whole text
    /// is parsed.
    pub fn take_early(&mut self, source: &SourceText<'t>, parsed: &mut Region<'t>) -> Result<()> {
        self.must_wait = self.must_wait || needs_later_alias(source, parsed);
        if self.must_wait { Ok(()) } else { self.extend(source, std::mem::take(parsed)) }
    }

    pub fn extend(&mut self, source: &SourceText<'t>, piece: Region<'t>) -> Result<()> {
        let results: usize = piece.ops.iter().map(|op| op.result_types.len()).sum();
        self.function.reserve(piece.ops.len(), results + piece.arguments.len());
        self.scope.reserve(piece.ops.len());
        self.conventions = self.fill(source, self.function.body(), piece, self.conventions)?;
        Ok(())
    }

    /// The function, with the indices that its text left out.
    pub fn finish(mut self) -> Function {
        if self.is_imported {
            self.inner_conventions.push((self.function.body(), self.conventions));
            for (block, conventions) in self.inner_conventions {
                indices::fill(&mut self.function, block, conventions, &self.settled_ranks);
            }
        }
        self.function
    }

    fn inner_block(&mut self, source: &SourceText<'t>, region: Region<'t>) -> Result<BlockId> {
        let (block, outer_names) = (self.function.add_block(), self.inner_names.len());
        let conventions = self.fill(source, block, region, Conventions::default())?;
        self.inner_conventions.push((block, conventions));
        for name in self.inner_names.drain(outer_names..) {
            self.scope.set(name, None);
        }
        Ok(block)
    }

    /// Appends to `block`. Its last operation may give it other conventions, which are returned.
    fn fill(
        &mut self,
        source: &SourceText<'t>,
        block: BlockId,
        region: Region<'t>,
        mut conventions: Conventions,
    ) -> Result<Conventions> {
        for argument in region.arguments {
            let value = self.function.add_argument(block, argument.ty);
            let annotate = |body: &mut Self| {
                body.define(block, argument.name, value, 1)?;
                let parts = body.take_apart(source, argument.annotation, 1, argument.at)?;
                let mut fields = EntryReader::new(&parts.records);
                body.name_tensors(source, argument.at, &[value], &parts, &mut fields)?;
                fields.finish()
            };
            annotate(self).map_err(|error| error.at(argument.at))?;
        }
        for op in region.ops {
            let at = op.at;
            self.op(source, block, op, &mut conventions).map_err(|error| error.at(at))?;
        }
        Ok(conventions)
    }

    fn take_apart(
        &self,
        source: &SourceText<'t>,
        annotation: Annotation<'t>,
        tensors: usize,
        at: usize,
    ) -> Result<Parts> {
        if !self.is_imported {
            return take_apart(source, annotation, 0);
        }
        take_apart(source, annotation, tensors).inspect(|parts| parts.warn_of_strays(source, at))
    }

    fn define(
        &mut self,
        block: BlockId,
        name: ParsedName<'t>,
        first: ValueId,
        count: u32,
    ) -> Result<()> {
        let is_new = self.scope.set(name, Some((first, count))).is_none();
        if block != self.function.body() {
            self.inner_names.push(name);
        }
        // A name that a custom form implies starts with a space, so no name in the text can clash
        // with it. It may be defined again, and then hides the outer one.
        let is_implied = matches!(name, ParsedName::Word([b' ', ..]));
        if is_new || is_implied { Ok(()) } else { Err(invalid!("{name} is defined twice")) }
    }

    fn resolve(
        &self,
        ParsedOperand { at, name, member, ty }: ParsedOperand<'t>,
    ) -> Result<ValueId> {
        let (first, count) = self
            .scope
            .get(name)
            .ok_or_else(|| invalid!("{name} is not defined before this").at(at))?;
        if member >= count {
            return Err(invalid!("{name} has no result #{member}").at(at));
        }
        let value = ValueId::new(first.index() + member as usize);
        match (ty, self.function.type_of(value)) {
            (Some(said), actual) if said != *actual => Err(invalid!(
                "{name} is a {}, but is used as a {}",
                type_text(actual),
                type_text(&said)
            )
            .at(at)),
            _ => Ok(value),
        }
    }

    fn op(
        &mut self,
        source: &SourceText<'t>,
        block: BlockId,
        op: ParsedOp<'t>,
        conventions: &mut Conventions,
    ) -> Result<()> {
        let named: u64 = op.results.iter().map(|&(_, count)| u64::from(count)).sum();
        if !op.results.is_empty() && named != op.result_types.len() as u64 {
            return Err(invalid!(
                "{named} results are named, but there are {}",
                op.result_types.len()
            ));
        }
        let parts = self.take_apart(
            source,
            op.annotation,
            op.result_types.iter().filter(|ty| ty.is_tensor()).count(),
            op.at,
        )?;
        let operands =
            op.operands.into_iter().map(|operand| self.resolve(operand)).collect::<Result<_>>()?;
        let (name, result_types, attributes) =
            (OpName::new(op.name), op.result_types, op.attributes);
        let mut state = OperationState {
            name,
            operands,
            result_types,
            attributes,
            regions: Vec::new(),
            location: parts.origin.clone(),
        };
        for region in op.regions {
            state.regions.push(self.inner_block(source, region)?);
        }
        let id = self.function.push(block, state);
        self.function.text_offsets.push(op.at);
        let mut results = self.function.op(id).results();
        for (name, count) in op.results.into_iter().filter(|&(_, count)| count > 0) {
            let first = results.clone().next().unwrap_or(ValueId::new(0));
            results.nth(count as usize - 1);
            self.define(block, name, first, count)?;
        }
        self.annotate(source, op.at, id, &parts, conventions)
    }

    fn annotate(
        &mut self,
        source: &SourceText<'t>,
        at: usize,
        id: OpId,
        parts: &Parts,
        conventions: &mut Conventions,
    ) -> Result<()> {
        let op = self.function.op(id);
        let tensors: SmallVec<[_; 2]> =
            op.results().filter(|&result| self.function.type_of(result).is_tensor()).collect();
        // The short form of a control node has one location for itself and the operation in it.
        let wrapped = match op.regions().first() {
            Some(&block) if op.role() == OpRole::ControlNode => self.function.wrapped(block),
            _ => None,
        };
        if let Some(inner) = wrapped
            && self.function.op(inner).location().is_unknown()
        {
            self.function.op_mut(inner).set_location(parts.origin.clone());
        }
        let mut fields = EntryReader::new(&parts.records);
        self.name_tensors(source, at, &tensors, parts, &mut fields)?;
        if fields.is_empty() {
            return Ok(());
        }
        let op = self.function.op(id);
        match op.parent() {
            Some(block) if op.role() == OpRole::Terminator => {
                (self.function.block_mut(block).record, *conventions) =
                    records::subgraph::read(&mut fields)?
            }
            _ => {
                let record = records::operator::read(&mut fields)?.boxed();
                self.function.op_mut(wrapped.unwrap_or(id)).set_record(record);
            }
        }
        fields.finish()
    }

    fn name_tensors(
        &mut self,
        source: &SourceText<'t>,
        at: usize,
        tensors: &[ValueId],
        parts: &Parts,
        fields: &mut EntryReader<'_>,
    ) -> Result<()> {
        for (&value, name) in tensors.iter().zip(&parts.names) {
            self.function.value_mut(value).name = name.clone();
        }
        let records = match tensors {
            _ if fields.is_empty() => return Ok(()),
            [_] => SmallVec::from_buf([records::tensor::read(fields)?]),
            _ => fields.each(records::tensor::RESULTS, records::tensor::read)?.into(),
        };
        if records.len() > tensors.len() {
            let (name, count) = (records::tensor::RESULTS, tensors.len());
            source.remarks.add(
                at,
                warning!(
                    Attribute,
                    "`{name}` has more entries than the {count} results, so the rest were ignored"
                ),
            );
        }
        for (&value, read) in tensors.iter().zip(records) {
            self.function.value_mut(value).record = read.record;
            if let Some(overrides) = read.overrides {
                self.function.change_overrides(value, |old| *old = *overrides);
            }
            if read.settles_rank {
                self.settled_ranks.insert(value);
            }
        }
        Ok(())
    }
}

fn needs_later_alias(source: &SourceText<'_>, region: &Region<'_>) -> bool {
    let is_later = |annotation: &Annotation<'_>| match annotation {
        Annotation::Alias(name) => !source.location_aliases.contains_key(name),
        _ => false,
    };
    region.arguments.iter().any(|argument| is_later(&argument.annotation))
        || region.ops.iter().any(|op| {
            is_later(&op.annotation)
                || op.regions.iter().any(|inner| needs_later_alias(source, inner))
        })
}
