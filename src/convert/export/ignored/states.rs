//! The value that the dialect shows for a variable, such as the state of an LSTM.
//!
//! A runtime resets a variable itself, and refuses one that has data. Import fills each variable
//! with its number in the model, as LiteRT does. Any other value was written on purpose, so export
//! warns that it is ignored.

use crate::base::{Shortlist, Warning, warning};
use crate::convert::derive::constant::placeholder;
use crate::convert::derive::tensor::constant;
use crate::convert::export::draft::Draft;
use crate::convert::export::plan::ExportPlan;
use crate::ir::dialect;
use crate::ir::{Attribute, Function, ValueId};
use crate::ops::names::attribute::{COMPRESSED_DATA, VALUE};

pub fn states(plan: &ExportPlan<'_>, drafts: &[Draft<'_>]) -> Vec<Warning> {
    // Each variable with the place of its subgraph in the model that the text was printed from.
    let mut variables = Vec::new();
    for draft in drafts {
        let position = draft.origins.function;
        let place = if plan.is_imported { draft.index } else { position };
        let tensors = draft.subgraph.tensors.iter().zip(&draft.origins.tensors);
        let values =
            tensors.filter(|(tensor, _)| tensor.is_variable).filter_map(|(_, value)| *value);
        let values = values.filter(|&value| constant(plan.functions[position], value).is_some());
        variables.extend(values.map(|value| (place, position, value)));
    }
    variables.sort_by_key(|&(place, _, value)| (place, value.index()));

    let mut warnings = Shortlist::default();
    for (number, (_, position, value)) in variables.into_iter().enumerate() {
        let function = plan.functions[position];
        let Some(op) = function.definition(value) else { continue };
        // Cutting an imported module leaves gaps in the numbers. That is nobody's edit, so there
        // only the operations that were parsed from text are checked.
        let is_written = !plan.is_imported || op.index() < function.text_offsets.len();
        if is_written && !has_placeholder(function, value, number) {
            warnings.add(|| {
                warning!(Attribute, "`{VALUE}` was ignored, since a variable always starts at zero")
                    .within(dialect::describe(function, op))
                    .within(dialect::describe_function(function))
            });
        }
    }
    warnings.finish()
}

fn has_placeholder(function: &Function, value: ValueId, number: usize) -> bool {
    let op = constant(function, value).filter(|op| op.attribute(COMPRESSED_DATA).is_none());
    let Some(shown) = op.and_then(|op| op.attribute(VALUE)).and_then(Attribute::as_elements) else {
        return true;
    };
    let is_all = |number| placeholder(shown.ty().clone(), number).data == shown.data;
    let zero_point = function.type_of(value).quantization().next();
    shown.data.is_empty()
        || is_all(number)
        || is_all(0)
        || zero_point.is_some_and(|(_, zero_point)| is_all(zero_point as usize))
}
