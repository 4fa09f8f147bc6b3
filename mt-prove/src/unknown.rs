//! What stops a proof.

/// The reason, as the user is to read it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unknown(pub String);

pub(crate) type Result<T, E = Unknown> = std::result::Result<T, E>;

impl Unknown {
    pub fn unsupported(construct: impl std::fmt::Display) -> Self {
        Self(format!("{construct} is not supported"))
    }
}

pub(crate) fn unknown<T>(reason: impl Into<String>) -> Result<T> {
    Err(Unknown(reason.into()))
}

pub(crate) fn unsupported<T>(construct: impl std::fmt::Display) -> Result<T> {
    Err(Unknown::unsupported(construct))
}
