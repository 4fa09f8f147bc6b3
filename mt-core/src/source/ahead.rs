//! Takes many cases of another source at once, so that their calls can be made together.

use std::collections::VecDeque;

use super::CaseSource;
use crate::execute::{Execution, Executor, Purpose, Request, Start, Status, Trace};
use crate::warning::Warning;

/// A window ends early after so many skipped cases for each that it wants.
const SKIPS: usize = 100;

/// So many failures are tried alone. A batch is blamed for one that fails in it and holds alone, so
/// many times each.
const CHECKS: usize = 3;
const CONFIRMATIONS: usize = 8;

pub(crate) struct Ahead<'s> {
    source: &'s mut dyn CaseSource,
    /// How many more cases the budget has.
    left: u64,
    /// The latest cases that have calls, and whether the first of those was made alone.
    window: Vec<Start>,
    first_alone: bool,
    /// The cases that have yet to be judged, each with its place in the window.
    ready: VecDeque<(Start, Option<usize>)>,
    latest: Option<usize>,
    checks: usize,
    /// A fault of a batch.
    error: Option<String>,
}

impl<'s> Ahead<'s> {
    pub fn new(source: &'s mut dyn CaseSource, left: u64) -> Self {
        let (window, ready) = (Vec::new(), VecDeque::new());
        Self {
            source,
            left,
            window,
            first_alone: true,
            ready,
            latest: None,
            checks: CHECKS,
            error: None,
        }
    }

    fn fill(&mut self, executor: &mut Executor<'_>) -> Result<(), String> {
        let width =
            executor.subject.calling.window().min(self.left.try_into().unwrap_or(usize::MAX));
        self.first_alone &= std::mem::take(&mut self.window).is_empty();
        let mut waiting = Vec::new();
        while self.window.len() < width
            && self.ready.len() < width.saturating_mul(SKIPS)
            && let Some(Request { start, .. }) = self.source.next(executor, 1)
        {
            let (execution, ticketed) = executor.ask(start);
            self.source.hear(&execution);
            let is_waiting = matches!(execution.status, Status::Waiting);
            self.ready.push_back((ticketed.clone(), is_waiting.then_some(self.window.len())));
            if is_waiting {
                self.window.push(executor.latest());
                waiting.push(ticketed);
            }
        }
        executor.answer(waiting, self.first_alone)
    }

    /// Whether the case at `place` fails when its calls are made as they were.
    fn fails_in_its_batch(&self, executor: &mut Executor<'_>, place: usize) -> Option<Trace> {
        let window = Vec::from_iter(self.window.iter().map(|start| executor.ask(start.clone()).1));
        let own = window[place].clone();
        executor.answer(window, self.first_alone).ok()?;
        let execution = executor.run_once(own, Purpose::Check);
        execution.fault().is_some().then(|| execution.into_evidence().trace)
    }

    /// Says so if the case at `place` fails because of the other items of its batches.
    fn dependence(&self, executor: &mut Executor<'_>, place: usize) -> Option<String> {
        let mut message = None;
        for _ in 0..CONFIRMATIONS {
            let alone = executor.run(self.window[place].clone(), Purpose::Check);
            if alone.has_failed_once() {
                return None;
            }
            let (alone, together) =
                (alone.into_evidence().trace, self.fails_in_its_batch(executor, place)?);
            message = Some(format!(
                "the answers of a batch depend on its other items, so that a case fails there and holds alone\n\
                 source: {}\noutputs in a batch: {}\noutputs alone: {}",
                alone.source()?,
                together.outputs(),
                alone.outputs()
            ));
        }
        message
    }
}

impl CaseSource for Ahead<'_> {
    fn next(&mut self, executor: &mut Executor<'_>, _: u64) -> Option<Request> {
        if self.ready.is_empty() {
            self.error = self.fill(executor).err();
        }
        let (start, place) = self.ready.pop_front().filter(|_| self.error.is_none())?;
        self.latest = place;
        Some(Request { start, purpose: Purpose::Search })
    }

    fn hear(&mut self, execution: &Execution) {
        self.left =
            self.left.saturating_sub((!matches!(execution.status, Status::Skipped(_))).into());
    }

    fn has_cases_under_way(&self) -> bool {
        !self.ready.is_empty()
    }

    fn vouch(&mut self, executor: &mut Executor<'_>) -> Result<(), String> {
        let is_due = executor.subject.calling.batch > 1 && self.checks > 0;
        let Some(place) = self.latest.filter(|_| is_due) else { return Ok(()) };
        self.checks -= 1;
        self.dependence(executor, place).map_or(Ok(()), Err)
    }

    fn finish(&mut self, executor: &mut Executor<'_>) -> Result<Vec<Warning>, String> {
        self.error.take().map_or_else(|| self.source.finish(executor), Err)
    }
}
