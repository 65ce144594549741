use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::ir::dialect_attribute::DialectAttributeForm;
use crate::ir::{Attribute, Function, Module, OpId, Operation, OperationState, Type};
use crate::model::TensorType::{self, F32, I32, I64, Resource};
use crate::model::flexbuffer::tests::{any_value, essence};
use crate::model::flexbuffer::{self, Value};
use crate::ops::names::attribute::*;
use crate::ops::names::{self};

/// A module whose function applies one op to its arguments.
struct Case {
    module: Module,
    op: OpId,
}

impl Case {
    fn new(state: OperationState, operands: &[TensorType], results: &[TensorType]) -> Self {
        let mut function = Function::new("main");
        let (body, ty) = (function.body(), |&element: &TensorType| Type::tensor(element, &[2]));
        let operands: Vec<_> =
            operands.iter().map(|e| function.add_argument(body, ty(e))).collect();
        let op = function.push(body, state.operands(operands).result_types(results.iter().map(ty)));
        let mut module = Module::new();
        module.add_function(function);
        Self { module, op }
    }

    fn custom(
        code: &str,
        options: Vec<u8>,
        operands: &[TensorType],
        results: &[TensorType],
    ) -> Self {
        let state = OperationState::new(names::CUSTOM)
            .attribute(CUSTOM_CODE, code)
            .attribute(CUSTOM_OPTION, DialectAttributeForm::Bytes(options.into()));
        Self::new(state, operands, results)
    }

    fn function(&mut self) -> &mut Function {
        &mut self.module.functions[0]
    }

    fn op(&mut self) -> &mut Operation {
        self.module.functions[0].op_mut(self.op)
    }

    fn result_types(&self) -> Vec<Type> {
        let function = &self.module.functions[0];
        function.op(self.op).results().map(|result| function.type_of(result).clone()).collect()
    }

    fn lift(&mut self) -> &mut Operation {
        assert_eq!(self.module.lift(), []);
        self.op()
    }

    fn lower(&mut self) -> Vec<u8> {
        assert_eq!(self.module.lower().unwrap(), []);
        self.op().attribute(CUSTOM_OPTION).unwrap().as_payload().unwrap().bytes().into_owned()
    }

    fn refusal(&mut self, tf_ops: TfOps) -> String {
        lower(self.function(), tf_ops, &mut Vec::new()).unwrap_err().to_string()
    }
}

fn flex_options(name: &str, node: &[u8]) -> Vec<u8> {
    flexbuffer::encode(&Value::vector([Value::string(name), Value::string(node)])).unwrap()
}

fn map_options<const N: usize>(entries: [(&str, Value); N]) -> Vec<u8> {
    flexbuffer::encode(&Value::map(entries)).unwrap()
}

fn ints<const N: usize>(numbers: [i64; N]) -> Value {
    Value::vector(numbers.map(Value::int))
}

#[test]
fn implicit_attributes_follow_from_the_types() {
    let mut case = Case::new(OperationState::new("tf.ConcatV2"), &[F32, F32, F32, I64], &[F32]);
    case.lower();
    let op = case.lift();
    assert_eq!(op.attribute("N"), Some(&3i64.into()));
    assert_eq!(op.attribute("T"), Some(&Type::scalar(F32).into()));
    assert_eq!(op.attribute("Tidx"), Some(&Type::scalar(I64).into()));
}

#[test]
fn segment_sizes_divide_operands_and_results() {
    let text = TensorType::String;
    let sizes = |sizes: &[i64]| Attribute::dense_array(I32, sizes.to_vec());
    let state = OperationState::new("tf.ParseExample")
        .attribute("operandSegmentSizes", sizes(&[1, 1, 1, 1, 1]));
    let mut case = Case::new(state, &[text, text, text, text, F32], &[I64, text, I64, F32]);
    case.lower();
    let op = case.lift();
    assert_eq!(op.attribute("sparse_types"), Some(&Attribute::from_iter([Type::scalar(text)])));
    assert_eq!(op.attribute("resultSegmentSizes"), Some(&sizes(&[1, 1, 1, 1])));
}

#[test]
fn stored_bytes_are_used_until_an_edit() {
    // The node has a name, which no attribute shows.
    let stored = flex_options("Op", b"\x0a\x01n\x12\x02Op\x2a\x07\x0a\x01k\x12\x02\x18\x05");
    let mut case = Case::custom("FlexOp", stored.clone(), &[], &[F32]);
    assert_eq!(case.lift().attribute("k"), Some(&5i64.into()));
    assert_eq!(case.lower(), stored);

    case.lift().attributes_mut().set("k", 6i64);
    let edited = flex_options("Op", b"\x12\x02Op\x2a\x07\x0a\x01k\x12\x02\x18\x06\x32\x00");
    assert_eq!(case.lower(), edited);
    assert!(case.lift().record().is_none(), "these bytes need no record");
}

#[test]
fn retyped_results_get_their_types_back_unless_edited() {
    let options = flex_options("TensorArrayV3", b"\x12\x0dTensorArrayV3");
    let mut case = Case::custom("FlexTensorArrayV3", options, &[I32], &[I32, F32]);
    let stored = case.result_types();
    case.lift();
    assert_eq!(case.result_types(), [Type::tensor(Resource, &[2]), Type::tensor(F32, &[])]);
    case.lower();
    assert_eq!(case.result_types(), stored);

    let flow = case.lift().result(1).unwrap();
    case.function().set_type(flow, Type::unranked(F32));
    case.lower();
    assert_eq!(case.result_types(), [stored[0].clone(), Type::unranked(F32)]);
}

#[test]
fn a_flex_op_with_the_name_of_a_builtin_stays_a_flex_op() {
    let stored = flex_options("Const", b"\x12\x05Const\x2a\x03\x0a\x01k");
    let mut case = Case::custom("FlexConst", stored.clone(), &[], &[F32]);
    assert_eq!(*case.lift().name(), "tf.Const");
    assert_eq!(case.lower(), stored);
}

#[test]
fn what_cannot_be_decoded_stays_with_a_warning() {
    let dimension = |value| map_options([("dimension", value)]);
    for (code, options, reason) in [
        ("FlexAdd", vec![1, 2, 3], "not a flexbuffer"),
        ("FlexAdd", flex_options("Add", b"\x12\x7f"), "Protobuf"),
        ("FlexAdd", flex_options("Add", b"\x12\x03Sub"), "for the op \"Sub\""),
        ("stablehlo.sort", map_options([]), "needs a region"),
        ("stablehlo.add", map_options([]), "cannot have 1 operands"),
        ("stablehlo.concatenate", map_options([]), "`dimension` is missing"),
        ("stablehlo.concatenate", dimension(Value::Null), "option `dimension`"),
        ("Vendor", map_options([("", Value::Null)]), "cannot be the name"),
        ("Vendor", map_options([("a", Value::Null), ("a", Value::Null)]), "twice"),
    ] {
        let mut case = Case::custom(code, options.clone(), &[F32], &[F32]);
        let warnings = case.module.lift();
        assert!(warnings.len() == 1 && warnings[0].to_string().contains(reason), "{warnings:?}");
        assert_eq!(case.lower(), options);
    }
}

#[test]
fn options_that_are_no_map_stay_bytes_without_a_warning() {
    for options in [vec![], vec![0x5d, 0x79, 0x6b, 0x02], vec![1, 0, 0x28, 2, 0x28, 1]] {
        let mut case = Case::custom("Vendor", options, &[F32], &[F32]);
        assert!(!is_lifted(case.lift()));
    }
}

#[test]
fn stablehlo_attributes_get_their_types() {
    let numbers = Value::vector([ints([]), ints([]), ints([1]), ints([0])]);
    let precisions = Value::typed_vector(["HIGH", "DEFAULT"].map(Value::string));
    let stored =
        map_options([("dot_dimension_numbers", numbers), ("precision_config", precisions)]);
    let mut case = Case::custom("stablehlo.dot_general", stored.clone(), &[F32, F32], &[F32]);
    let op = case.lift();
    let numbers = op.attribute("dot_dimension_numbers").unwrap();
    assert_eq!(numbers.field("lhs_contracting_dimensions").unwrap().to_integers().unwrap(), [1]);
    let precisions = op.attribute("precision_config").unwrap().as_array().unwrap();
    assert_eq!(precisions[0], Attribute::enumeration("stablehlo", "precision", "HIGH"));
    assert!(record::Origin::of(op).options.is_none());
    assert_eq!(case.lower(), stored);
}

#[test]
fn only_the_chosen_kind_is_lifted() {
    let mut case = Case::custom("stablehlo.abs", map_options([]), &[F32], &[F32]);
    assert_eq!(case.module.lift_only(CustomKind::Flex), []);
    assert_eq!(*case.op().name(), names::CUSTOM);
    assert_eq!(case.module.lift_only(CustomKind::StableHlo), []);
    assert_eq!(*case.op().name(), "stablehlo.abs");
}

#[test]
fn a_restricted_op_is_refused_with_the_flag_that_allows_it() {
    let refusal = |name: &str, flex| {
        let mut case = Case::new(OperationState::new(name), &[F32, F32], &[F32]);
        case.refusal(TfOps::Restricted { flex, custom: false })
    };
    assert!(refusal("tf.AddV2", false).contains("-emit-select-tf-ops"));
    assert!(refusal("tf.Mine", true).contains("-emit-custom-ops"));
}

#[test]
fn an_unknown_op_is_refused_with_a_guess() {
    let refusal = |name: &str| Case::new(OperationState::new(name), &[], &[]).refusal(TfOps::Flex);
    assert!(refusal("tfl.conv2d").ends_with("did you mean tfl.conv_2d?"));
    assert!(refusal("my.thing").ends_with("my.thing is not an op that a model can hold"));
}

#[test]
fn doubtful_tf_ops_are_written_with_a_warning() {
    let mistyped = OperationState::new("tf.Erf").attribute("T", Type::scalar(I32));
    for (state, reason) in [
        (OperationState::new("tf.Mine"), "no attributes"),
        (OperationState::new("tf.AddV2"), "do not account for 1 operands"),
        (mistyped, "`T` does not match"),
    ] {
        let warnings = Case::new(state, &[F32], &[F32]).module.lower().unwrap();
        assert!(warnings.len() == 1 && warnings[0].to_string().contains(reason), "{warnings:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn readable_options_keep_every_value(value in any_value()) {
        let value = Value::map([("key", value)]);
        let stored = flexbuffer::encode(&value)?;
        let mut case = Case::custom("Vendor", stored.clone(), &[F32], &[F32]);
        // An empty key has no name in a dictionary.
        prop_assume!(case.module.lift().is_empty());
        prop_assert!(is_lifted(case.op()));
        prop_assert_eq!(essence(case.op().custom_options()?), essence(value));
        prop_assert_eq!(case.lower(), stored);
    }
}
