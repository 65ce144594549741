"""Errors and warnings that say where and why."""

from __future__ import annotations

import inspect
import warnings
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Place:
    """Where an error or a warning arose. Each part is there as far as it is known."""

    file: str | None = None
    """The file that was being read or written."""
    path: tuple[str, ...] = ()
    """The parts of the model, outermost first, such as `("subgraph 0", "operator 12 (ADD)")`."""
    offset: int | None = None
    """The position in the input, in bytes."""
    line: int | None = None
    """The line of a text, counted from 1."""
    column: int | None = None
    """The column of a text, in bytes and counted from 1."""


class _Diagnostic(Exception):
    kind: str
    message: str
    """What happened, without the place. The wording may change in any release."""
    place: Place

    def __init__(
        self, text: str, kind: str = "", message: str = "", place: Place | None = None
    ) -> None:
        super().__init__(text)
        self.kind = kind
        self.message = message or text
        self.place = place or Place()


class Error(_Diagnostic):
    """An input or a request was refused, and nothing was changed.

    `kind` is one of these, and `place` says where:

    - `"invalid"`: the input is damaged, or the request does not fit it.
    - `"unsupported"`: the input may be sound, but this release cannot keep or express all of it.
    - `"limit"`: the input is past one of the documented limits.
    - `"broken"`: the result would not work. `force=True` writes it all the same.
    - `"handle"`: an op, a value or a function was erased, or belongs elsewhere.
    """


class ModelWarning(_Diagnostic, UserWarning):
    """Something that did not stop the work but that a person should know.

    `kind` is a short name such as `"metadata"`, `"clipped"` or `"rule"`, and `place` says where.
    """


def warn(warning: ModelWarning) -> None:
    """Issue a warning at the line that called into this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(warning, stacklevel=level)
