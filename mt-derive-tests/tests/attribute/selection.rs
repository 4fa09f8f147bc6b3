//! `select` and `categories`.

use mt_core::{Settings, Verdict, metamorphic};

use crate::{assert_reports, find, run, shrunk};

macro_rules! under_each_selection {
    ($($name:ident: $select:expr),*) => {
        $(#[metamorphic(name = $name, select = $select, input = vecs(0..1000, ..20), sources = [[1, 2]], assume = |xs| xs.len() != 1,
            categories(len = |xs| xs.len() / 5), given(k = 1..9), transform = |mut xs, #[rng] rng| { xs.insert(rng.draw(0..=xs.len()), k); xs },
            expect = |sum| sum + k, should_fail, seed = 1)])*
        fn capped_sum(xs: &[u32]) -> u32 {
            xs.iter().sum::<u32>().min(2500)
        }

        $(#[metamorphic(name = $name, select = $select, input = 0..100, assume = |n| n < 50, transform = negate(), seed = 1)])*
        fn size(n: i32) -> i32 {
            assert!(n < 50);
            n.abs()
        }
    };
}
under_each_selection!(random: random(), adaptive: adaptive(), max_min: max_min().candidates(3), max_sum: max_sum().aging(9));

#[test]
fn seeds_shrinking_replay_and_assume_work_under_every_selection() {
    for name in ["random", "adaptive", "max_min", "max_sum"] {
        let test = format!("selection::capped_sum_metamorphic::{name}");
        let (first, again) = (run(&test), run(&test));
        assert_eq!(first.to_string(), again.to_string());
        assert_eq!(shrunk(&test), "[495, 999, 999] -> [8, 495, 999, 999]");
        assert_eq!(
            find(&test).run_with(Settings::new().replay(first.replay().unwrap())).source(),
            first.source()
        );

        let held = run(&format!("selection::size_metamorphic::{name}"));
        assert!(
            held.verdict() == Verdict::Held && held.cases() == 1000 && held.skipped() > 300,
            "{held}"
        );
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Band {
    Low,
    High,
}

#[metamorphic(name = even, input = (0..100, any()), transform = identity(), select = max_sum().candidates(200), cases = 100,
    categories(band = |n, _| if n < 95 { Band::Low } else { Band::High }, flag = |_, flag| flag))]
#[metamorphic(name = own, transform = identity(), select = max_min().distance(|a, b| f64::from(a.0.abs_diff(b.0))), cases = 100)]
#[metamorphic(name = nan, transform = identity(), select = adaptive().distance(|_, _| f64::NAN), ignore)]
#[metamorphic(name = panics, transform = identity(), select = max_sum().distance(|_, _| panic!("oops")), ignore)]
#[metamorphic(name = no_candidates, transform = identity(), select = max_min().candidates(0), ignore)]
#[metamorphic(name = bad_category, transform = identity(), select = max_sum(), categories(k = |n, _| [0][usize::from(n)]), ignore)]
#[metamorphic(name = never, transform = identity(), select = adaptive(), assume = |_| false, cases = 20, ignore)]
fn tariff(n: u8, flag: bool) -> u8 {
    if flag { n } else { 0 }
}

#[test]
fn max_sum_evens_out_the_choices_and_the_result_shows_them() {
    let outcome = run("selection::tariff_metamorphic::even");
    let expected =
        [("band", "High", 50), ("band", "Low", 50), ("flag", "false", 50), ("flag", "true", 50)];
    assert_eq!(Vec::from_iter(outcome.reached()), expected);
    assert_reports(
        "selection::tariff_metamorphic::even",
        &["reached     band: High (50), Low (50)"],
    );
}

#[test]
fn nonsense_gets_a_clear_error() {
    let faults = [
        ("nan", "gave NaN"),
        ("panics", "distance of `select` panicked: oops"),
        ("no_candidates", "0 candidates"),
        ("bad_category", "`categories` panicked"),
    ];
    for (test, message) in faults {
        assert_reports(
            &format!("selection::tariff_metamorphic::{test}"),
            &["relation error", message],
        );
    }
    assert_eq!(run("selection::tariff_metamorphic::never").verdict(), Verdict::Vacuous);
}
