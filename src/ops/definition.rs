//! What a row of the op table can say.

use std::ops::RangeInclusive;

use super::Node;
use super::calls::Call;
use super::judge::{Evaluator, Port, Rule};
use super::names::{self, attribute, prefix};
use super::operands::Operands;
use super::options::{self, OptionDef};
use super::syntax::Syntax;
use super::types::{Kernel, TypeSet};
use super::version::{self, RuntimeVersion, Version, VersionRule};
use crate::base::ByteString;
use crate::model::schema::{FieldDef, TableDef};

pub struct OpDef {
    pub name: &'static str,
    pub role: OpRole,
    /// The member of `BuiltinOperator`.
    pub code: Option<i32>,
    pub operands: Operands,
    pub results: Count,
    /// What text calls the results, in place of numbers.
    pub result_names: &'static [&'static str],
    /// The table that export writes. Its fields are the op's attributes.
    pub options: Option<&'static TableDef>,
    /// Values for fields of `options` that text leaves out, where they are not the schema's.
    pub defaults: &'static [(u16, i32)],
    /// Attributes of its own that are no field of `options`.
    pub attributes: &'static [&'static str],
    /// A field of `options` that is shown as an attribute, though the dialect does not declare it
    /// for this op.
    pub undeclared: Option<&'static str>,
    /// An attribute that holds the type of the result once more.
    pub repeats_result_type_in: Option<&'static str>,
    /// An attribute that the dialect demands, but that no file stores. Import sets it to false.
    pub demands_flag: Option<&'static str>,
    /// Its attributes give the types of an LSTM's intermediate tensors.
    pub has_intermediates: bool,
    /// The subgraphs that `options` name.
    pub calls: &'static [Call],
    /// Its regions use values from outside, which the file passes as further inputs.
    pub captures: bool,
    /// LiteRT's kernel prepares every subgraph but the first as a branch, named in `calls` or not.
    pub claims_all_subgraphs: bool,
    /// The dialect gives it a region, which stays empty.
    pub empty_region: bool,
    /// A custom op whose own dialect gives it regions, which a file cannot store for it.
    pub needs_regions: bool,
    /// Its result is a handle on the variable or table that its attributes name.
    pub opens_resource: bool,
    /// It changes the variable or table that its first operand is a handle on.
    pub writes_resource: bool,
    /// A last operand that is absent is left out of the file.
    pub omits_absent_last: bool,
    /// Old files give the last operand as this field of this table, instead of as an input.
    pub operand_in_options: Option<(&'static TableDef, u16)>,
    /// A StableHLO op that flatbuffer_translate writes even without `-emit-stablehlo-ops`.
    pub ungated: bool,
    /// The order of its operands does not matter.
    pub commutes: bool,
    /// A constant that import moves behind the other operands of an op that commutes, as LiteRT
    /// does.
    pub shown_last: bool,
    /// A constant whose complex numbers LiteRT prints as a `TensorProto`.
    pub complex_as_proto: bool,
    /// A file stores it as a custom op with this code, whose options hold these attributes.
    pub written_as: Option<(&'static str, &'static [(&'static str, CustomDefault)])>,
    /// A custom op that runs a program which stands after the flatbuffer.
    pub program: Option<ProgramKeys>,
    pub syntax: Syntax,
    pub inference: Option<BinaryResult>,
    version: VersionRule,
    /// The name of another op with the same code. An operator imports as that op if its options
    /// meet that op's `when`.
    pub variant: Option<&'static str>,
    /// The slot of an option, and the value that makes an operator this variant.
    pub when: Option<(u16, i32)>,

    pub rule: Option<Rule>,
    pub evaluator: Option<Evaluator>,
    /// The least and the most inputs that the kernel takes, where `operands` says otherwise.
    accepts: Option<(usize, usize)>,
    /// The combinations of types that LiteRT's kernel has code for.
    pub types: Option<Kernel>,
    /// Further types that LiteRT's kernel does not refuse, but reads or writes as another type.
    pub tolerated: Option<Kernel>,
    /// The kernel overwrites the types of its outputs, instead of checking them.
    pub sets_result_type: bool,
    /// The kernel goes by the stored shape of its output, if that is stored in full.
    pub trusts_stored_shape: bool,
    /// The kernel passes stored integers on, so the operands marked `T` need the same scale.
    pub moves_values: bool,
    /// The types for which the kernel checks that the scales are the same.
    pub demands_scale: TypeSet,
    /// The types that are exempt from `moves_values`, because the kernel rescales them.
    pub rescales: TypeSet,
    /// Where the operands marked `T` are `INT16`, their zero points must be 0.
    pub symmetric_int16: bool,
    /// The kernel rescales its inputs, so they may have any scales, as long as `biases` match.
    pub takes_any_scale: bool,
    pub biases: &'static [BiasOperand],
    /// Its rule counts multiply-accumulates.
    pub multiplies: bool,
    pub flow: Flow,
    pub micro: Option<Micro>,
    /// TFLite Micro's kernel always asks the memory planner for scratch memory.
    pub needs_scratch_on_micro: bool,
    /// A custom op that every build of LiteRT has.
    pub is_stock: bool,
    /// The first release that ships such an op, if that is a recent one.
    pub stock_since: Option<RuntimeVersion>,
    /// A custom op that only a build for its accelerator has. Its program holds the offsets of its
    /// tensors, and it may take inputs that nothing writes.
    pub is_accelerated: bool,
    /// The positions of the inputs by which an accelerator takes memory to work in.
    pub scratch: &'static [usize],
}

/// An op's kernel in TFLite Micro.
#[derive(Clone, Copy, Debug)]
pub struct Micro {
    /// The method of `MicroMutableOpResolver` that registers it, such as `AddConv2D`.
    pub method: &'static str,
    pub types: Kernel,
}

/// How an op connects to other parts of the model, which a rule for one operator cannot see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// It has no such connection, or its subgraphs do not take its inputs and give its results. The
    /// body of a reduction is an example.
    Plain,
    /// Its subgraph takes its inputs and gives its results.
    Call,
    /// Its first input chooses a subgraph, which takes the others.
    Branch,
    /// It runs its body again and again on the body's own results, while its condition gives true.
    Loop,
    NamesVariable,
    ReadsVariable,
    WritesVariable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpRole {
    /// An operator with a builtin code.
    Builtin,
    Custom,
    /// A builtin code that the schema lacks, kept as a number.
    UnknownBuiltin,
    /// A custom op that the dialect has a name of its own for.
    NamedCustom,
    Constant,
    /// A constant whose data stands outside the model.
    ExternalConstant,
    /// The marker for an optional argument that is left out.
    NoValue,
    /// Passes a value on, and gives its calibrated range.
    Stats,
    /// Wraps an operator so that others can be ordered after it.
    ControlNode,
    /// Wraps a `tf.*` op that is to be written as a custom op.
    CustomTf,
    Call,
    Terminator,
    /// It has no row: a `tf.*` op, a lifted custom op, or a mistake.
    Undeclared,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Exactly(usize),
    Any,
}

/// The type of an entry in a custom op's options, and its value where text leaves it out.
#[derive(Clone, Copy, Debug)]
pub enum CustomDefault {
    Float(f32),
    Bool(bool),
}

/// The entries of a custom op's options that say where in the file its program stands.
#[derive(Clone, Copy, Debug)]
pub struct ProgramKeys {
    pub offset: &'static str,
    pub size: &'static str,
}

/// How the result type of a binary op follows from its operands, which broadcast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryResult {
    SameElement,
    Bool,
}

/// A bias. A quantized kernel adds it to the products of inputs and weights without rescaling, so
/// it must have the scale of those products.
#[derive(Clone, Copy, Debug)]
pub struct BiasOperand {
    pub name: &'static str,
    /// The operands that may hold those weights. The first one that is present counts.
    pub weights: &'static [&'static str],
}

impl OpDef {
    pub(super) const fn new(name: &'static str, role: OpRole) -> Self {
        Self {
            name,
            role,
            code: None,
            operands: Operands::NONE,
            results: Count::Exactly(1),
            result_names: &[],
            options: None,
            defaults: &[],
            attributes: &[],
            undeclared: None,
            repeats_result_type_in: None,
            demands_flag: None,
            has_intermediates: false,
            calls: &[],
            captures: false,
            claims_all_subgraphs: false,
            empty_region: false,
            needs_regions: false,
            opens_resource: false,
            writes_resource: false,
            omits_absent_last: false,
            operand_in_options: None,
            ungated: false,
            commutes: false,
            shown_last: false,
            complex_as_proto: false,
            written_as: None,
            program: None,
            syntax: Syntax::Generic,
            inference: None,
            version: version::first,
            variant: None,
            when: None,
            rule: None,
            evaluator: None,
            accepts: None,
            types: None,
            tolerated: None,
            sets_result_type: false,
            trusts_stored_shape: false,
            moves_values: false,
            demands_scale: 0,
            rescales: 0,
            symmetric_int16: false,
            takes_any_scale: false,
            biases: &[BiasOperand { name: "bias", weights: &["filter"] }],
            multiplies: false,
            flow: Flow::Plain,
            micro: None,
            needs_scratch_on_micro: false,
            is_stock: false,
            stock_since: None,
            is_accelerated: false,
            scratch: &[],
        }
    }

    #[inline]
    pub fn is_tfl(&self) -> bool {
        self.name.starts_with(prefix::TFL)
    }

    #[inline]
    pub fn is_stablehlo(&self) -> bool {
        self.name.starts_with(prefix::STABLEHLO)
    }

    /// The name in VHLO, the versioned form of StableHLO.
    pub fn vhlo_name(&self) -> Option<ByteString> {
        let stem = self.name.strip_prefix(prefix::STABLEHLO)?;
        Some([prefix::VHLO.as_bytes(), stem.as_bytes(), b"_v1"].concat().into())
    }

    /// The op that ends its regions.
    pub fn terminator(&self) -> &'static str {
        if self.is_stablehlo() { names::STABLEHLO_RETURN } else { names::YIELD }
    }

    /// Whether it has regions that stand for subgraphs.
    pub fn has_regions(&self) -> bool {
        self.needs_regions || self.calls.iter().any(|call| call.attribute().is_none())
    }

    /// How many operands the dialect demands. Import fills a short list up with markers.
    #[inline]
    pub fn padded_operands(&self) -> usize {
        if self.role == OpRole::Builtin && self.calls.is_empty() && self.is_tfl() {
            self.operands.declared()
        } else {
            0
        }
    }

    /// How many inputs its kernel takes.
    pub fn accepted_inputs(&self) -> RangeInclusive<usize> {
        match self.accepts {
            Some((least, most)) => least..=most,
            // A file passes what the regions capture as further inputs.
            None if self.captures => *self.operands.count().start()..=usize::MAX,
            None => self.operands.count(),
        }
    }

    /// An input or an output as a message calls it, such as `filter` or `output 1`.
    pub fn label(&self, port: Port) -> String {
        match port {
            Port::Input(position) => self.operands.label(position).to_string(),
            Port::Output(position) => match self.result_names.get(position) {
                Some(name) => (*name).to_owned(),
                None if position == 0 => "output".to_owned(),
                None => format!("output {position}"),
            },
        }
    }

    /// Each field of the options, and how the op shows it. Subgraph indices are left to `calls`.
    pub fn option_defs(&self) -> impl Iterator<Item = (&'static FieldDef, OptionDef)> {
        let fields = |table: &'static TableDef| table.fields.iter().map(move |f| (table, f));
        self.options.into_iter().flat_map(fields).map(|(table, field)| {
            let is_call = self.calls.iter().any(|call| call.0 == field.slot);
            (field, if is_call { options::HIDDEN } else { options::option_def(table, field) })
        })
    }

    /// The version that export gives an operator.
    #[inline]
    pub fn version_of(&self, node: Node<'_>) -> Version {
        (self.version)(node)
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
    code(code: i32) sets code = Some(code);
    operands(names: &'static [&'static str]) sets operands.names = names;
    variadic(name: &'static str) sets operands.variadic = Some(name);
    results(count: Count) sets results = count;
    result_names(names: &'static [&'static str]) sets result_names = names;
    options(table: &'static TableDef) sets options = Some(table);
    defaults(values: &'static [(u16, i32)]) sets defaults = values;
    attributes(names: &'static [&'static str]) sets attributes = names;
    undeclared(name: &'static str) sets undeclared = Some(name);
    repeats_result_type_in(name: &'static str) sets repeats_result_type_in = Some(name);
    demands_flag(name: &'static str) sets demands_flag = Some(name);
    calls(calls: &'static [Call]) sets calls = calls;
    captures() sets captures = true;
    claims_all_subgraphs() sets claims_all_subgraphs = true;
    empty_region() sets empty_region = true;
    needs_regions() sets needs_regions = true;
    opens_resource() sets opens_resource = true;
    writes_resource() sets writes_resource = true;
    omits_absent_last() sets omits_absent_last = true;
    operand_in_options(field: (&'static TableDef, u16)) sets operand_in_options = Some(field);
    ungated() sets ungated = true;
    commutes() sets commutes = true;
    shown_last() sets shown_last = true;
    complex_as_proto() sets complex_as_proto = true;
    written_as(code: &'static str, options: &'static [(&'static str, CustomDefault)])
        sets written_as = Some((code, options));
    program(keys: ProgramKeys) sets program = Some(keys);
    syntax(syntax: Syntax) sets syntax = syntax;
    inference(inference: BinaryResult) sets inference = Some(inference);
    version(rule: VersionRule) sets version = rule;
    variant(name: &'static str) sets variant = Some(name);
    when(condition: (u16, i32)) sets when = Some(condition);
    rule(rule: Rule) sets rule = Some(rule);
    evaluates(evaluator: Evaluator) sets evaluator = Some(evaluator);
    accepts(least: usize, most: usize) sets accepts = Some((least, most));
    types(kernel: Kernel) sets types = Some(kernel);
    tolerates(kernel: Kernel) sets tolerated = Some(kernel);
    sets_result_type() sets sets_result_type = true;
    trusts_stored_shape() sets trusts_stored_shape = true;
    moves_values() sets moves_values = true;
    rescales(types: TypeSet) sets rescales = types;
    symmetric_int16() sets symmetric_int16 = true;
    takes_any_scale() sets takes_any_scale = true;
    biases(biases: &'static [BiasOperand]) sets biases = biases;
    multiplies() sets multiplies = true;
    flow(flow: Flow) sets flow = flow;
    micro(method: &'static str, types: Kernel) sets micro = Some(Micro { method, types });
    scratch_on_micro() sets needs_scratch_on_micro = true;
    stock() sets is_stock = true;
    stock_since(release: RuntimeVersion) sets stock_since = Some(release);
    accelerated() sets is_accelerated = true;
    scratch(inputs: &'static [usize]) sets scratch = inputs;
}

impl OpDef {
    pub(super) const fn optional(mut self, names: &[&str]) -> Self {
        self.operands.optional = self.operands.positions(names);
        self
    }

    pub(super) const fn state(mut self, names: &[&str]) -> Self {
        self.operands.state = self.operands.positions(names);
        self
    }

    pub(super) const fn narrow_weights(mut self, name: &str) -> Self {
        self.operands.narrow_weights = self.operands.positions(&[name]);
        self
    }

    pub(super) const fn constant_on_micro(mut self, names: &[&str]) -> Self {
        self.operands.constant_on_micro = self.operands.positions(names);
        self
    }

    pub(super) const fn demands_scale(mut self, types: TypeSet) -> Self {
        self.demands_scale = types;
        self.moves_values()
    }

    pub(super) const fn intermediates(mut self) -> Self {
        self.has_intermediates = true;
        self.attributes(attribute::INTERMEDIATES)
    }
}
