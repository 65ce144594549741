//! Operations as text has them, with values still known by name.
//!
//! A parsed operation does not depend on those before it, so several can be parsed in parallel.

use std::fmt;

use smallvec::SmallVec;

use crate::base::ByteString;
use crate::base::string::Printable;
use crate::ir::{Attributes, Location, Type};

/// The name of a value, without its `%`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ParsedName<'t> {
    Number(u32),
    Word(&'t [u8]),
}

impl fmt::Display for ParsedName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "%{number}"),
            Self::Word(word) => write!(f, "%{}", Printable(word)),
        }
    }
}

#[derive(Clone)]
pub struct ParsedOperand<'t> {
    pub at: usize,
    pub name: ParsedName<'t>,
    /// Which result of a group.
    pub member: u32,
    /// The type that the text gives it, if any. The text gives none for a control token.
    pub ty: Option<Type>,
}

pub type ParsedOperands<'t> = SmallVec<[ParsedOperand<'t>; 2]>;

#[derive(Clone)]
pub enum Annotation<'t> {
    Known(Location),
    Alias(&'t [u8]),
    /// A location that is only a name, as most are. Keeping just the name saves building a
    /// `Location`.
    Name(ByteString),
}

impl Default for Annotation<'_> {
    fn default() -> Self {
        Self::Known(Location::default())
    }
}

#[derive(Default)]
pub struct ParsedOp<'t> {
    /// The offset in the text.
    pub at: usize,
    pub name: ByteString,
    /// Each name, and how many results share it.
    pub results: SmallVec<[(ParsedName<'t>, u32); 1]>,
    pub operands: ParsedOperands<'t>,
    pub result_types: SmallVec<[Type; 2]>,
    pub attributes: Attributes,
    /// The offset of the last dictionary, which may stand many lines below the start.
    pub attributes_at: usize,
    pub regions: Vec<Region<'t>>,
    pub annotation: Annotation<'t>,
}

#[derive(Default)]
pub struct Region<'t> {
    pub arguments: Vec<Argument<'t>>,
    pub ops: Ops<'t>,
}

/// The operations of a block, in the runs that they were parsed in.
///
/// Joining the runs would copy every operation. Apart, each run can also be freed as soon as it has
/// been built into IR.
#[derive(Default)]
pub struct Ops<'t> {
    runs: Vec<Vec<ParsedOp<'t>>>,
    len: usize,
}

impl<'t> Ops<'t> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn push(&mut self, op: ParsedOp<'t>) {
        match self.runs.last_mut() {
            Some(run) => run.push(op),
            None => self.runs.push(vec![op]),
        }
        self.len += 1;
    }

    pub fn append(&mut self, run: Vec<ParsedOp<'t>>) {
        self.len += run.len();
        self.runs.push(run);
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &ParsedOp<'t>> {
        self.runs.iter().flatten()
    }
}

impl<'t> From<Vec<ParsedOp<'t>>> for Ops<'t> {
    fn from(run: Vec<ParsedOp<'t>>) -> Self {
        Self { len: run.len(), runs: vec![run] }
    }
}

impl<'t> IntoIterator for Ops<'t> {
    type Item = ParsedOp<'t>;
    type IntoIter = std::iter::Flatten<std::vec::IntoIter<Vec<ParsedOp<'t>>>>;

    fn into_iter(self) -> Self::IntoIter {
        self.runs.into_iter().flatten()
    }
}

#[derive(Clone)]
pub struct Argument<'t> {
    pub at: usize,
    pub name: ParsedName<'t>,
    pub ty: Type,
    pub annotation: Annotation<'t>,
}

/// The names under which the generic form holds the parts of a module and of a function.
pub mod builtin {
    pub const MODULE: &str = "builtin.module";
    pub const FUNCTION: &str = "func.func";
    pub const NAME: &str = "sym_name";
    pub const VISIBILITY: &str = "sym_visibility";
    pub const TYPE: &str = "function_type";
    pub const SIDES: [&str; 2] = ["arg_attrs", "res_attrs"];
}
