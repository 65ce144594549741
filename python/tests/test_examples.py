"""The examples and the benchmark run, and do what they say."""

import os
import shutil

import numpy as np
import pytest
from support import DATA, FLOAT, INT8, ROOT, python, run

import tflir

EXAMPLES = ROOT / "python/examples"


def output_of(script, *arguments):
    result = python(script, *arguments, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def gate(folder):
    environment = os.environ | {"MODELS": str(folder)}
    return python("-m", "pytest", EXAMPLES / "test_gate.py", env=environment, text=True)


def test_the_gate_passes_sound_models_and_stops_others(tmp_path):
    assert "FAILED" in gate(tmp_path).stdout
    shutil.copy(INT8, tmp_path)
    shutil.copy(FLOAT, tmp_path)
    assert gate(tmp_path).returncode == 0

    shutil.copy(DATA / "cases/refused/reshape_with_old_batch.tflite", tmp_path)
    damaged = tflir.load(FLOAT)
    damaged.weights["arith.constant"] = [0, np.nan, 0, 0]
    damaged.save(tmp_path / "damaged.tflite")
    report = gate(tmp_path).stdout
    assert "::test_it_runs_in_the_oldest_app[reshape_with_old_batch.tflite]" in report
    assert "::test_no_weight_is_nan[damaged.tflite]" in report
    assert " 2 failed" in report


def test_folding_scales_keeps_the_results(tmp_path):
    model, random = tflir.load(FLOAT), np.random.default_rng(0)
    for layer in model.main.ops:
        if layer.name in ("tfl.conv_2d", "tfl.depthwise_conv_2d", "tfl.fully_connected"):
            (result,) = layer.outputs
            scale = random.uniform(-2, 2, result.shape[-1]).astype(np.float32)
            scaled = model.main.add_op("tfl.mul", [result, scale], after=layer)
            result.replace_uses(scaled.outputs[0])
    model.save(tmp_path / "scaled.tflite")

    printed = output_of(EXAMPLES / "fold_scales.py", tmp_path / "scaled.tflite", tmp_path / "out")
    # The first layer has a fused RELU, which a negative scale cannot pass.
    assert printed == ["Multiplications folded: 3"]
    folded, image = tflir.load(tmp_path / "out"), random.random((1, 8, 8, 8), np.float32)
    assert len(folded.main.ops) == 9
    np.testing.assert_allclose(run(folded, image), run(model, image), atol=1e-5)


@pytest.mark.parametrize("layer", [1, 4])
def test_the_layer_with_a_poor_scale_is_found(model, tmp_path, layer):
    original = tflir.load(FLOAT)
    for float_op, int8_op in zip(original.main.ops, model.main.ops, strict=True):
        for ours, theirs in zip(float_op.inputs, int8_op.inputs, strict=True):
            if ours and ours.is_constant:
                original.weights[ours.name] = model.dequantized_weights[theirs.name]
    original.save(tmp_path / "float.tflite")

    # Pooling and reshaping must keep the scale of their input.
    spoiled = [op.outputs[0] for op in model.main.ops[layer : max(layer + 1, 4)]]
    (scale,), zero_points = spoiled[0].quantization.scales, spoiled[0].quantization.zero_points
    for value in spoiled:
        value.type = tflir.Type("int8", value.shape, tflir.Quantization([scale / 20], zero_points))
    model.save(tmp_path / "int8.tflite")

    script = EXAMPLES / "quantization_error.py"
    np.save(tmp_path / "in.npy", np.random.default_rng(0).uniform(-1, 1, (1, 8, 8, 8)))
    files = [tmp_path / name for name in ("float.tflite", "int8.tflite", "in.npy")]
    _, *rows, verdict = output_of(script, *files)
    errors = [float(row.split("%")[0]) for row in rows]
    assert len(errors) == 8
    assert max(errors[:layer]) < 10 < errors[layer]
    assert verdict == f"The error grows most at {spoiled[0].name}"


def test_the_benchmark_runs():
    _, _, *rows = output_of(ROOT / "python/benches/object_api.py", FLOAT, "--runs", "1")
    assert [row.split(" | ")[0] for row in rows] == [f"| {FLOAT.stem}"] * 3
