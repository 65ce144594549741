"""What `Model.inspect`, `check`, `compare`, `optimize` and their kin return: plain data.

The wording of a message may change in any release, so match on kinds and fields. A release may add
fields and kinds.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from ._types import DType

__all__ = [
    "AppliedRule",
    "Class",
    "ComparedTensor",
    "Comparison",
    "Cost",
    "Difference",
    "ElementChanges",
    "Finding",
    "KeptLayer",
    "LabelFile",
    "LayerLoss",
    "ModelCard",
    "ModelSize",
    "Normalization",
    "OpUsage",
    "OperatorCost",
    "OperatorInfo",
    "Optimization",
    "OutputQuality",
    "Proof",
    "QuantizationInfo",
    "Quantized",
    "Ranking",
    "RunSummary",
    "SignatureInfo",
    "Site",
    "SubgraphCost",
    "SubgraphInfo",
    "Summary",
    "TensorCard",
    "TensorComparison",
    "TensorInfo",
    "TensorSummary",
    "WeightUsage",
]


@dataclass(frozen=True, kw_only=True)
class _Printable:
    _text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True, kw_only=True)
class Site(_Printable):
    """A subgraph, an operator or a tensor, by its indices in the file. With none, the model."""

    subgraph: int | None
    operator: int | None
    tensor: int | None
    name: str
    """The name of the op, of the tensor or of the subgraph. A very long one is abridged."""


@dataclass(frozen=True, kw_only=True)
class Finding(_Printable):
    """One thing that is wrong. `str` gives the place and the message."""

    severity: Literal["error", "warning"]
    """An error stops a runtime."""
    kind: str
    """The check that found it, such as `"too-new"`."""
    site: Site
    message: str


@dataclass(frozen=True, kw_only=True)
class ElementChanges:
    """How the elements of a constant changed."""

    changed: int
    total: int
    largest_difference: float


@dataclass(frozen=True, kw_only=True)
class Difference(_Printable):
    """One way in which a new model differs from an old one. `str` gives it on one line."""

    change: Literal["added", "removed", "changed", "unknown"]
    """A part of a newer schema cannot be compared, and is `"unknown"`."""
    old: Site | None
    new: Site | None
    field: str
    """What differs, such as `"options.stride_w"`. It is empty if the site itself came or went."""
    message: str
    elements: ElementChanges | None
    """For weights of the same type and size, how far apart they are."""


@dataclass(frozen=True, kw_only=True)
class QuantizationInfo:
    """How a tensor is quantized, in short. `Value.quantization` has every scale."""

    kind: Literal["per_tensor", "per_axis", "blockwise", "custom"]
    scale: float | None = None
    zero_point: int | None = None
    axis: int | None = None
    scales: int | None = None
    """The number of scales along `axis`."""
    block_size: int | None = None


@dataclass(frozen=True, kw_only=True)
class TensorInfo:
    """A tensor without its data."""

    site: Site
    dtype: DType
    shape: tuple[int | None, ...]
    quantization: QuantizationInfo | None
    bytes: int
    """The size of its constant data, which is 0 for any other tensor."""


@dataclass(frozen=True, kw_only=True)
class SubgraphInfo:
    """A subgraph from the outside, with the numbers of its operators and tensors."""

    name: str
    operators: int
    tensors: int
    inputs: list[TensorInfo]
    outputs: list[TensorInfo]


@dataclass(frozen=True, kw_only=True)
class SignatureInfo:
    """A named entry point."""

    key: str
    subgraph: int
    inputs: dict[str, TensorInfo | None]
    outputs: dict[str, TensorInfo | None]


@dataclass(frozen=True, kw_only=True)
class OpUsage:
    """How often one version of an op is used."""

    name: str
    """The name in the schema, such as `"CONV_2D"`, or a custom op's own."""
    kind: Literal["builtin", "flex", "custom"]
    version: int
    count: int
    first_runtime: str | None
    """The first release that has this version."""


@dataclass(frozen=True, kw_only=True)
class WeightUsage:
    """The constants of one element type. Data that tensors share counts once."""

    dtype: DType
    tensors: int
    bytes: int


@dataclass(frozen=True, kw_only=True)
class Normalization:
    """A value `x` becomes `(x - mean) / std`. Each list has one number, or one for each channel."""

    mean: list[float]
    std: list[float]


@dataclass(frozen=True, kw_only=True)
class LabelFile:
    """An attached file with one label a line."""

    name: str
    locale: str
    count: int | None
    """The number of labels, unless the file is missing or cannot be read."""
    first: list[str]
    """Up to three labels from its start."""


@dataclass(frozen=True, kw_only=True)
class TensorCard:
    """What `TFLITE_METADATA` says of one input or output."""

    name: str
    normalization: Normalization | None
    labels: list[LabelFile]


@dataclass(frozen=True, kw_only=True)
class ModelCard:
    """The main facts of `TFLITE_METADATA`. `Model.metadata` has all of it."""

    name: str
    version: str
    author: str
    license: str
    inputs: list[TensorCard]
    outputs: list[TensorCard]


@dataclass(frozen=True, kw_only=True)
class Summary:
    """A model at a glance."""

    description: str
    file_bytes: int | None
    """The size of the file, if the model was loaded from one and has not changed."""
    minimum_runtime: str | None
    """The oldest release that has all that the model needs, leaving out custom ops."""
    claimed_runtime: str | None
    """What the `min_runtime_version` metadata says, which no runtime looks at."""
    subgraphs: list[SubgraphInfo]
    signatures: list[SignatureInfo]
    ops: list[OpUsage]
    weights: list[WeightUsage]
    largest_tensors: list[TensorInfo]
    dynamic_tensors: list[TensorInfo]
    """The tensors whose size depends on data. Most delegates refuse a model that has one."""
    metadata: dict[str, int]
    """The size of each metadata entry."""
    attached_files: dict[str, int]
    """The size of each attached file."""
    card: ModelCard | None


@dataclass(frozen=True, kw_only=True)
class OperatorInfo:
    """One operator as the file has it. A tensor that it leaves out is `None`."""

    site: Site
    kind: Literal["builtin", "flex", "custom"]
    version: int
    inputs: list[TensorInfo | None]
    outputs: list[TensorInfo | None]
    options: dict[str, Any] | None
    """Every field of its options, by the schema's names."""
    custom_options: Any
    """Its custom options, decoded if they are a flexbuffer."""


@dataclass(frozen=True, kw_only=True)
class OperatorCost:
    """What one operator takes."""

    site: Site
    macs: int | None
    """Its multiply-accumulates, unless the op or a size is unknown."""
    weight_bytes: int
    live_bytes: int
    """The size of all tensors but constants that are alive while it runs."""


@dataclass(frozen=True, kw_only=True)
class SubgraphCost:
    """What one run of a subgraph takes."""

    macs: int
    peak_activation_bytes: int
    operators: list[OperatorCost]


@dataclass(frozen=True, kw_only=True)
class Cost:
    """What one run of a model takes, at the input shapes that it stores."""

    macs: int
    """The multiply-accumulates. A loop's body and each branch count once."""
    weight_bytes: int
    peak_activation_bytes: int
    peak: Site | None
    """The first operator at which that many bytes are alive."""
    micro_arena_bytes: int | None
    """Enough for TFLite Micro with its reference kernels, unless it would refuse the model."""
    uncounted_operators: int
    """The number of operators whose multiply-accumulates are unknown, and are left out."""
    unsized_tensors: int
    """The number of tensors whose size is unknown, so that the peak may be higher."""
    subgraphs: list[SubgraphCost]
    file_parts: dict[str, int]
    """The bytes of each part of the file, if the model was loaded from one and has not changed."""


@dataclass(frozen=True, kw_only=True)
class Class:
    """One class of a `Ranking`."""

    index: int
    label: str | None
    """What the labels in the model's metadata call it."""
    score: float


@dataclass(frozen=True, kw_only=True)
class Ranking:
    """Up to 5 classes with the highest scores for one sample, the best first."""

    sample: str
    """Where the sample came from, as in `"cat.png"`, `"clips.npy[3]"` or `"sample 3"`."""
    classes: list[Class]


@dataclass(frozen=True, kw_only=True)
class TensorSummary:
    """What one tensor held. All numbers are real ones, with their quantization undone."""

    name: str
    tensor: int
    """Its index in the subgraph."""
    dtype: DType
    shape: tuple[int, ...]
    """Its shape for the first sample."""
    shape_varies: bool
    min: float
    max: float
    nans: int
    first_numbers: list[float]
    """Up to 8 numbers from the start of the first sample."""
    first_strings: list[str]
    rankings: list[Ranking]
    """If it scores classes, the best of them for each of the first 1,000 samples."""


@dataclass(frozen=True, kw_only=True)
class RunSummary:
    """What a run gave, in brief."""

    samples: int
    has_state: bool
    """Whether each sample found the state that the one before it left."""
    outputs: list[TensorSummary]
    tensors: list[TensorSummary]
    """The inner tensors that were asked for."""


@dataclass(frozen=True, kw_only=True)
class ComparedTensor(_Printable):
    """One side of a `TensorComparison`. `str` gives its name and the operator that writes it."""

    name: str
    tensor: int
    """Its index in the subgraph."""
    operator: int | None
    op: str | None
    """The name of that operator's op, such as `"CONV_2D"`."""


@dataclass(frozen=True, kw_only=True)
class TensorComparison:
    """A tensor of each model, over all samples and with their quantization undone."""

    first: ComparedTensor
    second: ComparedTensor
    snr: float
    """The signal-to-noise ratio in decibels. It is infinite if the two are equal."""
    largest_error: float
    top_class_agreement: float | None
    """For an output that scores classes, how often both have the same best one, from 0 to 1."""
    shapes_differ: bool
    is_rescaled: bool
    """Whether a quantizer has scaled narrow channels of this layer up, which `snr` undoes."""
    is_clipped: bool
    """Whether most of the noise comes from values that lie beyond the second tensor's range."""


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """How close the results of two models are."""

    samples: int
    passed: bool
    """False if `min_snr` was given, and an output is below it or is missing."""
    outputs: list[TensorComparison]
    missing_outputs: list[ComparedTensor]
    """The outputs of the first model that have no counterpart."""
    layers: list[TensorComparison]
    """The inputs and then the results of operators, in the order of the second model."""
    unmatched_layers: int
    """How many results of the second model's operators have no counterpart."""
    first_difference: int | None
    """The position in `layers` of the first that differs at all."""
    parting: int | None
    """The position in `layers` of the first whose ratio is below `threshold`."""
    threshold: float
    """`min_snr`, or else 20 dB."""


@dataclass(frozen=True, kw_only=True)
class AppliedRule:
    """A rule of `Model.optimize`, such as `"fuse-activation"`, and how often it was applied."""

    name: str
    count: int


@dataclass(frozen=True, kw_only=True)
class ModelSize:
    """The operators of all subgraphs, and the size of the file."""

    operators: int
    bytes: int


@dataclass(frozen=True, kw_only=True)
class Proof:
    """What running a model before and after a change has shown."""

    samples: int
    """The samples of noise. It is 0 if an entry point cannot run, or if nothing has changed."""
    snr: float
    """The lowest signal-to-noise ratio of any output, in decibels."""
    unproven: str | None
    """Why an entry point could not be run, if so."""


@dataclass(frozen=True, kw_only=True)
class Optimization:
    """What optimizing has done to a model."""

    rules: list[AppliedRule]
    before: ModelSize
    after: ModelSize
    proof: Proof


@dataclass(frozen=True, kw_only=True)
class OutputQuality:
    """How close one output of a quantized model is to the original's."""

    signature: str | None
    name: str
    snr: float
    """The signal-to-noise ratio in decibels."""
    top_class_agreement: float | None


@dataclass(frozen=True, kw_only=True)
class LayerLoss:
    """What quantizing one layer costs, or a few adjacent ones in a large model."""

    names: list[str]
    """The name of each layer's output, which `skip` takes."""
    ops: list[str]
    snr: float
    """The ratio of the model's worst output if all other layers stay float."""


@dataclass(frozen=True, kw_only=True)
class KeptLayer:
    """A layer that was not quantized as far as the others, and why."""

    name: str
    op: str
    scheme: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Quantized:
    """What quantizing has done to a model."""

    before: ModelSize
    after: ModelSize
    fitted_samples: int
    measured_samples: int
    """They are others than the fitted ones, unless there was only one."""
    is_noise: bool
    """Whether the result was measured on seeded noise, since there was no data."""
    outputs: list[OutputQuality]
    losses: list[LayerLoss]
    """The layers that lose the most, the worst first."""
    kept: list[KeptLayer]
