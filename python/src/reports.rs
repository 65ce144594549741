//! The library's reports as the dataclasses of `tflir.report`.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use tflir::report::*;
use tflir::{ByteString, RuntimeVersion, TensorType};

use crate::names::Name;
use crate::types;

const REPORT: &str = "tflir.report";

pub trait Report {
    fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>>;
}

impl<T: Report> Report for Option<T> {
    fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.as_ref().map(|report| report.to_python(py)).transpose()?.into_bound_py_any(py)
    }
}

impl<T: Report> Report for Vec<T> {
    fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let items = self.iter().map(|item| item.to_python(py)).collect::<PyResult<Vec<_>>>()?;
        Ok(PyList::new(py, items)?.into_any())
    }
}

/// Pairs that become a dict.
struct Entries<'a, K, V>(&'a [(K, V)]);

impl<K: Report, V: Report> Report for Entries<'_, K, V> {
    fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let entries = PyDict::new(py);
        for (key, value) in self.0 {
            entries.set_item(key.to_python(py)?, value.to_python(py)?)?;
        }
        Ok(entries.into_any())
    }
}

fn sizes(attachments: &[Attachment]) -> Vec<(ByteString, u64)> {
    attachments.iter().map(|one| (one.name.clone(), one.bytes)).collect()
}

impl Report for Value {
    fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self {
            Self::Bool(truth) => truth.into_bound_py_any(py),
            Self::Int(number) => number.into_bound_py_any(py),
            Self::Float(number) => number.into_bound_py_any(py),
            Self::Symbol(name) => name.into_bound_py_any(py),
            Self::Text(text) => text.into_bound_py_any(py),
            Self::Bytes(bytes) => bytes.into_bound_py_any(py),
            Self::List(items) => items.to_python(py),
            Self::Map(entries) => Entries(entries).to_python(py),
            _ => Ok(py.None().into_bound(py)),
        }
    }
}

impl Report for QuantizationInfo {
    fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let fields = PyDict::new(py);
        let kind = match *self {
            Self::PerTensor { scale, zero_point, .. } => {
                fields.set_item("scale", scale)?;
                fields.set_item("zero_point", zero_point)?;
                "per_tensor"
            }
            Self::PerAxis { axis, scales, .. } => {
                fields.set_item("axis", axis)?;
                fields.set_item("scales", scales)?;
                "per_axis"
            }
            Self::Blockwise { block_size, .. } => {
                fields.set_item("block_size", block_size)?;
                "blockwise"
            }
            _ => "custom",
        };
        fields.set_item("kind", kind)?;
        py.import(REPORT)?.call_method("QuantizationInfo", (), Some(&fields))
    }
}

/// Dimensions that become a tuple.
struct Shape<'a>(&'a [i32]);

/// The same for the sizes that a run gave.
struct Sizes<'a>(&'a [usize]);

/// Implements [`Report`] for each type, by an expression that PyO3 can convert.
macro_rules! plain {
    ($($ty:ty => |$py:pat_param, $it:ident| $value:expr;)*) => {$(
        impl Report for $ty {
            fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
                let ($py, $it) = (py, self);
                $value.into_bound_py_any(py)
            }
        }
    )*};
}

plain! {
    bool => |_, it| it;
    i32 => |_, it| it;
    u64 => |_, it| it;
    usize => |_, it| it;
    f32 => |_, it| it;
    f64 => |_, it| it;
    String => |_, it| it;
    ByteString => |_, it| Name::from(it);
    RuntimeVersion => |_, it| it.to_string();
    Severity => |_, it| it.to_string();
    FindingKind => |_, it| it.name();
    Change => |_, it| it.name();
    OpKind => |_, it| it.name();
    FilePart => |_, it| it.name();
    TensorType => |py, it| types::dtype(py, *it)?;
    Shape<'_> => |py, it| types::shape(py, it.0)?;
    Sizes<'_> => |py, it| PyTuple::new(py, it.0)?;
}

/// Converts each struct to the dataclass of the same name. A field without an expression is taken
/// from the struct's field of that name.
macro_rules! dataclasses {
    ($($class:ident($it:ident) { $($field:ident $(: $value:expr)?),* $(,)? })*) => {$(
        impl Report for $class {
            fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
                let ($it, fields) = (self, PyDict::new(py));
                $(
                    let value = dataclasses!(@field $it.$field $(, $value)?).to_python(py)?;
                    fields.set_item(stringify!($field), value)?;
                )*
                py.import(REPORT)?.call_method(stringify!($class), (), Some(&fields))
            }
        }
    )*};
    (@field $it:ident.$field:ident) => { $it.$field };
    (@field $it:ident.$field:ident, $value:expr) => { $value };
}

dataclasses! {
    Site(it) { subgraph, operator, tensor, name, _text: it.to_string() }
    Finding(it) { severity, kind, site, message, _text: it.to_string() }
    Difference(it) { change, old, new, field, message, elements, _text: it.to_string() }
    ElementChanges(it) { changed, total, largest_difference }
    TensorInfo(it) { site, dtype: it.ty, shape: Shape(&it.shape), quantization, bytes }
    SubgraphInfo(it) { name, operators, tensors, inputs, outputs }
    SignatureInfo(it) {
        key,
        subgraph,
        inputs: Entries(&it.inputs),
        outputs: Entries(&it.outputs),
    }
    OpUsage(it) { name, kind, version, count, first_runtime }
    WeightUsage(it) { dtype: it.ty, tensors, bytes }
    Summary(it) {
        description,
        file_bytes,
        minimum_runtime,
        claimed_runtime,
        subgraphs,
        signatures,
        ops,
        weights,
        largest_tensors,
        dynamic_tensors,
        card,
        metadata: Entries(&sizes(&it.metadata)),
        attached_files: Entries(&sizes(&it.attached_files)),
    }
    ModelCard(it) { name, version, author, license, inputs, outputs }
    TensorCard(it) { name, normalization, labels }
    Normalization(it) { mean, std }
    LabelFile(it) { name, locale, count, first }
    OperatorInfo(it) { site, kind, version, inputs, outputs, options, custom_options }
    OperatorCost(it) { site, macs, weight_bytes, live_bytes }
    SubgraphCost(it) { macs, peak_activation_bytes, operators }
    Cost(it) {
        macs,
        weight_bytes,
        peak_activation_bytes,
        peak,
        micro_arena_bytes,
        uncounted_operators,
        unsized_tensors,
        subgraphs,
        file_parts: Entries(&it.file_parts),
    }
    Class(it) { index, label, score }
    Ranking(it) { sample, classes }
    TensorSummary(it) {
        name,
        tensor,
        dtype: it.ty,
        shape: Sizes(&it.shape),
        shape_varies,
        min,
        max,
        nans,
        first_numbers,
        first_strings,
        rankings,
    }
    RunSummary(it) { samples, has_state, outputs, tensors }
    ComparedTensor(it) { name, tensor, operator, op, _text: it.to_string() }
    TensorComparison(it) {
        first,
        second,
        snr,
        largest_error,
        top_class_agreement,
        shapes_differ,
        is_rescaled,
        is_clipped,
    }
    Comparison(it) {
        samples,
        passed,
        outputs,
        missing_outputs,
        layers,
        unmatched_layers,
        first_difference,
        parting,
        threshold,
    }
    AppliedRule(it) { name, count }
    ModelSize(it) { operators, bytes }
    Proof(it) { samples, snr, unproven }
    Optimization(it) { rules, before, after, proof }
    OutputQuality(it) { signature, name, snr, top_class_agreement }
    LayerLoss(it) { names, ops, snr }
    KeptLayer(it) { name, op, scheme, reason }
    Quantized(it) {
        before,
        after,
        fitted_samples,
        measured_samples,
        is_noise,
        outputs,
        losses,
        kept,
    }
}
