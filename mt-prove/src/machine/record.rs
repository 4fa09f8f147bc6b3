//! What one run of a case leaves behind.

use std::fmt;

use super::value::Value;
use crate::ir::{Branch, Role, Step};
use crate::terms::{Model, Term};
use crate::types::Ty;
use crate::unknown::At;

pub(crate) struct Record {
    /// When none of the events happens.
    pub completes: Term,
    /// The result, which means something only where the run completes.
    pub value: Value,
    /// At most one happens, for any input.
    pub events: Vec<Event>,
    pub notes: Vec<Noted>,
    pub decisions: Vec<Decision>,
    /// The choices, each with when it is made.
    pub draws: Vec<(Term, Draw)>,
    /// The strings, by their numbers.
    pub texts: Vec<String>,
    /// Whether a vector could have had another length, and whether items were permuted.
    pub has_lengths: bool,
    pub has_permutation: bool,
    /// Whether swaps of neighbours stand for all permutations, which a skip would break.
    pub is_transposed: bool,
    /// The length at which vectors were cut off, if their generator allows more.
    pub longest: Option<usize>,
}

/// Something that ends the case early.
pub(crate) struct Event {
    pub ending: Ending,
    pub when: Term,
    pub step: Step,
    pub at: At,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Skip,
    Overflow,
    /// An assertion, a `panic!` or an `expect`: how a relation may say that it does not hold.
    Assertion,
    /// Any other panic, with what kind it is.
    Panic(&'static str),
    /// With what went past its bound.
    Limit(&'static str),
}

pub(crate) struct Noted {
    pub role: Role,
    pub value: Value,
    pub ty: Ty,
}

pub(crate) struct Decision {
    pub branch: Branch,
    pub step: Step,
    pub reached: Term,
    pub condition: Term,
}

pub(crate) enum Draw {
    Group,
    List,
    Close,
    Integer(Term),
    /// A `u128`, with the first and last of its range.
    Wide(Term, [Term; 2]),
    Permutation(Vec<usize>),
}

impl Record {
    /// The event that ends this case, if one does.
    pub fn ending(&self, model: &Model<'_>) -> Option<&Event> {
        self.events.iter().find(|event| model.holds(event.when))
    }
}

impl Event {
    /// Whether a transform's own arithmetic overflowed, which skips the case.
    pub fn is_transform_overflow(&self) -> bool {
        matches!((self.ending, self.step), (Ending::Overflow, Step::Transform(_)))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Skip => "a skip",
            Self::Overflow => "an overflow",
            Self::Assertion => "a panic",
            Self::Panic(what) | Self::Limit(what) => what,
        })
    }
}
