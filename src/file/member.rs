//! One file in a bundle or in a zip, left where it is until someone reads it.

use std::io::{self, BufReader, Cursor, Read, Write};

use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;
use rawzip::{FileReader, RangeReader};

use crate::base::sniff::Looks;
use crate::base::{ByteString, Bytes, Result, invalid, limits, unsupported};

#[derive(Clone, Debug)]
pub struct StoredMember {
    pub name: ByteString,
    /// The size once it is unpacked, as the bundle states it.
    pub size: u64,
    /// Its position in its bundle, after the positions of the bundles around that.
    pub(super) route: Vec<usize>,
    pub(super) stored: Bytes,
    pub(super) packing: Packing,
    /// Whether the bundle says that it is a model. Such a member counts as one even if its content
    /// is damaged, so that the damage is reported.
    pub(super) declared_model: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Packing {
    Plain,
    Deflated { checksum: u32 },
    Unreadable { because: &'static str },
}

impl StoredMember {
    pub fn is_model(&self) -> bool {
        self.declared_model || Looks::of(&self.head()) == Looks::Model
    }

    /// Whether it is compressed or encrypted, and so cannot be read in place.
    pub fn is_packed(&self) -> bool {
        !matches!(self.packing, Packing::Plain)
    }

    pub fn read(&self) -> Result<Bytes> {
        if !self.is_packed() {
            return Ok(self.stored.clone());
        }
        limits::INFLATED_BYTES.check(self.size)?;
        let mut bytes = Vec::new();
        self.write_to(&mut bytes)?;
        Ok(bytes.into())
    }

    /// The content, to be read piece by piece. Damage is an error of the kind `InvalidData`.
    pub fn stream(&self) -> Result<Box<dyn Read>> {
        match self.packing {
            Packing::Plain => stream(&self.stored),
            Packing::Deflated { checksum } => {
                let stored = BufReader::new(stream(&self.stored)?);
                let content = CrcReader::new(DeflateDecoder::new(stored));
                Ok(Box::new(Inflater { content, left: self.size, checksum }))
            }
            Packing::Unreadable { because } => Err(unsupported!("it {because}; unpack it first")),
        }
    }

    /// Streams the content.
    pub(super) fn write_to(&self, out: &mut impl Write) -> Result<()> {
        if !self.is_packed() {
            return Ok(out.write_all(&self.stored)?);
        }
        let (mut content, mut part) = (self.stream()?, vec![0; 64 << 10]);
        // `io::copy` would not tell damaged data from a failure to write.
        while let len @ 1.. = content.read(&mut part).map_err(|error| invalid!("{error}"))? {
            out.write_all(&part[..len])?;
        }
        Ok(())
    }

    /// Enough of the content to tell its format, or less if it cannot be read.
    pub fn head(&self) -> Vec<u8> {
        const LEN: usize = 32;
        match self.packing {
            Packing::Plain => self.stored.iter().take(LEN).copied().collect(),
            Packing::Deflated { .. } => {
                let mut head = Vec::new();
                // Damage is reported when the member is read.
                let _ = DeflateDecoder::new(&*self.stored).take(LEN as u64).read_to_end(&mut head);
                head
            }
            Packing::Unreadable { .. } => Vec::new(),
        }
    }
}

/// Reads `bytes` from their file instead of through its map, whose pages would stay in memory.
pub fn stream(bytes: &Bytes) -> Result<Box<dyn Read>> {
    let Some((mapped, start)) = bytes.origin() else {
        return Ok(Box::new(Cursor::new(bytes.clone())));
    };
    let file = FileReader::from(mapped.file.try_clone()?);
    Ok(Box::new(BufReader::new(RangeReader::new(file, start..start + bytes.len() as u64))))
}

/// Checks the size and the checksum with the last byte, since a reader may never ask for more.
struct Inflater<R> {
    content: CrcReader<R>,
    left: u64,
    checksum: u32,
}

impl<R: Read> Read for Inflater<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let damaged =
            || io::Error::new(io::ErrorKind::InvalidData, "its compressed data is damaged");
        let len = self.content.read(out).map_err(|_| damaged())?;
        self.left = self.left.checked_sub(len as u64).ok_or_else(damaged)?;
        let has_ended = self.left == 0 || (len == 0 && !out.is_empty());
        if has_ended && (self.left > 0 || self.content.crc().sum() != self.checksum) {
            return Err(damaged());
        }
        Ok(len)
    }
}
