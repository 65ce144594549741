"""The types of tensors and of their elements."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, final

import numpy as np
from numpy.typing import DTypeLike

from . import _native
from ._errors import Error


class DType(str, enum.Enum):
    """The type of a tensor's elements.

    A member equals its name, such as `"int8"`, and NumPy's type of that name. `DType(np.int8)` and
    `DType("int8")` both give it.
    """

    BOOL = "bool"
    INT2 = "int2"
    INT4 = "int4"
    INT8 = "int8"
    INT16 = "int16"
    INT32 = "int32"
    INT64 = "int64"
    UINT4 = "uint4"
    UINT8 = "uint8"
    UINT16 = "uint16"
    UINT32 = "uint32"
    UINT64 = "uint64"
    FLOAT8_E4M3FN = "float8_e4m3fn"
    FLOAT8_E5M2 = "float8_e5m2"
    BFLOAT16 = "bfloat16"
    FLOAT16 = "float16"
    FLOAT32 = "float32"
    FLOAT64 = "float64"
    COMPLEX64 = "complex64"
    COMPLEX128 = "complex128"
    STRING = "string"
    RESOURCE = "resource"
    VARIANT = "variant"

    @classmethod
    def _missing_(cls, value: object) -> DType | None:
        name = _numpy_name(value)
        return None if name is None else cls.__members__.get(name.upper())

    def __eq__(self, other: object) -> bool:
        return str.__eq__(self, _numpy_name(other) or other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__
    __str__ = str.__str__


def _numpy_name(value: object) -> str | None:
    if isinstance(value, np.dtype) or (isinstance(value, type) and issubclass(value, np.generic)):
        return str(np.dtype(value).name)
    return None


@dataclass(frozen=True, slots=True)
class Quantization:
    """How stored integers stand for real numbers: `real = scale * (stored - zero_point)`."""

    scales: Sequence[float]
    """One scale, or one for each index along `axis`."""
    zero_points: Sequence[int]
    """As many as there are scales."""
    axis: int | None = None
    """The dimension that the scales run along, or `None` if one scale serves all elements."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "scales", tuple(self.scales))
        object.__setattr__(self, "zero_points", tuple(self.zero_points))
        if len(self.scales) != len(self.zero_points):
            counts = f"{len(self.scales)} scales and {len(self.zero_points)} zero points"
            raise ValueError(f"there must be a zero point for each scale, not {counts}")


@final
class Type:
    """The type of a tensor, such as `Type("float32", [None, 10])`. It never changes.

    `None` in a shape is a dimension that is known only at run time, and so is -1. With no shape at
    all, the rank is unknown. `str` gives the type as MLIR spells it.
    """

    __slots__ = ("_type",)

    def __init__(
        self,
        dtype: DTypeLike,
        shape: Iterable[int | None] | None = None,
        quantization: Quantization | None = None,
    ) -> None:
        self._type = _native.Type(DType(dtype), None if shape is None else list(shape))
        if quantization is not None:
            pairs = list(zip(quantization.scales, quantization.zero_points, strict=True))
            self._type = self._type.quantized(pairs, quantization.axis)

    @staticmethod
    def _of(native: _native.Type) -> Type:
        wrapper = object.__new__(Type)
        wrapper._type = native
        return wrapper

    @property
    def dtype(self) -> DType:
        """The type that the elements are stored as."""
        name = self._type.dtype()
        if name is None:
            raise Error(f"no file can store the elements of {self}", "unsupported")
        return DType(name)

    @property
    def shape(self) -> tuple[int | None, ...] | None:
        """The dimensions, or `None` if the rank is unknown."""
        return self._type.shape()

    @property
    def quantization(self) -> Quantization | None:
        """The scales and zero points, if there is one for the tensor or for each of its slices."""
        scales, zero_points, axis = self._type.quantization()
        return Quantization(scales, zero_points, axis) if scales else None

    def with_shape(self, shape: Iterable[int | None]) -> Type:
        """Return a type with the same elements and quantization, in another shape."""
        return Type._of(self._type.with_shape(list(shape)))

    def __eq__(self, other: object) -> bool:
        return self._type == other._type if isinstance(other, Type) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._type)

    def __reduce__(self) -> tuple[Any, ...]:
        return _parse_type, (str(self),)

    def __str__(self) -> str:
        return self._type.text()

    def __repr__(self) -> str:
        return f"<tflir.Type {describe(self)}>"


def _parse_type(text: str) -> Type:
    return Type._of(_native.Type.parse(text))


def describe(type: Type) -> str:
    """Put a type in a few words, however many scales it has."""
    shape, quantization = type.shape, type.quantization
    sizes = ["..."] if shape is None else ["?" if size is None else str(size) for size in shape]
    text = f"{type._type.dtype()}[{', '.join(sizes)}]"
    if quantization is None:
        return text
    if quantization.axis is not None:
        return f"{text}, {len(quantization.scales)} scales along axis {quantization.axis}"
    return f"{text}, scale {quantization.scales[0]:g}, zero point {quantization.zero_points[0]}"


@dataclass(frozen=True, slots=True)
class Attribute:
    """An attribute as MLIR spells it, such as `Attribute("array<i64: 1, 2>")`.

    It stands for those that have no form in Python, and lets you write any attribute exactly.
    """

    text: str
