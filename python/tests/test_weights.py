"""Constants as NumPy arrays."""

import gc
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from ai_edge_litert.interpreter import Interpreter
from support import DATA, FEATURES, FLOAT, HEAD, INT8, MODELS, load, run

import tflir


def test_weights_are_a_mapping_of_what_litert_reads(model):
    interpreter = Interpreter(model_path=str(INT8))
    indices = {tensor["name"]: tensor["index"] for tensor in interpreter.get_tensor_details()}
    assert len(model.weights) == 8
    for name, array in model.weights.items():
        np.testing.assert_array_equal(array, interpreter.get_tensor(indices[name]), strict=True)
    assert FEATURES not in model.weights
    with pytest.raises(KeyError):
        model.weights[FEATURES]
    with pytest.raises(KeyError):
        model.weights[FEATURES] = 0


def mappings_of(path):
    lines = Path("/proc/self/maps").read_text().splitlines()
    bounds = [line.split()[0].split("-") for line in lines if str(path) in line]
    return [range(int(start, 16), int(end, 16)) for start, end in bounds]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_view_lies_in_the_map_and_keeps_it_alive(tmp_path):
    path = Path(shutil.copy(INT8, tmp_path))
    model = tflir.load(path)
    expected = model.weights[HEAD].copy()
    row = model.weights[HEAD][1]
    assert any(row.ctypes.data in addresses for addresses in mappings_of(path))

    model.weights[HEAD] = np.zeros_like(expected)
    model.save(path)
    path.unlink()
    del model
    gc.collect()
    np.testing.assert_array_equal(row, expected[1])
    assert mappings_of(path)
    del row
    assert not mappings_of(path)


def test_a_view_outlives_the_bytes_and_the_model():
    source = bytearray(INT8.read_bytes())
    array = tflir.load(source).weights[HEAD]
    source[:] = bytes(len(source))
    gc.collect()
    np.testing.assert_array_equal(array, tflir.load(INT8).weights[HEAD])


def test_a_view_cannot_be_written(model):
    array = model.weights[HEAD]
    with pytest.raises(ValueError, match="read-only"):
        array[0, 0] = 1
    with pytest.raises(ValueError, match="WRITEABLE"):
        array.flags.writeable = True


def test_what_is_assigned_is_copied_and_takes_effect():
    model = tflir.load(FLOAT)
    bias = model.main.ops[6].inputs["bias"]
    model.cut(outputs=model.main.ops[6].outputs)
    new = np.arange(4.0)
    model.weights[HEAD] = np.zeros((32, 4)).T
    model.weights[bias.name] = new
    new[:] = -1
    assert bias.data.tolist() == [0, 1, 2, 3]
    assert run(model, np.ones((1, 8, 8, 8), np.float32))[0].tolist() == [[0, 1, 2, 3]]


def test_floats_for_stored_integers_are_rounded_with_a_warning(model):
    old = model.weights[HEAD]
    with pytest.warns(tflir.ModelWarning, match="dequantized_weights"):
        model.weights[HEAD] = old * 0.5
    np.testing.assert_array_equal(model.weights[HEAD], np.rint(old * 0.5))


@pytest.mark.parametrize(
    ("array", "error"),
    [
        (np.zeros((32, 4), np.int8), tflir.Error),
        (np.full((4, 32), 300), ValueError),
        (np.full((4, 32), np.nan), ValueError),
        (np.full((4, 32), "text"), TypeError),
    ],
)
def test_an_array_that_does_not_fit_changes_nothing(model, array, error):
    other = "sequential/fc/MatMul"
    with pytest.raises(error, match=HEAD):
        model.weights.update({other: 0 * model.weights[other], HEAD: array})
    assert not model.diff(tflir.load(INT8))


def test_dequantized_weights_are_real_numbers(model):
    scales = np.float32(model.main.ops[6].inputs[1].quantization.scales)[:, None]
    stored, real = model.weights[HEAD], model.dequantized_weights[HEAD]
    np.testing.assert_array_equal(real, stored * scales)
    model.dequantized_weights[HEAD] = -real
    np.testing.assert_array_equal(model.weights[HEAD], -stored)
    model.dequantized_weights[HEAD] = real * 10
    np.testing.assert_allclose(model.dequantized_weights[HEAD], real * 10, rtol=1e-5)


@pytest.mark.parametrize("from_file", [False, True])
def test_requantizing_clips_nothing(model, tmp_path, from_file):
    larger = model.dequantized_weights[HEAD] * 8
    model.dequantized_weights.update({HEAD: larger}, requantize=True)
    if from_file:
        model.dequantized_weights.save(tmp_path / "new.safetensors")
        model = tflir.load(INT8)
        model.weights.load(tmp_path / "new.safetensors", requantize=True)
    np.testing.assert_allclose(model.dequantized_weights[HEAD], larger, rtol=1e-5)
    with pytest.raises(ValueError, match="real numbers"):
        model.weights.update({HEAD: larger}, requantize=True)


@pytest.mark.filterwarnings("ignore::tflir.ModelWarning")
@pytest.mark.parametrize("view", ["weights", "dequantized_weights"])
def test_assigning_what_was_read_changes_nothing(any_path, view):
    model = tflir.load(any_path)
    weights = getattr(model, view)
    for name, array in weights.items():
        weights[name] = array
    assert not tflir.load(any_path).diff(model)


@pytest.mark.parametrize(
    ("name", "dtype"),
    [("quant_float16", "float16"), ("type_uint4_odd_length", "uint8"), ("quant_16x8", "int64")],
)
def test_each_type_has_an_array(name, dtype):
    assert dtype in {array.dtype.name for array in load(name).weights.values()}


def test_a_sparse_constant_is_dense():
    model = tflir.load(DATA / "edits/sparse_weights.tflite")
    constants = [
        value for op in model.main.ops for value in op.inputs if value and value.is_constant
    ]
    assert constants
    assert all(value.data.shape == value.shape for value in constants)


@pytest.mark.filterwarnings("ignore::tflir.ModelWarning")
@pytest.mark.parametrize(
    "path", [*MODELS, *DATA.glob("edits/*.tflite")], ids=lambda path: path.stem
)
def test_a_value_has_the_data_of_its_weight(path):
    model = tflir.load(path)
    for op in model.main.ops:
        for value in op.inputs:
            if value and value.name in model.weights:
                # The weights of a hybrid layer are signed, even if the file calls them UINT8.
                weight = model.weights[value.name]
                weight = weight.view("uint8") if value.dtype == "uint8" else weight
                np.testing.assert_array_equal(value.data, weight, strict=True)


def test_strings_are_left_out_with_a_warning():
    with pytest.warns(tflir.ModelWarning, match="string"):
        list(load("type_string_gather_equal").weights)


def test_weights_go_through_safetensors(model, tmp_path):
    model.weights.save(tmp_path / "old.safetensors")
    model.weights[HEAD] = -model.weights[HEAD]
    assert model.diff(tflir.load(INT8))
    model.weights.load(tmp_path / "old.safetensors")
    assert not model.diff(tflir.load(INT8))
