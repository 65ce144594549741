//! The constants of a model as arrays in memory.

use super::Model;
use crate::base::{Result, Warning};
use crate::ir::Module;
use crate::model::Array;
use crate::transform::weights::{self, Precision};

type KeyedArray = (String, Array);

impl Model {
    /// [`Module::arrays`] of this model, even of one that is too new to import.
    pub fn arrays(&self) -> Result<(Vec<KeyedArray>, Vec<Warning>)> {
        self.import_known()?.arrays()
    }

    /// [`Module::dequantized_arrays`] of this model, even of one that is too new to import.
    pub fn dequantized_arrays(&self) -> Result<(Vec<KeyedArray>, Vec<Warning>)> {
        self.import_known()?.dequantized_arrays()
    }
}

impl Module {
    /// The constants of [`Module::weights`] by their keys, without their scales and zero points.
    pub fn arrays(&self) -> Result<(Vec<KeyedArray>, Vec<Warning>)> {
        self.arrays_in(Precision::Stored)
    }

    /// The constants of [`Module::dequantized_weights`] by their keys.
    pub fn dequantized_arrays(&self) -> Result<(Vec<KeyedArray>, Vec<Warning>)> {
        self.arrays_in(Precision::Dequantized)
    }

    fn arrays_in(&self, precision: Precision) -> Result<(Vec<KeyedArray>, Vec<Warning>)> {
        let (extracted, warnings) = weights::extract_constants(self, precision)?;
        Ok((extracted.into_iter().map(|one| (one.constant.key, one.array)).collect(), warnings))
    }
}
