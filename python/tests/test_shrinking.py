"""New models that compute the same, held against LiteRT."""

import numpy as np
import pytest
from support import DATA, FLOAT, load, run

import tflir


def test_a_repaired_model_passes_and_gives_the_same():
    model = load("quant_float16")
    assert model.check(runtime="micro")
    repaired, report = model.optimize(runtime="micro")
    assert not repaired.check(runtime="micro")
    assert report.after.bytes == len(repaired.to_bytes())
    assert [rule.name for rule in report.rules] == ["fold-constants"]
    sample = np.random.default_rng(0).random(model.main.inputs[0].shape, "f4")
    np.testing.assert_allclose(run(repaired, sample)[0], run(model, sample)[0], atol=1e-5)


def test_what_cannot_be_repaired_is_named():
    with pytest.raises(tflir.Error, match="Mfcc"):
        load("custom_audio_spectrogram_mfcc").optimize(runtime="micro")


@pytest.mark.parametrize(
    ("scheme", "tolerance"),
    [("int8", 0.02), ("int16x8", 0.01), ("dynamic-int8", 0.01), ("float16", 0.001)],
)
def test_a_quantized_model_is_a_drop_in(scheme, tolerance):
    model, samples = tflir.load(FLOAT), np.load(DATA / "samples/calibration.npy").astype("f4")
    small, report = model.quantize(scheme, samples[1:])
    assert report.after.bytes == len(small.to_bytes()) < report.before.bytes
    assert report.outputs[0].snr > 30
    np.testing.assert_allclose(run(small, samples[:1]), run(model, samples[:1]), atol=tolerance)


def test_each_signature_gets_its_own_samples():
    model, random = load("signature_multi_shared_weights"), np.random.default_rng(0)
    data = {
        key: {name: random.normal(size=(16, *it.shape)) for name, it in signature.inputs.items()}
        for key, signature in model.signatures.items()
    }
    _, report = model.quantize("int8", data_for=data)
    assert {output.signature for output in report.outputs} == set(data)
    assert report.kept == []


def test_the_options_reach_the_quantizer():
    model, samples = tflir.load(FLOAT), DATA / "samples/calibration.npy"
    small, report = model.quantize("int8", samples, io_type=np.int8, skip=["TANH"], runtime="micro")
    assert small.main.inputs[0].dtype == "int8"
    assert [(layer.op, layer.scheme) for layer in report.kept] == [("TANH", "float32")]
