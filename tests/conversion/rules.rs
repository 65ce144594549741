//! The rules of the ops, as a module's builder meets them.

use tflir::TensorType::{F32, I8, I32};
use tflir::ir::{Elements, Function, OperationState, Type, ValueId};

struct Builder(Function);

impl Builder {
    fn argument(&mut self, ty: Type) -> ValueId {
        self.0.add_argument(self.0.body(), ty)
    }

    fn integers(&mut self, shape: &[i32], values: &[i32]) -> ValueId {
        let value = Elements::from_i32(shape, values).unwrap();
        let state = OperationState::new("tfl.pseudo_const").result_types([value.ty().clone()]);
        let op = self.0.append(self.0.body(), state.attribute("value", value)).unwrap();
        self.0.op(op).result(0).unwrap()
    }

    /// The inferred types, or the error.
    fn infer(&mut self, state: OperationState) -> String {
        match state.infer_result_types(&self.0) {
            Err(error) => error.to_string(),
            Ok(state) => {
                let op = self.0.append(self.0.body(), state).unwrap();
                let types =
                    self.0.op(op).results().map(|result| self.0.type_of(result).to_string());
                types.collect::<Vec<_>>().join(", ")
            }
        }
    }
}

#[test]
fn result_types_follow_from_operands_attributes_and_constants() {
    let mut builder = Builder(Function::new("main"));
    let x = builder.argument(Type::tensor(F32, &[2, 6]));
    let (target, one, two) = (
        builder.integers(&[2], &[-1, 3]),
        builder.integers(&[], &[1]),
        builder.integers(&[], &[2]),
    );
    let op =
        |name: &str, operands: &[ValueId]| OperationState::new(name).operands(operands.to_vec());

    assert_eq!(builder.infer(op("tfl.reshape", &[x, target])), "tensor<4x3xf32>");
    assert_eq!(
        builder.infer(op("tfl.topk_v2", &[x, two]).result_types([F32, I32].map(Type::unranked))),
        "tensor<2x2xf32>, tensor<2x2xi32>"
    );
    let split = op("tfl.split", &[one, x]).attribute("num_splits", 2);
    assert_eq!(builder.infer(split), "tensor<2x3xf32>, tensor<2x3xf32>");
    assert_eq!(builder.infer(op("tfl.less", &[x, x])), "tensor<2x6xi1>");
    assert_eq!(builder.infer(op("tfl.shape", &[x])), "tensor<2xi32>");
    assert_eq!(
        builder.infer(op("tfl.arg_max", &[x, one]).result_types([Type::unranked(I32)])),
        "tensor<2xi32>"
    );
    assert_eq!(
        builder.infer(op("tfl.cast", &[x]).result_types([Type::unranked(I8)])),
        "tensor<2x6xi8>"
    );
    assert_eq!(
        builder.infer(op("tfl.cast", &[x])),
        "tfl.cast: only its author knows the type of result 0; give it"
    );
    assert_eq!(
        builder.infer(op("tfl.add", &[x, one])),
        "tfl.add: rhs is INT32, but lhs is FLOAT32"
    );
}

#[test]
fn a_scale_is_passed_on_only_by_an_op_that_cannot_change_it() {
    let mut builder = Builder(Function::new("main"));
    let quantized = |scale| Type::tensor(I8, &[2, 6]).quantized(&[(scale, 1)], None).unwrap();
    let (x, order) = (builder.argument(quantized(0.5)), builder.integers(&[2], &[1, 0]));
    let transposed = builder.infer(OperationState::new("tfl.transpose").operands([x, order]));
    assert_eq!(transposed, quantized(0.5).with_shape(&[6, 2]).to_string());

    let add = OperationState::new("tfl.add").operands([x, x]);
    assert_eq!(
        builder.infer(add.clone()),
        "tfl.add: result 0 needs a scale; give it a quantized type"
    );
    assert_eq!(
        builder.infer(add.result_types([quantized(1.0).with_shape(&[])])),
        quantized(1.0).to_string()
    );
}
