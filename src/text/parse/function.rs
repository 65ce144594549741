//! Builds a function from its parsed operations, giving each name its value.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::annotation::{Parts, take_apart};
use super::ast::{Annotation, Name, Op, Operand, Region, builtin};
use super::heading::Heading;
use super::port_names;
use super::scope::NamedValues;
use super::signatures;
use super::source::Source;
use crate::base::{Result, invalid};
use crate::ir::{
    Attribute, BlockId, Function, OpId, OpName, OperationState, Signature, Type, ValueId,
};
use crate::ops::OpRole;
use crate::text::interface::{ENTRY_FUNCTION, EXPORTED_NAMES, Interface};
use crate::text::print::type_text;
use crate::text::records::indices::{self, Conventions};
use crate::text::records::{self, Reader};

const ATTRIBUTES: [&str; 6] = [
    builtin::VISIBILITY,
    builtin::TYPE,
    builtin::SIDES[0],
    builtin::SIDES[1],
    ENTRY_FUNCTION,
    EXPORTED_NAMES,
];

struct Builder<'s, 't> {
    source: &'s Source<'t>,
    /// Whether the text is this crate's own, in which locations give names exactly.
    is_imported: bool,
    function: Function,
    scope: NamedValues<'t>,
    /// The names that regions have defined, which go out of scope with them.
    inner_names: Vec<Name<'t>>,
    conventions: Vec<(BlockId, Conventions)>,
    settled_ranks: FxHashSet<ValueId>,
}

/// Also gives the signature that the function's attributes say.
pub fn build<'t>(
    source: &Source<'t>,
    op: Op<'t>,
    is_imported: bool,
) -> Result<(Function, Option<Signature>)> {
    let Op { at, name, mut attributes, attributes_at, mut regions, annotation, .. } = op;
    let symbol = attributes.remove(builtin::NAME).and_then(|name| name.as_string().cloned());
    let (true, Some(symbol), Some(body), None) =
        (name == builtin::FUNCTION, symbol, regions.pop(), regions.pop())
    else {
        return Err(invalid!("a module holds only functions, each with a name and a body").at(at));
    };
    let start = Heading { source, function: Some(&symbol), at };
    let heading = Heading { at: attributes_at.max(at), ..start };
    heading.warn_of_unknown(&attributes, &ATTRIBUTES);
    let mut function = Function::new(symbol.clone());
    function.text_start = Some(at);
    function.is_private = is_private(attributes.remove(builtin::VISIBILITY), start);
    let parts = take_apart(source, annotation, 0).map_err(|error| error.at(at))?;
    Reader::new(&parts.records).finish().map_err(|error| error.at(at))?;
    function.location = parts.origin;
    let (ops, results) =
        (body.ops.len(), body.ops.iter().map(|op| op.result_types.len()).sum::<usize>());
    function.reserve(ops, results + body.arguments.len());
    let scope = NamedValues::new(ops);
    let (inner_names, conventions, settled_ranks) = Default::default();
    let mut builder =
        Builder { source, is_imported, function, scope, inner_names, conventions, settled_ranks };
    builder.block(builder.function.body(), body)?;
    let Builder { mut function, conventions, settled_ranks, .. } = builder;
    check_type(&function, attributes.remove(builtin::TYPE)).map_err(|error| error.at(at))?;

    let sides = builtin::SIDES.map(|name| {
        let list = attributes.remove(name);
        let items = list.as_ref().and_then(Attribute::as_array).unwrap_or_default();
        items.iter().map(|item| item.as_dictionary().cloned().unwrap_or_default()).collect()
    });
    let interface = Interface { attributes, sides, ..Interface::default() };
    let offer = signatures::offer(&interface, &function, start, heading);
    function.attributes = interface.attributes;
    function.attributes.remove(EXPORTED_NAMES);
    if let Some(lists) = function.attributes.remove(ENTRY_FUNCTION) {
        port_names::apply(&mut function, &lists, is_imported, heading);
    }
    if is_imported {
        conventions.into_iter().for_each(|(block, conventions)| {
            indices::fill(&mut function, block, conventions, &settled_ranks)
        });
    }
    Ok((function, offer))
}

fn is_private(visibility: Option<Attribute>, heading: Heading<'_>) -> bool {
    let Some(visibility) = visibility else { return false };
    let word = visibility.as_string().and_then(|word| word.to_str());
    if !matches!(word, Some("public" | "private" | "nested")) {
        heading.warn_of_type(builtin::VISIBILITY, "public, private or nested");
    }
    word != Some("public")
}

fn check_type(function: &Function, declared: Option<Attribute>) -> Result<()> {
    let body = function.body();
    if function.terminator(body).is_none_or(|last| function.op(last).role() != OpRole::Terminator) {
        return Err(invalid!("@{} must end in a return", function.name));
    }
    let declared = declared.as_ref().and_then(Attribute::as_array).unwrap_or_default();
    for ((values, verb), declared) in
        [(function.arguments(body), "takes"), (function.outputs(body), "returns")]
            .into_iter()
            .zip(declared)
    {
        let declared =
            declared.as_array().unwrap_or_default().iter().filter_map(Attribute::as_type);
        let actual = values.iter().map(|&value| function.type_of(value));
        if !actual.clone().eq(declared.clone()) {
            let list = |types: &mut dyn Iterator<Item = &Type>| {
                types.take(16).map(type_text).collect::<Vec<_>>().join(", ")
            };
            let (actual, declared) = (list(&mut actual.clone()), list(&mut declared.clone()));
            return Err(invalid!(
                "@{} {verb} ({actual}), but is declared with ({declared})",
                function.name
            ));
        }
    }
    Ok(())
}

impl<'t> Builder<'_, 't> {
    fn block(&mut self, block: BlockId, region: Region<'t>) -> Result<()> {
        let outer_names = self.inner_names.len();
        for argument in region.arguments {
            let value = self.function.add_argument(block, argument.ty);
            let annotate = |builder: &mut Self| {
                builder.define(block, argument.name, value, 1)?;
                let parts = builder.take_apart(argument.annotation, 1, argument.at)?;
                let mut fields = Reader::new(&parts.records);
                builder.name_tensors(&[value], &parts, &mut fields)?;
                fields.finish()
            };
            annotate(self).map_err(|error| error.at(argument.at))?;
        }
        let mut conventions = Conventions::default();
        for op in region.ops {
            let at = op.at;
            self.op(block, op, &mut conventions).map_err(|error| error.at(at))?;
        }
        self.conventions.push((block, conventions));
        for name in self.inner_names.drain(outer_names..) {
            self.scope.set(name, None);
        }
        Ok(())
    }

    fn take_apart(&self, annotation: Annotation<'t>, tensors: usize, at: usize) -> Result<Parts> {
        if !self.is_imported {
            return take_apart(self.source, annotation, 0);
        }
        take_apart(self.source, annotation, tensors)
            .inspect(|parts| parts.check_for_stray_records(self.source, at))
    }

    fn define(&mut self, block: BlockId, name: Name<'t>, first: ValueId, count: u32) -> Result<()> {
        let is_new = self.scope.set(name, Some((first, count))).is_none();
        self.inner_names.extend((block != self.function.body()).then_some(name));
        // A name that a custom form implies cannot clash in the text, and hides an outer one.
        let is_implied = matches!(name, Name::Word([b' ', ..]));
        if is_new || is_implied { Ok(()) } else { Err(invalid!("{name} is defined twice")) }
    }

    fn resolve(&self, Operand { at, name, member, ty }: Operand<'t>) -> Result<ValueId> {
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

    fn op(&mut self, block: BlockId, op: Op<'t>, conventions: &mut Conventions) -> Result<()> {
        let named: u64 = op.results.iter().map(|&(_, count)| u64::from(count)).sum();
        if !op.results.is_empty() && named != op.result_types.len() as u64 {
            return Err(invalid!(
                "{named} results are named, but there are {}",
                op.result_types.len()
            ));
        }
        let parts = self.take_apart(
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
            let inner = self.function.add_block();
            self.block(inner, region)?;
            state.regions.push(inner);
        }
        let id = self.function.push(block, state);
        self.function.text_offsets.push(op.at);
        let mut results = self.function.op(id).results();
        for (name, count) in op.results.into_iter().filter(|&(_, count)| count > 0) {
            let first = results.clone().next().unwrap_or(ValueId::new(0));
            results.nth(count as usize - 1);
            self.define(block, name, first, count)?;
        }
        self.annotate(id, &parts, conventions)
    }

    fn annotate(&mut self, id: OpId, parts: &Parts, conventions: &mut Conventions) -> Result<()> {
        let op = self.function.op(id);
        let tensors: SmallVec<[_; 2]> =
            op.results().filter(|&result| self.function.type_of(result).is_tensor()).collect();
        // The short form of a control node has one location for itself and the operation in it.
        let wrapped = op
            .regions()
            .first()
            .filter(|_| op.role() == OpRole::ControlNode)
            .and_then(|&block| self.function.wrapped(block));
        if let Some(inner) =
            wrapped.filter(|&inner| self.function.op(inner).location().is_unknown())
        {
            self.function.op_mut(inner).set_location(parts.origin.clone());
        }
        let mut fields = Reader::new(&parts.records);
        self.name_tensors(&tensors, parts, &mut fields)?;
        if fields.is_empty() {
            return Ok(());
        }
        match self
            .function
            .op(id)
            .parent()
            .filter(|_| self.function.op(id).role() == OpRole::Terminator)
        {
            Some(block) => {
                (self.function.block_mut(block).record, *conventions) =
                    records::subgraph::read(&mut fields)?
            }
            None => {
                let record = records::operator::read(&mut fields)?.boxed();
                self.function.op_mut(wrapped.unwrap_or(id)).set_record(record);
            }
        }
        fields.finish()
    }

    fn name_tensors(
        &mut self,
        tensors: &[ValueId],
        parts: &Parts,
        fields: &mut Reader<'_>,
    ) -> Result<()> {
        for (&value, name) in tensors.iter().zip(&parts.names) {
            self.function.value_mut(value).name = name.clone();
        }
        let records = match tensors {
            _ if fields.is_empty() => return Ok(()),
            [_] => SmallVec::from_buf([records::tensor::read(fields)?]),
            _ => fields.each(records::tensor::RESULTS, records::tensor::read)?.into(),
        };
        for (&value, read) in tensors.iter().zip(records) {
            self.function.value_mut(value).record = read.record;
            if let Some(overrides) = read.overrides {
                self.function.change_overrides(value, |old| *old = *overrides);
            }
            self.settled_ranks.extend(read.settles_rank.then_some(value));
        }
        Ok(())
    }
}
