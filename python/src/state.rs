//! The module that a model and all its handles share.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use tflir::ir::Function;
use tflir::rewrite::{OpenPass, Rewriter};
use tflir::{ByteString, Module};

use crate::errors::{Failure, Result};
use crate::threads;

/// Identifies a function, even after it is renamed or others are removed. No key is used twice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FunctionKey(u64);

#[derive(Clone, Default)]
pub struct State {
    pass: OpenPass,
    /// Whether the pass has had a step since it was last finished.
    is_open: bool,
    /// The key of each function, in the module's order.
    keys: Vec<FunctionKey>,
    /// The reverse of `keys`.
    positions: HashMap<FunctionKey, usize>,
    next_key: u64,
    /// The number of changes so far.
    pub revision: u64,
    /// Whether the module was parsed from text or changed op by op. Its operators may then break
    /// their rules, so they are checked when it is written.
    pub is_handmade: bool,
}

impl State {
    pub fn new(module: Module, is_handmade: bool) -> Self {
        let mut state = Self { pass: OpenPass::new(module), is_handmade, ..Self::default() };
        state.assign_keys(&HashMap::new());
        state
    }

    /// The module that handles point into. It may have constants that nothing reads any more.
    pub fn module(&self) -> &Module {
        self.pass.module()
    }

    /// The module without the constants that nothing reads. They are removed in a copy, since the
    /// caller may still hold a handle of one and use it later.
    pub fn finished(&self) -> Cow<'_, Module> {
        match self.is_open {
            true => Cow::Owned(std::mem::take(self.pass.clone().finish())),
            false => Cow::Borrowed(self.module()),
        }
    }

    pub fn functions(&self) -> impl Iterator<Item = (FunctionKey, &Function)> {
        self.keys.iter().copied().zip(self.module().functions())
    }

    pub fn function(&self, key: FunctionKey) -> Result<&Function> {
        match self.positions.get(&key) {
            Some(&position) => Ok(&self.module().functions()[position]),
            None => Err(Failure::handle("the function was erased, or a join built it anew")),
        }
    }

    pub fn key_of(&self, function: &Function) -> Option<FunctionKey> {
        self.functions().find(|&(_, other)| std::ptr::eq(function, other)).map(|(key, _)| key)
    }

    /// Makes a change to the whole module. It must not rename a function, since the keys are
    /// matched to the functions by name afterwards.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Module) -> tflir::Result<T>) -> Result<T> {
        let known = self.functions().map(|(key, function)| (function.name().clone(), key));
        let known = known.collect();
        self.is_open = false;
        let result = edit(self.pass.finish())?;
        self.revision += 1;
        self.assign_keys(&known);
        Ok(result)
    }

    pub fn rename_function(&mut self, key: FunctionKey, new: ByteString) -> Result<()> {
        let old = self.function(key)?.name().clone();
        self.is_open = false;
        self.pass.finish().rename_function(old, new)?;
        self.revision += 1;
        Ok(())
    }

    /// Makes one change to a function.
    pub fn step<T>(
        &mut self,
        key: FunctionKey,
        step: impl FnOnce(&mut Rewriter<'_>) -> Result<T>,
    ) -> Result<T> {
        let name = self.function(key)?.name().clone();
        let result = self.pass.step(name, step)?;
        (self.is_open, self.is_handmade) = (true, true);
        self.revision += 1;
        Ok(result)
    }

    /// Gives every function a new key, so that all older handles fail. It is for a module that was
    /// built anew, in which their ids would mean something else.
    pub fn revoke_handles(&mut self) {
        self.assign_keys(&HashMap::new());
    }

    fn assign_keys(&mut self, known: &HashMap<ByteString, FunctionKey>) {
        let key = |function: &Function| {
            self.next_key += 1;
            known.get(function.name()).copied().unwrap_or(FunctionKey(self.next_key))
        };
        self.keys = self.pass.module().functions().iter().map(key).collect();
        self.positions = self.keys.iter().copied().zip(0..).collect();
    }
}

/// A [`State`] that any thread can use. Equality is identity.
///
/// A reader takes a snapshot and holds no lock, so it may run for long, or run Python code. A
/// writer copies the state only if a reader still has a snapshot of it.
#[derive(Clone)]
pub struct Shared(Arc<Mutex<Arc<State>>>);

impl Shared {
    pub fn new(state: Arc<State>) -> Self {
        Self(Arc::new(Mutex::new(state)))
    }

    /// Drop the result before the next change, or that change takes a copy of the module.
    pub fn snapshot(&self, py: Python<'_>) -> Arc<State> {
        Arc::clone(&self.lock(py))
    }

    /// Makes a short change under the GIL. It must neither run Python code nor reach `rayon`.
    pub fn change<T>(&self, py: Python<'_>, change: impl FnOnce(&mut State) -> T) -> T {
        change(Arc::make_mut(&mut self.lock(py)))
    }

    /// Makes a long change, without the GIL.
    pub fn change_slowly<T: Send>(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut State) -> Result<T> + Send,
    ) -> Result<T> {
        let state = &mut *self.lock(py);
        threads::run(py, || change(Arc::make_mut(state)))
    }

    fn lock(&self, py: Python<'_>) -> MutexGuard<'_, Arc<State>> {
        self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }
}

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Shared {}

impl Hash for Shared {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}
