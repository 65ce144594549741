//! The custom ops that stock runtimes ship.

use super::elementwise::same_shape;
use crate::model::flexbuffer::Value;
use crate::ops::view::{Int, Judged, SlidingWindow, Step, refuse_if};

/// A number in a flexbuffer map. Kernels read a missing one as zero.
pub(super) fn number(options: &Value, key: &str) -> Int {
    let entry = options.get(key);
    let rounded = || entry?.as_f64().map(|number| number as i64);
    entry.and_then(Value::as_i64).or_else(rounded).unwrap_or(0).into()
}

pub fn detection_postprocess(op: &mut Judged<'_>) -> Step {
    let [box_encodings, class_predictions, anchors] = op.inputs()?;
    let [batch, _, coordinates] = box_encodings.sizes()?;
    refuse_if!(
        batch.differs(1) || coordinates.is_below(4),
        Shape(box_encodings),
        "{}, but must have a batch of 1 and at least 4 coordinates",
        box_encodings.with_shape()
    )?;
    let [_, _, scores] = class_predictions.sizes()?;
    (0..2).try_for_each(|axis| class_predictions.matches(axis, box_encodings, axis))?;
    anchors.has_rank(2..=2)?;
    let boxes = box_encodings.size(1);
    let has_anchor_for_each_box = anchors.has_shape(&[boxes, 4.into()]);
    if anchors.size(0).is_above(boxes) && anchors.size(1).is(4) {
        op.tolerate(has_anchor_for_each_box);
    } else {
        op.miscomputes_unless(has_anchor_for_each_box);
    }

    let options = op.custom_options()?;
    let classes = number(&options, "num_classes");
    refuse_if!(
        scores.is_below(classes) || scores.is_above(classes + 1),
        Shape(class_predictions),
        "{class_predictions} has {scores} scores a box, but num_classes is {classes}"
    )?;
    let count = number(&options, "max_detections") * number(&options, "max_classes_per_detection");
    op.gives_all(&[Int::ONE, count])?;
    op.gives_at(0, &[Int::ONE, count, 4.into()])?;
    op.gives_at(3, &[Int::ONE])
}

pub fn audio_spectrogram(op: &mut Judged<'_>) -> Step {
    let [samples, channels] = op.input(0)?.sizes()?;
    let options = op.custom_options()?;
    let (window, stride) = (number(&options, "window_size"), number(&options, "stride"));
    refuse_if!(
        window.is_below(2) || stride.is_below(1),
        Option,
        "window_size is {window} and stride is {stride}, but they must be at least 2 and 1"
    )?;
    let transform = window.index().and_then(usize::checked_next_power_of_two);
    let frequencies = transform.map_or(Int::UNKNOWN, Int::from) / 2 + 1;
    let frames = SlidingWindow::unpadded(window, stride.get().unwrap_or(1), 1).places(samples);
    op.gives(&[channels, frames.max(0), frequencies])
}

pub fn mfcc(op: &mut Judged<'_>) -> Step {
    let [spectrogram, sample_rate] = op.inputs()?;
    let [channels, frames, _] = spectrogram.sizes()?;
    sample_rate.has_count(1)?;
    op.gives(&[channels, frames, number(&op.custom_options()?, "dct_coefficient_count")])
}

pub fn numeric_verify(op: &mut Judged<'_>) -> Step {
    let [input, reference] = op.inputs()?;
    op.miscomputes_unless(reference.has_shape_of(input));
    same_shape(op)
}

pub fn hadamard_rotation(op: &mut Judged<'_>) -> Step {
    let size = number(&op.custom_options()?, "hadamard_size");
    let is_power = size.index().is_some_and(usize::is_power_of_two);
    op.miscomputes_unless(refuse_if!(
        !is_power,
        Option,
        "hadamard_size is {size}, but must be a power of two"
    ));
    same_shape(op)
}

/// The output holds the last few inputs, and only its stored shape says how many.
pub fn circular_buffer(op: &mut Judged<'_>) -> Step {
    let (input, output) = (op.input(0)?, op.given_output(0)?);
    let [batch, _, width, depth] = input.sizes()?;
    input.has_shape(&[batch, Int::ONE, width, depth])?;
    op.gives(&[batch, output.size(1), width, depth])
}
