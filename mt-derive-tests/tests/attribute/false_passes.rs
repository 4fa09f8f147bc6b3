//! Relations that would pass though something is wrong.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Add;
use std::rc::Rc;

use mt_core::{Approx, Generate, Settings, Verdict, metamorphic};

use crate::{assert_reports, find, run, shrunk};

fn verdict(test: &str) -> Verdict {
    run(&format!("false_passes::{test}")).verdict()
}

/// Whether a relation that holds has a note with this text.
#[track_caller]
fn warns(test: &str, fragment: &str) -> bool {
    let outcome = run(&format!("false_passes::{test}"));
    assert_eq!(outcome.verdict(), Verdict::Held, "{outcome}");
    outcome.to_string().lines().any(|line| line.starts_with("  note") && line.contains(fragment))
}

#[metamorphic(input = strings("0123456789a", 0..3), transform = upper_case(), tolerate = 0.25, ignore)]
fn same_text(text: String) -> String {
    text
}

#[test]
fn trivial_cases_do_not_dilute_a_rate() {
    let test = "false_passes::same_text_metamorphic::upper_case";
    assert_reports(test, &["relation violated", "100.0%", "trivial cases left out"]);
}

#[metamorphic(name = twenty, input = none(), sources = 0..20, transform = shift(100), tolerate = 0.05)]
#[metamorphic(name = one, input = none(), sources = [5], transform = shift(100), tolerate = 0.05, ignore)]
fn is_tiny(n: u32) -> bool {
    n < 2
}

#[test]
fn a_row_is_evidence_once() {
    for settings in [Settings::new(), Settings::new().cases(0)] {
        let outcome = find("false_passes::is_tiny_metamorphic::twenty").run_with(settings);
        assert_eq!(
            (outcome.verdict(), outcome.violations(), outcome.cases()),
            (Verdict::Held, 2, 20)
        );
    }
    assert_reports("false_passes::is_tiny_metamorphic::one", &["vacuous", "so few sources"]);
}

#[metamorphic(name = listed, sources = [i32::MIN], cases = 0, transform = negate(), ignore)]
#[metamorphic(name = drawn, transform = negate(), ignore)]
#[metamorphic(name = several, transforms = |x| [x.checked_neg().unwrap_or_else(|| panic!("attempt to negate with overflow"))], ignore)]
#[metamorphic(name = assumed, transform = |x| { mt_core::assume(x > i32::MIN); -x })]
fn magnitude(x: i32) -> i32 {
    x.checked_abs().expect("no magnitude")
}

#[test]
fn a_source_is_run_though_its_transform_overflows() {
    for name in ["listed", "drawn", "several"] {
        let relation = find(&format!("false_passes::magnitude_metamorphic::{name}"));
        let found = relation.run();
        let again = relation.run_with(Settings::new().replay(found.replay().unwrap()));
        for outcome in [found, again] {
            assert_eq!(
                (outcome.verdict(), outcome.source()),
                (Verdict::Panicked, Some("-2147483648"))
            );
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Generate)]
struct Cents(u8);

#[metamorphic]
impl Add for Cents {
    type Output = Self;

    #[metamorphic(name = by_operator, transform = |a, b| (a + b, Self(0)), ignore)]
    #[metamorphic(name = by_helper, input = (just(Self(100)), just(Self(1))), transform = |a, b| (thrice(a), b), ignore)]
    #[metamorphic(name = elsewhere, input = (any(), just(Self(0))), transform = |a, b| (Self(doubled(a.0)), b), relation = |a, b| a.0 <= b.0, ignore)]
    #[metamorphic(name = in_place, input = (any(), just(Self(0))), transform = |a, b| (Self(a.0 * 2), b), relation = |a, b| a.0 <= b.0, ignore)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

fn thrice(cents: Cents) -> Cents {
    cents + cents + cents
}

const DOUBLED_AT: u32 = line!() + 2;
fn doubled(n: u8) -> u8 {
    n * 2
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "needs overflow checks")]
fn an_overflow_under_a_transform_is_the_functions_own_only_in_its_body() {
    assert_eq!(verdict("Cents_add_metamorphic::by_operator"), Verdict::Panicked);
    assert_reports(
        "false_passes::Cents_add_metamorphic::by_helper",
        &["relation panicked", "the function, called by the transform, panicked"],
    );
    assert!(warns("Cents_add_metamorphic::elsewhere", &format!("false_passes.rs:{DOUBLED_AT}:")));
    assert!(!warns("Cents_add_metamorphic::in_place", "overflow"));
}

#[metamorphic(name = index, transform = shift(1), relation = |a, b| a[0] == b[0], tolerate = 0.5, ignore)]
#[metamorphic(name = slice, transform = shift(1), relation = |a, b| a[1..] == b[1..], ignore)]
#[metamorphic(name = unwrap, transform = shift(1), relation = |a, b| a.first().unwrap() == b.first().unwrap(), ignore)]
#[metamorphic(name = divide, transform = shift(1), relation = |a, b| 1 / a.len() == b.len(), ignore)]
#[metamorphic(name = unreachable, transform = shift(1), relation = |a, _| a.len() == 1 || unreachable!("never"), ignore)]
#[metamorphic(name = unwritten, transform = shift(1), relation = |a, _| a.len() == 1 || todo!("later"), should_fail, ignore)]
#[metamorphic(name = assert, transform = shift(1), relation = |a, b| assert_ne!(a, b), should_fail)]
#[metamorphic(name = message, transform = shift(1), relation = |a, b| assert!(a != b, "both are {a:?}"), should_fail)]
fn nothing(_: u8) -> Vec<u8> {
    Vec::new()
}

#[test]
fn an_accident_in_a_relation_is_an_error_and_an_assertion_a_violation() {
    let verdict = |name| verdict(&format!("nothing_metamorphic::{name}"));
    assert_eq!(
        ["index", "slice", "unwrap", "divide", "unreachable", "unwritten"].map(verdict),
        [Verdict::Error; 6]
    );
    assert_eq!(["assert", "message"].map(verdict), [Verdict::Violated; 2]);
}

#[derive(Debug, Approx)]
struct Fit {
    slope: f64,
    label: String,
}

#[metamorphic(name = ok, transform = negate(), observe = |x| Ok::<_, ()>(x), relation = approx(1e-9), ignore)]
#[metamorphic(name = in_struct, transform = negate(), observe = |slope| Fit { slope, label: "line".into() }, relation = approx(1e-9), ignore)]
#[metamorphic(name = in_map, transform = negate(), observe = |x| BTreeMap::from([(1, x)]), relation = approx(1e-9), ignore)]
#[metamorphic(name = infinite, transform = negate(), observe = |_| f64::INFINITY, relation = approx(1e-9), ignore)]
#[metamorphic(name = by_default, transform = negate(), observe = |_| f64::INFINITY, ignore)]
#[metamorphic(name = intended, transform = negate(), observe = f64::is_nan, relation = equal())]
fn not_a_number(_: f64) -> f64 {
    f64::NAN
}

#[test]
fn outputs_without_a_finite_number_get_a_warning_wherever_they_lie() {
    let warns = |name: &str, text| warns(&format!("not_a_number_metamorphic::{name}"), text);
    assert_eq!(["ok", "in_struct", "in_map", "infinite"].map(|name| warns(name, "NaN")), [true; 4]);
    assert!(warns("by_default", "was the same") && !warns("intended", ""));
}

#[metamorphic(name = number, input = all_floats(), transform = |x| x, relation = approx(0.0), ignore)]
#[metamorphic(name = computed, input = all_floats(), transform = |x| x * 1.0, relation = approx(0.0), ignore)]
fn float(x: f64) -> f64 {
    x
}

#[derive(Clone, Debug, Generate)]
struct Options(u8);

#[metamorphic(name = passed_on, transform = |options, n| (options, n + 0), ignore)]
#[metamorphic(name = by_library, transform = (identity(), scale(1)), ignore)]
#[metamorphic(name = rebuilt, transform = |options, n| (Options(options.0), n), ignore)]
#[metamorphic(name = changed, transform = |options, n| (Options(!options.0), n))]
#[allow(clippy::identity_op)]
fn configured(_: Options, n: u8) -> u8 {
    n
}

#[test]
fn a_transform_that_changes_nothing_is_seen_through_nan_and_without_partial_eq() {
    let vacuous = ["float_metamorphic::number", "float_metamorphic::computed"]
        .into_iter()
        .chain(["configured_metamorphic::passed_on", "configured_metamorphic::by_library"]);
    assert_eq!(Vec::from_iter(vacuous.map(verdict)), [Verdict::Vacuous; 4]);
    assert!(warns("configured_metamorphic::rebuilt", "every follow-up prints as its source"));
    assert!(!warns("configured_metamorphic::changed", ""));
}

#[derive(Clone, Debug, PartialEq, Generate)]
struct Log(Vec<u8>);

#[metamorphic]
impl Log {
    #[metamorphic(name = unaware, transform = |log, a, b| (log, b, a), ignore)]
    #[metamorphic(name = aware, transform = |log, a, b| (log, b, a), relation = equal())]
    #[metamorphic(name = compared, transform = |log, a, b| (log, b, a), with_state, should_fail)]
    fn add(&mut self, a: u8, b: u8) -> usize {
        self.0.extend([a, b]);
        self.0.len()
    }

    #[metamorphic(name = unaware, transform = |log, a, b| (log, b, a), skip_errors, ignore)]
    #[metamorphic(name = compared, transform = |log, a, b| (log, b, a), skip_errors, with_state, should_fail)]
    fn try_add(&mut self, a: u8, b: u8) -> Result<(), String> {
        self.0.extend([a, b]);
        if self.0.len() > 9 { Err("full".into()) } else { Ok(()) }
    }

    #[metamorphic(name = in_order, transform = |log, a, b| (log, b, a))]
    #[metamorphic(name = other_state, transform = |mut log, a, b| { log.0.reverse(); (log, a, b) })]
    fn add_least(&mut self, a: u8, b: u8) -> Option<&mut u8> {
        self.0.push(a.min(b));
        self.0.last_mut()
    }
}

#[test]
fn state_that_the_relation_drops_gets_a_warning_and_with_state_compares_it() {
    let warns = |test| warns(test, "`with_state`");
    assert!(warns("Log_add_metamorphic::unaware") && warns("Log_try_add_metamorphic::unaware"));
    assert!(!warns("Log_add_metamorphic::aware"));
    assert!(!warns("Log_add_least_metamorphic::in_order"));
    assert!(!warns("Log_add_least_metamorphic::other_state"));
    assert_reports("false_passes::Log_add_metamorphic::compared", &["=  (2, Log([0, 1]))"]);
    assert_reports("false_passes::Log_try_add_metamorphic::compared", &["=  ((), Log([1, 0]))"]);
}

#[metamorphic(name = characters, transform = |swaps| !swaps, relation = same_elements(), ignore)]
#[metamorphic(name = lines, transform = |swaps| !swaps, observe = |text| text.lines().map(String::from).collect::<Vec<_>>(), relation = same_elements(), should_fail)]
#[metamorphic(name = intended, transform = |swaps| !swaps, observe = |text| text.chars().collect::<Vec<_>>(), relation = same_elements())]
fn ages(swaps: bool) -> &'static str {
    if swaps { "al,21\nbo,34\n" } else { "al,34\nbo,12\n" }
}

#[test]
fn texts_that_are_compared_as_characters_get_a_warning() {
    assert!(warns("ages_metamorphic::characters", "to compare lines or words"));
    assert!(!warns("ages_metamorphic::intended", ""));
}

#[metamorphic(transform = |buffer| { buffer.borrow_mut().push(1); buffer }, input = any::<Vec<u8>>().map(|bytes| Rc::new(RefCell::new(bytes))), should_fail)]
fn shared_len(buffer: Rc<RefCell<Vec<u8>>>) -> usize {
    buffer.borrow().len()
}

#[test]
fn a_transform_does_not_change_the_source_through_what_they_share() {
    assert_eq!(
        shrunk("false_passes::shared_len_metamorphic::holds"),
        "RefCell { value: [] } -> RefCell { value: [1] }"
    );
}

#[metamorphic(input = 100..200, sources = 0..100, transform = shift(1000), max_rate = 0.02, ignore)]
fn diluted(n: u32) -> bool {
    n < 15
}

#[test]
fn a_rate_that_only_generated_cases_keep_low_has_a_warning() {
    assert!(warns("diluted_metamorphic::shift", "15 of the 100 listed sources violate it"));
}
