//! The closing rows of a test's report, which say where to look and what to do next.

use mt_protocol::{Task, variable};

use crate::execute::{Cause, Trace, Verdict};
use crate::invocation::Invocation;
use crate::panics;
use crate::registry::{Arithmetic, Descriptor, Registration};
use crate::report::{Page, describe, describe_other, frames, replay_command};
use crate::search::{Failure, Findings, Unshrunk};
use crate::store::{self, token};

/// A longer token would bury the report, so the replay line gives the seed in its place.
const LONGEST_TOKEN: usize = 2000;

pub(super) struct Advice<'a> {
    registration: &'a Registration,
    descriptor: &'a Descriptor,
    invocation: &'a Invocation,
    findings: &'a Findings,
    id: String,
}

impl<'a> Advice<'a> {
    pub fn new(
        registration: &'a Registration,
        invocation: &'a Invocation,
        findings: &'a Findings,
    ) -> Self {
        let id = registration.id(&invocation.target);
        Self { registration, descriptor: &registration.__descriptor, invocation, findings, id }
    }

    /// The rows for the run, and its first failure.
    pub fn on_the_run(&self, page: &mut Page, passed: bool) {
        self.write_files(page);
        if self.descriptor.should_fail && !passed {
            let wanted = if self.descriptor.is_bare_property { "panic" } else { "violation" };
            page.row(
                "hint",
                &format!("this test has `should_fail`, which passes only on a {wanted}"),
            );
            if (self.descriptor.settings)().seed.is_some_and(|own| own != self.invocation.seed) {
                page.row("hint", "MT_SEED took the place of its own `seed`");
            }
        }
        match self.findings.failure() {
            Some(failure) => self.on_failure(page, failure),
            None if self.findings.verdict() == Verdict::Held => {}
            None if self.invocation.environment.errors.is_empty() => self.replay(page, None),
            None => {}
        }
    }

    pub fn on_failure(&self, page: &mut Page, failure: &Failure) {
        let is_blamed = matches!(failure.verdict(), Verdict::Violated | Verdict::Panicked);
        if is_blamed && self.may_have_wrapped(&failure.evidence.trace) {
            page.row(
                "hint",
                "overflow checks are off, so the transform may have wrapped; try a debug build",
            );
        }
        if failure.fault.is_stall() {
            // What the cases before it left behind may have had a part in it.
            page.row("seed", &self.invocation.seed.to_string());
        }
        let is_one_case = failure.verdict() != Verdict::Flaky
            && failure.unshrunk != Some(Unshrunk::NeedsState)
            && !self.findings.is_statistical(failure);
        let token = token::of_failure(&self.id, failure);
        self.replay(page, token.filter(|token| is_one_case && token.len() <= LONGEST_TOKEN));
        if let Cause::Panic(panic) = &failure.fault.cause
            && let Some(backtrace) = &panic.backtrace
        {
            page.row("backtrace", &frames(backtrace));
        }
    }

    /// Writes what the page cannot show, and names the files on it.
    fn write_files(&self, page: &mut Page) {
        let stem = store::file_name(&self.id);
        let write = |name: String, content: &[u8]| match store::write_beside_binary(&name, content)
        {
            Ok(path) => path.display().to_string(),
            Err(error) => format!("not written: {error}"),
        };
        let attached = self.findings.failure().map(|failure| failure.evidence.trace.files());
        for (number, (of, file)) in (1..).zip(attached.unwrap_or_default()) {
            let name = format!("{stem}.{number}-{}.{}", of.replace(' ', "-"), file.extension);
            page.row("file", &format!("{of}: {}", write(name, &file.content)));
        }
        if page.elided {
            let (mut whole, heading) = (Page::whole(), self.registration.heading());
            describe(&mut whole, &heading, self.findings);
            for failure in self.findings.failures().iter().skip(1) {
                describe_other(&mut whole, &heading, failure);
            }
            page.row("in full", &write(format!("{stem}.txt"), whole.render(false).as_bytes()));
        }
    }

    /// Arithmetic that wraps starts or ends with a number that fills much of its type.
    fn may_have_wrapped(&self, trace: &Trace) -> bool {
        let Some(Arithmetic { add_one, bits }) = self.descriptor.arithmetic else { return false };
        let is_large = |digits: &str| digits.parse().is_ok_and(|n: u128| n >> (bits / 2 - 1) > 0);
        let has_large = |text: &str| text.split(|c: char| !c.is_ascii_digit()).any(is_large);
        let inputs: String = trace.calls.iter().map(|call| call.input() + " ").collect();
        let givens: String = trace.givens.iter().map(|given| format!("{} ", given.value)).collect();
        (has_large(&inputs) || has_large(&givens))
            && panics::catch(|| add_one(std::hint::black_box(u8::MAX))).is_ok()
    }

    /// Without a token, the line has the settings of the whole run.
    fn replay(&self, page: &mut Page, token: Option<String>) {
        let Invocation { environment, settings, seed, build, target, test, .. } = self.invocation;
        let asked = &environment.settings;
        let is_timed = settings.time.is_some()
            || matches!(
                environment.task,
                Some(Task::For(_) | Task::Fuzz(..) | Task::Survey(Some(_)) | Task::Cover(Some(_)))
            );
        let cases = is_timed.then_some(self.findings.tally.cases.max(1)).or(asked.cases);
        let is_whole = token.is_none();
        let of_the_run = |value: Option<String>| value.filter(|_| is_whole);
        let variables = [
            (variable::REPLAY, token),
            (variable::SEED, of_the_run(Some(seed.to_string()))),
            (variable::CASES, of_the_run(cases.map(|cases| cases.to_string()))),
            (variable::SHARD, of_the_run(settings.shard.map(|shard| shard.to_string()))),
            (variable::SELECT, of_the_run(asked.select.map(|method| method.name().to_owned()))),
            (variable::TIMEOUT, asked.timeout.map(|time| time.as_secs_f64().to_string())),
        ];
        let mut set = Vec::new();
        for (name, value) in variables {
            set.extend(value.map(|value| (name, value)));
        }
        let mut flags = Vec::new();
        flags.extend(self.descriptor.ignore.then_some("--ignored"));
        flags.extend(self.descriptor.should_fail.then_some("--nocapture"));
        page.row("replay", &replay_command(&set, build, target, test, &flags));
    }
}
