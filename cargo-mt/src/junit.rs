//! Outcomes as JUnit XML: a suite for each test binary.

use std::time::Duration;

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::outcome::{Outcome, Verdict};
use crate::registry::Id;

/// `wanted` are in order. One without an outcome was interrupted.
pub fn xml<'a>(wanted: impl Iterator<Item = &'a Id>, outcomes: &[Outcome]) -> Result<String> {
    let binary = |id: &Id| format!("{}::{}", id.package, id.target);
    let mut report = Report::new("cargo-mt");
    for group in Vec::from_iter(wanted).chunk_by(|a, b| binary(a) == binary(b)) {
        let mut suite = TestSuite::new(binary(group[0]));
        for &id in group {
            let outcome = outcomes.iter().find(|outcome| outcome.id == *id);
            let mut case = TestCase::new(&id.test, outcome.map_or_else(unfinished, status));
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
