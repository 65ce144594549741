"""Finds the least arena in which the real TFLite Micro runs each model, beside tflir's size.

    pip install tflite-micro
    python tools/check_arena.py target/release/tflir MODEL...

Standard output has the lines of testdata/arenas.txt. The exit status is 1 if a size is too small.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from tflite_micro import runtime

ALIGNMENT = 16


def runs(model: bytes, inputs: int, size: int) -> bool:
    """Try it in a process of its own, since too small an arena can crash the runtime."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    try:
        interpreter = runtime.Interpreter.from_bytes(model, arena_size=size)
        for index in range(inputs):
            port = interpreter.get_input_details(index)
            interpreter.set_input(np.ones(port["shape"], port["dtype"]), index)
        interpreter.invoke()
    except Exception:
        os._exit(1)
    os._exit(0)


def least_arena(model: bytes, inputs: int, enough: int) -> int:
    too_few = 0
    while enough - too_few > ALIGNMENT:
        middle = (too_few + enough) // (2 * ALIGNMENT) * ALIGNMENT
        too_few, enough = (too_few, middle) if runs(model, inputs, middle) else (middle, enough)
    return enough


def main(tool: str, *paths: str) -> bool:
    is_enough = True
    for path in paths:
        done = subprocess.run([tool, "inspect", path, "--cost", "--json"], capture_output=True)
        report = json.loads(done.stdout)["models"][0] if done.returncode == 0 else None
        if report is None or (size := report["cost"]["micro_arena_bytes"]) is None:
            continue
        model, inputs = Path(path).read_bytes(), len(report["subgraphs"][0]["inputs"])
        if runs(model, inputs, ample := 2 * size + 65536):
            least = least_arena(model, inputs, size if runs(model, inputs, size) else ample)
            print(path, least, flush=True)
            print(f"  tflir gives {size}, which is {size - least:+}", file=sys.stderr, flush=True)
            is_enough &= size >= least
    return is_enough


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
