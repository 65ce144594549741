//! The elements of a tensor that no operator writes. They stay in the file until they are printed.

use super::SourceTensor;
use crate::base::{Payload, Result, invalid, limits, unsupported};
use crate::eval::stablehlo::build::HloValue;
use crate::model::{Number, TensorType};
use crate::transform::weights;

impl<'a> SourceTensor<'a> {
    pub fn is_constant(self) -> bool {
        self.stored().buffer != 0 && !self.source.program.model.data(self.stored()).is_empty()
    }

    pub fn is_sparse(self) -> bool {
        self.stored().sparsity().is_some()
    }

    pub(super) fn constant(self) -> Result<HloValue<'a>> {
        let (builder, ty) = (self.builder(), self.program_type()?);
        if let Some(computed) = self.computed() {
            let bytes = self.ty.bits().unwrap_or(8) / 8;
            let elements = computed.iter().flat_map(|n| n.to_le_bytes().into_iter().take(bytes));
            return Ok(builder.constant(ty, elements.collect::<Vec<_>>().into()));
        }
        let data = self.data()?;
        if self.ty == TensorType::Bool {
            // Bools are written as bytes and compared with 0. Releases of MLIR disagree on how hex
            // spells bools, and a file may store any byte for true.
            let bytes = builder.constant(builder.ty(TensorType::I8, &self.shape()), data);
            return Ok(bytes.compare("NE", 0));
        }
        Ok(builder.constant(ty, data))
    }

    /// All the elements in order, with at least a byte for each.
    pub(super) fn data(self) -> Result<Payload> {
        let (stored, count) = (self.stored(), self.count() as u64);
        if count == 0 {
            return Ok(Payload::default());
        }
        if stored.external_buffer() != 0 {
            return Err(unsupported!("the elements of {self} are in another file"));
        }
        if !self.is_constant() && !self.is_sparse() {
            return Err(invalid!("{self} is read, but nothing has written it"));
        }
        let data = self.source.program.model.data(stored).clone();
        let bits = self.ty.bits().unwrap_or(8);
        if self.is_sparse() {
            limits::densified(data.len()).check(count.saturating_mul(bits.div_ceil(8) as u64))?;
            let (dense, _) = weights::unpack(stored, data, None)
                .map_err(|why| invalid!("{self} cannot be read: {why}"))?;
            return Ok(dense.data);
        }
        // The runtime accepts a buffer that is longer than its tensor.
        let size = self.ty.buffer_size(count).filter(|&size| size <= data.len() as u64);
        let Some(size) = size else {
            return Err(invalid!("{} bytes do not hold the elements of {self}", data.len()));
        };
        if bits < 8 {
            return Ok(data.unpack(bits, count as usize, self.ty.number() == Number::Signed));
        }
        let size = size as usize;
        Ok(if size < data.len() { data.converted(size, Payload::read) } else { data })
    }
}
