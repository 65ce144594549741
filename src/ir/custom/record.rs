//! What a lifted op remembers of the custom op, in `OperatorRecord::lifted`.

use super::Encoded;
use crate::base::ByteString;
use crate::base::digest::Digest;
use crate::ir::{Attribute, Attributes, Operation, Type};

const CUSTOM: &str = "custom";
const OPTIONS: &str = "options";
const OVER: &str = "over";
const TYPES: &str = "types";

pub const RECORD_FIELDS: [&str; 4] = [CUSTOM, OPTIONS, OVER, TYPES];

#[derive(Default)]
pub struct Origin {
    /// The op came from a custom op, though its name alone would export as something else.
    pub is_custom: bool,
    pub options: Option<StoredOptions>,
    /// The file's result types, if lifting changed any.
    pub types: Vec<Type>,
}

/// The options as the file had them. They are kept if encoding the attributes gives other bytes, as
/// when the order differs or the attributes leave something out.
pub struct StoredOptions {
    bytes: ByteString,
    /// The fingerprint of what the attributes encoded to when the op was lifted.
    basis: ByteString,
}

impl StoredOptions {
    pub fn unless_equal(stored: &[u8], encoded: &Encoded) -> Option<Self> {
        (stored != encoded.options).then(|| Self { bytes: stored.into(), basis: basis(encoded) })
    }

    /// The stored bytes, unless the op was edited since.
    pub fn unless_edited(&self, encoded: &Encoded) -> Option<Vec<u8>> {
        (self.basis == basis(encoded)).then(|| self.bytes.to_vec())
    }
}

fn basis(encoded: &Encoded) -> ByteString {
    let fingerprint = Digest::default().bytes(&encoded.code).bytes(&encoded.options).finish();
    format!("{:016x}", fingerprint.0).into()
}

/// [`Origin::is_custom`], without reading the rest.
pub fn is_marked_custom(op: &Operation) -> bool {
    op.record().is_some_and(|record| record.lifted.get(CUSTOM).is_some())
}

impl Origin {
    /// A part that is damaged counts as absent, like any stale record.
    pub fn of(op: &Operation) -> Self {
        let get = |name| op.record()?.lifted.get(name);
        let bytes = get(OPTIONS).and_then(Attribute::as_string).cloned();
        let basis = get(OVER).and_then(Attribute::as_string).cloned();
        let types = get(TYPES).and_then(Attribute::as_array).unwrap_or_default();
        let types: Option<_> = types.iter().map(|ty| ty.as_type().cloned()).collect();
        Self {
            is_custom: is_marked_custom(op),
            options: bytes.zip(basis).map(|(bytes, basis)| StoredOptions { bytes, basis }),
            types: types.unwrap_or_default(),
        }
    }

    pub fn into_attributes(self) -> Attributes {
        let mut attributes = Attributes::default();
        if self.is_custom {
            attributes.set(CUSTOM, Attribute::Unit);
        }
        if let Some(StoredOptions { bytes, basis }) = self.options {
            attributes.set(OPTIONS, bytes);
            attributes.set(OVER, basis);
        }
        if !self.types.is_empty() {
            attributes.set(TYPES, Attribute::from_iter(self.types));
        }
        attributes
    }
}
