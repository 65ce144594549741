//! The options of StableHLO ops.
//!
//! VHLO has one attribute for each field. StableHLO gathers some of them in a struct, and leaves
//! out those that have their default.

use super::{Named, composite, enums, is_all, missing, value};
use crate::base::{ByteString, Result};
use crate::ir::{Attribute, Attributes, Elements};
use crate::model::TensorType;
use crate::model::schema::tflite::*;
use crate::model::schema::{Field, FieldDef, Kind, Scalar, Table, TableDef};
use crate::ops::OpDef;
use crate::ops::options::{Form, OptionDef, Presence};

/// Fields that StableHLO gathers in one attribute.
pub struct FieldGroup {
    pub table: &'static TableDef,
    pub attribute: &'static str,
    pub name: &'static str,
    pub fields: &'static [&'static str],
}

pub static CONVOLUTION_DIMENSIONS: FieldGroup = FieldGroup {
    table: &StablehloConvolutionOptions,
    attribute: "dimension_numbers",
    name: "stablehlo.conv",
    fields: &[
        "input_batch_dimension",
        "input_feature_dimension",
        "input_spatial_dimensions",
        "kernel_input_feature_dimension",
        "kernel_output_feature_dimension",
        "kernel_spatial_dimensions",
        "output_batch_dimension",
        "output_feature_dimension",
        "output_spatial_dimensions",
    ],
};

pub static DOT_DIMENSIONS: FieldGroup = FieldGroup {
    table: &StablehloDotGeneralOptions,
    attribute: "dot_dimension_numbers",
    name: "stablehlo.dot",
    fields: &[
        "lhs_batching_dimensions",
        "rhs_batching_dimensions",
        "lhs_contracting_dimensions",
        "rhs_contracting_dimensions",
    ],
};

static GROUPS: [&FieldGroup; 4] = [
    &CONVOLUTION_DIMENSIONS,
    &DOT_DIMENSIONS,
    &FieldGroup {
        table: &StablehloGatherOptions,
        attribute: "dimension_numbers",
        name: "stablehlo.gather",
        fields: &["offset_dims", "collapsed_slice_dims", "start_index_map", "index_vector_dim"],
    },
    &FieldGroup {
        table: &StablehloScatterOptions,
        attribute: "scatter_dimension_numbers",
        name: "stablehlo.scatter",
        fields: &[
            "update_window_dims",
            "inserted_window_dims",
            "scatter_dims_to_operand_dims",
            "index_vector_dim",
        ],
    },
];

const API_VERSIONS: [&str; 5] = [
    "API_VERSION_UNSPECIFIED",
    "API_VERSION_ORIGINAL",
    "API_VERSION_STATUS_RETURNING",
    "API_VERSION_STATUS_RETURNING_UNIFIED",
    "API_VERSION_TYPED_FFI",
];

pub fn group(table: &TableDef) -> Option<&'static FieldGroup> {
    GROUPS.iter().copied().find(|group| group.table == table)
}

/// The fields that are attributes, rather than subgraphs or flexbuffers.
fn shown(def: &OpDef) -> impl Iterator<Item = (&'static FieldDef, OptionDef)> {
    def.option_defs().filter(|(_, option)| option.presence != Presence::Hidden)
}

/// The value of a field, or of each of its elements, that StableHLO leaves unsaid.
fn unsaid(option: OptionDef) -> Option<i64> {
    match option.presence {
        Presence::Unsaid(value) => Some(value),
        _ => None,
    }
}

pub(super) fn to_attributes(def: &OpDef, table: &Table, vhlo: bool) -> Vec<Named> {
    let group = if vhlo { None } else { group(table.def()) };
    let mut attributes = composite::to_attributes(def, table, vhlo);
    for (field, option) in shown(def) {
        let is_grouped = group.is_some_and(|group| group.fields.contains(&field.name));
        let is_unsaid = unsaid(option).is_some_and(|unsaid| is_all(table, field, unsaid));
        if vhlo || !is_grouped && !is_unsaid {
            attributes.push((
                ByteString::from_static(option.attribute(field)),
                attribute(table, field, option.form, vhlo),
            ));
        }
    }
    if let Some(group) = group {
        let member = |&name: &&'static str| {
            let field = table.def().field(name)?;
            let (value, says_nothing) = match field.kind {
                Kind::Scalars(_) => {
                    (table.ints(field.slot).collect(), table.bytes(field.slot).is_empty())
                }
                _ => (table.int(field.slot).into(), table.int(field.slot) == 0),
            };
            (!says_nothing).then_some((name, value))
        };
        let members = group.fields.iter().filter_map(member);
        attributes.push((group.attribute.into(), Attribute::structure(group.name, members)));
    }
    attributes
}

fn attribute(table: &Table, field: &FieldDef, form: Form, vhlo: bool) -> Attribute {
    let (number, numbers) = (table.int(field.slot), table.ints(field.slot));
    let count = numbers.len();
    match field.kind {
        Kind::Scalar(Scalar::Bool) => (number != 0).into(),
        Kind::Scalar(_) if form == Form::ApiVersion => match API_VERSIONS.get(number as usize) {
            Some(case) if vhlo => Attribute::enumeration("vhlo", "api_version_v1", case),
            _ => (number as i32).into(),
        },
        Kind::Scalar(Scalar::I32) if !vhlo => (number as i32).into(),
        Kind::Enum(def) => enums::attribute(def, number, vhlo),
        Kind::Enums(def) => numbers.map(|number| enums::attribute(def, number, vhlo)).collect(),
        Kind::String => Attribute::String(table.bytes(field.slot).into()),
        Kind::Scalars(_) if form == Form::Pairs => {
            Elements::from_raw(TensorType::I64, &[count as i32 / 2, 2], numbers.take(count / 2 * 2))
                .into()
        }
        Kind::Scalars(scalar) => {
            let is_bool = scalar == Scalar::Bool;
            let storage = if is_bool { TensorType::Bool } else { TensorType::I64 };
            let numbers = numbers.map(|number| if is_bool { number.min(1) } else { number });
            match vhlo {
                true => Elements::from_raw(storage, &[count as i32], numbers).into(),
                false => Attribute::dense_array(storage, numbers),
            }
        }
        _ => number.into(),
    }
}

pub(super) fn from_attributes(
    def: &OpDef,
    table_def: &'static TableDef,
    attributes: &Attributes,
) -> Result<Table> {
    let group = group(table_def);
    let gathered = group.and_then(|group| attributes.get(group.attribute));
    let find =
        |name: &str| gathered.and_then(|all| all.field(name)).or_else(|| attributes.get(name));
    let window = shown(def).find(|(_, option)| option.form == Form::Window);
    let window = window.and_then(|(field, _)| find(field.name));
    let window_rank = window.and_then(Attribute::to_integers).map_or(0, |window| window.len());

    let mut table = Table::new(table_def);
    for (field, option) in shown(def) {
        let is_grouped =
            gathered.is_some() && group.is_some_and(|g| g.fields.contains(&field.name));
        let found = find(option.attribute(field));
        if option.form == Form::ApiVersion
            && let Some(case) = found.and_then(Attribute::as_case)
            && let Some(version) = API_VERSIONS.iter().position(|known| case == known)
        {
            table.set(field.slot, version as i64);
            continue;
        }
        let filled = match (found, unsaid(option), field.kind) {
            (Some(attribute), ..) => value(field, attribute)?,
            (None, None, _) if !is_grouped => return Err(missing(option.attribute(field))),
            (None, _, Kind::String) | (None, None, Kind::Scalars(_)) => Vec::<u8>::new().into(),
            (None, Some(unsaid), Kind::Enums(def)) => Field::vector(def.storage, [unsaid; 2]),
            (None, Some(unsaid), Kind::Scalars(scalar)) => {
                let count = if option.form == Form::Pairs { 2 * window_rank } else { window_rank };
                Field::vector(scalar, std::iter::repeat_n(unsaid, count))
            }
            (None, unsaid, _) => unsaid.into(),
        };
        table.set(field.slot, filled);
    }
    composite::from_attributes(def, attributes, &mut table)?;
    Ok(table)
}
