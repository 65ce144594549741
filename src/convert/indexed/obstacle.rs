//! Why an entry cannot be kept, and what becomes of it then.

use super::{Codec, IndexPair, label};
use crate::base::{Error, Result, Warning, unsupported, warning};
use crate::model::StoredModel;

pub(super) struct Obstacle {
    /// The tensor that is to blame, if one is. The message is then its name followed by `reason`.
    pub tensor: Option<IndexPair>,
    reason: String,
}

impl Obstacle {
    pub fn new(reason: impl Into<String>) -> Self {
        Self { tensor: None, reason: reason.into() }
    }

    pub fn of_tensor(tensor: IndexPair, reason: impl Into<String>) -> Self {
        Self { tensor: Some(tensor), reason: reason.into() }
    }

    /// The refusal of the edit. An entry that the model can do without is dropped with a warning
    /// instead if it `is_meaningless`: nothing says any more which tensors its indices stand for.
    pub fn give_up(
        &self,
        codec: &Codec,
        model: &StoredModel,
        is_meaningless: bool,
    ) -> Result<Warning> {
        let subject = self.tensor.map(|tensor| label(model, tensor) + " ").unwrap_or_default();
        let (key, reason) = (codec.key, subject + &self.reason);
        match (codec.dependent)(model) {
            None if is_meaningless => {
                Ok(warning!(Metadata, "the metadata \"{key}\" was dropped: {reason}"))
            }
            None => Err(unsupported!(
                "the metadata \"{key}\" cannot be kept: {reason}; `tflir edit --drop-metadata \
                 {key}` drops it, as does taking it out of a text's `tfl.metadata`"
            )),
            Some(dependent) => Err(unsupported!(
                "the metadata \"{key}\" cannot be kept, and {dependent} cannot do without it: \
                 {reason}"
            )),
        }
    }
}

impl From<Error> for Obstacle {
    fn from(error: Error) -> Self {
        Self::new(error.message())
    }
}
