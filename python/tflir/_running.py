"""Samples on their way into a run, and its results on their way out."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native, _plain
from ._plain import StrPath

Data: TypeAlias = ArrayLike | Mapping[str, ArrayLike] | StrPath | None
Levels: TypeAlias = float | Sequence[float] | None
Tensors: TypeAlias = Literal["all"] | Iterable[str]


def samples(data: Data, mean: Levels, std: Levels, *, noise: int) -> _native.Samples:
    """Open `data`. If there is none, make `noise` samples of noise."""
    if data is None:
        opened = _native.Samples.noise(noise)
    elif isinstance(data, str | os.PathLike):
        opened = _native.Samples.open(data)
    else:
        arrays = data if isinstance(data, Mapping) else {"arr_0": data}
        opened = _native.Samples.of_arrays([(name, _array(one)) for name, one in arrays.items()])
    levels = normalization(mean, std)
    return opened if levels is None else opened.with_normalization(*levels)


def normalization(mean: Levels, std: Levels) -> tuple[list[float], list[float]] | None:
    """Make lists of both, if either is given."""
    if mean is None and std is None:
        return None
    return _levels(mean, default=0), _levels(std, default=1)


def request(
    signature: str | None, tensors: Tensors, runtime: str | None, threads: int | None
) -> dict[str, Any]:
    """Gather the options of a run."""
    is_all = isinstance(tensors, str) and tensors == "all"
    names = None if is_all else _plain.names(tensors, "tensors")
    if threads is not None and threads < 1:
        raise ValueError("threads must be at least 1")
    return {"signature": signature, "tensors": names, "runtime": runtime, "threads": threads}


def result(array: _native.Array, *, is_text: bool) -> NDArray[Any]:
    """Make an array that its receiver may change."""
    own = array.to_numpy().copy()
    return own.view(f"S{own.shape[-1]}")[..., 0] if is_text else own


def _array(data: ArrayLike) -> _native.Array:
    array = np.asarray(data)
    if array.dtype.kind in "biufc":
        return _arrays.to_native(array)
    if array.dtype.kind not in "SUOT" or not all(isinstance(x, str | bytes) for x in array.flat):
        raise TypeError(f"a sample holds numbers, bools or strings, not {array.dtype}")
    # The library takes strings as padded bytes, with one more axis.
    encoded = np.array([x.encode() if isinstance(x, str) else x for x in array.flat], dtype=bytes)
    return _native.Array("uint8", (*array.shape, encoded.itemsize), encoded.tobytes())


def _levels(levels: Levels, *, default: float) -> list[float]:
    return [float(level) for level in np.ravel(default if levels is None else levels)]
