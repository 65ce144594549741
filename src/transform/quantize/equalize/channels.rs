//! Which channels of which tensors have to be scaled together, and which not at all.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::base::partition::Partition;
use crate::ir::{Module, Operator, Tensor};
use crate::model::options::ConcatenationOptions;
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::transform::quantize::filters::Layer;
use crate::transform::quantize::ranges::is_computed_float;
use crate::transform::quantize::snapshot::{OpAt, TensorAt, operators};
use crate::transform::reading::require;

/// The number that stands for all channels which must keep their values.
pub const PINNED: usize = 0;
const MOST_CHANNELS: usize = 1 << 16;

/// A channel is an index of the last dimension. Each has a number.
pub struct Channels {
    pub numbers: FxHashMap<TensorAt, Range<usize>>,
    pub partition: Partition,
}

/// Channels of an input, and the first of the output's channels that they become.
type Passage<'a> = (Tensor<'a>, usize);

impl Channels {
    pub fn of(module: &Module, layers: &FxHashMap<OpAt, Layer>) -> Self {
        let mut channels = Self { numbers: FxHashMap::default(), partition: Partition::default() };
        channels.partition.add(1);
        for (at, op) in operators(module) {
            for output in op.outputs().flatten().filter(|it| it.is_float() && !it.is_output()) {
                if let Some(count @ 1..=MOST_CHANNELS) = count(output) {
                    let first = channels.partition.add(count);
                    channels.numbers.insert((at.0, output.id()), first..first + count);
                }
            }
            if layers.contains_key(&at) {
                continue;
            }
            let passages = passages(op).filter(|_| op.outputs().len() == 1).unwrap_or_default();
            let is_passed = |tensor| passages.iter().any(|&(input, _)| input == tensor);
            let outputs = op.outputs().flatten().filter(|_| passages.is_empty());
            for other in op.reads().filter(|&it| !is_passed(it)).chain(outputs) {
                channels
                    .of_tensor((at.0, other.id()))
                    .for_each(|it| channels.partition.join(PINNED, it));
            }
            for &(input, offset) in &passages {
                channels.pass(at.0, op, input, offset);
            }
        }
        channels
    }

    /// Empty for a tensor that is pinned as a whole.
    pub fn of_tensor(&self, at: TensorAt) -> Range<usize> {
        self.numbers.get(&at).cloned().unwrap_or_default()
    }

    fn pass(&mut self, function: usize, op: Operator<'_>, input: Tensor<'_>, offset: usize) {
        let from = self.of_tensor((function, input.id()));
        let to = op.output(0).map(|it| self.of_tensor((function, it.id()))).unwrap_or_default();
        if from.is_empty() || to.is_empty() {
            return from.chain(to).for_each(|number| self.partition.join(PINNED, number));
        }
        // A reshape repeats the channels of the narrower tensor in the wider one.
        let count =
            if op.is(PAD) || op.is(CONCATENATION) { from.len() } else { from.len().max(to.len()) };
        for index in 0..count {
            self.partition
                .join(from.start + index % from.len(), to.start + (offset + index) % to.len());
        }
    }
}

fn count(tensor: Tensor<'_>) -> Option<usize> {
    usize::try_from(*tensor.ty().shape()?.last()?).ok()
}

/// `None` unless a positive factor on each channel of these inputs comes out as that factor.
fn passages(op: Operator<'_>) -> Option<Vec<Passage<'_>>> {
    let (first, output) = (op.input(0)?, op.output(0)?);
    let (from, to, last) = (count(first)?, count(output)?, first.rank()? as i64 - 1);
    let is_last = |axis: i64| axis.rem_euclid(last + 1) == last;
    let list = || op.input(1)?.integers();
    let passages = match op.def.code? {
        RELU
        | RELU6
        | LEAKY_RELU
        | PRELU
        | MAX_POOL_2D
        | AVERAGE_POOL_2D
        | RESIZE_BILINEAR
        | RESIZE_NEAREST_NEIGHBOR => vec![(first, 0)],
        ADD | SUB | MAXIMUM | MINIMUM => {
            let second = op.input(1).filter(|&second| count(second) == Some(from))?;
            vec![(first, 0), (second, 0)]
        }
        RESHAPE | SQUEEZE | EXPAND_DIMS if from.is_multiple_of(to) || to.is_multiple_of(from) => {
            vec![(first, 0)]
        }
        MEAN | SUM | REDUCE_MAX if !list()?.into_iter().any(is_last) => vec![(first, 0)],
        TRANSPOSE if is_last(*list()?.last()?) => vec![(first, 0)],
        PAD if op.input(2).is_none() => vec![(first, *list()?.iter().nth_back(1)? as usize)],
        CONCATENATION => {
            let (is_side_by_side, mut offset) =
                (is_last(op.options_as::<ConcatenationOptions>()?.axis), 0);
            let mut passages = Vec::new();
            for input in op.inputs() {
                passages.push((input?, offset));
                offset += if is_side_by_side { count(input?)? } else { 0 };
            }
            passages
        }
        _ => return None,
    };
    require(passages.iter().all(|&(input, _)| is_computed_float(input)))?;
    Some(passages)
}
