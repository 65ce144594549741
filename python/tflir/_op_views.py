"""The attributes and custom options of an op, as collections that write through."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, final

from . import _native, _plain


@final
class Attributes(Mapping[str, Any]):
    """The attributes of an op, such as `"stride_h"`. Assigning to an item changes the op.

    A member of an enum is a string, a tensor is an array, and what has no form in Python is an
    `Attribute`. A list or a dict is a copy, so assign it again to change it.
    """

    __slots__ = ("_handle",)

    def __init__(self, op: _native.Op) -> None:
        self._handle = op

    def __getitem__(self, name: str) -> Any:
        if not isinstance(name, str):
            raise KeyError(name)
        value = self._handle.attribute(name)
        # Lifted custom options contain markers for the layout of their vectors. Assigned back,
        # those would become data, so return the decoded flexbuffer instead.
        is_lifted = name == "custom_option" and isinstance(value, dict)
        return self._handle.custom_options() if is_lifted else value

    def __setitem__(self, name: str, value: Any) -> None:
        self._handle.set_attribute(name, _plain.attribute(name, value))

    def update(self, attributes: Mapping[str, Any]) -> None:
        """Assign each of these in turn."""
        for name, value in attributes.items():
            self[name] = value

    def __iter__(self) -> Iterator[str]:
        return iter(self._handle.attribute_names())

    def __len__(self) -> int:
        return len(self._handle.attribute_names())

    def __repr__(self) -> str:
        return repr(dict(self))


class CustomOptions(dict[str, Any]):
    """A dict that writes each change of its items to its op. A copy of it is a plain dict."""

    def __init__(self, op: _native.Op, options: dict[str, Any]) -> None:
        super().__init__(options)
        self._op = op

    def _store(self, options: dict[str, Any]) -> None:
        self._op.set_attribute("custom_option", _plain.attribute("custom_option", options))
        super().clear()
        super().update(self._current())

    def _current(self) -> dict[str, Any]:
        """Ask the op, since it may have been changed in another way meanwhile."""
        return self._op.custom_options() or {}

    def __setitem__(self, key: str, value: Any) -> None:
        self.update({key: value})

    def __delitem__(self, key: str) -> None:
        self.pop(key)

    def update(self, *others: Any, **named: Any) -> None:
        self._store(self._current() | dict(*others, **named))

    def __ior__(self, other: Any) -> CustomOptions:  # type: ignore[override,misc]
        self.update(other)
        return self

    def clear(self) -> None:
        self._store({})

    def pop(self, key: str, *default: Any) -> Any:
        options = self._current()
        value = options.pop(key, *default)
        self._store(options)
        return value

    def popitem(self) -> tuple[str, Any]:
        key, _ = self._current().popitem()
        return key, self.pop(key)

    def setdefault(self, key: str, default: Any = None) -> Any:
        self[key] = self._current().get(key, default)
        return self[key]

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)
