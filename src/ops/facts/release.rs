//! The numbers of the runtime's releases.

use std::fmt;
use std::str::FromStr;

use crate::base::{Error, invalid};

/// A release of the TensorFlow Lite runtime, numbered as TensorFlow is.
///
/// ```
/// use tflir::RuntimeVersion;
///
/// assert_eq!("2.14".parse::<RuntimeVersion>()?, RuntimeVersion::new(2, 14, 0));
/// assert!(RuntimeVersion::new(2, 9, 1) < RuntimeVersion::new(2, 14, 0));
/// # Ok::<(), tflir::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuntimeVersion([u16; 3]);

impl RuntimeVersion {
    /// The release `major.minor.patch`.
    pub const fn new(major: u16, minor: u16, patch: u16) -> Self {
        Self([major, minor, patch])
    }
}

impl fmt::Display for RuntimeVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, patch] = self.0;
        f.pad(&format!("{major}.{minor}.{patch}"))
    }
}

impl FromStr for RuntimeVersion {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers: Result<Vec<_>, _> = text.split('.').map(str::parse::<u16>).collect();
        match numbers.as_deref() {
            Ok(&[major, minor]) => Ok(Self::new(major, minor, 0)),
            Ok(&[major, minor, patch]) => Ok(Self::new(major, minor, patch)),
            _ => Err(invalid!("\"{text}\" is not a runtime version such as 2.14 or 2.14.0")),
        }
    }
}
