//! Outcomes as JUnit XML: a suite for each test binary.

use std::time::Duration;

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::outcome::{Outcome, Verdict};

/// `outcomes` are in order.
pub fn xml(outcomes: &[Outcome]) -> Result<String> {
    let binary = |outcome: &Outcome| format!("{}::{}", outcome.id.package, outcome.id.target);
    let mut report = Report::new("cargo-mt");
    for group in outcomes.chunk_by(|a, b| binary(a) == binary(b)) {
        let mut suite = TestSuite::new(binary(&group[0]));
        for outcome in group {
            let mut case = TestCase::new(&outcome.id.test, status(outcome));
            case.set_classname(binary(outcome)).set_time(Duration::from_secs_f64(outcome.seconds));
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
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
