"""The constants of a model as a mapping of arrays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native
from ._content import Content
from ._errors import ModelWarning, warn
from ._plain import StrPath

# The library narrows `float32` to these, and refuses what is too large for them.
_NARROW_FLOATS = {"float16", "bfloat16", "float8_e4m3fn", "float8_e5m2"}


class _Listing(NamedTuple):
    revision: int
    arrays: dict[str, _native.Array]
    warnings: list[ModelWarning]


@final
class Weights(Mapping[str, NDArray[Any]]):
    """The constants of a model by name, as read-only arrays. Assign to an item to change one.

    An array is a view on the model's file where that holds the elements as NumPy does. It keeps its
    values whatever becomes of the model. A name that is not unique is followed by `@` and the
    tensor's index. Iterating warns of constants that no array can hold, such as strings.
    """

    __slots__ = ("_cached", "_content", "_is_dequantized")

    def __init__(self, content: Content, *, dequantized: bool) -> None:
        self._content = content
        self._is_dequantized = dequantized
        self._cached: _Listing | None = None

    def _listing(self) -> _Listing:
        listing, revision = self._cached, self._content.revision()
        if listing is None or listing.revision != revision:
            arrays, warnings = self._content.constants().arrays(self._is_dequantized)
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
        for warning in listing.warnings:
            warn(warning)
        return iter(listing.arrays)

    def __len__(self) -> int:
        return len(self._listing().arrays)

    def update(
        self,
        arrays: Mapping[str, ArrayLike] | Iterable[tuple[str, ArrayLike]],
        *,
        requantize: bool = False,
    ) -> None:
        """Replace several constants with copies of these arrays, or none if one does not fit.

        For many constants this is much quicker than assigning each. A quantized constant gets new
        scales where the old ones do not fit its real numbers, and with `requantize` everywhere.
        """
        if requantize and not self._is_dequantized:
            raise ValueError("requantize takes real numbers, so use dequantized_weights.update")
        old = self._listing().arrays
        new = [
            (name, _arrays.to_native(self._fitted(name, np.asarray(array), old[name].dtype())))
            for name, array in dict(arrays).items()
        ]
        self._content.module().set_arrays(new, requantize)

    def _fitted(self, name: str, array: NDArray[Any], dtype: str) -> NDArray[Any]:
        """Convert an array to the constant's `dtype`. Floats for integers are rounded."""
        if dtype in _NARROW_FLOATS and array.dtype.name != dtype:
            dtype = "float32"
        is_rounded = "int" in dtype and array.dtype.kind == "f"
        try:
            fitted = _arrays.cast(np.rint(array) if is_rounded else array, dtype)
        except (TypeError, ValueError) as error:
            raise type(error)(f'"{name}": {error}') from None
        if is_rounded and (fitted != array).any():
            message = f'"{name}" holds integers, so the values were rounded'
            if not self._is_dequantized:
                message += "; assign real values to dequantized_weights instead"
            warn(ModelWarning(message, "rounded"))
        return fitted

    def save(self, path: StrPath) -> None:
        """Write a safetensors file, as `tflir weights` does. Quantized ones get their scales."""
        self._content.constants().write_weights(path, self._is_dequantized)

    def load(self, path: StrPath, *, requantize: bool = False) -> None:
        """Replace the constants that a safetensors file names, as `tflir edit --set-weights` does.

        `requantize` is as for `update`. The file is mapped, as by `tflir.load`.
        """
        self._content.module().read_weights(_native.Input.of_file(path, True), requantize)

    def __repr__(self) -> str:
        names = list(self._listing().arrays)
        shown = [repr(name) for name in names[:3]]
        if len(names) > 3:
            shown.append("...")
        return f"<tflir.Weights of {len(names)}: {', '.join(shown)}>"
