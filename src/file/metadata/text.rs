//! The card as the JSON that `tflite-support` shows.

use super::{Card, version};
use crate::base::{Result, Warning, warning};
use crate::file::dump::walk::six_places;
use crate::file::json::{self, Style};
use crate::model::keys::MODEL_CARD;
use crate::model::schema::card::ModelMetadata;
use crate::model::schema::{Field, Kind, Scalar, Table};

/// The text, and what of the card it does not hold.
pub fn to_json(card: &Card, style: Style) -> Result<(String, Vec<Warning>)> {
    let mut text = Vec::new();
    json::write(&mut text, &card.root, style)?;

    let unknown = card.unknown.iter().map(|what| {
        warning!(
            Incomplete,
            "JSON leaves out what this tflir does not know of {MODEL_CARD}: {what}"
        )
    });
    let mut warnings: Vec<_> = unknown.collect();
    let mut floats = card.tables().into_iter().flat_map(floats);
    if style == Style::Flatc
        && let Some(float) = floats.find(|&float| is_cut(float))
    {
        warnings.push(warning!(
            Incomplete,
            "floats such as {float:?} are cut to six places, as tflite-support shows them; \
             `--exact` keeps them whole"
        ));
    }
    Ok((String::from_utf8_lossy(&text).into_owned(), warnings))
}

/// Reads a card, and states the version that its readers need if the text does not.
pub fn from_json(text: &[u8]) -> Result<Card> {
    let root = json::read_table(text, &ModelMetadata)?;
    let mut card = Card { root, unknown: Vec::new() };
    if card.root.get(ModelMetadata::MIN_PARSER_VERSION).is_absent() {
        let version = version::needed(&card).map(str::as_bytes);
        card.root.set(ModelMetadata::MIN_PARSER_VERSION, version);
    }
    Ok(card)
}

fn is_cut(float: f32) -> bool {
    float.is_finite() && six_places(float).parse() != Ok(float)
}

/// The floats in the fields of `table` itself.
fn floats(table: &Table) -> Vec<f32> {
    let mut bits = Vec::new();
    for (def, value) in table.present() {
        match (def.kind, value) {
            (Kind::Scalar(Scalar::F32), Field::Scalar(one)) => bits.push(*one),
            (Kind::Scalars(Scalar::F32), _) => bits.extend(table.ints(def.slot)),
            _ => {}
        }
    }
    bits.into_iter().map(|bits| f32::from_bits(bits as u32)).collect()
}
