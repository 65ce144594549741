//! The flags of `tflir edit` that change how an application calls the model.

use tflir::{Module, TensorType, Warning};

#[derive(clap::Args)]
#[group(id = "interface")]
pub struct Edits {
    /// Give the inputs and outputs of a quantized model this type
    #[arg(long, value_name = "TYPE")]
    io_type: Option<IoType>,
    /// Give the model a signature that names the inputs and outputs after their tensors
    #[arg(long, value_name = "KEY")]
    add_signature: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum IoType {
    Float32,
    Int8,
    Uint8,
}

impl From<IoType> for TensorType {
    fn from(ty: IoType) -> Self {
        match ty {
            IoType::Float32 => Self::F32,
            IoType::Int8 => Self::I8,
            IoType::Uint8 => Self::U8,
        }
    }
}

impl Edits {
    pub fn apply(&self, module: &mut Module) -> tflir::Result<Vec<Warning>> {
        let mut warnings = Vec::new();
        if let Some(ty) = self.io_type {
            warnings.extend(module.set_io_type(ty.into())?);
        }
        if let Some(key) = &self.add_signature {
            warnings.extend(module.add_entry_signature(key)?);
        }
        Ok(warnings)
    }
}
