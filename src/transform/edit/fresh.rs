//! Makes up names that nothing has yet.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::ByteString;

/// Old names, each with the one that replaces it.
pub type Renames = FxHashMap<ByteString, ByteString>;

#[derive(Default)]
pub struct FreshNames {
    /// Each name in use, with the last number that was tried after it.
    taken: FxHashMap<ByteString, usize>,
}

impl FreshNames {
    pub fn besides(taken: impl IntoIterator<Item = ByteString>) -> Self {
        Self { taken: taken.into_iter().map(|name| (name, 1)).collect() }
    }

    /// `wanted` if it is free, and else `wanted_2`, `wanted_3` and so on.
    pub fn claim(&mut self, wanted: &[u8]) -> ByteString {
        self.claim_numbered_at(wanted, wanted.len())
    }

    /// Like [`Self::claim`], with the number before the file's extension.
    pub fn claim_file(&mut self, wanted: &[u8]) -> ByteString {
        let dot = wanted.iter().rposition(|&byte| byte == b'.');
        self.claim_numbered_at(wanted, dot.unwrap_or(wanted.len()))
    }

    fn claim_numbered_at(&mut self, wanted: &[u8], at: usize) -> ByteString {
        let mut name = ByteString::from(wanted);
        while self.taken.contains_key(&name) {
            let number = self.taken.entry(wanted.into()).or_default();
            *number += 1;
            name = [&wanted[..at], format!("_{number}").as_bytes(), &wanted[at..]].concat().into();
        }
        self.taken.insert(name.clone(), 1);
        name
    }
}

/// A fresh name for each of `others` that is among the names that are `kept`.
pub fn renames(kept: Vec<ByteString>, others: Vec<ByteString>) -> Renames {
    let mut fresh = FreshNames::besides(kept.iter().chain(&others).cloned());
    let mut contested = FxHashSet::from_iter(kept);
    let clashing = others.into_iter().filter(|name| contested.remove(name));
    clashing.map(|name| (name.clone(), fresh.claim(&name))).collect()
}

#[test]
fn a_new_name_is_free_on_both_sides() {
    let names = |names: &[&str]| names.iter().map(|&name| name.into()).collect();
    let found = renames(names(&["a", "a_2", "b"]), names(&["a", "a", "a_3", "c"]));
    assert_eq!(found, Renames::from_iter([("a".into(), "a_4".into())]));
    assert_eq!(FreshNames::besides(names(&["a.b.txt"])).claim_file(b"a.b.txt"), "a.b_2.txt");
}
