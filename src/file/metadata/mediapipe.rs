//! What MediaPipe's vision tasks demand of a card, and of the image that it describes.

use super::card::{Card, INPUTS, OUTPUTS, image, label_files, normalization, normalizations};
use super::fit::{MainInterface, Misfit, Port, Topic};
use crate::model::TensorType::{F32, I8, I16, U8};
use crate::model::schema::Table;
use crate::model::schema::card::{ColorSpaceType, ImageProperties};

/// The first reason for which MediaPipe would not feed the model an image.
///
/// A model with several inputs, or with one that nothing shows to be an image, is for another
/// application and is not judged.
pub fn refusal(card: &Card, interface: &MainInterface<'_>) -> Option<Misfit> {
    let (subgraph, [input]) = (card.subgraphs().first()?, &interface.inputs[..]) else {
        return None;
    };
    let outputs = subgraph.tables(OUTPUTS.tensors).iter().zip(&interface.outputs);
    let mut labelled = outputs.filter(|(described, _)| label_files(described).next().is_some());
    let has_labels = labelled.clone().next().is_some();
    let is_unstated_image =
        input.shape.is_some_and(is_shaped_like_image) && [F32, U8].contains(&input.ty);
    let (reason, remedy) = match subgraph.tables(INPUTS.tensors) {
        [] if is_unstated_image => ("describes no input".to_owned(), ""),
        [described] if image(described).is_some() || is_unstated_image && has_labels => {
            let unfit_input = unfit_tensor(input).or_else(|| unfit_description(described, input));
            unfit_input.or_else(|| labelled.find_map(|(_, output)| unfit_scores(output)))?
        }
        _ => return None,
    };
    Some(Topic::MediaPipe.misfit(format!("{reason}, which MediaPipe refuses{remedy}")))
}

/// What MediaPipe objects to, and the end of a message that says what helps.
type Objection = (String, &'static str);

const BY_PIXELS: &str = "; `tflir edit --pixels` mends that";
const BY_TYPE: &str = "; `tflir edit --io-type` mends that";

/// A side of 1 is the sign of a series, such as that of a sensor with three axes.
pub fn is_shaped_like_image(shape: &[i32]) -> bool {
    matches!(*shape, [_, height, width, 3 | 4] if height != 1 && width != 1)
}

/// A spectrogram has this shape too.
pub fn is_grey(shape: &[i32]) -> bool {
    matches!(*shape, [_, height, width, 1] if height != 1 && width != 1)
}

/// The 3 of RGB is in the second place, and not in the last.
pub fn has_channels_first(shape: &[i32]) -> bool {
    matches!(*shape, [_, 3, height, width] if height != 1 && width != 1 && width != 3)
}

fn unfit_scores(output: &Port<'_>) -> Option<Objection> {
    let is_signed = matches!(output.ty, I8 | I16);
    is_signed.then(|| (format!("gives labels to scores of {}", output.ty), BY_TYPE))
}

fn unfit_tensor(input: &Port<'_>) -> Option<Objection> {
    let shape = input.stored_shape;
    let is_planar = input.shape.is_some_and(has_channels_first);
    if is_planar || !matches!(shape, [1, _, _, 3 | 4]) {
        let remedy = if is_planar || is_grey(shape) { BY_PIXELS } else { "" };
        Some((
            format!("describes an image of shape {shape:?}, not [1, height, width, 3 or 4]"),
            remedy,
        ))
    } else if ![F32, U8].contains(&input.ty) {
        Some((format!("describes an image of {}, not of FLOAT32 or UINT8", input.ty), BY_TYPE))
    } else {
        None
    }
}

fn unfit_description(described: &Table, input: &Port<'_>) -> Option<Objection> {
    let color_space = image(described).map(|image| image.int(ImageProperties::COLOR_SPACE));
    let varies = |values: &[f32]| values.windows(2).any(|pair| pair[0] != pair[1]);
    let fault = match normalization(described) {
        _ if color_space.is_some_and(|space| space != i64::from(ColorSpaceType::RGB)) => {
            "another color space than RGB".to_owned()
        }
        _ if normalizations(described).count() > 1 => "several normalizations".to_owned(),
        None if input.ty == F32 => "no normalization for its floats".to_owned(),
        Some((means, stds)) if !matches!((means.len(), stds.len()), (1, 1) | (3, 3)) => {
            format!("{} means and {} deviations, not 1 or 3 of each", means.len(), stds.len())
        }
        Some((means, stds)) if input.ty == F32 && (varies(&means) || varies(&stds)) => {
            let fault = "gives the image a normalization that differs by channel";
            return Some((fault.to_owned(), BY_PIXELS));
        }
        _ => return None,
    };
    Some((format!("gives the image {fault}"), ""))
}
