//! `#tfl.sparsity_parameter` and the table that it stands for.

use crate::base::{Result, invalid};
use crate::ir::Attribute;
use crate::ir::dialect_attribute::DialectAttributeForm;
use crate::model::schema::tflite::{
    self, DimensionMetadata as D, DimensionType, SparsityParameters as S,
};
use crate::model::schema::{Field, Scalar, Table};

/// The slot of `values` in each member of `SparseIndexVector`.
const VALUES: u16 = tflite::Int32Vector::VALUES;

pub const FIELDS: &[&str] = &["traversal_order", "block_map", "dim_metadata"];
pub const DIMENSION_FIELDS: &[&str] = &["format", "dense_size", "segments", "indices"];

/// Each dimension of a sparsity, with the fields that count in its format.
pub fn dimensions(
    attribute: &Attribute,
) -> impl Iterator<Item = (&Attribute, &'static [&'static str])> {
    let dimensions = attribute.field("dim_metadata").and_then(Attribute::as_array);
    dimensions.unwrap_or_default().iter().map(|dimension| match format(dimension) {
        Some(format) if format == i64::from(DimensionType::DENSE) => {
            (dimension, &["format", "dense_size"][..])
        }
        _ => (dimension, &["format", "segments", "indices"][..]),
    })
}

fn format(dimension: &Attribute) -> Option<i64> {
    tflite::DimensionType.value_of(dimension.field("format")?.as_case()?)
}

pub fn to_attribute(table: &Table) -> Attribute {
    let dimension = |table: &Table| {
        let is_sparse = table.int(D::FORMAT) == i64::from(DimensionType::SPARSE_CSR);
        let indices = |slot| {
            let vector = if is_sparse { table.get(slot).as_table() } else { None };
            vector.into_iter().flat_map(|vector| vector.ints(VALUES)).collect()
        };
        let format = tflite::DimensionType.members[usize::from(is_sparse)];
        let fields = [
            ("format", DialectAttributeForm::Keyword(format.into()).into()),
            ("dense_size", if is_sparse { 0 } else { table.int(D::DENSE_SIZE) }.into()),
            ("segments", indices(D::ARRAY_SEGMENTS)),
            ("indices", indices(D::ARRAY_INDICES)),
        ];
        Attribute::structure("", fields)
    };
    let fields = [
        ("traversal_order", table.ints(S::TRAVERSAL_ORDER).collect()),
        ("block_map", table.ints(S::BLOCK_MAP).collect()),
        ("dim_metadata", table.tables(S::DIM_METADATA).iter().map(dimension).collect()),
    ];
    Attribute::structure("tfl.sparsity_parameter", fields)
}

pub fn to_table(attribute: &Attribute) -> Result<Table> {
    let dimensions = attribute.field("dim_metadata").and_then(Attribute::as_array);
    let dimensions = dimensions.ok_or_else(|| invalid!("the sparsity needs `dim_metadata`"))?;
    Ok(Table::new(&tflite::SparsityParameters)
        .with(
            S::TRAVERSAL_ORDER,
            Field::vector(Scalar::I32, integers(attribute, "traversal_order")?),
        )
        .with(S::BLOCK_MAP, Field::vector(Scalar::I32, integers(attribute, "block_map")?))
        .with(S::DIM_METADATA, dimensions.iter().map(dimension).collect::<Result<Vec<_>>>()?))
}

fn dimension(attribute: &Attribute) -> Result<Table> {
    let format = format(attribute)
        .ok_or_else(|| invalid!("the format of a dimension is DENSE or SPARSE_CSR"))?;
    let table = Table::new(&tflite::DimensionMetadata).with(D::FORMAT, format);
    if format == i64::from(DimensionType::DENSE) {
        let size = attribute.field("dense_size").map_or(Some(0), Attribute::as_integer);
        let Some(size) = size.and_then(|size| i32::try_from(size).ok()) else {
            return Err(invalid!("`dense_size` of the sparsity must be an integer of 32 bits"));
        };
        return Ok(table.with(D::DENSE_SIZE, size));
    }
    Ok(table
        .with(D::ARRAY_SEGMENTS, narrowest(integers(attribute, "segments")?))
        .with(D::ARRAY_INDICES, narrowest(integers(attribute, "indices")?)))
}

fn narrowest(values: Vec<i64>) -> Table {
    let holds = |scalar: Scalar| values.iter().all(|&value| scalar.holds(value));
    let (def, scalar) = if holds(Scalar::U8) {
        (&tflite::Uint8Vector, Scalar::U8)
    } else if holds(Scalar::U16) {
        (&tflite::Uint16Vector, Scalar::U16)
    } else {
        (&tflite::Int32Vector, Scalar::I32)
    };
    Table::new(def).with(VALUES, Field::vector(scalar, values))
}

fn integers(attribute: &Attribute, name: &str) -> Result<Vec<i64>> {
    let values = attribute.field(name).map_or(Some(Vec::new()), Attribute::to_integers);
    let fit = |values: &Vec<i64>| values.iter().all(|&value| Scalar::I32.holds(value));
    values
        .filter(fit)
        .ok_or_else(|| invalid!("`{name}` of the sparsity must be a list of 32-bit integers"))
}
