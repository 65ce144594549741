//! Turns lifted ops, and `tf.*` ops from anywhere, into the custom ops that a file can hold.

use super::record::{Origin, is_marked_custom};
use super::rewrite::{replace, state_of};
use super::{Encoded, flex, readable, stablehlo};
use crate::base::{Context, Error, Result, Warning, WarningKind, invalid, typo, unsupported};
use crate::ir::dialect::{self, OpWarnings, tf};
use crate::ir::dialect_attribute::DialectAttributeForm;
use crate::ir::{Attribute, Function, Location, OpId, OpName, Operation, OperationState, ValueId};
use crate::ops::names::attribute::{CUSTOM_CODE, CUSTOM_OPTION};
use crate::ops::{self, OpRole, names};

/// What a `tf.*` op may be written as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TfOps {
    /// Each becomes a Flex op, known or not.
    #[default]
    Flex,
    /// As flatbuffer_translate decides: a Flex op if `flex` is set and LiteRT's allowlist has the
    /// op, otherwise a plain custom op if `custom` is set, otherwise an error.
    Restricted { flex: bool, custom: bool },
}

/// Whether `op` must be lowered before it can be exported.
pub fn is_lifted(op: &Operation) -> bool {
    match op.role() {
        OpRole::Undeclared | OpRole::CustomTf => true,
        OpRole::Custom => readable::entries(op.attributes()).is_some(),
        // An edit may have renamed a marked op to something that is neither `tf.*` nor
        // `stablehlo.*`. The mark then no longer counts.
        _ => is_marked_custom(op) && (is_tf(op.name()) || names::is_stablehlo(op.name())),
    }
}

fn is_tf(name: &[u8]) -> bool {
    name.starts_with(tf::PREFIX.as_bytes())
}

/// Turns each op that [`is_lifted`] into a `tfl.custom`, in place, or changes nothing and fails.
pub fn lower(function: &mut Function, tf_ops: TfOps, warnings: &mut Vec<Warning>) -> Result<()> {
    let mut report = OpWarnings::new(WarningKind::CustomOp);
    let is_wrapped = |id: OpId| {
        let parent = function.op(id).parent().and_then(|block| function.parent_op(block));
        parent.is_some_and(|parent| function.op(parent).role() == OpRole::CustomTf)
    };
    // Every op is encoded before any is replaced. Replacing an op gives its results the file's
    // types back, and that would change how the ops that use them are encoded.
    let mut lowered = Vec::new();
    for id in function.walk().filter(|&id| is_lifted(function.op(id)) && !is_wrapped(id)) {
        let mut remarks = Vec::new();
        let state = custom_op(function, id, tf_ops, &mut remarks);
        lowered.push((id, state.within(|| dialect::describe(function, id))?));
        remarks.into_iter().for_each(|remark| report.add(function, id, remark));
    }
    for (id, state) in lowered {
        function.clear_regions(id);
        replace(function, id, state, Origin::default());
    }
    warnings.extend(report.finish(function));
    Ok(())
}

/// The `tfl.custom` that [`lower`] would make of one op.
pub fn lowered(function: &Function, id: OpId) -> Result<OperationState> {
    custom_op(function, id, TfOps::Flex, &mut Vec::new())
}

fn custom_op(
    function: &Function,
    id: OpId,
    tf_ops: TfOps,
    remarks: &mut Vec<String>,
) -> Result<OperationState> {
    let op = function.op(id);
    let (role, origin) = (op.role(), Origin::of(op));
    let mut state = state_of(function, op);
    let encoded = match role {
        OpRole::CustomTf => {
            state = unwrap(function, op, state)?;
            // The wrapper says that the op has a kernel of its own.
            let as_custom = TfOps::Restricted { flex: true, custom: true };
            let tf_ops = if tf_ops == TfOps::Flex { as_custom } else { tf_ops };
            encode_tf(&state, function, tf_ops, remarks)?
        }
        OpRole::Undeclared if !is_tf(op.name()) && !origin.is_custom => return Err(unknown(op)),
        _ if !op.regions().is_empty() => return Err(has_regions()),
        OpRole::Custom => readable::encode(&state)?,
        _ if is_tf(op.name()) => encode_tf(&state, function, tf_ops, remarks)?,
        _ if names::is_stablehlo(op.name()) => stablehlo::encode(&state)?,
        _ => return Err(unknown(op)),
    };
    flex::restore_types(&mut state, origin.types);
    let stored = origin.options.and_then(|stored| stored.unless_edited(&encoded));
    let options =
        Attribute::from(DialectAttributeForm::Bytes(stored.unwrap_or(encoded.options).into()));
    if role != OpRole::Custom {
        state.attributes = Default::default();
        if state.location.is_unknown() {
            // Export names a result after its location, or else after the op, which changes here.
            state.location = Location::named(op.name().clone());
        }
    }
    state.name = OpName::new(names::CUSTOM);
    Ok(state.attribute(CUSTOM_CODE, encoded.code).attribute(CUSTOM_OPTION, options))
}

fn encode_tf(
    state: &OperationState,
    function: &Function,
    tf_ops: TfOps,
    remarks: &mut Vec<String>,
) -> Result<Encoded> {
    let TfOps::Restricted { flex, custom } = tf_ops else {
        return flex::encode(state, function, remarks);
    };
    match tf::is_allowlisted(flex::op_name(state)?) {
        true if flex => flex::encode(state, function, remarks),
        _ if custom => flex::encode_as_map(state, function, remarks),
        true => Err(invalid!("it is no builtin op; -emit-select-tf-ops writes it as a Flex op")),
        false => Err(invalid!(
            "it is no builtin op and not on the Flex allowlist; -emit-custom-ops writes it as a \
             custom op"
        )),
    }
}

/// The op inside a `tfl.custom_tf`, with the operands, results and location of the wrapper.
fn unwrap(
    function: &Function,
    wrapper: &Operation,
    outer: OperationState,
) -> Result<OperationState> {
    let malformed = || invalid!("its region must hold one tf.* op and yield that op's results");
    let &[block] = wrapper.regions() else { return Err(malformed()) };
    let ops: Vec<_> = function.ops(block).take(3).map(|id| function.op(id)).collect();
    let &[inner, terminator] = ops.as_slice() else { return Err(malformed()) };
    let yields_results = inner.results().eq(terminator.operands().iter().copied())
        && inner.results().len() == wrapper.results().len();
    if !is_tf(inner.name()) || !yields_results {
        return Err(malformed());
    }
    if !inner.regions().is_empty() {
        return Err(has_regions());
    }
    let arguments = function.arguments(block);
    if !arguments.is_empty() && arguments.len() != wrapper.operands().len() {
        return Err(invalid!("its region must have an argument for each operand"));
    }
    let passed: rustc_hash::FxHashMap<_, _> = arguments.iter().zip(wrapper.operands()).collect();
    let outside = |operand: &ValueId| *passed.get(operand).copied().unwrap_or(operand);
    Ok(OperationState {
        name: OpName::new(inner.name().clone()),
        operands: inner.operands().iter().map(outside).collect(),
        attributes: inner.attributes.clone(),
        ..outer
    })
}

fn has_regions() -> Error {
    unsupported!("an op with regions cannot be written as a custom op")
}

fn unknown(op: &Operation) -> Error {
    let hint = typo::suggestion(op.name(), ops::all().map(|def| def.name));
    unsupported!("{} is not an op that a model can hold{hint}", op.name())
}
