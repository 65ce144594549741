//! Attributes.

use super::printer::Printer;
use crate::base::ByteString;
use crate::convert::text::float;
use crate::ir::dialect::options::CONVOLUTION_DIMENSIONS;
use crate::ir::dialect_attribute::DialectAttributeForm;
use crate::ir::{Attribute, Attributes, Float};
use crate::model::TensorType;

impl Printer<'_> {
    pub fn attribute(&mut self, attribute: &Attribute) -> &mut Self {
        self.value(attribute, self.in_record)
    }

    /// `may_elide` leaves off the types that a number has by default.
    fn value(&mut self, attribute: &Attribute, may_elide: bool) -> &mut Self {
        match attribute {
            Attribute::Unit => self.put("unit"),
            Attribute::Bool(flag) => self.put(if *flag { "true" } else { "false" }),
            &Attribute::Integer(number, TensorType::I64) if may_elide => self.number(number),
            &Attribute::Integer(number, TensorType::U64) => {
                self.number(number as u64).put(" : ui64")
            }
            &Attribute::Integer(number, ty) => self.number(number).put(" : ").put(ty.mlir_name()),
            &Attribute::Float(Float { bits, ty }) => {
                let is_hex = float::write(&mut self.piece.text, ty, bits);
                if may_elide && ty == TensorType::F64 && !is_hex {
                    self
                } else {
                    self.put(" : ").put(ty.mlir_name())
                }
            }
            Attribute::String(text) => self.string(text),
            Attribute::Symbol(name) => self.symbol(name),
            Attribute::Type(ty) => self.ty(ty),
            Attribute::Array(items) => {
                self.put("[").list(&**items, |out, item| out.value(item, true)).put("]")
            }
            Attribute::DenseArray(elements) => {
                let storage = elements.ty().storage().unwrap_or_default();
                let bytes = elements.bytes();
                self.put("array<").put(storage.mlir_name()).put(if bytes.is_empty() {
                    ""
                } else {
                    ": "
                });
                let items = bytes.chunks(storage.bits().unwrap_or(8).div_ceil(8));
                self.list(items, |out, item| out.element_value(storage, item)).put(">")
            }
            Attribute::Dictionary(entries) => self.dictionary(entries.iter(), Self::attribute),
            Attribute::Elements(elements) => self.elements(elements),
            Attribute::Dialect(attribute) => self.dialect(attribute.shape()),
        }
    }

    /// `{name = value, flag}`
    pub fn dictionary<'e>(
        &mut self,
        entries: impl Iterator<Item = (&'e ByteString, &'e Attribute)>,
        value: for<'p> fn(&'p mut Self, &Attribute) -> &'p mut Self,
    ) -> &mut Self {
        self.put("{").list(entries, |out, (name, attribute)| {
            out.keyword(name);
            if !matches!(attribute, Attribute::Unit) {
                value(out.put(" = "), attribute);
            }
            out
        });
        self.put("}")
    }

    /// A dictionary after a space, without the entries in `said`, and nothing if none are left.
    pub fn other_attributes(&mut self, attributes: &Attributes, said: &[&str]) -> &mut Self {
        let mut rest =
            attributes.iter().filter(|(name, _)| !said.iter().any(|said| *name == said)).peekable();
        if rest.peek().is_some() { self.put(" ").dictionary(rest, Self::attribute) } else { self }
    }

    pub fn record(&mut self, record: &Attributes) -> &mut Self {
        self.in_record = true;
        self.dictionary(record.iter(), Self::attribute);
        self.in_record = false;
        self
    }

    fn dialect(&mut self, shape: &DialectAttributeForm) -> &mut Self {
        match shape {
            DialectAttributeForm::Enum { dialect, kind, case } => {
                self.put("#").put(dialect).put("<").put(kind).put(" ").put(case).put(">")
            }
            DialectAttributeForm::Keyword(text) | DialectAttributeForm::Verbatim(text) => {
                self.put(text)
            }
            DialectAttributeForm::Bytes(data) => {
                self.put("#tfl<const_bytes : ").hex("", data).put(">")
            }
            DialectAttributeForm::Tuple { name, items } => self
                .put("#")
                .put(name)
                .put("<")
                .list(items, |out, item| out.attribute(item))
                .put(">"),
            DialectAttributeForm::Dimensions(None) => self.put("#tf_type.shape<*>"),
            DialectAttributeForm::Dimensions(Some(sizes)) => {
                self.put("#tf_type.shape<");
                for (index, &size) in sizes.iter().enumerate() {
                    self.put(if index > 0 { "x" } else { "" }).dimension(size);
                }
                self.put(">")
            }
            DialectAttributeForm::Struct { name, fields } => {
                self.put(if name.is_empty() { "" } else { "#" }).put(name).put("<");
                if name == CONVOLUTION_DIMENSIONS.name {
                    match convolution_layouts(fields) {
                        Some(layouts) => self.put(layouts),
                        None => self.put("raw ").fields(fields),
                    }
                } else {
                    self.fields(fields)
                };
                self.put(">")
            }
        }
    }

    fn fields(&mut self, fields: &[(ByteString, Attribute)]) -> &mut Self {
        let is_struct = |item: &Attribute| match item.dialect_shape() {
            Some(DialectAttributeForm::Struct { name, .. }) => name.is_empty(),
            _ => false,
        };
        self.list(fields, |out, (name, value)| {
            out.put(name).put(" = ");
            match value.as_array().filter(|items| !items.is_empty() && items.iter().all(is_struct))
            {
                Some(structs) => out.list(structs, |out, item| out.attribute(item)),
                None => out.value(value, true),
            }
        })
    }

    /// VHLO wraps each builtin attribute in a versioned one. The IR holds them unwrapped.
    pub fn versioned(&mut self, attribute: &Attribute) -> &mut Self {
        match attribute {
            Attribute::Bool(_) => self.put("#vhlo.bool_v1<").attribute(attribute),
            Attribute::Integer(..) => self.put("#vhlo.integer_v1<").attribute(attribute),
            Attribute::String(text) | Attribute::Symbol(text) => {
                self.put("#vhlo.string_v1<").string(text)
            }
            Attribute::Elements(elements) | Attribute::DenseArray(elements) => {
                self.put("#vhlo.tensor_v1<").elements(elements)
            }
            &Attribute::Float(Float { bits, ty }) => {
                float::write(&mut self.put("#vhlo.float_v1<").piece.text, ty, bits);
                self.put(" : !vhlo.").put(ty.mlir_name()).put("_v1")
            }
            Attribute::Array(items) => self
                .put("#vhlo.array_v1<[")
                .list(&**items, |out, item| out.versioned(item))
                .put("]"),
            Attribute::Dictionary(entries) => {
                self.put("#vhlo.dict_v1<{").list(entries.iter(), |out, (name, value)| {
                    out.versioned(&name.clone().into()).put(" = ").versioned(value)
                });
                self.put("}")
            }
            _ => return self.attribute(attribute),
        };
        self.put(">")
    }
}

/// `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`, if each of the three numbers all its dimensions.
pub fn convolution_layouts(fields: &[(ByteString, Attribute)]) -> Option<String> {
    let get = |name: &str| fields.iter().find(|(key, _)| key == name).map(|(_, value)| value);
    let layout = |(names, letters): (&[&str], [&str; 2])| {
        let named = names[..2].iter().map(|name| get(name).map_or(Some(0), Attribute::as_integer));
        let spatial = get(names[2]).map_or(Some(Vec::new()), Attribute::to_integers)?;
        let mut labels = vec![None; 2 + spatial.len()];
        let numbers = (0..spatial.len()).map(|number| number.to_string());
        for (dimension, label) in named
            .chain(spatial.iter().copied().map(Some))
            .zip(letters.map(String::from).into_iter().chain(numbers))
        {
            *labels.get_mut(usize::try_from(dimension?).ok()?)? = Some(label);
        }
        Some(labels.into_iter().collect::<Option<Vec<_>>>()?.join(", "))
    };
    let layouts = CONVOLUTION_DIMENSIONS.fields.chunks(3).zip([["b", "f"], ["i", "o"], ["b", "f"]]);
    match layouts.map(layout).collect::<Option<Vec<_>>>().as_deref() {
        Some([input, kernel, output]) => Some(format!("[{input}]x[{kernel}]->[{output}]")),
        _ => None,
    }
}
