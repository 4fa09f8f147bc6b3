//! Runs a condition under each peer: seeded, silent, and saving nothing.

use std::panic::{self, AssertUnwindSafe};

use hegel::{HealthCheck, Hegel, TestCase, Verbosity};
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestRunner};
use quickcheck::{Gen, QuickCheck, Testable};

/// A seed, and a budget of cases unless the tool's default is wanted.
#[derive(Clone, Copy)]
pub struct Run {
    pub seed: u64,
    pub cases: Option<u64>,
}

impl Run {
    pub fn proptest<S: Strategy>(self, strategy: &S, holds: impl Fn(S::Value) -> bool) {
        let default = Config::default();
        let cases = self.cases.map_or(default.cases, |cases| cases as u32);
        let config = Config {
            cases,
            rng_seed: RngSeed::Fixed(self.seed),
            failure_persistence: None,
            max_local_rejects: u32::MAX,
            ..default
        };
        let _ = TestRunner::new(config).run(strategy, |value| {
            if holds(value) { Ok(()) } else { Err(TestCaseError::fail("")) }
        });
    }

    /// Collections are shorter than `size`, which by default is 100.
    pub fn quickcheck(self, size: usize, property: impl Testable) {
        let cases = self.cases.unwrap_or(100);
        let mut runner = QuickCheck::new()
            .rng(Gen::from_size_and_seed(size, self.seed))
            .tests(cases)
            .max_tests(100 * cases);
        let _ = runner.quicktest(property);
    }

    pub fn hegel(self, holds: impl Fn(&TestCase) -> bool) {
        let settings = hegel::Settings::new()
            .seed(Some(self.seed))
            .database(hegel::Database::Disabled)
            .print_blob(false)
            .verbosity(Verbosity::Quiet)
            .suppress_health_check(HealthCheck::all());
        let settings = self.cases.into_iter().fold(settings, hegel::Settings::test_cases);
        let test = |case: TestCase| assert!(holds(&case));
        let _ = panic::catch_unwind(AssertUnwindSafe(|| Hegel::new(test).settings(settings).run()));
    }
}
