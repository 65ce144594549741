//! Strings in quotes, in printable ASCII alone.

use std::io::{self, Write};

/// JSON has no way to write a byte that is not UTF-8, so the private-use character
/// `STAND_IN_BASE + byte` stands in for it. Unlike a lone surrogate, that passes through every JSON
/// tool.
const STAND_IN_BASE: u32 = 0x10_FE00;

/// How a byte that is not part of a character is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StrayBytes {
    HexEscape,
    StandIn,
}

/// The byte that `character` stands in for, if any.
pub fn stood_in_for(character: char) -> Option<u8> {
    let byte = u8::try_from(u32::from(character).checked_sub(STAND_IN_BASE)?).ok()?;
    (!byte.is_ascii()).then_some(byte)
}

pub fn write(out: &mut impl Write, text: &[u8], strays: StrayBytes) -> io::Result<()> {
    out.write_all(b"\"")?;
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            // If the text itself holds a stand-in character, that would be read back as one byte.
            // So each of its UTF-8 bytes gets a stand-in instead.
            match strays == StrayBytes::StandIn && stood_in_for(character).is_some() {
                true => write_strays(out, character.encode_utf8(&mut [0; 4]).as_bytes(), strays)?,
                false => write_character(out, character)?,
            }
        }
        write_strays(out, chunk.invalid(), strays)?;
    }
    out.write_all(b"\"")
}

fn write_strays(out: &mut impl Write, bytes: &[u8], strays: StrayBytes) -> io::Result<()> {
    bytes.iter().try_for_each(|&byte| match char::from_u32(STAND_IN_BASE + u32::from(byte)) {
        Some(stand_in) if strays == StrayBytes::StandIn => write_character(out, stand_in),
        _ => write!(out, "\\x{byte:02X}"),
    })
}

fn write_character(out: &mut impl Write, character: char) -> io::Result<()> {
    match character {
        '"' | '\\' => out.write_all(&[b'\\', character as u8]),
        ' '..='~' => out.write_all(&[character as u8]),
        '\n' => out.write_all(b"\\n"),
        '\r' => out.write_all(b"\\r"),
        '\t' => out.write_all(b"\\t"),
        '\x08' => out.write_all(b"\\b"),
        '\x0C' => out.write_all(b"\\f"),
        _ => character.encode_utf16(&mut [0; 2]).iter().try_for_each(|u| write!(out, "\\u{u:04X}")),
    }
}
