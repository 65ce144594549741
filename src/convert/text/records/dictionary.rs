//! Typed access to a dictionary of records.

use smallvec::SmallVec;

use crate::base::digest::Fingerprint;
use crate::base::{ByteString, Context, Payload, Result, invalid};
use crate::ir::{Attribute, Attributes, Elements, ElementsForm, Type};
use crate::model::TensorType;

/// A value that a record can hold.
pub trait Spelled: Sized {
    const EXPECTED: &str;
    fn read(attribute: &Attribute) -> Option<Self>;
}

macro_rules! spelled {
    ($($ty:ty, $expected:literal, |$attribute:ident| $read:expr;)*) => {$(
        impl Spelled for $ty {
            const EXPECTED: &str = $expected;

            fn read($attribute: &Attribute) -> Option<Self> {
                $read
            }
        }
    )*};
}

spelled! {
    bool, "true or false", |attribute| attribute.as_bool();
    i8, "an integer of 8 bits", |attribute| attribute.as_integer()?.try_into().ok();
    u8, "a byte", |attribute| attribute.as_integer()?.try_into().ok();
    i32, "an integer of 32 bits", |attribute| attribute.as_integer()?.try_into().ok();
    u32, "an index", |attribute| attribute.as_integer()?.try_into().ok();
    i64, "an integer", |attribute| attribute.as_integer();
    ByteString, "a string", |attribute| attribute.as_string().cloned();
    Fingerprint, "16 hex digits", |attribute| attribute.as_string()?.to_str()?.parse().ok();
    Attributes, "a dictionary", |attribute| attribute.as_dictionary().cloned();
    Payload, "bytes, and not elided ones", |attribute| {
        Some(attribute.as_elements().filter(|elements| elements.form != ElementsForm::Elided)?.data.clone())
    };
}

impl<T: Spelled> Spelled for Vec<T> {
    const EXPECTED: &str = "a list";

    fn read(attribute: &Attribute) -> Option<Self> {
        attribute.as_array()?.iter().map(T::read).collect()
    }
}

impl From<Fingerprint> for Attribute {
    fn from(fingerprint: Fingerprint) -> Self {
        Self::String(fingerprint.to_string().into())
    }
}

pub fn bytes(data: &Payload) -> Attribute {
    let size = data.len().try_into().unwrap_or(Type::DYNAMIC);
    Elements::unchecked(Type::tensor(TensorType::I8, &[size]), data.clone()).into()
}

pub fn numbers<T: Into<i64>>(numbers: impl IntoIterator<Item = T>) -> Attribute {
    numbers.into_iter().map(Into::into).collect()
}

#[derive(Default)]
pub struct Writer(SmallVec<[(ByteString, Attribute); 4]>);

impl Writer {
    pub fn put(&mut self, name: &'static str, value: impl Into<Attribute>) -> &mut Self {
        self.0.push((ByteString::from_static(name), value.into()));
        self
    }

    pub fn optional(
        &mut self,
        name: &'static str,
        value: Option<impl Into<Attribute>>,
    ) -> &mut Self {
        self.0.extend(value.map(|value| (ByteString::from_static(name), value.into())));
        self
    }

    pub fn number(&mut self, name: &'static str, value: Option<impl Into<i64>>) -> &mut Self {
        self.optional(name, value.map(Into::into))
    }

    pub fn flag(&mut self, name: &'static str, is_set: bool) -> &mut Self {
        self.optional(name, is_set.then_some(Attribute::Unit))
    }

    /// Adds a list, unless it is empty.
    pub fn list<T: Into<Attribute>>(
        &mut self,
        name: &'static str,
        items: impl IntoIterator<Item = T>,
    ) -> &mut Self {
        let mut items = items.into_iter().peekable();
        self.optional(name, items.peek().is_some().then(|| items.collect::<Attribute>()))
    }

    /// Adds a string, unless it is empty.
    pub fn text(&mut self, name: &'static str, text: &ByteString) -> &mut Self {
        self.optional(name, (!text.is_empty()).then(|| text.clone()))
    }

    /// Adds bytes, unless there are none.
    pub fn data(&mut self, name: &'static str, data: &Payload) -> &mut Self {
        self.optional(name, (!data.is_empty()).then(|| bytes(data)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn append(&mut self, other: Self) -> &mut Self {
        self.0.extend(other.0);
        self
    }

    pub fn finish(&mut self) -> Attributes {
        self.0.drain(..).collect()
    }
}

/// Takes entries out of a dictionary, so that any that nobody knows can be refused.
pub struct EntryReader<'a>(SmallVec<[(&'a ByteString, &'a Attribute); 4]>);

impl<'a> EntryReader<'a> {
    pub fn new(entries: &'a Attributes) -> Self {
        Self(entries.iter().collect())
    }

    pub fn of(attribute: &'a Attribute) -> Result<Self> {
        attribute
            .as_dictionary()
            .map(Self::new)
            .ok_or_else(|| invalid!("a record must be a dictionary"))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(key, _)| *key == name)
    }

    pub fn take(&mut self, name: &str) -> Option<&'a Attribute> {
        let position = self.0.iter().position(|(key, _)| *key == name)?;
        Some(self.0.swap_remove(position).1)
    }

    pub fn flag(&mut self, name: &str) -> bool {
        self.take(name).is_some_and(|value| value.as_bool() != Some(false))
    }

    pub fn get<T: Spelled>(&mut self, name: &str) -> Result<Option<T>> {
        let read = |attribute| {
            T::read(attribute).ok_or_else(|| invalid!("`{name}` must be {}", T::EXPECTED))
        };
        self.take(name).map(read).transpose()
    }

    pub fn or_default<T: Spelled + Default>(&mut self, name: &str) -> Result<T> {
        Ok(self.get(name)?.unwrap_or_default())
    }

    pub fn require<T: Spelled>(&mut self, name: &str) -> Result<T> {
        self.get(name)?.ok_or_else(|| invalid!("a record lacks `{name}`"))
    }

    /// Reads all of a dictionary inside this one.
    pub fn nested<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(&mut EntryReader<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.take(name).map(|inner| Self::whole(inner, read)).transpose().within(|| name)
    }

    /// Reads all of each dictionary in a list.
    pub fn each<T>(
        &mut self,
        name: &str,
        mut read: impl FnMut(&mut EntryReader<'a>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let Some(list) = self.take(name) else { return Ok(Vec::new()) };
        let items = list.as_array().ok_or_else(|| invalid!("`{name}` must be a list"))?;
        items.iter().map(|item| Self::whole(item, &mut read)).collect::<Result<_>>().within(|| name)
    }

    pub fn whole<T>(
        attribute: &'a Attribute,
        read: impl FnOnce(&mut EntryReader<'a>) -> Result<T>,
    ) -> Result<T> {
        let mut reader = Self::of(attribute)?;
        let value = read(&mut reader)?;
        reader.finish().map(|()| value)
    }

    pub fn finish(self) -> Result<()> {
        match self.0.first() {
            Some((name, _)) => Err(invalid!("`{name}` is no record that can stand here")),
            None => Ok(()),
        }
    }
}
