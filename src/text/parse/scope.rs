//! The values that the names in a function stand for.

use rustc_hash::FxHashMap;

use super::ast::Name;
use crate::ir::ValueId;

/// The first of the values that share a name, and how many there are.
type Group = (ValueId, u32);

pub struct NamedValues<'t> {
    /// Printers number values from 0, so that most names need no hashing.
    numbered: Vec<Option<Group>>,
    others: FxHashMap<Name<'t>, Option<Group>>,
}

impl<'t> NamedValues<'t> {
    pub fn new(op_count: usize) -> Self {
        Self { numbered: vec![None; op_count], others: FxHashMap::default() }
    }

    #[inline]
    pub fn get(&self, name: Name<'t>) -> Option<Group> {
        match name {
            Name::Number(number) if (number as usize) < self.numbered.len() => {
                self.numbered[number as usize]
            }
            _ => *self.others.get(&name)?,
        }
    }

    /// Returns what the name stood for before.
    #[inline]
    pub fn set(&mut self, name: Name<'t>, group: Option<Group>) -> Option<Group> {
        match name {
            Name::Number(number) if (number as usize) < self.numbered.len() => {
                std::mem::replace(&mut self.numbered[number as usize], group)
            }
            _ => self.others.insert(name, group)?,
        }
    }
}
