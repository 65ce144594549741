"""From files, bytes and text to a model, and from a bundle to another."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from . import _native, _plain
from ._content import Content
from ._errors import Error, ModelWarning, warn
from ._model import Model
from ._plain import StrPath

Source = StrPath | bytes | bytearray | memoryview


def load(source: Source, *, member: str | None = None, mmap: bool = True) -> Model:
    """Read a `.tflite` model from a path or from bytes, or from C source that holds one.

    `member` names the model to take from a `.task` or `.litertlm` bundle. A model with fields of
    a newer schema loads with a warning. It gives its reports and weights, but cannot be walked,
    edited or saved.

    A file is mapped, so that weights are read only when they are used. While the model or any of
    its arrays lives, the file may be replaced or deleted, and `Model.save` may write to its path.
    Overwriting it in place, as `open(path, "wb")` does, can end the process. With `mmap=False` the
    file is copied into memory instead.
    """
    file = _input(source, mmap=mmap)
    if member is not None:
        file = file.member(member)
    elif (models := file.models()) is not None:
        raise Error(f"this is a bundle; choose one of its models with member=: {models}", "invalid")
    return Model._of(Content(file.decode()))


def members(source: Source) -> list[str]:
    """List the models in a `.task` or `.litertlm` bundle. For any other file there are none."""
    return _input(source, mmap=True).models() or []


def set_members(
    bundle: Source, contents: Mapping[str, Source | Model], path: StrPath, *, force: bool = False
) -> None:
    """Write a `.task` or `.litertlm` to `path`, with these members added or replaced.

    Only a model can replace a model. One that has an error raises `Error`, unless `force`.
    """
    new = [
        (name, _input(one.to_bytes(force=force) if isinstance(one, Model) else one))
        for name, one in contents.items()
    ]
    _input(bundle).set_members(new, path, force)


def parse(text: Source, *, allow_dirs: Iterable[StrPath] = ()) -> Model:
    """Read MLIR text, or the JSON of `Model.to_json` or of flatc.

    A `str` is the text itself, so give a file as a `pathlib.Path`. The text may link to weights
    below its own folder and below `allow_dirs`.
    """
    if isinstance(text, str) and text.endswith((".mlir", ".json")) and "\n" not in text:
        raise ValueError(f"a str is the text itself; give the file as pathlib.Path({text!r})")
    source = _input(text.encode(errors="surrogateescape") if isinstance(text, str) else text)
    if not source.is_json():
        module = _native.Module.parse(source, _plain.items(allow_dirs, "allow_dirs"))
        return Model._of(Content(module))
    model = Model._of(Content(source.parse_json()))
    model._content.is_from_json = True
    for finding in model.check():
        if finding.severity == "error":
            warn(ModelWarning(str(finding), "rule", finding.message))
    return model


def _input(source: Source, *, mmap: bool = True) -> _native.Input:
    if isinstance(source, bytes | bytearray | memoryview):
        return _native.Input.of_bytes(bytes(source))
    return _native.Input.of_file(source, mmap)
