//! Models in C source, which is how firmware holds them.
//!
//! No declaration is parsed, since each generator has macros and attributes of its own. A model is
//! any list of numbers, or any string, that has the identifier in bytes 4 to 8.

mod lengths;
mod lexer;

use lengths::{Declaration, StatedLengths};
use lexer::{CLexer, CToken, number};

use crate::base::sniff::{self, Looks, MODEL_IDENTIFIER};
use crate::base::{ByteString, Bytes, Error, Result, invalid, limits};
use crate::file::member::{Packing, StoredMember};

/// How many bytes a model has up to the end of its file identifier.
const HEAD: usize = 8;

/// The model in `text`, or `None` if that is no C source.
pub fn only_model(text: &[u8]) -> Result<Option<Bytes>> {
    match &models(text)?[..] {
        [] if Looks::of(text) == Looks::CSource => Err(invalid!(
            "not a .tflite model: it is C source, but no array of bytes in it begins as a model \
             does; if it only declares one, give the file that defines it"
        )),
        [] => Ok(None),
        [model] => Ok(Some(model.stored.clone())),
        [first, second, ..] => Err(invalid!(
            "the C source holds several models, such as {} and {}; name a member",
            first.name,
            second.name
        )),
    }
}

/// Each model in `text`, by the name of its array.
pub fn models(text: &[u8]) -> Result<Vec<StoredMember>> {
    let may_be_c = match Looks::of(text) {
        Looks::CSource => true,
        // C can begin with any macro or type.
        Looks::Unknown => sniff::is_text(text),
        _ => false,
    };
    if may_be_c { search(text).map_err(|error| error.in_text(text)) } else { Ok(Vec::new()) }
}

fn search(text: &[u8]) -> Result<Vec<StoredMember>> {
    let mut lexer = CLexer::new(text);
    let (mut arrays, mut lengths) = (Vec::new(), StatedLengths::default());
    let mut declared = Declaration { name: b"model", length: None };
    let mut is_string = false;
    // `xxd -i < model.tflite` prints the numbers alone.
    let mut found =
        model_at(&mut lexer, |lexer, bytes, most| list(lexer, CToken::End, bytes, most))?;
    loop {
        if let Some(bytes) = found {
            arrays.push((declared, bytes, is_string));
            limits::BUNDLE_MEMBERS.check(arrays.len())?;
            declared.length = None;
        }
        let token = lexer.take();
        is_string = matches!(lexer.peek(), CToken::String(_));
        found = match token {
            CToken::End => break,
            CToken::Mark(b'{' | b'=') if is_string => model_at(&mut lexer, strings)?,
            CToken::Mark(b'{') => model_at(&mut lexer, |lexer, bytes, most| {
                list(lexer, CToken::Mark(b'}'), bytes, most)
            })?,
            CToken::Word(name) if lexer.eat(b'[') => {
                declared = Declaration::before(name, lexer);
                None
            }
            CToken::Word(name) => {
                lengths.note(name, lexer);
                None
            }
            _ => None,
        };
    }
    let member = |(position, (declared, bytes, is_string)): (_, (Declaration<'_>, Vec<u8>, _))| {
        let size = bytes.len() as u64;
        lengths.verify(declared, size, is_string)?;
        Ok(StoredMember {
            name: ByteString::from(declared.name),
            size,
            route: vec![position],
            stored: bytes.into(),
            packing: Packing::Plain,
            declared_model: true,
        })
    };
    arrays.into_iter().enumerate().map(member).collect()
}

/// The model that starts at `lexer`, if one does. It first has `read` take [`HEAD`] bytes, and
/// reads the whole array only if those hold the identifier.
fn model_at(
    lexer: &mut CLexer<'_>,
    read: impl Fn(&mut CLexer<'_>, &mut Vec<u8>, usize) -> Result<()>,
) -> Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    // Most braces open something else, such as a function or an array of floats.
    let is_bytes = read(&mut lexer.clone(), &mut bytes, HEAD).is_ok();
    if !is_bytes || bytes.get(4..HEAD) != Some(MODEL_IDENTIFIER.as_bytes()) {
        return Ok(None);
    }
    bytes.clear();
    read(lexer, &mut bytes, usize::MAX)?;
    Ok(Some(bytes))
}

/// Reads elements up to `closing`, or until there are `most`.
fn list(
    lexer: &mut CLexer<'_>,
    closing: CToken<'_>,
    bytes: &mut Vec<u8>,
    most: usize,
) -> Result<()> {
    while bytes.len() < most && lexer.peek() != closing {
        bytes.push(element(lexer)?);
        if !lexer.eat(b',') && lexer.peek() != closing {
            return Err(unexpected(lexer, "a comma"));
        }
    }
    Ok(())
}

fn element(lexer: &mut CLexer<'_>) -> Result<u8> {
    // A cast, as in `(char)0x9c`.
    if lexer.eat(b'(') {
        while matches!(lexer.peek(), CToken::Word([b'a'..=b'z' | b'A'..=b'Z', ..])) {
            lexer.take();
        }
        if !lexer.eat(b')') {
            return Err(unexpected(lexer, "the end of a cast"));
        }
    }
    let start = *lexer;
    let is_negative = lexer.eat(b'-');
    let value = match lexer.take() {
        CToken::Word(word) => number(word).and_then(|number| u8::try_from(number).ok()),
        CToken::Character(content) => match first_byte(content) {
            Some((byte, [])) => Some(byte),
            _ => None,
        },
        _ => None,
    };
    match value {
        Some(byte) if !is_negative => Ok(byte),
        Some(magnitude @ ..=128) => Ok(magnitude.wrapping_neg()),
        _ => Err(unexpected(&start, "a number that fits a byte")),
    }
}

/// Reads adjacent strings as one, or until they have given `most` bytes.
fn strings(lexer: &mut CLexer<'_>, bytes: &mut Vec<u8>, most: usize) -> Result<()> {
    while let CToken::String(mut content) = lexer.peek() {
        while !content.is_empty() {
            if bytes.len() == most {
                return Ok(());
            }
            let (byte, rest) =
                first_byte(content).ok_or_else(|| unexpected(lexer, "escapes that fit a byte"))?;
            bytes.push(byte);
            content = rest;
        }
        lexer.take();
    }
    match lexer.peek() {
        CToken::Mark(b';' | b'}' | b',') => Ok(()),
        _ => Err(unexpected(lexer, "a string or `;`")),
    }
}

/// The byte that `content` begins with, plain or escaped, and what follows it.
fn first_byte(content: &[u8]) -> Option<(u8, &[u8])> {
    match content {
        [b'\\', b'x', rest @ ..] => leading_digits(rest, 16, usize::MAX),
        [b'\\', b'0'..=b'7', ..] => leading_digits(&content[1..], 8, 3),
        [b'\\', byte @ (b'\\' | b'"' | b'\'' | b'?'), rest @ ..] => Some((*byte, rest)),
        [b'\\', letter, rest @ ..] => {
            // The escapes `\a` to `\r`, in this order, stand for the bytes 7 to 13.
            let position = b"abtnvfr".iter().position(|known| known == letter)?;
            Some((7 + position as u8, rest))
        }
        [b'\\'] | [] => None,
        [byte, rest @ ..] => Some((*byte, rest)),
    }
}

fn leading_digits(text: &[u8], radix: u32, most: usize) -> Option<(u8, &[u8])> {
    let digits = text.iter().take(most).take_while(|&&byte| char::from(byte).is_digit(radix));
    let (digits, rest) = text.split_at(digits.count());
    Some((u8::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()?, rest))
}

fn unexpected(lexer: &CLexer<'_>, expected: &str) -> Error {
    let error = match lexer.peek() {
        CToken::End => invalid!("the text ends inside the model's array; is the file complete?"),
        CToken::Mark(b'#') => {
            invalid!("the model's array holds a directive; run the preprocessor first (`cc -E`)")
        }
        _ => invalid!("expected {expected} in the model's array"),
    };
    error.at(lexer.position())
}
