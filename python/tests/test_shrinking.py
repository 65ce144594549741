"""New models that compute the same, held against LiteRT."""

import numpy as np
import pytest
from support import load, run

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
