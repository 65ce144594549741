//! A model in the shape of its file, and the bytes that it is read from.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tflir::report::{CheckOptions, Target};
use tflir::{BufferLayout, Bundle, GraphFormat, GraphOptions, Model, WarningKind};

use crate::errors::{Result, warn};
use crate::names::{Name, choice};
use crate::reports::Report;
use crate::threads::{compute, run};

#[pyclass(frozen, module = "tflir._native")]
pub struct Input(pub tflir::Input);

#[pymethods]
impl Input {
    #[staticmethod]
    fn of_file(py: Python<'_>, path: PathBuf, mmap: bool) -> Result<Self> {
        let open = || if mmap { tflir::Input::map(path) } else { tflir::Input::read(path) };
        Ok(Self(py.detach(open)?))
    }

    #[staticmethod]
    fn of_bytes(py: Python<'_>, data: &[u8]) -> Self {
        Self(py.detach(|| data.into()))
    }

    /// The names of the models in a bundle, or `None` if this is no bundle.
    fn models(&self, py: Python<'_>) -> Result<Option<Vec<Name>>> {
        let Some(members) = run(py, || self.0.members())? else { return Ok(None) };
        let models = members.iter().filter(|member| member.is_model());
        Ok(Some(models.map(|member| member.name().into()).collect()))
    }

    fn member(&self, py: Python<'_>, name: Name) -> Result<Self> {
        run(py, || self.0.member(name.0)).map(Self)
    }

    fn set_members(
        &self,
        py: Python<'_>,
        members: Vec<(Name, Py<Self>)>,
        path: PathBuf,
        force: bool,
    ) -> Result<()> {
        let warnings = run(py, || {
            let (mut bundle, mut warnings) =
                (Bundle::new(self.0.clone())?.with_force(force), Vec::new());
            for (name, content) in &members {
                warnings.extend(bundle.set_member(&name.0, content.get().0.clone())?);
            }
            bundle.write(path).map(|()| warnings)
        })?;
        warn(py, &warnings)
    }

    fn is_json(&self) -> bool {
        self.0.is_json()
    }

    fn decode(&self, py: Python<'_>) -> Result<Tables> {
        let model = run(py, || Model::decode_lenient(self.0.clone()))?;
        warn(py, &model.warnings())?;
        Ok(Tables(model))
    }

    fn parse_json(&self, py: Python<'_>) -> Result<Tables> {
        run(py, || Model::from_json(self.0.clone())).map(Tables)
    }
}

#[pyclass(frozen, module = "tflir._native")]
pub struct Tables(pub Model);

#[pymethods]
impl Tables {
    /// Whether the file has parts of a newer schema, so that it cannot be imported.
    fn is_too_new(&self) -> bool {
        self.0.warnings().iter().any(|warning| warning.kind() == WarningKind::UnknownField)
    }

    fn with_buffers(&self, py: Python<'_>, buffers: &str) -> PyResult<Self> {
        let layouts = [
            ("auto", BufferLayout::Auto),
            ("inline", BufferLayout::Inline),
            ("appended", BufferLayout::Appended),
        ];
        let layout = choice("buffers", buffers, &layouts)?;
        compute(py, || Self(self.0.clone().with_buffers(layout)))
    }

    /// Keeps a stripped model from growing past its `original`, which aligning its buffers could
    /// make it do.
    fn no_larger_than(&self, py: Python<'_>, original: &Self) -> Result<Self> {
        let (model, warnings) = run(py, || self.0.clone().no_larger_than(&original.0))?;
        warn(py, &warnings)?;
        Ok(Self(model))
    }

    fn require_working(&self, py: Python<'_>) -> Result<()> {
        run(py, || self.0.require_working(&Target::default()))
    }

    fn write(&self, py: Python<'_>, path: PathBuf) -> Result<()> {
        run(py, || self.0.write(path))
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyBytes>> {
        let bytes = run(py, || self.0.to_bytes())?;
        Ok(PyBytes::new(py, &bytes))
    }

    fn dump(&self, py: Python<'_>) -> Result<Name> {
        let mut text = Vec::new();
        run(py, || self.0.dump(&mut text))?;
        Ok(Name(text.into()))
    }

    fn to_json(&self, py: Python<'_>) -> Result<Name> {
        let mut text = Vec::new();
        run(py, || self.0.dump_json(&mut text))?;
        Ok(Name(text.into()))
    }

    fn inspect<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        compute(py, || self.0.inspect())?.to_python(py)
    }

    fn inspect_operators<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        compute(py, || self.0.inspect_operators().collect::<Vec<_>>())?.to_python(py)
    }

    fn cost<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        run(py, || self.0.cost())?.to_python(py)
    }

    fn check<'py>(&self, py: Python<'py>, request: CheckRequest) -> PyResult<Bound<'py, PyAny>> {
        let options = request.into_options()?;
        compute(py, || self.0.check_with(&options))?.to_python(py)
    }

    fn diff<'py>(&self, py: Python<'py>, new: &Self) -> PyResult<Bound<'py, PyAny>> {
        compute(py, || self.0.diff(&new.0))?.to_python(py)
    }

    fn graph(
        &self,
        py: Python<'_>,
        format: &str,
        subgraph: Option<usize>,
        operators: Option<(usize, usize)>,
        runtime: Option<&str>,
    ) -> Result<String> {
        let formats = [("svg", GraphFormat::Svg), ("dot", GraphFormat::Dot)];
        let mut options = GraphOptions::default();
        options.format = choice("format", format, &formats)?;
        options.subgraph = subgraph;
        options.operators = operators.map(|(start, end)| start..end);
        options.target = target(runtime)?;
        run(py, || self.0.graph(&options))
    }

    fn embed(&self, py: Python<'_>, path: PathBuf, name: Option<&str>, force: bool) -> Result<()> {
        let embed = || self.0.clone().with_forced_embedding(force).write_embedded(path, name);
        warn(py, &run(py, embed)?)
    }

    fn metadata_json(&self, py: Python<'_>) -> Result<Option<String>> {
        let Some((json, warnings)) = run(py, || self.0.exact_metadata_json())? else {
            return Ok(None);
        };
        warn(py, &warnings)?;
        Ok(Some(json))
    }

    fn attached_files(&self, py: Python<'_>) -> Result<Vec<(Name, Vec<u8>)>> {
        let files = run(py, || self.0.attached_files())?;
        Ok(files.into_iter().map(|(name, content)| (Name(name), content)).collect())
    }

    fn extract_files(&self, py: Python<'_>, folder: PathBuf) -> Result<Vec<PathBuf>> {
        run(py, || self.0.extract_files(folder))
    }
}

/// The arguments of `Model.check`, in a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct CheckRequest {
    runtimes: Vec<String>,
    stock: bool,
    no_flex: bool,
    no_custom: bool,
    allow_custom: Vec<Name>,
    signature: Option<Name>,
    allow: Vec<String>,
    deny: Vec<String>,
    max_size: Option<u64>,
    max_arena: Option<u64>,
    allow_ops: Option<Vec<Name>>,
}

impl CheckRequest {
    fn into_options(mut self) -> PyResult<CheckOptions> {
        if let Some(kind) = self.allow.iter().find(|kind| self.deny.contains(kind)) {
            return Err(PyValueError::new_err(format!("allow and deny both name '{kind}'")));
        }
        let known = tflir::report::FindingKind::ALL.iter().map(|&kind| (kind.name(), kind));
        let known: Vec<_> = known.collect();
        let kinds = |names: &[String]| -> PyResult<Vec<_>> {
            names.iter().map(|name| choice("a kind of finding", name, &known)).collect()
        };
        if self.max_arena.is_some() {
            self.runtimes.push("micro".to_owned());
        }
        let with_kernels = |runtime: Option<&String>| {
            let mut target = target(runtime.map(String::as_str))?;
            (target.stock, target.no_flex, target.no_custom) =
                (self.stock, self.no_flex, self.no_custom);
            PyResult::Ok(target)
        };
        let mut options = CheckOptions::from(with_kernels(self.runtimes.first())?);
        let others = self.runtimes.iter().skip(1).map(Some);
        options.other_targets = others.map(with_kernels).collect::<PyResult<_>>()?;
        options.deny_warnings = self.deny.extract_if(.., |kind| kind == "warnings").count() > 0;
        (options.max_size, options.max_arena) = (self.max_size, self.max_arena);
        options.allow_ops = self.allow_ops.map(|ops| ops.into_iter().map(|name| name.0).collect());
        options.allow_custom = self.allow_custom.into_iter().map(|name| name.0).collect();
        options.signature = self.signature.map(|key| key.0);
        options.allow = kinds(&self.allow)?;
        options.deny = kinds(&self.deny)?;
        Ok(options)
    }
}

pub fn target(runtime: Option<&str>) -> PyResult<Target> {
    let mut target = Target::default();
    match runtime {
        Some("micro") => target.micro = true,
        Some(release) => {
            let refusal = |error| PyValueError::new_err(format!("{error}, nor is it 'micro'"));
            target.runtime = Some(release.parse().map_err(refusal)?);
        }
        None => {}
    }
    Ok(target)
}
