//! The result of a run, as a value.

use std::fmt;

use crate::execute::Verdict;
use crate::report::{Heading, Page, Tone, closing_line, describe, describe_other, warning_text};
use crate::search::{Findings, Plan};
use crate::settings::Settings;
use crate::store::token;

/// What a run found. It prints as the report that a failing test shows.
///
/// ```
/// # use mt_core::prelude::*;
/// let outcome = Check::new(any(), shift(1), |n: u32| n / 100, equal()).run();
///
/// assert_eq!(outcome.verdict(), Verdict::Violated);
/// assert!(outcome.source().unwrap().ends_with("99"));
/// assert!(outcome.to_string().starts_with("metamorphic relation violated"));
/// ```
#[derive(Clone)]
#[must_use = "an outcome does not fail a test by itself; check its verdict"]
pub struct Outcome {
    heading: Heading,
    findings: Findings,
    seed: u64,
    replay: Option<String>,
    source: Option<String>,
    follow_ups: Vec<String>,
    reduced: Option<String>,
}

impl Outcome {
    /// `relation` is the name that its tokens carry.
    fn new(relation: &str, heading: Heading, seed: u64, findings: Findings) -> Self {
        let evidence = findings.failure().map(|failure| &failure.evidence);
        let reduction = findings.failure().and_then(|failure| failure.reduction.as_ref());
        Self {
            heading,
            seed,
            replay: findings.failure().and_then(|failure| token::of_failure(relation, failure)),
            source: evidence.and_then(|evidence| evidence.trace.source()),
            follow_ups: evidence.map(|evidence| evidence.trace.follow_ups()).unwrap_or_default(),
            reduced: reduction.and_then(|reduction| reduction.evidence.trace.source()),
            findings,
        }
    }

    /// Plans a run from settings that a caller passed, for whom another relation's token is an error.
    pub(crate) fn of_run(
        relation: &str,
        heading: Heading,
        settings: &Settings,
        run: impl FnOnce(&Plan) -> Findings,
    ) -> Self {
        let plan = Plan::new(settings);
        let findings = match settings.replay.as_deref().map(|token| token::decode(relation, token))
        {
            None => run(&plan),
            Some(Ok(replay @ Some(_))) => run(&Plan { replay, ..plan.clone() }),
            Some(Ok(None)) => Findings::error("the replay token is for another relation".into()),
            Some(Err(fault)) => Findings::error(format!("the replay token {fault}")),
        };
        Self::new(relation, heading, plan.seed, findings)
    }

    /// How the run ended.
    pub fn verdict(&self) -> Verdict {
        self.findings.verdict()
    }

    /// The seed of the run.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many cases were checked, the failing one included, shrinking aside.
    pub fn cases(&self) -> u64 {
        self.findings.tally.cases
    }

    /// How many more were skipped, as by `assume`, a `filter` or an overflow in a transform.
    pub fn skipped(&self) -> u64 {
        self.findings.tally.skipped
    }

    /// How many of the checked cases had only follow-ups equal to their source.
    pub fn trivial(&self) -> u64 {
        self.findings.tally.trivial
    }

    /// How many of the checked cases violated the relation.
    pub fn violations(&self) -> u64 {
        self.findings.tally.violations
    }

    /// Under `retry`, the cases that failed or had an error at first, and then did not.
    pub fn unsteady(&self) -> u64 {
        self.findings.tally.unsteady
    }

    /// The least degree of any case, if the relation is graded.
    pub fn least_degree(&self) -> Option<f64> {
        self.findings.tally.degrees.map(|degrees| degrees.least)
    }

    /// The mean degree of the cases, if the relation is graded.
    pub fn mean_degree(&self) -> Option<f64> {
        self.findings.tally.degrees.map(|degrees| degrees.mean())
    }

    /// Each choice that the cases reached, as its category, its `Debug` text and its count of cases.
    pub fn reached(&self) -> impl Iterator<Item = (&str, &str, u64)> {
        self.findings.categories.iter().flat_map(|reached| {
            reached
                .choices
                .iter()
                .map(|(choice, cases)| (reached.category, choice.as_str(), *cases))
        })
    }

    /// The number of the first failing case, counted from 1.
    pub fn first_failure(&self) -> Option<u64> {
        self.findings.failure().map(|failure| failure.number)
    }

    /// How many cases were run while shrinking.
    pub fn shrink_calls(&self) -> u64 {
        self.findings.failure().map_or(0, |failure| failure.shrink_calls)
    }

    /// The shrunk source as one line of `Debug` text: a tuple, for several arguments or sources.
    pub fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    /// The follow-ups of the shrunk source, in the same form.
    pub fn follow_ups(&self) -> &[String] {
        &self.follow_ups
    }

    /// If that source is a listed one, what was left of it after shrinking, in the same form.
    ///
    /// ```
    /// # use mt_core::prelude::*;
    /// let check = Check::property(any(), |text: String| text, |text| !text.contains('!'));
    /// let outcome = check.sources(["Hello!".into()]).run();
    /// assert_eq!(outcome.source(), Some(r#""Hello!""#));
    /// assert_eq!(outcome.reduced_source(), Some(r#""!""#));
    /// ```
    pub fn reduced_source(&self) -> Option<&str> {
        self.reduced.as_deref()
    }

    /// The token with which [`Settings::replay`] runs the failing case again.
    pub fn replay(&self) -> Option<&str> {
        self.replay.as_deref()
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut page = Page::default();
        describe(&mut page, &self.heading, &self.findings);
        for (index, failure) in self.findings.failures().iter().enumerate() {
            if index > 0 {
                describe_other(&mut page, &self.heading, failure);
            }
            page.line(Tone::Plain, &format!("  {}", closing_line(failure)));
        }
        for warning in &self.findings.warnings {
            page.row("note", &warning_text(warning, &self.findings.tally));
        }
        page.row("seed", &self.seed.to_string());
        f.write_str(&page.render(false))
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outcome")
            .field("verdict", &self.verdict())
            .field("seed", &self.seed)
            .field("cases", &self.cases())
            .field("source", &self.source)
            .field("follow_ups", &self.follow_ups)
            .finish_non_exhaustive()
    }
}
