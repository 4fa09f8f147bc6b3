//! `property`, closures in `follow_up`, and `reordered()`.

use mt_core::{Degree, Verdict, metamorphic};

use crate::{assert_reports, run, shrunk};

#[metamorphic(name = short, property = |text, #[inputs] n| n > 999 || text.len() <= 3)]
#[metamorphic(name = path, property = str::is_ascii)]
#[metamorphic(name = asserted, property = |text| assert!(!text.is_empty()))]
#[metamorphic(name = reasoned, property = |text| text.parse::<u32>().map(|_| ()))]
#[metamorphic(name = graded, property = |text| Degree::linear(text.len() as f64, 1.0, 20.0), min_degree = 0.5)]
#[metamorphic(name = drawn, given(at = |#[output] text| 0..text.len()), property = |text| text.as_bytes()[at].is_ascii_digit())]
#[metamorphic(name = mostly, input = 0..1000, select = uniform(), tolerate = 0.2, property = |text| text.len() == 3)]
#[metamorphic(name = wrong, should_fail, property = |text| text.len() < 3)]
#[metamorphic(name = bare, property)]
fn print(n: u32) -> String {
    n.to_string()
}

#[test]
fn a_property_makes_one_call_and_is_never_trivial() {
    let outcome = run("properties::print_metamorphic::wrong");
    assert_eq!(
        (outcome.source(), outcome.follow_ups(), outcome.trivial()),
        (Some("100"), &[][..], 0)
    );
    assert!(!outcome.to_string().contains("equal()"), "{outcome}");
}

#[test]
fn a_rate_says_how_its_cases_were_drawn() {
    let outcome = run("properties::print_metamorphic::mostly");
    assert!((70..130).contains(&outcome.violations()), "{outcome}");
    assert_reports("properties::print_metamorphic::mostly", &["drawn       uniformly"]);
}

#[metamorphic(property, should_fail)]
fn check(bytes: &[u8], at: u8) {
    assert!(bytes.len() != usize::from(at) + 2);
}

#[metamorphic(property, skip_errors, input = strings("1x", 0..3))]
#[metamorphic(name = any_answer, property = |_| true)]
fn parse(text: &str) -> Result<u8, std::num::ParseIntError> {
    text.parse()
}

#[test]
fn a_bare_property_asks_only_that_there_be_no_panic() {
    let outcome = run("properties::check_metamorphic::holds");
    assert_eq!((outcome.verdict(), outcome.source()), (Verdict::Panicked, Some("([0, 0], 0)")));
}

#[metamorphic(with_state, property = |(len, stack), #[inputs] (before, _)| len == stack.len() && stack.starts_with(&before))]
#[metamorphic(name = model, with_state, follow_up = |stack, top| (stack.len() + 1, [stack, vec![top]].concat()))]
fn push(stack: &mut Vec<u8>, top: u8) -> usize {
    stack.push(top);
    stack.len()
}

#[metamorphic(name = same, follow_up = |a, b| u16::from(a.max(b) - a.min(b)))]
#[metamorphic(name = other_type, follow_up = |a, b| i32::from(a) - i32::from(b), relation = |gap, signed| i32::from(gap) == signed.abs())]
#[metamorphic(name = swapped, transform = swap_args(), follow_up = |(a, b)| gap(a, b))]
#[metamorphic(name = wrong, should_fail, follow_up = |a, b| u16::from(a.saturating_sub(b)))]
fn gap(a: u8, b: u8) -> u16 {
    a.abs_diff(b).into()
}

#[metamorphic(skip_errors, follow_up = |a, b| (f64::from(a) / f64::from(b)) as u8)]
#[metamorphic(name = fallible, skip_errors, follow_up = |a, b| a.checked_div_euclid(b))]
fn divide(a: u8, b: u8) -> Option<u8> {
    a.checked_div(b)
}

#[test]
fn a_closure_can_be_the_other_implementation() {
    assert_reports(
        "properties::gap_metamorphic::wrong",
        &["gap(0, 1)        =  1", "follow_up(0, 1)  =  0"],
    );
}

#[metamorphic(transform = (identity(), permute()), expect = reordered())]
#[metamorphic(name = several, transform = [(identity(), reverse()), |table, mut keys| { keys.sort(); (table, keys) }], expect = reordered())]
#[metamorphic(name = misused, ignore, transform = (identity(), duplicate()), expect = reordered())]
fn look_up(table: &[u8], keys: &[u8]) -> Vec<bool> {
    keys.iter().map(|key| table.contains(key)).collect()
}

#[metamorphic(transform = permute(), expect = reordered(), should_fail)]
fn running_max(xs: &[u8]) -> Vec<u8> {
    (0..xs.len()).map(|end| xs[..=end].iter().copied().fold(0, u8::max)).collect()
}

#[test]
fn answers_must_move_with_their_queries() {
    assert_eq!(shrunk("properties::running_max_metamorphic::permute"), "[0, 1] -> [1, 0]");
    assert_reports(
        "properties::look_up_metamorphic::misused",
        &["relation error", "only reorders"],
    );
}

// Equal queries may rightly have different answers.
#[metamorphic(transform = reverse(), expect = reordered())]
fn signs(xs: &[f64]) -> Vec<bool> {
    xs.iter().map(|x| x.is_sign_negative()).collect()
}

// `==` does not tell apart two rows that each hold a NaN.
#[metamorphic(sources = [vec![[f64::NAN, 1.0], [f64::NAN, 2.0]]], transform = reverse(), expect = reordered(), relation = approx(0.0))]
fn doubled(rows: &[[f64; 2]]) -> Vec<[f64; 2]> {
    rows.iter().map(|row| row.map(|x| 2.0 * x)).collect()
}

#[metamorphic(transform = reverse(), expect = reordered())]
fn widened(xs: &[u8]) -> Vec<u8> {
    let around = |at: usize| &xs[at.saturating_sub(1)..xs.len().min(at + 2)];
    (0..xs.len()).map(|at| around(at).iter().copied().fold(0, u8::max)).collect()
}

pub struct Cipher(u8);

#[metamorphic(defaults, fixture(self = Cipher(3)))]
impl Cipher {
    #[metamorphic(inverse = |code| self.decode(code))]
    #[metamorphic(name = changes, property = |code, #[inputs] byte| code ^ byte == self.0)]
    fn encode(&self, byte: u8) -> u8 {
        byte ^ self.0
    }

    fn decode(&self, code: u8) -> u8 {
        code ^ self.0
    }
}
