//! An options table as attributes, and back, by its descriptor.

mod composite;
mod enums;
mod stablehlo;

pub use enums::case_attribute;
pub use stablehlo::{CONVOLUTION_DIMENSIONS, DOT_DIMENSIONS, Group, group};

use super::OpDef;
use crate::base::{ByteString, Result, invalid};
use crate::ir::{Attribute, Function, Operation};
use crate::model::TensorType;
use crate::schema::{Field, FieldDef, Kind, Scalar, Table, tflite};

/// An attribute with its name.
pub type Named = (ByteString, Attribute);

/// How the TFL dialect treats a field.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Treatment {
    Required,
    /// Text may leave it out, and an operator without options does not show it.
    Optional,
    /// Text may leave it out.
    Defaulted,
    /// The dialect lacks it. A record keeps it.
    Hidden,
    /// It is the element type of this result.
    ResultType(usize),
}

/// Every special case among the fields of the TFL ops.
fn treatment(def: &OpDef, field: &FieldDef) -> Treatment {
    match field.name {
        _ if def.calls.iter().any(|call| call.0 == field.slot) => Treatment::Hidden,
        "pot_scale_int16" | "quantized_bias_type" | "new_height" | "new_width" => Treatment::Hidden,
        "output_type" | "out_type" => Treatment::ResultType(0),
        "idx_out_type" => Treatment::ResultType(1),
        "adj_x"
        | "adj_y"
        | "approximate"
        | "asymmetric_quantize_inputs"
        | "batch_dims"
        | "cell_clip"
        | "diagonal_recurrent_tensors"
        | "exclusive"
        | "half_pixel_centers"
        | "kernel_type"
        | "proj_clip"
        | "reverse"
        | "seed"
        | "seed2"
        | "squeeze_dims" => Treatment::Optional,
        "fused_activation_function" | "weights_format" => Treatment::Defaulted,
        _ if field.default != 0 => Treatment::Defaulted,
        _ => match field.kind {
            Kind::Scalar(Scalar::Bool) | Kind::Scalars(_) | Kind::String => Treatment::Defaulted,
            _ => Treatment::Required,
        },
    }
}

pub(super) fn declares(def: &OpDef, name: &[u8]) -> bool {
    def.options.is_some_and(|table| table.field(name).is_some() || stablehlo::declares(table, name))
}

/// The attributes that show `options`, except those that name subgraphs.
pub fn to_attributes(def: &OpDef, options: &Field, vhlo: bool) -> Vec<Named> {
    let Some(table_def) = def.options else { return Vec::new() };
    let stored = options.as_table().filter(|table| table.def() == table_def);
    let table = stored.cloned().unwrap_or(Table::new(table_def));
    if def.is_stablehlo() {
        return stablehlo::to_attributes(def, &table, vhlo);
    }
    let is_shown = |field: &&FieldDef| match treatment(def, field) {
        Treatment::Required | Treatment::Defaulted => true,
        Treatment::Optional => stored.is_some(),
        Treatment::Hidden | Treatment::ResultType(_) => false,
    };
    let show = |field: &FieldDef| (ByteString::from_static(field.name), attribute(&table, field));
    table_def.fields.iter().filter(is_shown).map(show).collect()
}

fn attribute(table: &Table, field: &FieldDef) -> Attribute {
    let float = |bits: i64| Attribute::from(f32::from_bits(bits as u32));
    let number = table.int(field.slot);
    match field.kind {
        Kind::Scalar(Scalar::Bool) => (number != 0).into(),
        Kind::Scalar(Scalar::F32) => float(number),
        Kind::Scalar(Scalar::I64 | Scalar::U64) => number.into(),
        Kind::Enum(def) => enums::attribute(def, number, false),
        Kind::String => Attribute::String(table.bytes(field.slot).into()),
        Kind::Scalars(Scalar::F32) => table.ints(field.slot).map(float).collect(),
        Kind::Scalars(_) | Kind::Enums(_) => table.ints(field.slot).collect(),
        _ => (number as i32).into(),
    }
}

/// The options that the attributes of `op` say, with every subgraph index left at its default.
pub fn from_attributes(def: &OpDef, op: &Operation, function: &Function) -> Result<Field> {
    let Some(table_def) = def.options else { return Ok(Field::Absent) };
    if def.is_stablehlo() {
        return stablehlo::from_attributes(def, table_def, op).map(Field::Table);
    }
    let mut table = Table::new(table_def);
    if let Some((slot, value)) = def.when {
        // The variants of LSTM differ in their default activation too.
        table.set(slot, value);
        table.set(
            tflite::LSTMOptions::FUSED_ACTIVATION_FUNCTION,
            tflite::ActivationFunctionType::TANH,
        );
    }
    for field in table_def.fields {
        match (treatment(def, field), op.attribute(field.name)) {
            (Treatment::Hidden, _) => {}
            (Treatment::ResultType(index), _) => {
                let storage =
                    op.result(index).and_then(|result| function.type_of(result).storage());
                table.set(field.slot, storage.map(TensorType::code));
            }
            (_, Some(attribute)) => table.set(field.slot, value(field, attribute)?),
            (Treatment::Required, None) => return Err(missing(field.name)),
            (_, None) if matches!(field.kind, Kind::Scalars(_) | Kind::String) => {
                table.set(field.slot, Vec::<u8>::new());
            }
            (_, None) => {}
        }
    }
    Ok(table.into())
}

fn missing(name: &str) -> crate::base::Error {
    invalid!("the attribute `{name}` is missing")
}

/// The field that `attribute` says.
fn value(field: &FieldDef, attribute: &Attribute) -> Result<Field> {
    let wrong = |expected: &str| invalid!("the attribute `{}` must be {expected}", field.name);
    let element = |attribute: &Attribute| match (field.kind, attribute) {
        (Kind::Enum(def) | Kind::Enums(def), _) => {
            enums::value(def, attribute).map_err(|cases| wrong(&cases))
        }
        (kind, Attribute::Float(float)) if kind.scalar() == Some(Scalar::F32) => {
            Ok(float.to_f32().to_bits().into())
        }
        (kind, _) => match (kind.scalar(), attribute) {
            (Some(Scalar::F32), _) => Err(wrong("a float, such as 1.0 : f32")),
            (Some(Scalar::Bool), Attribute::Bool(flag)) => Ok((*flag).into()),
            (Some(Scalar::Bool), _) => Err(wrong("true or false")),
            (Some(scalar), Attribute::Integer(number, _)) if scalar.holds(*number) => Ok(*number),
            (scalar, _) => {
                Err(wrong(&format!("an integer of {} bits", 8 * scalar.map_or(8, Scalar::size))))
            }
        },
    };
    match (field.kind, field.kind.scalar()) {
        (Kind::Scalars(_) | Kind::Enums(_), Some(scalar)) => {
            let elements = match attribute.as_array() {
                Some(items) => items.iter().map(element).collect::<Result<_>>()?,
                None => {
                    let numbers = attribute.to_integers().filter(|_| scalar != Scalar::F32);
                    let fit =
                        |numbers: &Vec<i64>| numbers.iter().all(|&number| scalar.holds(number));
                    numbers.filter(fit).ok_or_else(|| wrong("a list"))?
                }
            };
            Ok(Field::vector(scalar, elements))
        }
        (Kind::String, _) => {
            Ok(attribute.as_string().ok_or_else(|| wrong("a string"))?.as_bytes().into())
        }
        _ => element(attribute).map(Field::Scalar),
    }
}
