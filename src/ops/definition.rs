//! One row of the op table, and the words in which a row is written.

use std::ops::Deref;

use super::batch::Batching;
use super::facts::names::attribute;
use super::facts::types::{Kernel, TypeSet};
use super::facts::{
    BiasOperand, Call, Count, CustomDefault, Dialect, Flow, Micro, OpFacts, OpRole, ProgramKeys,
    Provider, Regions, ResourceUse, Scaling, Sensitivity, Storage, Syntax,
};
use super::rules::buffers::Buffers;
use super::version::{self, Version, VersionRule};
use super::view::{Int, Ints, Judged, Op, Step, Tensors};
use crate::model::StoredOperator;
use crate::model::schema::TableDef;

/// All that is known of an op. It dereferences to what the op means, which is all that its
/// functions see of the row.
pub struct OpDef {
    facts: OpFacts,
    pub storage: Storage,
    pub dialect: Dialect,
    /// Checks the options as a runtime does when it loads the model.
    pub(super) loading: Option<Rule>,
    pub rule: Option<Rule>,
    pub values: Option<ValueRule>,
    version: VersionRule,
    /// `None` for an op that is not known to keep the samples of a batch apart.
    pub batching: Option<Batching>,
    /// The bytes of options and state that TFLite Micro keeps for each operator, on a 64-bit host.
    kept_bytes: i32,
    buffers: Option<BufferRule>,
}

/// Checks ranks, shapes, options and scales, and gives the shapes of the results.
pub type Rule = fn(&mut Judged<'_>) -> Step;

/// Computes the elements of a result, given its position and its shape, which is known and small.
pub type ValueRule = fn(&Op<'_>, usize, &[Int]) -> Step<Ints>;

/// Adds what TFLite Micro's kernel asks of the arena, beyond what it keeps for any operator.
pub type BufferRule = fn(&Op<'_>, &mut Buffers) -> Option<()>;

/// Starts the row of a builtin op.
pub(super) const fn op(code: i32, name: &'static str) -> OpDef {
    OpDef::new(name, OpRole::Builtin).code(code)
}

impl Deref for OpDef {
    type Target = OpFacts;

    #[inline]
    fn deref(&self) -> &OpFacts {
        &self.facts
    }
}

impl OpDef {
    pub(super) const fn new(name: &'static str, role: OpRole) -> Self {
        Self {
            facts: OpFacts::new(name, role),
            storage: Storage::PLAIN,
            dialect: Dialect::GENERIC,
            loading: None,
            rule: None,
            values: None,
            version: version::first,
            batching: None,
            kept_bytes: 0,
            buffers: None,
        }
    }

    /// Whether it has regions that stand for subgraphs.
    pub fn has_regions(&self) -> bool {
        self.dialect.regions == Regions::Unstorable
            || self.calls.iter().any(|call| call.attribute().is_none())
    }

    /// The version that export gives an operator.
    #[inline]
    pub fn version_of(&self, operator: &StoredOperator, tensors: &dyn Tensors) -> Version {
        (self.version)(&Op::new(self, operator, tensors))
    }

    /// What TFLite Micro's kernel asks of the arena. `None` if the operator is malformed.
    pub fn micro_buffers(
        &self,
        operator: &StoredOperator,
        tensors: &dyn Tensors,
    ) -> Option<Buffers> {
        let mut buffers = Buffers { kept: self.kept_bytes.into(), scratch: Vec::new() };
        if let Some(rule) = self.buffers {
            rule(&Op::new(self, operator, tensors), &mut buffers)?;
        }
        Some(buffers)
    }
}

macro_rules! setters {
    ($($name:ident($($argument:ident: $ty:ty),*) sets $($field:ident).+ = $value:expr;)*) => {
        impl OpDef {$(
            pub(super) const fn $name(mut self, $($argument: $ty),*) -> Self {
                self.$($field).+ = $value;
                self
            }
        )*}
    };
}

setters! {
    code(code: i32) sets facts.code = Some(code);
    operands(names: &'static [&'static str]) sets facts.operands.names = names;
    variadic(name: &'static str) sets facts.operands.variadic = Some(name);
    accepts(least: usize, most: usize) sets facts.operands.accepted = Some((least, most));
    results(count: Count) sets facts.results = count;
    result_names(names: &'static [&'static str]) sets facts.result_names = names;
    options(table: &'static TableDef) sets facts.options = Some(table);
    calls(calls: &'static [Call]) sets facts.calls = calls;
    flow(flow: Flow) sets facts.flow = flow;
    resource(usage: ResourceUse) sets facts.resource = Some(usage);
    remembers(result: usize) sets facts.remembered = Some(result);
    has_effects() sets facts.has_effects = true;
    commutes() sets facts.commutes = true;
    broadcasts() sets facts.broadcasts = true;
    multiplies() sets facts.multiplies = true;

    scaling(scaling: Scaling) sets facts.scaling = scaling;
    ignores_scales() sets facts.scaling = Scaling::Ignored;
    takes_any_scale() sets facts.scaling = Scaling::Any;
    moves_values() sets facts.scaling = Scaling::Kept { demanded: 0, rescaled: 0 };
    demands_scale(demanded: TypeSet) sets facts.scaling = Scaling::Kept { demanded, rescaled: 0 };
    symmetric_int16() sets facts.symmetric_int16 = true;
    biases(biases: &'static [BiasOperand]) sets facts.biases = biases;
    channel_axis(axis: usize) sets facts.quantizing.channel_axis = Some(axis);
    fixed_range(lowest: f32, highest: f32)
        sets facts.quantizing.fixed_range = Some([lowest, highest]);
    sensitivity(sensitivity: Sensitivity) sets facts.quantizing.sensitivity = sensitivity;
    stays_float(reason: &'static str) sets facts.quantizing.objection = Some(reason);

    types(kernel: Kernel) sets facts.litert.types = Some(kernel);
    tolerates(kernel: Kernel) sets facts.litert.tolerated = Some(kernel);
    sets_result_type() sets facts.litert.sets_result_type = true;
    trusts_stored_shape() sets facts.litert.trusts_stored_shape = true;
    claims_all_subgraphs() sets facts.litert.claims_all_subgraphs = true;
    micro(method: &'static str, types: Kernel) sets facts.micro = Some(Micro { method, types });
    keeps(bytes: i32) sets kept_bytes = bytes;
    buffers(rule: BufferRule) sets buffers = Some(rule);
    provider(provider: Provider) sets facts.provider = provider;

    omits_absent_last() sets storage.omits_absent_last = true;
    operand_in_options(table: &'static TableDef, slot: u16)
        sets storage.operand_in_options = Some((table, slot));
    ungated() sets storage.ungated = true;
    written_as(code: &'static str, options: &'static [(&'static str, CustomDefault)])
        sets storage.written_as = Some((code, options));
    program(keys: ProgramKeys) sets storage.program = Some(keys);

    syntax(syntax: Syntax) sets dialect.syntax = syntax;
    attributes(names: &'static [&'static str]) sets dialect.attributes = names;
    defaults(values: &'static [(u16, i32)]) sets dialect.defaults = values;
    undeclared(name: &'static str) sets dialect.undeclared = Some(name);
    repeats_result_type_in(name: &'static str) sets dialect.repeats_result_type_in = Some(name);
    demands_flag(name: &'static str) sets dialect.demands_flag = Some(name);
    regions(regions: Regions) sets dialect.regions = regions;
    shown_last() sets dialect.shown_last = true;
    complex_as_proto() sets dialect.complex_as_proto = true;
    variant(name: &'static str) sets dialect.variant = Some(name);
    when(slot: u16, value: i32) sets dialect.when = Some((slot, value));

    loads(rule: Rule) sets loading = Some(rule);
    rule(rule: Rule) sets rule = Some(rule);
    evaluates(rule: ValueRule) sets values = Some(rule);
    version(rule: VersionRule) sets version = rule;
    batches(batching: Batching) sets batching = Some(batching);
}

/// These take the names of operands. A name that the op lacks fails at compile time.
impl OpDef {
    pub(super) const fn optional(mut self, names: &[&str]) -> Self {
        self.facts.operands.optional = self.facts.operands.positions(names);
        self
    }

    pub(super) const fn state(mut self, names: &[&str]) -> Self {
        self.facts.operands.state = self.facts.operands.positions(names);
        self
    }

    pub(super) const fn narrow_weights(mut self, name: &str) -> Self {
        self.facts.operands.narrow_weights = self.facts.operands.positions(&[name]);
        self
    }

    pub(super) const fn constant_on_micro(mut self, names: &[&str]) -> Self {
        self.facts.operands.constant_on_micro = self.facts.operands.positions(names);
        self
    }
}

impl OpDef {
    pub(super) const fn intermediates(mut self) -> Self {
        self.storage.has_intermediates = true;
        self.attributes(attribute::INTERMEDIATES)
    }
}
