//! The versions of the files that tests write.

use std::error::Error;
use std::fmt;

use crate::Json;

/// The version of one kind of file. Fields may be added within a format, never changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format(pub u64);

impl Format {
    /// The field of a file that holds its format.
    pub const FIELD: &str = "format";

    /// Of the registry, and of a survey: no survey is asked for before the registry is read.
    pub const REGISTRY: Self = Self(1);

    /// Of a result file.
    pub const RESULT: Self = Self(1);

    /// Of the suggestions.
    pub const SUGGESTIONS: Self = Self(1);

    /// The field by which a file says that it has this format.
    pub fn field(self) -> (&'static str, Json) {
        (Self::FIELD, self.0.into())
    }

    /// Whether a reader of this format can read a file that says `found`.
    ///
    /// ```
    /// use mt_protocol::Format;
    ///
    /// assert!(Format(2).check(2).is_ok());
    /// assert!(Format(2).check(3).unwrap_err().to_string().ends_with("upgrade cargo-mt"));
    /// assert!(Format(2).check(1).unwrap_err().to_string().ends_with("upgrade mt-core"));
    /// ```
    pub fn check(self, found: u64) -> Result<(), FormatMismatch> {
        if found == self.0 { Ok(()) } else { Err(FormatMismatch { found, expected: self.0 }) }
    }
}

/// A file from another release. The message says which program is the older one.
#[derive(Debug)]
pub struct FormatMismatch {
    found: u64,
    expected: u64,
}

impl fmt::Display for FormatMismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { found, expected } = self;
        let older = if found > expected { "cargo-mt" } else { "mt-core" };
        write!(f, "it has format {found}, and this cargo-mt reads {expected}; upgrade {older}")
    }
}

impl Error for FormatMismatch {}
