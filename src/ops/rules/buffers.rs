//! The memory that TFLite Micro's reference kernels ask for, on a 64-bit host.
//!
//! They go by the stored shapes. Each rule gives `None` for an operator that lacks an operand.

use super::custom::number;
use crate::model::TensorType::{F32, I4, I16};
use crate::model::options::{BatchMatMulOptions, SVDFOptions};
use crate::ops::view::{Int, Op, Operand};

const POINTER: i64 = 8;
/// The size of an `int`, a `float`, a multiplier or a shift.
const WORD: i64 = 4;

/// What one operator asks of the arena, in bytes.
pub struct Buffers {
    /// What stays as long as the interpreter does.
    pub kept: Int,
    /// Each buffer that is needed only while the operator runs.
    pub scratch: Vec<Int>,
}

impl Buffers {
    fn keep(&mut self, bytes: Int) {
        self.keep_many(Int::ONE, bytes);
    }

    fn keep_many(&mut self, count: Int, bytes: Int) {
        self.kept = self.kept + count * aligned(bytes);
    }

    /// A multiplier and a shift for each channel.
    fn keep_multipliers(&mut self, channels: Int) {
        self.keep_many(2.into(), channels * WORD);
    }

    /// A queue of 16-bit samples for each row. It stores each sample twice.
    fn keep_queues(&mut self, rows: Int, capacity: Int) {
        const HEADER: i64 = 64;
        self.keep_many(2.into(), rows * POINTER);
        self.keep_many(rows, capacity * 4 + HEADER);
    }

    /// A filter of 4 bits is unpacked for each run.
    fn unpack(&mut self, filter: Operand<'_>) {
        self.scratch.extend((filter.tensor.ty == I4).then(|| count(filter)));
    }
}

/// Each buffer in the arena starts at a multiple of 16.
pub fn aligned(bytes: Int) -> Int {
    bytes.div_ceil(16) * 16
}

fn count(operand: Operand<'_>) -> Int {
    operand.tensor.shape.iter().map(|&size| Int::from_size(size)).product()
}

fn bytes(operand: Operand<'_>) -> Int {
    count(operand) * operand.tensor.ty.size()
}

fn size(operand: Operand<'_>, axis: usize) -> Option<Int> {
    operand.tensor.shape.get(axis).copied().map(Int::from_size)
}

/// The number of rows along the last axis, and the length of each.
fn rows(operand: Operand<'_>) -> Option<(Int, Int)> {
    let length = Int::from_size(*operand.tensor.shape.last()?);
    Some((count(operand) / length.max(1), length))
}

fn option(op: &Op<'_>, key: &str) -> Option<Int> {
    Some(number(&op.custom_options().ok()?, key))
}

/// Float convolutions get the multipliers too.
pub fn convolution(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    let filter = op.stored_input(1)?;
    buffers.keep_multipliers(size(filter, op.def.quantizing.channel_axis?)?);
    buffers.unpack(filter);
    Some(())
}

pub fn transpose_conv(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    let (output, bias) = (op.stored_output(0)?, op.stored_input(3));
    if output.tensor.ty != F32 {
        let sum_size = if output.tensor.ty == I16 { 8 } else { WORD };
        buffers.scratch.push(count(output) * sum_size);
    }
    let narrow_bias = bias.filter(|bias| bias.tensor.ty == I16);
    buffers.scratch.extend(narrow_bias.map(|bias| count(bias) * 8));
    convolution(op, buffers)
}

pub fn fully_connected(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    if let channels @ 2.. = op.optional(1)?.scale_count() {
        buffers.keep_multipliers(channels.into());
    }
    buffers.unpack(op.stored_input(1)?);
    Some(())
}

/// It keeps a transposed copy of each operand that is not laid out as its loop reads it.
pub fn batch_matmul(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    const DESCRIPTION: i64 = 64;
    let BatchMatMulOptions { adj_x, adj_y, .. } = op.options();
    for (position, is_copied) in [adj_x, !adj_y].into_iter().enumerate() {
        if is_copied {
            buffers.keep(bytes(op.stored_input(position)?) + DESCRIPTION);
        }
    }
    Some(())
}

pub fn softmax(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    const TABLE: i64 = 513 * 2;
    if op.stored_input(0)?.tensor.ty == I16 {
        buffers.keep_many(2.into(), TABLE.into());
    }
    Some(())
}

pub fn add_n(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    buffers.scratch.push(Int::from(op.input_count()) * POINTER);
    Some(())
}

pub fn reduce(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    let rank = Int::from(op.stored_input(0)?.tensor.shape.len());
    buffers.scratch.extend([rank * WORD, count(op.stored_input(1)?) * WORD]);
    Some(())
}

pub fn sum(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    let output = op.stored_output(0)?;
    buffers.scratch.extend((output.tensor.ty != F32).then(|| count(output) * WORD));
    reduce(op, buffers)
}

pub fn mirror_pad(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    let rank = Int::from(op.stored_input(0)?.tensor.shape.len());
    buffers.scratch.extend([rank * WORD; 2]);
    Some(())
}

/// Four buffers like the cell state.
pub fn lstm(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    const CELL_STATE: usize = 19;
    buffers.scratch.extend([bytes(op.stored_input(CELL_STATE)?); 4]);
    Some(())
}

pub fn svdf(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    let input = op.stored_input(0)?;
    let filtered = size(input, 0)? * size(op.stored_input(1)?, 0)? * WORD;
    let rank = Int::from(op.options::<SVDFOptions>().rank).max(1);
    buffers.scratch.push(filtered);
    buffers.scratch.extend((input.tensor.ty != F32).then(|| filtered / rank));
    Some(())
}

pub fn detection(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    let (boxes, scores) = (size(op.stored_input(0)?, 1)?, count(op.stored_input(1)?));
    let (classes, most) = (option(op, "num_classes")?, option(op, "max_detections")?);
    let words_per_box = [
        4.into(),
        Int::ONE,
        Int::ONE,
        most,
        most,
        Int::ONE,
        most,
        classes.max(most),
        boxes.min(most),
    ];
    buffers.scratch.extend([boxes, scores * WORD]);
    buffers.scratch.extend(words_per_box.map(|words| words * boxes * WORD));
    Some(())
}

/// A decoder for each output, which may copy its zero points.
pub fn decode(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    const DECODER: i64 = 80;
    buffers.keep(Int::from(op.output_count()) * POINTER);
    op.all_outputs().for_each(|output| buffers.keep(Int::from(output.scale_count()) + DECODER));
    Some(())
}

/// A sum or an estimate for each band, and one to spare.
pub fn bands(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    buffers.keep((option(op, "num_channels")? + 1) * op.stored_output(0)?.tensor.ty.size());
    Some(())
}

pub fn delay(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    let (rows, length) = rows(op.stored_input(0)?)?;
    buffers.keep_queues(rows, length + option(op, "delay_length")?);
    Some(())
}

pub fn framer(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    let ((rows, _), step) = (rows(op.stored_input(0)?)?, option(op, "frame_step")?);
    buffers.keep_queues(rows, option(op, "frame_size")?.div_ceil(step) * step);
    Some(())
}

pub fn stacker(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    let frames = option(op, "stacker_left_context")? + option(op, "stacker_right_context")? + 1;
    buffers.keep_queues(Int::ONE, frames * option(op, "num_channels")?);
    Some(())
}

pub fn overlap_add(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    let input = op.stored_input(0)?;
    let ((_, frame), (rows, _)) = (rows(input)?, rows(op.stored_output(0)?)?);
    buffers.keep(rows * POINTER);
    buffers.keep_many(rows, frame * input.tensor.ty.size());
    Some(())
}

pub fn irfft(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    const FACTORS: i64 = 304;
    // Twiddle factors and a work area take two and a half times the signal.
    buffers.keep(signal_bytes(op)? * 5 / 2 + FACTORS);
    Some(())
}

pub fn rfft(op: &Op<'_>, buffers: &mut Buffers) -> Option<()> {
    buffers.scratch.push(signal_bytes(op)?);
    irfft(op, buffers)
}

fn signal_bytes(op: &Op<'_>) -> Option<Int> {
    Some(option(op, "fft_length")? * op.stored_input(0)?.tensor.ty.size())
}
