//! Runs single cases, and tells how each ended.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::trial::{Job, Record, Stage, Subject, Task, Trial};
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
pub(super) struct Ticket {
    pub lane: u64,
    pub number: u64,
}

#[derive(Clone, PartialEq)]
pub(super) enum Mishap {
    Panic(String),
    Hang,
    Slow,
}

pub(super) enum Ending {
    /// It went as far as its record's stage says.
    Reached(Stage),
    /// Of the call on the source (0) or on the follow-up (1).
    Mishap(usize, Mishap),
}

/// Why the search cannot go on.
pub(super) enum Halt {
    TooManyHangs,
    Error(String),
}

pub(super) struct Lab<'a, 's> {
    subject: Subject<'s>,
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

impl<'a, 's> Lab<'a, 's> {
    #[inline]
    pub fn new(
        subject: Subject<'s>,
        watch: &'a Watch,
        seed: u64,
        timeout: Option<Duration>,
    ) -> Self {
        watch.limit.store(timeout.unwrap_or(FIRST_LIMIT).as_millis() as u64, Relaxed);
        let (rng, slow) = (Rng::new(), Duration::MAX);
        Self {
            subject,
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
    pub fn run(&mut self, ticket: Ticket, job: Job<'_>) -> (Ending, Record) {
        self.run_like(ticket, ticket, job)
    }

    /// Runs a case that draws what the one of `like` does.
    #[inline]
    pub fn run_like(&mut self, like: Ticket, ticket: Ticket, job: Job<'_>) -> (Ending, Record) {
        self.place(like);
        self.run_placed(ticket, like.number, job)
    }

    /// Runs the case of `ticket` and records its choices, or plays `earlier` ones as the `attempt`th
    /// variation of it.
    #[inline]
    pub fn record(
        &mut self,
        ticket: Ticket,
        (attempt, earlier): (Ticket, Option<Choice>),
        job: Job<'_>,
    ) -> (Ending, Record, Choice) {
        self.place(ticket);
        self.rng.record(earlier);
        let (ending, record) = self.run_placed(attempt, ticket.number, job);
        (ending, record, self.rng.finish())
    }

    /// The arguments, as they are written in a call.
    #[inline]
    pub fn show(&mut self, input: &[Value]) -> String {
        let job = Job { source: Some(input), task: Task::Draw, admits: &|_, _| true, shows: true };
        let [shown, _] = self.attempt(0, None, job).1.shown_inputs;
        shown
    }

    #[inline]
    fn place(&mut self, Ticket { lane, number }: Ticket) {
        let place = match number % 2 {
            0 => StreamPosition { number: number * BLOCK, ..StreamPosition::default() },
            _ => StreamPosition::apart(number, Bias::Edges),
        };
        self.rng.restart(Stream::new(self.seed ^ (lane << 32), 0, 1), place);
    }

    #[inline]
    fn run_placed(&mut self, ticket: Ticket, position: u64, job: Job<'_>) -> (Ending, Record) {
        if self.watch.abandoned.load(Relaxed) {
            self.halt = Some(Halt::TooManyHangs);
        }
        if self.halt.is_some() {
            return (Ending::Reached(Stage::Drawing), Record::default());
        }
        let count = self.subject.listed as u64;
        let is_listed = position < count || !self.subject.generates;
        let listed = is_listed.then(|| (position % count) as usize);
        let ticket = (ticket.lane + 1) << 40 | ticket.number << 2;
        let (ending, record) = self.attempt(ticket, listed, job);

        if let Ending::Reached(_) = ending {
            for call in 0..2 {
                if record.times[call] > self.slow && self.is_slow(ticket + 2, &record.inputs[call])
                {
                    return (Ending::Mishap(call, Mishap::Slow), record);
                }
            }
        }
        (ending, record)
    }

    /// On a busy machine any call may be held up once.
    #[inline]
    fn is_slow(&mut self, ticket: u64, input: &[Value]) -> bool {
        (0..2).all(|_| {
            let admits = &|_, _: &[Value]| true;
            let job = Job { source: Some(input), task: Task::Call, admits, shows: false };
            let record = self.attempt(ticket, None, job).1;
            record.hangs || record.times[0] > self.slow
        })
    }

    #[inline]
    fn attempt(&mut self, ticket: u64, listed: Option<usize>, job: Job<'_>) -> (Ending, Record) {
        self.watch.ticket.store(ticket, Relaxed);
        let mut trial = Trial {
            listed,
            tracing: job.shows,
            job,
            rng: &mut self.rng,
            watch: self.watch,
            ticket,
            step: Step::Generator,
            started: Instant::now(),
            record: Record::default(),
        };
        let unwound = panics::catch(|| (self.subject.case)(&mut trial)).err();
        let Trial { step, record, .. } = trial;
        self.watch.ticket.store(0, Relaxed);
        self.rng.recover();
        self.busy += record.cost;

        let call = usize::from(!matches!(record.stage, Stage::Drawing | Stage::Drawn));
        let ending = match unwound {
            Some(Unwound::Panic(panic)) if record.stage == Stage::Drawing => {
                let place = if let Step::Assume = step { "`assume`" } else { "a generator" };
                self.halt = Some(Halt::Error(format!("{place} panicked: {panic}")));
                Ending::Reached(Stage::Drawing)
            }
            Some(Unwound::Panic(panic)) => Ending::Mishap(call, Mishap::Panic(panic.message)),
            None if record.hangs => {
                self.hangs += 1;
                if self.hangs >= MOST_HANGS {
                    self.halt = Some(Halt::TooManyHangs);
                }
                Ending::Mishap(call, Mishap::Hang)
            }
            Some(Unwound::Skip(_)) | None => Ending::Reached(record.stage),
        };
        (ending, record)
    }
}
