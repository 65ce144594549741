//! What an operation takes as an operator: its inputs, intermediates and current record.

use rustc_hash::{FxHashMap, FxHashSet};

use super::listing::{Intermediates, OperatorStep, RareStepParts, Scan};
use crate::base::{Result, invalid, unsupported};
use crate::convert::derive::calls;
use crate::convert::export::source::{Hint, TensorSource};
use crate::ir::Operator;
use crate::ir::record::OperatorRecord;
use crate::ir::{BlockId, Function, OpId, ValueId};
use crate::ops::OpRole;

impl<'a> Scan<'a> {
    #[inline]
    pub(super) fn step(&mut self, outer: OpId, inner: OpId) -> Result<OperatorStep> {
        let site = Operator::new(self.planned.function, inner, outer);
        match site.def.role {
            OpRole::Builtin | OpRole::Custom | OpRole::UnknownBuiltin | OpRole::NamedCustom => {}
            OpRole::Call => {
                return Err(unsupported!("a model has no calls, except as the whole of a region"));
            }
            _ => {
                return Err(invalid!("it has the wrong operands or results, or cannot stand here"));
            }
        }
        let record = site.current_record()?;
        let inputs = site.input_count_with(record)?;
        site.op.operands()[..inputs].iter().try_for_each(|&operand| self.read(operand))?;
        let is_rare = site.def.dialect.captures() || site.def.storage.has_intermediates;
        let rare = is_rare.then(|| self.rare(site, record)).transpose()?;
        Ok(OperatorStep { outer, inner, has_record: record.is_some(), inputs: inputs as u32, rare })
    }

    fn rare(
        &mut self,
        site: Operator<'a>,
        record: Option<&OperatorRecord>,
    ) -> Result<Box<RareStepParts>> {
        let mut rare = Box::new(RareStepParts::default());
        if site.def.dialect.captures() {
            rare.passed = match calls::passed_to_calls(site.function, site.def, site.op) {
                Some(passed) => passed.to_vec(),
                None => {
                    let captured = calls::captured(site, |value| self.planned.usage.source(value));
                    record
                        .and_then(|record| self.recorded_captures(record, &captured))
                        .unwrap_or(captured)
                }
            };
            rare.passed.iter().try_for_each(|&value| self.read(value))?;
        }
        if site.def.storage.has_intermediates && !self.keeps_intermediates(site, record)? {
            let positions = site.intermediate_types().map(|(name, ty)| {
                let position = self.list(TensorSource::Intermediate(ty));
                self.unnamed.push((Some(position), Hint::Fixed(name)));
                position
            });
            rare.intermediates = Intermediates::Derived(positions.collect());
        }
        Ok(rare)
    }

    /// Whether the recorded intermediates have the types that the op shows, and are all still there.
    fn keeps_intermediates(
        &mut self,
        site: Operator<'_>,
        record: Option<&OperatorRecord>,
    ) -> Result<bool> {
        let Some((indices, basis)) = record.and_then(|record| record.intermediates.as_ref()) else {
            return Ok(false);
        };
        let present = self
            .recorded_indices
            .get_or_insert_with(|| recorded_indices(site.function, self.block));
        let is_lost =
            |&index: &i32| u32::try_from(index).is_ok_and(|index| !present.contains(&index));
        Ok(*basis == site.intermediates_basis()? && !indices.iter().any(is_lost))
    }

    /// The values that the record says are passed, if they cover all that are `captured`.
    fn recorded_captures(
        &self,
        record: &OperatorRecord,
        captured: &[ValueId],
    ) -> Option<Vec<ValueId>> {
        let index = |&value: &ValueId| {
            let source = self.sources[self.position(value)? as usize];
            Some((source.index(self.planned.function)?, value))
        };
        let mut needed: FxHashMap<u32, ValueId> =
            captured.iter().map(index).collect::<Option<_>>()?;
        let is_distinct = needed.len() == captured.len();
        let value = |&index: &i32| {
            needed.remove(&(index as u32)).or(self.by_index.as_ref()?.get(&(index as u32)).copied())
        };
        let passed = record.passed.as_ref()?.iter().map(value).collect();
        if is_distinct && needed.is_empty() { passed } else { None }
    }
}

fn recorded_indices(function: &Function, block: BlockId) -> FxHashSet<u32> {
    let values = function.values_in(block);
    let spares = function.block(block).record.spares.iter().map(|spare| spare.index);
    values.filter_map(|value| function.value(value).record.index()).chain(spares).collect()
}
