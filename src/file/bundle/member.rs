//! One file in a bundle, left where it is until someone reads it.

use std::io::Read;

use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;

use crate::base::sniff::Looks;
use crate::base::{ByteString, Bytes, Result, invalid, limits, unsupported};

#[derive(Clone, Debug)]
pub struct StoredMember {
    pub name: ByteString,
    /// The size once it is unpacked, as the bundle states it.
    pub size: u64,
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
        match self.packing {
            Packing::Plain => Ok(self.stored.clone()),
            Packing::Deflated { checksum } => self.inflate(checksum),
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

    fn inflate(&self, checksum: u32) -> Result<Bytes> {
        limits::INFLATED_BYTES.check(self.size)?;
        let mut reader = CrcReader::new(DeflateDecoder::new(&*self.stored).take(self.size + 1));
        let mut bytes = Vec::new();
        match reader.read_to_end(&mut bytes) {
            Ok(len) if len as u64 == self.size && reader.crc().sum() == checksum => {
                Ok(bytes.into())
            }
            _ => Err(invalid!("its compressed data is damaged")),
        }
    }
}
