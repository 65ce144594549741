//! The facts about TensorFlow's ops.

/// Whether the generic form shows this attribute of a `tf.*` op as one of the op's own.
pub fn is_property(_op_name: &[u8], _attribute: &[u8]) -> bool {
    false
}
