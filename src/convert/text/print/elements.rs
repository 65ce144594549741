//! Constant tensors.

use super::options::Weights;
use super::printer::Printer;
use crate::base::{Payload, limits, little_endian};
use crate::convert::text::float;
use crate::convert::text::resource::Resource;
use crate::ir::{Elements, ElementsForm};
use crate::model::{Number, TensorType, strings};

/// A tensor of more elements than this is printed in hex.
const MOST_LISTED: u64 = 100;

impl Printer<'_> {
    pub fn elements(&mut self, elements: &Elements) -> &mut Self {
        let storage = elements.ty().storage().unwrap_or_default();
        match self.resource(elements, storage) {
            Some(resource) => {
                self.put("dense_resource<").put(resource.to_string());
            }
            None => self.put("dense<").literal(elements, storage),
        }
        self.put("> : ").ty(elements.ty())
    }

    /// The resource that stands for `elements`, if a literal cannot or should not.
    fn resource(&mut self, elements: &Elements, storage: TensorType) -> Option<Resource> {
        let data = &elements.data;
        let is_large = elements.form == ElementsForm::Dense
            && elements.ty().element_count().unwrap_or(data.len() as u64) > MOST_LISTED;
        let offset = data.as_plain().and_then(|bytes| bytes.offset_in(&self.linked?.bytes));
        match (self.options.weights, offset) {
            _ if elements.form == ElementsForm::Elided => Some(Resource::Elided),
            _ if self.is_past_elision_limit(elements, storage) => Some(Resource::Elided),
            (Weights::Elided, _) if is_large && !data.is_empty() => Some(Resource::Elided),
            (Weights::Linked, Some(offset)) if is_large => {
                let (len, origin) = (data.len() as u64, self.linked.map(|file| file.fingerprint));
                Some(Resource::Linked { offset, len, fits: elements.fits(), origin })
            }
            _ if self.options.plain || is_exact(elements, storage) => None,
            _ if data.is_empty() => Some(Resource::Empty),
            _ => {
                let fingerprint = data.fingerprint();
                self.piece.resources.insert(fingerprint, data.clone());
                Some(Resource::Stored(fingerprint))
            }
        }
    }

    fn is_past_elision_limit(&self, elements: &Elements, storage: TensorType) -> bool {
        let Some(most) = self.options.elide_larger_than else { return false };
        let all_are_equal = || match storage {
            _ if elements.form == ElementsForm::Splat => true,
            TensorType::String => {
                elements.strings().is_some_and(|all| all.windows(2).all(|two| two[0] == two[1]))
            }
            _ => elements.fits() && is_splat(&elements.unpacked(), element_size(storage)),
        };
        elements.ty().element_count().is_some_and(|count| count > most) && !all_are_equal()
    }

    fn literal(&mut self, elements: &Elements, storage: TensorType) {
        let shape = elements.ty().shape().unwrap_or_default();
        let count = elements.ty().element_count();
        if count == Some(0) {
            return;
        }
        if storage == TensorType::String
            && let Some(strings) = elements.strings()
        {
            let is_splat = strings.iter().all(|string| *string == strings[0])
                && (self.options.plain || strings.len() == 1);
            let shape = if is_splat { &[] } else { shape };
            self.nested(shape, &mut strings.iter(), |out, string| out.string(string));
            return;
        }
        if !elements.fits() {
            self.hex("", &elements.data);
            return;
        }
        let (data, size) = (elements.unpacked(), element_size(storage));
        // The parser expands a splat in a record in memory, so only a small one may be printed
        // there.
        let most =
            if self.in_record { Elements::MODEST_SPLAT as u64 } else { limits::SPLAT_BYTES.max };
        if elements.form == ElementsForm::Splat
            || data.len() as u64 <= most && is_splat(&data, size)
        {
            self.element_value(storage, &data.range(0, size));
        } else if count > Some(MOST_LISTED) {
            self.hex("", &data);
        } else {
            self.nested(shape, &mut data.bytes().chunks(size), |out, bytes| {
                out.element_value(storage, bytes)
            });
        }
    }

    fn nested<T>(
        &mut self,
        shape: &[i32],
        items: &mut impl Iterator<Item = T>,
        print: impl Fn(&mut Self, T) -> &mut Self + Copy,
    ) -> &mut Self {
        match shape.split_first() {
            Some((&size, inner)) => {
                self.put("[").list(0..size, |out, _| out.nested(inner, items, print)).put("]")
            }
            None => match items.next() {
                Some(item) => print(self, item),
                None => self,
            },
        }
    }

    pub fn element_value(&mut self, storage: TensorType, bytes: &[u8]) -> &mut Self {
        if let Number::Complex(part) = storage.number() {
            let (real, imaginary) = bytes.split_at(bytes.len() / 2);
            return self
                .put("(")
                .element_value(part, real)
                .put(",")
                .element_value(part, imaginary)
                .put(")");
        }
        let raw = little_endian::read(bytes);
        match storage.number() {
            Number::Bool => self.put(if raw == 0 { "false" } else { "true" }),
            Number::Signed => self.number(storage.integer(raw)),
            Number::Float { .. } => {
                float::write(&mut self.piece.text, storage, raw);
                self
            }
            _ => self.number(raw),
        }
    }
}

/// The bytes of one element, once it is unpacked.
fn element_size(storage: TensorType) -> usize {
    storage.bits().unwrap_or(8).div_ceil(8)
}

fn is_splat(data: &Payload, size: usize) -> bool {
    let first = data.range(0, size);
    let repeats =
        |bytes: &[u8]| bytes.starts_with(&first) && bytes[size..] == bytes[..bytes.len() - size];
    repeats(&data.range(0, data.len().min(16 * size))) && data.chunks().all(|chunk| repeats(&chunk))
}

/// Whether parsing a literal gives exactly the bytes of `elements`.
fn is_exact(elements: &Elements, storage: TensorType) -> bool {
    let data = &elements.data;
    let used_bits = || {
        (elements.ty().element_count().unwrap_or(0) % 8 * storage.bits().unwrap_or(8) as u64) % 8
    };
    match storage {
        TensorType::String => elements
            .strings()
            .and_then(|all| strings::encode(&all).ok())
            .is_some_and(|bytes| *bytes == *data.bytes()),
        _ if !elements.fits() => false,
        TensorType::Bool => {
            elements.form == ElementsForm::Splat
                || data.chunks().all(|chunk| chunk.iter().all(|&byte| byte <= 1))
        }
        _ => used_bits() == 0 || data.range(data.len() - 1, data.len())[0] >> used_bits() == 0,
    }
}
