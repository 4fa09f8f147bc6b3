//! The statistical verdicts raise false alarms within their levels, and true ones nearly always.

use crate::simulation::{Die, violated_in};

/// So many sides that rolls hardly ever tie, which is the worst case for the test.
const MANY: u32 = 1 << 16;

/// Within three standard deviations of the count that this exact `chance` gives.
#[track_caller]
fn assert_near(alarms: u64, chance: f64, trials: u64) {
    let expected = chance * trials as f64;
    assert!((alarms as f64 - expected).abs() <= 3.0 * expected.sqrt(), "{alarms} for {expected}");
}

#[test]
#[ignore = "slow"]
fn tolerate_is_within_its_level_at_the_tolerated_rate() {
    // Of the 2^20 outcomes of twenty fair coins, 211 have 18 heads or more, and 1351 have 17 or more.
    let chance = 211.0 / f64::from(1 << 20);
    let alarms = violated_in(50).alarms(0.5, 20, 0..20_000);
    assert_near(alarms, chance, 20_000);
    assert!(violated_in(5).alarms(0.05, 100, 0..10_000) <= 10);
}

#[test]
fn tolerate_is_silent_below_the_tolerated_rate_and_sees_twice_that() {
    assert_eq!(violated_in(5).alarms(0.1, 1000, 0..100), 0);
    assert_eq!(violated_in(20).alarms(0.1, 1000, 0..100), 100);
}

#[test]
fn same_distribution_is_within_its_level() {
    // Ten and ten values are 7 or more apart in 2280 of their 184,756 orders, and 6 in over 5%.
    let alarms = Die { sides: MANY, repeat: 10, bias: 0 }.alarms(0.05, 10_000);
    assert_near(alarms, 2280.0 / 184_756.0, 10_000);
    for sides in [2, 6, MANY] {
        assert!(Die { sides, repeat: 30, bias: 0 }.alarms(0.05, 2000) <= 100, "{sides} sides");
    }
}

#[test]
fn same_distribution_sees_a_die_that_is_two_too_high() {
    assert_eq!(Die { sides: 6, repeat: 300, bias: 2 }.alarms(1e-6, 50), 50);
}
