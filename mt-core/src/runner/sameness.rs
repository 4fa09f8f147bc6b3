//! Notices a run whose outputs are all one value, for which equality holds of itself.

#[derive(Clone, Copy, Default)]
#[doc(hidden)]
pub enum Sameness {
    #[default]
    Unseen,
    /// The digest of every output so far.
    Same(u64),
    /// Two outputs have differed, or they cannot be told apart.
    Varied,
}

impl Sameness {
    /// Whether outputs are still wanted. Most runs have seen enough after two cases.
    #[inline(always)]
    pub fn is_open(&self) -> bool {
        !matches!(self, Self::Varied)
    }

    pub fn see(&mut self, digest: Option<u64>) {
        *self = match (*self, digest) {
            (Self::Unseen, Some(first)) => Self::Same(first),
            (Self::Same(first), Some(next)) if first == next => return,
            _ => Self::Varied,
        };
    }

    /// Whether that is still so after so many `cases` that it is no accident.
    pub(super) fn is_suspect(self, cases: u64) -> bool {
        matches!(self, Self::Same(_)) && cases >= 100
    }
}
