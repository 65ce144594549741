//! Lets the tensors or operators of one batch share what they would otherwise each allocate.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::ByteString;
use crate::model::schema::{Field, Table};
use crate::model::{F32, Quantization, StoredTensor};

#[derive(Default)]
pub struct Sharing<'a> {
    /// The name of each tensor so far.
    pub names: Vec<&'a [u8]>,
    /// By scale and zero point. Ops that only move or select values repeat those of their input.
    per_tensor: FxHashMap<(F32, i64), Arc<Quantization>>,
    /// Lists of zeros, by length. Per-channel weights have such a list as their zero points.
    zeros: FxHashMap<usize, Arc<[i64]>>,
    options: FxHashSet<Table>,
}

impl Sharing<'_> {
    pub fn zero_points(&mut self, stored: &[[u8; 8]]) -> Arc<[i64]> {
        let decode = || stored.iter().copied().map(i64::from_le_bytes).collect();
        if stored.iter().any(|bytes| *bytes != [0; 8]) {
            return decode();
        }
        Arc::clone(self.zeros.entry(stored.len()).or_insert_with(decode))
    }

    /// Replaces `options` by an equal table of an earlier operator, if there is one.
    #[inline]
    pub fn options(&mut self, options: &mut Field) {
        if let Field::Table(table) = options
            && !table.is_empty()
        {
            match self.options.get(table) {
                Some(earlier) => table.clone_from(earlier),
                None => _ = self.options.insert(table.clone()),
            }
        }
    }

    /// Like [`Quantization::shared`], but tensors with the same single scale and zero point share
    /// one.
    pub fn quantization(&mut self, parameters: Quantization) -> Option<Arc<Quantization>> {
        let Quantization { min, max, scale, zero_point, dimension, details } = &parameters;
        let says_no_more =
            min.is_empty() && max.is_empty() && *dimension == 0 && details.is_absent();
        match (&scale[..], &zero_point[..]) {
            (&[scale], &[zero_point]) if says_no_more => {
                let entry = self.per_tensor.entry((scale, zero_point));
                Some(Arc::clone(entry.or_insert_with(|| Arc::new(parameters))))
            }
            _ => parameters.shared(),
        }
    }

    /// Names the tensors of the batch.
    pub fn finish(self, tensors: &mut [StoredTensor]) {
        for (tensor, name) in tensors.iter_mut().zip(ByteString::sharing_memory(&self.names)) {
            tensor.name = name;
        }
    }
}
