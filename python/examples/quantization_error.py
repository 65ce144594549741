"""Find the layer where a quantized model parts from its float original.

It prints the error of each layer as a share of its signal, and names the one where that grows most.
"""

import argparse

import numpy as np

import tflir


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("original", help="the float model")
    parser.add_argument("quantized", help="the model that was made of it")
    parser.add_argument(
        "inputs", nargs="*", help="a .npy file for each input; the default is noise"
    )
    arguments = parser.parse_args()

    original, quantized = tflir.load(arguments.original), tflir.load(arguments.quantized)
    arrays = {f"arr_{position}": np.load(path) for position, path in enumerate(arguments.inputs)}
    comparison = original.compare(quantized, arrays or None)
    layers = [layer for layer in comparison.layers if layer.second.operator is not None]
    if not layers:
        parser.error("the models have no layer in common")

    errors = [10 ** (-layer.snr / 20) for layer in layers]
    print(f"{'error':>8}  {'largest':>9}  tensor")
    for error, layer in zip(errors, layers, strict=True):
        print(f"{error:8.2%}  {layer.largest_error:9.3g}  {layer.second.name}")
    print(f"The error grows most at {layers[np.diff(errors, prepend=0).argmax()].second.name}")


if __name__ == "__main__":
    main()
