//! What optimizing has done to a model.

use serde::Serialize;

use super::json;

/// What [`Model::optimize`](crate::Model::optimize) reports.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Optimization {
    /// The rules that were applied, by name.
    pub rules: Vec<AppliedRule>,
    /// The model as it was given.
    pub before: ModelSize,
    /// The result.
    pub after: ModelSize,
    /// How the two agree.
    pub proof: Proof,
}

/// One rule of an [`Optimization`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AppliedRule {
    /// Its name, such as `fuse-activation`.
    pub name: String,
    /// How often it was applied.
    pub count: usize,
}

/// How large a model is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ModelSize {
    /// The operators of all subgraphs.
    pub operators: usize,
    /// The size of its file.
    pub bytes: u64,
}

/// What running a model before and after a change has shown.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Proof {
    /// The samples of noise on which every entry point was run. It is 0 if one cannot run, or if
    /// nothing has changed.
    pub samples: usize,
    /// The lowest signal-to-noise ratio of any output, in decibels. It is infinite if all are equal.
    #[serde(serialize_with = "json::float")]
    pub snr: f64,
    /// Why an entry point could not be run, if so.
    pub unproven: Option<String>,
}
