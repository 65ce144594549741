//! Where a file stores an op otherwise than the IR shows it.

use crate::model::schema::TableDef;

#[derive(Clone, Copy)]
pub struct Storage {
    /// A last operand that is absent is left out of the file.
    pub omits_absent_last: bool,
    /// Old files give the last operand as this field of this table, instead of as an input.
    pub operand_in_options: Option<(&'static TableDef, u16)>,
    /// It has the intermediate tensors of an LSTM, whose types its attributes give.
    pub has_intermediates: bool,
    /// A StableHLO op that flatbuffer_translate writes even without `-emit-stablehlo-ops`.
    pub ungated: bool,
    /// It is stored as a custom op with this code, whose options hold these attributes.
    pub written_as: Option<(&'static str, &'static [(&'static str, CustomDefault)])>,
    /// A custom op that runs a program which stands after the flatbuffer.
    pub program: Option<ProgramKeys>,
}

impl Storage {
    pub(in crate::ops) const PLAIN: Self = Self {
        omits_absent_last: false,
        operand_in_options: None,
        has_intermediates: false,
        ungated: false,
        written_as: None,
        program: None,
    };
}

/// The type of an entry in a custom op's options, and its value where text leaves it out.
#[derive(Clone, Copy, Debug)]
pub enum CustomDefault {
    Float(f32),
    Bool(bool),
}

/// The entries of a custom op's options that say where in the file its program stands.
#[derive(Clone, Copy, Debug)]
pub struct ProgramKeys {
    pub offset: &'static str,
    pub size: &'static str,
}
