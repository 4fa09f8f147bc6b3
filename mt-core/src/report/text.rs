//! The report that a person reads.

use super::diff::diff;
use super::page::{Page, Tone, elide};
use super::remedies::{drawing_text, hint_text, unshrunk_text, vacuity_text};
use super::wording::plural;
use crate::choices::Recipe;
use crate::execute::{Call, Cause, Crash, Fault, Reached, Step, Trace, Verdict};
use crate::search::{Conclusion, Drawing, Failure, Findings, Hint, LEVEL, Reduction, Tally};
use crate::source::Origin;
use crate::statistics::binomial_interval;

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
        Conclusion::Error(message) => page.row("error", message),
        Conclusion::Failed(failures) => describe_failure(page, heading, &failures[0]),
    }
    page.gap();
    describe_statistics(page, findings);
    page.gap();
}

/// Writes a failure other than the first.
pub(crate) fn describe_other(page: &mut Page, heading: &Heading, failure: &Failure) {
    page.gap();
    page.line(Tone::Heading, &format!("another failure: {}", failure.verdict()));
    page.gap();
    describe_failure(page, heading, failure);
    page.gap();
}

fn describe_statistics(page: &mut Page, findings: &Findings) {
    let Findings { tally, tolerated, drawing, reached, .. } = findings;
    if let Some(share) = tolerated.filter(|_| tally.informative() > 0) {
        let cases = tally.informative();
        let (low, high) = binomial_interval(tally.violations, cases);
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        let rate = percent(tally.violations as f64 / cases as f64);
        let per_hundred = 100.0 * tally.violated_follow_ups as f64 / tally.follow_ups.max(1) as f64;
        let chance = tally.chance_of(tally.violations, share);
        page.row(
            "violations",
            &format!(
                "{} of {}: {rate} (95% interval {} to {})",
                tally.violations,
                plural(cases, "case"),
                percent(low),
                percent(high)
            ),
        );
        page.row("", &format!("{per_hundred:.1} per 100 follow-ups"));
        if tally.trivial > 0 {
            page.row("", &format!("{} left out", plural(tally.trivial, "trivial case")));
        }
        page.row("drawn", &drawing_text(*drawing));
        page.row(
            "tolerate",
            &format!("{share}, which gives as many with p = {chance:.1e}; the level is {LEVEL}"),
        );
    }
    if findings.features > 0 {
        page.row("reached", &plural(findings.features as u64, "feature"));
    }
    let line = |Reached { category, choices }: &Reached| {
        let choices: Vec<String> =
            choices.iter().map(|(choice, count)| format!("{choice} ({count})")).collect();
        format!("{category}: {}", choices.join(", "))
    };
    let reached = page.fit(&reached.iter().map(line).collect::<Vec<_>>().join("\n"));
    page.row("reached", &reached);
    if let Some(degrees) = tally.degrees {
        page.row("degree", &format!("least {:.3}, mean {:.3}", degrees.least, degrees.mean()));
    }
}

fn counts(Tally { cases, skipped, trivial, .. }: Tally) -> String {
    format!("{}, of which {trivial} trivial; {skipped} more skipped", plural(cases, "case"))
}

fn describe_failure(page: &mut Page, heading: &Heading, failure: &Failure) {
    let trace = &failure.evidence.trace;
    if let Some(index) = failure.evidence.recipe.as_ref().and_then(Recipe::listed) {
        let name = heading.source_names.get(index).filter(|name| !name.is_empty());
        page.row("listed", &name.map_or_else(|| format!("sources[{index}]"), |name| elide(name)));
    }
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
        Some(hint @ Hint::InputsVary) => hint_text(hint),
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
    match fault.map(|fault| &fault.cause) {
        Some(Cause::Violation { hint: Some(hint), .. }) => page.row("hint", hint),
        Some(Cause::Crash(_, last_words)) => {
            let last_words = page.fit(last_words);
            page.row("stderr", &last_words);
        }
        _ => {}
    }
}

fn explanation(Fault { step, cause, .. }: &Fault) -> Option<(&'static str, String)> {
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

/// Helps to see how outputs differ: in NaN, or in the first that is too long to compare by eye.
fn compare_outputs(page: &mut Page, trace: &Trace, fault: &Fault) {
    let Some(source) = trace.calls.get(trace.base).filter(|_| fault.verdict() == Verdict::Violated)
    else {
        return;
    };
    let has_nan = |call: &Call| call.output.as_ref().is_some_and(|out| out.line.contains("NaN"));
    if matches!(fault.cause, Cause::Violation { reason: None, .. })
        && trace.calls[trace.base..].iter().all(has_nan)
    {
        page.row("hint", "NaN is not `==` NaN; `relation = approx(0.0)` lets them match");
    }
    let compare = |(index, call): (usize, &Call)| {
        let lines = diff(call.expected.as_ref().or(source.output.as_ref())?, call.output.as_ref()?);
        let old = if call.expected.is_some() { "expected".into() } else { trace.label(trace.base) };
        (!lines.is_empty()).then(|| (format!("- {old}, + {}", trace.label(index)), lines))
    };
    if let Some((legend, lines)) =
        trace.calls.iter().enumerate().skip(trace.base + trace.sources()).find_map(compare)
    {
        page.gap();
        page.row("diff", &legend);
        page.toned_row("", lines.iter().map(|(tone, line)| (*tone, line.as_str())));
    }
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
