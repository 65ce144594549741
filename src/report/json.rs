//! How reports spell in JSON what `serde` has no form for.

use serde::{Serialize, Serializer};

use crate::base::ByteString;
use crate::model::TensorType;

/// A number, or `"inf"`, `"-inf"` or `"nan"`.
pub fn float<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if number.is_finite() {
        return serializer.serialize_f64(*number);
    }
    serializer.serialize_str(&number.to_string().to_lowercase())
}

pub fn floats<S: Serializer>(numbers: &[f64], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Float(#[serde(serialize_with = "float")] f64);

    serializer.collect_seq(numbers.iter().copied().map(Float))
}

/// Each run of bytes that are not UTF-8 becomes U+FFFD.
impl Serialize for ByteString {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&String::from_utf8_lossy(self))
    }
}

impl Serialize for TensorType {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
