//! TensorFlow's `DataType`, and the element type that each member is in MLIR.

use crate::ir::ElementRepr;
use crate::model::TensorType::{self, *};

pub struct DataType {
    pub code: i32,
    pub name: &'static str,
    pub storage: TensorType,
    /// The MLIR name, if this is a quantized type. A `.tflite` file has only the `storage` type.
    quantized: Option<&'static str>,
}

const fn plain(code: i32, name: &'static str, storage: TensorType) -> DataType {
    DataType { code, name, storage, quantized: None }
}

const fn quantized(
    code: i32,
    name: &'static str,
    storage: TensorType,
    mlir: &'static str,
) -> DataType {
    DataType { code, name, storage, quantized: Some(mlir) }
}

pub static ALL: &[DataType] = &[
    plain(1, "DT_FLOAT", F32),
    plain(2, "DT_DOUBLE", F64),
    plain(3, "DT_INT32", I32),
    plain(4, "DT_UINT8", U8),
    plain(5, "DT_INT16", I16),
    plain(6, "DT_INT8", I8),
    plain(7, "DT_STRING", String),
    plain(8, "DT_COMPLEX64", Complex64),
    plain(9, "DT_INT64", I64),
    plain(10, "DT_BOOL", Bool),
    quantized(11, "DT_QINT8", I8, "!tf_type.qint8"),
    quantized(12, "DT_QUINT8", U8, "!tf_type.quint8"),
    quantized(13, "DT_QINT32", I32, "!tf_type.qint32"),
    plain(14, "DT_BFLOAT16", Bf16),
    quantized(15, "DT_QINT16", I16, "!tf_type.qint16"),
    quantized(16, "DT_QUINT16", U16, "!tf_type.quint16"),
    plain(17, "DT_UINT16", U16),
    plain(18, "DT_COMPLEX128", Complex128),
    plain(19, "DT_HALF", F16),
    plain(20, "DT_RESOURCE", Resource),
    plain(21, "DT_VARIANT", Variant),
    plain(22, "DT_UINT32", U32),
    plain(23, "DT_UINT64", U64),
    plain(24, "DT_FLOAT8_E5M2", F8E5M2),
    plain(25, "DT_FLOAT8_E4M3FN", F8E4M3Fn),
    plain(29, "DT_INT4", I4),
    plain(30, "DT_UINT4", U4),
    plain(31, "DT_INT2", I2),
];

impl DataType {
    pub fn for_name(name: &[u8]) -> Option<&'static Self> {
        ALL.iter().find(|dtype| dtype.name.as_bytes() == name)
    }

    pub fn for_code(code: i32) -> Option<&'static Self> {
        ALL.iter().find(|dtype| dtype.code == code)
    }

    /// Older text spells a type as a string, such as `"tfdtype$DT_FLOAT"`.
    pub fn for_string(text: &[u8]) -> Option<&'static Self> {
        let name = text.strip_prefix(b"tfdtype$")?;
        ALL.iter().find(|dtype| dtype.name.as_bytes() == name)
    }

    /// The `DataType` for `element`. A `!quant.uniform` type counts as its storage type, since that
    /// is what a TensorFlow kernel is given.
    pub fn for_element(element: &ElementRepr) -> Option<&'static Self> {
        ALL.iter().find(|dtype| match (element, dtype.quantized) {
            (ElementRepr::Named(name, _), spelling) => spelling.is_some_and(|known| name == known),
            (_, spelling) => spelling.is_none() && element.storage() == Some(dtype.storage),
        })
    }

    pub fn quantized_from(storage: TensorType) -> Option<&'static Self> {
        ALL.iter().find(|dtype| dtype.quantized.is_some() && dtype.storage == storage)
    }

    pub fn element(&self) -> ElementRepr {
        match self.quantized {
            Some(name) => ElementRepr::Named(name.into(), Some(self.storage)),
            None => ElementRepr::Plain(self.storage),
        }
    }
}
