//! What stops a proof, and where in the user's code.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// A line of the user's code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub file: Arc<Path>,
    pub line: usize,
}

/// The model of the standard library has no locations. What happens there is put down to its caller.
pub(crate) type At = Option<Location>;

#[derive(Clone, Debug)]
pub(crate) struct Unknown {
    reason: String,
    at: At,
}

pub(crate) type Result<T, E = Unknown> = std::result::Result<T, E>;

impl Unknown {
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), at: None }
    }

    /// Places it, unless it already has a place, which is then the more exact.
    pub fn at(self, at: &At) -> Self {
        Self { at: self.at.or_else(|| at.clone()), ..self }
    }
}

pub(crate) fn unknown<T>(reason: impl Into<String>) -> Result<T> {
    Err(Unknown::new(reason))
}

pub(crate) fn unsupported<T>(construct: impl fmt::Display) -> Result<T> {
    unknown(format!("{construct} is not supported"))
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file.display(), self.line)
    }
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)?;
        self.at.iter().try_for_each(|location| write!(f, " ({location})"))
    }
}
