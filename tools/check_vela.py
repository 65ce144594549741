"""Compiles models with Vela, edits them in every way, and checks each memory plan that results.

    pip install ethos-u-vela tflite-micro
    python tools/check_vela.py target/release/tflir MODEL.tflite...

A result must keep each tensor of an `ethos-u` op at its offset. It is then run on an arena whose
bytes say which tensor wrote them last, and no tensor may be overwritten while it is needed.
"""

import collections
import math
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from tflite_micro.tensorflow.lite.micro.python import schema_py_generated as schema

# Ops that are left to the CPU split a model into several programs.
ON_CPU = "--ignore-ops TANH,ADD,AVERAGE_POOL_2D,MAX_POOL_2D,LOGISTIC,SOFTMAX"
VELA_FLAGS = [
    "--accelerator-config ethos-u55-128",
    f"--accelerator-config ethos-u85-256 {ON_CPU}",
    "--accelerator-config ethos-u65-256 --debug-force-legacy-core",
]
TENSORS_TRIED = 8
TYPES = schema.TensorType
WIDTHS = {TYPES.INT8: 1, TYPES.UINT8: 1, TYPES.BOOL: 1, TYPES.INT16: 2, TYPES.INT64: 8}
# An `ethos-u` op takes its program, its weights and two scratch tensors before its data.
SCRATCH, DATA = slice(2, 4), slice(4, None)

# A table of the object API, which has no types.
Table = Any
Program = tuple[Any, ...]
Spared = dict[Program, list[slice]]


class Planned:
    """Subgraph 0 of a model, with the bytes of the arena that each tensor has."""

    def __init__(self, path: Path) -> None:
        self.model = schema.ModelT.InitFromPackedBuf(path.read_bytes(), 0)
        self.graph = self.model.subgraphs[0]
        self.operators = self.graph.operators or []
        [entry] = [one for one in self.model.metadata if one.name == b"OfflineMemoryAllocation"]
        words = self.model.buffers[entry.buffer].data.view("<i4")
        assert words[2] == len(words) - 3 == sum(len(g.tensors) for g in self.model.subgraphs)
        self.spans = [span(*pair) for pair in zip(self.graph.tensors, words[3:], strict=False)]

    def is_accelerated(self, op: Table) -> bool:
        return bool(self.model.operatorCodes[op.opcodeIndex].customCode == b"ethos-u")

    def program(self, op: Table) -> Program:
        """The command stream, and the spans of the tensors that it is run on."""
        stream = self.model.buffers[self.graph.tensors[op.inputs[0]].buffer].data.tobytes()
        indices = [*op.inputs[SCRATCH], *op.inputs[DATA], *op.outputs]
        spans = (self.spans[index] for index in indices)
        return stream, *((own.start, own.stop) for own in spans)

    def reads(self, op: Table) -> list[int]:
        return [i for i in (op.inputs[DATA] if self.is_accelerated(op) else op.inputs) if i >= 0]

    def state(self) -> list[int]:
        return [index for index, tensor in enumerate(self.graph.tensors) if tensor.isVariable]

    def content(self, index: int) -> int:
        """A number for what a tensor holds. Vela gives one state several tensors."""
        is_state = self.graph.tensors[index].isVariable
        return -2 - int(self.spans[index].start) if is_state else index

    def spared_by_programs(self) -> Spared:
        """For each program, the spans of the tensors that were planned to outlast it."""
        spared: Spared = collections.defaultdict(list)
        written = set(self.graph.inputs)
        for at, op in enumerate(self.operators):
            later = {i for other in self.operators[at + 1 :] for i in self.reads(other)}
            if self.is_accelerated(op):
                kept = written & (later | set(self.graph.outputs)) | set(self.state())
                spared[self.program(op)] += [self.spans[index] for index in kept]
            written.update(op.outputs)
        return spared

    def run(self, spared: Spared) -> None:
        arena = np.full(max(own.stop for own in self.spans), -1)
        written: set[int] = set()

        def write(indices: Iterable[int]) -> None:
            for index in indices:
                arena[self.spans[index]] = self.content(index)
                written.add(index)

        def read(indices: Iterable[int]) -> None:
            for index in written.intersection(indices):
                is_intact = (arena[self.spans[index]] == self.content(index)).all()
                assert is_intact, f"tensor {index} is overwritten"

        write([*self.state(), *self.graph.inputs])
        for op in self.operators:
            read(self.reads(op))
            if self.is_accelerated(op):
                assert self.program(op) in spared, "a tensor of a program has moved"
                before = arena.copy()
                for index in op.inputs[SCRATCH]:
                    arena[self.spans[index]] = -1
                for own in spared[self.program(op)]:
                    arena[own] = before[own]
            write(op.outputs)
        read([*self.state(), *self.graph.outputs])


def span(tensor: Table, offset: int) -> slice:
    """Empty for a tensor that the runtime places, clear of all others."""
    if offset < 0:
        return slice(0, 0)
    count = 1 if tensor.shape is None else math.prod(map(int, tensor.shape))
    return slice(int(offset), int(offset) + count * WIDTHS.get(tensor.type, 4))


def edits(planned: Planned, uncompiled: Path) -> Iterator[tuple[str, list[str]]]:
    """Each is a kind, and the commands that make out.tflite from in.tflite."""
    edit = "edit in.tflite -o out.tflite"
    results = [index for op in planned.operators for index in op.outputs]
    picks = random.Random(0)
    for index in picks.sample(results, min(len(results), TENSORS_TRIED)):
        yield "cut", [f"{edit} --outputs @{index}"]
        yield "cut", [f"{edit} --inputs @{index} --strip"]
        yield "cut", [f"{edit} --outputs @{index},@{picks.choice(results)}"]
        yield "--add-output", [f"{edit} --add-output @{index}"]
    first = planned.graph.inputs[0]
    shape = "x".join(map(str, [2, *planned.graph.tensors[first].shape[1:]]))
    for flags in [
        f"--rename @{first}=renamed",
        "--strip",
        "--infer-shapes",
        f"--input-shape @{first}={shape}",
        "--batch 2",
        "--io-type float32",
        "--io-type int8",
        "--io-type uint8",
        "--add-signature added",
    ]:
        yield flags.split()[0], [f"{edit} {flags}"]
    weights = "weights in.tflite -o w.safetensors --dequantize"
    yield "--set-weights", [weights, f"{edit} --set-weights w.safetensors"]
    yield "--requantize", [weights, f"{edit} --set-weights w.safetensors --requantize"]
    yield "text", ["import in.tflite -o in.mlir", "export in.mlir -o out.tflite"]
    yield "join", [f"join in.tflite {uncompiled} -o out.tflite --side-by-side"]
    for index in picks.sample(results, min(len(results), TENSORS_TRIED)):
        halves = [
            f"edit in.tflite -o head.tflite --outputs @{index}",
            f"edit in.tflite -o tail.tflite --inputs @{index}",
        ]
        yield "join", [*halves, "join head.tflite tail.tflite -o out.tflite"]


def outcome(tool: Path, folder: Path, commands: list[str], spared: Spared) -> str:
    for command in commands:
        run = subprocess.run([tool, *command.split()], cwd=folder, capture_output=True, text=True)
        if run.returncode == 1:
            return "refused" if "OfflineMemoryAllocation" in run.stderr else "not possible"
        assert run.returncode == 0, run.stderr
    Planned(folder / "out.tflite").run(spared)
    return "kept in part" if "for the runtime to place" in run.stderr else "kept"


def main(tool: str, *models: str) -> bool:
    tally: dict[str, collections.Counter[str]] = collections.defaultdict(collections.Counter)
    for model in (Path(model).resolve() for model in models):
        for flags in VELA_FLAGS:
            with tempfile.TemporaryDirectory() as name:
                folder = Path(name)
                vela = [sys.executable, "-m", "ethosu.vela", str(model), "--output-dir", name]
                if subprocess.run(vela + flags.split(), capture_output=True).returncode != 0:
                    print(f"Vela refuses {model.name} with {flags}")
                    continue
                planned = Planned(next(folder.glob("*.tflite")).rename(folder / "in.tflite"))
                spared = planned.spared_by_programs()
                planned.run(spared)
                for kind, commands in edits(planned, model):
                    try:
                        result = outcome(Path(tool).resolve(), folder, commands, spared)
                    except (AssertionError, ValueError) as error:
                        print(f"{model.name} with {flags}: {commands}: {error}")
                        result = "WRONG"
                    tally[kind][result] += 1
    for kind, counts in tally.items():
        print(f"{kind:16}", ", ".join(f"{count} {result}" for result, count in counts.items()))
    return any(counts["WRONG"] for counts in tally.values())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
