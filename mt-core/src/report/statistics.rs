//! The rows of a report that speak of all its cases.

use super::page::Page;
use super::remedies::drawing_text;
use super::wording::plural;
use crate::execute::{Rate, Reached};
use crate::search::{Findings, LEVEL};
use crate::statistics::binomial_interval;

pub(super) fn describe_statistics(page: &mut Page, findings: &Findings) {
    let Findings { tally, rate, categories, frames, unsteady, .. } = findings;
    if let Some(rate) = rate.filter(|_| tally.informative() > 0) {
        describe_rate(page, findings, rate);
    }
    if rate.is_some() && tally.panicked > 0 {
        page.row("panicked", &format!("{}, left out of the rate", plural(tally.panicked, "case")));
        let sources = page.fit(&findings.panicking.join("\n"));
        page.row("", &sources);
    }
    if tally.unsteady > 0 {
        page.row(
            "unsteady",
            &format!("{} of {}, such as:", tally.unsteady, plural(tally.cases, "case")),
        );
        for (source, what) in unsteady {
            let line = page.fit(&format!("{source}: {what}"));
            page.row("", &line);
        }
    }
    if findings.features > 0 {
        page.row("reached", &plural(findings.features as u64, "feature"));
    }
    let line = |Reached { category, choices }: &Reached| {
        format!("{category}: {}", with_counts(choices).join(", "))
    };
    let reached = page.fit(&categories.iter().map(line).collect::<Vec<_>>().join("\n"));
    page.row("reached", &reached);
    if !frames.is_empty() {
        let reached = frames.iter().filter(|(_, cases)| *cases > 0).count();
        page.row("frames", &format!("{reached} of {} reached", frames.len()));
        let each = page.fit(&with_counts(frames).join("\n"));
        page.row("", &each);
    }
    if let Some(degrees) = tally.degrees {
        page.row("degree", &format!("least {:.3}, mean {:.3}", degrees.least, degrees.mean()));
    }
}

fn describe_rate(page: &mut Page, Findings { tally, drawing, .. }: &Findings, rate: Rate) {
    let (violations, cases) = (tally.violations, tally.informative());
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let mut line = format!(
        "{violations} of {}: {}",
        plural(cases, "case"),
        percent(violations as f64 / cases as f64)
    );
    let mut limit = rate.share().to_string();
    if let Rate::Tolerate(share) = rate {
        let ((low, high), chance) =
            (binomial_interval(violations, cases), tally.chance_of(violations, share));
        line += &format!(" (95% interval {} to {})", percent(low), percent(high));
        limit += &format!(", which gives as many with p = {chance:.1e}; the level is {LEVEL}");
    }
    page.row("violations", &line);
    let per_hundred = 100.0 * tally.violated_follow_ups as f64 / tally.follow_ups.max(1) as f64;
    page.row("", &format!("{per_hundred:.1} per 100 follow-ups"));
    if tally.trivial > 0 {
        page.row("", &format!("{} left out", plural(tally.trivial, "trivial case")));
    }
    page.row("drawn", &drawing_text(*drawing));
    page.row(rate.key(), &limit);
}

fn with_counts(choices: &[(String, u64)]) -> Vec<String> {
    choices.iter().map(|(choice, count)| format!("{choice} ({count})")).collect()
}
