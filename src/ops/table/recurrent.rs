//! Recurrent ops. The rule of an LSTM checks the types of the operands that its row leaves open.

use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::Count::{Any, Exactly};
use crate::ops::batch::SEQUENCES;
use crate::ops::definition::op;
use crate::ops::rules::{buffers, loading, recurrent};
use crate::ops::types::*;
use crate::ops::version::rules as versions;
use crate::ops::{BiasOperand, OpDef, Regions};

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    op(LSTM, "tfl.lstm").operands(&LSTM_OPERANDS).optional(&LSTM_OPTIONAL)
        .state(&["output_state", "cell_state"]).options(&LSTMOptions).intermediates()
        .regions(Regions::Empty).variant("tfl.basic_lstm")
        .loads(loading::lstm).rule(recurrent::lstm).version(versions::lstm).batches(SEQUENCES)
        .multiplies().takes_any_scale().biases(&LSTM_BIASES)
        .types(types![
            (F32, ANY, T, ANY, F32 | I8 | U8, ANY) -> (F32);
            (I8, ANY, I8, ANY, I8, ANY) -> (I8);
            where T: F32 | I8 | U8
        ])
        .tolerates(types![(ANY, ANY, F32 | I8 | U8, ANY, F32 | I8 | U8, ANY) -> (ANY)]),
    op(LSTM, "tfl.basic_lstm")
        .operands(&["input", "previous_output", "weights", "bias", "previous_state"])
        .results(Exactly(4))
        .result_names(&["activ_output", "state_output", "concat_temp", "activ_temp"])
        .options(&LSTMOptions).intermediates()
        .defaults(&[(LSTMOptions::FUSED_ACTIVATION_FUNCTION, ActivationFunctionType::TANH)])
        .undeclared("asymmetric_quantize_inputs")
        .when(LSTMOptions::KERNEL_TYPE, LSTMKernelType::BASIC).has_effects()
        .loads(loading::lstm).rule(recurrent::basic_lstm).version(versions::lstm).batches(SEQUENCES)
        .multiplies()
        .types(types![(F32) -> (F32); (U8, U8, U8, I32, I16) -> (U8, I16, U8, I16)]),
    op(UNIDIRECTIONAL_SEQUENCE_LSTM, "tfl.unidirectional_sequence_lstm").operands(&LSTM_OPERANDS)
        .optional(&LSTM_OPTIONAL).state(&["output_state", "cell_state"])
        .options(&UnidirectionalSequenceLSTMOptions).intermediates()
        .rule(recurrent::sequence_lstm).version(versions::unidirectional_sequence_lstm)
        .batches(SEQUENCES).multiplies().takes_any_scale().biases(&LSTM_BIASES)
        .types(types![
            (F32, ANY, T, ANY, F32 | I8 | U8, ANY) -> (F32);
            (I8, ANY, I8, ANY, I8, ANY) -> (I8);
            where T: F32 | I8 | U8
        ])
        .tolerates(types![(ANY, ANY, F32 | I8 | U8, ANY, F32 | I8 | U8, ANY) -> (ANY)])
        .micro("AddUnidirectionalSequenceLSTM", types![
            (F32) -> (F32);
            (T, I8, ANY) -> (T);
            where T: I8 | I16
        ]).keeps(704).buffers(buffers::lstm),
    op(BIDIRECTIONAL_SEQUENCE_LSTM, "tfl.bidirectional_sequence_lstm")
        .operands(&BIDIRECTIONAL_LSTM_OPERANDS).optional(&BIDIRECTIONAL_LSTM_OPTIONAL)
        .state(&["fw_output_state", "fw_cell_state", "bw_output_state", "bw_cell_state"])
        .results(Any).result_names(&["fw_output", "bw_output"])
        .options(&BidirectionalSequenceLSTMOptions)
        .rule(recurrent::bidirectional_lstm).version(versions::bidirectional_sequence_lstm)
        .batches(SEQUENCES).multiplies()
        .types(types![(F32, ANY, F32 | I8 | U8, ANY) -> (F32)])
        .tolerates(types![(F32, ANY, F32 | I8 | U8, ANY) -> (ANY)]),
    op(RNN, "tfl.rnn").operands(&["input", "weights", "recurrent_weights", "bias", "hidden_state"])
        .state(&["hidden_state"]).options(&RNNOptions)
        .rule(recurrent::rnn).version(versions::rnn).batches(SEQUENCES).multiplies()
        .types(types![(F32, T, T, F32) -> (F32); where T: F32 | I8 | U8])
        .tolerates(types![(F32, T, T, ANY) -> (ANY); where T: F32 | I8 | U8]),
    op(UNIDIRECTIONAL_SEQUENCE_RNN, "tfl.unidirectional_sequence_rnn")
        .operands(&["input", "weights", "recurrent_weights", "bias", "hidden_state"])
        .state(&["hidden_state"]).options(&SequenceRNNOptions)
        .rule(recurrent::sequence_rnn).version(versions::unidirectional_sequence_rnn)
        .batches(SEQUENCES).multiplies()
        .types(types![(F32, T, T, F32) -> (F32); where T: F32 | I8 | U8])
        .tolerates(types![(F32, T, T, ANY) -> (ANY); where T: F32 | I8 | U8]),
    op(BIDIRECTIONAL_SEQUENCE_RNN, "tfl.bidirectional_sequence_rnn")
        .operands(&[
            "input", "fw_weights", "fw_recurrent_weights", "fw_bias", "fw_hidden_state",
            "bw_weights", "bw_recurrent_weights", "bw_bias", "bw_hidden_state", "aux_input",
            "fw_aux_weights", "bw_aux_weights",
        ])
        .optional(&["aux_input", "fw_aux_weights", "bw_aux_weights"])
        .state(&["fw_hidden_state", "bw_hidden_state"]).results(Any)
        .options(&BidirectionalSequenceRNNOptions)
        .rule(recurrent::bidirectional_rnn).version(versions::bidirectional_sequence_rnn)
        .batches(SEQUENCES).multiplies()
        .types(types![
            (F32, T, T, F32, F32, T, T, F32, F32, F32, T) -> (F32);
            where T: F32 | I8 | U8
        ])
        .tolerates(types![(F32, F32 | I8 | U8, ANY) -> (ANY)]),
    op(SVDF, "tfl.svdf")
        .operands(&["input", "feature_weights", "time_weights", "bias", "activation_state"])
        .optional(&["bias"]).state(&["activation_state"]).options(&SVDFOptions)
        .rule(recurrent::svdf).version(versions::svdf).batches(SEQUENCES).multiplies()
        .takes_any_scale().biases(&[BiasOperand { name: "bias", weights: &["time_weights"] }])
        .stays_float("the range of its state is not measured")
        .types(types![
            (F32, T, T, F32) -> (F32);
            (I8, I8, I16, I32, I16) -> (I8);
            where T: F32 | I8 | U8
        ])
        .tolerates(types![(F32 | I8, F32 | I8 | U8, ANY) -> (ANY)])
        .micro("AddSvdf", types![
            (F32) -> (F32);
            (I8, I8, I8 | I16, I32, I8 | I16) -> (I8)
        ]).keeps(60).buffers(buffers::svdf),
];

#[rustfmt::skip]
const BIDIRECTIONAL_LSTM_OPERANDS: [&str; 48] = [
    "input", "fw_input_to_input_weights", "fw_input_to_forget_weights",
    "fw_input_to_cell_weights", "fw_input_to_output_weights",
    "fw_recurrent_to_input_weights", "fw_recurrent_to_forget_weights",
    "fw_recurrent_to_cell_weights", "fw_recurrent_to_output_weights",
    "fw_cell_to_input_weights", "fw_cell_to_forget_weights", "fw_cell_to_output_weights",
    "fw_input_gate_bias", "fw_forget_gate_bias", "fw_cell_bias", "fw_output_gate_bias",
    "fw_projection_weights", "fw_projection_bias", "bw_input_to_input_weights",
    "bw_input_to_forget_weights", "bw_input_to_cell_weights", "bw_input_to_output_weights",
    "bw_recurrent_to_input_weights", "bw_recurrent_to_forget_weights",
    "bw_recurrent_to_cell_weights", "bw_recurrent_to_output_weights",
    "bw_cell_to_input_weights", "bw_cell_to_forget_weights", "bw_cell_to_output_weights",
    "bw_input_gate_bias", "bw_forget_gate_bias", "bw_cell_bias", "bw_output_gate_bias",
    "bw_projection_weights", "bw_projection_bias", "fw_output_state", "fw_cell_state",
    "bw_output_state", "bw_cell_state", "aux_input", "fw_aux_input_to_input_weights",
    "fw_aux_input_to_forget_weights", "fw_aux_input_to_cell_weights",
    "fw_aux_input_to_output_weights", "bw_aux_input_to_input_weights",
    "bw_aux_input_to_forget_weights", "bw_aux_input_to_cell_weights",
    "bw_aux_input_to_output_weights",
];

#[rustfmt::skip]
const BIDIRECTIONAL_LSTM_OPTIONAL: [&str; 25] = [
    "fw_input_to_input_weights", "fw_recurrent_to_input_weights", "fw_cell_to_input_weights",
    "fw_cell_to_forget_weights", "fw_cell_to_output_weights", "fw_input_gate_bias",
    "fw_projection_weights", "fw_projection_bias", "bw_input_to_input_weights",
    "bw_recurrent_to_input_weights", "bw_cell_to_input_weights", "bw_cell_to_forget_weights",
    "bw_cell_to_output_weights", "bw_input_gate_bias", "bw_projection_weights",
    "bw_projection_bias", "aux_input", "fw_aux_input_to_input_weights",
    "fw_aux_input_to_forget_weights", "fw_aux_input_to_cell_weights",
    "fw_aux_input_to_output_weights", "bw_aux_input_to_input_weights",
    "bw_aux_input_to_forget_weights", "bw_aux_input_to_cell_weights",
    "bw_aux_input_to_output_weights",
];

#[rustfmt::skip]
const LSTM_OPERANDS: [&str; 24] = [
    "input", "input_to_input_weights", "input_to_forget_weights", "input_to_cell_weights",
    "input_to_output_weights", "recurrent_to_input_weights", "recurrent_to_forget_weights",
    "recurrent_to_cell_weights", "recurrent_to_output_weights", "cell_to_input_weights",
    "cell_to_forget_weights", "cell_to_output_weights", "input_gate_bias",
    "forget_gate_bias", "cell_bias", "output_gate_bias", "projection_weights",
    "projection_bias", "output_state", "cell_state", "input_layer_norm_coefficients",
    "forget_layer_norm_coefficients", "cell_layer_norm_coefficients",
    "output_layer_norm_coefficients",
];

/// With layer normalization, a gate's bias is added after the normalization. So it goes with the
/// scale of the coefficients, and not with that of the weights.
const LSTM_BIASES: [BiasOperand; 5] = [
    BiasOperand {
        name: "input_gate_bias",
        weights: &["input_layer_norm_coefficients", "input_to_input_weights"],
    },
    BiasOperand {
        name: "forget_gate_bias",
        weights: &["forget_layer_norm_coefficients", "input_to_forget_weights"],
    },
    BiasOperand {
        name: "cell_bias",
        weights: &["cell_layer_norm_coefficients", "input_to_cell_weights"],
    },
    BiasOperand {
        name: "output_gate_bias",
        weights: &["output_layer_norm_coefficients", "input_to_output_weights"],
    },
    BiasOperand { name: "projection_bias", weights: &["projection_weights"] },
];

#[rustfmt::skip]
const LSTM_OPTIONAL: [&str; 12] = [
    "input_to_input_weights", "recurrent_to_input_weights", "cell_to_input_weights",
    "cell_to_forget_weights", "cell_to_output_weights", "input_gate_bias",
    "projection_weights", "projection_bias", "input_layer_norm_coefficients",
    "forget_layer_norm_coefficients", "cell_layer_norm_coefficients",
    "output_layer_norm_coefficients",
];
