//! The rules of the ops, as export and a module's builder meet them.

use tflir::TensorType::{F32, I8, I32};
use tflir::ir::{Elements, Function, OperationState, Type, ValueId};
use tflir::{Module, WarningKind};

use crate::support::open;

const MISFIT: &str = r#"func.func @main(%a: tensor<4xf32>, %b: tensor<3x7xi32>) -> tensor<9xi1> {
  %0 = "tfl.abs"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.add"(%0, %b) : (tensor<4xf32>, tensor<3x7xi32>) -> tensor<9xi1>
  %2 = "tfl.logical_not"(%1) : (tensor<9xi1>) -> tensor<9xi1>
  return %2 : tensor<9xi1>
}"#;

#[test]
fn a_module_says_which_line_breaks_a_rule_and_exports_all_the_same() {
    let module = Module::parse(MISFIT).unwrap();
    let [warning] = &module.check().unwrap()[..] else { panic!("one cause is one warning") };
    assert_eq!(warning.kind(), WarningKind::Rule);
    assert_eq!((warning.place().line(), warning.place().column()), (Some(3), Some(3)));
    assert_eq!(warning.message(), "rhs is INT32, but lhs is FLOAT32");
    assert_eq!(module.export().unwrap().1, []);
    assert_eq!(open("quant_int8_full").import().unwrap().check().unwrap(), []);
}

#[test]
#[cfg(feature = "cli")]
fn export_warns_and_writes_strict_writes_nothing_and_convert_is_quiet() {
    use crate::support::{fail, run_in, succeed};

    let folder = tempfile::tempdir().unwrap();
    let line = "<stdin>:3:3: subgraph 0, operator 1 (ADD): rhs is INT32";
    fail(&folder, "export - -o broken.tflite --strict", MISFIT.as_bytes(), 1, line);
    assert!(!folder.path().join("broken.tflite").exists());

    let lenient = run_in(&folder, "export - -o broken.tflite", MISFIT.as_bytes());
    assert!(lenient.status.success() && String::from_utf8_lossy(&lenient.stderr).contains(line));
    succeed(&folder, "convert broken.tflite -o again.tflite", b"");
    let json = succeed(&folder, "dump --json again.tflite", b"");
    fail(&folder, "export - -o again.tflite --strict", &json, 1, "rhs is INT32");
}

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
