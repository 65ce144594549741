//! What TFLite Micro needs to run a model, and what it would refuse.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{ByteString, Warning, warning};
use crate::model::schema::tflite::BuiltinOperator;
use crate::model::{StoredModel, StoredOperator};
use crate::ops;
use crate::report::Finding;
use crate::report::analysis::{micro_arena_bytes, op_name};

/// The most warnings of one kind.
const LISTED: usize = 12;

/// One entry for each op that an operator uses, whatever its versions.
#[derive(Default)]
pub struct Kernels {
    /// Methods of `MicroMutableOpResolver`.
    pub methods: BTreeSet<&'static str>,
    /// The custom ops that the resolver has no method for. The application must register their
    /// kernels.
    pub custom: BTreeSet<ByteString>,
    /// The builtin ops that the resolver has no method for.
    pub missing: BTreeSet<ByteString>,
    /// The number of resource variables, for which the application must make room.
    pub variables: usize,
    /// Unknown only for a model that TFLite Micro would refuse.
    pub arena_bytes: Option<u64>,
}

impl Kernels {
    pub fn of(model: &StoredModel) -> Self {
        let (variables, arena_bytes) = (variable_count(model), micro_arena_bytes(model));
        let mut kernels = Self { variables, arena_bytes, ..Self::default() };
        let mut is_seen = vec![false; model.operator_codes.len()];
        for operator in model.operators() {
            let code = model.code(operator);
            let is_new = !std::mem::replace(&mut is_seen[operator.opcode_index as usize], true);
            match ops::for_kernel(code, &operator.options).micro {
                Some(micro) => _ = kernels.methods.insert(micro.method),
                None if !is_new => {}
                None if code.is_custom() => _ = kernels.custom.insert(op_name(code)),
                None => _ = kernels.missing.insert(op_name(code)),
            }
        }
        kernels
    }

    /// The size of a resolver that can hold them all.
    pub fn count(&self) -> usize {
        self.methods.len() + self.custom.len()
    }

    pub fn warnings(&self) -> Vec<Warning> {
        let custom = self.custom.iter().map(|name| {
            format!("no kernel is registered for the custom op {}; add yours", name.abridged())
        });
        listed(custom.collect())
    }
}

fn variable_count(model: &StoredModel) -> usize {
    let handles =
        model.operators().filter(|op| model.code(op).builtin == BuiltinOperator::VAR_HANDLE);
    handles.map(StoredOperator::variable_name).collect::<FxHashSet<_>>().len()
}

/// A warning for each error among the `findings` for TFLite Micro. One that repeats is counted.
pub fn refusals(findings: &[Finding]) -> Vec<Warning> {
    let errors = || findings.iter().filter(|finding| finding.is_error());
    let mut counts = FxHashMap::<&str, usize>::default();
    errors().for_each(|error| *counts.entry(&error.message).or_default() += 1);
    let describe = |error: &Finding| {
        let repeats = match counts.remove(error.message.as_str())? {
            1 => String::new(),
            count => format!(" ({count} times in all)"),
        };
        Some(format!("TFLite Micro would refuse the model: {error}{repeats}"))
    };
    listed(errors().filter_map(describe).collect())
}

fn listed(messages: Vec<String>) -> Vec<Warning> {
    let mut warnings: Vec<_> =
        messages.iter().take(LISTED).map(|message| warning!(Embedding, "{message}")).collect();
    if messages.len() > LISTED {
        let others = messages.len() - LISTED;
        warnings.push(warning!(Truncated, "and {others} more; see `tflir check --runtime micro`"));
    }
    warnings
}
