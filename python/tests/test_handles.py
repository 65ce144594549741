"""A handle means what it meant, or raises."""

import contextlib
import gc
import re

import numpy as np
import pytest
from support import FEATURES, INT8, chain, load

import tflir

USES_OF_AN_OP = [
    lambda op, main: op.name,
    lambda op, main: op.inputs[0],
    lambda op, main: op.outputs,
    lambda op, main: op.regions,
    lambda op, main: dict(op.attributes),
    lambda op, main: op.attributes.get("absent"),
    lambda op, main: op.attributes.__setitem__("fused_activation_function", "RELU"),
    lambda op, main: op.erase(),
]
OP_AS_AN_ARGUMENT = [
    lambda op, main: main.ops[0].move_before(op),
    lambda op, main: op.move_before(main.ops[0]),
    lambda op, main: op.replace_with(main.inputs),
    lambda op, main: main.add_op("tfl.neg", main.inputs, before=op),
    lambda op, main: main.add_op("tfl.neg", main.inputs, after=op),
    lambda op, main: main.add_op("tfl.neg", main.inputs, replacing=op),
]
VALUE_AS_AN_ARGUMENT = [
    lambda value, model: model.main.ops[-1].inputs.__setitem__(0, value),
    lambda value, model: model.main.ops[-1].replace_with([value]),
    lambda value, model: model.main.inputs[0].replace_uses(value),
    lambda value, model: model.main.add_op("tfl.neg", [value]),
    lambda value, model: model.main.add_output(value),
    lambda value, model: model.cut(outputs=[value]),
    lambda value, model: model.add_outputs([value]),
    lambda value, model: model.rename({value: "other"}),
]


@contextlib.contextmanager
def refusal(model, reason):
    before = model.to_text()
    with pytest.raises(tflir.Error, match=reason) as caught:
        yield
    assert caught.value.kind == "handle"
    assert model.to_text() == before


@pytest.mark.parametrize("use", USES_OF_AN_OP + OP_AS_AN_ARGUMENT)
def test_an_erased_op_raises(use):
    model = chain(3)
    op = model.main.ops[1]
    op.replace_with([op.inputs[0]])
    # A new op must not take the place that the handle points at.
    model.main.add_op("tfl.neg", model.main.inputs)
    with refusal(model, "erased"):
        use(op, model.main)
    assert repr(op) == "<tflir.Op (erased)>"


@pytest.mark.parametrize("use", VALUE_AS_AN_ARGUMENT)
def test_an_erased_value_raises(use):
    model = chain(3)
    value = model.main.ops[2].outputs[0]
    model.cut(outputs=["sum_1"])
    with refusal(model, "erased"):
        use(value, model)


@pytest.mark.parametrize("use", OP_AS_AN_ARGUMENT)
def test_an_op_of_another_model_raises(use):
    model = chain(3)
    with refusal(model, "another model"):
        use(model.copy().main.ops[1], model.main)


@pytest.mark.parametrize("use", VALUE_AS_AN_ARGUMENT)
def test_a_value_of_another_model_raises(use):
    model = chain(3)
    with refusal(model, "another model"):
        use(model.copy().main.ops[0].outputs[0], model)


def test_a_value_of_another_function_raises():
    model = load("signature_multi_shared_weights")
    decode, encode = model.functions.values()
    with refusal(model, "another function"):
        decode.ops[0].inputs[0] = encode.inputs[0]


def test_a_function_is_followed_through_a_new_name_and_position():
    model = load("signature_multi_shared_weights")
    decode, encode = model.functions.values()
    dropped, kept = decode.ops[0], encode.ops[0]
    encode.name = "encoder"
    model.keep_signatures(["encode"])
    assert (model.main, model.main.ops) == (encode, (kept,))
    with refusal(model, "erased"):
        _ = dropped.name


def test_a_new_function_of_an_old_name_is_another(model):
    old = model.add_function("spare")
    old.erase()
    assert model.add_function("spare") != old
    with refusal(model, "erased"):
        _ = old.ops


def test_a_join_revokes_every_handle():
    model, second = chain(2), chain(2)
    op = model.main.ops[0]
    with refusal(model, "another model"):
        model.join(second, connect={model.main.outputs[0]: model.main.inputs[0]})
    model.join(second)
    with refusal(model, "join"):
        _ = op.name
    assert len(model.main.ops) == len(model.weights) == 4


def test_handles_are_equal_if_they_mean_the_same(model):
    assert {model.main.ops[0]: "found"}[model.main.ops[1].inputs[0].producer] == "found"
    assert model.main.ops[0] != model.main.ops[1]
    assert model.main.ops[0] != tflir.load(INT8).main.ops[0]


def test_a_handle_outlives_its_model():
    value = tflir.load(INT8).main.ops[3].outputs[0]
    gc.collect()
    assert value.name == FEATURES


def middle(model):
    ops = model.main.ops
    return ops[len(ops) // 2].outputs if ops else ()


EDITS = {
    "head": lambda model: model.cut(outputs=middle(model)),
    "tail": lambda model: model.cut(inputs=middle(model)),
    "add_outputs": lambda model: model.add_outputs(middle(model)),
    "keep_signatures": lambda model: model.keep_signatures(list(model.signatures)[-1:]),
    "prune": tflir.Model.prune,
    "infer_shapes": tflir.Model.infer_shapes,
    "set_io_type": lambda model: model.set_io_type("uint8"),
    "set_batch": lambda model: model.set_batch(3),
    "lift": tflir.Model.lift,
    "weights": lambda model: model.weights.update(
        {k: np.flip(v) for k, v in model.weights.items()}
    ),
}


@pytest.mark.filterwarnings("ignore::tflir.ModelWarning")
@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_no_edit_leads_a_handle_astray(any_path, edit):
    def identity(op):
        # A tensor that a new conversion hides gets its type after its name.
        return [value and re.sub(r"_int\d+$", "", value.name) for value in op.outputs]

    model = tflir.load(any_path)
    known = {op: identity(op) for function in model.functions.values() for op in function.ops}
    with contextlib.suppress(tflir.Error, TypeError):
        edit(model)
    remaining = {op for function in model.functions.values() for op in function.ops}
    for op, before in known.items():
        if op in remaining:
            assert identity(op) == before
        else:
            assert repr(op) == "<tflir.Op (erased)>"
