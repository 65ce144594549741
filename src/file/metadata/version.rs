//! The oldest version of the card's schema that has all that a card uses.

use super::Card;
use crate::model::schema::Table;
use crate::model::schema::TableDef;
use crate::model::schema::card::{
    AssociatedFile, AssociatedFileType, AudioProperties, BertTokenizerOptions,
    RegexTokenizerOptions, SentencePieceTokenizerOptions, SubGraphMetadata,
};

/// Something that a version added to the schema.
enum Addition {
    Table(&'static TableDef),
    Field(&'static TableDef, u16),
    FileType(i32),
}

/// All that came after 1.0.0, the newest first.
static ADDITIONS: &[(&str, Addition)] = &[
    ("1.5.0", Addition::Field(&SubGraphMetadata, SubGraphMetadata::CUSTOM_METADATA)),
    ("1.4.1", Addition::Field(&AssociatedFile, AssociatedFile::VERSION)),
    ("1.4.0", Addition::FileType(AssociatedFileType::SCANN_INDEX_FILE)),
    ("1.3.0", Addition::Table(&AudioProperties)),
    ("1.2.1", Addition::Table(&RegexTokenizerOptions)),
    ("1.2.0", Addition::Field(&SubGraphMetadata, SubGraphMetadata::INPUT_TENSOR_GROUPS)),
    ("1.2.0", Addition::Field(&SubGraphMetadata, SubGraphMetadata::OUTPUT_TENSOR_GROUPS)),
    ("1.1.0", Addition::Field(&SubGraphMetadata, SubGraphMetadata::INPUT_PROCESS_UNITS)),
    ("1.1.0", Addition::Field(&SubGraphMetadata, SubGraphMetadata::OUTPUT_PROCESS_UNITS)),
    ("1.1.0", Addition::Table(&BertTokenizerOptions)),
    ("1.1.0", Addition::Table(&SentencePieceTokenizerOptions)),
    ("1.0.1", Addition::FileType(AssociatedFileType::VOCABULARY)),
];

/// The version that a reader of `card` needs, or `None` if the first will do.
pub fn needed(card: &Card) -> Option<&'static str> {
    let tables = card.tables();
    let is_used = |addition: &Addition| tables.iter().any(|table| addition.is_in(table));
    ADDITIONS.iter().find(|(_, addition)| is_used(addition)).map(|(version, _)| *version)
}

impl Addition {
    fn is_in(&self, table: &Table) -> bool {
        match *self {
            Self::Table(def) => table.def() == def,
            Self::Field(def, slot) => table.def() == def && !table.get(slot).is_absent(),
            Self::FileType(ty) => {
                table.def() == &AssociatedFile && table.int(AssociatedFile::TYPE) == i64::from(ty)
            }
        }
    }
}
