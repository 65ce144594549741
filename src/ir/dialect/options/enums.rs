//! How the dialects spell the members of the schema's enums.

use crate::ir::{Attribute, Type};
use crate::model::TensorType;
use crate::model::schema::{EnumDef, tflite};

/// An enum that is spelled `#dialect<kind CASE>`. Any other is a string with the member's name.
struct EnumSpelling {
    def: &'static EnumDef,
    dialect: &'static str,
    kind: &'static str,
    cases: &'static [&'static str],
}

const fn spelling(
    def: &'static EnumDef,
    dialect: &'static str,
    kind: &'static str,
    cases: &'static [&'static str],
) -> EnumSpelling {
    EnumSpelling { def, dialect, kind, cases }
}

#[rustfmt::skip]
static SPELLINGS: &[EnumSpelling] = &[
    spelling(&tflite::MirrorPadMode, "tfl", "mirror_pad_attr", &["REFLECT", "SYMMETRIC"]),
    spelling(&tflite::LSTMKernelType, "tfl", "lstm_kernel_type_attr", &["FULL", "BASIC"]),
    spelling(&tflite::StablehloPrecisionConfig, "stablehlo", "precision", &["DEFAULT", "HIGH", "HIGHEST"]),
    spelling(&tflite::StablehloComparisonDirection, "stablehlo", "comparison_direction", &["EQ", "NE", "GE", "GT", "LE", "LT"]),
    spelling(&tflite::StablehloComparisonType, "stablehlo", "comparison_type", &["NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"]),
    spelling(&tflite::RngAlgorithm, "stablehlo", "rng_algorithm", &["DEFAULT", "PHILOX", "THREE_FRY"]),
];

fn spelling_of(def: &EnumDef) -> Option<&'static EnumSpelling> {
    SPELLINGS.iter().find(|spelling| std::ptr::eq(spelling.def, def))
}

/// The attribute for a member. A value that the schema lacks stays a number.
pub fn attribute(def: &'static EnumDef, value: i64, vhlo: bool) -> Attribute {
    let case = |spelling: &EnumSpelling| spelling.cases.get(usize::try_from(value).ok()?).copied();
    let known = match spelling_of(def) {
        _ if std::ptr::eq(def, &tflite::TensorType) => {
            TensorType::from_code(value).map(|ty| Type::scalar(ty).into())
        }
        Some(spelling) if vhlo => case(spelling)
            .map(|case| Attribute::enumeration("vhlo", &format!("{}_v1", spelling.kind), case)),
        Some(spelling) => {
            case(spelling).map(|case| Attribute::enumeration(spelling.dialect, spelling.kind, case))
        }
        None => def.name_of(value).map(Attribute::from),
    };
    known.unwrap_or(value.into())
}

/// The attribute for a case that a custom syntax spells as a bare word, such as `GE`.
pub fn case_attribute(def: &'static EnumDef, case: &[u8]) -> Option<Attribute> {
    let position = spelling_of(def)?.cases.iter().position(|known| known.as_bytes() == case)?;
    Some(attribute(def, position as i64, false))
}

/// The value of the member that `attribute` names. The error lists the members, for a message.
pub fn value(def: &'static EnumDef, attribute: &Attribute) -> Result<i64, String> {
    let cases = spelling_of(def).map_or(def.members, |spelling| spelling.cases);
    let known = match attribute {
        Attribute::Integer(number, _) => Some(*number).filter(|&number| def.storage.holds(number)),
        Attribute::Type(ty) if std::ptr::eq(def, &tflite::TensorType) => {
            ty.storage().map(|ty| ty.code().into())
        }
        _ => attribute
            .as_case()
            .and_then(|case| cases.iter().position(|known| case == known))
            .map(|at| at as i64),
    };
    known.ok_or_else(|| format!("one of {}", cases.join(", ")))
}
