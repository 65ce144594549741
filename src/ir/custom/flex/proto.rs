//! TensorFlow's protobuf messages, as far as a Flex op uses them.
//!
//! A nested message is declared as bytes wherever it could recur or multiply, so that it is decoded
//! only after a limit was checked. Floats are declared as their bits and strings as bytes, which
//! is the same on the wire and keeps NaNs and text that is not UTF-8.

use prost::{Message, Oneof};

use crate::base::{Result, invalid};
use crate::model::flexbuffer;

pub fn decode<M: Message + Default>(bytes: &[u8]) -> Result<M> {
    M::decode(bytes).map_err(|error| invalid!("{error}"))
}

#[derive(Clone, PartialEq, Message)]
pub struct NodeDef {
    #[prost(bytes = "vec", tag = "2")]
    pub op: Vec<u8>,
    #[prost(bytes = "vec", repeated, tag = "3")]
    pub inputs: Vec<Vec<u8>>,
    #[prost(bytes = "vec", tag = "4")]
    pub device: Vec<u8>,
    #[prost(message, repeated, tag = "5")]
    pub attributes: Vec<AttrEntry>,
    #[prost(bytes = "vec", optional, tag = "6")]
    pub debug_info: Option<Vec<u8>>,
}

impl NodeDef {
    /// The attribute that shows the `device` field.
    pub const DEVICE: &str = "device";

    /// Decodes the `NodeDef` in the custom options of a Flex op.
    pub fn in_options(options: &[u8]) -> Result<Self> {
        let options = flexbuffer::decode(options)?;
        let node = options.as_items().and_then(|items| items.get(1)?.as_bytes());
        decode(node.ok_or_else(|| invalid!("the options hold no NodeDef"))?)
    }
}

/// An entry of a `map<string, AttrValue>`.
#[derive(Clone, PartialEq, Message)]
pub struct AttrEntry {
    #[prost(bytes = "vec", required, tag = "1")]
    pub name: Vec<u8>,
    /// An [`AttrValue`].
    #[prost(bytes = "vec", required, tag = "2")]
    pub value: Vec<u8>,
}

#[derive(Clone, PartialEq, Message)]
pub struct AttrValue {
    #[prost(oneof = "AttrKind", tags = "1, 2, 3, 4, 5, 6, 7, 8, 9, 10")]
    pub kind: Option<AttrKind>,
}

#[derive(Clone, PartialEq, Oneof)]
pub enum AttrKind {
    #[prost(message, tag = "1")]
    List(ListValue),
    #[prost(bytes, tag = "2")]
    String(Vec<u8>),
    #[prost(int64, tag = "3")]
    Int(i64),
    #[prost(fixed32, tag = "4")]
    Float(u32),
    #[prost(bool, tag = "5")]
    Bool(bool),
    #[prost(int32, tag = "6")]
    Type(i32),
    #[prost(message, tag = "7")]
    Shape(TensorShape),
    /// A [`TensorProto`].
    #[prost(bytes, tag = "8")]
    Tensor(Vec<u8>),
    #[prost(bytes, tag = "9")]
    Placeholder(Vec<u8>),
    #[prost(message, tag = "10")]
    Function(NameAttrList),
}

#[derive(Clone, PartialEq, Message)]
pub struct ListValue {
    #[prost(bytes = "vec", repeated, tag = "2")]
    pub strings: Vec<Vec<u8>>,
    #[prost(int64, repeated, tag = "3")]
    pub ints: Vec<i64>,
    #[prost(fixed32, repeated, tag = "4")]
    pub floats: Vec<u32>,
    #[prost(bool, repeated, tag = "5")]
    pub bools: Vec<bool>,
    #[prost(int32, repeated, tag = "6")]
    pub types: Vec<i32>,
    #[prost(message, repeated, tag = "7")]
    pub shapes: Vec<TensorShape>,
    #[prost(bytes = "vec", repeated, tag = "8")]
    pub tensors: Vec<Vec<u8>>,
    #[prost(message, repeated, tag = "9")]
    pub functions: Vec<NameAttrList>,
}

impl ListValue {
    pub fn into_items(self) -> impl Iterator<Item = AttrKind> {
        (self.strings.into_iter().map(AttrKind::String))
            .chain(self.ints.into_iter().map(AttrKind::Int))
            .chain(self.floats.into_iter().map(AttrKind::Float))
            .chain(self.bools.into_iter().map(AttrKind::Bool))
            .chain(self.types.into_iter().map(AttrKind::Type))
            .chain(self.shapes.into_iter().map(AttrKind::Shape))
            .chain(self.tensors.into_iter().map(AttrKind::Tensor))
            .chain(self.functions.into_iter().map(AttrKind::Function))
    }

    pub fn push(&mut self, item: AttrKind) -> Result<()> {
        match item {
            AttrKind::String(string) => self.strings.push(string),
            AttrKind::Int(int) => self.ints.push(int),
            AttrKind::Float(float) => self.floats.push(float),
            AttrKind::Bool(truth) => self.bools.push(truth),
            AttrKind::Type(ty) => self.types.push(ty),
            AttrKind::Shape(shape) => self.shapes.push(shape),
            AttrKind::Tensor(tensor) => self.tensors.push(tensor),
            AttrKind::Function(function) => self.functions.push(function),
            AttrKind::List(_) | AttrKind::Placeholder(_) => {
                return Err(invalid!("a TensorFlow list holds no lists and no placeholders"));
            }
        }
        Ok(())
    }
}

/// A `NameAttrList`.
#[derive(Clone, PartialEq, Message)]
pub struct NameAttrList {
    #[prost(bytes = "vec", tag = "1")]
    pub name: Vec<u8>,
    #[prost(message, repeated, tag = "2")]
    pub attributes: Vec<AttrEntry>,
}

#[derive(Clone, PartialEq, Message)]
pub struct TensorShape {
    #[prost(message, repeated, tag = "2")]
    pub dimensions: Vec<ShapeDimension>,
    #[prost(bool, tag = "3")]
    pub unknown_rank: bool,
}

#[derive(Clone, Copy, PartialEq, Message)]
pub struct ShapeDimension {
    #[prost(int64, tag = "1")]
    pub size: i64,
}

impl TensorShape {
    pub fn ranked(sizes: impl IntoIterator<Item = i64>) -> Self {
        let dimensions = sizes.into_iter().map(|size| ShapeDimension { size }).collect();
        Self { dimensions, unknown_rank: false }
    }

    pub fn sizes(&self) -> Option<impl Iterator<Item = i64>> {
        (!self.unknown_rank).then(|| self.dimensions.iter().map(|dimension| dimension.size))
    }
}

/// A `TensorProto`. Its elements are in `content`, or else in the field for their type.
#[derive(Clone, PartialEq, Message)]
pub struct TensorProto {
    #[prost(int32, tag = "1")]
    pub dtype: i32,
    #[prost(message, optional, tag = "2")]
    pub shape: Option<TensorShape>,
    #[prost(bytes = "vec", tag = "4")]
    pub content: Vec<u8>,
    #[prost(fixed32, repeated, tag = "5")]
    pub floats: Vec<u32>,
    #[prost(fixed64, repeated, tag = "6")]
    pub doubles: Vec<u64>,
    #[prost(int32, repeated, tag = "7")]
    pub ints: Vec<i32>,
    #[prost(bytes = "vec", repeated, tag = "8")]
    pub strings: Vec<Vec<u8>>,
    #[prost(fixed32, repeated, tag = "9")]
    pub complex_floats: Vec<u32>,
    #[prost(int64, repeated, tag = "10")]
    pub int64s: Vec<i64>,
    #[prost(bool, repeated, tag = "11")]
    pub bools: Vec<bool>,
    #[prost(fixed64, repeated, tag = "12")]
    pub complex_doubles: Vec<u64>,
    #[prost(int32, repeated, tag = "13")]
    pub halves: Vec<i32>,
    #[prost(uint32, repeated, tag = "16")]
    pub uint32s: Vec<u32>,
    #[prost(uint64, repeated, tag = "17")]
    pub uint64s: Vec<u64>,
    #[prost(bytes = "vec", tag = "18")]
    pub float8s: Vec<u8>,
}
