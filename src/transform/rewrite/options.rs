//! An operator's options as its kernel will see them.

use super::Operator;
use crate::base::Result;
use crate::convert::derive::operator::KnownOptions;
use crate::ir::Attributes;
use crate::ir::dialect::options;
use crate::model::options::OptionTable;
use crate::model::schema::{FieldDef, Kind, Scalar, Table};

/// The options of a builtin operator, by their names in the schema, such as `stride_h`.
///
/// Unlike attributes they have their defaults filled in, and include what only a record says. Each
/// method gives `None` if there is no such option, or if it has another type.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options(Option<Table>);

impl Operator<'_> {
    /// The options. It fails for an attribute that is missing or has the wrong type.
    pub fn options(self) -> Result<Options> {
        let def = self.def;
        let record = self.op.record().filter(|record| Some(record.builtin) == def.code);
        let recorded = record.and_then(|record| record.options.as_ref());
        let (options, _) = self.options_with(recorded, &mut KnownOptions::default())?;
        let table = options.as_table().filter(|table| Some(table.def()) == def.options);
        Ok(Options(table.cloned().or(def.options.map(Table::new))))
    }

    /// The attributes of a `tfl` op that have a default and are left out, with those defaults.
    pub fn default_attributes(self) -> Attributes {
        let op = self.operation();
        let def = op.def().filter(|def| !def.is_stablehlo());
        let (Some(def), Ok(Options(Some(table)))) = (def, self.options()) else {
            return Attributes::default();
        };
        let shown = options::to_attributes(def, &table.into(), false);
        shown.into_iter().filter(|(name, _)| op.attribute(name).is_none()).collect()
    }
}

impl Options {
    /// All of them as the struct of their table.
    pub(crate) fn typed<T: OptionTable>(&self) -> Option<T> {
        self.0.as_ref().filter(|table| table.def() == T::def()).map(T::read)
    }

    fn field(&self, name: &str) -> Option<(&Table, &'static FieldDef)> {
        let table = self.0.as_ref()?;
        Some((table, table.def().field(name)?))
    }

    /// An integer, such as `stride_h`.
    pub fn int(&self, name: &str) -> Option<i64> {
        let (table, field) = self.field(name)?;
        let is_integer = matches!(field.kind, Kind::Scalar(scalar) if is_integer(scalar));
        is_integer.then(|| table.int(field.slot))
    }

    /// A list of integers, such as `squeeze_dims`.
    pub fn ints(&self, name: &str) -> Option<Vec<i64>> {
        let (table, field) = self.field(name)?;
        let is_list = matches!(field.kind, Kind::Scalars(scalar) if is_integer(scalar));
        is_list.then(|| table.ints(field.slot).collect())
    }

    /// A float, such as `beta`.
    pub fn float(&self, name: &str) -> Option<f32> {
        let (table, field) = self.field(name)?;
        let is_float = matches!(field.kind, Kind::Scalar(Scalar::F32));
        is_float.then(|| f32::from_bits(table.int(field.slot) as u32))
    }

    /// A bool, such as `keep_dims`.
    pub fn flag(&self, name: &str) -> Option<bool> {
        let (table, field) = self.field(name)?;
        matches!(field.kind, Kind::Scalar(Scalar::Bool)).then(|| table.int(field.slot) != 0)
    }

    /// The member of an enum, such as `SAME` for `padding`.
    pub fn case(&self, name: &str) -> Option<&'static str> {
        let (table, field) = self.field(name)?;
        let Kind::Enum(def) = field.kind else { return None };
        def.name_of(table.int(field.slot))
    }

    /// A string, such as `shared_name`.
    pub fn text(&self, name: &str) -> Option<&[u8]> {
        let (table, field) = self.field(name)?;
        matches!(field.kind, Kind::String).then(|| table.bytes(field.slot))
    }
}

fn is_integer(scalar: Scalar) -> bool {
    !matches!(scalar, Scalar::Bool | Scalar::F32)
}
