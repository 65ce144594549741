//! The difference between two tables of one type.

use crate::base::digest::Fingerprint;
use crate::ir::record::Patch;
use crate::model::schema::Table;

impl Patch {
    /// A patch of the fields among `slots` in which `stored` differs from `derived`, if there are
    /// any. `basis` is called with the slots of those fields.
    pub(super) fn between(
        derived: &Table,
        stored: &Table,
        slots: impl IntoIterator<Item = u16>,
        basis: impl FnOnce(&[u16]) -> Fingerprint,
    ) -> Option<Self> {
        let slots: Vec<_> =
            slots.into_iter().filter(|&slot| derived.get(slot) != stored.get(slot)).collect();
        let fields = slots.iter().map(|&slot| (slot, stored.get(slot).clone())).collect();
        (!slots.is_empty()).then(|| Self { table: stored.def(), fields, basis: basis(&slots) })
    }

    pub(super) fn slots(&self) -> Vec<u16> {
        self.fields.iter().map(|(slot, _)| *slot).collect()
    }

    pub(super) fn apply(&self, table: &mut Table) {
        if table.def() == self.table {
            self.fields.iter().for_each(|(slot, value)| table.set(*slot, value.clone()));
        }
    }
}
