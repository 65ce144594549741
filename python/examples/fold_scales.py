"""A rewrite pass: fold each multiplication by a constant into the layer before it.

(x @ W + b) * s becomes x @ (W * s) + b * s, which saves an op and a tensor.
"""

import argparse

import tflir

ACTIVATION = "fused_activation_function"
# The axis of each layer's filter that runs along its output channels.
CHANNEL_AXIS = {"tfl.conv_2d": 0, "tfl.depthwise_conv_2d": 3, "tfl.fully_connected": 0}


def fold_scales(model: tflir.Model) -> int:
    """Apply the pass to every function, and return the number of ops that it removed."""
    folded = 0
    for function in model.functions.values():
        for op in function.ops:
            if op.name == "tfl.mul":
                left, right = op.inputs
                folded += fold(op, left, right) or fold(op, right, left)
    return folded


def fold(mul: tflir.Op, product: tflir.Value, factor: tflir.Value) -> bool:
    """Fold `mul` into the layer that writes `product`, if that changes nothing else."""
    layer, scale = product.producer, factor.data
    if layer is None or layer.name not in CHANNEL_AXIS or scale is None:
        return False
    if layer.attributes[ACTIVATION] != "NONE" or product.users != (mul,) or product.is_output:
        return False
    _, weights, bias = layer.inputs
    if weights.data is None or weights.dtype != "float32" or (bias and bias.data is None):
        return False
    is_per_channel = all(size == 1 for size in scale.shape[:-1])
    if not is_per_channel or mul.outputs[0].type != product.type:
        return False

    # New constants take the place of the old ones, which other layers may read too.
    along_channels = [1] * weights.data.ndim
    along_channels[CHANNEL_AXIS[layer.name]] = -1
    layer.inputs[1] = weights.data * scale.reshape(along_channels)
    if bias is not None:
        layer.inputs[2] = bias.data * scale.ravel()
    layer.attributes[ACTIVATION] = mul.attributes[ACTIVATION]
    mul.replace_with([product])
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("out")
    arguments = parser.parse_args()

    model = tflir.load(arguments.model)
    print(f"Multiplications folded: {fold_scales(model)}")
    model.save(arguments.out)


if __name__ == "__main__":
    main()
