//! Has the executor run single trials, and tells how each ended.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::attempts::{Attempt, MOST_HANGS};
use super::trial::{Goal, Job, Milestone, Record, SearchedFunction, Trial};
use super::value::Value;
use crate::choices::{Bias, Recipe, Stream, StreamPosition};
use crate::debug_text::NO_DEBUG;
use crate::execute::{Case, Cause, Executor, Purpose, Start, Status, Step, Subject};

/// A call hangs after this long, until it is known how long calls take.
const FIRST_LIMIT: Duration = Duration::from_secs(2);

/// After that a call is slow, or hangs, when it takes both this long and so many times the usual.
const SLOW: (Duration, u32) = (Duration::from_millis(5), 100);
const HANG: (Duration, u32) = (Duration::from_millis(400), 1000);

/// Names a case. A lane is a series of cases with one purpose.
#[derive(Clone, Copy)]
pub(super) struct CaseId {
    pub lane: u64,
    pub number: u64,
}

#[derive(Clone, PartialEq)]
pub(super) enum Problem {
    Panic(String),
    Hang,
    Slow,
}

pub(super) enum CaseResult {
    /// It went as far as its record's milestone says.
    Reached(Milestone),
    /// Of the call on the source (0) or on the follow-up (1).
    Problem(usize, Problem),
}

/// Why the search cannot go on.
pub(super) enum Halt {
    TooManyHangs,
    Error(String),
}

pub(super) struct Trials<'a, 's> {
    function: SearchedFunction<'s>,
    attempt: &'a Attempt<'a>,
    seed: u64,
    /// The user's limit for one case.
    timeout: Option<Duration>,
    slow: Duration,
    hangs: usize,
    /// The time that the function has taken.
    pub busy: Duration,
    pub halt: Option<Halt>,
}

impl<'a, 's> Trials<'a, 's> {
    #[inline]
    pub fn new(
        function: SearchedFunction<'s>,
        attempt: &'a Attempt<'a>,
        seed: u64,
        timeout: Option<Duration>,
    ) -> Self {
        attempt.progress.set_limit(timeout.unwrap_or(FIRST_LIMIT));
        let (slow, busy) = (Duration::MAX, Duration::ZERO);
        Self { function, attempt, seed, timeout, slow, hangs: 0, busy, halt: None }
    }

    /// Sets the limits from the time of a usual call.
    #[inline]
    pub fn calibrate(&mut self, usual: Duration) {
        self.slow = SLOW.0.max(usual * SLOW.1);
        let limit = (usual * HANG.1).clamp(HANG.0, FIRST_LIMIT + usual * 10);
        self.attempt.progress.set_limit(self.timeout.unwrap_or(limit));
    }

    /// Runs a fresh case. Every other one leans to edge values.
    #[inline]
    pub fn run(&mut self, id: CaseId, job: Job<'_>) -> (CaseResult, Record) {
        self.run_like(id, id, None, job)
    }

    /// Runs a case that draws what the one of `like` does, or else plays a recipe.
    #[inline]
    pub fn run_like(
        &mut self,
        like: CaseId,
        id: CaseId,
        played: Option<Recipe>,
        job: Job<'_>,
    ) -> (CaseResult, Record) {
        if self.halt.is_some() {
            return (CaseResult::Reached(Milestone::Drawing), Record::default());
        }
        let bias = if like.number.is_multiple_of(2) { Bias::Usual } else { Bias::Edges };
        let start =
            played.map_or(Start::At(StreamPosition::apart(like.number, bias)), Start::played);
        let id = (id.lane + 1) << 40 | id.number << 1;
        let (result, record) = self.execute(id, (like.lane, start), job);

        if let CaseResult::Reached(_) = result {
            for call in 0..2 {
                if record.times[call] > self.slow && self.is_slow(id + 1, &record.inputs[call]) {
                    return (CaseResult::Problem(call, Problem::Slow), record);
                }
            }
        }
        (result, record)
    }

    /// The arguments, as they are written in a call.
    #[inline]
    pub fn show(&mut self, input: &[Value]) -> String {
        let (_, record) = self.on_input(0, input, Goal::Draw, Purpose::Check);
        record
            .evidence
            .trace
            .calls
            .first()
            .map(|call| call.arguments.join(", "))
            .unwrap_or_default()
    }

    /// Whether two values of the function's one argument are the same, as far as `Debug` shows.
    #[inline]
    pub fn print_alike(&mut self, a: &Value, b: Value) -> bool {
        let text = self.show(std::slice::from_ref(a));
        text == self.show(&[b]) && !text.contains("NaN") && !text.contains(NO_DEBUG)
    }

    /// On a busy machine any call may be held up once.
    #[inline]
    fn is_slow(&mut self, id: u64, input: &[Value]) -> bool {
        (0..2).all(|_| match self.on_input(id, input, Goal::Call, Purpose::Search) {
            (CaseResult::Problem(_, Problem::Hang), _) => true,
            (_, record) => record.times[0] > self.slow,
        })
    }

    #[inline]
    fn on_input<'j>(
        &mut self,
        id: u64,
        input: &'j [Value],
        goal: Goal<'j>,
        purpose: Purpose,
    ) -> (CaseResult, Record) {
        let job = Job { source: Some(input), goal, admits: &|_, _| true, purpose };
        self.execute(id, (0, Start::At(StreamPosition::default())), job)
    }

    #[inline]
    fn execute(
        &mut self,
        id: u64,
        (lane, start): (u64, Start),
        job: Job<'_>,
    ) -> (CaseResult, Record) {
        let Attempt { hung, running, progress, .. } = self.attempt;
        let SearchedFunction { listed, names, generates, literals, .. } = self.function;
        running.store(id, Relaxed);
        let purpose = job.purpose;
        let mut trial = Trial { job, progress, started: Instant::now(), record: Record::default() };
        let execution = {
            let case = &mut |case: &mut Case<'_>| (self.function.case)(case, &mut trial);
            let subject = Subject { listed, names, generates, literals, ..Subject::new(case) };
            let mut executor =
                Executor::new(subject, Stream::new(self.seed ^ (lane << 32), 0, 1), progress);
            match hung.iter().find(|(known, _)| *known == id) {
                Some((_, stall)) => executor.run_until(start, stall.clone()),
                None => executor.run(start, purpose),
            }
        };
        let mut record = trial.record;
        record.evidence = execution.evidence.map(|evidence| *evidence).unwrap_or_default();
        self.busy += record.cost;

        let Status::Failed(fault) = execution.status else {
            return (CaseResult::Reached(record.milestone), record);
        };
        let call = usize::from(!matches!(record.milestone, Milestone::Drawing | Milestone::Drawn));
        let result = match (fault.cause, fault.step) {
            (_, Step::Unknown) => CaseResult::Reached(record.milestone),
            (Cause::FollowUpError, _) => CaseResult::Reached(Milestone::Refused),
            (cause, step) if record.milestone == Milestone::Drawing => {
                self.halt = Some(Halt::Error(match cause {
                    Cause::Panic(panic) => format!("{step} panicked: {panic}"),
                    _ => format!("{step} hangs"),
                }));
                CaseResult::Reached(Milestone::Drawing)
            }
            (Cause::Panic(panic), _) => CaseResult::Problem(call, Problem::Panic(panic.message)),
            _ => {
                self.hangs += 1;
                if self.hangs >= MOST_HANGS {
                    self.halt = Some(Halt::TooManyHangs);
                }
                CaseResult::Problem(call, Problem::Hang)
            }
        };
        (result, record)
    }
}
