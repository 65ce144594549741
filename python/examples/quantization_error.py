"""Find the layer where a quantized model parts from its float original.

It makes an output of each tensor that has the same name in both, runs both in LiteRT, and prints
the error of each. It needs the package ai-edge-litert.
"""

import argparse
from typing import Any

import numpy as np
from ai_edge_litert.interpreter import Interpreter
from numpy.typing import NDArray

import tflir

Array = NDArray[Any]


def layers(model: tflir.Model) -> dict[str, tflir.Value]:
    """The tensors that ops write, in the order in which they do."""
    values = (value for op in model.main.ops for value in op.outputs)
    return {value.name: value for value in values if value and value.name}


def run(model: tflir.Model, values: list[tflir.Value], inputs: list[Array]) -> list[Array]:
    """The real numbers that each of `values` has for these inputs."""
    model.add_outputs([value for value in values if not value.is_output])
    interpreter = Interpreter(model_content=model.to_bytes())
    ports = interpreter.get_input_details()
    for port, real in zip(ports, inputs, strict=True):
        interpreter.resize_tensor_input(port["index"], real.shape)
    interpreter.allocate_tensors()
    for port, value, real in zip(ports, model.main.inputs, inputs, strict=True):
        interpreter.set_tensor(port["index"], quantized(real, value))
    interpreter.invoke()
    stored = [interpreter.get_tensor(port["index"]) for port in interpreter.get_output_details()]
    results = dict(zip(model.main.outputs, stored, strict=True))
    return [dequantized(results[value], value) for value in values]


def quantized(real: Array, value: tflir.Value) -> Array:
    if parameters := value.quantization:
        limits = np.iinfo(value.dtype)
        steps = np.rint(real / parameters.scales[0]) + parameters.zero_points[0]
        real = np.clip(steps, limits.min, limits.max)
    return real.astype(value.dtype)


def dequantized(stored: Array, value: tflir.Value) -> Array:
    real = stored.astype(np.float64)
    if parameters := value.quantization:
        return (real - parameters.zero_points[0]) * parameters.scales[0]
    return real


def noise(value: tflir.Value, random: np.random.Generator) -> Array:
    return random.uniform(-1, 1, [size or 1 for size in value.shape or ()])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("original", help="the float model")
    parser.add_argument("quantized", help="the model that was made of it")
    parser.add_argument(
        "inputs", nargs="*", help="a .npy file for each input; the default is noise"
    )
    arguments = parser.parse_args()

    old, new = tflir.load(arguments.original), tflir.load(arguments.quantized)
    old_layers, new_layers = layers(old), layers(new)
    names = [
        name
        for name, value in new_layers.items()
        if name in old_layers and old_layers[name].shape == value.shape
    ]
    if not names:
        parser.error("the models have no tensor of the same name and shape")

    random = np.random.default_rng(0)
    inputs = [np.load(path) for path in arguments.inputs]
    inputs = inputs or [noise(value, random) for value in old.main.inputs]
    expected = run(old, [old_layers[name] for name in names], inputs)
    actual = run(new, [new_layers[name] for name in names], inputs)

    errors = []
    print(f"{'error':>8}  {'largest':>9}  tensor ({len(names)} of {len(new_layers)} are in both)")
    for name, right, got in zip(names, expected, actual, strict=True):
        errors.append(np.linalg.norm(got - right) / (np.linalg.norm(right) or 1))
        print(f"{errors[-1]:8.2%}  {np.abs(got - right).max(initial=0):9.3g}  {name}")
    print(f"The error grows most at {names[np.diff(errors, prepend=0).argmax()]}")


if __name__ == "__main__":
    main()
