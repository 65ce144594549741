//! The graph of one model, as far as it matters for finding a tensor's counterpart in another.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::base::ByteString;
use crate::eval::entry::Entry;
use crate::model::StoredTensor;
use crate::model::schema::tflite::BuiltinOperator as Op;

/// The ops that a converter merges into the layer before them, if their other operand is constant.
const FUSIBLE: [i32; 7] =
    [Op::RELU, Op::RELU6, Op::RELU_N1_TO_1, Op::ADD, Op::SUB, Op::MUL, Op::DIV];
/// No converter merges a longer tail of those.
const LONGEST_TAIL: usize = 8;

pub struct Flow<'m> {
    pub tensors: &'m [StoredTensor],
    /// The operators whose results are not constant, in order.
    pub nodes: Vec<Node>,
    /// For each tensor, the one that has its numbers before any `QUANTIZE` and `DEQUANTIZE`.
    sources: Vec<usize>,
    /// For each tensor, the node that first writes it.
    writers: Vec<Option<usize>>,
    /// For each source, the nodes that read it, but for conversions.
    readers: Vec<SmallVec<[usize; 2]>>,
}

pub struct Node {
    pub op: i32,
    /// The sources of the inputs that are not constant.
    pub inputs: SmallVec<[usize; 2]>,
    /// The outputs that nothing has written before.
    pub outputs: SmallVec<[usize; 2]>,
}

impl Node {
    pub fn is_conversion(&self) -> bool {
        matches!(self.op, Op::QUANTIZE | Op::DEQUANTIZE) && self.inputs.len() == 1
    }
}

impl<'m> Flow<'m> {
    pub fn of(entry: &Entry<'m>) -> Self {
        let tensors = &entry.subgraph().tensors[..];
        let mut flow = Self {
            tensors,
            nodes: Vec::new(),
            sources: (0..tensors.len()).collect(),
            writers: vec![None; tensors.len()],
            readers: vec![SmallVec::new(); tensors.len()],
        };
        let mut varies: Vec<_> = tensors.iter().map(|tensor| tensor.is_variable).collect();
        entry.inputs.iter().for_each(|input| varies[input.tensor] = true);
        for operator in &entry.subgraph().operators {
            let inputs = present(&operator.inputs).filter(|&input| varies[input]);
            let inputs: SmallVec<_> = inputs.map(|input| flow.sources[input]).collect();
            // An op without any input, such as `VAR_HANDLE`, is no constant.
            if inputs.is_empty() && !operator.inputs.is_empty() {
                continue;
            }
            let outputs = present(&operator.outputs)
                .filter(|&output| !std::mem::replace(&mut varies[output], true));
            let op = entry.model.code(operator).builtin;
            flow.add(Node { op, inputs, outputs: outputs.collect() });
        }
        flow
    }

    fn add(&mut self, node: Node) {
        let position = self.nodes.len();
        node.outputs.iter().for_each(|&output| self.writers[output] = Some(position));
        if node.is_conversion() {
            node.outputs.iter().for_each(|&output| self.sources[output] = node.inputs[0]);
        } else {
            node.inputs.iter().for_each(|&input| self.readers[input].push(position));
        }
        self.nodes.push(node);
    }

    pub fn source(&self, tensor: usize) -> usize {
        self.sources[tensor]
    }

    pub fn writer(&self, tensor: usize) -> Option<&Node> {
        self.writers[tensor].map(|position| &self.nodes[position])
    }

    /// The results that have a name to themselves. Converters only number those of conversions.
    pub fn unique_names(&self) -> FxHashMap<&'m ByteString, usize> {
        let mut owners = FxHashMap::default();
        let nodes = self.nodes.iter().filter(|node| !node.is_conversion());
        for &tensor in nodes.flat_map(|node| &node.outputs) {
            let owner = owners.entry(&self.tensors[tensor].name);
            owner.and_modify(|owner| *owner = None).or_insert(Some(tensor));
        }
        let named = owners.into_iter().filter(|(name, _)| !name.is_empty());
        named.filter_map(|(name, owner)| Some((name, owner?))).collect()
    }

    /// The ops after `tensor` that could be merged into its writer, each with its result.
    pub fn tail(&self, tensor: usize) -> Vec<(i32, usize)> {
        let next = |&(_, tensor): &(i32, usize)| {
            let [reader] = self.readers[tensor][..] else { return None };
            let Node { op, inputs, outputs } = &self.nodes[reader];
            (FUSIBLE.contains(op) && inputs.len() == 1).then_some((*op, *outputs.first()?))
        };
        std::iter::successors(next(&(0, tensor)), next).take(LONGEST_TAIL).collect()
    }
}

fn present(indices: &[i32]) -> impl Iterator<Item = usize> {
    indices.iter().filter_map(|&index| index.try_into().ok())
}
