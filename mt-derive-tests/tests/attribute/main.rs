//! The attribute's forms. Each relation here is itself a test; the hand-written tests assert what
//! the engine made of it.

mod actions;
mod batches;
mod concurrency;
mod defaults;
mod derives;
mod diagnoses;
mod false_passes;
mod forms;
mod frames;
mod inputs;
mod keys;
mod listed;
mod literals;
mod methods;
mod properties;
mod rates;
mod retries;
mod round_trips;
mod scopes;
mod selection;
mod sharing;
mod signatures;
mod syntax;
mod verdicts;

use mt_core::registry::{self, Registration};
use mt_core::{Outcome, Settings};

fn find(test: &str) -> &'static Registration {
    registry::iter()
        .find(|relation| relation.test() == test)
        .unwrap_or_else(|| panic!("no relation {test}"))
}

fn run(test: &str) -> Outcome {
    find(test).run_with(Settings::new().seed(1))
}

/// The shrunk source and follow-ups, joined by arrows.
fn shrunk(test: &str) -> String {
    let outcome = run(test);
    let source = outcome.source().unwrap_or_else(|| panic!("{outcome}"));
    format!("{source} -> {}", outcome.follow_ups().join(" -> "))
}

/// The names of the tests in a generated module.
fn names(module: &str) -> Vec<&'static str> {
    registry::iter()
        .filter_map(|relation| relation.test().strip_prefix(module)?.strip_prefix("::"))
        .collect()
}

#[track_caller]
fn assert_reports(test: &str, fragments: &[&str]) {
    let report = run(test).to_string();
    for fragment in fragments {
        assert!(report.contains(fragment), "`{fragment}` is not in:\n{report}");
    }
}
