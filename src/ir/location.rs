//! Where an operation came from.

use std::sync::Arc;

use super::Attribute;
use crate::base::{ByteString, Result, limits};

/// Where an operation came from, in the program that the model was converted from.
///
/// The default is unknown. A result without a name of its own is named after the location.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Location(Option<Arc<LocationNode>>);

#[derive(Debug, PartialEq, Eq)]
struct LocationNode {
    kind: LocationKind,
    depth: u32,
    /// The number of parts. One that occurs twice counts twice, since a walk visits it twice.
    size: u32,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum LocationKind {
    Unknown,
    File { name: ByteString, line: u32, column: u32 },
    Name { name: ByteString, child: Location },
    CallSite([Location; 2]),
    Fused { metadata: Option<Attribute>, parts: Vec<Location> },
}

impl LocationKind {
    pub fn children(&self) -> &[Location] {
        match self {
            Self::Unknown | Self::File { .. } => &[],
            Self::Name { child, .. } => std::slice::from_ref(child),
            Self::CallSite(callee_and_caller) => callee_and_caller,
            Self::Fused { parts, .. } => parts,
        }
    }
}

impl Location {
    pub(super) const UNKNOWN: Self = Self(None);

    /// The metadata of the fused location in which LiteRT's importer wraps an operator's origin.
    pub(crate) const WRAPPER: &str = "tflite.importer_wrapper";

    pub(crate) fn new(kind: LocationKind) -> Result<Self> {
        let nodes = kind.children().iter().filter_map(|child| child.0.as_deref());
        let depth = 1 + nodes.clone().map(|node| node.depth).max().unwrap_or(0);
        let size =
            nodes.fold(1 + kind.children().len() as u64, |sum, node| sum + u64::from(node.size));
        limits::LOCATION_DEPTH.check(depth)?;
        limits::LOCATION_SIZE.check(size)?;
        let known = !matches!(kind, LocationKind::Unknown);
        Ok(Self(known.then(|| Arc::new(LocationNode { kind, depth, size: size as u32 }))))
    }

    fn leaf(kind: LocationKind) -> Self {
        Self(Some(Arc::new(LocationNode { kind, depth: 1, size: 2 })))
    }

    /// A location that is only a name.
    pub fn named(name: impl Into<ByteString>) -> Self {
        Self::leaf(LocationKind::Name { name: name.into(), child: Self::default() })
    }

    /// A place in a source file.
    pub fn file(name: impl Into<ByteString>, line: u32, column: u32) -> Self {
        Self::leaf(LocationKind::File { name: name.into(), line, column })
    }

    /// Whether nothing is known.
    pub fn is_unknown(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn kind(&self) -> &LocationKind {
        self.0.as_ref().map_or(&LocationKind::Unknown, |node| &node.kind)
    }

    /// Whether it stays within the limits if a few more locations are wrapped around it.
    pub(crate) fn has_headroom(&self) -> bool {
        self.0.as_ref().is_none_or(|node| {
            u64::from(node.depth) + 4 <= limits::LOCATION_DEPTH.max
                && u64::from(node.size) <= limits::LOCATION_SIZE.max / 2
        })
    }

    /// Equal for clones.
    pub(crate) fn identity(&self) -> usize {
        self.0.as_ref().map_or(0, |node| Arc::as_ptr(node).addr())
    }
}
