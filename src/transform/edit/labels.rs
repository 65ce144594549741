//! Describes a classifier from its labels alone.

use super::Side;
use super::describe::describe;
use super::fresh::FreshNames;
use crate::base::typo::listing;
use crate::base::{ByteString, Result, Warning, invalid, warning};
use crate::file::metadata::{self, Card, Files, Labels, fit, mediapipe};
use crate::ir::{Function, Module, Tensor};
use crate::model::keys::MODEL_CARD;
use crate::model::schema::card::{
    AssociatedFile, AssociatedFileType, ModelMetadata, SubGraphMetadata, TensorMetadata,
};
use crate::model::schema::{Field, Table};
use crate::report::Normalization;

pub fn set_labels(
    module: &mut Module,
    labels: &[u8],
    normalization: Option<&Normalization>,
) -> Result<Vec<Warning>> {
    let (text, count) = one_a_line(labels)?;
    let (main, mut card) = (module.entry()?, card_to_change(module)?);
    let [mut inputs, mut outputs] =
        [descriptions(&card, main, Side::Input)?, descriptions(&card, main, Side::Output)?];
    describe_inputs(&mut inputs, main, normalization)?;
    outputs.iter_mut().for_each(metadata::describe_features);

    let attached = Files::of(module.record.trailer.as_ref())?;
    let (name, warnings) =
        name_labels(&mut outputs[classifying_output(main, count)?], &card, &attached);
    let subgraph = card.subgraphs()[0].clone().with(Side::Input.slots().tensors, inputs);
    card.set_first_subgraph(subgraph.with(Side::Output.slots().tensors, outputs));
    describe(module, Some(card), &[(&name, &text)])?;
    Ok(warnings)
}

/// The labels as they are stored, and their number. Space at the end of a line or the file is dropped.
fn one_a_line(labels: &[u8]) -> Result<(Vec<u8>, usize)> {
    let plain = metadata::plain_lines(labels);
    let lines = match plain.trim_ascii_end() {
        [] => return Err(invalid!("there are no labels in the file")),
        text => text.split(|byte| b"\n\r".contains(byte)),
    };
    let text: Vec<_> = lines.flat_map(|line| [line.trim_ascii_end(), b"\n"].concat()).collect();
    match Labels::of(&text) {
        Labels { is_utf8: true, count, .. } => Ok((text, count)),
        _ => Err(invalid!("the labels are not UTF-8; save them in that encoding")),
    }
}

/// The model's card or a new one, which describes at least subgraph 0.
fn card_to_change(module: &Module) -> Result<Card> {
    let mut card = match module.metadata.iter().find(|entry| entry.name == MODEL_CARD) {
        Some(entry) => Card::decode_to_change(&entry.data)?,
        None => Card { root: Table::new(&ModelMetadata), unknown: Vec::new() },
    };
    if card.subgraphs().is_empty() {
        card.root.set(ModelMetadata::SUBGRAPH_METADATA, vec![Table::new(&SubGraphMetadata)]);
    }
    Ok(card)
}

/// A description for each tensor of one side. Each has a name, without which MediaPipe crashes.
fn descriptions(card: &Card, main: &Function, side: Side) -> Result<Vec<Table>> {
    let values = side.values(main);
    if let Some(miscount) = fit::miscount(card, side.slots(), values.len()) {
        return Err(metadata::refusal(miscount.message));
    }
    let old = card.subgraphs()[0].tables(side.slots().tensors);
    let description = |(position, &value)| {
        let name = main.tensor(value).and_then(Tensor::name).cloned().unwrap_or_default();
        let named = metadata::named(&name);
        match old.get::<usize>(position) {
            Some(old) if old.get(TensorMetadata::NAME).is_absent() => {
                old.clone().with(TensorMetadata::NAME, named.bytes(TensorMetadata::NAME))
            }
            old => old.cloned().unwrap_or(named),
        }
    };
    Ok(values.iter().enumerate().map(description).collect())
}

fn describe_inputs(
    descriptions: &mut [Table],
    main: &Function,
    normalization: Option<&Normalization>,
) -> Result<()> {
    let ([description], Some(input)) = (&mut *descriptions, main.input_tensors().flatten().next())
    else {
        descriptions.iter_mut().for_each(metadata::describe_features);
        return match normalization {
            Some(_) => Err(invalid!("a mean and a std are for a model with one input")),
            None => Ok(()),
        };
    };
    let shape = input.ty().shape().unwrap_or_default();
    let is_image = mediapipe::is_shaped_like_image(shape) || mediapipe::has_channels_first(shape);
    if is_image {
        metadata::describe_image(description);
    } else {
        metadata::describe_features(description);
    }
    match normalization {
        Some(_) if !is_image && mediapipe::is_grey(shape) => Err(invalid!(
            "{} is a grey image, and MediaPipe feeds only colors; add `--pixels rgb`",
            Side::Input.mention(input)
        )),
        Some(normalization) => {
            normalization.require_for_pixels(if is_image { 3 } else { 1 })?;
            // MediaPipe takes one number in each list, or three in each.
            let count = normalization.mean.len().max(normalization.std.len());
            let (mean, std): (Vec<_>, Vec<_>) =
                (0..count).map(|channel| normalization.of_channel(channel)).unzip();
            metadata::set_normalization(description, &mean, &std);
            Ok(())
        }
        None if is_image && input.is_float() && metadata::normalization(description).is_none() => {
            Err(invalid!(
                "{} is an image of floats, so an application must know how to normalize pixels; \
                 give `--mean 0 --std 255` for 0 to 1, or `--mean 127.5 --std 127.5` for -1 to 1",
                Side::Input.mention(input)
            ))
        }
        None => Ok(()),
    }
}

/// The position of the one output that has `count` classes along its last axis.
fn classifying_output(main: &Function, count: usize) -> Result<usize> {
    let classes = |output: Tensor<'_>| usize::try_from(*output.ty().shape()?.last()?).ok();
    let outputs = main.output_tensors().enumerate();
    let outputs: Vec<_> =
        outputs.filter_map(|(position, it)| Some((position, it?, classes(it?)))).collect();
    let fitting: Vec<_> =
        outputs.iter().filter(|&&(_, _, classes)| classes == Some(count)).collect();
    let mention = |&(_, output, classes): &(usize, Tensor<'_>, Option<usize>)| {
        let classes = classes.map_or("an unknown number".to_owned(), |count| count.to_string());
        format!("{} has {classes}", Side::Output.mention(output))
    };
    match fitting[..] {
        [&(position, ..)] => Ok(position),
        [] => {
            let lacks_one = outputs.iter().any(|&(_, _, classes)| classes == Some(count + 1));
            Err(invalid!(
                "no output has a class for each of the {count} labels: {}{}",
                listing(outputs.iter().map(mention)),
                if lacks_one { "; is a label for the background missing?" } else { "" }
            ))
        }
        _ => Err(invalid!(
            "the labels fit several outputs, so give them by `--set-metadata`: {}",
            listing(fitting.into_iter().map(mention))
        )),
    }
}

/// Makes a description name the file of its labels, and gives that name. The file that it had for
/// them is replaced, unless something else needs it.
fn name_labels(description: &mut Table, card: &Card, attached: &Files) -> (String, Vec<Warning>) {
    let kind = i64::from(AssociatedFileType::TENSOR_AXIS_LABELS);
    let mut files = description.tables(TensorMetadata::ASSOCIATED_FILES).to_vec();
    let first = files.iter().position(|file| file.int(AssociatedFile::TYPE) == kind);
    let new = || Table::new(&AssociatedFile).with(AssociatedFile::TYPE, Field::Scalar(kind));
    let file = first.map_or_else(new, |position| files.remove(position));

    let old = file.bytes(AssociatedFile::NAME);
    let is_namesake =
        |it: &&Table| it.def() == &AssociatedFile && it.bytes(AssociatedFile::NAME) == old;
    let is_own = first.is_some() && card.tables().into_iter().filter(is_namesake).count() == 1;
    let name = match str::from_utf8(old) {
        Ok(old) if is_own && !old.is_empty() => old.to_owned(),
        _ => {
            let taken = attached.names().cloned().chain(card.file_names());
            FreshNames::besides(taken).claim_file(b"labels.txt").to_string()
        }
    };
    let translations = files.iter().filter(|other| other.int(AssociatedFile::TYPE) == kind);
    let warn = |other: &Table| {
        let other = ByteString::from(other.bytes(AssociatedFile::NAME));
        warning!(Metadata, "\"{other}\" names the same classes, and stays as it is")
    };
    let warnings = translations.map(warn).collect();
    files.insert(first.unwrap_or(0), file.with(AssociatedFile::NAME, name.as_bytes()));
    description.set(TensorMetadata::ASSOCIATED_FILES, files);
    (name, warnings)
}
