//! What [`Model::inspect`], [`Model::check`] and [`Model::diff`] return: plain data.
//!
//! Each implements [`serde::Serialize`], in the form that the commands print with `--json`.
//!
//! The wording of a message may change in any release. Match on kinds and fields instead.
//!
//! [`Model::inspect`]: crate::Model::inspect
//! [`Model::check`]: crate::Model::check
//! [`Model::diff`]: crate::Model::diff

pub(crate) mod analysis;
mod card;
pub(crate) mod compare;
mod comparison;
mod cost;
mod difference;
pub(crate) mod draw;
pub(crate) mod embed;
mod finding;
mod json;
mod optimization;
mod quantized;
mod results;
pub(crate) mod run;
mod site;
mod summary;
mod value;

pub use card::{LabelFile, ModelCard, Normalization, TensorCard};
pub use comparison::{ComparedTensor, Comparison, TensorComparison};
pub use cost::{Cost, OperatorCost, SubgraphCost};
pub use difference::{Change, Difference, ElementChanges};
pub use finding::{CheckOptions, Finding, FindingKind, Severity, Target};
pub use optimization::{AppliedRule, ModelSize, Optimization, Proof};
pub use quantized::{KeptLayer, LayerLoss, OutputQuality, Quantized};
pub use results::{Class, Computed, Ranking, RunSummary, TensorSummary};
pub use site::Site;
pub use summary::{
    Attachment, OpKind, OpUsage, OperatorInfo, QuantizationInfo, SignatureInfo, SubgraphInfo,
    Summary, TensorInfo, WeightUsage,
};
pub use value::Value;

pub use crate::file::FilePart;
