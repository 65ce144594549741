//! The flags of `tflir edit` that change how an application calls the model.

use tflir::report::Normalization;
use tflir::{ChannelOrder, Module, TensorType, Warning};

#[derive(clap::Args)]
#[group(id = "interface")]
pub struct Edits {
    /// Give the inputs and outputs of a quantized model this type
    #[arg(long, value_name = "TYPE")]
    io_type: Option<IoType>,
    /// Take UINT8 RGB pixels, height by width by channel, for a model that was trained on this order
    #[arg(long, value_name = "ORDER")]
    pub pixels: Option<Order>,
    /// Give the model a signature that names the inputs and outputs after their tensors
    #[arg(long, value_name = "KEY")]
    add_signature: Option<String>,
}

/// How the model's training normalized pixels.
#[derive(clap::Args)]
#[group(requires = "image")]
pub struct Levels {
    /// For --pixels or --labels: what training subtracted from pixels of 0 to 255, in its own order
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', allow_hyphen_values = true)]
    mean: Vec<f32>,
    /// What it then divided them by
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', allow_hyphen_values = true)]
    std: Vec<f32>,
}

impl Levels {
    pub fn normalization(&self) -> Option<Normalization> {
        let is_given = !self.mean.is_empty() || !self.std.is_empty();
        is_given.then(|| Normalization::new(&self.mean, &self.std))
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Order {
    Rgb,
    Bgr,
}

impl From<Order> for ChannelOrder {
    fn from(order: Order) -> Self {
        match order {
            Order::Rgb => Self::Rgb,
            Order::Bgr => Self::Bgr,
        }
    }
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
    pub fn apply(
        &self,
        module: &mut Module,
        normalization: Option<&Normalization>,
    ) -> tflir::Result<Vec<Warning>> {
        let mut warnings = Vec::new();
        if let Some(ty) = self.io_type {
            warnings.extend(module.set_io_type(ty.into())?);
        }
        if let Some(order) = self.pixels {
            warnings.extend(module.take_pixels(order.into(), normalization)?);
        }
        if let Some(key) = &self.add_signature {
            warnings.extend(module.add_entry_signature(key)?);
        }
        Ok(warnings)
    }
}
