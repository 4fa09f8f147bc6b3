//! The report that a person reads.

use super::diff::diff;
use super::page::{Page, Tone};
use super::wording::plural;
use crate::runner::{
    Call, Cause, Conclusion, Failure, Fault, Findings, Given, LEVEL, Note, Origin, Reached, Step,
    Tally, Trace, Verdict,
};
use crate::statistics::{binomial_interval, binomial_tail};

/// What a report says of the relation itself.
#[derive(Clone, Debug)]
pub(crate) struct Heading {
    /// The test's name, and where its attribute is.
    pub title: Option<String>,
    pub function: &'static str,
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
        Conclusion::Held => page.row("checked", &counts(findings.tally)),
        Conclusion::Vacuous(hint) => {
            page.row("checked", &counts(findings.tally));
            page.row("hint", hint);
        }
        Conclusion::Error(message) => page.row("error", message),
        Conclusion::Failed(failure) => describe_failure(page, heading, failure),
    }
    page.gap();
    describe_statistics(page, findings);
    page.gap();
}

fn describe_statistics(page: &mut Page, Findings { tally, tolerated, reached, .. }: &Findings) {
    if let Some(share) = tolerated.filter(|_| tally.cases > 0) {
        let (low, high) = binomial_interval(tally.violations, tally.cases);
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        let rate = percent(tally.violations as f64 / tally.cases as f64);
        let per_hundred = 100.0 * tally.violated_follow_ups as f64 / tally.follow_ups.max(1) as f64;
        let chance = binomial_tail(tally.violations, tally.cases, share);
        page.row(
            "violations",
            &format!(
                "{} of {}: {rate} (95% interval {} to {})",
                tally.violations,
                plural(tally.cases, "case"),
                percent(low),
                percent(high)
            ),
        );
        page.row("", &format!("{per_hundred:.1} per 100 follow-ups"));
        page.row(
            "tolerate",
            &format!("{share}, which gives as many with p = {chance:.1e}; the level is {LEVEL}"),
        );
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
    let Some((other_fault, other_trace)) = &failure.other_run else {
        describe_run(page, heading, trace, Some(&failure.fault));
        return compare_outputs(page, trace, &failure.fault);
    };
    for (label, trace, fault) in [
        ("first run", trace, Some(&failure.fault)),
        ("second run", other_trace, other_fault.as_ref()),
    ] {
        page.row(label, &fault.map_or(Verdict::Held, Fault::verdict).to_string());
        describe_run(page, heading, trace, fault);
        page.gap();
    }
    page.row(
        "hint",
        "the same input gave two results; look for global state, a clock or hash order",
    );
}

fn describe_run(page: &mut Page, heading: &Heading, trace: &Trace, fault: Option<&Fault>) {
    let other =
        heading.keys.iter().find(|(key, _)| *key == "follow_up").map(|(_, function)| *function);
    let mut text = |(index, call): (usize, &Call)| {
        let function = other.filter(|_| index >= trace.sources()).unwrap_or(heading.function);
        format!("{function}({})", page.fit(&call.arguments.join(", ")))
    };
    let texts: Vec<String> = trace.calls.iter().enumerate().map(&mut text).collect();
    // The outputs line up, unless that would push them far to the right.
    let widths = texts.iter().map(|text| text.chars().count());
    let width = widths.max().filter(|&width| width <= 60).unwrap_or(0);

    for (index, (call, text)) in trace.calls.iter().zip(&texts).enumerate() {
        let ending = match (&call.output, fault) {
            (Some(output), _) => format!("  =  {}", page.fit(&output.line)),
            (None, Some(Fault { step: Step::Function(failed), cause }))
                if trace.base + failed == index =>
            {
                match cause {
                    Cause::Hang(_) => "  did not return".into(),
                    Cause::Abort => "  aborted".into(),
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
        for Given { name, value, .. } in
            trace.givens.iter().filter(|given| given.call + trace.sources() == index + 1)
        {
            let value = page.fit(value);
            page.row("given", &format!("{name} = {value}"));
        }
    }
    if let Some((label, text)) = fault.and_then(explanation) {
        let text = page.fit(&text);
        page.row(label, &text);
    }
}

fn explanation(Fault { step, cause }: &Fault) -> Option<(&'static str, String)> {
    Some(match (cause, step) {
        (Cause::Violation(reason), _) => ("reason", reason.clone()?),
        (Cause::Panic(panic), _) if panic.is_misuse => ("error", panic.to_string()),
        (Cause::Panic(panic), Step::Function(_)) => ("panic", panic.to_string()),
        (Cause::Panic(panic), Step::Relation) if !panic.is_overflow() => {
            ("reason", panic.to_string())
        }
        (Cause::Panic(panic), _) => ("error", format!("{step} panicked: {panic}")),
        (Cause::Hang(limit), _) => (
            "timeout",
            format!(
                "{step} was still running after {limit:?}; if it is only slow, raise `timeout`"
            ),
        ),
        (Cause::Abort, _) => {
            ("abort", format!("{step} overflowed its stack or aborted the process"))
        }
    })
}

/// Helps to see how outputs differ: in NaN, or in the first that is too long to compare by eye.
fn compare_outputs(page: &mut Page, trace: &Trace, fault: &Fault) {
    let Some(source) = trace.calls.get(trace.base).filter(|_| fault.verdict() == Verdict::Violated)
    else {
        return;
    };
    let has_nan = |call: &Call| call.output.as_ref().is_some_and(|out| out.line.contains("NaN"));
    if matches!(fault.cause, Cause::Violation(None))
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
pub(crate) fn closing_line(findings: &Findings) -> Option<String> {
    let failure = findings.failure()?;
    let mut line = match &failure.origin {
        Origin::Search => format!("found at case {}", findings.first_failure()?),
        Origin::Saved(name) => format!("found by the saved case {name}"),
        Origin::Replay => "replayed from a token".to_owned(),
    };
    if failure.shrink_calls > 0 {
        line += &format!(", shrunk in {}", plural(failure.shrink_calls, "run"));
    }
    if let Some(cause) = failure.cut_short {
        line += &format!(" (shrinking was cut short: {cause})");
    }
    Some(line)
}

pub(crate) fn note_text(note: &Note, tally: Tally) -> String {
    let cases = plural(tally.cases, "case");
    match note {
        Note::StoppedEarly(time) => {
            format!("stopped after {time:?} and {cases}; set `cases` or MT_CASES to run more")
        }
        Note::ManySkips => format!("stopped after {cases}, because {} were skipped", tally.skipped),
        Note::Blank(count) => format!(
            "the outputs were NaN in {count} of {cases}, and `approx` lets NaN match NaN; narrow `input`, or mend the function"
        ),
        Note::Same => format!(
            "every output of {cases} was the same; choose other sources with `input`, or write `relation = equal()` if that is intended"
        ),
        Note::Stale(name) => format!(
            "{name} no longer replays as saved: the generators have changed; delete it if that is intended"
        ),
        Note::SelectionGaveWay => "the selected sources were nearly all skipped, so the rest were taken at random; narrow `input`".into(),
        Note::ReplayHeld(_) => "the replayed case holds; unset MT_REPLAY to run the others".into(),
    }
}
