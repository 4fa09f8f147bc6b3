//! Every seed reaches the minimum.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Debug;
use std::rc::Rc;

use mt_core::prelude::*;

use crate::problems::{self, BUDGET, Problem, Witness, search};

const SEEDS: u64 = 50;

/// The distinct results of all seeds, and the median number of calls.
fn shrink<T: Clone + PartialEq + Debug + 'static>(
    generator: impl Generator<Value = T>,
    fails: fn(&T) -> bool,
) -> (Vec<T>, u64) {
    shrink_within(BUDGET, generator, fails)
}

fn shrink_within<T: Clone + PartialEq + Debug + 'static>(
    cases: u64,
    generator: impl Generator<Value = T>,
    fails: fn(&T) -> bool,
) -> (Vec<T>, u64) {
    let (mut results, mut calls) = (Vec::new(), Vec::new());
    for seed in 0..SEEDS {
        let witness = Rc::new(Witness::new(fails));
        search(&generator, Rc::clone(&witness), Settings::new().seed(seed).cases(cases));
        let result =
            witness.last_failure.take().unwrap_or_else(|| panic!("seed {seed} found no failure"));
        if !results.contains(&result) {
            results.push(result);
        }
        calls.push(witness.calls.get());
    }
    calls.sort_unstable();
    (results, calls[calls.len() / 2])
}

#[track_caller]
fn solves<T: Clone + PartialEq + Debug + 'static>(problem: Problem<T>, most_calls: u64) {
    let (results, calls) = shrink(problem.generator, problem.fails);
    assert!(results.iter().all(problem.is_minimal), "{}: {results:?}", problem.name);
    assert!(calls <= most_calls, "{}: {calls} calls", problem.name);
}

#[track_caller]
fn shrinks_to<T: Clone + PartialEq + Debug + 'static>(
    generator: impl Generator<Value = T>,
    fails: fn(&T) -> bool,
    minimum: &str,
) {
    assert_eq!(format!("{:?}", shrink(generator, fails).0), format!("[{minimum}]"));
}

macro_rules! cases {
    ($($name:ident: $check:expr;)*) => {$(
        #[test]
        fn $name() {
            $check;
        }
    )*};
}

#[test]
fn a_grid_whose_size_was_drawn_first_shrinks_in_both_directions() {
    let grids =
        (1..12_usize, 1..12_usize).flat_map(|(rows, columns)| vecs(vecs(0..10, columns), rows));
    let fails = |grid: &Vec<Vec<u8>>| {
        grid.windows(2).any(|rows| rows[0].iter().zip(&rows[1]).any(|(a, b)| *a > 6 && *b > 6))
    };
    shrinks_to(grids, fails, "[[7], [7]]");

    let cells = from_fn(|rng| {
        let (rows, columns) = rng.draw((1..12_usize, 1..12_usize));
        (columns, Vec::from_iter((0..rows * columns).map(|_| rng.draw(0..10_u8))))
    });
    shrinks_to(
        cells,
        |(columns, cells)| cells.iter().zip(&cells[*columns..]).any(|(a, b)| *a > 6 && *b > 6),
        "(1, [7, 7])",
    );
}

#[test]
#[ignore = "slow: it shrinks many wide numbers"]
fn a_fault_in_the_low_bits_of_a_wide_number_shrinks_to_few_bits() {
    // Rounding from the top 64 bits alone misses that the rest breaks a tie.
    let is_misrounded = |n: &u128| {
        let excess = 64_u32.saturating_sub(n.leading_zeros());
        (n >> excess << excess) as f64 != *n as f64
    };
    // One number in thousands has such a tie, and only its shrinking is tested here.
    let (results, _) = shrink_within(10 * BUDGET, any(), is_misrounded);
    assert!(results.iter().all(|&n| n < 1 << 66), "{results:?}");
}

cases! {
    reverse_list: solves(problems::reverse_list(), 40);
    length_list: solves(problems::length_list(), 120);
    distinct: solves(problems::distinct(), 80);
    bound5: solves(problems::bound5(), 400);
    large_union_list: solves(problems::large_union_list(), 250);
    nested_lists: solves(problems::nested_lists(), 150);
    deletion: solves(problems::deletion(), 40);
    coupling: solves(problems::coupling(), 60);
    differences: problems::differences().into_iter().for_each(|problem| solves(problem, 70));
    calculator: solves(problems::calculator(), 80);
    median: solves(problems::median(), 50);
    permutation: solves(problems::permutation(), 50);

    an_edge_stays_at_the_edge: shrinks_to(any(), |&n: &i8| n == i8::MIN, "-128");
    a_threshold_is_met_exactly: shrinks_to(any(), |&n: &u64| n >= 123_456_789_012, "123456789012");
    the_upper_half_of_u128_is_reached: shrinks_to(any(), |&n: &u128| n > u128::MAX - 9, "340282366920938463463374607431768211447");
    a_range_shrinks_to_its_nearer_end: shrinks_to((500..600, -90..-10), |_| true, "(500, -11)");
    a_periodic_condition_is_stepped_through: shrinks_to(any(), |&n: &u32| n > 1000 && n % 7 == 3, "1004");
    a_filter_does_not_stop_the_search: shrinks_to(any::<u32>().filter(|n| n % 3 == 1), |&n| n > 5000, "5002");
    a_bit_pattern_keeps_only_its_bits: shrinks_to(any(), |&n: &u32| n & 0x1040 == 0x1040, "4160");
    a_sum_moves_into_the_last_number: shrinks_to((0..=700, 0..=700), |&(a, b)| a + b >= 1000, "(300, 700)");
    a_sum_gathers_in_one_item: shrinks_to(vecs(0..=1000, ..), |xs| xs.iter().sum::<i32>() > 900, "[901]");
    an_ordering_is_kept: shrinks_to(any(), |&(a, b, c): &(i64, i64, i64)| a > b && b > c, "(0, -1, -2)");
    three_equal_numbers_fall_together: shrinks_to(any(), |&(a, b, c): &(u32, u32, u32)| a == b && b == c && a > 40, "(41, 41, 41)");

    a_float_becomes_whole: shrinks_to(any(), |&x: &f64| x > 100.5, "101.0");
    a_fraction_becomes_short: shrinks_to(0.0..1.0, |&x: &f64| x > 0.31 && x < 0.39, "0.32");
    a_single_float_becomes_short: shrinks_to(any(), |&x: &f32| x.fract() != 0.0, "0.1");
    a_float_that_fails_alone_is_kept: shrinks_to(all_floats(), |&x: &f32| x == -2_147_483_648.0, "-2147483600.0");
    negative_zero_is_kept: shrinks_to(any(), |&x: &f64| x.is_sign_negative(), "-0.0");
    a_non_finite_float_becomes_infinity: shrinks_to(vecs(all_floats(), ..), |xs: &Vec<f64>| xs.iter().any(|x| !x.is_finite()), "[inf]");
    equal_floats_fall_together: shrinks_to(any(), |&(a, b): &(f64, f64)| a == b && a > 7.5, "(8.0, 8.0)");
    floats_in_a_list_become_round: shrinks_to(any(), |xs: &Vec<f64>| !xs.is_sorted(), "[0.0, -1.0]");

    a_string_becomes_short_and_plain: shrinks_to(any(), |text: &String| text.chars().count() >= 3, r#""aaa""#);
    a_string_keeps_the_class_that_fails: shrinks_to(any(), |text: &String| text.chars().any(char::is_whitespace), r#"" ""#);
    upper_case_becomes_a: shrinks_to(any(), |text: &String| text.chars().any(char::is_uppercase), r#""A""#);
    a_wide_character_becomes_the_first: shrinks_to(any(), |text: &String| !text.is_ascii(), r#""\u{80}""#);
    equal_strings_shrink_together: shrinks_to(any(), |(a, b): &(String, String)| a == b && a.len() > 1 && a.is_ascii(), r#"("aa", "aa")"#);
    brackets_go_in_pairs: shrinks_to(strings("()", ..), |text| depth_if_balanced(text) >= Some(2), r#""(())""#);

    a_set_loses_its_spare_items: shrinks_to(any(), |set: &BTreeSet<u8>| set.len() > 2, "{0, 1, 2}");
    a_map_keeps_one_entry: shrinks_to(any(), |map: &HashMap<u8, Option<bool>>| map.values().any(|&value| value == Some(true)), "{0: Some(true)}");
    keys_and_values_shrink: shrinks_to(any(), |map: &BTreeMap<String, Vec<u8>>| map.values().any(|xs| xs.len() > 1), r#"{"": [0, 0]}"#);
    a_counted_loop_loses_turns: shrinks_to(counted_pairs(), |pairs| pairs.iter().any(|&(a, b)| a > 50 && b), "[(51, true)]");
    an_open_loop_loses_turns: shrinks_to(while_heads(), |xs| xs.iter().any(|&x| x > 90), "[91]");
    a_matrix_loses_rows_and_columns: shrinks_to(matrices(), |rows| rows.iter().flatten().any(|&x| x == 9), "[[9]]");
    an_index_follows_its_item: shrinks_to(with_index(), |(xs, index)| xs[*index] > 900, "([901], 0)");
    a_recursive_generator_gives_up_its_levels: shrinks_to(sums(), |sum| sum.contains("y+y"), r#""(y+y)""#);
    a_weighted_choice_moves_to_the_first: shrinks_to(weighted([(1, 5..9), (9, 50..90)]), |_| true, "5");
}

fn depth_if_balanced(text: &str) -> Option<u32> {
    let step = |(depth, deepest): (u32, u32), c| {
        Some(if c == '(' {
            (depth + 1, deepest.max(depth + 1))
        } else {
            (depth.checked_sub(1)?, deepest)
        })
    };
    text.chars().try_fold((0, 0), step).filter(|&(depth, _)| depth == 0).map(|(_, deepest)| deepest)
}

fn counted_pairs() -> impl Generator<Value = Vec<(u8, bool)>> {
    from_fn(|rng| (0..rng.draw(0..30)).map(|_| (rng.draw(any()), rng.draw(any()))).collect())
}

fn while_heads() -> impl Generator<Value = Vec<u8>> {
    from_fn(|rng| {
        std::iter::from_fn(|| (rng.draw(one_of(0..8)) > 0).then(|| rng.draw(0..100))).collect()
    })
}

fn matrices() -> impl Generator<Value = Vec<Vec<u8>>> {
    (1..8, 1..8).flat_map(|(rows, columns)| vecs(vecs(0..10, columns), rows))
}

fn with_index() -> impl Generator<Value = (Vec<u32>, usize)> {
    vecs(0..1000, 1..50).flat_map(|xs| (just(xs.clone()), 0..xs.len()))
}

fn sums() -> impl Generator<Value = String> {
    recursive(5, strings("xy", 1), |term| (term.clone(), term).map(|(a, b)| format!("({a}+{b})")))
}
