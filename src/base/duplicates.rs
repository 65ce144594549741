//! Finds equal payloads. A payload is read in full only if another one begins the same way.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Payload, parallel};

/// Most weights differ within this many bytes.
const PREFIX: usize = 256;
/// From this many bytes on, fingerprints are taken on all cores.
const LARGE: usize = 1 << 20;

/// For each item, the position of the first one that has the same key and the same data.
pub fn first_equals<K: Hash + Eq + Sync>(items: &[(K, &Payload)]) -> Vec<usize> {
    let start = |(key, data): &(K, &Payload)| {
        FxBuildHasher.hash_one((key, data.len(), data.range(0, data.len().min(PREFIX))))
    };
    let mut starts: Vec<_> = items.iter().map(start).zip(0..).collect();
    starts.sort_unstable();
    let groups = starts.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1);
    let alike: Vec<(u64, usize)> = groups.flatten().copied().collect();

    // Many items can be handles on one range, which is then read once.
    let data = alike.iter().map(|&(_, position)| items[position].1);
    let distinct: FxHashMap<_, _> = data.map(|data| (data.identity(), data)).collect();
    let is_large = distinct.values().map(|data| data.len()).sum::<usize>() > LARGE;
    let fingerprint = |(identity, data): (_, &Payload)| (identity, data.fingerprint().0);
    let fingerprints = parallel::map(distinct.into_iter().collect(), is_large, fingerprint);
    let fingerprints: FxHashMap<_, _> = fingerprints.into_iter().collect();

    let mut firsts: Vec<_> = (0..items.len()).collect();
    let (mut by_fingerprint, mut by_identity) = (FxHashMap::default(), FxHashMap::default());
    for (start, position) in alike {
        let (key, data) = &items[position];
        firsts[position] = *by_identity.entry((key, data.identity())).or_insert_with(|| {
            let fingerprint = (start, fingerprints[&data.identity()]);
            let first = *by_fingerprint.entry(fingerprint).or_insert(position);
            if items[first] == items[position] { first } else { position }
        });
    }
    firsts
}

#[test]
fn equal_data_under_equal_keys_is_found() {
    let long = |last| Payload::from([vec![7; PREFIX], vec![last]].concat());
    let (one, other, copy) = (long(1), long(2), long(1));
    let items = [('a', &one), ('a', &other), ('b', &one), ('a', &copy), ('b', &one)];
    assert_eq!(first_equals(&items), [0, 1, 2, 0, 2]);
}
