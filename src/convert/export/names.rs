//! Names the tensors that have none, as LiteRT's converter would.

use rustc_hash::FxHashMap;

use super::draft::Draft;
use super::options::ExportOptions;
use super::source::Hint;
use crate::base::ByteString;
use crate::ir::{Location, LocationKind, Module, Operation};

/// The most bytes that a new name copies from another, since one long name may be copied often.
const LONGEST: usize = 4096;

pub fn assign(drafts: &mut [Draft<'_>], options: &ExportOptions) {
    if drafts.iter().all(|draft| draft.unnamed.is_empty()) {
        return;
    }
    let given = drafts.iter().flat_map(|draft| &draft.subgraph.tensors).map(|tensor| &tensor.name);
    let counts = given.filter(|name| !name.is_empty()).map(|name| (name.clone(), 1)).collect();
    let mut names = UniqueNames { counts, next_number: options.numbered_names.then_some(0) };
    for Draft { subgraph, unnamed, order, .. } in drafts {
        for &(index, hint) in unnamed.iter() {
            let name = match hint {
                Hint::Argument(position) if subgraph.name == Module::MAIN => {
                    format!("arg{position}").into()
                }
                Hint::Argument(position) => {
                    [clipped(&subgraph.name), format!("_arg{position}").as_bytes()].concat().into()
                }
                Hint::Result(op, result) => names.for_result(op, result),
                Hint::Fixed(name) => names.unique(name.into()),
                Hint::Verified(op, position) => {
                    names.for_result(op, 0);
                    let index = order.index(Some(position));
                    let checked = &subgraph.tensors[index as usize].name;
                    [b"NumericVerify/", clipped(checked), format!(":{index}").as_bytes()]
                        .concat()
                        .into()
                }
            };
            if let Some(tensor) = subgraph.tensors.get_mut(index as usize) {
                tensor.name = name;
            }
        }
    }
}

struct UniqueNames {
    /// For each name in use, the next suffix to try.
    counts: FxHashMap<ByteString, usize>,
    next_number: Option<usize>,
}

impl UniqueNames {
    fn for_result(&mut self, op: &Operation, result: usize) -> ByteString {
        let wanted = match (&mut self.next_number, result) {
            (Some(number), _) => std::mem::replace(number, *number + 1).to_string().into(),
            (None, 0) => from_location(op.location()).unwrap_or_else(|| op.name().clone()),
            (None, _) => from_location(op.location())
                .unwrap_or_else(|| format!("{}:{result}", op.name()).into()),
        };
        self.unique(wanted)
    }

    fn unique(&mut self, wanted: ByteString) -> ByteString {
        let mut name = wanted.clone();
        while self.counts.contains_key(&name) {
            let count = self.counts.entry(wanted.clone()).or_insert(1);
            name = [&wanted, count.to_string().as_bytes()].concat().into();
            *count += 1;
        }
        self.counts.insert(name.clone(), 1);
        name
    }
}

/// The names in a location, joined by semicolons.
fn from_location(location: &Location) -> Option<ByteString> {
    let (mut names, mut pending, mut length) = (Vec::new(), vec![location], 0);
    while length < LONGEST
        && let Some(location) = pending.pop()
    {
        match location.kind() {
            LocationKind::Name { name, .. } => {
                // What follows an `@` is a function, and a name that ends in a colon is an op type.
                let name = clipped(name).split(|&byte| byte == b'@').next().unwrap_or_default();
                if !name.ends_with(b":") {
                    names.push(name);
                }
                length += name.len() + 1;
            }
            LocationKind::CallSite([callee, _]) => pending.push(callee),
            LocationKind::Fused { parts, .. } => pending.extend(parts.iter().rev()),
            LocationKind::Unknown | LocationKind::File { .. } => {
                names.push(b"");
                length += 1;
            }
        }
    }
    names.iter().any(|name| !name.is_empty()).then(|| names.join(&b';').into())
}

fn clipped(name: &[u8]) -> &[u8] {
    &name[..name.len().min(LONGEST)]
}
