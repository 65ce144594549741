//! Makes any change to a module all-or-nothing, at a cost that grows with what is changed.

use super::function::Checkpoint;
use super::{Function, Module};

impl Module {
    /// Runs `edit`, and takes back all that it did if it fails. Transactions do not nest.
    pub(crate) fn transaction<T, E>(
        &mut self,
        edit: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let functions = std::mem::take(&mut self.functions);
        let all_but_functions = self.clone();
        self.functions = functions;
        self.touch();
        for (position, function) in self.functions.iter_mut().enumerate() {
            function.set_checkpoint(position);
        }

        let result = edit(self);
        let removed = std::mem::take(&mut self.removed);
        if result.is_ok() {
            self.functions.iter_mut().for_each(Function::commit);
        } else {
            let current = std::mem::replace(self, all_but_functions).functions;
            let mut old: Vec<_> =
                current.into_iter().chain(removed).filter_map(Function::roll_back).collect();
            old.sort_by_key(|(position, _)| *position);
            self.functions = old.into_iter().map(|(_, function)| function).collect();
        }
        result
    }

    /// Removes the functions for whose positions `keep` is false.
    pub(crate) fn retain_functions(&mut self, keep: impl Fn(usize) -> bool) {
        for (position, function) in std::mem::take(&mut self.functions).into_iter().enumerate() {
            if keep(position) {
                self.functions.push(function);
            } else if function.checkpoint.is_some() {
                self.removed.push(function);
            }
        }
    }
}

impl Function {
    fn set_checkpoint(&mut self, position: usize) {
        self.checkpoint = Some(Box::new(Checkpoint {
            position,
            name: self.name.clone(),
            is_private: self.is_private,
            is_entry: self.is_entry,
            attributes: self.attributes.clone(),
            overrides: self.overrides.clone(),
        }));
        self.operations.set_checkpoint();
        self.values.set_checkpoint();
        self.blocks.set_checkpoint();
    }

    fn commit(&mut self) {
        self.checkpoint = None;
        self.operations.commit();
        self.values.commit();
        self.blocks.commit();
    }

    /// The function as it was and its position then, or `None` if it was added since.
    fn roll_back(mut self) -> Option<(usize, Self)> {
        let position;
        Checkpoint {
            position,
            name: self.name,
            is_private: self.is_private,
            is_entry: self.is_entry,
            attributes: self.attributes,
            overrides: self.overrides,
        } = *self.checkpoint.take()?;
        self.operations.roll_back();
        self.values.roll_back();
        self.blocks.roll_back();
        self.lookup.take();
        Some((position, self))
    }
}
