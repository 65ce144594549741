//! LSTMs, plain recurrent layers and SVDF.

use super::options::{activation_among, positive};
use super::scales;
use super::weights;
use crate::model::TensorType::{F32, I8, I16, I32};
use crate::model::options::{ActivationFunctionType, SVDFOptions};
use crate::model::schema::tflite::BuiltinOperator::{LSTM, UNIDIRECTIONAL_SEQUENCE_LSTM};
use crate::ops::view::{Arg, Int, Judged, Op, Step, fault, refuse_if};

/// The input of a recurrent op: `[batch, depth]`, or a sequence of those in either order.
#[derive(Clone, Copy)]
struct Sequence {
    /// The first two sizes of a sequence, which its results have too.
    outer: [Int; 2],
    batch: Int,
    depth: Int,
}

impl Sequence {
    fn new(op: &Op<'_>) -> Step<Self> {
        let [first, second, depth] = op.input(0)?.sizes()?;
        Ok(Self {
            outer: [first, second],
            batch: if op.is_time_major() == Some(true) { second } else { first },
            depth,
        })
    }

    /// The input of a single step. The kernels read its first two sizes, and ignore further ones.
    fn step(op: &mut Judged<'_>, input: Arg<'_>) -> Step<Self> {
        op.enforce_if(input.rank().is_below(2), input.has_rank(2..=2))?;
        Ok(Self { outer: [Int::ONE, input.size(0)], batch: input.size(0), depth: input.size(1) })
    }

    fn rows(self) -> Int {
        self.outer[0] * self.outer[1]
    }

    fn with_depth(self, depth: Int) -> [Int; 3] {
        [self.outer[0], self.outer[1], depth]
    }
}

/// One direction of a recurrent op.
#[derive(Clone, Copy)]
struct RecurrentLayer {
    /// The size of its output at each step.
    width: Int,
    /// The multiply-accumulates for one row of the input.
    macs: Int,
}

/// Where each group of an LSTM's parameters starts, counted from its first weights. A group has
/// an operand for the input, forget, cell and output gates, in that order.
mod group {
    pub const INPUT_WEIGHTS: usize = 0;
    pub const RECURRENT_WEIGHTS: usize = 4;
    /// Three operands, since the cell gate has no peephole.
    pub const PEEPHOLES: usize = 8;
    pub const BIASES: usize = 11;
    /// Weights and a bias.
    pub const PROJECTION: usize = 15;
}

/// Checks the parameters that start at input `first`, and the two states at `states`.
fn lstm_layer(
    op: &mut Judged<'_>,
    input: Sequence,
    first: usize,
    states: usize,
) -> Step<RecurrentLayer> {
    use group::*;
    let is_integer = op.input(0)?.ty == I8 || op.is_micro() && op.input(0)?.ty == I16;
    let weights = op.input(first + INPUT_WEIGHTS + 1)?;
    let recurrent = op.input(first + RECURRENT_WEIGHTS + 3)?;
    let [cells, _] = weights.sizes()?;

    // A vector of recurrent weights is the diagonal of a matrix.
    let may_be_diagonal = op.def.code == Some(UNIDIRECTIONAL_SEQUENCE_LSTM) && !is_integer;
    let width = if may_be_diagonal && recurrent.rank().is(1) { cells } else { recurrent.size(1) };

    let has_input_gate = op.optional(first + INPUT_WEIGHTS).is_some();
    let has_peepholes = op.optional(first + PEEPHOLES + 1).is_some();
    for (offset, is_wanted) in [
        (RECURRENT_WEIGHTS, has_input_gate),
        (BIASES, has_input_gate),
        (PEEPHOLES + 2, has_peepholes),
    ] {
        is_present_if(op, first + offset, is_wanted)?;
    }
    if has_input_gate || !has_peepholes {
        is_present_if(op, first + PEEPHOLES, has_peepholes)?;
    }
    if op.optional(first + PROJECTION + 1).is_some() {
        op.input(first + PROJECTION)?;
    }

    let mut macs = Int::ZERO;
    for offset in 0..PROJECTION + 2 {
        let Some(arg) = op.optional(first + offset) else { continue };
        let is_matrix = offset < PEEPHOLES || offset == PROJECTION;
        match offset {
            ..RECURRENT_WEIGHTS => arg.has_shape(&[cells, input.depth])?,
            RECURRENT_WEIGHTS..PEEPHOLES if may_be_diagonal && arg.rank().is(1) => {
                arg.has_shape(&[cells])?
            }
            RECURRENT_WEIGHTS..PEEPHOLES => arg.has_shape(&[cells, width])?,
            PEEPHOLES..PROJECTION => arg.has_shape(&[cells])?,
            PROJECTION => arg.has_shape(&[width, cells])?,
            _ => arg.has_shape(&[width])?,
        }
        match offset {
            _ if is_matrix => {
                // The kernels differ in which matrices they compare.
                let is_checked = match op.def.code {
                    Some(UNIDIRECTIONAL_SEQUENCE_LSTM) => {
                        let is_recurrent = (RECURRENT_WEIGHTS..PEEPHOLES).contains(&offset);
                        op.is_micro()
                            || is_recurrent && !arg.rank().is(1)
                            || offset == INPUT_WEIGHTS + 3 && !recurrent.rank().is(1)
                    }
                    Some(LSTM) => offset != INPUT_WEIGHTS + 3 && offset != RECURRENT_WEIGHTS + 3,
                    _ => true,
                };
                op.enforce_if(is_checked, arg.has_type_of(weights))?;
            }
            PEEPHOLES..BIASES if is_integer => arg.has_type(I16)?,
            PEEPHOLES..BIASES => arg.has_type_of(weights)?,
            _ if op.is_micro() => arg.has_type_of(op.input(first + BIASES + 1)?)?,
            _ => arg.has_type(if is_integer { I32 } else { F32 })?,
        }
        if is_matrix {
            macs = macs + arg.count();
            weights::reads_as_symmetric(op, arg);
        }
    }
    op.input(states)?.has_count(input.batch * width)?;
    op.input(states + 1)?.has_count(input.batch * cells)?;
    Ok(RecurrentLayer { width, macs })
}

/// Checks an optional operand that the presence of others demands or rules out.
fn is_present_if(op: &Op<'_>, position: usize, is_wanted: bool) -> Step {
    match op.optional(position) {
        Some(arg) if !is_wanted => {
            Err(fault!(Operands(arg), "{arg} is given, but the operands that go with it are not"))
        }
        None if is_wanted => op.input(position).map(drop),
        _ => Ok(()),
    }
}

fn check_clips(op: &Op<'_>) -> Step {
    for (name, clip) in [("cell_clip", op.cell_clip()), ("proj_clip", op.projection_clip())] {
        let is_invalid = clip < 0.0 || clip.is_nan();
        refuse_if!(is_invalid, Option, "{name} is {clip}, but must not be negative")?;
    }
    Ok(())
}

/// What `LSTM` and `UNIDIRECTIONAL_SEQUENCE_LSTM` have in common. Gives the width of the result.
fn one_way_lstm(op: &mut Judged<'_>, input: Sequence) -> Step<Int> {
    const STATES: usize = 18;
    const LAYER_NORMS: usize = 20;
    let count = op.input_count();
    refuse_if!(!matches!(count, 20 | 24), Operands, "it has {count} inputs, but takes 20 or 24")?;
    check_clips(op)?;
    let layer = lstm_layer(op, input, 1, STATES)?;
    let is_integer = op.input(0)?.ty == I8;
    if op.optional(LAYER_NORMS + 1).is_some() {
        is_present_if(op, LAYER_NORMS, op.optional(1).is_some())?;
        is_present_if(op, LAYER_NORMS + 2, true)?;
        is_present_if(op, LAYER_NORMS + 3, true)?;
        for coefficients in (LAYER_NORMS..count).filter_map(|position| op.optional(position)) {
            coefficients.has_shape(&[op.input(4)?.size(0)])?;
            coefficients.has_type(if is_integer { I16 } else { F32 })?;
        }
    }
    if is_integer && !op.is_micro() {
        let cell_state = op.input(STATES + 1)?;
        op.miscomputes_unless(op.output(0).map_or(Ok(()), scales::is_quantized));
        refuse_if!(
            scales::power_of_two(cell_state.scale()).is_none(),
            Quantization(cell_state),
            "{cell_state} has scale {:?}, but must have a power of two",
            cell_state.scale()
        )?;
        let count = op.intermediate_count();
        refuse_if!(
            !matches!(count, 5 | 12) && !op.is_draft,
            Operands,
            "it has {count} intermediate tensors, but the INT8 kernel needs the scales of 5"
        )?;
    }
    op.costs(input.rows() * layer.macs);
    Ok(layer.width)
}

pub fn lstm(op: &mut Judged<'_>) -> Step {
    let input = Sequence::step(op, op.input(0)?)?;
    let width = one_way_lstm(op, input)?;
    op.gives(&[input.batch, width])
}

pub fn sequence_lstm(op: &mut Judged<'_>) -> Step {
    let input = Sequence::new(op)?;
    if op.is_micro() {
        is_plain_lstm(op)?;
        op.miscomputes_unless(activation_among(op, &[ActivationFunctionType::Tanh]));
    }
    let width = one_way_lstm(op, input)?;
    op.gives(&input.with_depth(width))
}

/// TFLite Micro has an input gate always, and no peepholes, projection or layer normalization.
fn is_plain_lstm(op: &Op<'_>) -> Step {
    let count = op.input_count();
    refuse_if!(count != 24, Operands, "it has {count} inputs, but TFLite Micro takes 24")?;
    op.input(1)?;
    let (input, output_state, cell_state) = (op.input(0)?, op.input(18)?, op.input(19)?);
    output_state.has_type_of(input)?;
    cell_state.has_type(if input.ty == F32 { F32 } else { I16 })?;
    let mut extras =
        (9..12).chain(16..18).chain(20..24).filter_map(|position| op.optional(position));
    match extras.next() {
        Some(extra) => {
            Err(fault!(Operands(extra), "{extra} is given, but TFLite Micro does not support it"))
        }
        None => Ok(()),
    }
}

pub fn bidirectional_lstm(op: &mut Judged<'_>) -> Step {
    const AUX_INPUT: usize = 39;
    let count = op.input_count();
    refuse_if!(count != 48, Operands, "it has {count} inputs, but takes 48")?;
    check_clips(op)?;
    let input = Sequence::new(op)?;
    let mut layers = [lstm_layer(op, input, 1, 35)?, lstm_layer(op, input, 18, 37)?];
    op.input(21)?.has_type_of(op.input(4)?)?;

    let has_aux_weights = op.optional(AUX_INPUT + 2).is_some();
    let directions = [(AUX_INPUT + 1, op.input(4)?), (AUX_INPUT + 5, op.input(21)?)];
    for (layer, (first, weights)) in layers.iter_mut().zip(directions) {
        (first + 1..first + 4).try_for_each(|gate| is_present_if(op, gate, has_aux_weights))?;
        for aux_weights in (first..first + 4).filter_map(|gate| op.optional(gate)) {
            aux_weights.has_shape(&[weights.size(0), op.input(AUX_INPUT)?.size(2)])?;
            layer.macs = layer.macs + aux_weights.count();
        }
    }
    if let Some(aux_input) = op.optional(AUX_INPUT) {
        let depth = if has_aux_weights { aux_input.size(2) } else { input.depth };
        aux_input.has_shape(&input.with_depth(depth))?;
    }
    both_ways(op, input, layers)
}

fn both_ways(op: &mut Judged<'_>, input: Sequence, [forward, back]: [RecurrentLayer; 2]) -> Step {
    let merges = op.merges_outputs();
    op.has_results(if merges { 1 } else { 2 }, "merge_outputs")?;
    op.costs(input.rows() * (forward.macs + back.macs));
    if merges {
        return op.gives(&input.with_depth(forward.width + back.width));
    }
    op.gives_at(0, &input.with_depth(forward.width))?;
    op.gives_at(1, &input.with_depth(back.width))
}

pub fn basic_lstm(op: &mut Judged<'_>) -> Step {
    let [input, previous_output, weights, bias, previous_state] = op.inputs()?;
    let ([batch, depth], [_, width]) = (input.sizes()?, previous_output.sizes()?);
    previous_output.matches(0, input, 0)?;
    previous_state.has_shape(&[batch, width])?;
    weights.has_shape(&[width * 4, depth + width])?;
    bias.has_shape(&[width * 4])?;
    if let Some(state) = op.output(1).filter(|state| state.ty == I16) {
        scales::has_steps(state, 2048.0, 1e-3)?;
    }
    op.costs(batch * weights.count());
    op.gives_all(&[batch, width])?;
    op.gives_at(2, &[batch, depth + width])?;
    op.gives_at(3, &[batch, width * 4])
}

/// Checks the weights, recurrent weights, bias and state that start at input `first`.
fn rnn_layer(op: &mut Judged<'_>, input: Sequence, first: usize) -> Step<RecurrentLayer> {
    let (weights, recurrent_weights) = (op.input(first)?, op.input(first + 1)?);
    let width = weights.size(0);
    weights.has_shape(&[width, input.depth])?;
    recurrent_weights.has_shape(&[width, width])?;
    weights::reads_as_symmetric(op, weights);
    weights::reads_as_symmetric(op, recurrent_weights);
    op.input(first + 2)?.has_shape(&[width])?;
    op.input(first + 3)?.has_shape(&[input.batch, width])?;
    Ok(RecurrentLayer { width, macs: weights.count() + recurrent_weights.count() })
}

pub fn rnn(op: &mut Judged<'_>) -> Step {
    let input = Sequence::step(op, op.input(0)?)?;
    let layer = rnn_layer(op, input, 1)?;
    op.costs(input.rows() * layer.macs);
    op.gives(&[input.batch, layer.width])
}

pub fn sequence_rnn(op: &mut Judged<'_>) -> Step {
    let input = Sequence::new(op)?;
    let layer = rnn_layer(op, input, 1)?;
    op.costs(input.rows() * layer.macs);
    op.gives(&input.with_depth(layer.width))
}

pub fn bidirectional_rnn(op: &mut Judged<'_>) -> Step {
    const AUX_INPUT: usize = 9;
    let count = op.input_count();
    refuse_if!(count != 12, Operands, "it has {count} inputs, but takes 12")?;
    let input = Sequence::new(op)?;
    let mut layers = [rnn_layer(op, input, 1)?, rnn_layer(op, input, 5)?];
    is_present_if(op, AUX_INPUT + 2, op.optional(AUX_INPUT + 1).is_some())?;
    for (layer, position) in layers.iter_mut().zip(AUX_INPUT + 1..) {
        let Some(aux_weights) = op.optional(position) else { continue };
        let aux_input = op.input(AUX_INPUT)?;
        aux_input.has_shape(&input.with_depth(aux_input.size(2)))?;
        aux_weights.has_shape(&[layer.width, aux_input.size(2)])?;
        layer.macs = layer.macs + aux_weights.count();
    }
    both_ways(op, input, layers)
}

pub fn svdf(op: &mut Judged<'_>) -> Step {
    let ([input, feature_weights, time_weights], state) = (op.inputs()?, op.input(4)?);
    let Sequence { batch, depth, .. } = Sequence::step(op, input)?;
    let (filters, memory) = (feature_weights.size(0), time_weights.size(1));
    let rank = positive("rank", op.options::<SVDFOptions>().rank)?;
    refuse_if!(
        (filters % rank).differs(0),
        Shape(feature_weights),
        "{feature_weights} has {filters} filters, which is no multiple of the rank, {rank}"
    )?;
    feature_weights.has_shape(&[filters, depth])?;
    time_weights.has_shape(&[filters, memory])?;
    if let Some(bias) = op.optional(3) {
        bias.has_shape(&[filters / rank])?;
    }
    state.has_shape(&[batch, memory * filters])?;
    weights::reads_as_symmetric(op, feature_weights);
    weights::reads_as_symmetric(op, time_weights);
    if input.ty == I8 {
        let mut scaled =
            [input, feature_weights, time_weights, state].into_iter().chain(op.output(0));
        scaled.try_for_each(scales::is_quantized)?;
        // Only TFLite Micro has an 8-bit state, and it reads the zero point of either width.
        if state.ty == I16 && !op.is_micro() {
            op.miscomputes_unless(scales::has_no_zero_point_to_ignore(state));
        }
        weights::adds_bias(op, state, time_weights, op.optional(3));
        if !op.is_micro() {
            activation_among(op, &[ActivationFunctionType::Relu])?;
        }
    }
    op.costs(batch * filters * (depth + memory));
    op.gives(&[batch, filters / rank])
}
