//! The report that a person reads.

use super::diff::diff;
use super::page::{Page, Tone, elide};
use super::remedies::{drawing_text, hint_text, unshrunk_text, vacuity_text};
use super::rounding;
use super::statistics::describe_statistics;
use super::wording::plural;
use crate::execute::{Call, Cause, Crash, Evidence, Fault, Shown, Step, Trace, Verdict};
use crate::search::{
    Conclusion, Drawing, Failure, Findings, Hint, Plan, Reduction, Tally, Violation,
};
use crate::source::Origin;

/// What a report says of the relation itself.
#[derive(Clone, Debug)]
pub(crate) struct Heading {
    /// The test's name, and where its attribute is.
    pub title: Option<String>,
    pub function: &'static str,
    pub follow_up_function: &'static str,
    /// Of the listed sources. Where one is missing or empty, its position stands for it.
    pub source_names: &'static [&'static str],
    /// The attribute's keys that explain a failure, as they were written.
    pub keys: &'static [(&'static str, &'static str)],
}

impl Heading {
    /// That of a case's source, if it is listed.
    pub fn name_of(&self, Evidence { recipe, trace }: &Evidence) -> Option<String> {
        let index = recipe.as_ref()?.listed()?;
        let written = self.source_names.get(index).filter(|name| !name.is_empty());
        let name = trace.name.as_deref().or(written.copied());
        Some(name.map_or_else(|| format!("sources[{index}]"), str::to_owned))
    }
}

/// Writes the verdict, the relation and the failing case.
pub(crate) fn describe(page: &mut Page, heading: &Heading, findings: &Findings) {
    let verdict = findings.verdict();
    let title = heading.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
    let tone = if verdict == Verdict::Held { Tone::Label } else { Tone::Heading };
    page.line(tone, &format!("metamorphic relation {verdict}{title}"));
    page.gap();
    for (key, text) in heading.keys {
        let text = page.fit(text);
        page.row(key, &text);
    }
    page.gap();

    match &findings.conclusion {
        Conclusion::Held => {
            page.row("checked", &counts(findings.tally));
            if let Drawing::Exhaustive(_) = findings.drawing {
                page.row("covered", &drawing_text(findings.drawing));
            }
        }
        Conclusion::Vacuous(vacuity) => {
            page.row("checked", &counts(findings.tally));
            page.row("hint", vacuity_text(*vacuity));
        }
        Conclusion::Unsteady => {
            page.row("checked", &counts(findings.tally));
            page.row(
                "hint",
                "no failure repeated, but more than a tenth of the cases needed `retry`",
            );
        }
        Conclusion::Error(message) => page.row("error", message),
        Conclusion::Failed(failures) => describe_failure(page, heading, &failures[0]),
    }
    page.gap();
    describe_statistics(page, findings);
    page.gap();
    describe_violations(page, heading, findings);
    page.gap();
}

fn describe_violations(page: &mut Page, heading: &Heading, findings: &Findings) {
    let shown = &findings.violating[..findings.violating.len().min(Plan::VIOLATIONS_SHOWN)];
    for (rank, Violation { number, reason, evidence, .. }) in (1..).zip(shown) {
        page.gap();
        let name = heading.name_of(evidence).unwrap_or_else(|| format!("case {number}"));
        page.row(&format!("worst {rank}"), &elide(&name));
        describe_run(page, heading, &evidence.trace, None);
        let reason = page.fit(reason.as_deref().unwrap_or_default());
        page.row("reason", &reason);
    }
    if findings.rate.is_some() && findings.tally.violations > shown.len() as u64 {
        page.gap();
        let more = findings.tally.violations - shown.len() as u64;
        page.row("and", &format!("{more} more, which `cargo mt report` and the result file show"));
    }
}

/// Writes a failure other than the first.
pub(crate) fn describe_other(page: &mut Page, heading: &Heading, failure: &Failure) {
    page.gap();
    page.line(Tone::Heading, &format!("another failure: {}", failure.verdict()));
    page.gap();
    describe_failure(page, heading, failure);
    page.gap();
}

fn counts(Tally { cases, skipped, trivial, .. }: Tally) -> String {
    format!("{}, of which {trivial} trivial; {skipped} more skipped", plural(cases, "case"))
}

fn describe_failure(page: &mut Page, heading: &Heading, failure: &Failure) {
    let trace = &failure.evidence.trace;
    page.row("listed", &elide(&heading.name_of(&failure.evidence).unwrap_or_default()));
    let Some((other_fault, other_trace)) = &failure.other_run else {
        describe_run(page, heading, trace, Some(&failure.fault));
        page.row("hint", failure.hint.map_or("", hint_text));
        return match failure.reduction.as_deref() {
            Some(Reduction { fault, evidence, .. })
                if evidence.trace.source() != trace.source() =>
            {
                page.gap();
                page.row(
                    "reduced",
                    "to a source that you did not list, and that fails in the same way:",
                );
                describe_run(page, heading, &evidence.trace, Some(fault));
                compare_outputs(page, &evidence.trace, fault)
            }
            _ => compare_outputs(page, trace, &failure.fault),
        };
    };
    for (label, trace, fault) in [
        ("first run", trace, Some(&failure.fault)),
        ("second run", other_trace, other_fault.as_ref()),
    ] {
        page.row(label, &fault.map_or(Verdict::Held, Fault::verdict).to_string());
        describe_run(page, heading, trace, fault);
        page.gap();
    }
    let hint = match failure.hint {
        Some(hint @ (Hint::InputsVary | Hint::OnlyTogether)) => hint_text(hint),
        _ => "the same input gave two results; look for global state, a clock or hash order",
    };
    page.row("hint", hint);
}

fn describe_run(page: &mut Page, heading: &Heading, trace: &Trace, fault: Option<&Fault>) {
    let mut text = |(index, call): (usize, &Call)| {
        let function =
            if index < trace.sources() { heading.function } else { heading.follow_up_function };
        format!("{function}({})", page.fit(&call.arguments.join(", ")))
    };
    let texts: Vec<String> = trace.calls.iter().enumerate().map(&mut text).collect();
    // The outputs line up, unless that would push them far to the right.
    let widths = texts.iter().map(|text| text.chars().count());
    let width = widths.max().filter(|&width| width <= 60).unwrap_or(0);

    for (index, (call, text)) in trace.calls.iter().zip(&texts).enumerate() {
        let ending = match (&call.output, fault) {
            (Some(output), _) => format!("  =  {}", page.fit(&output.line)),
            (None, Some(Fault { step: Step::Function(failed), cause, .. }))
                if trace.base + failed == index =>
            {
                match cause {
                    Cause::Hang(_) => "  did not return".into(),
                    Cause::Crash(Crash::Exit, _) => "  exited".into(),
                    Cause::Crash(Crash::Signal(_), _) => "  crashed".into(),
                    Cause::Crash(..) => "  aborted".into(),
                    _ => "  panicked".into(),
                }
            }
            _ => String::new(),
        };
        let link = call.link.map(|link| format!("  (by {link})")).unwrap_or_default();
        page.row(&trace.label(index), format!("{text:<width$}{ending}{link}").trim_end());
        if let Some(expected) = &call.expected {
            let expected = page.fit(&expected.line);
            page.row("expected", &expected);
        }
        for given in trace.givens.iter().filter(|given| given.call + trace.sources() == index + 1) {
            let value = page.fit(&given.value);
            page.row("given", &format!("{} = {value}", given.name));
        }
    }
    if let Some((label, text)) = fault.and_then(explanation) {
        let text = page.fit(&text);
        page.row(label, &text);
    }
    match fault.map(|fault| (&fault.cause, fault.step)) {
        Some((Cause::Violation { hint: Some(hint), .. }, _)) => page.row("hint", hint),
        Some((Cause::Panic(panic), Step::Transform)) if !panic.is_misuse => page.row(
            "hint",
            "if the transform is not meant for this source, rule it out with `input` or `assume`",
        ),
        Some((Cause::Crash(_, last_words), _)) => {
            let last_words = page.fit(last_words);
            page.row("stderr", &last_words);
        }
        _ => {}
    }
}

pub(super) fn explanation(Fault { step, cause, .. }: &Fault) -> Option<(&'static str, String)> {
    Some(match (cause, step) {
        (Cause::Violation { reason, .. }, _) => ("reason", reason.clone()?),
        (Cause::FollowUpError, _) => {
            ("reason", "the source succeeded, but the follow-up did not".into())
        }
        (Cause::SourceError, _) => (
            "reason",
            "the function gave an error; if it may turn such a source down, add `skip_errors`"
                .into(),
        ),
        (Cause::Panic(panic), _) if panic.is_misuse => ("error", panic.to_string()),
        (Cause::Panic(panic), Step::Function(_)) => ("panic", panic.to_string()),
        (Cause::Panic(panic), Step::NestedCall) => ("panic", format!("{step} panicked: {panic}")),
        (Cause::Panic(panic), Step::Relation) if panic.is_assertion() => {
            ("reason", panic.to_string())
        }
        (Cause::Panic(panic), _) => ("error", format!("{step} panicked: {panic}")),
        (Cause::Hang(limit), _) => (
            "timeout",
            format!(
                "{step} was still running after {limit:?}; if it is only slow, raise `timeout`"
            ),
        ),
        (Cause::Crash(crash, _), _) => ("crash", format!("{step} {crash}")),
    })
}

/// Helps to see how outputs differ: in NaN, in rounding, or in the first that is too long to compare by eye.
fn compare_outputs(page: &mut Page, trace: &Trace, fault: &Fault) {
    let Some(source) = trace.calls.get(trace.base).filter(|_| fault.verdict() == Verdict::Violated)
    else {
        return;
    };
    let has_nan = |call: &Call| call.output.as_ref().is_some_and(|out| out.line.contains("NaN"));
    let follow_ups = || trace.calls.iter().enumerate().skip(trace.base + trace.sources());
    let is_rounded = |(_, call): (usize, &Call)| {
        outputs(source, call).is_some_and(|(old, new)| rounding::may_explain(&old.line, &new.line))
    };
    if let Cause::Violation { reason: None, .. } = fault.cause {
        if trace.calls[trace.base..].iter().all(has_nan) {
            page.row("hint", "NaN is not `==` NaN; `relation = approx(0.0)` lets them match");
        } else if follow_ups().len() > 0 && follow_ups().all(is_rounded) {
            page.row("hint", "this may be rounding; to allow for that, write `relation = approx(1e-6)` or the like");
        }
    }
    let compare = |(index, call): (usize, &Call)| {
        let (old, new) = outputs(source, call)?;
        let lines = diff(old, new);
        let old = if call.expected.is_some() { "expected".into() } else { trace.label(trace.base) };
        (!lines.is_empty()).then(|| (format!("- {old}, + {}", trace.label(index)), lines))
    };
    if let Some((legend, lines)) = follow_ups().find_map(compare) {
        page.gap();
        page.row("diff", &legend);
        page.toned_row("", lines.iter().map(|(tone, line)| (*tone, line.as_str())));
    }
}

/// What a follow-up's output was compared with, and that output.
fn outputs<'a>(source: &'a Call, follow_up: &'a Call) -> Option<(&'a Shown, &'a Shown)> {
    follow_up.expected.as_ref().or(source.output.as_ref()).zip(follow_up.output.as_ref())
}

/// How the failure was found and shrunk.
pub(crate) fn closing_line(failure: &Failure) -> String {
    let mut line = match &failure.origin {
        Origin::Search => format!("found at case {}", failure.number),
        Origin::Saved(name) => format!("found by the saved case {name}"),
        Origin::Replay => "replayed from a token".to_owned(),
    };
    if failure.shrink_calls > 0 {
        line += &format!(", shrunk in {}", plural(failure.shrink_calls, "run"));
    }
    if let Some(cause) = failure.unshrunk {
        line += &format!(" (shrinking was cut short: {})", unshrunk_text(cause));
    }
    line
}
