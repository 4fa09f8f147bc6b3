//! What `retry` does: a call is made again after an error, and a case after a failure.

use std::fmt::Debug;

use super::case::Case;
use super::execution::{Execution, Purpose, Start, Status};
use super::executor::Executor;
use super::fault::{Cause, Fault, Verdict};
use crate::debug_text::one_line;

/// The tries of one call.
#[doc(hidden)]
#[derive(Clone, Default)]
pub struct Tries {
    errors: usize,
    /// The text of the first error.
    first: Option<String>,
    has_succeeded: bool,
}

impl Tries {
    /// Hears of a try, and says whether to make another.
    pub fn go_on(&mut self, case: &Case<'_>, is_error: bool, output: &dyn Debug) -> bool {
        self.has_succeeded = !is_error;
        if is_error {
            self.errors += 1;
            self.first.get_or_insert_with(|| one_line(output));
        }
        is_error && self.errors <= case.calling.retry
    }

    /// Hears of an error that the call's batch gave, and then did not.
    pub(super) fn note(&mut self, error: String) {
        self.first.get_or_insert(error);
    }

    /// Tells the case that uses the last try's output.
    pub fn end(self, case: &mut Case<'_>) {
        case.position.has_succeeded |= self.has_succeeded;
        if let (Some(error), true) = (self.first, self.has_succeeded) {
            case.unsteady.get_or_insert(format!("a call gave {error}, and then succeeded"));
        }
    }
}

impl Executor<'_> {
    /// Shows a failure that a further run would hide.
    pub fn run_once(&mut self, start: Start, purpose: Purpose) -> Execution {
        let execution = self.run_screened(start, purpose);
        self.case.unsteady = None;
        execution
    }

    /// A failure stands unless the case holds in a further run. One that is skipped says nothing,
    /// as when the failure has brought the subject down.
    pub(super) fn run_with_retries(&mut self, start: Start, purpose: Purpose) -> Execution {
        let mut execution = self.run_screened(start, purpose);
        let mut unsteady = self.case.unsteady.take();
        for _ in 0..self.subject.calling.retry {
            let Some(fault) = execution.fault().filter(|it| may_pass(it, purpose)) else { break };
            let again = self.run_screened(self.latest(), purpose);
            self.case.unsteady = None;
            if !matches!(again.status, Status::Skipped(_)) {
                unsteady = again.fault().is_none().then(|| summary(fault));
                execution = again;
            }
        }
        Execution { unsteady, has_only_errors: !self.case.position.has_succeeded, ..execution }
    }
}

fn may_pass(fault: &Fault, purpose: Purpose) -> bool {
    purpose != Purpose::Asking && !fault.is_stall() && fault.verdict() != Verdict::Error
}

fn summary(fault: &Fault) -> String {
    let what = match &fault.cause {
        Cause::Violation { reason: None, .. } => "violated the relation".into(),
        Cause::Violation { reason: Some(reason), .. } => {
            format!("violated the relation ({reason})")
        }
        Cause::Panic(panic) => format!("panicked ({})", panic.message),
        _ => "ended in an error".into(),
    };
    format!("one run {what}, and another did not")
}
