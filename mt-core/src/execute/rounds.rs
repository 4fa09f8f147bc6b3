//! Takes many cases from call to call, in rounds. Their [`PendingCalls`](super::PendingCalls) holds the answers.

use super::case::Mode;
use super::execution::{Execution, Purpose, Start, Status};
use super::executor::Executor;
use crate::panics::{self, Unwound};

impl Executor<'_> {
    /// Runs a new case up to its first call. The start that it returns finds the answers.
    pub(crate) fn ask(&mut self, start: Start) -> (Execution, Start) {
        self.tickets += 1;
        let execution = self.run(Start::Ticketed(self.tickets, Box::new(start)), Purpose::Asking);
        (execution, Start::Ticketed(self.tickets, Box::new(self.latest())))
    }

    /// Makes the calls of these cases, until none asks for another. An error is the fault of a batch.
    ///
    /// With `first_alone`, one call has a batch to itself. That moves each other source to another
    /// place than its follow-up's, so that a batch cannot hide what it does to both alike.
    pub(crate) fn answer(
        &mut self,
        mut waiting: Vec<Start>,
        mut first_alone: bool,
    ) -> Result<(), String> {
        let suspects = Vec::from_iter(waiting.iter().map(|start| start.clone().without_ticket().0));
        while !waiting.is_empty() {
            let purpose = Purpose::Calls { first_alone: std::mem::take(&mut first_alone) };
            self.case.mode = Mode { purpose, ..Mode::SEARCH };
            self.case.progress.begin_calls(suspects.clone());
            let made = panics::catch(|| (self.subject.case)(&mut self.case));
            self.case.progress.end_calls();
            self.case.mode = Mode::SEARCH;
            if let Err(Unwound::Panic(panic)) = made {
                return Err(panic.to_string());
            }
            waiting.retain(|start| {
                matches!(self.run(start.clone(), Purpose::Asking).status, Status::Waiting)
            });
        }
        Ok(())
    }
}
