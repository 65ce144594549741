//! One file in a bundle or in a zip, left where it is until someone reads it.

use std::io::{Read, Write};

use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;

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

    /// Streams the content.
    pub(super) fn write_to(&self, out: &mut impl Write) -> Result<()> {
        match self.packing {
            Packing::Plain => Ok(out.write_all(&self.stored)?),
            Packing::Deflated { checksum } => self.inflate(checksum, out),
            Packing::Unreadable { because } => Err(unsupported!("it {because}; unpack it first")),
        }
    }

    /// Enough of the content to tell its format, or less if it cannot be read.
    pub(super) fn head(&self) -> Vec<u8> {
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

    fn inflate(&self, checksum: u32, out: &mut impl Write) -> Result<()> {
        let damaged = || invalid!("its compressed data is damaged");
        let content = DeflateDecoder::new(&*self.stored).take(self.size.saturating_add(1));
        let (mut reader, mut part, mut size) = (CrcReader::new(content), vec![0; 64 << 10], 0);
        // `io::copy` would not tell damaged data from a failure to write.
        while let len @ 1.. = reader.read(&mut part).map_err(|_| damaged())? {
            out.write_all(&part[..len])?;
            size += len as u64;
        }
        if size == self.size && reader.crc().sum() == checksum { Ok(()) } else { Err(damaged()) }
    }
}
