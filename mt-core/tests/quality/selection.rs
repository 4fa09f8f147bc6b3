//! Selections find a failure region sooner, without losing edges or drifting to long inputs.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Debug;

use mt_core::Selection;
use mt_core::prelude::*;

/// The sources that a selection runs.
fn sources<T>(
    generator: impl Generator<Value = T>,
    selection: Selection<T>,
    seed: u64,
    cases: u64,
) -> Vec<T>
where
    T: Clone + PartialEq + Debug + 'static,
{
    let seen = RefCell::new(Vec::new());
    let check = Check::new(generator, identity(), |source| seen.borrow_mut().push(source), equal());
    assert_eq!(
        check.select(selection).run_with(Settings::new().seed(seed).cases(cases)).cases(),
        cases
    );
    seen.take().into_iter().step_by(2).collect()
}

#[test]
fn spread_sources_fill_more_cells_than_uniform_ones_would() {
    // 100 uniform points fill 63 of 100 cells on average.
    for selection in [max_min, adaptive] {
        let cells = (0..10).map(|seed| {
            let points = sources((0.0..10.0, 0..1000), selection(), seed, 100);
            BTreeSet::from_iter(points.into_iter().map(|(x, y): (f64, u32)| (x as u32, y / 100)))
                .len()
        });
        assert!(cells.sum::<usize>() > 760);
    }
}

#[test]
fn adaptive_does_not_crowd_the_boundary_as_max_min_does() {
    let share_at_boundary = |selection| {
        let points =
            sources(<(_, _, _, _, _, _)>::from([(); 6].map(|()| 0.0..1.0)), selection, 1, 400);
        let coordinates = points
            .into_iter()
            .flat_map(|point: (f64, f64, f64, f64, f64, f64)| <[f64; 6]>::from(point));
        coordinates.filter(|x| !(0.1..0.9).contains(x)).count() as f64 / 2400.0
    };
    // A fifth of uniform coordinates lie there.
    let (published, ours) = (share_at_boundary(max_min()), share_at_boundary(adaptive()));
    assert!(published > 0.25 && ours < 0.23, "{published} {ours}");
}

#[test]
fn no_selection_drifts_to_long_inputs() {
    let mean_length = |selection| {
        sources(vecs(any::<u8>(), 0..=64), selection, 1, 500).concat().len() as f64 / 500.0
    };
    let plain = mean_length(random());
    for selection in [max_min(), adaptive()] {
        let ratio = mean_length(selection) / plain;
        assert!((0.7..1.3).contains(&ratio), "{ratio}");
    }
}

#[test]
fn adaptive_still_tries_the_edges() {
    #[track_caller]
    fn hits<T: Generate + Clone + PartialEq + Debug + 'static>(trigger: fn(&T) -> bool) {
        assert!(
            (0..5).all(|seed| sources(any(), adaptive().aging(10), seed, 1000).iter().any(trigger))
        );
    }
    hits(|&n: &i32| n == i32::MIN);
    hits(|&x: &f64| x == 0.0 && x.is_sign_negative());
    hits(|&(a, b): &(i64, i64)| a == b && a != 0);
    hits(|&(_, b): &(u64, u64)| b == u64::MAX);
}

#[test]
fn a_selection_whose_sources_are_all_skipped_gives_way() {
    for selection in [max_min, max_sum, adaptive] {
        let check =
            |transform| Check::new(any(), transform, |n: u64| n > 0, equal()).select(selection());
        for check in [check(identity()).assume(|&n| n < 1000), check(scale(1 << 40))] {
            let outcome = check.run_with(Settings::new().cases(100));
            assert_eq!((outcome.verdict(), outcome.cases()), (Verdict::Held, 100), "{outcome}");
            assert!(outcome.to_string().contains("taken at random"));
        }
    }
}
