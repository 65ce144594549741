"""The constants of a model as a mapping of arrays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native
from ._errors import ModelWarning, warn
from ._plain import StrPath

# The library narrows `float32` to these, and warns of what it has to clip.
_NARROW_FLOATS = {"float16", "bfloat16", "float8_e4m3fn", "float8_e5m2"}


class _Listing(NamedTuple):
    revision: int
    arrays: dict[str, _native.Array]
    warnings: list[tuple[str, str]]


@final
class Weights(Mapping[str, NDArray[Any]]):
    """The constants of a model by name, as read-only arrays. Assign to an item to change one.

    An array is a view on the model's file where that holds the elements as NumPy does. It keeps its
    values whatever becomes of the model. A name that is not unique is followed by `@` and the
    tensor's index. Iterating warns of constants that no array can hold, such as strings.
    """

    __slots__ = ("_cached", "_is_dequantized", "_module")

    def __init__(self, module: _native.Module, *, dequantized: bool) -> None:
        self._module = module
        self._is_dequantized = dequantized
        self._cached: _Listing | None = None

    def _listing(self) -> _Listing:
        listing, revision = self._cached, self._module.revision()
        if listing is None or listing.revision != revision:
            arrays, warnings = self._module.arrays(self._is_dequantized)
            listing = self._cached = _Listing(revision, dict(arrays), warnings)
        return listing

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._listing().arrays[name].to_numpy()

    def __setitem__(self, name: str, array: ArrayLike) -> None:
        self.update({name: array})

    def __contains__(self, name: object) -> bool:
        return name in self._listing().arrays

    def __iter__(self) -> Iterator[str]:
        listing = self._listing()
        for kind, text in listing.warnings:
            warn(ModelWarning(text, kind))
        return iter(listing.arrays)

    def __len__(self) -> int:
        return len(self._listing().arrays)

    def update(self, arrays: Mapping[str, ArrayLike] | Iterable[tuple[str, ArrayLike]]) -> None:
        """Replace several constants with copies of these arrays, or none if one does not fit.

        For many constants this is much quicker than assigning each.
        """
        old = self._listing().arrays
        new = [
            (name, _arrays.to_native(self._fitted(name, np.asarray(array), old[name].dtype())))
            for name, array in dict(arrays).items()
        ]
        self._module.set_arrays(new)

    def _fitted(self, name: str, array: NDArray[Any], dtype: str) -> NDArray[Any]:
        """Give an array the type that reading the constant gives, so that both mean the same."""
        if dtype in _NARROW_FLOATS and array.dtype.name != dtype:
            dtype = "float32"
        if "int" in dtype and array.dtype.kind == "f":
            rounded = np.rint(array)
            if (rounded != array).any():
                message = f'"{name}" holds integers, so the values were rounded'
                if not self._is_dequantized:
                    message += "; assign real values to dequantized_weights instead"
                warn(ModelWarning(message, "rounded"))
            array = rounded
        try:
            return _arrays.cast(array, dtype)
        except (TypeError, ValueError) as error:
            raise type(error)(f'"{name}": {error}') from None

    def save(self, path: StrPath) -> None:
        """Write a safetensors file, as `tflir weights` does. Quantized ones get their scales."""
        self._module.write_weights(path, self._is_dequantized)

    def load(self, path: StrPath) -> None:
        """Replace the constants that a safetensors file names, as `tflir edit --set-weights` does.

        The file is mapped, so the same holds as for `tflir.load`.
        """
        self._module.read_weights(_native.Input.of_file(path, True))

    def __repr__(self) -> str:
        names = list(self._listing().arrays)
        shown = [repr(name) for name in names[:3]] + ["..."] * (len(names) > 3)
        return f"<tflir.Weights of {len(names)}: {', '.join(shown)}>"
