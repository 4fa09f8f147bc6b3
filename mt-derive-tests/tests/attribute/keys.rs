//! Each key, and each form of its value.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use mt_core::{Relation, Settings, Transform, Verdict, metamorphic};

use crate::{assert_reports, find, names, run, shrunk};

#[metamorphic(transform = permute(), relation = approx(1e-9))]
#[metamorphic(transform = scale(2.0), expect = |s| 2.0 * s, relation = approx(1e-9))]
#[metamorphic(transform = permute().then(negate()).then(shift(1.0)), relation = approx(1e-9))]
#[metamorphic(transform = duplicate(), relation = approx(1e-9))]
#[metamorphic(given(k = -9.0..9.0), transform = scale(k), expect = |s| f64::abs(k) * s, relation = approx(1e-9))]
#[metamorphic(transform = |xs| xs.iter().map(|x| x + 1.0).collect(), relation = approx(1e-9))]
#[metamorphic(name = permute_2, transform = reverse(), relation = approx(1e-9))]
fn std_dev(xs: &[f64]) -> f64 {
    (xs.iter().map(|x| (x - mean(xs)).powi(2)).sum::<f64>() / xs.len() as f64).sqrt()
}

#[test]
fn a_test_is_named_after_its_transform_and_repeats_are_numbered() {
    let expected = ["duplicate", "holds", "permute", "permute_2", "permute_3", "scale", "scale_2"];
    assert_eq!(names("keys::std_dev_metamorphic"), expected);
    assert_eq!(find("keys::std_dev_metamorphic::permute_2").transform(), "reverse()");
}

#[test]
fn the_registry_has_each_attribute_as_it_was_written() {
    let relation = find("keys::std_dev_metamorphic::holds");
    assert_eq!(relation.transform(), "|xs| xs.iter().map(|x| x + 1.0).collect()");
    assert_eq!(relation.relation(), "approx(1e-9)");
    assert!(relation.file().ends_with("keys.rs"));
    for test in ["permute", "holds"] {
        let relation = find(&format!("keys::std_dev_metamorphic::{test}"));
        let line = include_str!("keys.rs").lines().nth(relation.line() as usize - 1).unwrap();
        assert!(line.contains(&format!("transform = {},", relation.transform())), "{line}");
    }
}

#[metamorphic(name = add_the_mean, input = vecs(-1e3..1e3, 1..=50),
    transform = |mut xs, #[output] m| { xs.push(m); xs }, relation = approx(1e-9))]
#[metamorphic(name = add_a_lower_value, input = vecs(-1e3..1e3, 1..=50),
    given(low = |_, #[output] m| m - 9.0..m - 1.0),
    transform = |mut xs| { xs.push(low); xs }, relation = at_most())]
fn mean(xs: &[f64]) -> f64 {
    xs.iter().sum::<f64>() / xs.len() as f64
}

#[metamorphic(name = shift, input = (-1000..1000, -1000..1000), given(k = 1..10),
    transform = |a, b| (a + k, b + k), expect = |m| m + k)]
#[metamorphic(name = as_a_tuple, transform = |(a, b)| (b, a))]
#[metamorphic(name = as_a_whole, transform = |pair| (pair.1, pair.0), relation = |(a, b)| a == b)]
#[metamorphic(name = annotated, transform = |a: i32, b| -> (i32, i32) { (b, a) })]
#[metamorphic(name = by_path, transform = flip, assume = differ, relation = same, observe = i64::from)]
#[metamorphic(name = by_tuple_path, transform = flip_pair, expect = std::convert::identity)]
#[metamorphic(name = one_for_each, transform = (shift(1), identity()), relation = at_least())]
#[metamorphic(name = mixed, transform = (|a| a / 2 + 1, identity()).then(swap_args()), input = (0..2, 9..99))]
#[metamorphic(name = expectations, input = (-9..9, -9..9), transform = [shift(1), scale(2)],
    expect = [|m| m + 1, |m, #[inputs] (source, follow_up)| m * 2 + follow_up.0 - 2 * source.0])]
#[metamorphic(name = mapped_range, input = ((0..9).map(|n| n * 2), (0..9).filter(|&n| n != 3)), transform = swap_args())]
#[metamorphic(transform = permute())]
fn max(a: i32, b: i32) -> i32 {
    a.max(b)
}

fn flip(a: i32, b: i32) -> (i32, i32) {
    (b, a)
}

fn flip_pair((a, b): (i32, i32)) -> (i32, i32) {
    (b, a)
}

fn differ(a: i32, b: i32) -> bool {
    a != b
}

fn same(a: i64, b: i64) -> bool {
    a == b
}

#[metamorphic(name = monotone, input = (1.0..10.0, 1..5),
    transform = |x, n, #[rng] rng| (x + rng.draw(0.0..1.0), n),
    relation = |a, b, #[inputs] (source, follow_up)| a <= b && source.0 <= follow_up.0)]
#[metamorphic(name = typed_given, input = (1.0..10.0, 1..5), given(j: f64 = 1.0..2.0, twice = j..=2.0 * j),
    transform = |x, n| (x * j.sqrt() * twice, n), relation = at_least())]
fn power(x: f64, n: i32) -> f64 {
    x.powi(n)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    All,
    Keyword,
    Other,
}

#[metamorphic(name = split, input = (any(), just(Kind::All)),
    transform = [|q, _| (q, Kind::Keyword), |q, _| (q, Kind::Other)], relation = partition())]
#[metamorphic(name = counts, input = (one_of(["if x", "fn f if"]), just(Kind::All)), observe = |terms| terms.len(),
    transform = [|q, _| (q, Kind::Keyword), |q, _| (q, Kind::Other)], relation = |all, a, b| all == a + b)]
#[metamorphic(name = listed, input = none(), sources = [("if x", Kind::All), ("y", Kind::Other)],
    given(more = strings("ab", 1..3)), transform = |q, kind| (format!("{q} {more}"), kind), relation = superset())]
#[metamorphic(name = overlapping, input = (strings("if ", ..9), just(Kind::All)), should_fail, seed = 1,
    transform = [|q, _| (q, Kind::Keyword), |q, _| (q, Kind::All)], relation = partition())]
fn search(query: &str, kind: Kind) -> Vec<&str> {
    let is_keyword = |term: &&str| ["if", "fn"].contains(term);
    query
        .split(' ')
        .filter(|term| kind == Kind::All || is_keyword(term) == (kind == Kind::Keyword))
        .collect()
}

#[test]
fn several_follow_ups_are_all_reported() {
    assert_eq!(
        shrunk("keys::search_metamorphic::overlapping"),
        r#"("if", All) -> ("if", Keyword) -> ("if", All)"#
    );
    assert_reports(
        "keys::search_metamorphic::overlapping",
        &["follow-up 2 search(", "1 item is in the parts more often"],
    );
}

#[metamorphic(name = asserts, transform = reverse(), relation = |a, b| assert_eq!(a, b))]
#[metamorphic(name = ends_in_ok, transform = reverse(), relation = |a, b| {
    assert_eq!(a.to_string().parse::<usize>()?, b);
    Ok(())
})]
#[metamorphic(name = says_why, transform = duplicate(), should_fail, seed = 1,
    relation = |a, b| if a == b { Ok(()) } else { Err(format!("{a} became {b}")) })]
#[metamorphic(name = says_why_in_debug, transform = duplicate(), should_fail, seed = 1,
    relation = |a, b| if a == b { Ok(()) } else { Err((a, b)) })]
#[metamorphic(name = says_why_in_a_panic, transform = duplicate(), should_fail, seed = 1, relation = |a, b| assert_eq!(a, b, "longer"))]
#[metamorphic(transform = append(3), relation = longer_by(3))]
#[metamorphic(name = inline, transform = Transform::new(|xs: Vec<u8>, _| xs.repeat(2)), relation = Relation::new(|a, b| b >= a))]
fn len(xs: Vec<u8>) -> usize {
    xs.len()
}

fn append(count: usize) -> Transform<Vec<u8>> {
    Transform::new(move |xs: Vec<u8>, rng| {
        [xs, rng.draw(mt_core::prelude::vecs(0..9, count))].concat()
    })
}

fn longer_by(count: usize) -> Relation<usize> {
    Relation::new(move |a, b| a + count == *b)
}

#[test]
fn a_relation_gives_its_reason_in_any_form() {
    assert_reports("keys::len_metamorphic::says_why", &["reason      1 became 2"]);
    assert_reports("keys::len_metamorphic::says_why_in_debug", &["reason      (1, 2)"]);
    assert_reports(
        "keys::len_metamorphic::says_why_in_a_panic",
        &["violated", "longer", "keys.rs"],
    );
}

#[metamorphic(given(k = 1..100u32, at = |xs| 0..xs.len()), assume = |xs| !xs.is_empty(), should_fail, seed = 1,
    input = vecs(0..1000, ..9), transform = |mut xs| { xs[at] += k; xs }, expect = |sum| sum + k)]
fn capped_sum(xs: &[u32]) -> u32 {
    xs.iter().map(|&x| x.min(500)).sum()
}

#[test]
fn given_values_shrink_with_the_source_and_are_shown() {
    assert_eq!(shrunk("keys::capped_sum_metamorphic::holds"), "[402] -> [501]");
    assert_reports(
        "keys::capped_sum_metamorphic::holds",
        &["given       k = 99", "given       at = 0", "expected    501"],
    );
}

static SEEN: Mutex<Vec<String>> = Mutex::new(Vec::new());

#[metamorphic(name = first, sources = ["x", "y"], input = just("z"), cases = 1, transform = duplicate(), ignore)]
#[metamorphic(name = alone, sources = ["x", "y"], input = none(), cases = 3, transform = duplicate(), ignore = "counts its calls")]
#[metamorphic(name = only, sources = ["x", "y"].iter(), cases = 0, transform = duplicate(), ignore)]
fn witness(text: &str) -> bool {
    SEEN.lock().unwrap().extend((text.len() == 1).then(|| text.to_owned()));
    text.is_empty()
}

#[test]
fn sources_all_run_before_generated_cases() {
    for (test, expected) in [("first", "xyz"), ("alone", "xyxyx"), ("only", "xy")] {
        let outcome = run(&format!("keys::witness_metamorphic::{test}"));
        assert_eq!(std::mem::take(&mut *SEEN.lock().unwrap()).concat(), expected);
        assert_eq!((outcome.verdict(), outcome.cases()), (Verdict::Held, expected.len() as u64));
    }
}

static LOADS: AtomicUsize = AtomicUsize::new(0);

struct Index(Vec<u32>);

impl Index {
    fn load() -> Self {
        LOADS.fetch_add(1, Ordering::SeqCst);
        Self((0..100).collect())
    }
}

#[metamorphic(fixture(index = Index::load()), input = 0..index.0.len() as u32, ignore,
    transform = shift(1), relation = |a, b| a.len() <= b.len() && b.len() <= index.0.len())]
fn below(index: &Index, limit: u32) -> &[u32] {
    &index.0[..index.0.partition_point(|&n| n < limit)]
}

#[test]
fn a_fixture_is_built_once_and_lent() {
    assert_eq!(run("keys::below_metamorphic::shift").verdict(), Verdict::Held);
    assert_eq!(LOADS.load(Ordering::SeqCst), 1);
}

#[metamorphic(types(T = i32 | String | Vec<u8>, N = 2), transform = permute())]
#[metamorphic(types(T = u8 | bool, N = 2 | 3), transform = |xs| xs.map(T::from), relation = |_, _| N > 1, name = named, ignore)]
fn largest<T: Ord, const N: usize>(xs: [T; N]) -> Option<T> {
    xs.into_iter().max()
}

#[test]
fn each_alternative_of_types_is_a_test() {
    let expected = [
        "named_bool_2",
        "named_bool_3",
        "named_u8_2",
        "named_u8_3",
        "permute_i32",
        "permute_string",
        "permute_vec_u8",
    ];
    assert_eq!(names("keys::largest_metamorphic"), expected);
}

#[metamorphic(transform = negate(), cases = 7, seed = 99, timeout = Duration::from_secs(30))]
fn square(x: f32) -> f32 {
    x * x
}

#[test]
fn a_caller_overrides_the_attribute_and_that_the_default() {
    let relation = find("keys::square_metamorphic::negate");
    let [declared, overridden] = [relation.run(), relation.run_with(Settings::new().cases(3))];
    assert_eq!((declared.cases(), declared.seed()), (7, 99));
    assert_eq!((overridden.cases(), overridden.seed()), (3, 99));
    assert_eq!(run("keys::max_metamorphic::permute").cases(), 1000);
}
