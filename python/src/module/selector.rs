//! The tensors that an edit is given, as the text by which the library finds them.

use std::collections::{HashMap, HashSet};

use pyo3::prelude::*;
use tflir::{ByteString, Warning};

use super::Module;
use crate::errors::{Result, warn};
use crate::handles::Value;
use crate::names::borrowed;
use crate::state::State;

#[derive(Clone, FromPyObject)]
pub enum Selector {
    Text(String),
    Handle(Value),
}

impl Module {
    /// Runs an edit that takes tensors by name. It gets one string for each of `selectors`. A value
    /// without a name is given one first.
    pub(super) fn edit_tensors(
        &self,
        py: Python<'_>,
        selectors: &[Selector],
        edit: impl FnOnce(&mut tflir::Module, &[&str]) -> tflir::Result<Vec<Warning>> + Send,
    ) -> Result<()> {
        let values = self.own_values(selectors)?;
        let spell_and_edit = |state: &mut State| {
            let spellings = spell(state, selectors)?;
            state.edit(|module| edit(module, &borrowed(&spellings)))
        };
        let warnings = self.0.change_slowly(py, |state| {
            let is_named = |value: &&Value| value.in_state(state).is_ok_and(|t| t.name().is_some());
            if values.iter().all(is_named) {
                return spell_and_edit(state);
            }
            // The new names are given in a copy, so that an edit that fails leaves none behind.
            let mut named = state.clone();
            give_names(&mut named, &values)?;
            let warnings = spell_and_edit(&mut named)?;
            *state = named;
            Ok(warnings)
        })?;
        warn(py, &warnings)
    }

    /// The handles among `selectors`, which must be this model's.
    pub(super) fn own_values<'a>(&self, selectors: &'a [Selector]) -> Result<Vec<&'a Value>> {
        let values: Vec<_> = selectors.iter().filter_map(Selector::handle).collect();
        for value in &values {
            self.handle(value.function.key).require_same(&value.function, "value")?;
        }
        Ok(values)
    }
}

impl Selector {
    fn handle(&self) -> Option<&Value> {
        match self {
            Self::Text(_) => None,
            Self::Handle(value) => Some(value),
        }
    }
}

/// For each selector, the text by which the library finds its tensor. The handles among `selectors`
/// must belong to the model that has `state`.
pub(super) fn spell(state: &State, selectors: &[Selector]) -> Result<Vec<String>> {
    let values = selectors.iter().filter_map(Selector::handle);
    let tensors = values.map(|value| value.in_state(state)).collect::<Result<Vec<_>>>()?;
    let mut spelled = state.module().spell(&tensors)?.into_iter();
    let spelling = |selector: &Selector| match selector {
        Selector::Text(text) => Some(text.clone()),
        Selector::Handle(_) => spelled.next(),
    };
    Ok(selectors.iter().filter_map(spelling).collect())
}

/// Gives each unnamed value the name of its op, with a number added if that name is taken.
fn give_names(state: &mut State, values: &[&Value]) -> Result<()> {
    let mut taken = names_in(state.module());
    let mut numbers: HashMap<String, usize> = HashMap::new();
    for value in values {
        let tensor = value.in_state(state)?;
        if tensor.name().is_some() {
            continue;
        }
        let stem = tensor.producer().map_or("tensor".to_owned(), |op| op.name().to_string());
        let number = numbers.entry(stem.clone()).or_default();
        let mut name = stem.clone();
        while !taken.insert(name.as_str().into()) {
            *number += 1;
            name = format!("{stem}{number}");
        }
        state.step(value.function.key, |rewriter| Ok(rewriter.set_name(value.id, name)?))?;
    }
    Ok(())
}

fn names_in(module: &tflir::Module) -> HashSet<ByteString> {
    let tensors = module.functions().iter().flat_map(|function| {
        let of_ops = function.operators().flat_map(|op| op.inputs().chain(op.outputs()));
        of_ops.chain(function.input_tensors()).chain(function.output_tensors())
    });
    tensors.filter_map(|tensor| tensor?.name().cloned()).collect()
}
