//! What Python can do with a function.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tflir::ir::{Elements, OpId, OperationState};

use crate::arrays::Array;
use crate::errors::Result;
use crate::handles::{Function, Op, Value};
use crate::names::{Name, borrowed};
use crate::op;
use crate::types::Type;

/// Where a new op goes.
#[derive(Clone, Copy)]
enum Position {
    End,
    Before(OpId),
    After(OpId),
    Replacing(OpId),
}

#[pymethods]
impl Function {
    fn name(&self, py: Python<'_>) -> Result<Name> {
        self.read(py, |function| Ok(function.name().into()))
    }

    fn set_name(&self, py: Python<'_>, name: Name) -> Result<()> {
        self.shared.change_slowly(py, |state| state.rename_function(self.key, name.0))
    }

    fn remove(&self, py: Python<'_>) -> Result<()> {
        self.shared.change_slowly(py, |state| {
            let name = state.function(self.key)?.name().clone();
            state.edit(|module| module.remove_function(name).map(drop))
        })
    }

    fn add_signature(
        &self,
        py: Python<'_>,
        key: &str,
        inputs: Vec<String>,
        outputs: Vec<String>,
    ) -> Result<()> {
        let (inputs, outputs) = (borrowed(&inputs), borrowed(&outputs));
        self.shared.change_slowly(py, |state| {
            let name = String::from_utf8_lossy(state.function(self.key)?.name()).into_owned();
            state.edit(|module| module.add_signature(key, &name, &inputs, &outputs))
        })
    }

    fn ops(&self, py: Python<'_>) -> Result<Vec<Op>> {
        self.read(py, |function| Ok(function.operators().map(|op| self.op(op)).collect()))
    }

    fn inputs(&self, py: Python<'_>) -> Result<Vec<Option<Value>>> {
        self.read(py, |function| Ok(self.values(function.input_tensors())))
    }

    fn outputs(&self, py: Python<'_>) -> Result<Vec<Option<Value>>> {
        self.read(py, |function| Ok(self.values(function.output_tensors())))
    }

    fn add_input(&self, py: Python<'_>, ty: Type, name: Option<Name>) -> Result<Value> {
        self.step(py, |rewriter| {
            let id = rewriter.add_input(ty.0)?;
            if let Some(Name(name)) = name {
                rewriter.set_name(id, name)?;
            }
            Ok(self.value(id))
        })
    }

    fn add_output(&self, py: Python<'_>, value: &Value) -> Result<()> {
        self.step(py, |rewriter| Ok(rewriter.add_output(value.id_in(self, rewriter)?)?))
    }

    fn add_constant(
        &self,
        py: Python<'_>,
        array: &Array,
        ty: Type,
        name: Option<Name>,
    ) -> Result<Value> {
        let elements = py.detach(|| Elements::new(ty.0, array.0.bytes().into()))?;
        self.step(py, |rewriter| {
            let id = rewriter.constant(elements)?;
            if let Some(Name(name)) = name {
                rewriter.set_name(id, name)?;
            }
            Ok(self.value(id))
        })
    }

    /// `place` is the word `before`, `after` or `replacing`, with the op that it refers to. Without
    /// it, the new op goes at the end.
    fn add_op(
        &self,
        name: Name,
        inputs: Vec<Option<Value>>,
        attributes: &Bound<'_, PyDict>,
        types: Option<Vec<Type>>,
        place: Option<(String, Op)>,
    ) -> Result<Op> {
        let mut state = OperationState::new(name.0);
        for (name, value) in attributes {
            let Name(name) = name.extract()?;
            let attribute = op::attribute(&name, &value, None)?;
            state = state.attribute(name, attribute);
        }
        self.step(attributes.py(), |rewriter| {
            let position = match &place {
                Some((word, op)) if word == "before" => Position::Before(op.id_in(self, rewriter)?),
                Some((word, op)) if word == "after" => Position::After(op.id_in(self, rewriter)?),
                Some((_, op)) => Position::Replacing(op.id_in(self, rewriter)?),
                None => Position::End,
            };
            let operands = inputs.iter().map(|input| self.operand(rewriter, input.as_ref()));
            let mut state = state.operands(operands.collect::<Result<Vec<_>>>()?);
            let lacks_shapes = match &types {
                Some(types) => types.iter().any(|ty| ty.0.shape().is_none()),
                None => !matches!(position, Position::Replacing(_)),
            };
            state = state.result_types(types.into_iter().flatten().map(|ty| ty.0));
            if lacks_shapes {
                state = state.infer_result_types(rewriter.function())?;
            }
            let id = match position {
                Position::End => rewriter.append(state),
                Position::Before(next) => rewriter.insert_before(next, state),
                Position::After(previous) => rewriter.insert_after(previous, state),
                Position::Replacing(old) => rewriter.replace_op(old, state),
            };
            Ok(self.op(rewriter.operator(id?)?))
        })
    }
}
