"""Reduces what users pass to the few types that the native module takes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import numpy as np

from . import _arrays
from ._types import Type

StrPath = str | os.PathLike[str]
T = TypeVar("T")

# No value in a model nests deeper. The limit also stops at a list that contains itself.
_DEEPEST = 72


def items(argument: Iterable[T], name: str) -> list[T]:
    """List the items of an argument. A string is refused, since it would be taken for letters."""
    if isinstance(argument, str | bytes):
        raise TypeError(f"{name} takes a list, such as [{argument!r}]")
    return list(argument)


def names(argument: Iterable[str], name: str) -> list[str]:
    """List the items of an argument that takes only names."""
    listed = items(argument, name)
    if not all(isinstance(item, str) for item in listed):
        raise TypeError(f"{name} takes names, such as `value.name`")
    return listed


def attribute(name: str, value: Any) -> Any:
    """Simplify the value of an attribute."""
    return _simplified(value, has_tensors=name != "custom_option", depth=0)


def _simplified(value: Any, *, has_tensors: bool, depth: int) -> Any:
    if depth > _DEEPEST:
        raise ValueError(f"the value nests deeper than {_DEEPEST}")

    def inner(item: Any) -> Any:
        return _simplified(item, has_tensors=has_tensors, depth=depth + 1)

    match value:
        case np.ndarray():
            return _arrays.to_native(value) if has_tensors else value.tolist()
        case np.generic():
            return value.item()
        case Type():
            return value._type
        case bytearray() | memoryview():
            return bytes(value)
        case Mapping():
            return {key: inner(item) for key, item in value.items()}
        case list() | tuple() | range():
            return [inner(item) for item in value]
        case _:
            return value
