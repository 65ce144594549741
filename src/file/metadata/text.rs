//! The card as the JSON that `tflite-support` shows.

use super::{Card, version};
use crate::base::{Result, Warning, warning};
use crate::file::json::{self, Style};
use crate::model::keys::MODEL_CARD;
use crate::model::schema::card::ModelMetadata;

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
    Ok((String::from_utf8_lossy(&text).into_owned(), unknown.collect()))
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
