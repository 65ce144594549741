"""Holds the programs of `tflir stablehlo` against LiteRT's reference kernels, and times them."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter, OpResolverType
from numpy.typing import NDArray

Arrays = list[NDArray[Any]]
Function = Callable[[Arrays], Arrays]

# How far a float may be off, as a share of the largest in its tensor. Integers must be equal.
TOLERANCE = 5e-4
RUNS = 7
SPECIAL_FLOATS = np.array([np.nan, np.inf, -np.inf, 0.0, -0.0])


class Reference:
    """A model in LiteRT's reference kernels."""

    def __init__(self, model: Path) -> None:
        kernels = OpResolverType.BUILTIN_REF
        self.interpreter = Interpreter(str(model), experimental_op_resolver_type=kernels)
        self.interpreter.allocate_tensors()

    def inputs(self, seed: int, special: float = 0) -> Arrays:
        """Noise, or ones where an input may be an index. A share of the floats is `special`."""
        random = np.random.default_rng(seed)

        def make(detail: dict[str, Any]) -> NDArray[Any]:
            dtype, shape = np.dtype(detail["dtype"]), detail["shape"]
            if dtype.kind not in "iu":
                noise, odd = random.random(shape), random.choice(SPECIAL_FLOATS, shape)
                return np.asarray(np.where(random.random(shape) < special, odd, noise), dtype)
            if not detail["quantization"][0]:
                return np.ones(shape, dtype)
            limits = np.iinfo(dtype)
            return np.asarray(random.integers(limits.min, limits.max, shape, dtype, True))

        return [make(detail) for detail in self.interpreter.get_input_details()]

    def __call__(self, inputs: Arrays) -> Arrays:
        interpreter = self.interpreter
        for detail, array in zip(interpreter.get_input_details(), inputs, strict=True):
            interpreter.set_tensor(detail["index"], array)
        interpreter.invoke()
        return [interpreter.get_tensor(out["index"]) for out in interpreter.get_output_details()]


def in_xla(text: str, name: str) -> Function:
    import jax
    from jax.extend import backend
    from jaxlib import xla_client

    jax.config.update("jax_enable_x64", True)
    client = backend.get_backend("cpu")
    device = client.local_devices()[0]
    if name != "main":
        text = text.replace("@main(", "@step(").replace(f"@{name}(", "@main(")
    devices = xla_client.DeviceList((device,))
    program = client.compile_and_load(text, devices, xla_client.CompileOptions())

    def run(inputs: Arrays) -> Arrays:
        results = program.execute([jax.device_put(array, device) for array in inputs])
        return [np.asarray(result) for result in results]

    return run


def in_iree(text: str, name: str) -> Function:
    from iree import compiler, runtime

    flags = [
        "--iree-input-demote-f64-to-f32=false",
        "--iree-llvmcpu-target-cpu=host",
        "--iree-llvmcpu-stack-allocation-limit=262144",
    ]
    binary = compiler.compile_str(text, target_backends=["llvm-cpu"], extra_args=flags)
    function = runtime.load_vm_flatbuffer(binary, driver="local-sync")[name]

    def run(inputs: Arrays) -> Arrays:
        results = function(*inputs)
        several = results if isinstance(results, tuple | list) else [results]
        return [np.asarray(result).copy() for result in several]

    return run


COMPILERS = {"xla": in_xla, "iree": in_iree}


def convert(tool: Path, model: Path) -> str:
    command = [str(tool), "stablehlo", str(model)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def count_differences(wanted: Arrays, found: Arrays) -> int:
    def count(want: NDArray[Any], got: NDArray[Any]) -> int:
        if want.shape != got.shape:
            return want.size
        if want.dtype.kind not in "fc":
            # IREE's runtime hands unsigned integers back as signed ones.
            return int((want != got.view(want.dtype)).sum())
        allowed = TOLERANCE * np.abs(want[np.isfinite(want)]).max(initial=1e-3)
        return int((~np.isclose(want, got, rtol=0, atol=allowed, equal_nan=True)).sum())

    return sum(count(want, got) for want, got in zip(wanted, found, strict=True))


def compare(tool: Path, compiler: str, model: Path, special: float) -> bool:
    """Whether the program agrees with the model for two steps, the second on the first's state."""
    text, reference, load = convert(tool, model), Reference(model), COMPILERS[compiler]
    state = load(text, "init")([]) if "func.func @init(" in text else []
    main, differences = load(text, "main"), 0
    for seed in range(2):
        inputs = reference.inputs(seed, special)
        wanted, results = reference(inputs), main(inputs + state)
        differences += count_differences(wanted, results[: len(wanted)])
        state = results[len(wanted) :]
    verdict = f"{differences} elements differ" if differences else "agrees"
    print(f"{model.name}: {verdict}", flush=True)
    return not differences


class MobileNet:
    """MobileNet v1 at full width on 224 x 224, with random int8 weights and per-channel scales."""

    SCALE = 6 / 255
    OPS = ("CONV_2D", "DEPTHWISE_CONV_2D", "MEAN", "FULLY_CONNECTED", "SOFTMAX")

    def __init__(self, middle_blocks: int) -> None:
        self.random = np.random.default_rng(0)
        self.buffers = [schema.BufferT()]
        self.graph = schema.SubGraphT(tensors=[], operators=[], inputs=[0])
        self.last = self.activation([1, 224, 224, 3], zero_point=0)
        self.convolve(32, size=3, stride=2)
        early = [(64, 1), (128, 2), (128, 1), (256, 2), (256, 1), (512, 2)]
        for width, stride in early + [(512, 1)] * middle_blocks + [(1024, 2), (1024, 1)]:
            self.convolve_depthwise(stride)
            self.convolve(width, size=1, stride=1)
        axes = self.tensor([2], "INT32", [], data=np.array([1, 2], np.int32))
        self.add("MEAN", schema.ReducerOptionsT(), [axes], self.activation([1, 1024]))
        weights, logits = self.weights([1000, 1024], 0), self.activation([1, 1000], zero_point=0)
        self.add("FULLY_CONNECTED", schema.FullyConnectedOptionsT(), weights, logits)
        scores = self.tensor([1, 1000], "INT8", [1 / 256], zero_point=-128)
        self.add("SOFTMAX", schema.SoftmaxOptionsT(beta=1.0), [], scores)
        self.graph.outputs = [logits, scores]

    def tensor(
        self,
        shape: Sequence[int],
        element: str,
        scales: Sequence[float],
        zero_point: int = 0,
        axis: int = 0,
        data: NDArray[Any] | None = None,
    ) -> int:
        index = len(self.graph.tensors)
        tensor = schema.TensorT(shape, getattr(schema.TensorType, element), name=f"tensor_{index}")
        tensor.quantization = schema.QuantizationParametersT(
            scale=np.array(scales, np.float32),
            zeroPoint=np.full(len(scales), zero_point, np.int64),
            quantizedDimension=axis,
        )
        if data is not None:
            tensor.buffer = len(self.buffers)
            self.buffers.append(schema.BufferT(np.frombuffer(data.tobytes(), np.uint8)))
        self.graph.tensors.append(tensor)
        return index

    def activation(self, shape: Sequence[int], zero_point: int = -128) -> int:
        return self.tensor(shape, "INT8", [self.SCALE], zero_point)

    def weights(self, shape: Sequence[int], axis: int) -> list[int]:
        """A filter that keeps the activations from dying out or saturating, and its bias."""
        channels, random = shape[axis], self.random
        scales = random.uniform(0.8, 1.2, channels) * 0.02 / np.sqrt(np.prod(shape) / channels)
        filter_ = random.integers(-127, 128, shape, np.int8)
        bias = random.integers(-500, 500, channels, np.int32)
        return [
            self.tensor(shape, "INT8", scales.tolist(), axis=axis, data=filter_),
            self.tensor([channels], "INT32", (scales * self.SCALE).tolist(), data=bias),
        ]

    def add(self, op: str, options: object, constants: list[int], output: int) -> None:
        operator = schema.OperatorT(self.OPS.index(op), [self.last, *constants], [output])
        table = type(options).__name__.removesuffix("T")
        operator.builtinOptionsType = getattr(schema.BuiltinOptions, table)
        operator.builtinOptions = options
        self.graph.operators.append(operator)
        self.last = output

    def slide(self, op: str, options: Any, stride: int, weights: list[int], width: int) -> None:
        options.strideH = options.strideW = stride
        options.fusedActivationFunction = schema.ActivationFunctionType.RELU6
        side = self.graph.tensors[self.last].shape[1] // stride
        self.add(op, options, weights, self.activation([1, side, side, width]))

    def convolve(self, width: int, size: int, stride: int) -> None:
        depth = self.graph.tensors[self.last].shape[3]
        weights = self.weights([width, size, size, depth], 0)
        self.slide("CONV_2D", schema.Conv2DOptionsT(), stride, weights, width)

    def convolve_depthwise(self, stride: int) -> None:
        depth = self.graph.tensors[self.last].shape[3]
        options = schema.DepthwiseConv2DOptionsT(depthMultiplier=1)
        self.slide("DEPTHWISE_CONV_2D", options, stride, self.weights([1, 3, 3, depth], 3), depth)

    def write(self, path: Path) -> Path:
        codes = [getattr(schema.BuiltinOperator, op) for op in self.OPS]
        entries = [schema.OperatorCodeT(code, builtinCode=code) for code in codes]
        builder = flatbuffers.Builder()
        model = schema.ModelT(3, entries, [self.graph], buffers=self.buffers)
        builder.Finish(model.Pack(builder), b"TFL3")
        path.write_bytes(builder.Output())
        return path


def median_seconds(job: Callable[[], object]) -> tuple[float, float]:
    """The time that a job takes on the clock, and on all processors together."""
    samples = []
    for _ in range(RUNS):
        clock, processors = time.perf_counter(), time.process_time()
        job()
        samples.append((time.perf_counter() - clock, time.process_time() - processors))
    clocks, totals = zip(*samples, strict=True)
    return statistics.median(clocks), statistics.median(totals)


def time_running(tool: Path, model: Path) -> bool:
    text, reference = convert(tool, model), Reference(model)
    state = in_xla(text, "init")([]) if "func.func @init(" in text else []
    program, inputs = in_xla(text, "main"), reference.inputs(0)
    wanted = reference(inputs)
    differences = count_differences(wanted, program(inputs + state)[: len(wanted)])
    litert, litert_cpu = median_seconds(lambda: reference(inputs))
    xla, xla_cpu = median_seconds(lambda: program(inputs + state))
    print(
        f"{model.name}: XLA {xla * 1e3:.1f} ms, reference kernels {litert * 1e3:.1f} ms, "
        f"ratio {xla / litert:.2f} (CPU time {xla_cpu / litert_cpu:.2f}), "
        f"{differences} elements differ"
    )
    return not differences


def cost(command: Sequence[str | Path]) -> tuple[float, float]:
    """The median seconds of a command on the clock, and on all processors together."""
    samples = []
    for _ in range(RUNS):
        start = time.perf_counter()
        _, status, usage = os.wait4(os.posix_spawn(command[0], tuple(command), os.environ), 0)
        if status:
            sys.exit(f"{command} failed")
        samples.append((time.perf_counter() - start, usage.ru_utime + usage.ru_stime))
    clocks, totals = zip(*samples, strict=True)
    return statistics.median(clocks), statistics.median(totals)


def time_converting(tool: Path, model: Path, out: Path) -> None:
    imported, imported_cpu = cost([tool, "import", model, "-o", out])
    converted, converted_cpu = cost([tool, "stablehlo", model, "-o", out])
    print(
        f"{model.name} ({model.stat().st_size / 1e6:.1f} MB): stablehlo {converted * 1e3:.1f} ms, "
        f"import {imported * 1e3:.1f} ms, "
        f"ratio {converted / imported:.2f} (CPU time {converted_cpu / imported_cpu:.2f})"
    )


def bench(tool: Path, models: list[Path]) -> bool:
    with tempfile.TemporaryDirectory() as name:
        folder, deeper = Path(name), []
        if not models:
            models = [MobileNet(5).write(folder / "mobilenet.tflite")]
            deeper = [MobileNet(n).write(folder / f"{n}_blocks.tflite") for n in (50, 500)]
        for model in models + deeper:
            time_converting(tool, model, folder / "out.mlir")
        agreements = [time_running(tool, model) for model in models]
        return all(agreements)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    comparing = commands.add_parser("compare", help="check that programs agree with their models")
    comparing.add_argument("--compiler", choices=COMPILERS, default="xla")
    comparing.add_argument(
        "--special", type=float, default=0, help="the share of floats to be NaN, infinite or zero"
    )
    timing = commands.add_parser("bench", help="time conversion, and the programs in XLA")
    for command, count in [(comparing, "+"), (timing, "*")]:
        command.add_argument("--tool", type=Path, required=True, help="the tflir binary")
        command.add_argument("models", type=Path, nargs=count)
    args = parser.parse_args()
    tool = args.tool.absolute()
    if args.command == "bench":
        agrees = bench(tool, args.models)
    else:
        agreements = [compare(tool, args.compiler, model, args.special) for model in args.models]
        agrees = all(agreements)
    sys.exit(0 if agrees else 1)


if __name__ == "__main__":
    main()
