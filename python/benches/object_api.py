"""Time the package beside LiteRT's object API, and measure the heap of both.

It needs Linux, the package ai-edge-litert, and a release build of tflir.
"""

import argparse
import multiprocessing
import re
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

import tflir

# The number of layers, each of three ops, and their width.
WORKLOADS = {"ops-15k": (5_000, 16), "weights-1g": (256, 2048)}

# A job reads the first file, and may write the second.
Job = Callable[[Path, Path], object]


def build(path: Path, layers: int, width: int) -> None:
    """Write a chain of `x = tanh(x + x @ w)`, whose int8 weights have a scale for each row."""
    model, random = tflir.Model(), np.random.default_rng(0)
    main = model.add_function("main")
    x = main.add_input(tflir.Type("float32", [1, width]), name="input")
    for layer in range(layers):
        scales = tflir.Quantization(random.uniform(1e-5, 1e-3, width).tolist(), [0] * width, axis=0)
        stored = random.integers(-127, 128, (width, width), np.int8)
        weights = main.add_constant(stored, name=f"model/block_{layer}/kernel", quantization=scales)
        product = main.add_op("tfl.fully_connected", [x, weights, None]).outputs[0]
        total = main.add_op("tfl.add", [x, product]).outputs[0]
        x = main.add_op("tfl.tanh", [total]).outputs[0]
        for value, role in (product, "dense"), (total, "residual"), (x, "activation"):
            value.name = f"model/block_{layer}/{role}"
    main.add_output(x)
    model.save(path)


def round_trip(source: Path, _: Path) -> bytes:
    return tflir.load(source).to_bytes()


def edit_weights(source: Path, target: Path) -> None:
    model = tflir.load(source)
    name = next(iter(model.weights))
    model.weights[name] = model.weights[name] // 2
    model.save(target)


def edit_ops(source: Path, target: Path) -> None:
    model = tflir.load(source)
    for op in model.main.ops:
        if op.name == "tfl.add":
            op.attributes["fused_activation_function"] = "RELU"
    model.save(target)


def schema() -> Any:
    """Import the object API only in the processes that use it, since it counts toward the heap."""
    from ai_edge_litert import schema_py_generated

    return schema_py_generated


def unpack(source: Path) -> Any:
    return schema().ModelT.InitFromPackedBuf(source.read_bytes())


def pack(model: Any, source: Path) -> Any:
    import flatbuffers

    builder = flatbuffers.Builder(source.stat().st_size + (16 << 20))
    builder.Finish(model.Pack(builder), b"TFL3")
    return builder.Output()


def round_trip_objects(source: Path, _: Path) -> Any:
    return pack(unpack(source), source)


def edit_weights_objects(source: Path, target: Path) -> None:
    model = unpack(source)
    buffer = next(buffer for buffer in model.buffers if buffer.data is not None)
    buffer.data = (buffer.data.view(np.int8) // 2).view(np.uint8)
    target.write_bytes(pack(model, source))


def edit_ops_objects(source: Path, target: Path) -> None:
    model, names = unpack(source), schema()
    for op in model.subgraphs[0].operators:
        if model.operatorCodes[op.opcodeIndex].builtinCode == names.BuiltinOperator.ADD:
            op.builtinOptions.fusedActivationFunction = names.ActivationFunctionType.RELU
    target.write_bytes(pack(model, source))


JOBS: dict[str, tuple[Job, Job]] = {
    "load, to_bytes": (round_trip, round_trip_objects),
    "load, edit a weight, save": (edit_weights, edit_weights_objects),
    "load, edit each ADD, save": (edit_ops, edit_ops_objects),
}


def timed(job: Job, source: Path, target: Path) -> float:
    target.unlink(missing_ok=True)
    start = time.perf_counter()
    job(source, target)
    return time.perf_counter() - start


def heap_mib(process: int | None) -> float:
    """Anonymous pages, which leaves out those of mapped files: the system can take them back."""
    found = re.search(r"RssAnon:\s*(\d+) kB", Path(f"/proc/{process}/status").read_text())
    assert found
    return int(found[1]) / 1024


def measure(job: Job, source: Path, target: Path, runs: int) -> tuple[float, float]:
    """The median seconds of a job, and the peak heap of a new process that does it once."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
        first, peak = worker.submit(timed, job, source, target), 0.0
        (process,) = multiprocessing.active_children()
        while not first.done():
            peak = max(peak, heap_mib(process.pid))
            time.sleep(0.0005)
        times = [worker.submit(timed, job, source, target).result() for _ in range(runs)]
    return statistics.median(times), peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=list(WORKLOADS), help="workloads, or files")
    parser.add_argument("--runs", type=int, default=3, help="timed runs after the first")
    arguments = parser.parse_args()

    print("| Model | Job | tflir s | MiB | Object API s | MiB | Times faster |")
    print("|---|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.models:
            source, target = Path(name), Path(folder, "out.tflite")
            if name in WORKLOADS:
                source = Path(folder, f"{name}.tflite")
                build(source, *WORKLOADS[name])
            for title, jobs in JOBS.items():
                ours, theirs = (measure(job, source, target, arguments.runs) for job in jobs)
                cells = [f"{seconds:.3f} | {heap:.0f}" for seconds, heap in (ours, theirs)]
                row = [source.stem, title, *cells, f"{theirs[0] / ours[0]:.1f}"]
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
