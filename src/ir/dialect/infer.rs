//! The result type of a binary op whose operands broadcast.

use crate::base::{Result, invalid};
use crate::ir::{ElementRepr, Function, OperationState, Type};
use crate::model::TensorType;
use crate::ops::{self, BinaryResult};

pub fn result_type(function: &Function, state: &OperationState) -> Result<Type> {
    let name = &state.name;
    let Some(inference) = ops::for_name(name).and_then(|def| def.inference) else {
        return Err(invalid!("the result type of {name} cannot be inferred; give it"));
    };
    let types = state.operands.iter().filter_map(|operand| function.values.get(operand.index()));
    let [left, right] = types.map(|value| &value.ty).collect::<Vec<_>>()[..] else {
        return Err(invalid!("{name} takes two operands of this function"));
    };
    if let Some((left, right)) = left.storage().zip(right.storage()).filter(|(a, b)| a != b) {
        return Err(invalid!("the operands of {name} differ in type: {left} and {right}"));
    }
    let ty = left.broadcast(right).map_err(|error| error.within(name))?;
    Ok(match inference {
        BinaryResult::SameElement => ty,
        BinaryResult::Bool => ty.with_element(ElementRepr::Plain(TensorType::Bool)),
    })
}
