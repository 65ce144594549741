//! Limits the size of text without aliases, in which a shared location is spelled out at each use.

use rustc_hash::FxHashMap;

use super::attribute_text;
use super::location::of_arguments;
use crate::base::{Result, limits};
use crate::ir::{Location, LocationKind, Module};

/// About what an operation takes without its location.
const LINE: usize = 256;

pub fn check_size(module: &Module) -> Result<()> {
    let mut sizes = LocationSizes::default();
    let (mut lines, mut total) = (0usize, 0usize);
    let mut add = |location: &Location, times: usize| {
        lines += times;
        total = total.saturating_add(sizes.of(location).saturating_mul(times));
    };
    add(&module.location, 1);
    for function in &module.functions {
        add(&function.location, 1 + function.arguments(function.body()).len());
        for op in function.walk().map(|op| function.op(op)) {
            add(op.location(), 1);
            for &block in op.regions() {
                add(of_arguments(function, block), function.arguments(block).len());
            }
        }
    }
    limits::text_expansion(sizes.distinct.saturating_add(lines.saturating_mul(LINE))).check(total)
}

#[derive(Default)]
struct LocationSizes {
    /// How long each location is when it is spelled out, by its identity.
    spelled: FxHashMap<usize, usize>,
    /// How long the definitions of all aliases would be.
    distinct: usize,
}

impl LocationSizes {
    fn of(&mut self, location: &Location) -> usize {
        const PUNCTUATION: usize = 16;
        if let Some(&size) = self.spelled.get(&location.identity()) {
            return size;
        }
        let own = PUNCTUATION
            + match location.kind() {
                LocationKind::File { name, .. } | LocationKind::Name { name, .. } => name.len(),
                LocationKind::Fused { metadata: Some(metadata), .. } => {
                    attribute_text(metadata).len()
                }
                _ => 0,
            };
        self.distinct += own;
        let children = location.kind().children().iter();
        let size = children.fold(own, |size, child| size.saturating_add(self.of(child)));
        self.spelled.insert(location.identity(), size);
        size
    }
}
