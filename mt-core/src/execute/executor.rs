//! Runs one case of a subject, and says whose fault a failure is.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use mt_protocol::survey::{Line, Stage};

use super::case::{Case, Ending, Mode, Position};
use super::categories::CategoryCounts;
use super::coverage::{Meter, Survey};
use super::execution::{Execution, Offer, Purpose, Stall, Start, Status, Streak};
use super::fault::{Cause, Fault, Verdict};
use super::progress::{Progress, STREAK};
use super::step::Step;
use super::subject::{Driver, Form, Site, Subject, set_up};
use super::trace::{Evidence, Trace};
use super::vacuity::VacuitySigns;
use crate::choices::{Bias, Bits, Choice, Recipe, Rng, Stream, StreamPosition, Supply};
use crate::hints::{self, Hints};
use crate::panics::{self, Hook, Panic, Skip, Unwound};
use crate::relation::Judgement;
use crate::settings::Method;

/// Cases of more choices cost too much to trace without a reason.
const LARGE: usize = 5000;

/// It must be used inside [`set_up`], which silences the panics that it catches.
pub(crate) struct Executor<'a> {
    pub subject: Subject<'a>,
    pub survey: Option<Survey>,
    pub isolation: Option<Isolation>,
    /// Whether a transform gets a source made anew from the choices, and not a clone.
    pub remakes: bool,
    /// So many more cases of the search are traced, though their purpose does not ask for it.
    pub cases_to_trace: u64,
    pub(super) case: Case<'a>,
    /// How many cases have asked for their calls to be made with others'.
    pub(super) tickets: u64,
    stream: Stream,
    /// Where the stream stood when a case from elsewhere came between.
    resume: Option<Bits>,
}

/// Tries each case in a child process first, so that none that hangs or crashes runs in this one.
pub(crate) struct Isolation {
    pub probe: Prober,
    /// The time after which a case counts as hung, and a shorter one that does while shrinking.
    pub limit: Duration,
    pub quick_limit: Duration,
}

/// Runs a case in a child process, under a time limit.
pub(crate) type Prober = Arc<dyn Fn(&Start, Duration) -> Probe + Send + Sync>;

/// What a child process made of a case.
pub(crate) enum Probe {
    Returned,
    Stalled(Stall),
    /// It could not run the case, or was killed.
    Lost,
}

/// Builds a subject and hands it to `run`. An error says why it could not be built.
///
/// `method` overrides the subject's own way to choose sources.
pub(crate) fn with_executor<T>(
    body: &dyn Fn(Driver<'_>),
    (stream, method): (Stream, Option<Method>),
    progress: &Progress,
    run: &mut dyn FnMut(&mut Executor<'_>) -> T,
) -> Result<T, String> {
    set_up(|result| {
        body(&mut |subject| {
            // Building it anew shortens the lifetime of its closure to that of `progress`.
            let mut subject = Subject { case: &mut *subject.case, ..subject };
            subject.strategy.method = method.unwrap_or(subject.strategy.method);
            let valid = subject.criteria.validate().and(subject.calling.validate());
            *result = Some(valid.map(|()| run(&mut Executor::new(subject, stream, progress))));
        });
    })?
}

impl<'a> Executor<'a> {
    pub fn new(subject: Subject<'a>, stream: Stream, progress: &'a Progress) -> Self {
        progress.end_set_up();
        let mut case = Case::new(subject.criteria.min_degree, subject.categories, progress);
        case.rng.sampler.configure(subject.literals, subject.strategy.method == Method::Uniform);
        case.calling = subject.calling;
        let remakes = !subject.is_clone;
        let stream = if subject.draws_late { stream.of_separate_cases() } else { stream };
        Self {
            subject,
            survey: None,
            isolation: None,
            remakes,
            cases_to_trace: 0,
            case,
            tickets: 0,
            stream,
            resume: None,
        }
    }

    pub fn run(&mut self, start: Start, purpose: Purpose) -> Execution {
        match start {
            _ if self.subject.calling.retry > 0 => self.run_with_retries(start, purpose),
            Start::Next(cases) if !self.records(purpose) => self.run_streak(cases),
            _ => self.run_screened(start, purpose),
        }
    }

    /// Traces a case up to the step in which it stalled, which it does not enter.
    pub fn run_until(&mut self, start: Start, stall: Stall) -> Execution {
        let mut execution = self.run_recorded(start, Purpose::Check, stall.steps);
        let Position { step, steps, .. } = self.case.position;
        let step = if steps == stall.steps { step } else { Step::Unknown };
        if let (Step::Generator | Step::Unknown, Some(evidence)) = (step, &mut execution.evidence) {
            // The draws that matter were never made.
            evidence.recipe = None;
        }
        Execution { status: Status::Failed(Box::new(Fault::new(step, stall.cause))), ..execution }
    }

    /// The values that a case has before its first call of the function.
    pub fn inputs(&mut self, start: Start) -> Evidence {
        self.run_recorded(start, Purpose::Inputs, 0).into_evidence()
    }

    /// The choices that a case makes before that call, and whether a filter turned the last down.
    pub fn draws(&mut self, start: Start) -> (Choice, bool) {
        let execution = self.run_recorded(start, Purpose::Draws, 0);
        let is_filtered = matches!(execution.status, Status::Skipped(Skip::Filter));
        let recipe = execution.into_evidence().recipe;
        (recipe.map_or(Choice::Group(Vec::new()), |recipe| recipe.choices), is_filtered)
    }

    /// Whether the latest case got as far as the function.
    #[cfg(mt_record)]
    pub fn has_come_to_a_call(&self) -> bool {
        self.case.position.calls > 0
    }

    /// Lets the stream go on behind the listed sources, though they have not run.
    pub fn pass_over_listed(&mut self) {
        let position = StreamPosition { number: self.subject.listed as u64, offset: 0, bias: None };
        self.resume = Some(Bits::at(self.stream, position));
    }

    /// How the latest case can be made again.
    pub fn latest(&self) -> Start {
        self.case.progress.start()
    }

    /// Whether the subject still has the source that the recipe starts from.
    pub fn can_play(&self, recipe: &Recipe) -> bool {
        match recipe.supply {
            Supply::Drawn => self.subject.generates,
            Supply::Listed(index) => index < self.subject.listed,
            Supply::Content => self.subject.encode.is_some(),
        }
    }

    pub fn vacuity_signs(&self) -> &VacuitySigns {
        &self.case.vacuity_signs
    }

    pub fn categories(&self) -> &CategoryCounts {
        &self.case.categories
    }

    /// Counts the choices and the frame of the latest case, unless it was skipped.
    pub fn count_categories(&mut self, status: &Status) {
        self.case
            .categories
            .count(self.case.rng.frame.take(), !matches!(status, Status::Skipped(_)));
    }

    /// Nearly all cases come this way, so it does nothing that can wait for a failure.
    fn run_streak(&mut self, Range { start: first, end }: Range<u64>) -> Execution {
        let (more, mut cases, mut calls) = (STREAK.min(end - first) - 1, 0, 0);
        self.return_to_stream(first);
        let ending = catch_unwind(AssertUnwindSafe(|| {
            loop {
                self.advance(first, cases);
                let ending = (self.subject.case)(&mut self.case);
                match ending {
                    Ending::Judged(Judgement { degree: 1.0, detail: None })
                        if cases < more && self.case.position.has_changed => {}
                    _ => break ending,
                }
                // It owns nothing, and a debug build would make several calls to find that out.
                std::mem::forget(ending);
                calls += self.case.position.calls as u64;
                cases += 1;
            }
        }));
        let follow_ups = calls.saturating_sub(cases * self.subject.form.sources() as u64);
        let execution = Execution { streak: Streak { cases, follow_ups }, ..self.classify(ending) };
        self.case.progress.end_streak();
        execution
    }

    fn records(&self, purpose: Purpose) -> bool {
        purpose != Purpose::Search
            || self.remakes
            || self.cases_to_trace > 0
            || self.survey.is_some()
    }

    pub(super) fn run_screened(&mut self, start: Start, purpose: Purpose) -> Execution {
        let probe = self.isolation.as_ref().map(|isolation| {
            let is_quick = purpose == Purpose::Shrinking;
            (isolation.probe)(
                &start,
                if is_quick { isolation.quick_limit } else { isolation.limit },
            )
        });
        match probe {
            None | Some(Probe::Returned) => self.run_recorded(start, purpose, u64::MAX),
            Some(Probe::Stalled(stall)) => self.run_until(start, stall),
            Some(Probe::Lost) => Execution::new(Status::Skipped(Skip::Assumption)),
        }
    }

    fn run_recorded(&mut self, start: Start, purpose: Purpose, stop_from: u64) -> Execution {
        let (records, (start, ticket)) = (self.records(purpose), start.without_ticket());
        self.begin(start, records);
        let is_watched = purpose.is_search() && self.cases_to_trace > 0;
        self.cases_to_trace -= u64::from(is_watched);
        let (traces, remakes) = (purpose.traces() || is_watched, self.remakes);
        self.case.trace.omits_files = !purpose.traces() && is_watched;
        self.case.mode = Mode { purpose, traces, remakes, stop_from, ticket, ..self.case.mode };

        if cfg!(mt_coverage) && self.survey.is_some() {
            self.case.meter = Meter::start();
        }
        let hook = (purpose == Purpose::Report || purpose == Purpose::Stored)
            .then(|| panics::set_hook(Hook::Backtrace));
        let mut execution = match purpose {
            Purpose::Guided => self.execute_with_feedback(),
            _ if is_watched => self.execute_with_target(),
            _ => self.execute(),
        };
        hook.map(panics::set_hook);
        self.case.progress.steps.store(0, Relaxed);
        self.case.progress.end_if_abandoned();

        if records {
            let recipe = Recipe { supply: self.case.mode.supply, choices: self.case.rng.finish() };
            if is_watched && recipe.choices.size() > LARGE {
                self.cases_to_trace = 0;
            }
            if cfg!(mt_coverage) {
                self.take_sample(&mut execution, &recipe);
            }
            let mut trace = self.take_trace(execution.evidence.take());
            trace.name_by(&recipe);
            trace.name = recipe.listed().and_then(|index| self.subject.names.get(index)?.clone());
            execution.evidence = Some(Box::new(Evidence { recipe: Some(recipe), trace }));
        }
        self.case.mode = Mode::SEARCH;
        execution
    }

    #[inline(always)]
    fn advance(&mut self, first: u64, before: u64) {
        let number = first + before;
        self.case.progress.set_position(before, self.case.rng.start(&self.stream, number));
        if self.subject.listed > 0 {
            self.case.mode.supply = self.supply_at(number);
        }
        self.case.position = Position::START;
    }

    fn return_to_stream(&mut self, first: u64) {
        self.case.progress.end_if_abandoned();
        self.case.progress.begin_streak(first);
        if let Some(bits) = self.resume.take() {
            self.case.rng.sampler.bits = bits;
            self.case.progress.set_start(None);
        }
    }

    fn begin(&mut self, start: Start, records: bool) {
        (self.case.trace, self.case.rng.frame) = (Trace::default(), None);
        self.case.position = Position::START;
        if !matches!(start, Start::Next(_)) {
            self.resume.get_or_insert_with(|| self.case.rng.sampler.bits.clone());
            self.case.progress.set_start(Some(start.clone()));
        }
        let played = match start {
            Start::Next(cases) => {
                self.return_to_stream(cases.start);
                self.advance(cases.start, 0);
                None
            }
            Start::At(position @ StreamPosition { number, bias, .. }) => {
                self.case.rng.restart(self.stream, position);
                (self.case.mode.supply, self.case.mode.is_selected) =
                    (self.supply_at(number), bias.is_some());
                None
            }
            Start::Played(recipe) => {
                self.case.mode.supply = recipe.supply;
                Some(recipe.choices)
            }
            Start::Continued(recipe, number) => {
                self.case.rng.restart(self.stream, StreamPosition::apart(number, Bias::Usual));
                self.case.mode.supply = recipe.supply;
                self.case.rng.record(Some(recipe.choices));
                return self.case.rng.continue_afresh();
            }
            Start::Ticketed(..) => unreachable!("the ticket has been taken off"),
        };
        if records {
            self.case.rng.record(played);
        }
    }

    /// The stream starts with the listed sources, and without generated ones it repeats them.
    #[inline(always)]
    fn supply_at(&self, number: u64) -> Supply {
        let listed = self.subject.listed as u64;
        if number < listed || !self.subject.generates {
            Supply::Listed((number % listed) as usize)
        } else {
            Supply::Drawn
        }
    }

    fn execute(&mut self) -> Execution {
        let ending = catch_unwind(AssertUnwindSafe(|| (self.subject.case)(&mut self.case)));
        self.classify(ending)
    }

    fn execute_with_target(&mut self) -> Execution {
        hints::exchange(Some(Hints::default()));
        let mut execution = self.execute();
        let target = hints::exchange(None).and_then(|hints| hints.target);
        if target.is_some() && execution.fault().is_some() {
            execution.judgement.detail.get_or_insert_default().distance = target;
        }
        execution
    }

    fn execute_with_feedback(&mut self) -> Execution {
        hints::exchange(Some(Hints::default()));
        #[cfg(mt_fuzz)]
        self.case.tracer.start();
        let execution = self.execute();
        #[cfg(mt_fuzz)]
        let mut feedback = self.case.tracer.finish();
        #[cfg(not(mt_fuzz))]
        let mut feedback = super::feedback::Feedback::default();
        feedback.add_hints(hints::exchange(None).unwrap_or_default(), execution.judgement.degree);
        Execution { feedback: Some(Box::new(feedback)), ..execution }
    }

    fn classify(&mut self, ending: thread::Result<Ending>) -> Execution {
        let (form, mut judgement) = (self.subject.form, Judgement::HOLDS);
        let follow_ups = self.case.position.calls.saturating_sub(form.sources());
        let failed = |cause, mut follow_ups: Vec<usize>| {
            follow_ups.retain(|_| form == Form::Fixed);
            Status::Failed(Box::new(Fault { step: Step::Relation, cause, follow_ups }))
        };
        let status = match ending {
            Ok(Ending::Judged(judgement)) if judgement.degree >= self.case.min_degree => {
                let has_changed = self.case.position.has_changed;
                let status = if has_changed { Status::Held } else { Status::Trivial };
                return Execution { follow_ups, judgement, ..Execution::new(status) };
            }
            Ok(Ending::Judged(violation)) => {
                judgement = violation;
                let min_degree = self.case.min_degree;
                let (reason, hint) = judgement.explanation(min_degree);
                failed(Cause::Violation { reason, hint }, judgement.failing_parts(min_degree))
            }
            Ok(Ending::Error(call)) => match call.checked_sub(form.sources()) {
                Some(follow_up) => failed(Cause::FollowUpError, vec![follow_up]),
                None => Status::Skipped(Skip::Error),
            },
            Ok(Ending::SourceError) => failed(Cause::SourceError, Vec::new()),
            Ok(Ending::Skipped) => Status::Skipped(Skip::Assumption),
            Ok(Ending::Offered(source)) => Status::Offered(Box::new(Offer {
                categories: self.case.categories.choices.clone(),
                source,
            })),
            Err(payload) => {
                self.case.rng.recover();
                match panics::describe(payload) {
                    Unwound::Skip(_) if self.case.position.is_waiting => Status::Waiting,
                    Unwound::Skip(skip) => Status::Skipped(skip),
                    Unwound::Panic(panic) => self.blame(panic),
                }
            }
        };
        if let (Status::Skipped(Skip::Overflow), 0, true) =
            (&status, self.case.position.calls, self.case.mode.derives)
            && !self.case.mode.purpose.makes_no_call()
        {
            return self.run_source_alone();
        }
        let evidence = Evidence { recipe: None, trace: std::mem::take(&mut self.case.trace) };
        let evidence = Some(Box::new(evidence));
        Execution { follow_ups, judgement, evidence, ..Execution::new(status) }
    }

    fn blame(&mut self, panic: Panic) -> Status {
        let site = self.subject.site.as_ref();
        if let Some(step) = Site::blame(site, self.case.position.step, &panic) {
            return Status::Failed(Box::new(Fault::new(step, Cause::Panic(panic))));
        }
        if let Some((_, at)) = site.zip(panic.location).filter(|(site, at)| site.is_elsewhere(at)) {
            self.case.vacuity_signs.stray_overflow.get_or_insert(at);
        }
        Status::Skipped(Skip::Overflow)
    }

    /// A source whose transform overflows is still a valid input, and is often the very edge on
    /// which the function fails. The record and the count of steps stay those of the whole case.
    fn run_source_alone(&mut self) -> Execution {
        let (mode, steps, start) = (self.case.mode, self.case.position.steps, self.latest());
        let whole = std::mem::replace(&mut self.case.rng, Rng::new());
        self.case.rng.sampler = whole.sampler.clone();
        let resume = self.resume.clone().unwrap_or_else(|| whole.sampler.bits.clone());
        self.begin(start, whole.is_recording());
        (self.case.mode, self.case.position.steps) = (Mode { derives: false, ..mode }, steps);
        let mut execution = self.execute();
        (self.case.mode, self.case.rng, self.resume) = (mode, whole, Some(resume));
        if !matches!(execution.status, Status::Failed(_) | Status::Waiting) {
            execution.status = Status::Skipped(Skip::Overflow);
        }
        execution
    }

    /// The trace is in the evidence already, unless the case held.
    fn take_trace(&mut self, evidence: Option<Box<Evidence>>) -> Trace {
        let trace = evidence.map_or_else(|| std::mem::take(&mut self.case.trace), |it| it.trace);
        Trace { combines: self.subject.form == Form::Combined, ..trace }
    }

    fn take_sample(&mut self, execution: &mut Execution, recipe: &Recipe) {
        let Meter { calls, around, .. } = self.case.meter.finish();
        if let Some(feedback) = &mut execution.feedback {
            for call in &calls {
                for &(counter, count) in call {
                    feedback.add_edge(counter, count);
                }
            }
        }
        let Some(survey) = &self.survey else { return };
        let verdict = match &execution.status {
            Status::Held => Verdict::Held,
            Status::Failed(fault) => fault.verdict(),
            _ => return,
        };
        let stage = match self.case.mode.purpose {
            Purpose::Search
            | Purpose::RecordedSearch
            | Purpose::Guided
            | Purpose::Candidate { .. } => Stage::Search,
            Purpose::Shrinking => Stage::Shrinking,
            Purpose::Stored if verdict == Verdict::Held => Stage::Saved,
            Purpose::Stored | Purpose::Report => Stage::Report,
            _ => return,
        };
        let (verdict, choices) = (verdict.to_string(), recipe.to_string());
        survey(&Line { stage, verdict, choices, calls, around, running: Vec::new() })
            .expect("the survey can be written");
    }
}

/// The fixtures are dropped after the last case, and that is not its time.
impl Drop for Executor<'_> {
    fn drop(&mut self) {
        self.case.progress.steps.store(0, Relaxed);
    }
}
