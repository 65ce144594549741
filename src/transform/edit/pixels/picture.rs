//! Finds the inputs that are images, and what the model expects of each.

use crate::base::{Result, Warning, invalid, unsupported, warning};
use crate::ir::{Function, OpId, Operator, Tensor, Type, ValueId};
use crate::model::TensorType::{I32, I64, U8};
use crate::model::schema::tflite::BuiltinOperator::{QUANTIZE, TRANSPOSE};
use crate::report::Normalization;
use crate::transform::edit::Side;
use crate::transform::edit::elements::{is_convertible, parameters};

/// The permutations between planes, which have the channels first, and pixels.
pub const TO_PIXELS: [usize; 4] = [0, 2, 3, 1];
pub const TO_PLANES: [usize; 4] = [0, 3, 1, 2];

pub struct Picture {
    pub input: ValueId,
    /// Its place among the inputs.
    pub position: usize,
    pub mention: String,
    pub ty: Type,
    pub is_planar: bool,
    /// The batch, the height, the width and the channels, as stored and with -1 where dynamic.
    pub sizes: [i32; 4],
    pub dimensions: [i32; 4],
    pub feed: Feed,
}

/// The tensor that the prepared pixels are to stand for. It lies past any first operators that only
/// quantize or transpose the input, so that no image is made just to be converted again.
pub struct Feed {
    pub value: ValueId,
    pub ty: Type,
    pub is_planar: bool,
    pub bypassed: Vec<OpId>,
}

impl Picture {
    /// The inputs in color. A grey one counts only if it is the one image, and so is no mask.
    pub fn all_of(function: &Function) -> Vec<Self> {
        let mut all = Vec::<Self>::new();
        for (position, input) in function.input_tensors().enumerate() {
            all.extend(input.and_then(|input| Self::of(input, position)));
        }
        if all.len() > 1 {
            all.retain(|picture| picture.channels() == 3);
        }
        all
    }

    fn of(input: Tensor<'_>, position: usize) -> Option<Self> {
        let stored = input.stored().ok().filter(|stored| !stored.is_variable)?;
        let sizes: [i32; 4] = stored.shape[..].try_into().ok()?;
        let dimensions: [i32; 4] = stored.dimensions().try_into().ok()?;
        let is_planar = match dimensions {
            [_, _, _, 3] => false,
            [_, 3, _, _] => true,
            [_, _, _, 1] => false,
            [_, 1, _, _] => true,
            _ => return None,
        };
        let arranged =
            |shape: [i32; 4]| if is_planar { TO_PIXELS.map(|axis| shape[axis]) } else { shape };
        Some(Self {
            input: input.id(),
            position,
            mention: Side::Input.mention(input),
            ty: input.ty().clone(),
            is_planar,
            sizes: arranged(sizes),
            dimensions: arranged(dimensions),
            feed: Feed::behind(input, is_planar),
        })
    }

    pub fn channels(&self) -> usize {
        self.dimensions[3] as usize
    }

    /// How pixels become the real values of the input. `stated` is what the metadata says.
    pub fn normalization(
        &self,
        chosen: Option<&Normalization>,
        stated: Option<Normalization>,
    ) -> Result<Normalization> {
        let storage = self.ty.storage().unwrap_or_default();
        if !is_convertible(&self.ty) {
            return match (storage, chosen) {
                (U8 | I32 | I64, None) => Ok(Normalization::new(&[], &[])),
                (U8 | I32 | I64, _) => {
                    Err(invalid!("it has no scale, so it takes no mean and no std"))
                }
                _ => Err(unsupported!("pixels cannot be converted to {storage} without a scale")),
            };
        }
        let normalization = match (chosen, parameters(&self.ty)) {
            (Some(chosen), _) => chosen.clone(),
            // Applications give such an input the pixels as they are, whatever the metadata says.
            (None, Some((scale, zero_point))) if storage == U8 => {
                return Ok(Normalization::new(&[zero_point as f32], &[1.0 / scale]));
            }
            (None, _) => stated.ok_or_else(|| {
                invalid!(
                    "the model does not say how it normalizes pixels; give `--mean 0 --std 255` \
                     for 0 to 1, or `--mean 127.5 --std 127.5` for -1 to 1"
                )
            })?,
        };
        normalization.require_for_pixels(self.channels()).map(|()| normalization)
    }

    /// Fails if a quantized model could hardly tell the normalized pixels apart.
    pub fn require_levels(&self, normalization: &Normalization) -> Result<()> {
        const FEWEST_STEPS: f32 = 8.0;
        let Some((scale, _)) = parameters(&self.feed.ty) else { return Ok(()) };
        if normalization.std.iter().any(|std| 255.0 / std.abs() < FEWEST_STEPS * scale) {
            return Err(invalid!(
                "it has steps of {scale}, so all pixels would look alike; does it take pixels already?"
            ));
        }
        Ok(())
    }

    /// A quantized model that holds little of the normalized range was trained on another.
    pub fn clipping(&self, normalization: &Normalization) -> Option<Warning> {
        const MOST_CLIPPED: usize = 64;
        let (scale, zero_point) = parameters(&self.feed.ty)?;
        let (lowest, highest) = self.feed.ty.storage()?.range();
        let [lowest, highest] =
            [lowest, highest].map(|stored| (stored as f32 - zero_point as f32) * scale);
        let clipped = |channel| {
            let (mean, std) = normalization.of_channel(channel);
            let reals = (0..=u8::MAX).map(|pixel| (f32::from(pixel) - mean) / std);
            reals.filter(|real| !(lowest..=highest).contains(real)).count()
        };
        let count =
            (0..self.channels()).map(clipped).max().filter(|&count| count > MOST_CLIPPED)?;
        Some(warning!(
            Quantization,
            "{} holds only {lowest} to {highest}, which clips {count} of the 256 levels; are the \
             mean and the std right?",
            self.mention
        ))
    }
}

impl Feed {
    fn behind(mut tensor: Tensor<'_>, mut is_planar: bool) -> Self {
        let mut bypassed = Vec::new();
        while let Some(op) = tensor.users().next().filter(|_| tensor.has_one_user())
            && let Some(output) =
                op.output(0).filter(|it| !it.is_output() && it.block() == tensor.block())
        {
            if is_planar && makes_pixels(op) {
                is_planar = false;
            } else if !(op.is(QUANTIZE)
                && parameters(output.ty()).is_some()
                && is_convertible(tensor.ty()))
            {
                break;
            }
            bypassed.push(op.id());
            tensor = output;
        }
        Self { value: tensor.id(), ty: tensor.ty().clone(), is_planar, bypassed }
    }
}

fn makes_pixels(op: Operator<'_>) -> bool {
    let permutation = || op.input(1)?.integers();
    op.is(TRANSPOSE) && permutation().is_some_and(|axes| axes == TO_PIXELS.map(|axis| axis as i64))
}
