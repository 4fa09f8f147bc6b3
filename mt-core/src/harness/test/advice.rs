//! The closing rows of a test's report, which say where to look and what to do next.

use super::Test;
use crate::outcome::Outcome;
use crate::report::{Page, describe, replay_command};
use crate::runner::Verdict;
use crate::{panics, store};

/// A longer token would bury the report, so the replay line gives the seed in its place.
const LONGEST_TOKEN: usize = 2000;

impl Test {
    /// Writes the files that the failing case's values attached, and names them on the page.
    pub(super) fn write_attachments(&self, page: &mut Page, outcome: &Outcome) {
        let attached = outcome
            .findings
            .failure()
            .map(|failure| failure.evidence.trace.files())
            .unwrap_or_default();

        for (index, (of, attachment)) in attached.into_iter().enumerate() {
            let name = format!(
                "{}.{}-{}.{}",
                store::file_name(&self.id()),
                index + 1,
                of.replace(' ', "-"),
                attachment.extension
            );
            match store::write_beside_binary(&name, &attachment.content) {
                Ok(path) => page.row("file", &format!("{of}: {}", path.display())),
                Err(error) => page.row("file", &format!("{of}: not written: {error}")),
            }
        }
    }

    /// Adds the rows that say what to do next.
    pub(super) fn advise(&self, page: &mut Page, outcome: &Outcome, passed: bool) {
        let descriptor = &self.registration.__descriptor;
        if page.elided {
            let mut whole = Page::whole();
            describe(&mut whole, &outcome.heading, &outcome.findings);
            let name = format!("{}.txt", store::file_name(&self.id()));
            let written = store::write_beside_binary(&name, whole.render(false).as_bytes());
            page.row(
                "in full",
                &written.map_or_else(
                    |error| format!("not written: {error}"),
                    |file| file.display().to_string(),
                ),
            );
        }
        if descriptor.should_fail && !passed {
            page.row("hint", "this test has `should_fail`, which passes only on a violation");
            if self.environment.settings.seed.and((descriptor.settings)().seed).is_some() {
                page.row("hint", "MT_SEED took the place of its own `seed`");
            }
        }
        let wraps = |add_one: fn(u8) -> u8| {
            panics::catch(|| add_one(std::hint::black_box(u8::MAX))).is_ok()
        };
        let is_blamed = matches!(outcome.verdict(), Verdict::Violated | Verdict::Panicked);
        if is_blamed && descriptor.overflow_probe.is_some_and(wraps) {
            page.row(
                "hint",
                "overflow checks are off, so the transform may have wrapped; try a debug build",
            );
        }
        if self.environment.errors.is_empty() && outcome.verdict() != Verdict::Held {
            let flags = [
                descriptor.ignore.then_some("--ignored"),
                descriptor.should_fail.then_some("--nocapture"),
            ];
            let flags: Vec<&str> = flags.into_iter().flatten().collect();
            page.row(
                "replay",
                &replay_command(
                    &self.variables(outcome),
                    &descriptor.build,
                    &self.target,
                    self.registration.test(),
                    &flags,
                ),
            );
        }
    }

    /// The variables that reproduce a failure: its token, or else the settings of the whole run.
    fn variables(&self, outcome: &Outcome) -> Vec<(&'static str, String)> {
        let set = &self.environment.settings;
        let is_one_case = outcome.verdict() != Verdict::Flaky && !outcome.findings.is_statistical();
        let token = outcome.replay().filter(|token| is_one_case && token.len() <= LONGEST_TOKEN);
        let mut variables = match token {
            Some(token) => vec![("MT_REPLAY", Some(token.to_owned()))],
            None => vec![
                ("MT_SEED", Some(self.seed.to_string())),
                (
                    "MT_CASES",
                    self.task
                        .sets_the_budget()
                        .then_some(outcome.cases())
                        .or(set.cases)
                        .map(|cases| cases.to_string()),
                ),
                ("MT_SHARD", self.shard()),
                ("MT_SELECT", set.select.map(|method| method.name().to_owned())),
            ],
        };
        variables.push(("MT_TIMEOUT", set.timeout.map(|time| time.as_secs_f64().to_string())));
        variables.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }
}
