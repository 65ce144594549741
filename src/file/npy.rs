//! NumPy's `.npy` format: a short header, and then the elements of one array.

use std::io::{self, Read, Write};

use serde::Deserialize;

use crate::base::{Result, invalid, limits, little_endian, unsupported};
use crate::model::array::volume;
use crate::model::{Number, TensorType};

pub const MAGIC: &[u8] = b"\x93NUMPY";

/// The type of an array's elements. Text is padded with zeros to the given length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dtype {
    Number(TensorType),
    Bytes(usize),
    /// Each character has four bytes.
    Unicode(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub dtype: Dtype,
    pub shape: Vec<usize>,
    pub is_big_endian: bool,
    /// Whether the first dimension runs fastest.
    pub is_fortran: bool,
}

impl Dtype {
    pub fn ty(self) -> TensorType {
        if let Self::Number(ty) = self { ty } else { TensorType::String }
    }

    /// The bytes of one element.
    pub fn size(self) -> usize {
        match self {
            Self::Number(ty) => ty.size(),
            Self::Bytes(length) => length,
            Self::Unicode(length) => length.saturating_mul(4),
        }
    }

    /// The bytes of the units that have a byte order.
    pub fn word_size(self) -> usize {
        match self {
            Self::Number(ty) => ty.part().size(),
            Self::Bytes(_) => 1,
            Self::Unicode(_) => 4,
        }
    }

    /// As in `f4`, if NumPy has the type.
    pub fn code(self) -> Option<String> {
        use TensorType::{F16, F32, F64};
        let (letter, size) = match self {
            Self::Bytes(length) => ('S', length),
            Self::Unicode(length) => ('U', length),
            Self::Number(ty) if ty.bits() < Some(8) => return None,
            Self::Number(ty) => match ty.number() {
                Number::Bool => ('b', 1),
                Number::Signed => ('i', ty.size()),
                Number::Unsigned => ('u', ty.size()),
                Number::Complex(_) => ('c', ty.size()),
                _ if [F16, F32, F64].contains(&ty) => ('f', ty.size()),
                _ => return None,
            },
        };
        Some(format!("{letter}{size}"))
    }

    fn from_code(code: &str) -> Option<Self> {
        let length = code.get(1..)?.parse().ok().filter(|&length| length > 0)?;
        let numbers = TensorType::ALL.iter().map(|&ty| Self::Number(ty));
        let mut known = numbers.chain([Self::Bytes(length), Self::Unicode(length)]);
        known.find(|dtype| dtype.code().as_deref() == Some(code))
    }
}

impl Header {
    /// Little-endian elements, the last dimension fastest.
    pub fn plain(dtype: Dtype, shape: Vec<usize>) -> Self {
        Self { dtype, shape, is_big_endian: false, is_fortran: false }
    }

    /// Reads up to the first element of a file of `size` bytes, which must hold all of them.
    pub fn read(file: &mut dyn Read, size: u64) -> Result<Self> {
        let mut file = file.take(size);
        let length = match read_bytes(&mut file, 8)?.strip_prefix(MAGIC) {
            Some([1, _]) => little_endian::read(&read_bytes(&mut file, 2)?),
            Some([2 | 3, _]) => little_endian::read(&read_bytes(&mut file, 4)?),
            Some(_) => return Err(unsupported!("this version of the .npy format is unknown")),
            None => return Err(invalid!("it is no .npy array")),
        };
        limits::NPY_HEADER_BYTES.check(length)?;
        let header =
            Self::parse(&String::from_utf8_lossy(&read_bytes(&mut file, length as usize)?))?;
        match header.data_size() {
            Some(needed) if needed as u64 == file.limit() => Ok(header),
            _ => Err(invalid!(
                "{} bytes do not hold {} in the shape {:?}; is the file complete?",
                file.limit(),
                header.dtype.ty(),
                header.shape
            )),
        }
    }

    pub fn data_size(&self) -> Option<usize> {
        volume(&self.shape)?.checked_mul(self.dtype.size())
    }

    /// The header is a Python dictionary so plain that a few replacements make JSON of it.
    fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Fields {
            descr: serde_json::Value,
            fortran_order: bool,
            shape: Vec<usize>,
        }
        #[rustfmt::skip]
        const TO_JSON: [(&str, &str); 8] = [
            (" ", ""), ("'", "\""), ("(", "["), (")", "]"), (",]", "]"), (",}", "}"),
            ("True", "true"), ("False", "false"),
        ];
        let json = TO_JSON.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
        let Fields { descr, fortran_order, shape } =
            serde_json::from_str(&json).map_err(|_| invalid!("the .npy header is damaged"))?;
        limits::RANK.check(shape.len())?;
        let code = descr.as_str().unwrap_or_default();
        let Some(dtype) = Dtype::from_code(code.trim_start_matches(['<', '>', '|', '='])) else {
            return Err(unsupported!(
                "the array holds {descr}, and only numbers, bools and text can be read; convert \
                 it with `astype`"
            ));
        };
        Ok(Self { dtype, shape, is_big_endian: code.starts_with('>'), is_fortran: fortran_order })
    }
}

/// Writes the header for little-endian elements with the type `code`, the last dimension fastest.
pub fn write_header(out: &mut impl Write, code: &str, shape: &[usize]) -> io::Result<()> {
    const ALIGNMENT: usize = 64;
    let sizes: String = shape.iter().map(|size| format!("{size}, ")).collect();
    let text = format!("{{'descr': '<{code}', 'fortran_order': False, 'shape': ({sizes}), }}");
    let start = MAGIC.len() + 4;
    let length = (start + text.len() + 1).next_multiple_of(ALIGNMENT) - start;
    out.write_all(&[MAGIC, &[1, 0], &(length as u16).to_le_bytes()].concat())?;
    writeln!(out, "{text:0$}", length - 1)
}

/// The next `count` bytes.
pub fn read_bytes(file: &mut dyn Read, count: usize) -> Result<Vec<u8>> {
    let mut bytes = vec![0; count];
    match file.read_exact(&mut bytes) {
        Ok(()) => Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            Err(invalid!("the array ends too early; is the file complete?"))
        }
        Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(invalid!("{error}")),
        Err(error) => Err(error.into()),
    }
}

#[test]
fn a_header_that_was_written_is_read_back() {
    let complex = Dtype::Number(TensorType::Complex64);
    for header in [Header::plain(complex, vec![]), Header::plain(Dtype::Bytes(3), vec![2, 1])] {
        let mut file = Vec::new();
        write_header(&mut file, &header.dtype.code().unwrap(), &header.shape).unwrap();
        assert_eq!(file.len() % 64, 0);
        let size = file.len() + header.data_size().unwrap();
        assert_eq!(Header::read(&mut &file[..], size as u64).unwrap(), header);
        assert!(Header::read(&mut &file[..], size as u64 - 1).is_err());
    }
}
