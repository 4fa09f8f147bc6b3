//! Runs a case for the prover, and tells it how the case ends by the rules of the executor.

use core::panic::PanicInfo;
use std::fmt::{self, Debug, Write};
use std::time::Duration;

use mt_protocol::proving as prover;

use super::calling::Calling;
use super::case::{Case, Ending, Mode};
use super::fault::{Cause, Fault, Verdict};
use super::progress::Progress;
use super::step::Step;
use super::subject::{Criteria, Site, Subject};
use super::trace::Slot;
use crate::panics::{Location, Panic, Skip};

pub(crate) fn prove(mut subject: Subject<'_>) -> ! {
    let Criteria { tolerate, max_rate, repeat, .. } = subject.criteria;
    let Calling { retry, batch, concurrency } = subject.calling;
    let obstacles = [
        (tolerate.is_some(), "the key `tolerate`"),
        (max_rate.is_some(), "the key `max_rate`"),
        (repeat.is_some(), "the key `repeat`"),
        (retry > 0, "the key `retry`"),
        (batch != 1, "the key `batch`"),
        (concurrency != 1, "the key `concurrency`"),
        (!subject.generates, "`input = none()`"),
    ];
    if let Some((_, what)) = obstacles.into_iter().find(|&(is_there, _)| is_there) {
        prover::unsupported(what)
    }
    subject.arguments.iter().for_each(|name| prover::parameter(name));
    let (site, sources) = (subject.site, subject.form.sources());
    prover::explore(&mut subject, run, &site, blame, sources)
}

fn run(subject: &mut Subject<'_>, derives: bool) {
    let progress = Progress::new(Duration::MAX);
    let mut case = Case::new(subject.criteria.min_degree, &[], &progress);
    // A test clones its inputs until it sees that clones share state, so a proof covers both ways.
    let remakes = !subject.is_clone || (subject.may_share && prover::fork(usize::MAX, 0, 1) == 0);
    case.mode = Mode { traces: true, derives, remakes, ..Mode::SEARCH };
    match &(subject.case)(&mut case) {
        Ending::Judged(judgement) if judgement.degree >= case.min_degree => {
            if case.position.has_changed { prover::held() } else { prover::trivial() }
        }
        Ending::Error(call) if *call < subject.form.sources() => {}
        Ending::Judged(_) | Ending::Error(_) | Ending::SourceError => prover::violated(),
        Ending::Skipped | Ending::Offered(_) => {}
    }
}

fn blame(site: &Option<Site>, step: usize, info: Option<&PanicInfo<'_>>, is_caught: bool) {
    if let Some(message) = info.filter(|_| is_caught).map(PanicInfo::message) {
        match message.as_str() {
            Some(text) => prover::unwind(Box::new(text), false),
            None => prover::unwind(Box::new(message.to_string()), false),
        }
    }
    let Some((step, key)) = Step::with_key(step) else { prover::panicked() };
    let Some(info) = info else { prover::mistaken(key) };
    let message =
        info.message().as_str().map_or_else(|| Beginning::of(&info.message()), str::to_owned);
    let location = info.location().map(Location::from);
    let panic = Panic { message, location, backtrace: None, is_misuse: false };
    let Some(step) = Site::blame(site.as_ref(), step, &panic) else { Skip::Overflow.raise() };
    match Fault::new(step, Cause::Panic(panic)).verdict() {
        Verdict::Violated => prover::violated(),
        Verdict::Panicked => prover::panicked(),
        _ => prover::mistaken(key),
    }
}

pub(super) fn show(slot: Slot, values: &[&dyn Debug]) {
    for (index, value) in values.iter().enumerate() {
        match slot {
            Slot::Input(call) => prover::argument(call, index, *value),
            Slot::Given(name) => prover::given(name, *value),
            Slot::Output(_) | Slot::Expected(_) => {}
        }
    }
}

/// The first piece of a message, which tells its kind. The rest would print symbols.
struct Beginning(String);

impl Beginning {
    fn of(message: &dyn fmt::Display) -> String {
        let mut beginning = Self(String::new());
        let _ = write!(beginning, "{message}");
        beginning.0 + "..."
    }
}

impl Write for Beginning {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.0.push_str(piece);
        Err(fmt::Error)
    }
}
