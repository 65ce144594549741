//! Attributes that a dialect defines, by the few shapes that their syntax takes.

use std::borrow::Cow;
use std::sync::Arc;

use super::Attribute;
use crate::base::{ByteString, Payload};

/// An attribute that a dialect defines. `Display` gives its MLIR spelling, and
/// [`Attribute`]'s `FromStr` reads it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DialectAttribute(Arc<DialectAttributeForm>);

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum DialectAttributeForm {
    /// `#tfl<mirror_pad_attr REFLECT>`
    Enum { dialect: ByteString, kind: ByteString, case: ByteString },
    /// `#stablehlo.gather<offset_dims = [1]>`. Nested in another, it may have no name.
    Struct { name: ByteString, fields: Vec<(ByteString, Attribute)> },
    /// A bare word, as the value of a field.
    Keyword(ByteString),
    /// `#tf_type.func<@f, {}>`
    Tuple { name: ByteString, items: Vec<Attribute> },
    /// `#tf_type.shape<?x3>`, with -1 for `?`. Without dimensions, the rank is unknown.
    Dimensions(Option<Vec<i64>>),
    /// `#tfl<const_bytes : "0x00FF">`
    Bytes(Payload),
    /// Any other, as it was written.
    Verbatim(ByteString),
}

impl From<DialectAttributeForm> for Attribute {
    fn from(shape: DialectAttributeForm) -> Self {
        Self::Dialect(DialectAttribute(Arc::new(shape)))
    }
}

impl DialectAttribute {
    /// The member of an enum, such as `REFLECT` in `#tfl<mirror_pad_attr REFLECT>`.
    pub fn case(&self) -> Option<&ByteString> {
        match self.shape() {
            DialectAttributeForm::Enum { case, .. } => Some(case),
            _ => None,
        }
    }

    /// The content of a `#tfl<const_bytes : "0x00FF">`.
    pub fn bytes(&self) -> Option<Cow<'_, [u8]>> {
        match self.shape() {
            DialectAttributeForm::Bytes(payload) => Some(payload.bytes()),
            _ => None,
        }
    }

    /// A `#tfl<const_bytes : "0x00FF">`, as the options of a `tfl.custom` are held.
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self(Arc::new(DialectAttributeForm::Bytes(bytes.into())))
    }

    pub(crate) fn shape(&self) -> &DialectAttributeForm {
        &self.0
    }
}

impl Attribute {
    pub(crate) fn enumeration(dialect: &str, kind: &str, case: &str) -> Self {
        DialectAttributeForm::Enum { dialect: dialect.into(), kind: kind.into(), case: case.into() }
            .into()
    }

    pub(crate) fn structure<'a>(
        name: &str,
        fields: impl IntoIterator<Item = (&'a str, Self)>,
    ) -> Self {
        let fields = fields.into_iter().map(|(name, value)| (name.into(), value)).collect();
        DialectAttributeForm::Struct { name: name.into(), fields }.into()
    }

    pub(crate) fn dialect_shape(&self) -> Option<&DialectAttributeForm> {
        match self {
            Self::Dialect(attribute) => Some(attribute.shape()),
            _ => None,
        }
    }

    /// The member of an enum, however it is spelled.
    pub(crate) fn as_case(&self) -> Option<&ByteString> {
        match self.dialect_shape() {
            Some(DialectAttributeForm::Enum { case, .. } | DialectAttributeForm::Keyword(case)) => {
                Some(case)
            }
            _ => self.as_string(),
        }
    }

    /// A field of a [`DialectAttributeForm::Struct`].
    pub(crate) fn field(&self, name: &str) -> Option<&Self> {
        let DialectAttributeForm::Struct { fields, .. } = self.dialect_shape()? else {
            return None;
        };
        fields.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// Adds the name in every symbol in this attribute, however deep, to `names`.
    pub(crate) fn collect_symbols(&self, names: &mut Vec<ByteString>) {
        let mut visit = |attribute: &Self| attribute.collect_symbols(names);
        match (self, self.dialect_shape()) {
            (Self::Symbol(name), _) => names.push(name.clone()),
            (Self::Array(items), _) => items.iter().for_each(visit),
            (Self::Dictionary(entries), _) => entries.iter().for_each(|(_, value)| visit(value)),
            (_, Some(DialectAttributeForm::Tuple { items, .. })) => items.iter().for_each(visit),
            _ => {}
        }
    }

    /// The content of a [`DialectAttributeForm::Bytes`].
    pub(crate) fn as_payload(&self) -> Option<&Payload> {
        match self.dialect_shape()? {
            DialectAttributeForm::Bytes(payload) => Some(payload),
            _ => None,
        }
    }
}
