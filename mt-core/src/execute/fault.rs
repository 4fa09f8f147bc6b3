//! The ways in which a case fails, and the verdict of each.

use std::fmt;
use std::mem::{Discriminant, discriminant};
use std::time::Duration;

use super::step::Step;
use crate::digest::short_digest;
use crate::panics::{Location, Panic};

/// The usual stack of a case. In a debug build it holds many copies of each value.
pub(super) const STACK: usize = 32 << 20;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The relation held in every case.
    Held,
    /// The outputs of a case do not stand in the relation.
    Violated,
    /// The function panicked, or ended the process.
    Panicked,
    /// The run checked nothing, as when its cases were all trivial, or nearly all skipped.
    Vacuous,
    /// A failing case did not do the same when it was run again.
    Flaky,
    /// A case ran past its time limit.
    Timeout,
    /// The fault is in the test: a generator, a transform or a setting.
    Error,
}

/// The lower-case name, as in a result file.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Held => "held",
            Self::Violated => "violated",
            Self::Panicked => "panicked",
            Self::Vacuous => "vacuous",
            Self::Flaky => "flaky",
            Self::Timeout => "timeout",
            Self::Error => "error",
        })
    }
}

/// Where and how a case failed.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub step: Step,
    pub cause: Cause,
    /// The follow-ups at fault, from 0, if the relation has a fixed list of them.
    pub follow_ups: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(crate) enum Cause {
    /// The relation said no.
    Violation {
        reason: Option<String>,
        hint: Option<&'static str>,
    },
    /// Under `skip_errors`, or through an inverse, a follow-up gave an error though the source did not.
    FollowUpError,
    /// The function gave an error, where an inverse needs its value.
    SourceError,
    Panic(Panic),
    Hang(Duration),
    /// With the last lines that the process printed, if they are known.
    Crash(Crash, String),
}

/// What ends a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Crash {
    StackOverflow,
    Abort,
    Exit,
    /// A signal for a bad access or instruction, by its number.
    Signal(i32),
}

impl Crash {
    /// A number that is never 0, for an atomic or a child process.
    pub fn code(self) -> i32 {
        match self {
            Self::StackOverflow => -1,
            Self::Abort => -2,
            Self::Exit => -3,
            Self::Signal(number) => number,
        }
    }

    pub fn of_code(code: i32) -> Option<Self> {
        let all = [Self::StackOverflow, Self::Abort, Self::Exit, Self::Signal(code.max(1))];
        all.into_iter().find(|crash| crash.code() == code)
    }
}

/// What the code did, as the rest of a sentence about it.
impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::StackOverflow => write!(
                f,
                "overflowed its stack; if it is only deep, set RUST_MIN_STACK above {STACK} bytes"
            ),
            Self::Abort => f.write_str("aborted the process"),
            Self::Exit => f.write_str("ended the process with `exit`"),
            #[cfg(unix)]
            Self::Signal(libc::SIGSEGV) => f.write_str("caused a segmentation fault (SIGSEGV)"),
            Self::Signal(number) => write!(f, "ended the process with the signal {number}"),
        }
    }
}

/// What tells one failure from another. Shrinking stays within a kind, and a search keeps one
/// failure of each.
///
/// A panic is of one kind on the source and on a follow-up, since the same line is at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Kind {
    verdict: Verdict,
    step: Discriminant<Step>,
    cause: Discriminant<Cause>,
    location: Option<Location>,
    crash: Option<Crash>,
    follow_up: Option<usize>,
}

impl Kind {
    /// These start the names of the two kinds that never come back.
    pub const HANG: &str = "hang-";
    pub const CRASH: &str = "crash-";

    /// Tells kinds apart within one build.
    pub fn name(&self) -> String {
        let start = match self.verdict {
            _ if self.crash.is_some() => Self::CRASH,
            Verdict::Timeout => Self::HANG,
            _ => "",
        };
        format!("{start}{}", short_digest(&format!("{self:?}")))
    }
}

impl Fault {
    pub fn new(step: Step, cause: Cause) -> Self {
        Self { step, cause, follow_ups: Vec::new() }
    }

    pub fn verdict(&self) -> Verdict {
        match (&self.cause, self.step) {
            (Cause::Violation { .. } | Cause::FollowUpError | Cause::SourceError, _) => {
                Verdict::Violated
            }
            (Cause::Hang(_), _) => Verdict::Timeout,
            (Cause::Panic(panic), _) if panic.is_misuse => Verdict::Error,
            (_, Step::Function(_) | Step::NestedCall | Step::Unknown) => Verdict::Panicked,
            (Cause::Panic(panic), Step::Relation) if panic.is_assertion() => Verdict::Violated,
            _ => Verdict::Error,
        }
    }

    pub fn kind(&self) -> Kind {
        let (location, crash) = match &self.cause {
            Cause::Panic(panic) => (panic.location.clone(), None),
            Cause::Crash(crash, _) => (None, Some(*crash)),
            _ => (None, None),
        };
        let step = if self.step == Step::NestedCall { Step::Function(0) } else { self.step };
        Kind {
            verdict: self.verdict(),
            step: discriminant(&step),
            cause: discriminant(&self.cause),
            location,
            crash,
            follow_up: self.follow_ups.first().copied(),
        }
    }

    /// A case in which several follow-ups fail is of the kind of each.
    pub fn is_of(&self, kind: &Kind) -> bool {
        let follow_up = kind.follow_up.filter(|index| self.follow_ups.contains(index));
        Kind { follow_up, ..self.kind() } == *kind
    }

    pub fn is_crash(&self) -> bool {
        matches!(self.cause, Cause::Crash(..))
    }

    /// Whether the case never came back, so that only a child process can run it.
    pub fn is_stall(&self) -> bool {
        matches!(self.cause, Cause::Hang(_) | Cause::Crash(..))
    }
}
