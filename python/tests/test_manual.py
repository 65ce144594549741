"""The programs in docs/reference/python.md run."""

import re
import shutil

from support import DATA, FEATURES, FLOAT, INT8, ROOT

import tflir


def test_the_programs_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    detector = tflir.load(FLOAT)
    bias = detector.main.ops[1].inputs["bias"]
    detector.rename({FEATURES: "backbone/features", bias.name: "head/bias"})
    detector.save("detector.tflite")
    shutil.copy(INT8, "quantized.tflite")
    shutil.copy(DATA / "models/custom_audio_spectrogram_mfcc.tflite", "audio.tflite")

    manual, names = (ROOT / "docs/reference/python.md").read_text(encoding="utf-8"), {}
    for program in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(program, names)

    assert names["errors"] == []
    assert tflir.load("backbone.tflite").main.outputs[0].shape == (4, 64)
    assert tflir.load("backbone.tflite").weights["head/bias"].tolist() == (bias.data / 2).tolist()
    assert tflir.load("built.tflite").main.outputs[0].shape == (None, 4)
