"""What editors, type checkers and notebooks see."""

import dataclasses
import inspect
from importlib import metadata
from xml.etree import ElementTree

import numpy as np
import pytest
from support import chain, python

import tflir
from tflir import DType, _native


def test_the_stubs_match_the_native_module(tmp_path):
    result = python("-m", "mypy.stubtest", "tflir._native", cwd=tmp_path, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_numpy_is_the_only_dependency():
    assert [line.split(">")[0] for line in metadata.requires("tflir")] == ["numpy"]


@pytest.mark.parametrize("module", [tflir, tflir.report])
def test_all_that_is_public_has_a_docstring(module):
    for name in module.__all__:
        item = getattr(module, name)
        # A dataclass without one gets its signature instead.
        assert item.__doc__, name
        assert not item.__doc__.startswith(f"{name}("), name
        for member, value in vars(item).items():
            if not member.startswith("_") and isinstance(value, property | type(inspect.getdoc)):
                assert value.__doc__, f"{name}.{member}"


def test_dtype_has_every_type_of_the_schema():
    assert sorted(member.value for member in DType) == sorted(_native.dtype_names())


def test_a_dtype_goes_with_numpy_s():
    assert DType(np.int8) is DType("int8") is DType(np.dtype("int8"))
    assert np.int8 == DType.INT8
    assert np.uint8 != DType.INT8
    assert np.zeros(1, DType.FLOAT16).dtype == np.float16


def test_reprs():
    model = chain(1)
    (op,) = model.main.ops
    assert repr(model) == "<tflir.Model (float32[2]) -> (float32[2]) ops=1>"
    assert repr(model.main) == "<tflir.Function 'main' inputs=1 ops=1 outputs=1>"
    assert repr(op) == "<tflir.Op tfl.add('x', 'step_0') -> 'sum_0'>"
    assert repr(op.inputs[0]) == "<tflir.Value 'x': float32[2]>"
    assert repr(op.attributes) == "{'fused_activation_function': 'NONE'}"
    assert repr(model.weights) == "<tflir.Weights of 1: 'step_0'>"
    assert "no entry point" in repr(tflir.Model())


def test_a_repr_leaves_out_long_lists_of_scales(model):
    weights = model.main.ops[0].inputs[1]
    assert repr(weights.type) == "<tflir.Type int8[16, 3, 3, 8], 16 scales along axis 0>"


def test_a_report_is_plain_data(model):
    assert dataclasses.asdict(model.inspect())["ops"][0]["name"] == "FULLY_CONNECTED"


def test_a_notebook_gets_a_picture(model):
    picture = ElementTree.fromstring(model._repr_svg_())
    assert picture.tag.endswith("svg")
    assert "CONV_2D" in "".join(picture.itertext())


def test_a_model_too_large_to_draw_is_drawn_in_parts():
    model = chain(5001)
    assert model._repr_svg_() is None
    assert model.graph("dot", operators=range(3)).count("ADD") >= 3
