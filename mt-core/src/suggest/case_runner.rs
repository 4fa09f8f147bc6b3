//! Runs single cases, and tells how each ended.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::trial::{Goal, Job, Milestone, Record, SearchedFunction, Trial};
use super::value::Value;
use super::watch::{MOST_HANGS, Watch};
use crate::choices::{Bias, Choice, Rng, Stream, StreamPosition};
use crate::panics::{self, Unwound};
use crate::runner::Step;

/// A call hangs after this long, until it is known how long calls take.
const FIRST_LIMIT: Duration = Duration::from_secs(2);

/// After that a call is slow, or hangs, when it takes both this long and so many times the usual.
const SLOW: (Duration, u32) = (Duration::from_millis(5), 100);
const HANG: (Duration, u32) = (Duration::from_millis(400), 1000);

/// A case of this number starts a block of its stream, and so depends on no earlier one.
const BLOCK: u64 = 64;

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

pub(super) struct CaseRunner<'a, 's> {
    function: SearchedFunction<'s>,
    watch: &'a Watch,
    seed: u64,
    /// The user's limit for one call.
    timeout: Option<Duration>,
    rng: Rng,
    slow: Duration,
    hangs: usize,
    /// The time that the function has taken.
    pub busy: Duration,
    pub halt: Option<Halt>,
}

impl<'a, 's> CaseRunner<'a, 's> {
    #[inline]
    pub fn new(
        function: SearchedFunction<'s>,
        watch: &'a Watch,
        seed: u64,
        timeout: Option<Duration>,
    ) -> Self {
        watch.limit.store(timeout.unwrap_or(FIRST_LIMIT).as_millis() as u64, Relaxed);
        let (rng, slow) = (Rng::new(), Duration::MAX);
        Self {
            function,
            watch,
            seed,
            timeout,
            rng,
            slow,
            hangs: 0,
            busy: Duration::ZERO,
            halt: None,
        }
    }

    /// Sets the limits from the time of a usual call.
    #[inline]
    pub fn calibrate(&mut self, usual: Duration) {
        self.slow = SLOW.0.max(usual * SLOW.1);
        let limit = (usual * HANG.1).clamp(HANG.0, FIRST_LIMIT + usual * 10);
        self.watch.limit.store(self.timeout.unwrap_or(limit).as_millis() as u64, Relaxed);
    }

    /// Runs a fresh case. Every other one leans to edge values.
    #[inline]
    pub fn run(&mut self, id: CaseId, job: Job<'_>) -> (CaseResult, Record) {
        self.run_like(id, id, job)
    }

    /// Runs a case that draws what the one of `like` does.
    #[inline]
    pub fn run_like(&mut self, like: CaseId, id: CaseId, job: Job<'_>) -> (CaseResult, Record) {
        self.place(like);
        self.run_placed(id, like.number, job)
    }

    /// Runs the case of `id` and records its choices, or plays `earlier` ones as the `attempt`th
    /// variation of it.
    #[inline]
    pub fn record(
        &mut self,
        id: CaseId,
        (attempt, earlier): (CaseId, Option<Choice>),
        job: Job<'_>,
    ) -> (CaseResult, Record, Choice) {
        self.place(id);
        self.rng.record(earlier);
        let (result, record) = self.run_placed(attempt, id.number, job);
        (result, record, self.rng.finish())
    }

    /// The arguments, as they are written in a call.
    #[inline]
    pub fn show(&mut self, input: &[Value]) -> String {
        let job = Job { source: Some(input), goal: Goal::Draw, admits: &|_, _| true, shows: true };
        let [shown, _] = self.attempt(0, None, job).1.shown_inputs;
        shown
    }

    #[inline]
    fn place(&mut self, CaseId { lane, number }: CaseId) {
        let place = match number % 2 {
            0 => StreamPosition { number: number * BLOCK, ..StreamPosition::default() },
            _ => StreamPosition::apart(number, Bias::Edges),
        };
        self.rng.restart(Stream::new(self.seed ^ (lane << 32), 0, 1), place);
    }

    #[inline]
    fn run_placed(&mut self, id: CaseId, position: u64, job: Job<'_>) -> (CaseResult, Record) {
        if self.watch.abandoned.load(Relaxed) {
            self.halt = Some(Halt::TooManyHangs);
        }
        if self.halt.is_some() {
            return (CaseResult::Reached(Milestone::Drawing), Record::default());
        }
        let count = self.function.listed as u64;
        let is_listed = position < count || !self.function.generates;
        let listed = is_listed.then(|| (position % count) as usize);
        let id = (id.lane + 1) << 40 | id.number << 2;
        let (result, record) = self.attempt(id, listed, job);

        if let CaseResult::Reached(_) = result {
            for call in 0..2 {
                if record.times[call] > self.slow && self.is_slow(id + 2, &record.inputs[call]) {
                    return (CaseResult::Problem(call, Problem::Slow), record);
                }
            }
        }
        (result, record)
    }

    /// On a busy machine any call may be held up once.
    #[inline]
    fn is_slow(&mut self, id: u64, input: &[Value]) -> bool {
        (0..2).all(|_| {
            let admits = &|_, _: &[Value]| true;
            let job = Job { source: Some(input), goal: Goal::Call, admits, shows: false };
            let record = self.attempt(id, None, job).1;
            record.hangs || record.times[0] > self.slow
        })
    }

    #[inline]
    fn attempt(&mut self, id: u64, listed: Option<usize>, job: Job<'_>) -> (CaseResult, Record) {
        self.watch.call_id.store(id, Relaxed);
        let mut trial = Trial {
            listed,
            tracing: job.shows,
            job,
            rng: &mut self.rng,
            watch: self.watch,
            call_id: id,
            step: Step::Generator,
            started: Instant::now(),
            record: Record::default(),
        };
        let unwound = panics::catch(|| (self.function.case)(&mut trial)).err();
        let Trial { step, record, .. } = trial;
        self.watch.call_id.store(0, Relaxed);
        self.rng.recover();
        self.busy += record.cost;

        let call = usize::from(!matches!(record.milestone, Milestone::Drawing | Milestone::Drawn));
        let result = match unwound {
            Some(Unwound::Panic(panic)) if record.milestone == Milestone::Drawing => {
                let place = if let Step::Assume = step { "`assume`" } else { "a generator" };
                self.halt = Some(Halt::Error(format!("{place} panicked: {panic}")));
                CaseResult::Reached(Milestone::Drawing)
            }
            Some(Unwound::Panic(panic)) => CaseResult::Problem(call, Problem::Panic(panic.message)),
            None if record.hangs => {
                self.hangs += 1;
                if self.hangs >= MOST_HANGS {
                    self.halt = Some(Halt::TooManyHangs);
                }
                CaseResult::Problem(call, Problem::Hang)
            }
            Some(Unwound::Skip(_)) | None => CaseResult::Reached(record.milestone),
        };
        (result, record)
    }
}
