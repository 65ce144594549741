//! What a row of the op table can say.

use super::names::prefix;
use std::ops::RangeInclusive;

use super::names::attribute;
use super::options;
use super::version::{self, Rule};
use crate::base::ByteString;
use crate::ir::{Attribute, Operation};
use crate::schema::{Table, TableDef};

pub struct OpDef {
    pub name: &'static str,
    pub role: Role,
    /// The member of `BuiltinOperator`.
    pub code: Option<i32>,
    pub operands: Operands,
    pub results: Count,
    /// What text calls the results, in place of numbers.
    pub result_names: &'static [&'static str],
    /// The table that export writes. Its fields are the op's attributes.
    pub options: Option<&'static TableDef>,
    /// Attributes of its own that are no field of `options`.
    pub attributes: &'static [&'static str],
    /// A field of `options` that the dialect shows, but does not count among the op's own.
    pub undeclared: Option<&'static str>,
    /// The subgraphs that `options` name.
    pub calls: &'static [Call],
    /// Its regions use values from outside, which the file passes as further inputs.
    pub captures: bool,
    /// Its result is a handle on the variable or table that its attributes name.
    pub opens_resource: bool,
    /// It changes the variable or table that its first operand is a handle on.
    pub writes_resource: bool,
    /// A last operand that is absent is left out of the file.
    pub omits_absent_last: bool,
    /// Old files give the last operand as this field of this table, instead of as an input.
    pub operand_in_options: Option<(&'static TableDef, u16)>,
    /// The dialect gives it a region, which stays empty.
    pub empty_region: bool,
    /// A StableHLO op that flatbuffer_translate writes even without `-emit-stablehlo-ops`.
    pub ungated: bool,
    /// The order of its operands does not matter.
    pub commutes: bool,
    pub syntax: Syntax,
    pub inference: Option<Inference>,
    pub version: Rule,
    /// Another op with the same code, which applies `when` a field has a certain value.
    pub variant: Option<&'static str>,
    pub when: Option<(u16, i32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An operator with a builtin code.
    Builtin,
    Custom,
    /// A builtin code that the schema lacks, kept as a number.
    UnknownBuiltin,
    /// A custom op that the dialect has a name of its own for.
    NumericVerify,
    Constant,
    /// A constant whose data stands outside the model.
    ExternalConstant,
    /// The marker for an optional argument that is left out.
    NoValue,
    /// Passes a value on, and gives its calibrated range.
    Stats,
    /// Wraps an operator so that others can be ordered after it.
    ControlNode,
    /// Wraps a `tf.*` op that is to be written as a custom op.
    CustomTf,
    Call,
    Terminator,
    /// It has no row: a `tf.*` op, a lifted custom op, or a mistake.
    Undeclared,
}

/// One letter an operand: `t` a tensor, `?` one that may be absent, `s` state that the op
/// updates, `w` weights that are quantized to a narrow range, `*` any number of tensors.
#[derive(Clone, Copy, Debug)]
pub struct Operands(pub &'static str);

impl Operands {
    /// How many inputs a runtime accepts.
    pub fn count(self) -> RangeInclusive<usize> {
        let required = self.0.trim_end_matches(['?', '*']).len();
        required..=if self.0.ends_with('*') { usize::MAX } else { self.0.len() }
    }

    fn letter(self, index: usize) -> Option<u8> {
        self.0.as_bytes().get(index).copied()
    }

    pub fn is_optional(self, index: usize) -> bool {
        !matches!(self.letter(index), Some(b't' | b's' | b'w'))
    }

    pub fn is_state(self, index: usize) -> bool {
        self.letter(index) == Some(b's')
    }

    pub fn is_narrow_weights(self, index: usize) -> bool {
        self.letter(index) == Some(b'w')
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Exactly(usize),
    Any,
}

/// A field of the options that holds subgraph indices, and how the IR shows them.
#[derive(Clone, Copy, Debug)]
pub struct Call(pub u16, pub Shown);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    /// An attribute with a function's symbol.
    Symbol(&'static str),
    /// An attribute with a function's name as a string.
    Name(&'static str),
    /// An attribute with a list of symbols.
    Symbols(&'static str),
    /// A region that only calls a function.
    CallingRegion,
    /// A region that holds the subgraph itself.
    Region,
    /// One such region for each index in a list.
    Regions,
}

impl Call {
    pub fn is_list(self) -> bool {
        matches!(self.1, Shown::Symbols(_) | Shown::Regions)
    }

    pub fn attribute(self) -> Option<&'static str> {
        match self.1 {
            Shown::Symbol(name) | Shown::Name(name) | Shown::Symbols(name) => Some(name),
            Shown::CallingRegion | Shown::Region | Shown::Regions => None,
        }
    }

    pub fn indices(self, options: &Table) -> Vec<i64> {
        if self.is_list() { options.ints(self.0).collect() } else { vec![options.int(self.0)] }
    }

    /// The functions that the attribute names.
    pub fn names(self, op: &Operation) -> Vec<ByteString> {
        let Some(value) = self.attribute().and_then(|name| op.attribute(name)) else {
            return Vec::new();
        };
        let items = value.as_array().unwrap_or(std::slice::from_ref(value));
        items.iter().filter_map(Attribute::as_string).cloned().collect()
    }
}

/// How text spells an op, besides in the generic form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Generic,
    /// `tfl.add %a, %b {…} : type` where all types agree; otherwise generic, without the quotes.
    SameTypeOrGeneric,
    /// `stablehlo.add %a, %b : type`, with a function type where the types differ.
    SameTypeOrFunction,
    /// `op %a, keyword = value, … : (types) -> types`, by pairs of a keyword and an attribute.
    Keywords(&'static [(&'static str, &'static str)]),
    /// `op %a, %b : types`
    Return,
    /// `op dense<…> : type`
    Constant,
    /// `op @callee(%a) {…} : (types) -> types`, with the callee in this attribute.
    Call(&'static str),
    ControlNode,
    Compare,
    Composite,
    Convolution,
    DotGeneral,
    Reduce,
    Select,
    Slice,
    While,
}

/// How the result type of a binary op follows from its operands, which broadcast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inference {
    SameElement,
    Bool,
}

impl OpDef {
    pub(super) const fn new(name: &'static str, role: Role, operands: &'static str) -> Self {
        Self {
            name,
            role,
            code: None,
            operands: Operands(operands),
            results: Count::Exactly(1),
            result_names: &[],
            options: None,
            attributes: &[],
            undeclared: None,
            calls: &[],
            captures: false,
            opens_resource: false,
            writes_resource: false,
            omits_absent_last: false,
            operand_in_options: None,
            empty_region: false,
            commutes: false,
            ungated: false,
            syntax: Syntax::Generic,
            inference: None,
            version: version::first,
            variant: None,
            when: None,
        }
    }

    pub fn is_tfl(&self) -> bool {
        self.name.starts_with(prefix::TFL)
    }

    pub fn is_stablehlo(&self) -> bool {
        self.name.starts_with(prefix::STABLEHLO)
    }

    /// The name in VHLO, the versioned form of StableHLO.
    pub fn vhlo_name(&self) -> Option<ByteString> {
        let stem = self.name.strip_prefix(prefix::STABLEHLO)?;
        Some([prefix::VHLO.as_bytes(), stem.as_bytes(), b"_v1"].concat().into())
    }

    /// How many operands the dialect demands. Import fills a short list up with markers.
    pub fn padded_operands(&self) -> usize {
        if self.is_tfl() && self.role == Role::Builtin && self.calls.is_empty() {
            self.operands.0.len()
        } else {
            0
        }
    }

    pub fn has_intermediates(&self) -> bool {
        self.attributes == attribute::INTERMEDIATES
    }

    /// Whether an attribute is one of the op's own.
    pub fn declares(&self, name: &[u8]) -> bool {
        let is = |candidate: &str| candidate.as_bytes() == name;
        !self.undeclared.is_some_and(is)
            && (self.attributes.iter().copied().any(is)
                || self.calls.iter().filter_map(|call| call.attribute()).any(is)
                || options::declares(self, name))
    }
}

macro_rules! setters {
    ($($field:ident: $ty:ty = |$value:ident| $expression:expr;)*) => {
        impl OpDef {$(
            pub(super) const fn $field(mut self, $value: $ty) -> Self {
                self.$field = $expression;
                self
            }
        )*}
    };
}

setters! {
    code: i32 = |code| Some(code);
    results: Count = |count| count;
    result_names: &'static [&'static str] = |names| names;
    options: &'static TableDef = |table| Some(table);
    attributes: &'static [&'static str] = |names| names;
    undeclared: &'static str = |name| Some(name);
    calls: &'static [Call] = |calls| calls;
    captures: bool = |flag| flag;
    opens_resource: bool = |flag| flag;
    writes_resource: bool = |flag| flag;
    omits_absent_last: bool = |flag| flag;
    operand_in_options: (&'static TableDef, u16) = |field| Some(field);
    empty_region: bool = |flag| flag;
    ungated: bool = |flag| flag;
    commutes: bool = |flag| flag;
    syntax: Syntax = |syntax| syntax;
    inference: Inference = |inference| Some(inference);
    version: Rule = |rule| rule;
    variant: &'static str = |name| Some(name);
    when: (u16, i32) = |condition| Some(condition);
}
