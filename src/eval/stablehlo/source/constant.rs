//! The elements of a tensor that no operator writes. They stay in the file until they are printed.

use super::SourceTensor;
use crate::base::{Result, invalid, limits, unsupported};
use crate::eval::stablehlo::build::HloValue;
use crate::model::{Array, TensorType, constant};

impl<'a> SourceTensor<'a> {
    pub fn is_constant(self) -> bool {
        self.stored().buffer != 0 && !self.source.program.model.data(self.stored()).is_empty()
    }

    pub fn is_sparse(self) -> bool {
        self.stored().sparsity().is_some()
    }

    pub(super) fn constant(self) -> Result<HloValue<'a>> {
        let (builder, ty) = (self.builder(), self.program_type()?);
        let data = self.array()?.data().clone();
        if self.ty == TensorType::Bool {
            // Bools are written as bytes and compared with 0. Releases of MLIR disagree on how hex
            // spells bools, and a file may store any byte for true.
            let bytes = builder.constant(builder.ty(TensorType::I8, &self.shape()), data);
            return Ok(bytes.compare("NE", 0));
        }
        Ok(builder.constant(ty, data))
    }

    /// All the elements in order, which inference has computed or the file holds.
    pub(super) fn array(self) -> Result<Array> {
        let (stored, count) = (self.stored(), self.count() as usize);
        if let Some(known) = self.computed().or_else(|| (count == 0).then(Vec::new)) {
            let bits = known.iter().map(|&number| number as u64);
            return Array::from_bits(self.element(), &[count], bits);
        }
        if stored.external_buffer() != 0 {
            return Err(unsupported!("the elements of {self} are in another file"));
        }
        if !self.is_constant() && !self.is_sparse() {
            return Err(invalid!("{self} is read, but nothing has written it"));
        }
        let data = self.source.program.model.data(stored);
        if self.is_sparse() {
            limits::densified(data.len()).check(count.saturating_mul(self.ty.size()))?;
        }
        match constant::unpack(stored, data.clone()) {
            Ok((array, _)) if (array.ty(), array.count()) == (self.element(), count) => Ok(array),
            Ok(_) => Err(invalid!("the data of {self} is of another type or shape")),
            Err(why) => Err(invalid!("{self} cannot be read: {}", why.message())),
        }
    }
}
