//! Names the arguments and results of a function as its `tf.entry_function` says.

use rustc_hash::FxHashSet;

use super::heading::HeadingPlaces;
use crate::base::{ByteString, Warning, warning};
use crate::convert::text::interface::{ENTRY_FUNCTION, SIDES, joined, sides};
use crate::ir::{Attribute, Function, ValueId};

/// This key lists operations of a TensorFlow graph. Converters leave it empty.
const CONTROL_OUTPUTS: &str = "control_outputs";
const KEYS: [&str; 3] = [SIDES[0], SIDES[1], CONTROL_OUTPUTS];

pub fn apply(
    function: &mut Function,
    lists: &Attribute,
    is_imported: bool,
    heading: HeadingPlaces<'_>,
) {
    let Some(lists) = lists.as_dictionary() else {
        return heading.warn_of_type(ENTRY_FUNCTION, "a dictionary");
    };
    heading.warn_of_unknown(lists, &KEYS);
    if lists.get(CONTROL_OUTPUTS).is_some_and(|list| *list != "".into()) {
        let warning = warning!(
            Attribute,
            "`{CONTROL_OUTPUTS}` was ignored, since a model has no place for it"
        );
        heading.warn(CONTROL_OUTPUTS, warning);
    }
    function.is_entry = !lists.is_empty();
    let sides = sides(function);
    // A list that matches the names from the locations is skipped. Those names are exact, while
    // splitting the list would break a name that has a comma in it.
    let lists = [0, 1].map(|side| {
        let list = lists.get(SIDES[side])?.as_string();
        if list.is_none() {
            heading.warn_of_type(SIDES[side], "a string");
        }
        list.filter(|list| **list != joined(function, &sides[side]))
    });
    let mut given = FxHashSet::default();
    for ((side, list), values) in SIDES.into_iter().zip(lists).zip(&sides) {
        let Some(list) = list else { continue };
        let names = list.split(|&byte| byte == b',').filter(|name| !name.is_empty());
        let names: Vec<_> = names.map(|name| ByteString::from(name.trim_ascii())).collect();
        let fits = names.len() == values.len();
        if !fits {
            heading.warn(side, misfit(side, names.len(), values.len(), is_imported));
        }
        // LiteRT ignores a list of the wrong length. But in text with records, the list may be the
        // only place that has a name. So there it still names the values that their locations do
        // not.
        if !fits && !is_imported {
            break;
        }
        for (&value, name) in values.iter().zip(names) {
            if (fits || function.name_of(value).is_none())
                && let Some(lost) = give_name(function, value, name, &mut given)
            {
                heading.warn(side, lost);
            }
        }
    }
}

fn misfit(side: &str, names: usize, values: usize, is_imported: bool) -> Warning {
    let outcome = match is_imported {
        true => "it names only those whose locations do not",
        false => "it and any list after it were ignored",
    };
    warning!(Interface, "`{side}` lists {names} where the function has {values}, so {outcome}")
}

/// Names `value`, unless the lists have named it before. A tensor has only one name, so if it gets
/// two different ones, this returns a warning about the one that was ignored.
fn give_name(
    function: &mut Function,
    value: ValueId,
    name: ByteString,
    given: &mut FxHashSet<ValueId>,
) -> Option<Warning> {
    let old = function.name_of(value).filter(|old| **old != name && !old.is_empty());
    let old = old.map(ByteString::abridged_tensor_name);
    let new = name.abridged_tensor_name();
    if !given.insert(value) {
        return old.map(|old| {
            warning!(
                Interface,
                "the name \"{new}\" was ignored: the same tensor is listed as \"{old}\""
            )
        });
    }
    function.set_name(value, name);
    old.map(|old| {
        warning!(
            Interface,
            "the name \"{old}\" in a location was ignored: its tensor is listed as \"{new}\""
        )
    })
}
