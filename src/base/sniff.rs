//! Recognizes what people pass by mistake, so that the error can say what the file is.

/// The identifier in bytes 4 to 8 of a `.tflite` file.
pub const MODEL_IDENTIFIER: &str = "TFL3";

/// A kind of file, as far as its first bytes tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Looks {
    Empty,
    Model,
    Zip,
    LitertLm,
    Gzip,
    GitLfsPointer,
    Html,
    Json,
    Mlir,
    MlirBytecode,
    Utf16,
    Unknown,
}

impl Looks {
    pub fn of(bytes: &[u8]) -> Self {
        let head = &bytes[..bytes.len().min(256)];
        let text = without_bom(head).trim_ascii_start().to_ascii_lowercase();
        let begins =
            |starts: &[&str]| starts.iter().any(|start| text.starts_with(start.as_bytes()));
        match head {
            [] => Self::Empty,
            _ if head.get(4..8) == Some(MODEL_IDENTIFIER.as_bytes()) => Self::Model,
            // MediaPipe puts up to four zeros first, to align the members.
            _ if head.iter().skip_while(|&&byte| byte == 0).take(4).eq(b"PK\x03\x04") => Self::Zip,
            [0x1F, 0x8B, ..] => Self::Gzip,
            [b'M', b'L', 0xEF, b'R', ..] => Self::MlirBytecode,
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => Self::Utf16,
            _ if head.starts_with(b"LITERTLM") => Self::LitertLm,
            _ if begins(&["version https://git-lfs"]) => Self::GitLfsPointer,
            _ if begins(&["<!doctype", "<html", "<?xml"]) => Self::Html,
            _ if begins(&["module", "func.func", "\"builtin.module", "#", "//"]) => Self::Mlir,
            _ if begins(&["{"]) && !begins(&["{-#"]) => Self::Json,
            _ => Self::Unknown,
        }
    }

    /// What the file is and what to do about it, to follow "not a …: ".
    pub fn advice(self) -> Option<&'static str> {
        Some(match self {
            Self::Empty => "the file is empty",
            Self::Model => "it is a .tflite model; `tflir import` turns it into text",
            Self::Zip => "it is a zip archive; if it is a MediaPipe bundle, name a member",
            Self::LitertLm => "it is a LiteRT-LM bundle; name a member",
            Self::Gzip => "it is compressed with gzip; unpack it first",
            Self::GitLfsPointer => "it is a Git LFS pointer; `git lfs pull` fetches the file",
            Self::Html => "it is a web page; download the raw file instead",
            Self::Json => "it looks like JSON; `tflir export` turns that into a model",
            Self::Mlir => "it looks like MLIR text; `tflir export` turns that into a model",
            Self::MlirBytecode => "it is MLIR bytecode; print it as text first",
            Self::Utf16 => "it is UTF-16 text; save it as UTF-8",
            Self::Unknown => return None,
        })
    }
}

pub fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}
