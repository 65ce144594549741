//! The version of the text format, which also fixes the rules by which export derives.

use std::fmt;

/// A version of the text format: of how records are spelled, and of what export derives where
/// there is none.
///
/// Stored text leaves unsaid whatever export derives, so a module carries the format that its
/// records were made for, and is exported by the rules of that format for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Format(u8);

impl Format {
    pub const FIRST: Self = Self(1);
    /// What import gives, and what text from other tools is exported by.
    pub const CURRENT: Self = Self::FIRST;

    /// The format with this number, if this release knows it.
    pub fn numbered(number: i64) -> Option<Self> {
        let format = Self(number.try_into().ok()?);
        (Self::FIRST..=Self::CURRENT).contains(&format).then_some(format)
    }

    pub fn number(self) -> i32 {
        self.0.into()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[test]
fn each_format_keeps_the_version_rule_that_it_was_printed_with() {
    use super::version::Version;
    use super::{Node, StoredTensors};
    use crate::model::{StoredOperator, Subgraph};

    fn always<const NUMBER: i32>(_: Node<'_>) -> Version {
        Version { number: NUMBER, reason: "" }
    }
    let row = super::table::op(0, "tfl.add")
        .version(always::<7>)
        .earlier_versions(&[(Format(1), always::<5>), (Format(3), always::<6>)]);
    let (operator, subgraph) = (StoredOperator::default(), Subgraph::default());
    let tensors = StoredTensors { subgraph: &subgraph, buffers: &[] };
    let version = |format| row.version_of(Node::new(&operator, &tensors), Format(format)).number;
    assert_eq!([1, 2, 3, 4].map(version), [5, 6, 6, 7]);
}
