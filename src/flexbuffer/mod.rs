//! Bounded decoding and encoding of option bytes.
use crate::base::{Result, invalid};
pub enum Value {}
impl Value {
    pub fn get(&self, _key: &str) -> Option<&Value> {
        None
    }
    pub fn as_u64(&self) -> Option<u64> {
        None
    }
}
pub fn decode(_bytes: &[u8]) -> Result<Value> {
    Err(invalid!("not a flexbuffer"))
}
pub fn with_u64_entry(_bytes: &[u8], _key: &str, _value: u64) -> Result<Vec<u8>> {
    Err(invalid!("not a flexbuffer"))
}
