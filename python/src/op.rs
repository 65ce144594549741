//! What Python can do with an operator.

use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tflir::ByteString;
use tflir::flexbuffer;
use tflir::ir::{self, Attribute, BlockId, DialectAttribute, Operation};

use crate::errors::Result;
use crate::handles::{Function, Op, Region, Value};
use crate::names::Name;
use crate::state::{FunctionKey, State};
use crate::{attributes, custom_options};

/// The attribute in which a `tfl.custom` has its options.
const CUSTOM_OPTION: &str = "custom_option";

/// The attribute `name` for a Python value. If the op `old` has that attribute, the new one keeps
/// its kinds of numbers, strings and lists.
pub fn attribute(
    name: &ByteString,
    value: &Bound<'_, PyAny>,
    old: Option<&Operation>,
) -> Result<Attribute> {
    if name == CUSTOM_OPTION && value.is_instance_of::<PyDict>() {
        let old = old.and_then(|old| old.custom_options().ok());
        let options = custom_options::from_python(value, old.as_ref())?;
        return Ok(DialectAttribute::from_bytes(options.encode()?).into());
    }
    attributes::from_python(value, old.and_then(|old| old.attribute(name)))
}

/// The function that a region calls, if the region does nothing else. The regions of an imported
/// loop are like that.
fn callee<'a>(
    state: &'a State,
    function: &ir::Function,
    block: BlockId,
) -> Option<(FunctionKey, &'a ir::Function)> {
    let call = function.op(function.ops(block).next()?);
    if call.name() != "func.call" || function.ops(block).count() != 2 {
        return None;
    }
    let Attribute::Symbol(name) = call.attribute("callee")? else { return None };
    state.functions().find(|(_, candidate)| candidate.name() == name)
}

#[pymethods]
impl Op {
    fn name(&self, py: Python<'_>) -> Result<Name> {
        self.read(py, |op| Ok(op.name().into()))
    }

    fn input_count(&self, py: Python<'_>) -> Result<usize> {
        self.read(py, |op| Ok(op.inputs().len()))
    }

    fn input(&self, py: Python<'_>, position: usize) -> Result<Option<Value>> {
        self.read(py, |op| Ok(op.input(position).map(|tensor| self.function.value(tensor.id()))))
    }

    fn input_names(&self, py: Python<'_>) -> Result<Vec<Option<&'static str>>> {
        self.read(py, |op| Ok((0..op.inputs().len()).map(|at| op.input_name(at)).collect()))
    }

    fn outputs(&self, py: Python<'_>) -> Result<Vec<Option<Value>>> {
        self.read(py, |op| Ok(self.function.values(op.outputs())))
    }

    fn regions(&self, py: Python<'_>) -> Result<Vec<Region>> {
        let state = self.function.shared.snapshot(py);
        let function = state.function(self.function.key)?;
        let blocks = self.find(function)?.operation().regions().iter();
        // Some ops have a region that stands for nothing, and is empty.
        let blocks = blocks.filter(|&&block| function.terminator(block).is_some());
        let region = |&block| match callee(&state, function, block) {
            Some((key, called)) => {
                Function { key, ..self.function.clone() }.region(called, called.body())
            }
            None => self.function.region(function, block),
        };
        Ok(blocks.map(region).collect())
    }

    fn attribute_names(&self, py: Python<'_>) -> Result<Vec<Name>> {
        self.read(py, |op| {
            let defaults = op.default_attributes();
            let all = op.operation().attributes().iter().chain(defaults.iter());
            Ok(all.map(|(name, _)| name.into()).collect())
        })
    }

    fn attribute<'py>(&self, py: Python<'py>, name: Name) -> Result<Bound<'py, PyAny>> {
        let found = self.read(py, |op| {
            let given = op.operation().attribute(&name.0).cloned();
            Ok(given.or_else(|| op.default_attributes().get(&name.0).cloned()))
        })?;
        Ok(attributes::to_python(py, &found.ok_or_else(|| PyKeyError::new_err(name))?)?)
    }

    /// The options as a dict, if they are a flexbuffer map.
    fn custom_options<'py>(&self, py: Python<'py>) -> Result<Option<Bound<'py, PyAny>>> {
        match self.read(py, |op| Ok(op.operation().custom_options()))? {
            Ok(map @ flexbuffer::Value::Map(_)) => Ok(Some(custom_options::to_python(py, &map)?)),
            _ => Ok(None),
        }
    }

    fn set_attribute(&self, name: Name, value: &Bound<'_, PyAny>) -> Result<()> {
        let py = value.py();
        let attribute = self.read(py, |op| attribute(&name.0, value, Some(op.operation())))?;
        self.step(py, |rewriter, op| Ok(rewriter.set_attribute(op, name.0, attribute)?))
    }

    fn set_input(&self, py: Python<'_>, position: usize, value: Option<Value>) -> Result<()> {
        self.step(py, |rewriter, op| {
            let operand = self.function.operand(rewriter, value.as_ref())?;
            Ok(rewriter.set_input(op, position, operand)?)
        })
    }

    fn replace_with(&self, py: Python<'_>, values: Vec<Value>) -> Result<()> {
        self.step(py, |rewriter, op| {
            let values = values.iter().map(|value| value.id_in(&self.function, rewriter));
            Ok(rewriter.replace(op, &values.collect::<Result<Vec<_>>>()?)?)
        })
    }

    fn erase(&self, py: Python<'_>) -> Result<()> {
        self.step(py, |rewriter, op| Ok(rewriter.erase(op)?))
    }

    fn move_before(&self, py: Python<'_>, other: &Self) -> Result<()> {
        self.step(py, |rewriter, op| {
            Ok(rewriter.move_before(op, other.id_in(&self.function, rewriter)?)?)
        })
    }
}
