//! The attributes of an op as Python values, and back.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyString};
use tflir::TensorType;
use tflir::ir::{self, Attribute, Attributes, DialectAttribute, Elements};

use crate::arrays::Array;
use crate::errors::Result;
use crate::names::Name;
use crate::types::{self, Type};

/// The Python module with the classes `Attribute`, `DType` and `Type`.
const TYPES: &str = "tflir._types";

pub fn to_python<'py>(py: Python<'py>, attribute: &Attribute) -> PyResult<Bound<'py, PyAny>> {
    let spelled = || py.import(TYPES)?.call_method1("Attribute", (attribute.to_string(),));
    match attribute {
        Attribute::Unit => Ok(py.None().into_bound(py)),
        Attribute::Bool(truth) => truth.into_bound_py_any(py),
        Attribute::Integer(bits, TensorType::U64) => bits.cast_unsigned().into_bound_py_any(py),
        Attribute::Integer(number, _) => number.into_bound_py_any(py),
        Attribute::Float(float) => float.value().into_bound_py_any(py),
        Attribute::String(text) | Attribute::Symbol(text) => Name::from(text).into_bound_py_any(py),
        Attribute::Type(ty) if ty.is_tensor() => {
            py.import(TYPES)?.getattr("Type")?.call_method1("_of", (Type(ty.clone()),))
        }
        Attribute::Type(ty) => match ty.storage() {
            Some(element) if *ty == ir::Type::scalar(element) => types::dtype(py, element),
            _ => spelled(),
        },
        Attribute::Array(items) => {
            let items = items.iter().map(|item| to_python(py, item));
            items.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Attribute::Dictionary(entries) => {
            let dict = PyDict::new(py);
            for (name, value) in entries.iter() {
                dict.set_item(Name::from(name), to_python(py, value)?)?;
            }
            Ok(dict.into_any())
        }
        Attribute::DenseArray(elements) => match Array::of_elements(elements) {
            Some(array) => array.to_numpy(py)?.call_method0("tolist"),
            None => spelled(),
        },
        Attribute::Elements(elements) => {
            Array::of_elements(elements).map_or_else(spelled, |array| array.to_numpy(py))
        }
        Attribute::Dialect(dialect) => match (dialect.case(), dialect.bytes()) {
            (Some(case), _) => Name::from(case).into_bound_py_any(py),
            (_, Some(bytes)) => PyBytes::new(py, &bytes).into_bound_py_any(py),
            _ => spelled(),
        },
        _ => spelled(),
    }
}

/// The attribute for a Python value. `_plain.py` has simplified the value and limited its depth, so
/// the recursion here is bounded.
///
/// Python has fewer kinds of numbers, strings and lists than MLIR. So the new attribute takes its
/// kind from `old`, the attribute that it replaces.
pub fn from_python(value: &Bound<'_, PyAny>, old: Option<&Attribute>) -> Result<Attribute> {
    let types = value.py().import(TYPES)?;
    Ok(if value.is_none() {
        Attribute::Unit
    } else if value.is_instance_of::<PyBool>() {
        value.is_truthy()?.into()
    } else if value.is_instance(&types.getattr("DType")?)? {
        ir::Type::scalar(types::tensor_type(&value.extract::<String>()?)?).into()
    } else if value.is_instance(&types.getattr("Attribute")?)? {
        value.getattr("text")?.extract::<String>()?.parse()?
    } else if value.is_instance_of::<PyInt>() && !matches!(old, Some(Attribute::Float(_))) {
        integer(value, old)?
    } else if value.is_instance_of::<PyInt>() || value.is_instance_of::<PyFloat>() {
        float(value.extract()?, old)?
    } else if value.is_instance_of::<PyString>() {
        string(value.extract()?, old)?
    } else if let Ok(bytes) = value.cast::<PyBytes>() {
        DialectAttribute::from_bytes(bytes.as_bytes().to_vec()).into()
    } else if let Ok(ty) = value.extract::<Type>() {
        ty.0.into()
    } else if let Ok(array) = value.extract::<Array>() {
        Elements::new(array.ty()?, array.0.bytes().into())?.into()
    } else if let Ok(items) = value.cast::<PyList>() {
        list(items, old)?
    } else if let Ok(entries) = value.cast::<PyDict>() {
        dictionary(entries, old.and_then(Attribute::as_dictionary))?.into()
    } else {
        let kind = value.get_type().name()?;
        return Err(PyTypeError::new_err(format!("an attribute cannot be a {kind}")).into());
    })
}

pub fn dictionary(entries: &Bound<'_, PyDict>, old: Option<&Attributes>) -> Result<Attributes> {
    let entry = |(name, value): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
        let Name(name) = name.extract()?;
        let attribute = from_python(&value, old.and_then(|old| old.get(&name)))?;
        Ok((name, attribute))
    };
    entries.iter().map(entry).collect()
}

fn integer(value: &Bound<'_, PyAny>, old: Option<&Attribute>) -> PyResult<Attribute> {
    if let Some(Attribute::Integer(_, TensorType::U64)) = old {
        return Ok(Attribute::Integer(value.extract::<u64>()?.cast_signed(), TensorType::U64));
    }
    let number: i64 = value.extract()?;
    let was_wide = matches!(old, Some(Attribute::Integer(_, TensorType::I64)));
    Ok(match i32::try_from(number) {
        Ok(narrow) if !was_wide => narrow.into(),
        _ => number.into(),
    })
}

fn float(number: f64, old: Option<&Attribute>) -> PyResult<Attribute> {
    let narrow = number as f32;
    match old {
        Some(Attribute::Float(old)) if old.ty() == TensorType::F64 => Ok(number.into()),
        _ if narrow.is_finite() == number.is_finite() => Ok(narrow.into()),
        _ => Err(PyValueError::new_err(format!("{number:e} is too large for float32"))),
    }
}

fn string(Name(text): Name, old: Option<&Attribute>) -> Result<Attribute> {
    let is_word = text.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    Ok(match old {
        Some(Attribute::Symbol(_)) => Attribute::Symbol(text),
        Some(Attribute::Dialect(old)) if old.case().is_some() && is_word => {
            // The case is the last word of `#tfl<mirror_pad_attr REFLECT>`.
            let spelling = old.to_string();
            let (kind, _) = spelling.rsplit_once(' ').unwrap_or_default();
            format!("{kind} {text}>").parse()?
        }
        _ => Attribute::String(text),
    })
}

fn list(items: &Bound<'_, PyList>, old: Option<&Attribute>) -> Result<Attribute> {
    if let Some(Attribute::DenseArray(old)) = old {
        let dtype = old.ty().storage().map(types::dtype_name);
        let arrays = items.py().import("tflir._arrays")?;
        let array = arrays.call_method1("exactly", (items, dtype))?;
        let array: Array = array.extract().map_err(PyErr::from)?;
        let elements = Elements::new(array.ty()?, array.0.bytes().into())?;
        if array.0.shape().len() == 1 {
            return Ok(Attribute::DenseArray(elements.into()));
        }
    }
    let old = old.and_then(Attribute::as_array).unwrap_or_default();
    let items = items.iter().enumerate();
    items.map(|(at, item)| from_python(&item, old.get(at).or(old.last()))).collect()
}
