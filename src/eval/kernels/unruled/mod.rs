//! The ops that have no StableHLO rule: the size of their result depends on data, or they are custom
//! ops that come with a runtime. Their inputs may be empty.

mod audio;
mod boxes;
mod detection;
mod lookup;
mod options;
mod quantizing;
mod search;
mod signal;
mod suppression;

use crate::base::Result;
use crate::eval::kernel::{Kernel, Task};
use crate::model::OperatorCode;
use crate::model::schema::tflite::BuiltinOperator::*;

type Prepare = fn(&Task<'_>) -> Result<Box<dyn Kernel>>;

pub fn find(code: &OperatorCode) -> Option<Prepare> {
    Some(match (code.builtin, &code.custom[..]) {
        (WHERE, _) => search::where_true,
        (UNIQUE, _) => search::unique,
        (NON_MAX_SUPPRESSION_V4 | NON_MAX_SUPPRESSION_V5, _) => suppression::prepare,
        (EMBEDDING_LOOKUP_SPARSE, _) => lookup::sparse_embeddings,
        (LSH_PROJECTION, _) => lookup::lsh_projection,
        (SKIP_GRAM, _) => lookup::skip_gram,
        (CUSTOM, b"TFLite_Detection_PostProcess") => detection::prepare,
        (CUSTOM, b"AudioSpectrogram") => audio::spectrogram,
        (CUSTOM, b"Mfcc") => audio::mfcc,
        (CUSTOM, b"NumericVerify") => quantizing::numeric_verify,
        (CUSTOM, b"aeq.hadamard_rotation") => quantizing::hadamard_rotation,
        (CUSTOM, b"SignalWindow") => signal::window,
        (CUSTOM, b"SignalFftAutoScale") => signal::auto_scale,
        (CUSTOM, b"SignalRfft") => signal::transform,
        (CUSTOM, b"SignalEnergy") => signal::energy,
        (CUSTOM, b"SignalFilterBank") => signal::filter_bank,
        (CUSTOM, b"SignalFilterBankSquareRoot") => signal::square_root,
        (CUSTOM, b"SignalFilterBankSpectralSubtraction") => signal::noise_reduction,
        (CUSTOM, b"SignalPCAN") => signal::gain_control,
        (CUSTOM, b"SignalFilterBankLog") => signal::logarithm,
        _ => return None,
    })
}
