//! What is in a model.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{ModelCard, Site, Value, json};
use crate::base::ByteString;
use crate::model::TensorType;
use crate::ops::version::RuntimeVersion;

/// A model at a glance.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// What the model's writer says about it.
    pub description: ByteString,
    /// The size of the file, if the model was decoded from one.
    #[serde(rename = "bytes")]
    pub file_bytes: Option<u64>,
    /// The oldest runtime that has all that the model needs, leaving out custom and unknown ops.
    ///
    /// It is later than any in `ops` if an operator needs a higher version than it is marked with.
    pub minimum_runtime: Option<RuntimeVersion>,
    /// What the `min_runtime_version` metadata says, which no runtime looks at.
    pub claimed_runtime: Option<ByteString>,
    /// The subgraphs. The first is the main one.
    pub subgraphs: Vec<SubgraphInfo>,
    /// The named entry points.
    pub signatures: Vec<SignatureInfo>,
    /// Each version of each op that is used, the most frequent first.
    pub ops: Vec<OpUsage>,
    /// The constants by element type, the most bytes first.
    pub weights: Vec<WeightUsage>,
    /// Up to five constants, the largest first.
    pub largest_tensors: Vec<TensorInfo>,
    /// The metadata entries.
    pub metadata: Vec<Attachment>,
    /// The files in the zip that follows the model, such as labels.
    pub attached_files: Vec<Attachment>,
    /// What `TFLITE_METADATA` says, if the model has that and it can be read.
    pub card: Option<ModelCard>,
    /// The tensors whose size depends on data, with -1 for the dimensions that do.
    ///
    /// Most delegates refuse a model that has one. A dynamic dimension of an input does not count.
    pub dynamic_tensors: Vec<TensorInfo>,
}

/// A subgraph from the outside.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SubgraphInfo {
    /// The name, which may be empty.
    pub name: ByteString,
    /// The number of operators.
    pub operators: usize,
    /// The number of tensors.
    pub tensors: usize,
    /// The inputs in order.
    pub inputs: Vec<TensorInfo>,
    /// The outputs in order.
    pub outputs: Vec<TensorInfo>,
}

/// A named entry point.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SignatureInfo {
    /// The name that an application calls it by.
    pub key: ByteString,
    /// The index of the subgraph that it runs.
    pub subgraph: usize,
    /// The name of each input, and its tensor if that exists.
    #[serde(serialize_with = "ports")]
    pub inputs: Vec<(ByteString, Option<TensorInfo>)>,
    /// The name of each output, and its tensor if that exists.
    #[serde(serialize_with = "ports")]
    pub outputs: Vec<(ByteString, Option<TensorInfo>)>,
}

fn ports<S: Serializer>(
    ports: &[(ByteString, Option<TensorInfo>)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Port<'a> {
        name: &'a ByteString,
        tensor: &'a Option<TensorInfo>,
    }

    serializer.collect_seq(ports.iter().map(|(name, tensor)| Port { name, tensor }))
}

/// A tensor without its data. `Display` gives its type, as in `FLOAT32[?, 10]`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TensorInfo {
    /// Its indices and its name.
    #[serde(flatten, serialize_with = "Site::indexed")]
    pub site: Site,
    /// The element type.
    #[serde(rename = "type")]
    pub ty: TensorType,
    /// The dimensions, with -1 for a dynamic one.
    pub shape: Vec<i32>,
    /// How stored integers stand for real numbers.
    pub quantization: Option<QuantizationInfo>,
    /// The size of its constant data, which is 0 for any other tensor.
    pub bytes: u64,
}

/// How stored integers stand for real numbers: `real = scale * (stored - zero_point)`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum QuantizationInfo {
    /// One scale for all elements.
    #[non_exhaustive]
    PerTensor {
        /// The real distance between two stored values.
        #[serde(serialize_with = "json::float")]
        scale: f32,
        /// The stored value for a real zero.
        zero_point: i64,
    },
    /// One scale for each slice along an axis.
    #[non_exhaustive]
    PerAxis {
        /// The axis.
        axis: i32,
        /// The number of scales.
        scales: usize,
    },
    /// Scales in a tensor of their own, for blocks along one axis or several.
    #[non_exhaustive]
    Blockwise {
        /// The number of elements that share a scale.
        block_size: i64,
    },
    /// Parameters that only a custom kernel understands.
    Custom,
}

/// Who supplies the kernel of an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum OpKind {
    /// The runtime.
    Builtin,
    /// TensorFlow, through the Flex delegate.
    Flex,
    /// The application.
    Custom,
}

/// How often one version of an op is used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OpUsage {
    /// `CONV_2D`, or a custom op's own name.
    pub name: ByteString,
    /// Who supplies its kernel.
    pub kind: OpKind,
    /// The version that the file gives.
    pub version: i32,
    /// The number of operators, in all subgraphs.
    pub count: usize,
    /// The first runtime with this version, if one is known.
    pub first_runtime: Option<RuntimeVersion>,
}

/// The constants of one element type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WeightUsage {
    /// The element type.
    #[serde(rename = "type")]
    pub ty: TensorType,
    /// The number of tensors.
    pub tensors: usize,
    /// The size of their data. Data that tensors share counts once.
    pub bytes: u64,
}

/// A metadata entry or an attached file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Attachment {
    /// Its name.
    pub name: ByteString,
    /// The size of its content.
    pub bytes: u64,
}

/// One operator in full.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OperatorInfo {
    /// Its indices and the name of its op.
    #[serde(flatten, serialize_with = "Site::indexed")]
    pub site: Site,
    /// Who supplies its kernel.
    pub kind: OpKind,
    /// The version that the file gives.
    pub version: i32,
    /// The inputs in order, with `None` for one that is left out.
    pub inputs: Vec<Option<TensorInfo>>,
    /// The outputs in order, with `None` for one that is left out.
    pub outputs: Vec<Option<TensorInfo>>,
    /// A map of every field of its options table, or [`Value::Null`].
    pub options: Value,
    /// Its custom options, decoded if they are a flexbuffer, or [`Value::Null`].
    pub custom_options: Value,
}

impl OpKind {
    /// `builtin`, `flex` or `custom`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Builtin => "builtin",
            Self::Flex => "flex",
            Self::Custom => "custom",
        }
    }
}

impl fmt::Display for TensorInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = |&size: &i32| if size == -1 { "?".to_owned() } else { size.to_string() };
        write!(f, "{}[{}]", self.ty, self.shape.iter().map(size).collect::<Vec<_>>().join(", "))?;
        self.quantization.iter().try_for_each(|quantization| write!(f, " {quantization}"))
    }
}

impl fmt::Display for QuantizationInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PerTensor { scale, zero_point } => {
                write!(f, "(scale {scale:?}, zero point {zero_point})")
            }
            Self::PerAxis { axis, scales } => write!(f, "({scales} scales along axis {axis})"),
            Self::Blockwise { block_size } => write!(f, "(scales for blocks of {block_size})"),
            Self::Custom => f.write_str("(custom quantization)"),
        }
    }
}
