//! What a test says while it fuzzes or records.

use std::fmt;

/// The text of [`PROGRESS`](crate::file::PROGRESS): these numbers in a line. More may follow them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The cases of this process, skipped ones too.
    pub cases: u64,
    /// All that the corpus has.
    pub features: u64,
    /// Those of them that it lacked when this process began.
    pub new_features: u64,
    /// The number of cases in the corpus.
    pub corpus: u64,
}

impl fmt::Display for Progress {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {} {}", self.cases, self.features, self.new_features, self.corpus)
    }
}

impl Progress {
    /// `None` if the text is none that [`Display`](fmt::Display) writes.
    ///
    /// ```
    /// use mt_protocol::fuzzing::Progress;
    ///
    /// let progress = Progress { cases: 900, features: 40, new_features: 3, corpus: 7 };
    /// assert_eq!(Progress::read(&format!("{progress} 1")), Some(progress));
    /// assert_eq!(Progress::read("900 40"), None);
    /// ```
    #[inline]
    pub fn read(text: &str) -> Option<Self> {
        let mut numbers = text.split(' ');
        let mut next = || numbers.next()?.parse().ok();
        Some(Self { cases: next()?, features: next()?, new_features: next()?, corpus: next()? })
    }
}

/// The text of [`RECORDED`](crate::file::RECORDED): what became of the sources noted for a relation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Recorded {
    /// They are among the saved cases.
    pub saved: u64,
    /// `assume` or the transform turned them down.
    pub skipped: u64,
    /// `input` cannot be seen to make them.
    pub outside: u64,
}

impl fmt::Display for Recorded {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.saved, self.skipped, self.outside)
    }
}

impl Recorded {
    /// `None` if the text is none that [`Display`](fmt::Display) writes.
    ///
    /// ```
    /// use mt_protocol::fuzzing::Recorded;
    ///
    /// let recorded = Recorded { saved: 3, skipped: 2, outside: 1 };
    /// assert_eq!(Recorded::read(&recorded.to_string()), Some(recorded));
    /// ```
    #[inline]
    pub fn read(text: &str) -> Option<Self> {
        let mut numbers = text.split(' ');
        let mut next = || numbers.next()?.parse().ok();
        Some(Self { saved: next()?, skipped: next()?, outside: next()? })
    }
}
