//! The exact tests behind statistical verdicts.

use std::f64::consts::TAU;

/// The chance of `k` or more successes in `n` trials that each succeed with chance `p`.
pub(crate) fn binomial_tail(k: u64, n: u64, p: f64) -> f64 {
    if k == 0 || p >= 1.0 {
        return 1.0;
    } else if k > n || p <= 0.0 {
        return 0.0;
    }
    // Terms fall away from the mean, so the sum runs outwards on whichever side `k` is.
    if (k as f64) < n as f64 * p {
        return 1.0 - binomial_tail(n - k + 1, n, 1.0 - p);
    }
    let mut term = (ln_choose(n, k) + k as f64 * p.ln() + (n - k) as f64 * (-p).ln_1p()).exp();
    let mut sum = 0.0;
    for i in k..=n {
        sum += term;
        term *= (n - i) as f64 / (i + 1) as f64 * p / (1.0 - p);
        if term <= sum * f64::EPSILON {
            break;
        }
    }
    sum.min(1.0)
}

/// The 95% interval of Clopper and Pearson for the chance of success, after `k` in `n`.
pub(crate) fn binomial_interval(k: u64, n: u64) -> (f64, f64) {
    let lower = |k: u64| {
        let halve = |(low, high): (f64, f64), _| match low.midpoint(high) {
            middle if binomial_tail(k, n, middle) < 0.025 => (middle, high),
            middle => (low, middle),
        };
        (0..50).fold((0.0, 1.0), halve).0
    };
    (lower(k), 1.0 - lower(n - k))
}

/// The chance that two samples of `n` from one distribution are at some point `gap` or more values
/// apart, in the two-sample test of Kolmogorov and Smirnov. It is twice the exact one-sided chance
/// of Gnedenko and Korolyuk, so never too low; ties lower the true chance further.
pub(crate) fn kolmogorov_smirnov(gap: u64, n: u64) -> f64 {
    let one_sided: f64 = (0..gap).map(|i| (n - i) as f64 / (n + i + 1) as f64).product();
    (2.0 * one_sided).min(1.0)
}

fn ln_choose(n: u64, k: u64) -> f64 {
    // A campaign has millions of cases, and from here on Stirling's series is as exact as the sum.
    if k.min(n - k) > 1000 {
        let ln_factorial = |x: f64| x * x.ln() - x + 0.5 * (TAU * x).ln() + 1.0 / (12.0 * x);
        return ln_factorial(n as f64) - ln_factorial(k as f64) - ln_factorial((n - k) as f64);
    }
    (0..k.min(n - k)).map(|i| ((n - i) as f64 / (i + 1) as f64).ln()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tail_of_a_billion_trials_is_that_of_the_normal_curve() {
        let two_deviations = 500_000_000 + 31_623;
        assert!((binomial_tail(two_deviations, 1_000_000_000, 0.5) - 0.02275).abs() < 1e-4);
        assert_eq!(binomial_tail(900_000_000, 1_000_000_000, 0.5), 0.0);
    }

    #[test]
    fn a_tail_is_the_sum_of_its_terms() {
        // Of the 1024 outcomes of ten fair coins.
        for (k, outcomes) in [(0, 1024), (2, 1013), (5, 638), (8, 56), (10, 1), (11, 0)] {
            assert!((binomial_tail(k, 10, 0.5) * 1024.0 - f64::from(outcomes)).abs() < 1e-9, "{k}");
        }
        assert!((binomial_tail(1, 1_000_000, 1e-6) - (1.0 - (-1f64).exp())).abs() < 1e-6);
    }

    #[test]
    fn an_interval_at_the_edge_has_its_closed_form() {
        let (low, high) = binomial_interval(0, 20);
        assert!(low == 0.0 && (high - (1.0 - 0.025f64.powf(0.05))).abs() < 1e-9);
        assert!((binomial_interval(20, 20).0 - (1.0 - high)).abs() < 1e-9);
    }

    #[test]
    fn two_of_the_twenty_orders_of_three_and_three_part_them_fully() {
        assert!((kolmogorov_smirnov(3, 3) - 0.1).abs() < 1e-12);
    }
}
