"""Running and comparing, on NumPy arrays."""

import numpy as np
import pytest
from support import DATA, FEATURES, FLOAT, load, run

import tflir

SAMPLES = np.load(DATA / "samples/features.npy")


def test_floats_are_those_of_litert():
    model = tflir.load(FLOAT)
    (outputs,) = model.run(SAMPLES).values()
    expected = [run(model, sample.reshape(1, 8, 8, 8).astype("f4"))[0] for sample in SAMPLES]
    np.testing.assert_allclose(outputs, expected, atol=1e-5)


def test_any_layout_of_an_array_gives_the_same(model, tmp_path):
    np.save(tmp_path / "in.npy", SAMPLES)
    expected = model.run(SAMPLES, tensors=[FEATURES])
    assert list(expected) == ["output_0", FEATURES]
    forms = [
        np.asfortranarray(SAMPLES),
        SAMPLES.astype(">f8"),
        {"@0": SAMPLES},
        tmp_path / "in.npy",
    ]
    for data in forms:
        np.testing.assert_equal(model.run(data, tensors=[FEATURES], threads=2), expected)


def test_a_saved_run_has_the_same_arrays(model, tmp_path):
    summary = model.save_run(tmp_path / "out.npz", SAMPLES)
    assert summary == model.summarize_run(SAMPLES)
    assert summary.samples == len(SAMPLES)
    np.testing.assert_equal(dict(np.load(tmp_path / "out.npz")), model.run(SAMPLES))


def test_an_edit_shows_in_the_next_run(model):
    original = model.copy()
    assert original.compare(model, min_snr=float("inf")).passed
    name = "sequential/head/MatMul"
    model.weights[name] = model.weights[name] // 2
    comparison = original.compare(model, SAMPLES, min_snr=40)
    assert not comparison.passed
    assert comparison.layers[comparison.parting].second.op == "FULLY_CONNECTED"


def test_what_does_not_fit_is_refused(model):
    with pytest.raises(tflir.Error, match=r"the input is INT8\[1, 8, 8, 8\]"):
        model.run(np.zeros(3, "f4"))
    with pytest.raises(tflir.Error, match="no kernel for FlexMatrixInverse"):
        load("flex_matrix_inverse_bool_attr").run()
