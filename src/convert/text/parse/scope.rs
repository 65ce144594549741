//! The values that the names in a function stand for.

use rustc_hash::FxHashMap;

use super::ast::ParsedName;
use crate::ir::ValueId;

/// The first of the values that share a name, and how many there are.
type ValueGroup = (ValueId, u32);

#[derive(Default)]
pub struct NamedValues<'t> {
    /// Printers number values from 0, so that most names need no hashing.
    numbered: Vec<Option<ValueGroup>>,
    others: FxHashMap<ParsedName<'t>, Option<ValueGroup>>,
    op_count: usize,
}

impl<'t> NamedValues<'t> {
    /// Makes room for the numbers of `more` operations.
    pub fn reserve(&mut self, more: usize) {
        self.op_count += more;
        if self.op_count <= self.numbered.len() {
            return;
        }
        // Each growth walks all of `others`, so doubling keeps those walks few.
        let len = self.op_count.max(2 * self.numbered.len());
        self.numbered.resize(len, None);
        self.others.retain(|&name, group| match name {
            ParsedName::Number(number) if (number as usize) < len => {
                self.numbered[number as usize] = *group;
                false
            }
            _ => true,
        });
    }

    #[inline]
    pub fn get(&self, name: ParsedName<'t>) -> Option<ValueGroup> {
        match name {
            ParsedName::Number(number) if (number as usize) < self.numbered.len() => {
                self.numbered[number as usize]
            }
            _ => *self.others.get(&name)?,
        }
    }

    /// Returns what the name stood for before.
    #[inline]
    pub fn set(&mut self, name: ParsedName<'t>, group: Option<ValueGroup>) -> Option<ValueGroup> {
        match name {
            ParsedName::Number(number) if (number as usize) < self.numbered.len() => {
                std::mem::replace(&mut self.numbered[number as usize], group)
            }
            _ => self.others.insert(name, group)?,
        }
    }
}
