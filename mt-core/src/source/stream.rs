//! The listed sources, and the random ones that follow them in the stream.

use super::CaseSource;
use crate::execute::{Execution, Executor, Purpose, Request, Start};

/// A run of cases of the stream, as they come.
pub(crate) struct InOrder {
    next: u64,
    end: u64,
}

impl InOrder {
    pub fn listed(executor: &Executor<'_>) -> Self {
        Self { next: 0, end: executor.subject.listed as u64 }
    }

    /// It must come after [`listed`](Self::listed).
    pub fn random(executor: &Executor<'_>) -> Self {
        Self { next: executor.subject.listed as u64, end: u64::MAX }
    }
}

impl CaseSource for InOrder {
    fn next(&mut self, _: &mut Executor<'_>, most: u64) -> Option<Request> {
        let cases = self.next..self.end.min(self.next.saturating_add(most));
        (!cases.is_empty())
            .then_some(Request { start: Start::Next(cases), purpose: Purpose::Search })
    }

    fn hear(&mut self, execution: &Execution) {
        self.next += execution.streak.cases + 1;
    }
}
