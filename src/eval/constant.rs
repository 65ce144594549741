//! The plain values of a constant in the IR.

use crate::base::{Payload, Result, invalid, limits, unsupported};
use crate::convert::indexed;
use crate::ir::Tensor;
use crate::ir::clauses::Palette;
use crate::model::constant::palette::ValueTable;
use crate::model::constant::{self, Packing};
use crate::model::{Array, StoredTensor};

/// Every element of a constant, which has a `palette` if its file compressed it.
pub fn unpack(
    tensor: &StoredTensor,
    data: Payload,
    palette: Option<&Palette>,
) -> Result<(Array, Packing)> {
    match palette {
        Some(palette) if indexed::is_compressed(palette, tensor, &data)? => {
            let table = ValueTable::by_scales(tensor, palette.values.clone())
                .ok_or_else(|| invalid!("it is compressed, and its scales do not fit its shape"))?;
            Ok((table.expand(tensor, data.to_plain(), palette.bits)?, Packing::Palette))
        }
        _ => constant::unpack(tensor, data),
    }
}

impl Tensor<'_> {
    /// Every element of a constant, in the type that is stored, or `None` for any other tensor.
    ///
    /// It fails for a constant that no array can hold, such as one of strings.
    pub fn array(self) -> Result<Option<Array>> {
        if self.defining_constant().is_none() || self.is_variable() {
            return Ok(None);
        }
        let stored = self.stored()?;
        let overrides = self.function.overrides(self.id());
        let palette = overrides.and_then(|overrides| overrides.clauses.palette.as_deref());
        let (array, packing) = unpack(&stored, self.data(&stored)?, palette)
            .map_err(|why| unsupported!("\"{}\" is no array: {}", stored.name, why.message()))?;
        if let Packing::Sparse(_) = packing {
            limits::SPREAD_BYTES.check(array.data().len())?;
        }
        Ok(Some(array))
    }
}
