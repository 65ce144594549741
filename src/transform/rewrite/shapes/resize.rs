//! Changes the shape that a file stores for a tensor, and keeps the records that rest on it.

use crate::base::Result;
use crate::convert::derive;
use crate::convert::derive::operator::KnownOptions;
use crate::ir::Operator;
use crate::ir::record::OperatorRecord;
use crate::ir::{OpId, ValueId};
use crate::model::schema::Field;
use crate::transform::rewrite::Rewriter;

impl Rewriter<'_> {
    /// Gives a tensor that is no constant the `shape` that its file is to store. `dimensions` is the
    /// same with -1 for each dynamic size.
    pub(crate) fn set_shape(
        &mut self,
        value: ValueId,
        shape: &[i32],
        dimensions: &[i32],
    ) -> Result<()> {
        let tensor = self.tensor(value)?;
        let (value, old) = (tensor.id(), tensor.stored()?);
        // The dialect shows a variable as a constant, whose type has no dynamic size.
        let is_constant = tensor.defining_constant().is_some();
        let ty = tensor.ty().with_shape(if is_constant { shape } else { dimensions });
        let mut derived = derive::tensor::of_type(&ty)?;
        let producer = tensor.producer().map(Operator::id);
        let options = match producer {
            Some(op) => self.options_that_repeat_shape(op)?,
            None => None,
        };
        self.set_type(value, ty)?;
        if let Some((op, options)) = producer.zip(options) {
            self.record_options(op, &options)?;
        }

        // A file stores both a size and whether it is dynamic. A type holds only one of the two,
        // so the other goes into the record.
        let mut wanted = derived.clone();
        (wanted.shape, wanted.has_rank) = (old.shape, old.has_rank);
        wanted.set_shape(shape, dimensions);
        let patches = derive::overrides::between(&mut derived, &wanted, false, is_constant);
        let function = self.function_mut();
        function.value_mut(value).record.unflagged_rank = !wanted.has_rank;
        function.change_overrides(value, |overrides| {
            overrides.shape = patches.and_then(|patches| patches.shape);
        });
        Ok(())
    }

    /// The options of a `RESHAPE` that has its target in them. Their record goes stale when the
    /// result's shape changes, so the caller must record them again afterwards.
    fn options_that_repeat_shape(&self, op: OpId) -> Result<Option<Field>> {
        let site = self.operator(op)?;
        if site.def.storage.operand_in_options.is_none() {
            return Ok(None);
        }
        let record = site.op.record().and_then(|record| record.options.as_ref());
        let (options, is_current) = site.options_with(record, &mut KnownOptions::default())?;
        Ok(is_current.then_some(options))
    }

    fn record_options(&mut self, op: OpId, options: &Field) -> Result<()> {
        let site = self.operator(op)?;
        let options = site.record_options(options, &mut KnownOptions::default())?;
        let record = site.op.record().map(|record| OperatorRecord { options, ..record.clone() });
        self.function_mut().op_mut(op).set_record(record.map(Box::new));
        Ok(())
    }
}
