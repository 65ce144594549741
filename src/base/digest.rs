//! Fingerprints that are stored in text, and so must never change between releases or machines.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use smallvec::SmallVec;
use twox_hash::XxHash3_64;

/// Collects numbers and strings in a fixed encoding. `std::hash` promises no such thing.
#[derive(Clone, Default)]
pub struct Digest(SmallVec<[u8; 128]>);

impl Digest {
    pub fn number(&mut self, number: impl Into<i64>) -> &mut Self {
        self.0.extend_from_slice(&number.into().to_le_bytes());
        self
    }

    pub fn numbers<T: Into<i64>>(&mut self, numbers: impl IntoIterator<Item = T>) -> &mut Self {
        let mut count = 0i64;
        for number in numbers {
            self.number(number);
            count += 1;
        }
        self.number(count)
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.number(XxHash3_64::oneshot(bytes) as i64)
    }

    pub fn finish(&self) -> Fingerprint {
        Fingerprint(XxHash3_64::oneshot(&self.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fingerprint(pub u64);

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for Fingerprint {
    type Err = ParseIntError;

    fn from_str(hex: &str) -> Result<Self, ParseIntError> {
        u64::from_str_radix(hex, 16).map(Self)
    }
}

#[test]
fn the_encoding_is_pinned() {
    let fingerprint = Digest::default().number(7).numbers([1, 2]).bytes(b"tflir").finish();
    assert_eq!(fingerprint, Fingerprint(6_087_016_955_987_025_330));
}
