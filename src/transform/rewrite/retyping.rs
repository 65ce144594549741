//! Changes the type of a tensor, wherever the IR repeats it.

use super::{Rewriter, validation};
use crate::base::{Result, invalid, unsupported};
use crate::convert::derive;
use crate::ir::{Elements, Type, ValueId};

impl Rewriter<'_> {
    /// Changes the type of a tensor. The data of a constant must fit the new one.
    pub fn set_type(&mut self, value: ValueId, ty: Type) -> Result<()> {
        validation::check_type(&ty)?;
        let tensor = self.tensor(value)?;
        if tensor.defining_constant().is_some() {
            return self.set_constant_type(tensor.id(), ty);
        }
        let (function, mut values) = (self.function(), tensor.values());
        let producer = tensor.producer();
        if let Some(producer) = producer {
            // The operation in a control node has a result of its own.
            let position = producer.results().position(|result| result == tensor.id());
            values.extend(position.and_then(|at| function.op(producer.id()).result(at)));
        }
        let repeated = producer
            .and_then(|op| Some((op.id(), op.operation().def()?.dialect.repeats_result_type_in?)));
        let function = self.function_mut();
        values.into_iter().for_each(|value| function.set_type(value, ty.clone()));
        if let Some((op, name)) = repeated {
            function.op_mut(op).attributes.set(name, ty);
        }
        Ok(())
    }

    fn set_constant_type(&mut self, value: ValueId, ty: Type) -> Result<()> {
        let tensor = self.tensor(value)?;
        let stored = tensor.stored()?;
        let state = match tensor.constant() {
            _ if stored.is_variable => derive::constant::variable(ty),
            Some(_) => {
                let elements = Elements::unchecked(ty, tensor.data(&stored)?);
                if !elements.fits() && elements.strings().is_none() {
                    return Err(invalid!("the constant's data does not fit the new type"));
                }
                derive::constant::dense(elements)
            }
            None => return Err(unsupported!("a sparse or external constant cannot be retyped")),
        };
        let (readers, values): (Vec<_>, _) = (tensor.readers().collect(), tensor.values());
        let range =
            tensor.range_ops().last().map(|&op| self.function().op(op).attributes().clone());

        // The constant is changed in place, so that its handle stays. Its other values go.
        let function = self.function_mut();
        for (old, reader) in readers {
            function.replace_operand(reader, old, value);
        }
        let Some(op) = function.definition(value) else { return Ok(()) };
        function.set_type(value, state.result_types[0].clone());
        function.change_overrides(value, |overrides| overrides.widened = false);
        function.op_mut(op).set_name(state.name);
        function.op_mut(op).attributes = state.attributes;
        self.remove_definitions(&values[1..]);
        self.put_range(value, range);
        Ok(())
    }
}
