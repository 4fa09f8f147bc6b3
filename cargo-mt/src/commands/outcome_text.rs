//! How the commands tell of outcomes.

use crate::outcome::Outcome;
use crate::table::count;

/// The report of each test that failed, and all warnings.
pub fn failures(outcomes: &[Outcome]) -> String {
    let reports = outcomes
        .iter()
        .filter(|outcome| !outcome.passed)
        .map(|outcome| format!("{}\n\n", outcome.report));
    let warnings = outcomes.iter().flat_map(|outcome| {
        outcome
            .warnings
            .iter()
            .map(|warning| format!("warning: {}: {warning}\n\n", outcome.id.test))
    });
    reports.chain(warnings).collect()
}

pub fn verdict_text(Outcome { verdict, passed, should_fail, .. }: &Outcome) -> String {
    match (passed, should_fail) {
        (true, true) => format!("{verdict}, as it should be"),
        (true, false) => verdict.to_string(),
        (false, true) => format!("{}, but should fail", verdict.to_string().to_uppercase()),
        (false, false) => verdict.to_string().to_uppercase(),
    }
}

pub fn totals(outcomes: &[Outcome], wanted: usize) -> String {
    let passed = outcomes.iter().filter(|outcome| outcome.passed).count();
    let unfinished = match wanted - outcomes.len() {
        0 => String::new(),
        unfinished => format!(", {unfinished} unfinished"),
    };
    format!(
        "\n{}: {passed} passed, {} failed{unfinished}",
        count(wanted, "relation"),
        outcomes.len() - passed
    )
}
