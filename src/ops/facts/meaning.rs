//! What an op takes, gives and does, however it is stored or printed.

use super::calls::{Call, Flow};
use super::kernels::{LiteRt, Micro, Provider};
use super::names::{self, prefix};
use super::operands::{Operands, Port};
use super::options::{self, OptionDef};
use super::quantizing::Quantizing;
use super::scaling::{BiasOperand, Scaling};
use crate::base::ByteString;
use crate::model::schema::{FieldDef, TableDef};

pub struct OpFacts {
    pub name: &'static str,
    pub role: OpRole,
    /// The member of `BuiltinOperator`.
    pub code: Option<i32>,
    pub operands: Operands,
    pub results: Count,
    /// What text and messages call the results, in place of numbers.
    pub result_names: &'static [&'static str],
    /// The table that export writes. Its fields are the op's attributes.
    pub options: Option<&'static TableDef>,
    /// The subgraphs that `options` name.
    pub calls: &'static [Call],
    pub flow: Flow,
    pub resource: Option<ResourceUse>,
    /// The position of the result that its kernel keeps, and reads again in the next run.
    pub remembered: Option<usize>,
    /// It draws random numbers or overwrites its inputs, so each run of it counts.
    pub has_effects: bool,
    /// The order of its operands does not matter.
    pub commutes: bool,
    /// It works element by element on two operands, which broadcast.
    pub broadcasts: bool,
    /// Its rule counts multiply-accumulates.
    pub multiplies: bool,
    pub scaling: Scaling,
    /// Where the operands marked `T` are `INT16`, their zero points must be 0.
    pub symmetric_int16: bool,
    pub biases: &'static [BiasOperand],
    pub quantizing: Quantizing,
    pub litert: LiteRt,
    pub micro: Option<Micro>,
    pub provider: Provider,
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

/// What an op does with a variable or a hash table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResourceUse {
    /// Its result is a handle on the one that its options name.
    Opens,
    /// It changes the one that its first operand is a handle on.
    Writes,
}

impl OpFacts {
    pub(in crate::ops) const fn new(name: &'static str, role: OpRole) -> Self {
        Self {
            name,
            role,
            code: None,
            operands: Operands::NONE,
            results: Count::Exactly(1),
            result_names: &[],
            options: None,
            calls: &[],
            flow: Flow::Plain,
            resource: None,
            remembered: None,
            has_effects: false,
            commutes: false,
            broadcasts: false,
            multiplies: false,
            scaling: Scaling::Own,
            symmetric_int16: false,
            biases: &[BiasOperand { name: "bias", weights: &["filter"] }],
            quantizing: Quantizing::PLAIN,
            litert: LiteRt::UNCHECKED,
            micro: None,
            provider: Provider::Elsewhere,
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

    /// How many operands the dialect demands. Import fills a short list up with markers.
    #[inline]
    pub fn padded_operands(&self) -> usize {
        if self.role == OpRole::Builtin && self.calls.is_empty() && self.is_tfl() {
            self.operands.declared()
        } else {
            0
        }
    }

    #[inline]
    pub fn opens_resource(&self) -> bool {
        self.resource == Some(ResourceUse::Opens)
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
}
