//! The functions of the whole program: one for each subgraph that is reached, and `@init`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::build::{Builder, Consumer, Library};
use super::refusals::Refusals;
use super::state::{Converted, State, Variables};
use crate::base::{ByteString, Error, Result, Warning, invalid, limits};
use crate::ir::Function;
use crate::model::StoredModel;
use crate::ops::infer::Inference;
use crate::ops::{Fault, Runtime, Violation};

const INIT: &str = "init";

pub struct Program<'a> {
    pub model: &'a StoredModel,
    pub inference: &'a Inference<'a>,
    /// The subgraph that becomes `@main`.
    pub entry: usize,
    /// Whose kernels the rules follow.
    pub runtime: Runtime,
    pub library: Rc<Library>,
    pub variables: Variables,
    pub refusals: RefCell<Refusals>,
    pub warnings: RefCell<Vec<Warning>>,
    /// The functions that `CALL_ONCE` runs, in order.
    pub initializers: RefCell<Vec<Rc<Converted>>>,
    /// The broken rules that leave an operator's results in doubt, by subgraph and operator.
    violations: FxHashMap<(usize, usize), &'a Violation>,
    progress: RefCell<Vec<ConversionState>>,
    depth: Cell<u64>,
}

#[derive(Clone)]
enum ConversionState {
    Waiting,
    Started,
    Done(Option<Rc<Converted>>),
}

impl<'a> Program<'a> {
    pub fn new(
        model: &'a StoredModel,
        inference: &'a Inference<'a>,
        entry: usize,
        runtime: Runtime,
        consumer: Consumer,
    ) -> Self {
        // With these faults the kernel still computes its op, so the operator can be converted.
        let is_harmless = |violation: &Violation| {
            !violation.is_fatal()
                && matches!(
                    violation.fault,
                    Fault::StoredShape | Fault::ResultType | Fault::Rescale
                )
        };
        let violations = inference.violations().filter(|(.., violation)| !is_harmless(violation));
        Self {
            model,
            inference,
            entry,
            runtime,
            library: Rc::new(Library::new(consumer)),
            variables: Variables::default(),
            refusals: RefCell::default(),
            warnings: RefCell::default(),
            initializers: RefCell::default(),
            violations: violations.map(|(graph, at, found)| ((graph, at), found)).collect(),
            progress: vec![ConversionState::Waiting; model.subgraphs.len()].into(),
            depth: Cell::new(0),
        }
    }

    /// All functions, once the entry point has been converted. `explain` makes the error, if
    /// anything is refused.
    pub fn finish(&self, explain: fn(Refusals) -> Error) -> Result<Vec<Function>> {
        let Some(main) = self.function(self.entry) else {
            return Err(explain(self.refusals.take()));
        };
        if !main.state.is_empty() {
            self.add_init(&main)?;
        }
        Ok(self.library.take_functions())
    }

    /// The function of a subgraph, unless it is still to be converted or something in it was refused.
    pub fn function(&self, subgraph: usize) -> Option<Rc<Converted>> {
        match self.progress.borrow().get(subgraph)? {
            ConversionState::Done(converted) => converted.clone(),
            _ => None,
        }
    }

    /// Makes the function of a subgraph with `convert`, unless that was done before.
    pub fn convert_once(
        &self,
        subgraph: usize,
        convert: impl FnOnce() -> Option<Converted>,
    ) -> Result<()> {
        let progress = self.progress.borrow().get(subgraph).cloned();
        match progress {
            None => return Err(invalid!("there is no subgraph {subgraph}")),
            Some(ConversionState::Started) => {
                return Err(invalid!("subgraph {subgraph} calls itself"));
            }
            Some(ConversionState::Done(_)) => return Ok(()),
            Some(ConversionState::Waiting) => limits::CALL_DEPTH.check(self.depth.get())?,
        }
        self.progress.borrow_mut()[subgraph] = ConversionState::Started;
        self.depth.update(|depth| depth + 1);
        let converted = convert().map(Rc::new);
        self.depth.update(|depth| depth - 1);
        self.progress.borrow_mut()[subgraph] = ConversionState::Done(converted);
        Ok(())
    }

    pub fn violation(&self, subgraph: usize, operator: usize) -> Option<&Violation> {
        self.violations.get(&(subgraph, operator)).copied()
    }

    /// Adds the function that returns the state before the first call of `main`.
    fn add_init(&self, main: &Converted) -> Result<()> {
        let builder = Builder::new(&self.library);
        let state = State::blank(&self.variables, &builder);
        for initializer in self.initializers.borrow().iter() {
            state.call(initializer, &[]);
        }
        let results = state.values(&main.state);
        builder.take_fault()?;
        builder.finish(ByteString::from_static(INIT), false, &results);
        Ok(())
    }
}
