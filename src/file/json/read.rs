//! JSON as tables. It follows the schema, so it recurses no deeper than the schema nests.

use super::appendix::{self, APPENDIX};
use super::float;
use super::lexer::{self, JsonLexer};
use crate::base::sniff::Looks;
use crate::base::string::Printable;
use crate::base::{Context, Result, invalid, unsupported};
use crate::file::dump::walk::TAG_SUFFIX;
use crate::model::schema::{
    EnumDef, Field, FieldDef, Kind, Scalar, Table, TableDef, UnionDef, tflite,
};

/// Editors keep the address of a JSON schema under this key.
const SCHEMA_KEY: &[u8] = b"$schema";

/// The root, and the appendix that only a model can have.
pub fn document(text: &[u8], def: &'static TableDef) -> Result<(Table, Table)> {
    let mut lexer = JsonLexer::new(text);
    let looks = Looks::of(text);
    if let Some(advice) = looks.advice()
        && !lexer::begins(text)
    {
        return Err(invalid!("not JSON: {advice}"));
    }
    if let Looks::Other(advice) = looks
        && def == &tflite::Model
        && begins_with_unknown_key(lexer, def)
    {
        return Err(invalid!("not a model: {advice}"));
    }
    let mut appendix = Table::new(&APPENDIX);
    let root = fields(&mut lexer, def, (def == &tflite::Model).then_some(&mut appendix))?;
    match lexer.peek() {
        None => Ok((root, appendix)),
        Some(_) => Err(lexer.expected("the end of the text")),
    }
}

fn begins_with_unknown_key(mut lexer: JsonLexer<'_>, def: &'static TableDef) -> bool {
    let is_unknown = |key: &[u8]| {
        ![SCHEMA_KEY, appendix::KEY.as_bytes()].contains(&key) && lookup(def, key).is_err()
    };
    lexer.eat(b'{') && lexer.atom("a key").is_ok_and(|key| is_unknown(&key))
}

fn table(lexer: &mut JsonLexer<'_>, def: &'static TableDef) -> Result<Table> {
    fields(lexer, def, None)
}

fn fields(
    lexer: &mut JsonLexer<'_>,
    def: &'static TableDef,
    mut appendix: Option<&mut Table>,
) -> Result<Table> {
    let mut table = Table::new(def);
    let mut seen = Vec::new();
    // Tools that sort keys put a union before its tag, so unions are read last.
    let mut unions = Vec::new();
    lexer.list(b"{}", |lexer| {
        let at = lexer.position();
        let key = lexer.atom("the name of a field")?;
        lexer.expect(b':')?;
        if key == SCHEMA_KEY {
            return lexer.string().map(drop);
        }
        if let Some(appendix) = appendix.take_if(|_| key == appendix::KEY.as_bytes()) {
            *appendix = self::table(lexer, &APPENDIX)?;
            return Ok(());
        }
        let (field, tag_of) = lookup(def, &key).map_err(|error| error.at(at))?;
        if seen.contains(&key) {
            return Err(invalid!("`{}` is given twice", Printable(&key)).at(at));
        }
        seen.push(key);
        match (tag_of, field.kind) {
            _ if lexer.eat_null() => {}
            (Some(union), _) => table.set(field.slot, tag(lexer, union)?.map(Field::Tag)),
            (None, Kind::Union(_)) => {
                unions.push((field, *lexer));
                lexer.skip_value()?;
            }
            (None, _) => table.set(field.slot, value(lexer, field)?),
        }
        Ok(())
    })?;
    for (FieldDef { name, slot, .. }, mut lexer) in unions {
        let Some(member) = table.get(*slot).table_def() else {
            let error = invalid!("`{name}` needs `{name}{TAG_SUFFIX}` to name its table");
            return Err(error.at(lexer.position()));
        };
        table.set(*slot, self::table(&mut lexer, member)?);
    }
    Ok(table)
}

/// The field that `key` belongs to, and its union if `key` names the tag.
fn lookup(
    def: &'static TableDef,
    key: &[u8],
) -> Result<(&'static FieldDef, Option<&'static UnionDef>)> {
    let tagged = key.strip_suffix(TAG_SUFFIX.as_bytes()).and_then(|name| def.field(name));
    match (def.field(key), tagged) {
        (Some(field), _) => Ok((field, None)),
        (None, Some(field @ FieldDef { kind: Kind::Union(union), .. })) => Ok((field, Some(union))),
        _ if key == super::SKIPPED.as_bytes() => Err(unsupported!(
            "this JSON lacks the parts of its model that `{}` lists; dump it with a newer tflir",
            super::SKIPPED
        )),
        _ if def.fields.is_empty() => {
            Err(invalid!("{} has no field `{}`, nor any other", def.name, Printable(key)))
        }
        _ => {
            let known: Vec<_> = def.fields.iter().map(|field| field.name).collect();
            let (key, known) = (Printable(key), known.join(", "));
            Err(invalid!("{} has no field `{key}`; its fields are {known}", def.name))
        }
    }
}

fn tag(lexer: &mut JsonLexer<'_>, union: &UnionDef) -> Result<Option<&'static TableDef>> {
    let at = lexer.position();
    let word = lexer.atom("the name of a table")?;
    if matches!(&*word, b"NONE" | b"0") {
        return Ok(None);
    }
    let numbered = || union.member(integer(&word)?.try_into().ok()?);
    let unknown = || invalid!("{} has no member `{}`", union.name, Printable(&word)).at(at);
    union.member_named(&word).or_else(numbered).map(Some).ok_or_else(unknown)
}

fn value(lexer: &mut JsonLexer<'_>, field: &FieldDef) -> Result<Field> {
    Ok(match field.kind {
        Kind::Scalar(scalar) => number(lexer, scalar, None)?.into(),
        Kind::Enum(def) => number(lexer, def.storage, Some(def))?.into(),
        Kind::Scalars(scalar) => numbers(lexer, scalar, None)?.into(),
        Kind::Enums(def) => numbers(lexer, def.storage, Some(def))?.into(),
        Kind::String => lexer.string()?.into(),
        Kind::Strings => {
            let mut strings = Vec::new();
            lexer.list(b"[]", |lexer| lexer.string().map(|text| strings.push(text.into())))?;
            Field::Strings(strings.into())
        }
        Kind::Table(def) => table(lexer, def)?.into(),
        Kind::Tables(def) => {
            let mut tables = Vec::new();
            lexer.list(b"[]", |lexer| {
                let place = || format!("{}[{}]", field.name, tables.len());
                table(lexer, def).within(place).map(|table| tables.push(table))
            })?;
            tables.into()
        }
        Kind::Union(_) | Kind::Unions(_) => {
            return Err(unsupported!("a vector of unions cannot be read").at(lexer.position()));
        }
    })
}

fn numbers(lexer: &mut JsonLexer<'_>, scalar: Scalar, names: Option<&EnumDef>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    lexer.list(b"[]", |lexer| {
        let bits = number(lexer, scalar, names)?;
        bytes.extend(bits.to_le_bytes().into_iter().take(scalar.size()));
        Ok(())
    })?;
    bytes.shrink_to_fit();
    Ok(bytes)
}

/// A scalar as a [`Field`] holds it.
#[inline]
fn number(lexer: &mut JsonLexer<'_>, scalar: Scalar, names: Option<&EnumDef>) -> Result<i64> {
    let at = lexer.position();
    let word = lexer.atom(if names.is_some() { "a name or a number" } else { "a number" })?;
    let bits = match scalar {
        Scalar::F32 => str::from_utf8(&word).ok().and_then(float::parse).map(i64::from),
        Scalar::U64 => integer(&word).and_then(|n| u64::try_from(n).ok()).map(u64::cast_signed),
        _ => integer(&word).and_then(|n| i64::try_from(n).ok()).filter(|&n| scalar.holds(n)),
    };
    bits.or_else(|| names?.value_of(&word)).ok_or_else(|| {
        let word = Printable(&word[..word.len().min(80)]);
        match names {
            Some(def) => invalid!("{} has no member `{word}`", def.name).at(at),
            None => invalid!("`{word}` is not {}", description(scalar)).at(at),
        }
    })
}

#[inline]
fn integer(word: &[u8]) -> Option<i128> {
    let (sign, magnitude) = match word {
        b"true" => return Some(1),
        b"false" => return Some(0),
        [b'-', magnitude @ ..] => (-1, magnitude),
        [b'+', magnitude @ ..] | magnitude => (1, magnitude),
    };
    let (radix, digits) = match magnitude {
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        digits => (10, digits),
    };
    if digits.is_empty() {
        return None;
    }
    let shift_in = |sum: u64, &digit| {
        sum.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())
    };
    let magnitude = digits.iter().try_fold(0, shift_in)?;
    Some(sign * i128::from(magnitude))
}

fn description(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "true or false",
        Scalar::I8 => "an integer from -128 to 127",
        Scalar::U8 => "an integer from 0 to 255",
        Scalar::U16 => "an integer from 0 to 65535",
        Scalar::I32 => "a signed 32-bit integer",
        Scalar::U32 => "an unsigned 32-bit integer",
        Scalar::I64 => "a signed 64-bit integer",
        Scalar::U64 => "an unsigned 64-bit integer",
        Scalar::F32 => "a 32-bit float",
    }
}
