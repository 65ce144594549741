//! The facts about TensorFlow's ops. An op needs no row to be lifted or exported.

mod ops;

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

pub const PREFIX: &str = "tf.";

/// A row of the table, which stands for all the ops that have the same signature.
pub struct TfOp {
    names: &'static str,
    operands: &'static str,
    results: &'static str,
    properties: &'static str,
    /// The types that the first results have in TensorFlow, whatever types the file stores.
    pub retyped: &'static [Retype],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpSide {
    Operands,
    Results,
}

/// A run of operands or results, and the attributes that describe it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Segment {
    /// `T`, or `_` where the type is fixed: one tensor.
    One { ty: Option<&'static str> },
    /// `N*T` or `N*_`: any number of tensors of one type.
    Many { count: &'static str, ty: Option<&'static str> },
    /// `[T]`: a tensor for each type in a list.
    List { types: &'static str },
    /// `<T>`: one variant or resource, and the type of what it holds.
    Handle { content: &'static str },
}

/// A type that a file cannot store, or that older ones could not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retype {
    /// Stored as `INT32`.
    Resource,
    /// Stored without a rank.
    Scalar,
    /// Stored as plain integers.
    Quantized,
}

impl OpSide {
    pub const BOTH: [Self; 2] = [Self::Operands, Self::Results];

    /// The attribute in which MLIR lists the size of each segment.
    pub fn sizes_attribute(self) -> &'static str {
        match self {
            Self::Operands => "operandSegmentSizes",
            Self::Results => "resultSegmentSizes",
        }
    }
}

impl Segment {
    fn parse(word: &'static str) -> Self {
        let named = |name| Some(name).filter(|&name| name != "_");
        let between = |open, close| word.strip_prefix(open)?.strip_suffix(close);
        match (between('[', ']'), between('<', '>'), word.split_once('*')) {
            (Some(types), ..) => Self::List { types },
            (_, Some(content), _) => Self::Handle { content },
            (.., Some((count, ty))) => Self::Many { count, ty: named(ty) },
            _ => Self::One { ty: named(word) },
        }
    }
}

impl TfOp {
    pub fn segments(&self, side: OpSide) -> impl Iterator<Item = Segment> + Clone + use<> {
        let words = if side == OpSide::Operands { self.operands } else { self.results };
        words.split_ascii_whitespace().map(Segment::parse)
    }

    pub fn has_property(&self, attribute: &[u8]) -> bool {
        self.properties.split_ascii_whitespace().any(|name| name.as_bytes() == attribute)
    }
}

/// The row for a name without the [`PREFIX`].
pub fn for_name(name: &[u8]) -> Option<&'static TfOp> {
    static BY_NAME: LazyLock<FxHashMap<&[u8], &TfOp>> = LazyLock::new(|| {
        let names = |op: &'static TfOp| words(op.names).map(move |name| (name, op));
        ops::OPS.iter().flat_map(names).collect()
    });
    BY_NAME.get(name).copied()
}

/// Whether the generic form shows this attribute of a `tf.*` op as one of the op's own.
pub fn is_property(op_name: &[u8], attribute: &[u8]) -> bool {
    let op = op_name.strip_prefix(PREFIX.as_bytes()).and_then(for_name);
    op.is_some_and(|op| op.has_property(attribute))
}

/// Whether LiteRT's converter would write the op with this name as a Flex op.
pub fn is_allowlisted(name: &[u8]) -> bool {
    static NAMES: LazyLock<FxHashSet<&[u8]>> =
        LazyLock::new(|| words(include_str!("allowlist.txt")).collect());
    NAMES.contains(name)
}

fn words(text: &str) -> impl Iterator<Item = &[u8]> {
    text.split_ascii_whitespace().map(str::as_bytes)
}

#[test]
fn no_op_has_two_rows() {
    let mut seen = FxHashSet::default();
    let twice = ops::OPS.iter().flat_map(|op| words(op.names)).find(|&name| !seen.insert(name));
    assert_eq!(twice.map(String::from_utf8_lossy), None);
}
