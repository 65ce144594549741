use crate::model::TensorType::{self, *};
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::{Table, tflite};
use crate::model::{self, ABSENT, Quantization, StoredOperator, StoredTensor, Subgraph};
use crate::ops::{self, StoredTensors};

fn tensor(ty: TensorType, shape: &[i32], scales: &[f32]) -> StoredTensor {
    let scale = scales.iter().copied().map(model::F32).collect();
    let quantization = Quantization { scale, ..Default::default() }.shared();
    StoredTensor { ty, shape: shape.into(), quantization, ..Default::default() }
}

/// The last of `tensors` is the output.
fn version(code: i32, tensors: &[StoredTensor], options: Option<Table>) -> i32 {
    let output = tensors.len() as i32 - 1;
    let operator = StoredOperator {
        inputs: (0..output).collect(),
        outputs: [output].into_iter().collect(),
        options: options.into(),
        ..Default::default()
    };
    let subgraph = Subgraph { tensors: tensors.to_vec(), ..Default::default() };
    let tensors = StoredTensors { subgraph: &subgraph, buffers: &[] };
    ops::for_code(code).unwrap().version_of(&operator, &tensors).number
}

#[test]
fn a_convolution_goes_by_types_scales_and_groups() {
    let conv = |ty, weights| {
        let data = tensor(ty, &[1, 8, 8, 4], &[]);
        version(CONV_2D, &[data.clone(), weights, data], Some(Table::new(&tflite::Conv2DOptions)))
    };
    assert_eq!(conv(F32, tensor(F32, &[2, 3, 3, 4], &[])), 1);
    assert_eq!(conv(F32, tensor(I8, &[2, 3, 3, 4], &[0.5])), 2);
    assert_eq!(conv(F32, tensor(I8, &[2, 3, 3, 4], &[0.5, 0.5])), 5);
    assert_eq!(conv(I8, tensor(I4, &[2, 3, 3, 4], &[0.5])), 7);
    assert_eq!(conv(I8, tensor(I4, &[2, 3, 3, 2], &[0.5])), 6);
    assert_eq!(conv(I16, tensor(I8, &[2, 3, 3, 2], &[0.5])), 8);
}

#[test]
fn a_missing_bias_hides_asymmetric_inputs_but_not_per_channel_weights() {
    let options = Table::new(&tflite::FullyConnectedOptions)
        .with(tflite::FullyConnectedOptions::ASYMMETRIC_QUANTIZE_INPUTS, true);
    let dense = |scales: &[f32], operands: usize| {
        let mut tensors = vec![tensor(F32, &[2], &[]); operands + 1];
        tensors[1] = tensor(I8, &[2, 2], scales);
        version(FULLY_CONNECTED, &tensors, Some(options.clone()))
    };
    assert_eq!([dense(&[1.0], 3), dense(&[1.0], 2), dense(&[1.0, 1.0], 2)], [9, 6, 12]);
}

#[test]
fn a_product_goes_by_its_rescaling_factor() {
    let product = |scales: [f32; 3]| version(MUL, &scales.map(|s| tensor(I8, &[], &[s])), None);
    assert_eq!([[0.5, 0.5, 0.5], [0.5, 0.5, 0.25], [0.5, 0.5, 0.0]].map(product), [2, 3, 2]);
}

#[test]
fn an_int16_sum_goes_by_its_options() {
    let sum =
        |options| version(ADD, &vec![StoredTensor { ty: I16, ..Default::default() }; 3], options);
    assert_eq!([sum(Some(Table::new(&tflite::AddOptions))), sum(None)], [1, 3]);
}

#[test]
fn missing_operands_and_foreign_options_give_the_base_version() {
    let options = Table::new(&tflite::Conv2DOptions).with(tflite::Conv2DOptions::STRIDE_W, 1);
    let inputs = [ABSENT; 4][..].into();
    let operator = StoredOperator { inputs, options: options.into(), ..Default::default() };
    let tensors = StoredTensors { subgraph: &Subgraph::default(), buffers: &[] };
    let version = |code| ops::for_code(code).unwrap().version_of(&operator, &tensors).number;
    for code in [CONV_2D, FULLY_CONNECTED, GATHER, LSTM, MUL, SUB, TRANSPOSE_CONV] {
        assert_eq!(version(code), 1);
    }
    assert_eq!(version(BROADCAST_TO), 2);
}
