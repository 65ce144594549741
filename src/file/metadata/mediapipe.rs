//! What MediaPipe's vision tasks demand of a card, and of the image that it describes.

use super::card::{Card, INPUTS, OUTPUTS, image, label_files, normalization, normalizations};
use super::fit::{MainInterface, Misfit, Port, Topic};
use crate::model::TensorType::{F32, U8};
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
    let is_shaped_like_image = matches!(input.shape, Some([_, _, _, 3 | 4]));
    let has_labels =
        subgraph.tables(OUTPUTS.tensors).iter().any(|output| label_files(output).next().is_some());
    let is_unstated_image = is_shaped_like_image && [F32, U8].contains(&input.ty);
    let reason = match subgraph.tables(INPUTS.tensors) {
        [] if is_unstated_image => "describes no input".to_owned(),
        [described] if image(described).is_some() || is_unstated_image && has_labels => {
            unfit_tensor(input).or_else(|| unfit_description(described, input))?
        }
        _ => return None,
    };
    Some(Topic::MediaPipe.misfit(format!("{reason}, which MediaPipe refuses")))
}

fn unfit_tensor(input: &Port<'_>) -> Option<String> {
    let shape = input.shape.unwrap_or_default();
    // MediaPipe goes by the stored shape, in which a dynamic batch is 1.
    let fits = matches!(shape, [1 | -1, _, _, 3 | 4]);
    // The 3 of RGB in the second place and not in the last means that the channels come first.
    if !fits || matches!(shape, [_, 3, _, 4]) {
        Some(format!("describes an image of shape {shape:?}, not [1, height, width, 3 or 4]"))
    } else if ![F32, U8].contains(&input.ty) {
        Some(format!("describes an image of {}, not of FLOAT32 or UINT8", input.ty))
    } else {
        None
    }
}

fn unfit_description(described: &Table, input: &Port<'_>) -> Option<String> {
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
            "a normalization that differs by channel".to_owned()
        }
        _ => return None,
    };
    Some(format!("gives the image {fault}"))
}
