//! Which attributes mean something to a model.

use super::options;
use crate::base::{ByteString, typo};
use crate::ops::names::attribute::{COMPRESSED_DATA, IS_VARIABLE, QUANTIZED_TYPE, SPARSITY, VALUE};
use crate::ops::{OpDef, OpRole};

/// What converters leave in their text for their own passes. No model depends on any of it.
const CONVERTER_NOTES: &[&str] = &[
    "mhlo.cross_program_prefetches",
    "mhlo.frontend_attributes",
    "mhlo.input_output_alias",
    "mhlo.is_dynamic",
    "mhlo.layout_mode",
    "mhlo.memory_kind",
    "mhlo.num_partitions",
    "mhlo.num_replicas",
    "mhlo.sharding",
    "mhlo.use_auto_spmd_partitioning",
    "tf.aliasing_output",
    "tf.device",
    "tf.devices",
    "tf.signature.is_stateful",
    "tf.versions",
    "volatile",
];
const CONVERTER_NOTE_PREFIXES: &[&str] = &["jax.", "tf._", "tfl._"];

/// Whether an attribute can be left out of a model without a warning.
pub fn is_converter_note(name: &[u8]) -> bool {
    CONVERTER_NOTES.iter().any(|note| note.as_bytes() == name)
        || CONVERTER_NOTE_PREFIXES.iter().any(|prefix| name.starts_with(prefix.as_bytes()))
}

/// The attributes that export knows on an op.
pub fn known_attributes(def: &OpDef) -> impl Iterator<Item = &'static str> {
    let of_role: &[_] = match def.role {
        OpRole::Constant => &[VALUE, QUANTIZED_TYPE, IS_VARIABLE, SPARSITY, COMPRESSED_DATA],
        OpRole::ExternalConstant => &[IS_VARIABLE],
        _ => &[],
    };
    let callees = def.calls.iter().filter_map(|call| call.attribute());
    def.dialect.attributes.iter().chain(of_role).copied().chain(callees).chain(options::names(def))
}

/// The message for an attribute that is none of those that are `known` where it stands.
pub fn unknown_attribute<'a>(
    name: &ByteString,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let hint = typo::suggestion(name, known);
    format!("the attribute `{}` is unknown and was ignored{hint}", name.abridged())
}

/// Whether an attribute is one of the op's own.
pub fn declares(def: &OpDef, name: &[u8]) -> bool {
    let is = |candidate: &str| candidate.as_bytes() == name;
    !def.dialect.undeclared.is_some_and(is)
        && (def.dialect.attributes.iter().copied().any(is)
            || def.calls.iter().filter_map(|call| call.attribute()).any(is)
            || options::declares(def, name))
}

/// Whether a pass may give the op an attribute of this name. One with a dot is another dialect's.
pub fn takes_attribute(def: &OpDef, name: &[u8]) -> bool {
    name.contains(&b'.')
        || options::keeps_other_attributes(def)
        || known_attributes(def).any(|known| known.as_bytes() == name)
}
