//! Outcomes as JUnit XML: a suite for each test binary.

use std::time::Duration;

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::outcome::{Outcome, Verdict};
use crate::registry::{Id, Relation};

/// One that is `wanted` and has no outcome was interrupted.
pub fn xml(wanted: &[Relation], ignored: &[Relation], outcomes: &[Outcome]) -> Result<String> {
    let mut ids = Vec::from_iter(wanted.iter().chain(ignored).map(|relation| &relation.entry.id));
    ids.sort();
    let binary = |id: &Id| format!("{}::{}", id.package, id.target);
    let mut report = Report::new("cargo-mt");
    for group in ids.chunk_by(|a, b| binary(a) == binary(b)) {
        let mut suite = TestSuite::new(binary(group[0]));
        for &id in group {
            let outcome = outcomes.iter().find(|outcome| outcome.id == *id);
            let status = match outcome {
                Some(outcome) => status(outcome),
                None if ignored.iter().any(|it| it.entry.id == *id) => TestCaseStatus::skipped(),
                None => unfinished(),
            };
            let mut case = TestCase::new(&id.test, status);
            case.set_classname(binary(id))
                .set_time(Duration::from_secs_f64(outcome.map_or(0.0, |outcome| outcome.seconds)));
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}

fn unfinished() -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
    status.set_message("the run was interrupted before this relation had finished");
    status
}

fn status(outcome: &Outcome) -> TestCaseStatus {
    if outcome.passed {
        return TestCaseStatus::success();
    }
    let is_the_tests_fault = matches!(outcome.verdict, Verdict::Error | Verdict::Vacuous);
    let mut status = TestCaseStatus::non_success(if is_the_tests_fault {
        NonSuccessKind::Error
    } else {
        NonSuccessKind::Failure
    });
    // XML 1.0 has no way to write these two, and the library removes only control characters.
    let report = outcome.report.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    status
        .set_type(outcome.verdict.to_string())
        .set_message(report.lines().next().unwrap_or_default())
        .set_description(&report);
    status
}
