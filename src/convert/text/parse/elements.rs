//! Constant tensors.

use rustc_hash::FxHashMap;

use super::parser::{Parser, is_word};
use crate::base::payload::CHUNK;
use crate::base::string::Printable;
use crate::base::{Payload, Result, invalid};
use crate::convert::text::resource::Resource;
use crate::ir::{Attribute, Elements, ElementsForm, Type};
use crate::model::{Number, TensorType, strings};

impl Parser<'_, '_> {
    /// `"0x00FF"`. Long hex is checked here, but decoded only when it is written.
    pub fn hex(&mut self) -> Result<Payload> {
        // The bytes of more digits than these take more memory than a note of where they stand.
        const DECODED_AT_ONCE: usize = 128;
        let quote = self.at;
        let rest = self
            .rest()
            .strip_prefix(b"\"0x")
            .ok_or_else(|| self.expected("a string that starts with 0x"))?;
        let mut length = 0;
        // A chunk is checked while the search for its end has it in the cache.
        for chunk in rest.chunks(CHUNK / 4) {
            let end = memchr::memchr(b'"', chunk);
            let digits = &chunk[..end.unwrap_or(chunk.len())];
            if !const_hex::check_raw(digits) {
                self.at = quote
                    + 3
                    + length
                    + digits.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
                return Err(self.expected("a hex digit or `\"`"));
            }
            length += digits.len();
            if end.is_some() {
                break;
            }
        }
        let is_closed = length < rest.len();
        let digits = match self.source.bytes.slice(quote + 3..quote + 3 + length) {
            Some(digits) if is_closed && length % 2 == 0 => digits,
            _ => {
                let error = invalid!("the hex must have two digits a byte, and end in `\"`");
                return Err(error.at(quote));
            }
        };
        self.advance(length + 4);
        Ok(if length > DECODED_AT_ONCE {
            Payload::from_hex(digits)
        } else {
            const_hex::decode(&*digits).unwrap_or_default().into()
        })
    }

    /// `: tensor<…>`, which must have a static shape unless `any_shape`.
    pub fn elements_type(&mut self, any_shape: bool) -> Result<(Type, TensorType)> {
        self.expect(":")?;
        self.tensor_type(any_shape)
    }

    fn tensor_type(&mut self, any_shape: bool) -> Result<(Type, TensorType)> {
        let at = self.at;
        let ty = self.ty()?;
        let is_static =
            ty.shape().is_some_and(|shape| any_shape || !shape.contains(&Type::DYNAMIC));
        match ty.storage() {
            Some(storage) if is_static => Ok((ty, storage)),
            _ => Err(invalid!("a constant needs a tensor type with a static shape").at(at)),
        }
    }

    /// What follows `dense`.
    pub fn dense(&mut self) -> Result<Attribute> {
        let bracket = self.at;
        self.expect("<")?;
        let start = self.at;
        // The type says how to read the literal, and stands after it.
        let hex = self.rest().starts_with(b"\"0x").then(|| self.hex());
        if !matches!(hex, Some(Ok(_))) {
            self.at = start;
            self.skip_literal()?;
        }
        self.expect(">")?;
        self.expect(":")?;
        if let Some(foreign) = self.foreign_dense(bracket)? {
            return Ok(foreign);
        }
        let (ty, storage) = self.tensor_type(false)?;
        let end = std::mem::replace(&mut self.at, start);
        let elements = match (hex, storage.number()) {
            _ if storage == TensorType::String => self.strings(ty),
            (Some(data), _) => from_hex(ty, storage, data?),
            (None, Number::Opaque) => {
                Err(invalid!("elements of type {} have no literal", storage.mlir_name()))
            }
            (None, _) => self.numbers(ty, storage),
        };
        self.at = end;
        elements.map(Attribute::from).map_err(|error| error.at(start))
    }

    fn skip_literal(&mut self) -> Result<()> {
        while let Some(length) = memchr::memchr3(b'>', b'"', b'/', self.rest()) {
            self.advance(length);
            match self.peek() {
                b'>' => return Ok(()),
                b'"' => _ = self.string()?,
                b'/' => self.at += 1,
                _ => {}
            }
        }
        Err(invalid!("the literal does not end in `>`").at(self.at))
    }

    /// Calls `element` for each one in a literal. Returns whether one element stood for all.
    fn each_element(
        &mut self,
        ty: &Type,
        mut element: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<bool> {
        let is_splat = !matches!(self.peek(), b'[' | b'>');
        match ty.shape().unwrap_or_default() {
            _ if is_splat => element(self)?,
            _ if self.peek() == b'>' && ty.element_count() == Some(0) => {}
            shape => self.rows(shape, &mut element)?,
        }
        if self.peek() == b'>' { Ok(is_splat) } else { Err(self.expected("`>`")) }
    }

    fn rows(
        &mut self,
        shape: &[i32],
        element: &mut impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let Some((&size, inner)) = shape.split_first() else { return element(self) };
        let (start, mut count) = (self.at, 0i64);
        self.expect("[")?;
        self.list("]", |parser| parser.rows(inner, element).map(|()| count += 1))?;
        if count == i64::from(size) {
            Ok(())
        } else {
            Err(invalid!("the list has {count} items, but the type says {size}").at(start))
        }
    }

    fn numbers(&mut self, ty: Type, storage: TensorType) -> Result<Elements> {
        let mut bytes = Vec::new();
        let is_splat = self.each_element(&ty, |parser| parser.number_into(storage, &mut bytes))?;
        if is_splat {
            Elements::splat(ty, bytes)
        } else {
            Ok(Elements::from_unpacked(ty, bytes.into()))
        }
    }

    /// Appends one element, which takes a whole byte if it is narrower.
    #[inline]
    pub fn number_into(&mut self, storage: TensorType, bytes: &mut Vec<u8>) -> Result<()> {
        if let Number::Complex(part) = storage.number() {
            for before in ["(", ","] {
                self.expect(before)?;
                self.number_into(part, bytes)?;
            }
            return self.expect(")");
        }
        let bits = self.element_bits(storage)?;
        bytes.extend_from_slice(&bits.to_le_bytes()[..storage.bits().unwrap_or(8).div_ceil(8)]);
        Ok(())
    }

    fn strings(&mut self, ty: Type) -> Result<Elements> {
        let mut all = Vec::new();
        let is_splat =
            self.each_element(&ty, |parser| parser.string().map(|string| all.push(string)))?;
        if is_splat {
            let count =
                ty.element_count().and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX);
            self.spend(count.saturating_mul(size_of_val(&all[0]) + all[0].len()))?;
            all = vec![all[0].clone(); count];
        }
        Ok(Elements::unchecked(ty, strings::encode(&all)?.into()))
    }

    /// What follows `dense_resource`.
    pub fn resource(&mut self) -> Result<Elements> {
        self.expect("<")?;
        let at = self.at;
        let name = self.name("the name of a resource")?;
        self.expect(">")?;
        let resource = Resource::parse(&name);
        let (ty, storage) = self.elements_type(resource.is_some())?;
        let blob = || {
            let blob = self
                .source
                .resources
                .get_or_init(|| self.find_resources())
                .get(name.as_bytes())
                .cloned();
            blob.ok_or_else(|| {
                invalid!("the end of the text has no sound resource `{}`", Printable(&name))
            })
        };
        let elements = match resource {
            Some(Resource::Elided) => {
                let mut elements = Elements::unchecked(ty, Payload::default());
                elements.form = ElementsForm::Elided;
                Ok(elements)
            }
            Some(Resource::Empty) => Ok(Elements::unchecked(ty, Payload::default())),
            Some(Resource::Stored(_)) => blob().map(|data| Elements::unchecked(ty, data)),
            Some(Resource::Linked { offset, len, fits, origin }) => match &self.source.linked {
                None => Err(invalid!("the text links to no file that has this range")),
                Some(file) => file.range(offset, len, origin).and_then(|data| {
                    if fits && ty.buffer_size() != Some(len) {
                        return Err(invalid!("the {len} linked bytes do not fit the type"));
                    }
                    Ok(Elements::unchecked(ty, data.into()))
                }),
            },
            None => blob().and_then(|data| from_blob(ty, storage, data)),
        };
        elements.map_err(|error| error.at(at))
    }

    /// Every `name: "0x…"` between `{-#` and `#-}`, without the alignment that a blob starts with.
    fn find_resources(&self) -> FxHashMap<Vec<u8>, Payload> {
        const ALIGNMENT: usize = 4;
        let starts_line = |&at: &usize| {
            self.text[..at].iter().rev().take_while(|&&b| b != b'\n').all(u8::is_ascii_whitespace)
        };
        // A `{-#` that starts a line is preferred, since it cannot be inside a string or a comment.
        let openings = || memchr::memmem::rfind_iter(self.text, b"{-#");
        let start = openings().find(starts_line).or_else(|| openings().next());
        let mut parser = Parser::new(self.source, start.unwrap_or(self.text.len()));
        let (mut blobs, mut key) = (FxHashMap::default(), Default::default());
        while !parser.rest().is_empty() && !parser.rest().starts_with(b"#-}") {
            if parser.rest().starts_with(b"\"0x") {
                let Some(blob) = parser.hex().ok().filter(|blob| blob.len() >= ALIGNMENT) else {
                    break;
                };
                let length = blob.len() - ALIGNMENT;
                let data = move |start: usize, out: &mut [u8]| blob.read(start + ALIGNMENT, out);
                blobs.insert(std::mem::take(&mut key), Payload::computed(length, data));
            } else if parser.peek() == b'"'
                || is_word(parser.peek()) && !parser.peek().is_ascii_digit()
            {
                let Ok(name) = parser.name("a name") else { break };
                key = name.to_vec();
            } else {
                parser.advance(1);
            }
        }
        blobs
    }
}

/// Unlike hex, a resource may hold narrow elements packed, as the model's file does.
fn from_blob(ty: Type, storage: TensorType, data: Payload) -> Result<Elements> {
    if ty.buffer_size() == Some(data.len() as u64) {
        Ok(Elements::unchecked(ty, data))
    } else {
        from_hex(ty, storage, data)
    }
}

/// Hex holds a byte for each narrow element. It may also hold one element for all.
fn from_hex(ty: Type, storage: TensorType, data: Payload) -> Result<Elements> {
    let size = storage.bits().unwrap_or(0).div_ceil(8) as u64;
    let (length, count) = (data.len() as u64, ty.element_count().unwrap_or(u64::MAX));
    let holds_each = count.checked_mul(size) == Some(length) || length == size;
    if holds_each && !fits_narrow_type(storage, &data) {
        return Err(invalid!("a byte of the hex is no value of type {}", storage.mlir_name()));
    }
    match storage {
        // LiteRT prints no digits for a tensor that has no data.
        _ if data.is_empty() => Ok(Elements::unchecked(ty, data)),
        _ if count.checked_mul(size) == Some(length) => Ok(Elements::from_unpacked(ty, data)),
        // Older releases of MLIR pack bools.
        TensorType::Bool if count.div_ceil(8) == length => {
            Ok(Elements::unchecked(ty, data.unpack(1, count as usize, false)))
        }
        TensorType::Bool if length == 1 => Elements::splat(ty, vec![data.bytes()[0].min(1)]),
        _ if length == size => Elements::splat(ty, data.bytes().into_owned()),
        _ => Err(invalid!("{length} bytes do not hold the {count} elements of the type")),
    }
}

/// Whether packing each byte into `storage` loses nothing. Above the bits of an element, a byte may
/// have zeros or copies of the sign.
fn fits_narrow_type(storage: TensorType, data: &Payload) -> bool {
    let Some(bits @ ..8) = storage.bits() else { return true };
    let (lowest, highest) = (storage.range().0 as i8, (1 << bits) - 1);
    // `fold` has no early exit, so the compiler can vectorize it.
    let fits = |all: bool, byte: &u8| all & (lowest..=highest).contains(&byte.cast_signed());
    data.chunks().all(|chunk| chunk.iter().fold(true, fits))
}
