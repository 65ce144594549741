"""Read, check, edit and write TFLite models, and lose nothing on the way.

    model = tflir.load("detector.tflite")
    model.cut(outputs=["backbone/features"])
    model.save("backbone.tflite")

`load` and `parse` give a `Model`. Its `Function`s have `Op`s, which read and write `Value`s.
"""

from . import _native, report
from ._errors import Error, ModelWarning, Place
from ._graph import Function, Inputs, Op, Region, Signature, Value
from ._model import Model
from ._op_views import Attributes
from ._reading import load, members, parse, set_members
from ._types import Attribute, DType, Quantization, Type
from ._weights import Weights

__all__ = [
    "Attribute",
    "Attributes",
    "DType",
    "Error",
    "Function",
    "Inputs",
    "Model",
    "ModelWarning",
    "Op",
    "Place",
    "Quantization",
    "Region",
    "Signature",
    "Type",
    "Value",
    "Weights",
    "load",
    "members",
    "parse",
    "report",
    "set_members",
]

__version__: str = _native.VERSION

# Tracebacks, help and pickles then give the public name, and not that of a private module.
for _name in set(__all__) - {"report"}:
    globals()[_name].__module__ = __name__
