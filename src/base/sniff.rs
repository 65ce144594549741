//! Recognizes what people pass by mistake, so that the error can say what the file is.

use memchr::memmem;

/// The identifier in bytes 4 to 8 of a `.tflite` file.
pub const MODEL_IDENTIFIER: &str = "TFL3";

/// A kind of file, as far as its start tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Looks {
    Model,
    CSource,
    Mlir,
    Json,
    /// A kind of file that is neither a model nor its text. The string tells the user what to do.
    Other(&'static str),
    Unknown,
}

/// One way to tell a kind of file.
enum Sign {
    /// These bytes stand at this offset.
    At(usize, &'static [u8]),
    /// After any comments and in lower case, the text begins with one of these.
    Begins(&'static [&'static str]),
    Passes(fn(&[u8]) -> bool),
}

/// The first row that fits counts.
#[rustfmt::skip]
const KINDS: &[(Sign, Looks)] = {
    use Looks::{CSource, Json, Mlir, Model, Other};
    use Sign::{At, Begins, Passes};
    &[
        (At(4, MODEL_IDENTIFIER.as_bytes()), Model),
        (Passes(<[u8]>::is_empty), Other("the file is empty")),
        (Passes(is_zip), Other("it is a zip archive; if it is a MediaPipe bundle, name a member")),
        (At(0, b"LITERTLM"), Other("it is a LiteRT-LM bundle; name a member")),
        (At(0, b"\x1F\x8B"), Other("it is compressed with gzip; unpack it first")),
        (At(0, b"\xFD7zXZ"), Other("it is compressed with xz; unpack it first")),
        (At(0, b"\x28\xB5\x2F\xFD"), Other("it is compressed with zstd; unpack it first")),
        (At(0, b"BZh"), Other("it is compressed with bzip2; unpack it first")),
        (Passes(is_tar), Other("it is a tar archive; unpack it first")),
        (At(0, b"\x89HDF"), Other("it is an HDF5 file, such as a Keras model; convert it with LiteRT's converter first")),
        (At(0, b"GGUF"), Other("it is a GGUF model, which is for llama.cpp; get the .tflite or .litertlm edition")),
        (At(0, b"ML\xEFR"), Other("it is MLIR bytecode; print it as text first")),
        (Passes(is_shifted_model), Other("it is a model that was damaged by a transfer in text mode; copy it again as binary")),
        (At(0, b"\xFF\xFE"), Other("it is UTF-16 text; save it as UTF-8")),
        (At(0, b"\xFE\xFF"), Other("it is UTF-16 text; save it as UTF-8")),
        (Passes(is_protobuf), Other("it is a protobuf, such as a TensorFlow graph or an ONNX model; convert it to .tflite first")),
        (Passes(is_hex_dump), Other("it is a hex dump of a model; `xxd -r` turns that back (`xxd -r -p` if it has no offsets)")),
        (At(5, b"FRGTD"), Other("it is a model in Base64; `base64 -d` turns that back")),
        (Begins(&["version https://git-lfs"]), Other("it is a Git LFS pointer; `git lfs pull` fetches the file")),
        (Begins(&["<!doctype", "<html", "<head", "<?xml", "<error"]), Other("it is a web page; download the raw file instead")),
        (Begins(&["http/", "404", "not found", "entry not found"]), Other("it is a web server's response; download the raw file instead")),
        (Begins(&["#include ", "#include<", "#if ", "#ifdef ", "#ifndef ", "#pragma ", "#define "]), CSource),
        (Begins(&["unsigned ", "const ", "constexpr ", "static ", "extern ", "alignas", "uint8_t ", "namespace "]), CSource),
        (Begins(&["module", "func.func", "\"builtin.module", "#loc", "#map", "#tflir_", "{-#"]), Mlir),
        (Passes(is_model_json), Json),
        (Begins(&["{"]), Other("it is JSON that holds no model, such as a web server's response; download the raw file instead")),
    ]
};

impl Looks {
    pub fn of(bytes: &[u8]) -> Self {
        let fits = |sign: &Sign| match *sign {
            Sign::At(offset, magic) => bytes.get(offset..offset + magic.len()) == Some(magic),
            Sign::Begins(starts) => {
                let text = head(without_comments(bytes)).to_ascii_lowercase();
                starts.iter().any(|start| text.starts_with(start.as_bytes()))
            }
            Sign::Passes(test) => test(bytes),
        };
        KINDS.iter().find(|(sign, _)| fits(sign)).map_or(Self::Unknown, |&(_, looks)| looks)
    }

    /// What the file is and what to do about it, to follow "not a …: ".
    pub fn advice(self) -> Option<&'static str> {
        Some(match self {
            Self::Model => "it is a .tflite model; `tflir import` turns it into text",
            Self::CSource => "it is C source; `tflir convert` takes a model out of an array in it",
            Self::Mlir => "it looks like MLIR text; `tflir export` turns that into a model",
            Self::Json => "it looks like JSON; `tflir export` turns that into a model",
            Self::Other(advice) => advice,
            Self::Unknown => return None,
        })
    }
}

/// What a transfer in text mode seems to have done to a model.
///
/// A sound model can look the same by chance, so this only explains why one could not be read.
pub fn text_mode_damage(model: &[u8]) -> Option<&'static str> {
    let mut line_feeds = memchr::memchr_iter(b'\n', model).peekable();
    if line_feeds.peek().is_some() && line_feeds.all(|at| model[..at].ends_with(b"\r")) {
        Some("its line ends were converted to CRLF")
    } else if str::from_utf8(model).is_ok_and(|text| !text.is_ascii()) {
        Some("its bytes were encoded as UTF-8")
    } else {
        None
    }
}

pub fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// Whether the file starts with no control character but white space.
pub fn is_text(bytes: &[u8]) -> bool {
    head(bytes).iter().all(|byte| !byte.is_ascii_control() || byte.is_ascii_whitespace())
}

fn head(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(256)]
}

/// The length of the C comment that `text` begins with, if it begins with one.
pub fn comment_length(text: &[u8]) -> Option<usize> {
    let length = match text {
        [b'/', b'/', ..] => memchr::memchr2(b'\n', b'\r', text),
        [b'/', b'*', inner @ ..] => memmem::find(inner, b"*/").map(|end| end + "/**/".len()),
        _ => return None,
    };
    Some(length.unwrap_or(text.len()))
}

/// Skips leading comments, since a licence there does not tell which language follows.
fn without_comments(text: &[u8]) -> &[u8] {
    let mut text = without_bom(text).trim_ascii_start();
    while let Some(length) = comment_length(text) {
        text = text[length..].trim_ascii_start();
    }
    text
}

/// Zeros may come first: MediaPipe pads before each member's header, even the first member's.
pub fn is_zip(bytes: &[u8]) -> bool {
    let padding = bytes.iter().take(16).take_while(|&&byte| byte == 0).count();
    bytes[padding..].starts_with(b"PK\x03\x04")
}

fn is_tar(bytes: &[u8]) -> bool {
    !is_text(bytes) && bytes.get(257..262) == Some(b"ustar")
}

/// A byte order mark, a carriage return or a wider encoding has pushed the identifier back.
fn is_shifted_model(bytes: &[u8]) -> bool {
    let narrowed: Vec<_> = bytes.iter().take(24).copied().filter(|&byte| byte != 0).collect();
    let position = memmem::find(&narrowed, MODEL_IDENTIFIER.as_bytes());
    !is_text(bytes) && position.is_some_and(|at| at <= 6)
}

fn is_protobuf(bytes: &[u8]) -> bool {
    // The empty message skips every field, and fails unless they are all well formed.
    !is_text(bytes) && <() as prost::Message>::decode(bytes).is_ok()
}

fn is_hex_dump(bytes: &[u8]) -> bool {
    let mut digits = head(without_bom(bytes)).to_ascii_lowercase();
    digits.retain(|byte| !byte.is_ascii_whitespace());
    // `hexdump` shows little-endian pairs of bytes.
    let has_identifier = ["54464c33", "4654334c"].iter().any(|hex| contains(&digits, hex));
    has_identifier && digits.iter().take(4).all(u8::is_ascii_hexdigit)
}

fn is_model_json(bytes: &[u8]) -> bool {
    let text = without_comments(bytes);
    text.starts_with(b"{") && ["subgraphs", "operator_codes"].iter().any(|key| contains(text, key))
}

fn contains(bytes: &[u8], text: &str) -> bool {
    memmem::find(bytes, text.as_bytes()).is_some()
}
