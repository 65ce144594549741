//! Locations, and the aliases that stand for them.

use rustc_hash::FxHashMap;

use super::printer::Printer;
use crate::base::ByteString;
use crate::ir::{Attribute, Function, Location, LocationKind, Module};

/// An alias for each distinct location, numbered as MLIR does: by depth, then by first use.
#[derive(Default)]
pub struct Aliases {
    entries: Vec<AliasedLocation>,
    by_identity: FxHashMap<usize, usize>,
    by_content: FxHashMap<LocationKey, usize>,
    visits: usize,
}

struct AliasedLocation {
    location: Location,
    depth: usize,
    first_visit: usize,
    number: usize,
    /// Whether it is defined before the module. MLIR lets only the location of an operation use an
    /// alias that is defined further down.
    comes_first: bool,
}

/// The content of a location. Each child is given by its position in `Aliases::entries`.
#[derive(PartialEq, Eq, Hash)]
enum LocationKey {
    Unknown,
    File { name: ByteString, line: u32, column: u32 },
    Name { name: ByteString, children: Vec<usize> },
    CallSite { children: Vec<usize> },
    Fused { metadata: Option<Attribute>, children: Vec<usize> },
}

/// The children that the text of a location shows.
fn shown_children(location: &Location) -> &[Location] {
    match location.kind() {
        LocationKind::Name { child, .. } if child.is_unknown() => &[],
        kind => kind.children(),
    }
}

/// The location of the arguments of a block, which the IR does not keep apart.
pub fn of_arguments(function: &Function, block: crate::ir::BlockId) -> &Location {
    function.parent_op(block).map_or(&function.location, |op| function.op(op).location())
}

impl Aliases {
    /// With `all`, every location gets an alias. Otherwise unknown ones get none, as they are not
    /// printed.
    pub fn of(module: &Module, all: bool) -> Self {
        let mut aliases = Self::default();
        let mut add = |location: &Location, comes_first: bool| {
            if all || !location.is_unknown() {
                aliases.visit(location, comes_first || !all);
            }
        };
        add(&module.location, false);
        for function in &module.functions {
            add(&function.location, !function.arguments(function.body()).is_empty());
            for op in function.walk().map(|op| function.op(op)) {
                add(
                    op.location(),
                    op.regions().iter().any(|&block| !function.arguments(block).is_empty()),
                );
            }
        }
        let mut order: Vec<_> = aliases.entries.iter_mut().collect();
        order.sort_by_key(|alias| (alias.depth, alias.first_visit));
        order.into_iter().enumerate().for_each(|(number, alias)| alias.number = number);
        aliases
    }

    fn visit(&mut self, location: &Location, comes_first: bool) -> usize {
        // A known location is visited again only to move it and its children before the module.
        if let Some(&index) = self.by_identity.get(&location.identity())
            && (self.entries[index].comes_first || !comes_first)
        {
            return index;
        }
        self.visits += 1;
        let first_visit = self.visits;
        let children: Vec<_> =
            shown_children(location).iter().map(|child| self.visit(child, comes_first)).collect();
        let depth = children.iter().map(|&child| self.entries[child].depth + 1).max().unwrap_or(0);
        let content = match location.kind() {
            LocationKind::Unknown => LocationKey::Unknown,
            LocationKind::File { name, line, column } => {
                LocationKey::File { name: name.clone(), line: *line, column: *column }
            }
            LocationKind::Name { name, .. } => LocationKey::Name { name: name.clone(), children },
            LocationKind::CallSite(_) => LocationKey::CallSite { children },
            LocationKind::Fused { metadata, .. } => {
                LocationKey::Fused { metadata: metadata.clone(), children }
            }
        };
        let index = *self.by_content.entry(content).or_insert(self.entries.len());
        if index == self.entries.len() {
            self.entries.push(AliasedLocation {
                location: location.clone(),
                depth,
                first_visit,
                number: 0,
                comes_first,
            });
        }
        self.entries[index].comes_first |= comes_first;
        self.by_identity.insert(location.identity(), index);
        index
    }
}

impl Printer<'_> {
    /// The definitions that stand before the module, or those after it, a line each.
    pub fn alias_definitions(&mut self, aliases: &Aliases, first: bool) {
        let mut entries: Vec<_> =
            aliases.entries.iter().filter(|alias| alias.comes_first == first).collect();
        entries.sort_by_key(|alias| alias.number);
        for alias in entries {
            self.location(&alias.location, aliases)
                .put(" = loc(")
                .spelled_location(&alias.location, aliases)
                .put(")\n");
        }
    }

    /// The alias of a location, or if it has none, the location itself.
    pub fn location(&mut self, location: &Location, aliases: &Aliases) -> &mut Self {
        match aliases
            .by_identity
            .get(&location.identity())
            .map(|&index| aliases.entries[index].number)
        {
            Some(0) => self.put("#loc"),
            Some(number) => self.put("#loc").number(number),
            None => self.spelled_location(location, aliases),
        }
    }

    pub fn spelled_location(&mut self, location: &Location, aliases: &Aliases) -> &mut Self {
        match location.kind() {
            LocationKind::Unknown => self.put("unknown"),
            LocationKind::File { name, line, column } => {
                self.string(name).put(":").number(*line).put(":").number(*column)
            }
            LocationKind::Name { name, child } => self.named_location(name, child, aliases),
            LocationKind::CallSite([callee, caller]) => self
                .put("callsite(")
                .location(callee, aliases)
                .put(" at ")
                .location(caller, aliases)
                .put(")"),
            LocationKind::Fused { metadata, parts } => {
                self.put("fused");
                if let Some(metadata) = metadata {
                    self.put("<").attribute(metadata).put(">");
                }
                self.put("[").list(parts, |out, part| out.location(part, aliases)).put("]")
            }
        }
    }

    pub fn named_location(
        &mut self,
        name: &[u8],
        child: &Location,
        aliases: &Aliases,
    ) -> &mut Self {
        self.string(name);
        if child.is_unknown() { self } else { self.put("(").location(child, aliases).put(")") }
    }
}
