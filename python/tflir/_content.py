"""The two forms in which a model is held."""

from __future__ import annotations

from . import _native


class Content:
    """The tables of a model's file, and its module, which is imported when it is first needed.

    So a model that is only checked or compared is never imported, and is judged as it was read.
    """

    def __init__(self, source: _native.Tables | _native.Module) -> None:
        self._file = source if isinstance(source, _native.Tables) else None
        # A list, since appending is atomic. Only its first item is ever used.
        self._imported = [source] if isinstance(source, _native.Module) else []
        # The last export that was made for a question, and the revision that it shows.
        self._exported: tuple[int, _native.Tables] | None = None
        self.is_stripped = False
        # Tables that were parsed from JSON have no model behind them whose errors they may keep.
        self.is_from_json = False

    def module(self) -> _native.Module:
        if self._file is not None and not self._imported:
            # If threads race here, they all go on with the first module that was appended.
            self._imported.append(_native.Module.imported(self._file))
        return self._imported[0]

    def revision(self) -> int:
        """Count the changes so far."""
        return self._imported[0].revision() if self._imported else 0

    def tables(self, *, to_write: bool = False, force: bool = False) -> _native.Tables:
        """Return the tables that were read if nothing has changed, or else export the module."""
        if self._file is not None and self.revision() == 0:
            tables = self._file
        elif to_write:
            tables = self.module().export(True, force)
        else:
            tables = self._export_once()
        if to_write and self.is_from_json and not force:
            tables.require_working()
        if to_write and self.is_stripped and self._file is not None:
            return tables.no_larger_than(self._file)
        return tables

    def _export_once(self) -> _native.Tables:
        # A copy cannot be changed by another thread between the two calls.
        module, exported = self.module().copy(), self._exported
        if exported is None or exported[0] != module.revision():
            exported = self._exported = (module.revision(), module.export(False, True))
        return exported[1]

    def constants(self) -> _native.Tables | _native.Module:
        """Return the form to read weights from: the module, unless it is too new to import."""
        if self._file is not None and self._file.is_too_new():
            return self._file
        return self.module()

    def copy(self) -> Content:
        other = Content(self._file or self.module())
        other._imported = [module.copy() for module in self._imported[:1]]
        other.is_stripped = self.is_stripped
        other.is_from_json = self.is_from_json
        return other
