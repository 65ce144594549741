"""Functions, ops and values: handles into a model, which compare equal if they mean the same."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar, final, overload

from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native, _plain
from ._errors import Error
from ._op_views import Attributes, CustomOptions
from ._types import DType, Quantization, Type, describe

# A value, or `None` where an op leaves a tensor out. That is rare, so the alias says `Any` in place
# of `None`, and type checkers do not make every caller test for it.
MaybeValue: TypeAlias = "Value | Any"
Operand: TypeAlias = "Value | ArrayLike | None"

Native = TypeVar("Native")


class _Handle(Generic[Native]):
    __slots__ = ("_handle",)

    def __init__(self, handle: Native) -> None:
        self._handle = handle

    def _describe(self) -> str:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return self._handle == other._handle if isinstance(other, _Handle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._handle)

    def __repr__(self) -> str:
        try:
            description = self._describe()
        except Error:
            description = "(erased)"
        return f"<tflir.{type(self).__name__} {description}>"


def unwrap(handle: _Handle[Native], expected: type[_Handle[Native]]) -> Native:
    if not isinstance(handle, expected):
        raise TypeError(f"expected a tflir.{expected.__name__}, not {type(handle).__name__}")
    return handle._handle


def _unwrap_type(given: Type) -> _native.Type:
    if not isinstance(given, Type):
        raise TypeError(f"expected a tflir.Type, not {type(given).__name__}")
    return given._type


def maybe_value(handle: _native.Value | None) -> MaybeValue:
    return None if handle is None else Value(handle)


@final
class Value(_Handle[_native.Value]):
    """A tensor: an input of a function, a constant, a variable, or an output of an op."""

    __slots__ = ()

    @property
    def name(self) -> str | None:
        """The name, which can be set. A tensor without one gets one when the model is written."""
        return self._handle.name()

    @name.setter
    def name(self, name: str) -> None:
        self._handle.set_name(name)

    @property
    def type(self) -> Type:
        """The type, which can be set. The data of a constant must fit the new one."""
        return Type._of(self._handle.get_type())

    @type.setter
    def type(self, type: Type) -> None:
        self._handle.set_type(_unwrap_type(type))

    @property
    def dtype(self) -> DType:
        """The type of the elements."""
        return self.type.dtype

    @property
    def shape(self) -> tuple[int | None, ...] | None:
        """The dimensions, with `None` for a dynamic one, or `None` if the rank is unknown."""
        return self.type.shape

    @property
    def quantization(self) -> Quantization | None:
        """The scales and zero points, if there is one for the tensor or for each of its slices."""
        return self.type.quantization

    @property
    def calibrated_range(self) -> tuple[float, float] | None:
        """The lowest and the highest value that calibration saw in a float tensor."""
        return self._handle.calibrated_range()

    @property
    def data(self) -> NDArray[Any] | None:
        """The elements of a constant as `Model.weights` has them, or `None` for any other tensor.

        It raises `Error` for a constant that no array can hold, such as one of strings.
        """
        array = self._handle.array()
        return None if array is None else array.to_numpy()

    @property
    def function(self) -> Function:
        """The function that it is in."""
        return Function(self._handle.function)

    @property
    def producer(self) -> Op | None:
        """The op that writes it. Inputs, constants and variables have none."""
        handle = self._handle.producer()
        return None if handle is None else Op(handle)

    @property
    def users(self) -> tuple[Op, ...]:
        """The ops that read it, each once. Being an output of the function does not count."""
        return tuple(map(Op, self._handle.users()))

    @property
    def is_input(self) -> bool:
        """Whether it is an input of its function or region."""
        return self._handle.is_input()

    @property
    def is_output(self) -> bool:
        """Whether it is an output of its function or region."""
        return self._handle.is_output()

    @property
    def is_variable(self) -> bool:
        """Whether ops keep state in it from one run to the next."""
        return self._handle.is_variable()

    @property
    def is_constant(self) -> bool:
        """Whether the model itself gives its value."""
        return self.producer is None and not self.is_input and not self.is_variable

    def replace_uses(self, new: Value) -> None:
        """Make every op that runs after `new` is written read that instead of this value.

        If this is an output of the function, `new` becomes that output.
        """
        self._handle.replace_uses(unwrap(new, Value))

    def _describe(self) -> str:
        name = self.name
        return describe(self.type) if name is None else f"{name!r}: {describe(self.type)}"


@final
class Op(_Handle[_native.Op]):
    """An operator. A constant is not an op, but a value with `data`."""

    __slots__ = ()

    @property
    def name(self) -> str:
        """What it computes, such as `"tfl.conv_2d"` or `"tfl.custom"`."""
        return self._handle.name()

    @property
    def function(self) -> Function:
        """The function that it is in."""
        return Function(self._handle.function)

    @property
    def inputs(self) -> Inputs:
        """The values that it reads: `op.inputs[1]`, or `op.inputs["filter"]`. Each can be set."""
        return Inputs(self)

    @property
    def outputs(self) -> tuple[MaybeValue, ...]:
        """The values that it writes, with `None` for one that is left out."""
        return tuple(map(maybe_value, self._handle.outputs()))

    @property
    def attributes(self) -> Attributes:
        """The options by name, such as `"stride_h"`. Each can be set."""
        return Attributes(self._handle)

    @property
    def custom_code(self) -> str | None:
        """The name of the kernel of a `tfl.custom`, or `None` for any other op."""
        return self.attributes.get("custom_code") if self.name == "tfl.custom" else None

    @property
    def custom_options(self) -> dict[str, Any] | None:
        """The options of a `tfl.custom`. Setting this, or one of its items, changes the op.

        It is `None` unless the options are a flexbuffer map or empty. Other options are the bytes
        in `attributes["custom_option"]`, and `Model.lift` decodes those of Flex ops.
        """
        if self.name != "tfl.custom":
            return None
        options = self._handle.custom_options()
        if options is None and self.attributes.get("custom_option"):
            return None
        return CustomOptions(self._handle, options or {})

    @custom_options.setter
    def custom_options(self, options: Mapping[str, Any]) -> None:
        self.attributes["custom_option"] = dict(options)

    @property
    def regions(self) -> tuple[Region, ...]:
        """The code that the op runs, such as the condition and the body of a `tfl.while`.

        In a loop that was read from a file, these ops and values belong to the functions that the
        loop calls. A branch or a composite op has no region, but names its functions in attributes.
        """
        return tuple(
            Region(
                tuple(map(maybe_value, inputs)),
                tuple(map(Op, ops)),
                tuple(map(maybe_value, outputs)),
            )
            for inputs, ops, outputs in self._handle.regions()
        )

    def replace_with(self, values: Iterable[Value]) -> None:
        """Erase the op, and let `values` stand for its outputs.

        A value that nothing else reads takes over the name of the output that it replaces.
        """
        self._handle.replace_with([unwrap(value, Value) for value in values])

    def erase(self) -> None:
        """Remove the op. Nothing may read its outputs."""
        self._handle.erase()

    def move_before(self, other: Op) -> None:
        """Run the op right before another, unless a tensor would be read before it is written."""
        self._handle.move_before(unwrap(other, Op))

    def _input(self, position: int) -> MaybeValue:
        return maybe_value(self._handle.input(position))

    def _describe(self) -> str:
        def names(values: Iterable[MaybeValue]) -> str:
            return ", ".join("None" if one is None else repr(one.name or "") for one in values)

        return f"{self.custom_code or self.name}({names(self.inputs)}) -> {names(self.outputs)}"


@final
class Function(_Handle[_native.Function]):
    """A subgraph of a model: inputs, ops in the order in which they run, and outputs.

    Each change is made in full, or raises and leaves the model as it was.
    """

    __slots__ = ()

    @property
    def name(self) -> str:
        """The name. If it is set, the ops and signatures that run the function follow."""
        return self._handle.name()

    @name.setter
    def name(self, name: str) -> None:
        self._handle.set_name(name)

    @property
    def inputs(self) -> tuple[MaybeValue, ...]:
        """The values that a caller passes."""
        return tuple(map(maybe_value, self._handle.inputs()))

    @property
    def outputs(self) -> tuple[MaybeValue, ...]:
        """The values that a caller gets."""
        return tuple(map(maybe_value, self._handle.outputs()))

    @property
    def ops(self) -> tuple[Op, ...]:
        """The ops as they are now, each before those in its regions. A loop may change them."""
        return tuple(map(Op, self._handle.ops()))

    def add_op(
        self,
        name: str,
        inputs: Iterable[Operand] = (),
        attributes: Mapping[str, Any] | None = None,
        *,
        types: Iterable[Type] | None = None,
        before: Op | None = None,
        after: Op | None = None,
        replacing: Op | None = None,
    ) -> Op:
        """Add an op, at the end unless it is to go `before` or `after` another, and return it.

        An input is a value, `None` for one that is left out, or data for `add_constant`. For a
        `tfl.custom`, give the attributes `custom_code` and `custom_option`, which may be a dict.

        The `types` of the outputs are inferred. If their element type or scale does not follow from
        the inputs, give types without a shape. Types with shapes are taken as they are.

        With `replacing`, that op is erased, and the new outputs take over its names and types.
        """
        places = {"before": before, "after": after, "replacing": replacing}
        given = [(word, unwrap(op, Op)) for word, op in places.items() if op is not None]
        if len(given) > 1:
            raise TypeError("give only one of before, after and replacing")
        handle = self._handle.add_op(
            name,
            [self._operand(operand) for operand in _plain.items(inputs, "inputs")],
            {key: _plain.attribute(key, value) for key, value in (attributes or {}).items()},
            None if types is None else [_unwrap_type(one) for one in types],
            given[0] if given else None,
        )
        return Op(handle)

    def add_constant(
        self, data: ArrayLike, *, name: str | None = None, quantization: Quantization | None = None
    ) -> Value:
        """Add a copy of `data` as a constant. Python's own numbers become `int32` or `float32`.

        A constant that no op reads is not written, and the next edit of the whole model erases it.
        """
        elements = _arrays.constant(data)
        array = _arrays.to_native(elements)
        type = Type(elements.dtype, elements.shape, quantization)
        return Value(self._handle.add_constant(array, type._type, name))

    def add_input(self, type: Type, *, name: str | None = None) -> Value:
        """Add an input after the others, unless a signature or an op already runs the function."""
        return Value(self._handle.add_input(_unwrap_type(type), name))

    def add_output(self, value: Value) -> None:
        """Add an output after the others, unless a signature or an op already runs the function.

        `Model.add_outputs` extends the signatures too.
        """
        self._handle.add_output(unwrap(value, Value))

    def add_signature(self, key: str, *, inputs: Iterable[str], outputs: Iterable[str]) -> None:
        """Offer the function to applications, with a name for each input and each output."""
        names = _plain.items(inputs, "inputs"), _plain.items(outputs, "outputs")
        self._handle.add_signature(key, *names)

    def erase(self) -> None:
        """Remove the function. Nothing may run it."""
        self._handle.remove()

    def _operand(self, operand: Operand) -> _native.Value | None:
        if operand is None:
            return None
        if isinstance(operand, Op):
            raise TypeError("an input is a value, such as op.outputs[0], and not an op")
        return (operand if isinstance(operand, Value) else self.add_constant(operand))._handle

    def _describe(self) -> str:
        counts = f"inputs={len(self.inputs)} ops={len(self.ops)} outputs={len(self.outputs)}"
        return f"{self.name!r} {counts}"


@dataclass(frozen=True, slots=True)
class Region:
    """The code that an op runs, as it was when it was asked for."""

    inputs: tuple[MaybeValue, ...]
    ops: tuple[Op, ...]
    outputs: tuple[MaybeValue, ...]


@dataclass(frozen=True, slots=True)
class Signature:
    """A named entry point, as it was when it was asked for."""

    function: Function | None
    """The function that it runs. In a damaged model there may be none."""
    inputs: Mapping[str, MaybeValue]
    """The inputs, by the names that an application uses."""
    outputs: Mapping[str, MaybeValue]
    """The outputs, by the names that an application uses."""


@final
class Inputs(Sequence["MaybeValue"]):
    """The inputs of an op, by position or by a name such as `"filter"`.

    One that is left out is `None`. Assigning to an item changes the op.
    """

    __slots__ = ("_op",)

    def __init__(self, op: Op) -> None:
        self._op = op

    def __len__(self) -> int:
        return self._op._handle.input_count()

    @overload
    def __getitem__(self, key: int | str) -> MaybeValue: ...
    @overload
    def __getitem__(self, key: slice) -> list[MaybeValue]: ...
    def __getitem__(self, key: int | str | slice) -> MaybeValue | list[MaybeValue]:
        if isinstance(key, slice):
            return [self[position] for position in range(len(self))[key]]
        return self._op._input(self._position(key))

    def __setitem__(self, key: int | str, value: Operand) -> None:
        self._op._handle.set_input(self._position(key), self._op.function._operand(value))

    def _position(self, key: int | str) -> int:
        if isinstance(key, str):
            names = self._op._handle.input_names()
            if key not in names:
                raise KeyError(key)
            return names.index(key)
        position, count = operator.index(key), len(self)
        if not -count <= position < count:
            raise IndexError(f"{self._op.name} has no input {position}")
        return position % count

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Inputs | list | tuple):
            return NotImplemented
        return list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))
