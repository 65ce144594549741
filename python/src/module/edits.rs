//! The edits of a whole module.

use pyo3::prelude::*;

use super::Module;
use crate::errors::Result;
use crate::names::{Name, borrowed};
use crate::threads::run;
use crate::value::Value;

#[pymethods]
impl Module {
    /// For each value, the text by which an edit finds it.
    fn spell(&self, py: Python<'_>, values: Vec<Value>) -> Result<Vec<String>> {
        let state = self.0.snapshot(py);
        let tensor = |value: &Value| {
            self.handle(value.function.key).require_same(&value.function, "value")?;
            value.find(state.function(value.function.key)?)
        };
        let tensors = values.iter().map(tensor).collect::<Result<Vec<_>>>()?;
        run(py, || state.module().spell(&tensors))
    }

    fn lift(&self, py: Python<'_>) -> Result<()> {
        self.edit(py, |module| Ok(module.lift()))
    }

    fn cut(&self, py: Python<'_>, inputs: Vec<String>, outputs: Vec<String>) -> Result<()> {
        self.edit(py, |module| module.cut(&borrowed(&inputs), &borrowed(&outputs)))
    }

    fn add_outputs(&self, py: Python<'_>, tensors: Vec<String>) -> Result<()> {
        self.edit(py, |module| module.add_outputs(&borrowed(&tensors)))
    }

    fn infer_shapes(&self, py: Python<'_>) -> Result<()> {
        self.edit(py, tflir::Module::infer_shapes)
    }

    fn set_input_shapes(&self, py: Python<'_>, shapes: Vec<(String, Vec<i32>)>) -> Result<()> {
        let shapes: Vec<_> = shapes.iter().map(|(name, shape)| (&**name, &**shape)).collect();
        self.edit(py, |module| module.set_input_shapes(&shapes))
    }

    fn rename(&self, py: Python<'_>, pairs: Vec<(String, String)>) -> Result<()> {
        let pairs: Vec<_> = pairs.iter().map(|(old, new)| (&**old, &**new)).collect();
        self.edit_quietly(py, |module| module.rename(&pairs))
    }

    fn keep_signatures(&self, py: Python<'_>, keys: Vec<String>) -> Result<()> {
        self.edit(py, |module| module.keep_signatures(&borrowed(&keys)))
    }

    fn prune(&self, py: Python<'_>) -> Result<()> {
        self.edit_quietly(py, |module| {
            module.prune();
            Ok(())
        })
    }

    fn strip(&self, py: Python<'_>) -> Result<()> {
        self.edit_quietly(py, tflir::Module::strip)
    }

    /// Attaches `files`, and sets `TFLITE_METADATA` if there is `json`.
    fn describe(
        &self,
        py: Python<'_>,
        json: Option<&str>,
        files: Vec<(String, Vec<u8>)>,
    ) -> Result<()> {
        let files: Vec<_> = files.iter().map(|(name, content)| (&**name, &**content)).collect();
        self.edit(py, |module| match json {
            Some(json) => module.set_metadata_json(json, &files),
            None => module.attach_files(&files),
        })
    }

    fn metadata_entry(&self, py: Python<'_>, name: Name) -> Option<Vec<u8>> {
        self.0.snapshot(py).module().metadata(name.0).map(Into::into)
    }

    fn set_metadata_entry(&self, py: Python<'_>, name: Name, content: Vec<u8>) -> Result<()> {
        self.edit_quietly(py, |module| {
            module.set_metadata(name.0, content);
            Ok(())
        })
    }
}
