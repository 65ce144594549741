//! The flags of `tflir edit` that change shapes.

use tflir::{Module, Warning, WarningKind};

#[derive(clap::Args)]
#[group(id = "shapes")]
pub struct ShapeEdits {
    /// Store the shapes that follow from those of the inputs
    #[arg(long)]
    infer_shapes: bool,
    /// Give an input another shape, and store the shapes that follow; can be repeated
    #[arg(long, value_name = "TENSOR=1x320x320x3", value_parser = shaped)]
    input_shape: Vec<(String, Vec<i32>)>,
    /// Make the model take N samples at once, and give each the results that it would get alone
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    batch: Option<u32>,
    /// Fix each dynamic dimension at its stored size, and fold what computes shapes
    #[arg(long = "static")]
    is_static: bool,
}

impl ShapeEdits {
    pub fn apply(&self, module: &mut Module) -> tflir::Result<Vec<Warning>> {
        let mut warnings = Vec::new();
        // Setting a shape infers all others too.
        if !self.input_shape.is_empty() {
            let shapes = self.input_shape.iter().map(|(name, shape)| (&**name, &**shape));
            warnings.extend(module.set_input_shapes(&shapes.collect::<Vec<_>>())?);
        } else if self.infer_shapes {
            warnings.extend(module.infer_shapes()?);
        }
        if let Some(size) = self.batch {
            warnings.extend(module.set_batch(size)?);
        }
        if self.is_static {
            warnings.retain(|warning| warning.kind() != WarningKind::Dynamic);
            warnings.extend(module.make_static()?);
        }
        Ok(warnings)
    }
}

/// A shape has no `=`, so the name needs no escapes. An empty shape is that of a scalar.
fn shaped(text: &str) -> Result<(String, Vec<i32>), &'static str> {
    const EXPECTED: &str = "expected a tensor and its sizes, as in image=1x320x320x3";
    let (name, shape) = text.rsplit_once('=').ok_or(EXPECTED)?;
    if shape.is_empty() {
        return Ok((name.to_owned(), Vec::new()));
    }
    let sizes: Result<_, _> = shape.split(['x', ',']).map(|size| size.trim().parse()).collect();
    Ok((name.to_owned(), sizes.map_err(|_| EXPECTED)?))
}
