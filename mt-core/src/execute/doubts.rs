//! Gathers the signs that a run checks less than it seems to.

use std::fmt::Debug;

use crate::debug_text::{NO_DEBUG, UNPRINTABLE, one_line, print_alike};
use crate::panics::Location;

/// States are compared in so many cases, since that may take formatting them.
const STATE_CASES: u32 = 1000;

/// How two values of one type compare.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Likeness {
    Same,
    Different,
    /// Neither is equal to itself, as with NaN, so `==` cannot tell.
    Irreflexive,
    /// The type has no `PartialEq`.
    Unknown,
}

impl Likeness {
    #[inline(always)]
    #[expect(clippy::eq_op, reason = "a value that holds NaN is not equal to itself")]
    pub(crate) fn of<T: PartialEq>(a: &T, b: &T) -> Self {
        if *a == *b {
            Self::Same
        } else if *b == *b || *a == *a {
            Self::Different
        } else {
            Self::Irreflexive
        }
    }
}

/// Whether two values are the same by `==`, or else by their text. `None` if neither can tell.
#[doc(hidden)]
pub fn look_alike(likeness: Likeness, a: &dyn Debug, b: &dyn Debug) -> Option<bool> {
    match likeness {
        Likeness::Same => Some(true),
        Likeness::Different => Some(false),
        Likeness::Irreflexive | Likeness::Unknown => {
            let text = one_line(a);
            (text != NO_DEBUG && text != UNPRINTABLE).then(|| print_alike(&text, &one_line(b)))
        }
    }
}

/// What all the cases so far have in common.
#[doc(hidden)]
#[derive(Default)]
pub struct Doubts {
    outputs: Outputs,
    state_cases: u32,
    /// Whether two calls that began with the same `&mut` argument left it different.
    pub(crate) drops_state: bool,
    /// Whether some follow-up is known to differ from its source, and not only presumed to.
    pub(crate) has_seen_change: bool,
    /// The first overflow that was taken for a transform's, though it is outside the attribute.
    pub(crate) stray_overflow: Option<Location>,
}

#[derive(Clone, Copy, Default)]
enum Outputs {
    #[default]
    Unseen,
    /// The digest of every output so far.
    Same(u64),
    /// Two have differed, or they cannot be told apart.
    Varied,
}

impl Doubts {
    /// Most runs have seen enough after two cases.
    #[inline(always)]
    pub fn wants_output(&self) -> bool {
        under_prover!(false);
        !matches!(self.outputs, Outputs::Varied)
    }

    pub fn see_output(&mut self, digest: Option<u64>) {
        self.outputs = match (self.outputs, digest) {
            (Outputs::Unseen, Some(first)) => Outputs::Same(first),
            (Outputs::Same(first), Some(next)) if first == next => return,
            _ => Outputs::Varied,
        };
    }

    pub(crate) fn has_one_output(&self) -> bool {
        matches!(self.outputs, Outputs::Same(_))
    }

    pub fn wants_states(&self) -> bool {
        under_prover!(false);
        !self.drops_state && self.state_cases < STATE_CASES
    }

    /// Hears whether a `&mut` argument was alike in two calls, before them and after.
    pub fn see_states(&mut self, before: Option<bool>, after: Option<bool>) {
        self.state_cases += 1;
        self.drops_state |= before != Some(false) && after != Some(true);
    }
}
