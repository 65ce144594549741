"""Walking, building and rewriting."""

import json
import pickle

import numpy as np
import pytest
from support import FLOAT, chain, load, run

import tflir
from tflir import Quantization, Type

ONES = np.ones(2, np.float32)
LOOP = """func.func @main(%x: tensor<i32>) -> tensor<i32> {
  %y = "tfl.while"(%x) ({
  ^bb0(%i: tensor<i32>):
    %more = tfl.less(%i, %i) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tfl.yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>):
    %next = tfl.add %i, %i : tensor<i32>
    "tfl.yield"(%next) : (tensor<i32>) -> ()
  }) : (tensor<i32>) -> tensor<i32>
  return %y : tensor<i32>
}"""


def test_an_op_has_inputs_and_attributes(model):
    conv, *_, dense, softmax = model.main.ops
    assert (conv.name, conv.function, conv.custom_code) == ("tfl.conv_2d", model.main, None)
    assert (conv.attributes["stride_h"], conv.attributes["padding"]) == (1, "VALID")
    assert dict(softmax.attributes) == {"beta": 1.0}
    assert conv.inputs[1] == conv.inputs["filter"] == conv.inputs[-2]
    assert conv.inputs[1].shape == (16, 3, 3, 8)
    assert model.main.ops[4].inputs["bias"] is None
    assert dense.outputs[0].users == (softmax,)
    with pytest.raises(IndexError):
        conv.inputs[3]
    with pytest.raises(KeyError):
        conv.inputs["absent"]
    with pytest.raises(KeyError):
        conv.attributes["absent"]


def test_a_value_knows_what_it_is(model):
    conv = model.main.ops[0]
    image, weights, _ = conv.inputs
    assert (image.is_input, image.is_constant, image.data) == (True, False, None)
    assert (weights.is_input, weights.is_constant, weights.producer) == (False, True, None)
    assert conv.outputs[0].producer == conv
    assert weights.dtype == "int8" == weights.data.dtype.name
    assert (len(weights.quantization.scales), weights.quantization.axis) == (16, 0)
    assert model.main.outputs[0].quantization == Quantization([1 / 256], [-128])
    assert model.signatures["serving_default"].inputs == {"keras_tensor": image}


def test_what_is_unknown_is_none():
    assert load("shape_dynamic_batch_and_spatial").main.inputs[0].shape[:3] == (None, None, None)
    assert load("shape_unknown_rank").main.inputs[0].shape is None


def test_a_loop_s_regions_are_its_functions():
    model = load("control_while_nested")
    condition, body = model.main.ops[0].regions
    assert condition.outputs[0].dtype == "bool"
    assert body.ops == model.functions["while_body"].ops


def test_the_ops_of_a_region_are_walked_too():
    model = tflir.parse(LOOP)
    loop, less, add = model.main.ops
    assert [region.ops for region in loop.regions] == [(less,), (add,)]
    assert loop.regions[1].outputs == add.outputs


def test_an_attribute_that_is_left_out_has_its_default():
    (op,) = chain(1).main.ops
    assert op.attributes == {"fused_activation_function": "NONE"}


@pytest.mark.filterwarnings("ignore::tflir.ModelWarning")
@pytest.mark.parametrize("lift", [False, True])
def test_setting_what_was_read_changes_nothing(any_path, lift):
    model = tflir.load(any_path)
    if lift:
        model.lift()
    for function in model.functions.values():
        for op in function.ops:
            for name, value in op.attributes.items():
                op.attributes[name] = value
            for position, value in enumerate(op.inputs):
                op.inputs[position] = value
            if op.custom_options:
                op.custom_options = op.custom_options
    assert not tflir.load(any_path).diff(model)


def test_a_built_model_runs():
    model = tflir.Model()
    main = model.add_function("main")
    x = main.add_input(Type(np.float32, [2, 3]), name="x")
    weights = np.arange(12, dtype=np.float32).reshape(4, 3)
    (dense,) = main.add_op("tfl.fully_connected", [x, weights, None]).outputs
    (flat,) = main.add_op("tfl.reshape", [dense, [-1]]).outputs
    (whole,) = main.add_op("tfl.cast", [flat], types=[Type("int32")]).outputs
    main.add_output(whole)
    main.add_signature("run", inputs=["x"], outputs=["y"])

    assert (dense.shape, whole.type) == ((2, 4), Type("int32", [8]))
    assert model.signatures["run"].outputs == {"y": whole}
    assert model.check() == []
    assert run(model, np.ones((2, 3), np.float32))[0].tolist() == [3, 12, 21, 30] * 2


def test_an_op_is_replaced_by_several():
    model = tflir.load(FLOAT)
    main = model.main
    (tanh,) = [op for op in main.ops if op.name == "tfl.tanh"]
    name = tanh.outputs[0].name
    doubled = main.add_op("tfl.mul", [tanh.inputs[0], 2.0], before=tanh)
    logistic = main.add_op("tfl.logistic", doubled.outputs, after=doubled)
    again = main.add_op("tfl.mul", [logistic.outputs[0], 2.0], after=logistic)
    last = main.add_op("tfl.sub", [again.outputs[0], 1.0], replacing=tanh)

    assert last.outputs[0].name == name
    image = np.random.default_rng(0).random((1, 8, 8, 8), np.float32)
    np.testing.assert_allclose(run(model, image), run(tflir.load(FLOAT), image), atol=1e-5)


def test_ops_are_erased_while_they_are_walked():
    model = chain(4)
    for op in model.main.ops:
        if op.inputs[1].data[0] % 2:
            op.replace_with([op.inputs[0]])
    assert set(model.weights) == {"step_0", "step_2"}
    assert run(model, ONES)[0].tolist() == [3, 3]


def test_uses_are_replaced_and_ops_are_moved():
    model = chain(3)
    first, second, third = model.main.ops
    negated = model.main.add_op("tfl.neg", first.outputs)
    negated.move_before(second)
    first.outputs[0].replace_uses(negated.outputs[0])
    third.inputs[1] = [10.0, 20.0]
    assert model.main.ops == (first, negated, second, third)
    assert run(model, ONES)[0].tolist() == [10, 20]


@pytest.mark.parametrize(
    "change",
    [
        lambda main: main.ops[0].erase(),
        lambda main: main.ops[1].move_before(main.ops[0]),
        lambda main: main.ops[0].inputs.__setitem__(0, main.outputs[0]),
        lambda main: main.ops[0].attributes.__setitem__("stride", 1),
        lambda main: main.ops[0].attributes.__setitem__("stride_h", "two"),
        lambda main: main.ops[0].attributes.__setitem__("stride_h", 1 << 40),
        lambda main: main.ops[0].attributes.__setitem__("padding", "ALL"),
        lambda main: main.ops[0].replace_with([]),
        lambda main: main.add_op("tfl.absent", main.inputs),
        lambda main: main.add_op("tfl.add", [main.inputs[0], [1.0, 2.0, 3.0]]),
        lambda main: main.add_input(Type("float32", [1])),
        lambda main: main.add_signature("twice", inputs=["x", "y"], outputs=["z"]),
        lambda main: main.erase(),
    ],
)
def test_a_change_that_cannot_be_written_is_refused(model, change):
    before = model.to_bytes()
    with pytest.raises(tflir.Error):
        change(model.main)
    assert model.to_bytes() == before


def test_a_broken_rule_is_refused_when_the_model_is_written(model):
    model.main.ops[0].attributes.update({"stride_w": 1, "stride_h": 0})
    with pytest.raises(tflir.Error, match="stride") as refusal:
        model.to_bytes()
    assert refusal.value.kind == "broken"
    with pytest.warns(tflir.ModelWarning, match="stride"):
        model.to_bytes(force=True)


def test_values_name_tensors_for_edits(model):
    twins = [op.outputs[0] for op in model.main.ops[:2]]
    for twin in twins:
        twin.name = "twin"
    model.cut(outputs=[twins[1]])
    assert model.main.outputs == (twins[1],)


def test_a_new_value_needs_no_name_for_an_edit():
    model = chain(2)
    negated = model.main.add_op("tfl.neg", model.main.ops[0].outputs).outputs[0]
    with pytest.raises(tflir.Error):
        model.cut(outputs=[negated, "absent"])
    assert negated.name is None
    model.cut(outputs=[negated])
    assert negated.name == "tfl.neg"
    assert run(model, ONES)[0].tolist() == [-1, -1]


def test_a_constant_takes_a_quantization(model):
    scales = Quantization([0.5, 0.25], [0, 0], axis=0)
    constant = model.main.add_constant(np.ones((2, 3), np.int8), quantization=scales)
    assert (
        constant.type == Type("int8", [2, 3], scales) == pickle.loads(pickle.dumps(constant.type))
    )
    with pytest.raises(ValueError, match="int32 cannot hold"):
        model.main.add_constant([1 << 40])


def test_custom_options_are_a_dict_that_writes_through():
    model = load("custom_audio_spectrogram_mfcc")
    options = model.main.ops[0].custom_options
    assert isinstance(options, dict)
    assert options == {"magnitude_squared": True, "stride": 32, "window_size": 64}
    options["stride"] = 16
    del options["magnitude_squared"]
    options |= {"bands": [1, 2.5], "more": {"name": "hann"}}
    expected = {"stride": 16, "window_size": 64, "bands": [1.0, 2.5], "more": {"name": "hann"}}
    with pytest.warns(tflir.ModelWarning):
        saved = tflir.load(model.to_bytes())
    assert saved.main.ops[0].custom_options == expected == json.loads(json.dumps(options))


def test_a_custom_op_is_built_with_a_dict():
    model = chain(1)
    attributes = {"custom_code": "Blur", "custom_option": {"radius": 2, "table": b"\xff"}}
    model.main.add_op("tfl.custom", model.main.inputs, attributes, replacing=model.main.ops[0])
    (op,) = tflir.load(model.to_bytes()).main.ops
    assert (op.custom_code, op.custom_options) == ("Blur", attributes["custom_option"])


def test_lifted_options_are_read_without_their_marks():
    text = """func.func @main(%x: tensor<f32>) -> tensor<f32> {
      %y = "tfl.custom"(%x) {custom_code = "Tag", custom_option = {tags = {tflir.strings = ["a"]}}}
        : (tensor<f32>) -> tensor<f32>
      return %y : tensor<f32>
    }"""
    model = tflir.parse(text)
    (op,) = model.main.ops
    assert op.attributes["custom_option"] == op.custom_options == {"tags": ["a"]}
    op.attributes["custom_option"] = op.attributes["custom_option"]
    assert model.to_bytes() == tflir.parse(text).to_bytes()


def test_options_that_hold_themselves_are_refused():
    op = load("custom_audio_spectrogram_mfcc").main.ops[0]
    endless = []
    endless.append(endless)
    with pytest.raises(ValueError, match="nests"):
        op.custom_options["endless"] = endless
    assert "endless" not in op.custom_options


def test_a_flex_op_is_lifted_and_changed():
    model = load("flex_matrix_inverse_bool_attr")
    model.lift()
    (inverse,) = [op for op in model.main.ops if op.name == "tf.MatrixInverse"]
    assert (inverse.attributes["adjoint"], inverse.attributes["T"]) == (True, "float32")
    inverse.attributes["adjoint"] = False
    saved = tflir.load(model.to_bytes())
    saved.lift()
    assert "adjoint = false" in saved.to_text()
