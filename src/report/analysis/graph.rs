//! A subgraph together with its model, and how reports name its parts.

use crate::base::{ByteString, Payload};
use crate::model::{
    OperatorCode, Quantization, StoredModel, StoredOperator, StoredTensor, Subgraph,
};
use crate::ops::{self, Buffers, StoredTensors};
use crate::report::{OpKind, QuantizationInfo, Site, TensorInfo};

#[derive(Clone, Copy)]
pub struct Graph<'a> {
    pub model: &'a StoredModel,
    pub index: usize,
    pub subgraph: &'a Subgraph,
}

impl<'a> Graph<'a> {
    pub fn all(model: &'a StoredModel) -> impl Iterator<Item = Self> {
        model.subgraphs.iter().enumerate().map(move |(index, subgraph)| Self {
            model,
            index,
            subgraph,
        })
    }

    pub fn get(model: &'a StoredModel, index: usize) -> Option<Self> {
        Some(Self { model, index, subgraph: model.subgraphs.get(index)? })
    }

    /// `index` as a position among the tensors, unless it is absent or out of range.
    pub fn position(self, index: impl TryInto<usize>) -> Option<usize> {
        index.try_into().ok().filter(|&position| position < self.subgraph.tensors.len())
    }

    pub fn positions(self, indices: &[i32]) -> impl Iterator<Item = usize> {
        indices.iter().filter_map(move |&index| self.position(index))
    }

    /// The data of a constant. The runtime takes buffer 0 as empty, whatever it holds.
    pub fn constant(self, tensor: &StoredTensor) -> Option<&'a Payload> {
        let data = self.model.data(tensor);
        (tensor.buffer != 0 && !data.is_empty()).then_some(data)
    }

    /// Whether it is a constant, whose data is in the file or outside it.
    pub fn is_weights(self, tensor: &StoredTensor) -> bool {
        self.constant(tensor).is_some() || tensor.external_buffer() != 0
    }

    /// What TFLite Micro's kernel asks of the arena for one of its operators.
    pub fn micro_buffers(self, operator: &StoredOperator) -> Option<Buffers> {
        let tensors = StoredTensors { subgraph: self.subgraph, buffers: &self.model.buffers };
        ops::for_kernel(self.model.code(operator), &operator.options)
            .micro_buffers(operator, &tensors)
    }

    pub fn site(self) -> Site {
        Site { subgraph: Some(self.index), name: self.subgraph.name.abridged(), ..Site::default() }
    }

    pub fn operator_site(self, position: usize) -> Site {
        let name = op_name(self.model.code(&self.subgraph.operators[position])).abridged();
        Site { operator: Some(position), name, ..self.site() }
    }

    pub fn tensor_site(self, position: usize) -> Site {
        let name = self.subgraph.tensors[position].name.abridged_tensor_name();
        Site { tensor: Some(position), name, ..self.site() }
    }

    pub fn tensor_info(self, index: impl TryInto<usize>) -> Option<TensorInfo> {
        let position = self.position(index)?;
        let tensor = &self.subgraph.tensors[position];
        Some(TensorInfo {
            site: self.tensor_site(position),
            ty: tensor.ty,
            shape: tensor.dimensions().to_vec(),
            quantization: tensor.quantization.as_deref().and_then(quantization_info),
            bytes: self.constant(tensor).map_or(0, |data| data.len() as u64),
        })
    }

    /// A tensor within a sentence, as in `tensor 3 (logits)`.
    pub fn mention(self, index: impl TryInto<usize>) -> String {
        match self.position(index).map(|at| (at, &self.subgraph.tensors[at].name)) {
            Some((position, name)) if name.is_empty() => format!("tensor {position}"),
            Some((position, name)) => {
                format!("tensor {position} ({})", name.abridged_tensor_name())
            }
            None => "no tensor".to_owned(),
        }
    }
}

pub fn op_name(code: &OperatorCode) -> ByteString {
    let is_named = code.is_custom() && !code.custom.is_empty();
    if is_named { code.custom.clone() } else { code.to_string().into() }
}

pub fn op_kind(code: &OperatorCode) -> OpKind {
    match code {
        _ if code.is_flex() => OpKind::Flex,
        _ if code.is_custom() => OpKind::Custom,
        _ => OpKind::Builtin,
    }
}

/// The number of elements that share a scale, if they come in blocks.
pub fn block_size(quantization: &Quantization) -> Option<i64> {
    let details = quantization.details.as_table()?;
    if let Some(count) = quantization.block_shape().reduce(i64::saturating_mul) {
        return Some(count);
    }
    Some(details.int(details.def().field("block_size")?.slot))
}

fn quantization_info(quantization: &Quantization) -> Option<QuantizationInfo> {
    Some(match (block_size(quantization), &*quantization.scale) {
        (Some(block_size), _) => QuantizationInfo::Blockwise { block_size },
        _ if !quantization.details.is_absent() => QuantizationInfo::Custom,
        (_, []) => return None,
        (_, [scale]) => {
            let zero_point = quantization.zero_point.first().copied().unwrap_or(0);
            QuantizationInfo::PerTensor { scale: scale.0, zero_point }
        }
        (_, scales) => {
            QuantizationInfo::PerAxis { axis: quantization.dimension, scales: scales.len() }
        }
    })
}
