"""Holds the values in `testdata/expected/running` against LiteRT and TFLite Micro.

`cargo test --test running` leaves each case in `target/tmp/running`, as a model and its arrays.
"""

import argparse
import multiprocessing
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from numpy.typing import NDArray

Arrays = list[NDArray[Any]]
Function = Callable[[Arrays], Arrays]

# How far a float may be off, as a share of the largest in its tensor. Integers must be equal.
TOLERANCE = 1e-4
VERDICTS = ("agree", "differ", "the runtime refuses")


def litert(model: Path) -> Function:
    """Load a model into LiteRT's reference kernels."""
    from ai_edge_litert.interpreter import Interpreter, OpResolverType

    interpreter = Interpreter(str(model), experimental_op_resolver_type=OpResolverType.BUILTIN_REF)
    interpreter.allocate_tensors()

    def run(inputs: Arrays) -> Arrays:
        for detail, array in zip(interpreter.get_input_details(), inputs, strict=True):
            interpreter.set_tensor(detail["index"], array)
        interpreter.invoke()
        return [interpreter.get_tensor(out["index"]) for out in interpreter.get_output_details()]

    return run


def micro(model: Path, output_count: int) -> Function:
    """Load a model into TFLite Micro."""
    from tflite_micro.python.tflite_micro.runtime import Interpreter

    interpreter = Interpreter.from_file(str(model), arena_size=1 << 20)

    def run(inputs: Arrays) -> Arrays:
        for position, array in enumerate(inputs):
            interpreter.set_input(array, position)
        interpreter.invoke()
        return [interpreter.get_output(position).copy() for position in range(output_count)]

    return run


def is_close(ours: NDArray[Any], theirs: NDArray[Any]) -> bool:
    """Compare the elements, whatever their shapes."""
    ours, theirs = ours.ravel(), theirs.ravel()
    if ours.size != theirs.size or theirs.dtype.kind not in "fc":
        return bool(ours.tolist() == theirs.tolist())
    largest = np.abs(theirs[np.isfinite(theirs)]).max(initial=1)
    return bool(np.allclose(ours, theirs, rtol=0, atol=TOLERANCE * largest, equal_nan=True))


def judge(model: Path) -> None:
    """Exit with the position of the verdict."""
    graph = schema.ModelT.InitFromPackedBuf(model.read_bytes()).subgraphs[0]
    arrays = np.load(model.with_suffix(".npz"))
    inputs = [arrays[f"@{index}"] for index in graph.inputs]
    outputs = list(arrays.values())[: len(graph.outputs)]
    try:
        run = micro(model, len(outputs)) if model.name.startswith("micro") else litert(model)
        count = max(map(len, arrays.values()), default=1)
        steps = [run([np.array(column[step]) for column in inputs]) for step in range(count)]
    except (RuntimeError, ValueError):
        sys.exit(2)
    pairs = (
        (ours[n], results[at]) for n, results in enumerate(steps) for at, ours in enumerate(outputs)
    )
    sys.exit(0 if all(is_close(np.asarray(ours), theirs) for ours, theirs in pairs) else 1)


def main() -> None:
    """Judge each case in a process of its own, since a runtime may abort."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("target/tmp/running"))
    tally = Counter[str]()
    for model in sorted(parser.parse_args().folder.glob("*.tflite")):
        child = multiprocessing.Process(target=judge, args=(model,))
        child.start()
        child.join()
        verdict = VERDICTS[child.exitcode if child.exitcode in (0, 1) else 2]
        tally[verdict] += 1
        if verdict != "agree":
            print(f"{model.stem}: {verdict}", flush=True)
    print(", ".join(f"{verdict} {tally[verdict]}" for verdict in VERDICTS))
    sys.exit(1 if tally["differ"] or not tally["agree"] else 0)


if __name__ == "__main__":
    main()
