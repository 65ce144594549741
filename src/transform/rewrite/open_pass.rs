//! A pass that is made in steps, with its caller in control between them.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::mem;

use rustc_hash::FxHashSet;

use super::Rewriter;
use crate::base::{Error, Result};
use crate::ir::{BlockId, Module, ValueId};

/// A module with a pass under way, for a caller that cannot put the pass into one closure, such as
/// a binding for another language.
///
/// Each step is done in full or not at all, and takes no longer than it would within a pass.
/// Constants without users stay until [`OpenPass::finish`].
///
/// ```
/// use tflir::ir::Elements;
/// use tflir::rewrite::OpenPass;
///
/// let module = tflir::read("testdata/models/quant_int8_full.tflite")?;
/// let mut pass = OpenPass::new(module);
/// let one = pass.step("main", |rewriter| rewriter.constant(Elements::from_f32(&[], &[1.0])?))?;
/// assert!(pass.module().entry()?.tensor(one).is_some());
/// assert!(pass.finish().entry()?.tensor(one).is_none());
/// # Ok::<(), tflir::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct OpenPass {
    module: Module,
    /// By the position of the function.
    paused: BTreeMap<usize, PausedRewriter>,
}

/// What a [`Rewriter`] remembers from one call to the next.
#[derive(Clone, Debug, Default)]
struct PausedRewriter {
    maybe_unused: Vec<ValueId>,
    pinned: Option<FxHashSet<(BlockId, u32)>>,
}

impl OpenPass {
    /// Begins a pass over `module`.
    pub fn new(module: Module) -> Self {
        Self { module, paused: BTreeMap::new() }
    }

    /// The module as it is now.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// Runs `step` on the function with this name. If it fails, the module stays as it was.
    pub fn step<T, E: From<Error>>(
        &mut self,
        function: impl AsRef<[u8]>,
        step: impl FnOnce(&mut Rewriter<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let position = self.module.position_of(function.as_ref())?;
        let paused = self.paused.entry(position).or_default();
        self.module.transaction(|module| {
            let mut rewriter = Rewriter::new(module, position);
            rewriter.pinned = paused.pinned.take().map_or_else(OnceCell::new, OnceCell::from);
            let result = step(&mut rewriter)?;
            paused.pinned = rewriter.pinned.take();
            paused.maybe_unused.append(&mut rewriter.maybe_unused);
            Ok(result)
        })
    }

    /// Ends the pass, and lends the module for any other change. The next step begins a new pass.
    pub fn finish(&mut self) -> &mut Module {
        for (position, paused) in mem::take(&mut self.paused) {
            let mut rewriter = Rewriter::new(&mut self.module, position);
            rewriter.maybe_unused = paused.maybe_unused;
            rewriter.remove_unused_constants();
        }
        &mut self.module
    }
}
