"""A model, with a method for each command."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, final

from numpy.typing import DTypeLike, NDArray

from . import _native, _plain, _running, report
from ._content import Content
from ._errors import Error
from ._graph import Function, Signature, Value, maybe_value, unwrap
from ._plain import StrPath
from ._running import Data, Levels, Tensors
from ._types import DType
from ._weights import Weights

Buffers = Literal["auto", "inline", "appended"]
Scheme = Literal["int8", "int16x8", "dynamic-int8", "dynamic-int4", "float16", "float32"]
TextWeights = Literal["inline", "linked", "elided"]

_DEFAULT_STYLE = ("inline", False, False)


@final
class Model:
    """A TFLite model. `tflir.load` and `tflir.parse` read one, and `Model()` is an empty one.

    An edit changes the model in place, or raises and leaves it as it was. It takes a tensor as a
    `Value`, by its name, by a signature's name for it, or by its index in the file, as in `"@12"`.
    """

    def __init__(self) -> None:
        self._hold(Content(_native.Module()))

    @staticmethod
    def _of(content: Content) -> Model:
        model = Model()
        model._hold(content)
        return model

    def _hold(self, content: Content) -> None:
        self._content = content
        self._stored_weights = Weights(content, dequantized=False)
        self._real_weights = Weights(content, dequantized=True)

    @property
    def _module(self) -> _native.Module:
        return self._content.module()

    # The graph

    @property
    def main(self) -> Function:
        """The function that a runtime calls by default: subgraph 0."""
        return Function(self._module.entry())

    @property
    def functions(self) -> Mapping[str, Function]:
        """The functions by name, as they are now."""
        return MappingProxyType({name: Function(one) for name, one in self._module.functions()})

    @property
    def signatures(self) -> Mapping[str, Signature]:
        """The named entry points by key, as they are now."""

        def ports(pairs: list[tuple[str, _native.Value | None]]) -> Mapping[str, Value]:
            return MappingProxyType({name: maybe_value(value) for name, value in pairs})

        signatures = {
            key: Signature(Function(function) if function else None, ports(inputs), ports(outputs))
            for key, function, inputs, outputs in self._module.signatures()
        }
        return MappingProxyType(signatures)

    @property
    def weights(self) -> Weights:
        """The constants as they are stored, so that quantized ones are integers."""
        return self._stored_weights

    @property
    def dequantized_weights(self) -> Weights:
        """The constants as the real numbers that they stand for. What is assigned is quantized."""
        return self._real_weights

    def add_function(self, name: str) -> Function:
        """Add an empty function. In a new model, the one named `"main"` is the entry point."""
        return Function(self._module.add_function(name))

    # Writing

    def save(self, path: StrPath, *, buffers: Buffers = "auto", force: bool = False) -> None:
        """Write a `.tflite` file, which may replace the model's own, but no other input.

        If the model is a member of a bundle and `path` ends in `.task` or `.litertlm`, the whole
        bundle is written with the model in its place.

        Weights are streamed. An old file is replaced in one step, or else stays whole. `buffers`
        puts the weights in the flatbuffer or after it; `"auto"` leaves them where they were.

        An error that the model did not have when it was loaded raises `Error`, unless `force`.
        """
        self._tables_with(buffers, force=force).write(path)

    def to_bytes(self, *, buffers: Buffers = "auto", force: bool = False) -> bytes:
        """Return what `save` would write."""
        return self._tables_with(buffers, force=force).to_bytes()

    def _tables_with(self, buffers: Buffers, *, force: bool) -> _native.Tables:
        tables = self._content.tables(to_write=True, force=force)
        return tables if buffers == "auto" else tables.with_buffers(buffers)

    def to_text(
        self, *, weights: TextWeights = "inline", plain: bool = False, generic: bool = False
    ) -> str:
        """Return MLIR text, which `tflir.parse` turns into the same model.

        Large `weights` can be `"linked"` to the model's file, or `"elided"` from a text that is
        only for reading. `plain` prints what LiteRT's converter does, which keeps less. `generic`
        prints every op in MLIR's generic form.
        """
        return self._module.to_text((weights, plain, generic))

    def save_text(
        self,
        path: StrPath,
        *,
        weights: TextWeights = "inline",
        plain: bool = False,
        generic: bool = False,
    ) -> None:
        """Stream the text of `to_text` to a file."""
        self._module.write_text(path, (weights, plain, generic))

    def to_stablehlo(self, *, signature: str | None = None) -> str:
        """Return a StableHLO program for XLA, JAX or IREE, which computes what LiteRT does.

        Its `@main` is the function of `signature`, or else `main`.
        """
        return self._module.to_stablehlo(signature).to_text(_DEFAULT_STYLE)

    def save_stablehlo(self, path: StrPath, *, signature: str | None = None) -> None:
        """Stream the text of `to_stablehlo` to a file."""
        self._module.to_stablehlo(signature).write_text(path, _DEFAULT_STYLE)

    def to_json(self) -> str:
        """Return every field as JSON in the shape of flatc's, which `tflir.parse` reads back."""
        return self._content.tables(to_write=True, force=True).to_json()

    def dump(self) -> str:
        """Return every field as text, as LiteRT's `flatbuffer_to_string` prints it."""
        return self._content.tables().dump()

    def embed(self, path: StrPath, *, name: str | None = None, force: bool = False) -> None:
        """Write a C++ array to a `.cc` file, and beside it a header for TFLite Micro.

        The identifiers start with `name`, or else with the name of the file. A model that TFLite
        Micro would refuse raises `Error`, unless `force`.
        """
        self._content.tables(to_write=True, force=force).embed(path, name, force)

    # Questions

    def inspect(self) -> report.Summary:
        """Sum the model up: its inputs and outputs, ops, weights and the runtime that it needs."""
        return self._content.tables().inspect()

    def inspect_operators(self) -> list[report.OperatorInfo]:
        """List every operator as the file has it, with its index, its version and its options."""
        return self._content.tables().inspect_operators()

    def cost(self) -> report.Cost:
        """Count the arithmetic and the memory that a run takes, and where the file's bytes go."""
        return self._content.tables().cost()

    def check(
        self,
        *,
        runtime: str | Iterable[str] | None = None,
        stock: bool = False,
        no_flex: bool = False,
        no_custom: bool = False,
        allow_custom: Iterable[str] = (),
        signature: str | None = None,
        allow: Iterable[str] = (),
        deny: Iterable[str] = (),
        max_size: int | None = None,
        max_arena: int | None = None,
        allow_ops: Iterable[str] | None = None,
    ) -> list[report.Finding]:
        """Find what would stop the model from loading or running, and what is merely amiss.

        Args:
            runtime: The oldest release that has to load it, such as `"2.14.0"`, or `"micro"`;
                or several of these.
            stock: Refuse each op that the stock build of the runtime lacks.
            no_flex: Refuse ops that need the Flex delegate.
            no_custom: Refuse custom ops other than Flex ops.
            allow_custom: The custom and Flex ops that the app has kernels for.
            signature: The key of the only signature that has to run.
            allow: The kinds of findings to leave out.
            deny: The kinds of warnings to make errors of, or `"warnings"` for all.
            max_size: The most bytes that the file may have.
            max_arena: The most bytes of TFLite Micro's arena. It adds that runtime.
            allow_ops: The only ops that may be used, such as `"CONV_2D"`.
        """
        request = {
            "runtimes": [runtime] if isinstance(runtime, str) else list(runtime or ()),
            "stock": stock,
            "no_flex": no_flex,
            "no_custom": no_custom,
            "allow_custom": _plain.items(allow_custom, "allow_custom"),
            "signature": signature,
            "allow": _plain.items(allow, "allow"),
            "deny": _plain.items(deny, "deny"),
            "max_size": max_size,
            "max_arena": max_arena,
            "allow_ops": None if allow_ops is None else _plain.items(allow_ops, "allow_ops"),
        }
        return self._content.tables().check(request)

    def diff(self, new: Model) -> list[report.Difference]:
        """Find how `new` differs from this model in meaning, whatever the layout and numbering."""
        return self._content.tables().diff(_require_model(new)._content.tables())

    def graph(
        self,
        format: Literal["svg", "dot"] = "svg",
        *,
        subgraph: int | None = None,
        operators: range | slice | None = None,
        runtime: str | None = None,
    ) -> str:
        """Return a picture, with shapes, costs and the findings of `check` for `runtime`.

        A model that is too large to draw raises `Error`. Then choose a `subgraph`, or a part of
        one, such as `operators=range(100, 400)`.
        """
        part = None
        if operators is not None:
            if operators.step not in (None, 1):
                raise ValueError("operators must be consecutive")
            stop = sys.maxsize if operators.stop is None else operators.stop
            part = (operators.start or 0, stop)
        return self._content.tables().graph(format, subgraph, part, runtime)

    # Running

    def run(
        self,
        data: Data = None,
        *,
        signature: str | None = None,
        tensors: Tensors = (),
        runtime: Literal["micro"] | None = None,
        mean: Levels = None,
        std: Levels = None,
        threads: int | None = None,
    ) -> dict[str, NDArray[Any]]:
        """Compute what LiteRT's reference kernels do: integers bit for bit, floats to rounding.

        Returns an array for each output, by name and in the model's order. It has the type that
        the model stores, and its first axis always counts the samples. State starts anew with each
        call, and carries over from one sample to the next.

        Args:
            data: An array, a mapping with one for each input, or the path of an `.npy`, `.npz`,
                PNG or JPEG file or of a folder. An array has its input's shape, or one more axis
                in front that counts the samples. Floats for a quantized input are quantized.
                Without data, it runs on one sample of seeded noise.
            signature: The key of the signature to run, in place of `main`.
            tensors: The names of inner tensors to return after the outputs, or `"all"`.
            runtime: `"micro"` for TFLite Micro's bits, and to refuse what that would refuse.
            mean: What to subtract from the pixels of an image file, which run from 0 to 255.
            std: What to divide them by then. Either takes the place of the model's metadata.
            threads: How many samples to work on at once. It never changes a result.
        """
        samples = _running.samples(data, mean, std, noise=1)
        request = _running.request(signature, tensors, runtime, threads)
        results = self._content.tables().run(samples, request)
        return {name: _running.result(array, is_text=is_text) for name, array, is_text in results}

    def summarize_run(
        self,
        data: Data = None,
        *,
        signature: str | None = None,
        tensors: Tensors = (),
        runtime: Literal["micro"] | None = None,
        mean: Levels = None,
        std: Levels = None,
        threads: int | None = None,
    ) -> report.RunSummary:
        """Like `run`, but keep only each output's range, and its best classes with their labels."""
        samples = _running.samples(data, mean, std, noise=1)
        request = _running.request(signature, tensors, runtime, threads)
        return self._content.tables().summarize_run(samples, request, None)

    def save_run(
        self,
        path: StrPath,
        data: Data = None,
        *,
        signature: str | None = None,
        tensors: Tensors = (),
        runtime: Literal["micro"] | None = None,
        mean: Levels = None,
        std: Levels = None,
        threads: int | None = None,
    ) -> report.RunSummary:
        """Stream what `run` returns to an `.npz` file, or with the inputs to a C header."""
        samples = _running.samples(data, mean, std, noise=1)
        request = _running.request(signature, tensors, runtime, threads)
        return self._content.tables().summarize_run(samples, request, path)

    def compare(
        self,
        second: Model,
        data: Data = None,
        *,
        min_snr: float | None = None,
        signature: str | None = None,
        mean: Levels = None,
        std: Levels = None,
        threads: int | None = None,
    ) -> report.Comparison:
        """Run this model and `second` on the same samples, and measure how far apart they are.

        Outputs and layers are matched by signature, name or place in the graph. The result has
        `passed` unless an output is below `min_snr` decibels. The other arguments are those of
        `run`. Without data, it takes 8 samples of seeded noise.
        """
        samples = _running.samples(data, mean, std, noise=8)
        other = _require_model(second)._content.tables()
        return self._content.tables().compare(other, samples, signature, min_snr, threads)

    # New models that compute the same

    def optimize(self, *, runtime: str | None = None) -> tuple[Model, report.Optimization]:
        """Return a simpler model and a report. Both models are run on noise to prove the result.

        With a `runtime`, such as `"2.14.0"` or `"micro"`, what that lacks is rewritten too. It
        raises `Error` with the name of each op that cannot be.
        """
        tables, optimization = self._content.tables(to_write=True).optimize(runtime)
        return Model._of(Content(tables)), optimization

    def quantize(
        self,
        to: Scheme,
        data: Data = None,
        *,
        data_for: Mapping[str, Data] | None = None,
        io_type: DTypeLike | None = None,
        skip: Iterable[str] = (),
        min_snr: float | None = None,
        runtime: str | None = None,
        mean: Levels = None,
        std: Levels = None,
        force: bool = False,
    ) -> tuple[Model, report.Quantized]:
        """Return a model with the same interface and narrower numbers, and how close it comes.

        Args:
            to: The types of the weights and activations. `"int8"` and `"int16x8"` need data.
            data: Typical inputs, as for `run`. One in eight is held out, to measure the result on.
            data_for: Inputs for single signatures, by their keys.
            io_type: The type for the inputs and outputs, as for `set_io_type`.
            skip: The layers to keep in float: by their output, their weights, or their op.
            min_snr: The decibels that each output must keep. As few layers as possible stay finer.
            runtime: The release, or `"micro"`, in which the result must run.
            mean: As for `run`.
            std: As for `run`.
            force: Return the result even if its outputs are mostly noise.
        """
        own = (data_for or {}).items()
        request = {
            "samples": None if data is None else _running.samples(data, mean, std, noise=0),
            "signature_samples": [(k, _running.samples(v, mean, std, noise=0)) for k, v in own],
            "io_type": None if io_type is None else str(DType(io_type)),
            "skip": _plain.names(skip, "skip"),
            "min_snr": min_snr,
            "runtime": runtime,
            "force": force,
        }
        tables, quantized = self._content.tables(to_write=True).quantize(to, request)
        return Model._of(Content(tables)), quantized

    # Metadata

    def metadata(self) -> dict[str, Any] | None:
        """Return a copy of `TFLITE_METADATA` in the shape of `tflite-support`'s JSON, if any."""
        text = self._content.tables().metadata_json()
        return None if text is None else json.loads(text)

    def set_metadata(
        self, metadata: Mapping[str, Any], *, files: Mapping[str, bytes] | None = None
    ) -> None:
        """Set `TFLITE_METADATA` from what `metadata` returns, and attach the files it names."""
        text = json.dumps(dict(metadata), ensure_ascii=False)
        self._module.describe(text, list((files or {}).items()))

    def set_labels(self, labels: Iterable[str], *, mean: Levels = None, std: Levels = None) -> None:
        """Describe a classifier as MediaPipe needs it, with a label for each of its classes.

        A float image needs `mean` and `std` for pixels of 0 to 255, unless the metadata has them.
        """
        lines = _plain.items(labels, "labels")
        if any("\n" in line or "\r" in line for line in lines):
            raise ValueError("a label cannot hold a line break")
        self._module.set_labels("\n".join(lines).encode(), _running.normalization(mean, std))

    def attached_files(self) -> dict[str, bytes]:
        """Return the files that follow the model, such as labels, by name."""
        return dict(self._content.tables().attached_files())

    def extract_files(self, folder: StrPath) -> list[Path]:
        """Write the attached files into a folder, unless a name leads out of it, and list them."""
        return self._content.tables().extract_files(folder)

    def attach(self, files: Mapping[str, bytes]) -> None:
        """Attach files by name and content. Each replaces the attached file of its name."""
        self._module.describe(None, list(files.items()))

    def metadata_entry(self, name: str) -> bytes:
        """Return the content of any metadata entry. `inspect` lists their names."""
        content = self._module.metadata_entry(name)
        if content is None:
            raise KeyError(name)
        return content

    def set_metadata_entry(self, name: str, content: bytes) -> None:
        """Add a metadata entry, or replace its content."""
        self._module.set_metadata_entry(name, content)

    def remove_metadata_entry(self, name: str) -> None:
        """Remove a metadata entry, such as one that cannot follow an edit. Attached files stay."""
        self._module.remove_metadata_entry(name)

    # Edits

    def cut(
        self, *, inputs: Iterable[str | Value] = (), outputs: Iterable[str | Value] = ()
    ) -> None:
        """Keep only what computes `outputs` from `inputs`.

        With no `outputs`, the old ones stay. With no `inputs`, those that are still needed stay.
        """
        self._module.cut(_selectors(inputs, "inputs"), _selectors(outputs, "outputs"))

    def add_outputs(self, tensors: Iterable[str | Value]) -> None:
        """Add these tensors after the old outputs, in the signatures too."""
        self._module.add_outputs(_selectors(tensors, "add_outputs"))

    def infer_shapes(self) -> None:
        """Store the shapes that follow from those of the inputs."""
        self._module.infer_shapes()

    def set_input_shapes(
        self, shapes: Mapping[str, Sequence[int]] | Mapping[Value, Sequence[int]]
    ) -> None:
        """Give inputs other shapes, and store the shapes that follow.

        No constant changes, so it raises `Error` if an op has the old size built in.
        """
        inputs = _selectors(shapes.keys(), "set_input_shapes")
        self._module.set_input_shapes(list(zip(inputs, map(list, shapes.values()), strict=True)))

    def set_batch(self, size: int) -> None:
        """Make the model take `size` samples at once, each of which gets the results it got before.

        It raises `Error`, and names the op, if samples would mix.
        """
        if size < 1:
            raise ValueError(f"a batch has at least one sample, not {size}")
        self._module.set_batch(size)

    def make_static(self) -> None:
        """Fix each dynamic dimension at its stored size, and fold what computes shapes.

        A warning names each tensor whose size depends on data. Saving then needs `force`.
        """
        self._module.make_static()

    def take_pixels(
        self, order: Literal["rgb", "bgr"] = "rgb", *, mean: Levels = None, std: Levels = None
    ) -> None:
        """Make the model take `uint8` RGB pixels, as height by width by channel.

        `order`, `mean` and `std` say how its training prepared pixels of 0 to 255. Without the
        last two, the metadata does.
        """
        self._module.take_pixels(order, _running.normalization(mean, std))

    def rename(self, names: Mapping[str, str] | Mapping[Value, str]) -> None:
        """Give new names to tensors, and to the inputs and outputs of signatures."""
        old = _selectors(names.keys(), "rename")
        self._module.rename(list(zip(old, names.values(), strict=True)))

    def set_io_type(self, dtype: DTypeLike) -> None:
        """Make the inputs and outputs of a quantized model `float32`, `int8` or `uint8`."""
        self._module.set_io_type(DType(dtype))

    def add_signature(self, key: str) -> None:
        """Offer `main` under a signature that names each input and output after its tensor."""
        self._module.add_signature(key)

    def join(
        self,
        second: Model,
        *,
        connect: Mapping[str, str] | Mapping[Value, Value] | None = None,
        side_by_side: bool = False,
    ) -> None:
        """Make this model feed `second`, or hold both `side_by_side`, each under its signature.

        Outputs feed inputs in order, unless `connect` maps some outputs to inputs of `second`.
        This model is built anew, so ask again for its functions, ops and values.
        """
        if side_by_side and connect:
            raise TypeError("give only one of connect and side_by_side")
        outputs = _selectors((connect or {}).keys(), "connect")
        inputs = _selectors((connect or {}).values(), "connect")
        connections = None if side_by_side else list(zip(outputs, inputs, strict=True))
        self._module.join(_require_model(second)._module, connections)

    def keep_signatures(self, keys: Iterable[str]) -> None:
        """Keep these signatures, and only the functions and weights that they use."""
        self._module.keep_signatures(_plain.items(keys, "keep_signatures"))

    def prune(self) -> None:
        """Remove the ops, tensors and functions that no entry point needs."""
        self._module.prune()

    def strip(self) -> None:
        """Drop the names of inner tensors, debug data and what is unused; merge equal buffers."""
        self._module.strip()
        self._content.is_stripped = True

    def lift(self) -> None:
        """Show Flex ops as `tf.*` ops with attributes, and custom `stablehlo.*` ops as those ops.

        Unless one of them is then changed, the model is written as it was before.
        """
        self._module.lift()

    # Python's protocols

    def copy(self) -> Model:
        """Return a model that can be changed apart from this one. No weights are copied."""
        return Model._of(self._content.copy())

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Model:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.to_bytes(force=True),)

    def __repr__(self) -> str:
        try:
            subgraphs = self.inspect().subgraphs
        except Error as error:
            return f"<tflir.Model that cannot be written: {error.message}>"
        if not subgraphs:
            return "<tflir.Model without subgraphs>"

        def tensors(infos: list[report.TensorInfo]) -> str:
            shown = [f"{info.dtype}{list(info.shape)}" for info in infos[:4]]
            if len(infos) > 4:
                shown.append("...")
            return ", ".join(shown)

        main, ops = subgraphs[0], sum(subgraph.operators for subgraph in subgraphs)
        return f"<tflir.Model ({tensors(main.inputs)}) -> ({tensors(main.outputs)}) ops={ops}>"

    def _repr_svg_(self) -> str | None:
        """Give notebooks the picture. Where there is none, they fall back on `repr`."""
        try:
            return self.graph()
        except Error:
            return None


def _selectors(tensors: Iterable[str | Value], argument: str) -> list[str | _native.Value]:
    listed = _plain.items(tensors, argument)
    return [tensor if isinstance(tensor, str) else unwrap(tensor, Value) for tensor in listed]


def _require_model(model: Model) -> Model:
    if not isinstance(model, Model):
        raise TypeError(f"expected a tflir.Model, not {type(model).__name__}")
    return model


def _unpickle(data: bytes) -> Model:
    return Model._of(Content(_native.Input.of_bytes(data).decode()))
