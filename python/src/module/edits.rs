//! The edits of a whole module.

use pyo3::prelude::*;
use tflir::ChannelOrder;
use tflir::report::Normalization;

use super::Module;
use super::selector::{Selector, spell};
use crate::errors::{Result, warn};
use crate::names::{Name, borrowed, choice};
use crate::types::tensor_type;

/// The means and the deviations, if either was given.
type Levels = Option<(Vec<f32>, Vec<f32>)>;

fn normalization(levels: Levels) -> Option<Normalization> {
    levels.map(|(mean, std)| Normalization::new(&mean, &std))
}

#[pymethods]
impl Module {
    fn lift(&self, py: Python<'_>) -> Result<()> {
        self.edit(py, |module| Ok(module.lift()))
    }

    fn cut(&self, py: Python<'_>, inputs: Vec<Selector>, outputs: Vec<Selector>) -> Result<()> {
        let count = inputs.len();
        self.edit_tensors(py, &[inputs, outputs].concat(), |module, tensors| {
            module.cut(&tensors[..count], &tensors[count..])
        })
    }

    fn add_outputs(&self, py: Python<'_>, tensors: Vec<Selector>) -> Result<()> {
        self.edit_tensors(py, &tensors, tflir::Module::add_outputs)
    }

    fn infer_shapes(&self, py: Python<'_>) -> Result<()> {
        self.edit(py, tflir::Module::infer_shapes)
    }

    fn set_input_shapes(&self, py: Python<'_>, pairs: Vec<(Selector, Vec<i32>)>) -> Result<()> {
        let (inputs, shapes): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        self.edit_tensors(py, &inputs, |module, inputs| {
            let pairs = inputs.iter().copied().zip(shapes.iter().map(Vec::as_slice));
            module.set_input_shapes(&pairs.collect::<Vec<_>>())
        })
    }

    fn set_batch(&self, py: Python<'_>, size: u32) -> Result<()> {
        self.edit(py, |module| module.set_batch(size))
    }

    fn make_static(&self, py: Python<'_>) -> Result<()> {
        self.edit(py, tflir::Module::make_static)
    }

    fn take_pixels(&self, py: Python<'_>, order: &str, levels: Levels) -> Result<()> {
        let order =
            choice("order", order, &[("rgb", ChannelOrder::Rgb), ("bgr", ChannelOrder::Bgr)])?;
        self.edit(py, |module| module.take_pixels(order, normalization(levels).as_ref()))
    }

    fn set_labels(&self, py: Python<'_>, labels: &[u8], levels: Levels) -> Result<()> {
        self.edit(py, |module| module.set_labels(labels, normalization(levels).as_ref()))
    }

    fn rename(&self, py: Python<'_>, pairs: Vec<(Selector, String)>) -> Result<()> {
        let (tensors, names): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        self.edit_tensors(py, &tensors, |module, tensors| {
            let pairs: Vec<_> = tensors.iter().copied().zip(borrowed(&names)).collect();
            module.rename(&pairs).map(|()| Vec::new())
        })
    }

    fn set_io_type(&self, py: Python<'_>, dtype: &str) -> Result<()> {
        let ty = tensor_type(dtype)?;
        self.edit(py, |module| module.set_io_type(ty))
    }

    fn add_signature(&self, py: Python<'_>, key: &str) -> Result<()> {
        self.edit(py, |module| module.add_entry_signature(key))
    }

    /// With `None` for `connections`, the two models stand side by side. With an empty list, the
    /// outputs feed the inputs in order.
    fn join(
        &self,
        py: Python<'_>,
        second: &Self,
        connections: Option<Vec<(Selector, Selector)>>,
    ) -> Result<()> {
        let is_side_by_side = connections.is_none();
        let (outputs, inputs): (Vec<_>, Vec<_>) = connections.into_iter().flatten().unzip();
        self.own_values(&outputs)?;
        second.own_values(&inputs)?;
        let second = second.0.snapshot(py);
        let warnings = self.0.change_slowly(py, |state| {
            let (outputs, inputs) = (spell(state, &outputs)?, spell(&second, &inputs)?);
            let pairs: Vec<_> = borrowed(&outputs).into_iter().zip(borrowed(&inputs)).collect();
            let warnings = state.edit(|module| match is_side_by_side {
                true => module.join_side_by_side(&second.finished()),
                false => module.join(&second.finished(), &pairs),
            })?;
            state.revoke_handles();
            state.is_handmade |= second.is_handmade;
            Ok(warnings)
        })?;
        warn(py, &warnings)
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

    fn remove_metadata_entry(&self, py: Python<'_>, name: &str) -> Result<()> {
        self.edit_quietly(py, |module| module.remove_metadata(name))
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
