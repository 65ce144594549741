//! The kernels that an operator has been prepared with, by the inputs that each is for.

use std::sync::{Arc, Mutex, PoisonError};

use crate::base::Result;
use crate::eval::kernel::{Inputs, Kernel};
use crate::eval::value::{Shape, Value};
use crate::model::TensorType;
use crate::ops::OpDef;

/// A kernel may hold its own copy of the weights, so an operator keeps only a few.
const MOST_KERNELS: usize = 4;

/// The names of the operands that configure an op. A kernel is prepared for their elements, as it is
/// for the shapes of the other operands.
#[rustfmt::skip]
const SETTINGS: &[&str] = &[
    "axes", "axis", "begin", "block_shape", "crops", "delta", "dense_shape", "depth", "dilations",
    "dims", "end", "fft_length", "k", "lhs_shape", "limit", "max_output_size", "multiples",
    "num_samples", "num_segments", "output_shape", "paddings", "perm", "rhs_shape", "segment_ids",
    "shape", "size", "size_splits", "start", "strides",
];

pub fn is_setting(def: &OpDef, position: usize) -> bool {
    def.operands.name(position).is_some_and(|name| SETTINGS.contains(&name))
}

pub struct Prepared {
    pub kernel: Box<dyn Kernel>,
    /// What one run costs, in the time of that many products.
    pub work: u64,
}

#[derive(Default)]
pub struct KernelCache(Mutex<Vec<Entry>>);

struct Entry {
    inputs: Vec<Expected>,
    kernel: Arc<Prepared>,
}

/// What a kernel demands of one input.
enum Expected {
    LeftOut,
    Like(TensorType, Shape),
    Exactly(Value),
}

impl Expected {
    fn fits(&self, input: Option<&Value>) -> bool {
        match (self, input) {
            (Self::LeftOut, None) => true,
            (Self::Like(ty, shape), Some(input)) => input.ty() == *ty && *input.shape() == **shape,
            (Self::Exactly(value), Some(input)) => input == value,
            _ => false,
        }
    }
}

impl KernelCache {
    /// The kernel for `inputs`. Other threads wait while it is prepared, and then share it.
    pub fn kernel(
        &self,
        def: &OpDef,
        inputs: &Inputs,
        prepare: impl FnOnce() -> Result<Prepared>,
    ) -> Result<Arc<Prepared>> {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let fits = |entry: &&Entry| {
            entry
                .inputs
                .iter()
                .zip(&inputs.0)
                .all(|(expected, input)| expected.fits(input.as_ref()))
        };
        if let Some(entry) = entries.iter().find(fits) {
            return Ok(Arc::clone(&entry.kernel));
        }
        let kernel = Arc::new(prepare()?);
        let expected = |(position, input): (usize, &Option<Value>)| match input {
            None => Expected::LeftOut,
            Some(value) if is_setting(def, position) => Expected::Exactly(value.clone()),
            Some(value) => Expected::Like(value.ty(), value.shape().into()),
        };
        let inputs = inputs.0.iter().enumerate().map(expected).collect();
        entries.truncate(MOST_KERNELS - 1);
        entries.insert(0, Entry { inputs, kernel: Arc::clone(&kernel) });
        Ok(kernel)
    }
}
