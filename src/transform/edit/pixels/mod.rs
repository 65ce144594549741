//! Makes a model take RGB bytes, and prepare them itself as its training did.

mod card;
mod layers;
mod picture;

use picture::Picture;

use super::{Side, interface};
use crate::base::typo::listing;
use crate::base::{Context, Result, Warning, invalid, warning};
use crate::ir::calls::CallGraph;
use crate::ir::{Function, Module};
use crate::report::Normalization;
use crate::transform::rewrite::Rewriter;

/// The order of the colors that a model was trained on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChannelOrder {
    /// Red, green, blue.
    Rgb,
    /// Blue, green, red, as OpenCV and Caffe have them.
    Bgr,
}

pub fn take_pixels(
    module: &mut Module,
    order: ChannelOrder,
    chosen: Option<&Normalization>,
) -> Result<Vec<Warning>> {
    let (entries, calls) = (interface::entries(module), CallGraph::of_module(module));
    let (mut warnings, mut has_any) = (Vec::new(), false);
    for position in (0..entries.len()).filter(|&position| entries[position]) {
        let pictures = Picture::all_of(&module.functions[position]);
        if pictures.len() > 1 {
            let names = listing(pictures.iter().map(|picture| picture.mention.clone()));
            warnings.push(warning!(Interface, "each of these now takes pixels: {names}"));
        }
        for picture in pictures {
            has_any = true;
            interface::require_uncalled(module, &calls, position)?;
            let is_described = module.entry_index() == Some(position);
            let stated = is_described.then(|| card::normalization(module, picture.position));
            let normalization = picture.normalization(chosen, stated.flatten());
            let normalization = normalization.within(|| picture.mention.clone())?;
            picture.require_levels(&normalization).within(|| picture.mention.clone())?;
            warnings.extend(picture.clipping(&normalization));
            let pixels = Rewriter::run(module, position, |rewriter| {
                layers::insert(rewriter, &picture, order, &normalization)
            });
            let pixels = pixels.within(|| picture.mention.clone())?;
            if is_described {
                card::follow(module, &picture, &pixels)?;
            }
        }
    }
    if !has_any {
        return Err(invalid!(
            "no input is an image of shape [batch, height, width, 3 or 1] or [batch, 3 or 1, \
             height, width]; the model takes {}",
            inputs(module.entry()?)
        ));
    }
    Ok(warnings)
}

fn inputs(function: &Function) -> String {
    let inputs = function.input_tensors().flatten().map(|input| {
        let (storage, shape) = (input.ty().storage().unwrap_or_default(), input.ty().shape());
        format!("{} of {storage}{:?}", Side::Input.mention(input), shape.unwrap_or_default())
    });
    let inputs: Vec<_> = inputs.collect();
    if inputs.is_empty() { "nothing".to_owned() } else { listing(inputs.into_iter()) }
}
