//! Gathers the signs that a run checks less than it seems to.

use crate::panics::Location;

/// States are compared in so many cases, since that may take formatting them.
const STATE_CASES: u32 = 1000;

/// What all the cases so far have in common.
#[doc(hidden)]
#[derive(Default)]
pub struct VacuitySigns {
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

impl VacuitySigns {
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
