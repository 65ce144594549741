//! Collects differences, and finds those between two trees of values.

use std::fmt::Display;

use super::pairing::Pairing;
use super::weights::{self, Divergence};
use crate::base::ByteString;
use crate::report::{Change, Difference, Site, Value};

/// A list longer than this is summed up and not shown.
const SHORT_LIST: usize = 8;

/// Writes down differences at a place that both models have.
pub struct Log<'a> {
    differences: &'a mut Vec<Difference>,
    /// Called only when there is something to say, which for most places there is not.
    sites: &'a dyn Fn() -> (Site, Site),
}

impl<'a> Log<'a> {
    pub fn new(differences: &'a mut Vec<Difference>, sites: &'a dyn Fn() -> (Site, Site)) -> Self {
        Self { differences, sites }
    }

    pub fn add(&mut self, change: Change, field: impl Display, message: impl Display) {
        let (old, new) = (self.sites)();
        self.differences.push(Difference {
            change,
            old: Some(old),
            new: Some(new),
            field: field.to_string(),
            message: message.to_string(),
            elements: None,
        });
    }

    /// How many differences there are so far, here and elsewhere.
    pub fn count(&self) -> usize {
        self.differences.len()
    }

    pub fn changed(&mut self, field: impl Display, old: impl Display, new: impl Display) {
        self.add(Change::Changed, field, format_args!("{old} -> {new}"));
    }

    pub fn compare<T: PartialEq + Display>(&mut self, field: &str, old: T, new: T) {
        if old != new {
            self.changed(field, old, new);
        }
    }

    pub fn texts(&mut self, field: &str, old: &ByteString, new: &ByteString) {
        if old != new {
            self.changed(field, format_args!("\"{old}\""), format_args!("\"{new}\""));
        }
    }

    pub fn data(&mut self, field: impl Display, divergence: Option<Divergence>) {
        let Some(Divergence { message, elements }) = divergence else { return };
        self.add(Change::Changed, field, message);
        if let Some(difference) = self.differences.last_mut() {
            difference.elements = elements;
        }
    }

    /// Logs each differing leaf under its dotted path.
    pub fn values(&mut self, path: &str, old: &Value, new: &Value) {
        match (old, new) {
            _ if same(old, new) => {}
            (Value::Map(old), Value::Map(new)) => {
                let dot = if path.is_empty() { "" } else { "." };
                let entries = Pairing::by_key(old, new, |(key, _)| key);
                for ((key, old), (_, new)) in entries.pairs().map(|(a, b)| (&old[a], &new[b])) {
                    self.values(&format!("{path}{dot}{}", key.abridged()), old, new);
                }
                for (change, (key, value)) in entries.singles(old, new) {
                    self.add(change, format_args!("{path}{dot}{}", key.abridged()), value);
                }
            }
            (Value::List(old), Value::List(new)) if old.len() == new.len() && !is_short(old) => {
                self.items(path, old, new);
            }
            (Value::Bytes(old), Value::Bytes(new)) => {
                self.data(path, weights::bytes(&old.clone().into(), &new.clone().into()));
            }
            _ => self.changed(path, old, new),
        }
    }

    fn items(&mut self, path: &str, old: &[Value], new: &[Value]) {
        let differing: Vec<_> = (0..old.len()).filter(|&at| !same(&old[at], &new[at])).collect();
        match differing[..] {
            [first, _, ..] if old.len() > SHORT_LIST => {
                let (count, total, old, new) =
                    (differing.len(), old.len(), &old[first], &new[first]);
                let message = format!("{count} of {total} differ, first [{first}]: {old} -> {new}");
                self.add(Change::Changed, path, message);
            }
            _ => differing
                .iter()
                .for_each(|&at| self.values(&format!("{path}[{at}]"), &old[at], &new[at])),
        }
    }
}

/// A subgraph, an operator or a tensor that only the old model has.
pub fn removed(site: Site, message: String) -> Difference {
    Difference {
        change: Change::Removed,
        old: Some(site),
        new: None,
        field: String::new(),
        message,
        elements: None,
    }
}

/// A subgraph, an operator or a tensor that only the new model has.
pub fn added(site: Site, message: String) -> Difference {
    Difference {
        change: Change::Added,
        old: None,
        new: Some(site),
        field: String::new(),
        message,
        elements: None,
    }
}

fn is_short(items: &[Value]) -> bool {
    let is_small = |item: &Value| !matches!(item, Value::Bytes(_) | Value::List(_) | Value::Map(_));
    items.len() <= SHORT_LIST && items.iter().all(is_small)
}

/// Equality under which a NaN equals itself, and -0 does not equal 0.
fn same(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Float(old), Value::Float(new)) => old.to_bits() == new.to_bits(),
        (Value::List(old), Value::List(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| same(old, new))
        }
        (Value::Map(old), Value::Map(new)) => {
            old.len() == new.len()
                && old.iter().zip(new).all(|(old, new)| old.0 == new.0 && same(&old.1, &new.1))
        }
        _ => old == new,
    }
}
