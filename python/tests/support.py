"""What several test files share."""

import subprocess
import sys
from pathlib import Path

from ai_edge_litert.interpreter import Interpreter

import tflir

ROOT = Path(__file__).parents[2]
DATA = ROOT / "testdata"
MODELS = sorted((DATA / "models").glob("*.tflite"))

# Two models of one architecture, with other weights, and some tensors that both have.
INT8 = DATA / "models/quant_int8_full.tflite"
FLOAT = DATA / "models/quant_calibrate_only_min_max.tflite"
FEATURES = "sequential/flatten/Reshape"
HEAD = "sequential/head/MatMul"


def load(name):
    return tflir.load(DATA / f"models/{name}.tflite")


def chain(length):
    """A model that adds 0, 1, 2 and so on to two floats."""
    model = tflir.Model()
    main = model.add_function("main")
    x = main.add_input(tflir.Type("float32", [2]), name="x")
    for step in range(length):
        constant = main.add_constant([float(step)] * 2, name=f"step_{step}")
        (x,) = main.add_op("tfl.add", [x, constant]).outputs
        x.name = f"sum_{step}"
    main.add_output(x)
    return model


def run(model, *inputs):
    """The outputs that LiteRT computes."""
    interpreter = Interpreter(model_content=model.to_bytes())
    interpreter.allocate_tensors()
    for port, array in zip(interpreter.get_input_details(), inputs, strict=True):
        interpreter.set_tensor(port["index"], array)
    interpreter.invoke()
    return [interpreter.get_tensor(port["index"]) for port in interpreter.get_output_details()]


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, **options)


def command(*arguments):
    """The standard output of the `tflir` command, which must succeed."""
    result = python("-m", "tflir", *arguments)
    assert result.returncode == 0, result.stderr.decode()
    return result.stdout
