//! Phrases that the messages of many rules share.

use crate::model::TensorType;
use crate::ops::facts::types::{self, TypeSet};

/// As in `1 input` or `2 inputs`.
pub fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {noun}s"),
    }
}

/// As in `A, B or C`, where `conjunction` is `or`.
pub fn listed(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// As in `FLOAT32, INT8, INT16 or UINT8`: by family, and then from narrow to wide.
pub fn any_of(types: TypeSet) -> String {
    let family = |ty: &TensorType| ty.to_string().split(char::is_numeric).next().map(str::to_owned);
    let mut members: Vec<_> = types::members(types).collect();
    members.sort_by_cached_key(|ty| (family(ty), ty.bits()));
    listed(members.iter().map(TensorType::to_string), "or")
}
