//! Makes an LSTM the one form that every runtime has: over a sequence, with all four gates.

use crate::ir::{OperationState, Operator};
use crate::model::schema::tflite::BuiltinOperator::LSTM;
use crate::transform::optimize::patch::Patch;
use crate::transform::optimize::rule::{Rule, lowering};
use crate::transform::reading::require;

const SEQUENCE_LSTM: &str = "tfl.unidirectional_sequence_lstm";

pub const RULES: &[Rule] =
    &[lowering("plain-lstm", &["tfl.lstm", SEQUENCE_LSTM], lstm).rounding_floats()];

/// What the input gate has, and the same of the forget gate.
const COUPLED: [[&str; 2]; 3] = [
    ["input_to_input_weights", "input_to_forget_weights"],
    ["recurrent_to_input_weights", "recurrent_to_forget_weights"],
    ["input_gate_bias", "forget_gate_bias"],
];

fn lstm(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let (input, output, options) = (op.input(0)?, op.output(0)?, op.options().ok()?);
    let is_coupled = op.input_named(COUPLED[0][0]).is_none();
    let has_short_list = op.op.record().is_some_and(|record| record.input_count.is_some());
    require(input.is_float() && !op.is_hybrid() && (op.is(LSTM) || is_coupled || has_short_list))?;
    let mut inputs = patch.inputs_of(op);
    inputs.resize(*op.def.operands.count().end(), patch.left_out());
    if is_coupled {
        // Without an input gate, the cell takes in as much as it forgets: the logistic of the negative.
        for [missing, twin] in COUPLED {
            inputs[op.def.operands.position(missing)?] =
                patch.wire(op.input_named(twin)?).map("tfl.neg");
        }
        require(
            op.input_named("cell_to_forget_weights").is_none()
                && op.input_named("forget_layer_norm_coefficients").is_none(),
        )?;
    }
    let (mut shape, steps_first) =
        (output.sizes()?.to_vec(), options.flag("time_major").unwrap_or(true));
    if op.is(LSTM) {
        inputs[0] = inputs[0].reshape(&[&[1], input.sizes()?].concat());
        shape.insert(0, 1);
    }
    let state = OperationState::new(SEQUENCE_LSTM)
        .attribute("time_major", steps_first)
        .attribute("fused_activation_function", options.case("fused_activation_function")?)
        .attribute("cell_clip", options.float("cell_clip")?)
        .attribute("proj_clip", options.float("proj_clip")?)
        .result_types([output.ty().with_shape(&shape)]);
    require(options.flag("diagonal_recurrent_tensors") != Some(true))?;
    patch.replace([patch.add(state, &inputs).reshape(output.sizes()?)])
}
