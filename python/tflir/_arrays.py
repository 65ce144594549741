"""NumPy arrays on their way into a model."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native


def to_native(array: NDArray[Any]) -> _native.Array:
    """Copy an array as it is."""
    if array.dtype.kind not in "biufc":
        raise TypeError(f"a constant holds numbers or bools, not {array.dtype}")
    little_endian = array.astype(array.dtype.newbyteorder("<"), copy=False)
    return _native.Array(array.dtype.name, array.shape, little_endian.tobytes())


def constant(data: ArrayLike) -> NDArray[Any]:
    """Make an array, in which Python's own numbers get the 32 bits that kernels expect."""
    array = np.asarray(data)
    if hasattr(data, "dtype"):
        return array
    narrow = {"i": "int32", "f": "float32", "c": "complex64"}.get(array.dtype.kind)
    return cast(array, narrow) if narrow else array


def exactly(data: ArrayLike, dtype: str) -> _native.Array:
    """Copy numbers as another type."""
    return to_native(cast(np.asarray(data), dtype))


def cast(array: NDArray[Any], dtype: str) -> NDArray[Any]:
    """Change the type of an array. A float may lose precision, but nothing else is lost."""
    target = np.dtype(dtype)
    if array.dtype == target:
        return array
    if array.dtype.kind not in ("biufc" if target.kind == "c" else "biuf"):
        raise TypeError(f"{array.dtype} cannot be stored as {dtype}")
    with np.errstate(all="ignore"):
        result = array.astype(target)
    is_float = target.kind in "fc"
    lost = np.isfinite(result) != np.isfinite(array) if is_float else result != array
    if lost.any():
        raise ValueError(f"{dtype} cannot hold {array[lost].flat[0]}")
    return result
