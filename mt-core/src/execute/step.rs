//! The parts of a case, which decide whose fault a panic is.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Step {
    Generator,
    Assume,
    Categories,
    Transform,
    /// A call of the function that the transform made.
    NestedCall,
    /// The call on the source (0), or on a follow-up (from 1).
    Function(usize),
    Observe,
    Expect,
    /// Building a library value that could not be built before the run.
    Prepare,
    Relation,
    /// The case could not be run again, to see where it stopped.
    Unknown,
}

#[cfg(mt_prove)]
impl Step {
    /// Those that are no call, each with the key whose code it runs.
    const KEYS: [(Self, &str); 8] = [
        (Self::Generator, "input"),
        (Self::Assume, "assume"),
        (Self::Categories, "categories"),
        (Self::Transform, "transform"),
        (Self::Observe, "observe"),
        (Self::Expect, "expect"),
        (Self::Prepare, "relation"),
        (Self::Relation, "relation"),
    ];

    /// What the prover knows it by.
    pub(super) fn number(self) -> usize {
        match self {
            Self::Function(call) => mt_protocol::proving::FIRST_CALL + call,
            _ => Self::KEYS.iter().position(|(step, _)| *step == self).unwrap_or(0),
        }
    }

    /// The step of this number and its key, unless it is a call.
    pub(super) fn with_key(number: usize) -> Option<(Self, &'static str)> {
        Self::KEYS.get(number).copied()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Generator => "a generator",
            Self::Assume => "`assume`",
            Self::Categories => "`categories`",
            Self::Transform => "the transform",
            Self::NestedCall => "the function, called by the transform,",
            Self::Function(_) => "the function",
            Self::Observe => "`observe`",
            Self::Expect => "`expect`",
            Self::Prepare => "the set-up",
            Self::Relation => "the relation",
            Self::Unknown => "the case",
        })
    }
}
