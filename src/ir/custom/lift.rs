//! Replaces the custom ops of a function by what their options say.

use rustc_hash::FxHashSet;

use super::record::{Origin, StoredOptions};
use super::rewrite::{replace, state_of};
use super::{flex, readable, stablehlo};
use crate::base::{ByteString, Payload, Result, Warning, WarningKind};
use crate::ir::dialect;
use crate::ir::dialect::OpWarnings;
use crate::ir::{Arrangement, Function, Module, OpId, OperationState};
use crate::model::OperatorCode;
use crate::ops;
use crate::ops::names::attribute::{CUSTOM_CODE, CUSTOM_OPTION};
use crate::ops::{OpRole, names};

/// The kinds of custom op, which the custom code tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CustomKind {
    /// A code such as `FlexAddV2`. It lifts to a `tf.*` op.
    Flex,
    /// A code such as `stablehlo.add`. It lifts to the op of that name.
    StableHlo,
    /// Any other. It stays a `tfl.custom`, and options that are a map become a dictionary.
    Other,
}

impl CustomKind {
    fn of(code: &[u8]) -> Self {
        if code.starts_with(OperatorCode::FLEX_PREFIX.as_bytes()) {
            Self::Flex
        } else if names::is_stablehlo(code) {
            Self::StableHlo
        } else {
            Self::Other
        }
    }
}

/// Lifts every custom op whose kind is `wanted`. One that cannot be decoded stays as it is.
pub fn lift(module: &mut Module, wanted: impl Fn(CustomKind) -> bool) -> Vec<Warning> {
    let has_records = module.layout == Arrangement::Recorded;
    let lift = |function| lift_function(function, &wanted, has_records);
    module.functions.iter_mut().flat_map(lift).collect()
}

fn lift_function(
    function: &mut Function,
    wanted: impl Fn(CustomKind) -> bool,
    has_records: bool,
) -> Vec<Warning> {
    let mut report = OpWarnings::new(WarningKind::CustomOp);
    let mut fillers = FxHashSet::default();
    let customs = function.walk().filter_map(|id| Custom::at(function, id));
    for custom in customs.filter(|custom| wanted(custom.kind)).collect::<Vec<_>>() {
        let filler = custom.filler(function, has_records);
        match custom.decode(function, filler.is_some()) {
            Ok(Some((state, origin))) => {
                replace(function, custom.id, state, origin);
                fillers.extend(filler);
            }
            Ok(None) => {}
            Err(error) => {
                report.add(function, custom.id, format!("{} is not lifted: {error}", custom.code));
            }
        }
    }
    for filler in fillers {
        // This fails if other ops still use the filler, which then has to stay.
        let _ = function.erase(filler);
    }
    report.finish(function)
}

/// A `tfl.custom` whose options are still bytes.
struct Custom {
    id: OpId,
    kind: CustomKind,
    code: ByteString,
    options: Payload,
}

impl Custom {
    fn at(function: &Function, id: OpId) -> Option<Self> {
        let op = function.op(id);
        if op.name() != names::CUSTOM {
            return None;
        }
        let code = op.attribute(CUSTOM_CODE)?.as_string()?.clone();
        let options = op.attribute(CUSTOM_OPTION)?.as_payload()?.clone();
        Some(Self { id, kind: CustomKind::of(&code), code, options })
    }

    /// The `tfl.no_value` that is the only operand of this op, if it just stands for "no inputs".
    /// Only a `tfl.custom` has such a filler, so lifting removes it.
    fn filler(&self, function: &Function, has_records: bool) -> Option<OpId> {
        let op = function.op(self.id);
        let &[operand] = op.operands() else { return None };
        let input_count = op.record().and_then(|record| record.input_count);
        let is_filler = self.kind != CustomKind::Other && (input_count == Some(0) || !has_records);
        if is_filler { dialect::defined_by(function, operand, OpRole::NoValue) } else { None }
    }

    fn decode(
        &self,
        function: &Function,
        has_filler: bool,
    ) -> Result<Option<(OperationState, Origin)>> {
        let options = self.options.bytes();
        let mut state = state_of(function, function.op(self.id));
        if has_filler {
            state.operands.clear();
        }
        let stored_types = state.result_types.clone();
        let state = match self.kind {
            CustomKind::Flex => flex::decode(&self.code, &options, state)?,
            CustomKind::StableHlo => stablehlo::decode(&self.code, &options, state)?,
            CustomKind::Other => match readable::decode(&options)? {
                Some(entries) => state.attribute(CUSTOM_OPTION, entries),
                None => return Ok(None),
            },
        };
        let encoded = match self.kind {
            CustomKind::Flex => flex::encode(&state, function, &mut Vec::new())?,
            CustomKind::StableHlo => stablehlo::encode(&state)?,
            CustomKind::Other => readable::encode(&state)?,
        };
        let is_retyped = state.result_types != stored_types;
        let origin = Origin {
            is_custom: match self.kind {
                CustomKind::Flex => ops::for_name(&state.name).is_some(),
                CustomKind::StableHlo => true,
                CustomKind::Other => false,
            },
            options: StoredOptions::unless_equal(&options, &encoded),
            types: if is_retyped { stored_types.into_vec() } else { Vec::new() },
        };
        Ok(Some((state, origin)))
    }
}
