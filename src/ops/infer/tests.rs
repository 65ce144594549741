use smallvec::smallvec;

use super::*;
use crate::model::schema::tflite::SplitOptions;
use crate::model::schema::{Field, Table};
use crate::model::{StoredOperator, StoredTensor, Subgraph};
use crate::ops::{self, StoredTensors};

/// An image goes through a convolution, and is flattened by a shape that is computed from it.
const MODEL: &str = r#"{
  version: 3,
  operator_codes: [
    { builtin_code: CONV_2D }, { builtin_code: SHAPE }, { builtin_code: REDUCE_PROD },
    { builtin_code: RESHAPE }, { builtin_code: WHERE }, { builtin_code: CUSTOM, custom_code: "Own" },
  ],
  buffers: [{}, { data: [0, 0, 0, 0] }],
  subgraphs: [{
    inputs: [0, 1, 2],
    tensors: [
      { shape: [1, 8, 8, 3], shape_signature: [-1, 8, 8, 3] }, { shape: [4, 3, 3, 3] }, { shape: [4] },
      { shape: [1, 6, 6, 4] }, { type: INT32 }, { type: INT32, buffer: 1 }, { type: INT32 }, {},
      { type: INT64 }, { shape: [5] },
    ],
    operators: [
      {
        inputs: [0, 1, 2], outputs: [3], builtin_options_type: Conv2DOptions,
        builtin_options: { padding: VALID, stride_w: 1, stride_h: 1 },
      },
      {
        opcode_index: 1, inputs: [3], outputs: [4], builtin_options_type: ShapeOptions,
        builtin_options: { out_type: INT32 },
      },
      {
        opcode_index: 2, inputs: [4, 5], outputs: [6], builtin_options_type: ReducerOptions,
        builtin_options: { keep_dims: true },
      },
      { opcode_index: 3, inputs: [3, 6], outputs: [7] },
      { opcode_index: 4, inputs: [7], outputs: [8] },
      { opcode_index: 5, inputs: [7], outputs: [9] },
    ],
  }],
}"#;

fn model() -> StoredModel {
    crate::file::json::read(MODEL.as_bytes()).unwrap()
}

fn shape<'a>(inference: &'a Inference<'_>, tensor: usize) -> (Option<&'a [i32]>, Certainty) {
    let InferredTensor { shape, certainty, .. } = inference.tensor(0, tensor);
    (shape, certainty)
}

#[test]
fn shapes_values_and_costs_follow_from_the_inputs() {
    let model = model();
    let inference = infer(&model, InferOptions::default());
    assert_eq!(inference.violations().count(), 0);
    assert_eq!(inference.tensor(0, 6).values, Some(&[144.into()][..]));
    assert_eq!(shape(&inference, 7), (Some(&[144][..]), Certainty::Known));
    assert_eq!(shape(&inference, 8), (Some(&[-1, 1][..]), Certainty::DependsOnData));
    assert_eq!(shape(&inference, 9), (None, Certainty::Unknown));
    assert_eq!([inference.macs(0, 0), inference.macs(0, 1)], [Some(144 * 27), Some(0)]);
}

#[test]
fn a_new_input_shape_spreads() {
    let model = model();
    let input_shapes = &[InputShape { subgraph: 0, tensor: 0, shape: smallvec![2, 4, 4, 3] }];
    let checked = InferOptions { input_shapes, ..InferOptions::default() };
    assert_eq!(infer(&model, checked).violations().count(), 1);
    let inference = infer(&model, InferOptions { stored_shapes: StoredShapes::Ignored, ..checked });
    assert_eq!(inference.violations().count(), 0);
    assert_eq!(shape(&inference, 7), (Some(&[32][..]), Certainty::Known));
}

#[test]
fn a_dynamic_size_stays_unknown_unless_stored_shapes_stand_in() {
    let model = model();
    let open = InferOptions { keeps_dynamic_sizes: true, ..InferOptions::default() };
    let inference = infer(&model, open);
    assert_eq!(shape(&inference, 3), (Some(&[-1, 6, 6, 4][..]), Certainty::DependsOnData));
    assert_eq!(inference.macs(0, 0), None);
    let estimate = infer(&model, InferOptions { stored_shapes: StoredShapes::Fallback, ..open });
    assert_eq!(shape(&estimate, 9).0, Some(&[5][..]));
}

#[test]
fn an_operator_without_outputs_gets_its_results() {
    let model = model();
    let axis = model.subgraphs[0].tensors[5].clone();
    let input =
        StoredTensor { ty: TensorType::I8, shape: [6, 2][..].into(), ..StoredTensor::default() };
    let subgraph = Subgraph { tensors: vec![axis, input], ..Subgraph::default() };
    let tensors = StoredTensors { subgraph: &subgraph, buffers: &model.buffers };
    let def = ops::for_name(b"tfl.split").unwrap();
    let split = |count: i32| {
        let options = Field::Table(Table::new(&SplitOptions).with(SplitOptions::NUM_SPLITS, count));
        let operator =
            StoredOperator { inputs: [0, 1][..].into(), options, ..StoredOperator::default() };
        ops::judge_draft(def, &operator, &tensors)
    };
    let results = split(3).results;
    assert_eq!(results.len(), 3);
    for result in results {
        assert_eq!((result.ty, result.quantized_like), (Some(TensorType::I8), Some(1)));
        assert_eq!(result.shape.as_deref(), Some(&[2, 2][..]));
    }
    assert_eq!(split(4).failure().unwrap().port, Some(ops::Port::Input(1)));
    assert!(split(i32::MAX).failure().is_some());
}
