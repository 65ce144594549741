//! The flexbuffer of a custom op as Python values, and back.

use std::collections::HashMap;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyString};
use tflir::flexbuffer::{Element, Layout, Value, Width};

use crate::names::Name;

pub fn to_python<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Bool(truth) => truth.into_bound_py_any(py),
        Value::Int(number, _) | Value::IndirectInt(number, _) => number.into_bound_py_any(py),
        Value::UInt(number, _) | Value::IndirectUInt(number, _) => number.into_bound_py_any(py),
        Value::Float(number, _) | Value::IndirectFloat(number, _) => number.into_bound_py_any(py),
        Value::Key(text) | Value::String(text) => Name::from(text).into_bound_py_any(py),
        Value::Blob(bytes) => PyBytes::new(py, bytes).into_bound_py_any(py),
        Value::Vector(_, _, items) => {
            let items = items.iter().map(|item| to_python(py, item));
            items.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Value::Map(entries) => {
            let dict = PyDict::new(py);
            for (key, value) in entries {
                dict.set_item(Name::from(key), to_python(py, value)?)?;
            }
            Ok(dict.into_any())
        }
        _ => Ok(py.None().into_bound(py)),
    }
}

/// The flexbuffer for a Python value. `_plain.py` has simplified the value and limited its depth,
/// so the recursion here is bounded.
///
/// A kernel can tell apart kinds that Python cannot, such as signed and unsigned integers. So each
/// part keeps the kind that it has in `old`, if that kind can hold the new value.
pub fn from_python(value: &Bound<'_, PyAny>, old: Option<&Value>) -> PyResult<Value> {
    let was_float = old.is_some_and(|old| old.as_f64().is_some());
    Ok(if value.is_none() {
        Value::Null
    } else if value.is_instance_of::<PyBool>() {
        Value::Bool(value.is_truthy()?)
    } else if value.is_instance_of::<PyInt>() && !was_float {
        integer(value, old)?
    } else if value.is_instance_of::<PyInt>() || value.is_instance_of::<PyFloat>() {
        match old {
            Some(&Value::IndirectFloat(_, width)) => Value::IndirectFloat(value.extract()?, width),
            Some(&Value::Float(_, width)) => Value::Float(value.extract()?, width),
            _ => Value::f64(value.extract()?),
        }
    } else if value.is_instance_of::<PyString>() {
        let Name(text) = value.extract()?;
        if matches!(old, Some(Value::Key(_))) { Value::Key(text) } else { Value::String(text) }
    } else if let Ok(bytes) = value.cast::<PyBytes>() {
        Value::Blob(bytes.as_bytes().to_vec())
    } else if let Ok(items) = value.cast::<PyList>() {
        vector(items, old)?
    } else if let Ok(entries) = value.cast::<PyDict>() {
        map(entries, old)?
    } else {
        let kind = value.get_type().name()?;
        return Err(PyTypeError::new_err(format!("a custom option cannot be a {kind}")));
    })
}

fn integer(value: &Bound<'_, PyAny>, old: Option<&Value>) -> PyResult<Value> {
    Ok(match (old, value.extract::<i64>(), value.extract::<u64>()) {
        (Some(&Value::UInt(_, width)), _, Ok(number)) => Value::UInt(number, width),
        (Some(&Value::IndirectUInt(_, width)), _, Ok(number)) => Value::IndirectUInt(number, width),
        (Some(&Value::Int(_, width)), Ok(number), _) => Value::Int(number, width),
        (Some(&Value::IndirectInt(_, width)), Ok(number), _) => Value::IndirectInt(number, width),
        (_, Ok(number), _) => Value::int(number),
        (_, _, unsigned) => Value::uint(unsigned?),
    })
}

fn map(entries: &Bound<'_, PyDict>, old: Option<&Value>) -> PyResult<Value> {
    let old: HashMap<_, _> = match old {
        Some(Value::Map(old)) => old.iter().map(|(key, value)| (key, value)).collect(),
        _ => HashMap::new(),
    };
    let entry = |(key, value): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
        let Name(key) = key.extract()?;
        let value = from_python(&value, old.get(&key).copied())?;
        Ok((key, value))
    };
    entries.iter().map(entry).collect::<PyResult<_>>().map(Value::Map)
}

/// A new list of numbers or of bools is a typed vector, as LiteRT's converter writes it.
fn vector(list: &Bound<'_, PyList>, old: Option<&Value>) -> PyResult<Value> {
    let old_items = old.and_then(Value::as_items).unwrap_or_default();
    let is_untyped = matches!(old, Some(Value::Vector(Layout::Untyped, ..)));
    // In a list such as `[1, 0.5]`, every number becomes a float, as if it replaced one.
    let is_float = !is_untyped && list.iter().any(|item| item.is_instance_of::<PyFloat>());
    let float = is_float.then(|| Value::f32(0.0));
    let item = |(at, item): (usize, Bound<'_, PyAny>)| {
        from_python(&item, float.as_ref().or(old_items.get(at)).or(old_items.last()))
    };
    let items = list.iter().enumerate().map(item).collect::<PyResult<Vec<_>>>()?;

    let all_are = |element| items.iter().all(|item| element_of(item) == Some(element));
    let kept = match old {
        Some(&Value::Vector(layout, width, _)) => match layout {
            Layout::Typed(element) if !all_are(element) => None,
            Layout::Fixed(element) if !all_are(element) || !(2..=4).contains(&items.len()) => None,
            _ => Some((layout, width)),
        },
        _ => None,
    };
    let numbers = [Element::Int, Element::UInt, Element::Float, Element::Bool];
    let new = numbers.into_iter().find(|&element| all_are(element));
    let (layout, width) = kept.unwrap_or((new.map_or(Layout::Untyped, Layout::Typed), Width::W8));
    Ok(Value::Vector(layout, width, items))
}

fn element_of(value: &Value) -> Option<Element> {
    Some(match value {
        Value::Bool(_) => Element::Bool,
        Value::Int(..) => Element::Int,
        Value::UInt(..) => Element::UInt,
        Value::Float(..) => Element::Float,
        Value::Key(_) => Element::Key,
        Value::String(_) => Element::String,
        _ => return None,
    })
}
