"""The two forms in which a model is held."""

from __future__ import annotations

from . import _native


class Content:
    """The tables of a model's file, and its module, which is imported when it is first needed.

    So a model that is only checked or compared is never imported, and is judged as it was read.
    """

    def __init__(self, source: _native.Tables | _native.Module) -> None:
        self._file = source if isinstance(source, _native.Tables) else None
        self._imported = [source] if isinstance(source, _native.Module) else []

    def module(self) -> _native.Module:
        if self._file is not None and not self._imported:
            # If threads race here, they all go on with the first module that was appended.
            self._imported.append(self._file.to_module())
        return self._imported[0]

    def tables(self, *, to_write: bool = False) -> _native.Tables:
        """Return the file that was read while nothing has changed, and else the one to write."""
        is_changed = bool(self._imported) and self.module().revision() > 0
        if self._file is None or is_changed:
            return self.module().export(to_write)
        return self._file

    def copy(self) -> Content:
        other = Content(self._file or self.module())
        other._imported = [module.copy() for module in self._imported[:1]]
        return other
