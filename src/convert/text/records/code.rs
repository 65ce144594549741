//! A builtin code, by its name if the schema has one.

use crate::base::{Result, invalid};
use crate::ir::Attribute;
use crate::model::schema::tflite;

pub fn write_code(builtin: i32) -> Attribute {
    tflite::BuiltinOperator.name_of(builtin).map_or(i64::from(builtin).into(), Attribute::from)
}

pub fn read_code(attribute: &Attribute) -> Result<i32> {
    let code = attribute
        .as_string()
        .map_or(attribute.as_integer(), |name| tflite::BuiltinOperator.value_of(name));
    code.and_then(|code| code.try_into().ok())
        .ok_or_else(|| invalid!("a record names an unknown op code"))
}
