//! A model in the IR.

mod edits;
mod selector;
mod text;

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use tflir::ir::{self, OperationState};
use tflir::rewrite::Tensor;
use tflir::{ByteString, ExportOptions, ParseOptions, Warning};

use crate::errors::{Failure, Result, warn};
use crate::handles::{Function, Value};
use crate::names::Name;
use crate::state::{FunctionKey, Shared, State};
use crate::tables::{Input, Tables};
use crate::threads::run;

#[pyclass(frozen, module = "tflir._native")]
pub struct Module(Shared);

/// A signature's key, its function, and its names for the inputs and the outputs.
type Signature = (Name, Option<Function>, Ports, Ports);
type Ports = Vec<(Name, Option<Value>)>;

impl Module {
    fn of(module: tflir::Module, is_handmade: bool) -> Self {
        Self(Shared::new(Arc::new(State::new(module, is_handmade))))
    }

    fn handle(&self, key: FunctionKey) -> Function {
        Function { shared: self.0.clone(), key }
    }

    pub fn read<T: Send>(
        &self,
        py: Python<'_>,
        read: impl FnOnce(&tflir::Module) -> tflir::Result<T> + Send,
    ) -> Result<T> {
        let state = self.0.snapshot(py);
        run(py, || read(&state.finished()))
    }

    pub fn edit(
        &self,
        py: Python<'_>,
        edit: impl FnOnce(&mut tflir::Module) -> tflir::Result<Vec<Warning>> + Send,
    ) -> Result<()> {
        warn(py, &self.0.change_slowly(py, |state| state.edit(edit))?)
    }

    /// For an edit that has nothing to warn of.
    fn edit_quietly(
        &self,
        py: Python<'_>,
        edit: impl FnOnce(&mut tflir::Module) -> tflir::Result<()> + Send,
    ) -> Result<()> {
        self.0.change_slowly(py, |state| state.edit(edit))
    }
}

#[pymethods]
impl Module {
    #[new]
    fn new() -> Self {
        Self::of(tflir::Module::new(), true)
    }

    #[staticmethod]
    fn imported(py: Python<'_>, tables: &Tables) -> Result<Self> {
        Ok(Self::of(run(py, || tables.0.import())?, false))
    }

    #[staticmethod]
    fn parse(py: Python<'_>, input: &Input, allow_dirs: Vec<PathBuf>) -> Result<Self> {
        let mut options = ParseOptions::default();
        options.allowed_dirs = allow_dirs;
        Ok(Self::of(run(py, || tflir::Module::parse_with(input.0.clone(), &options))?, true))
    }

    fn copy(&self, py: Python<'_>) -> Self {
        Self(Shared::new(self.0.snapshot(py)))
    }

    fn revision(&self, py: Python<'_>) -> u64 {
        self.0.snapshot(py).revision
    }

    fn entry(&self, py: Python<'_>) -> Result<Option<Function>> {
        let state = self.0.snapshot(py);
        Ok(state.key_of(state.module().entry()?).map(|key| self.handle(key)))
    }

    fn functions(&self, py: Python<'_>) -> Vec<(Name, Function)> {
        let state = self.0.snapshot(py);
        state.functions().map(|(key, one)| (one.name().into(), self.handle(key))).collect()
    }

    fn signatures(&self, py: Python<'_>) -> Vec<Signature> {
        let state = self.0.snapshot(py);
        let signatures = state.module().signatures().map(|signature| {
            let key = signature.function().and_then(|function| state.key_of(function));
            let function = key.map(|key| self.handle(key));
            let port = |(name, tensor): (&ByteString, Option<Tensor<'_>>)| {
                let owned = function.as_ref().zip(tensor);
                (name.into(), owned.map(|(function, tensor)| function.value(tensor.id())))
            };
            let inputs = signature.inputs().map(port).collect();
            let outputs = signature.outputs().map(port).collect();
            (signature.key().into(), function, inputs, outputs)
        });
        signatures.collect()
    }

    fn add_function(&self, py: Python<'_>, name: Name) -> Result<Option<Function>> {
        self.0.change_slowly(py, |state| {
            let Name(name) = name;
            if name.is_empty() || state.module().function(&name).is_some() {
                let message = format!("a new function needs a name of its own, not \"{name}\"");
                return Err(Failure::Refused("invalid", message));
            }
            let mut function = ir::Function::new(name);
            function.append(function.body(), OperationState::new("func.return"))?;
            state.edit(|module| {
                module.add_function(function);
                Ok(())
            })?;
            Ok(state.functions().last().map(|(key, _)| self.handle(key)))
        })
    }

    /// With `to_write`, it issues the warnings of export. If the module is handmade, export then
    /// also warns of each broken rule. Without `force`, a new error is refused.
    fn export(&self, py: Python<'_>, to_write: bool, force: bool) -> Result<Tables> {
        let mut options = ExportOptions::default();
        options.force = force;
        options.check = to_write && self.0.snapshot(py).is_handmade;
        let (model, warnings) = self.read(py, |module| module.export_with(&options))?;
        if to_write {
            warn(py, &warnings)?;
        }
        Ok(Tables(model))
    }
}
