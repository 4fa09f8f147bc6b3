//! Every key and marker. The prelude is not imported.

use std::cell::Cell;

use mt_core::metamorphic;

#[metamorphic(transform = swap_args())]
#[metamorphic(name = shifted, input = (-1000..1000, -1000..1000), given(k = 1..10),
    transform = |a, b| (a + k, b + k), expect = |m| m + k)]
#[metamorphic(name = as_a_tuple, transform = |(a, b)| (b, a))]
#[metamorphic(name = each_argument, transform = (shift(1), identity()), relation = at_least())]
#[metamorphic(name = paths, transform = swapped, relation = same)]
#[metamorphic(name = other_function, follow_up = i32::min, relation = at_most())]
#[metamorphic(name = mirrored, transform = negate(), follow_up = i32::min, expect = |m| -m)]
#[metamorphic(name = not_the_least, follow_up = i32::min, should_fail)]
pub fn max(a: i32, b: i32) -> i32 {
    a.max(b)
}

pub fn swapped(a: i32, b: i32) -> (i32, i32) {
    (b, a)
}

pub fn same(a: i32, b: i32) -> bool {
    a == b
}

#[metamorphic(name = halves, relation = |all, first, second| all == first + second,
    transform = [|xs| xs[..xs.len() / 2].to_vec(), |xs| xs[xs.len() / 2..].to_vec()])]
#[metamorphic(name = one_by_one, transforms = |xs| xs.into_iter().map(|x| vec![x]),
    relation = |all, each| all == each.iter().sum::<u32>())]
#[metamorphic(name = joined, combine = |a, b| [a, b].concat(), expect = |a, b| a + b)]
#[metamorphic(name = joined_by_closure, combine = |a, b| [a, b].concat(), relation = |a, b, both| a + b == both)]
#[metamorphic(name = one_expectation, transform = [duplicate(), duplicate().then(reverse())], expect = |n| 2 * n)]
#[metamorphic(name = two_expectations, transform = [duplicate(), append(just(1))], expect = [|n| 2 * n, |n| n + 1])]
#[metamorphic(name = observed, transform = append(just(2)), observe = |n| n % 2)]
#[metamorphic(name = step, transform = append(just(1)), expect = |n| n + 1)]
#[metamorphic(name = wrong_step, transform = append(just(1)), should_fail)]
#[metamorphic(transform = permute())]
#[metamorphic(name = chained, chain = [step, permute])]
pub fn total(xs: &[u8]) -> u32 {
    xs.iter().map(|&x| u32::from(x)).sum()
}

#[metamorphic(name = partitioned, combine = |a, b| a + " " + &b, relation = partition())]
pub fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

#[metamorphic(name = result, input = 0..999, transform = shift(1),
    relation = |a, b| if a < b { Ok(()) } else { Err("no rise") })]
#[metamorphic(name = false_result, input = 0..999, transform = shift(1), should_fail,
    relation = |a, b| if a > b { Ok(()) } else { Err("no fall") })]
#[metamorphic(name = assertion, input = 0..999, transform = shift(1), relation = |a, b| assert!(a < b))]
#[metamorphic(name = false_assertion, input = 0..999, transform = shift(1), relation = |a, b| assert!(a > b), should_fail)]
#[metamorphic(name = graded, input = 0..999, transform = shift(1), min_degree = 0.7,
    relation = |a, b| mt_core::Degree::linear((b - a) as f64, 1.0, 5.0))]
#[metamorphic(name = graded_strictly, input = 0..999, transform = shift(1), should_fail,
    relation = |a, b| mt_core::Degree::linear((b - a) as f64, 1.0, 5.0))]
#[metamorphic(name = with_rng, input = 0..999, transform = |n, #[rng] rng| n + rng.draw(1..9), relation = greater())]
#[metamorphic(name = with_output, input = 0..999, transform = |_, #[output] out| out, expect = |out| 2 * out)]
#[metamorphic(name = with_inputs, input = 0..999, transform = shift_by(1..9),
    expect = |out, #[inputs] (source, follow_up)| out + 2 * (follow_up - source))]
#[metamorphic(name = related_inputs, input = 0..999, transform = shift(1),
    relation = |a, b, #[inputs] (source, follow_up)| (a, b) == (2 * source, 2 * follow_up))]
#[metamorphic(name = all_given, input = 1..999,
    given(k = 1..9, j: i64 = 1..9, below = |n| 0..n, out = |_, #[output] out| just(out)),
    transform = |n| n + k + j - below, expect = |_| out + 2 * (k + j - below))]
#[metamorphic(name = assumed, input = -999..999, assume = |n| n > 0, transform = scale(2), relation = greater())]
#[metamorphic(name = assumed_inside, input = -999..999, relation = greater(),
    transform = |n| { mt_core::assume(n > 0); 2 * n })]
#[metamorphic(name = listed, input = 1..999, sources = [5, 0], transform = scale(2), relation = greater(), should_fail)]
#[metamorphic(name = only_listed, sources = 1..4, cases = 0, transform = scale(2), relation = greater())]
#[metamorphic(name = in_turn, input = none(), sources = [1, 2], transform = scale_by(2..9), relation = greater())]
#[metamorphic(name = limited, input = 0..1_000_000, transform = shift(1), relation = greater(),
    cases = 25, seed = 7, timeout = std::time::Duration::from_secs(600))]
pub fn double(n: i64) -> i64 {
    2 * n
}

#[metamorphic(input = strings("0123x", 1..6), transform = prefix(just("0")), skip_errors, expect = |n| n + 0)]
#[metamorphic(name = broken_follow_up, input = strings("0123", 1..6), transform = suffix(just("x")), skip_errors, should_fail)]
pub fn parse(text: &str) -> Result<u32, std::num::ParseIntError> {
    text.parse()
}

#[metamorphic(transform = append(any()), skip_errors, relation = |a, b| u32::from(a) <= u32::from(b))]
pub fn largest(xs: &[u8]) -> Option<u8> {
    xs.iter().copied().max()
}

#[metamorphic(name = rare, input = 0..1_000_000, transform = shift(1), tolerate = 0.8, cases = 200)]
#[metamorphic(name = common, input = 0..1_000_000, transform = shift(9), tolerate = 0.1, cases = 200, should_fail)]
pub fn tens(n: u32) -> u32 {
    n / 10
}

#[metamorphic(fixture(turn = Cell::new(0)), input = 0..999, transform = shift(6), repeat = 60,
    relation = same_distribution(1e-6), cases = 20)]
#[metamorphic(name = counted, fixture(turn = Cell::new(0)), transform = shift(1), input = 0..999, repeat = 3,
    observe = |runs| runs.len(), relation = |a, b| (a, b) == (3, 3), cases = 20)]
pub fn roll(turn: &Cell<u32>, offset: u32) -> u32 {
    turn.set(turn.get() + 1);
    (turn.get() + offset) % 6
}

#[metamorphic(name = at_random, select = random(), transform = negate(), cases = 50)]
#[metamorphic(name = adaptively, select = adaptive().candidates(5).aging(20), transform = negate(), cases = 50)]
#[metamorphic(name = by_distance, select = max_min().distance(|a: &f64, b: &f64| (a - b).abs()), transform = negate(), cases = 50)]
#[metamorphic(name = by_category, select = max_sum(), transform = negate(), cases = 50,
    categories(negative = |x| x < 0.0, large = |x| x.abs() > 500.0))]
pub fn magnitude(x: f64) -> f64 {
    x.abs()
}

#[metamorphic(name = bare, transform = shift(1), ignore)]
#[metamorphic(name = explained, transform = shift(1), ignore = "it is false")]
pub fn skipped(n: u8) -> u8 {
    n
}
