//! Failures that are easy to misread, and correct functions that are easy to blame.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;
use std::rc::Rc;
use std::sync::Mutex;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::SeqCst;

use mt_core::prelude::*;

use crate::{assert_reports, find, run, shrunk};

#[metamorphic(transform = shift(1), relation = |a, b| a.1 <= b.1, ignore)]
fn stamped(n: u8) -> (u32, u8) {
    static IDS: AtomicU32 = AtomicU32::new(0);
    (IDS.fetch_add(1, SeqCst), if n < 50 { n } else { 255 - n })
}

#[test]
fn an_id_that_the_relation_ignores_does_not_make_a_violation_flaky() {
    let outcome = run("diagnoses::stamped_metamorphic::shift");
    assert_eq!((outcome.verdict(), outcome.source()), (Verdict::Violated, Some("50")));
    assert!(outcome.to_string().contains("the outputs differ from run to run"), "{outcome}");
}

#[metamorphic(input = 0..100, transform = shift(1), relation = at_least(), ignore)]
fn locked(n: u8) -> u8 {
    static LOCK: Mutex<()> = Mutex::new(());
    let _guard = LOCK.lock().unwrap();
    assert!(n < 50, "too large");
    n
}

#[test]
fn a_panic_that_poisons_a_lock_keeps_its_verdict_and_its_message() {
    let report = run("diagnoses::locked_metamorphic::shift").to_string();
    assert!(report.contains("relation panicked") && report.contains("too large"), "{report}");
    assert!(report.contains("source      locked(") && !report.contains("PoisonError"), "{report}");
}

fn in_hash_order(xs: Vec<u8>) -> Vec<u8> {
    Vec::from_iter(HashSet::<u8>::from_iter(xs))
}

#[metamorphic(input = vecs(any(), 8..20), transform = in_hash_order, ignore)]
fn head(xs: Vec<u8>) -> u8 {
    xs[0]
}

#[test]
fn a_case_that_is_not_repeatable_shows_each_output_beside_its_own_input() {
    for seed in 0..10 {
        let relation = find("diagnoses::head_metamorphic::holds");
        let report = relation.run_with(Settings::new().seed(seed)).to_string();
        let calls = Vec::from_iter(report.lines().filter_map(|line| line.split_once("head([")));
        assert!(calls.len() >= 2, "{report}");
        for (_, call) in calls {
            let first = call.split([',', ']']).next().unwrap();
            assert!(call.ends_with(&format!("=  {first}")), "{report}");
        }
        assert!(report.contains("the case itself is not repeatable"), "{report}");
    }
}

#[derive(Clone, PartialEq, Generate)]
struct Secret(u8);

impl fmt::Debug for Secret {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        panic!("not to be printed")
    }
}

#[metamorphic(transform = |secret| Secret(secret.0 / 2), observe = |secret| secret.0 > 9, ignore)]
#[metamorphic(name = in_reason, transform = |secret| Secret(!secret.0), observe = |secret| vec![secret], relation = subset(), ignore)]
fn reveal(secret: Secret) -> Secret {
    secret
}

#[test]
fn a_debug_that_panics_leaves_the_verdict_and_shows_the_choices() {
    let outcome = run("diagnoses::reveal_metamorphic::holds");
    assert_eq!(outcome.verdict(), Verdict::Violated);
    assert_eq!(outcome.source(), Some("<Debug panicked; choices 10 ()>"));
    assert_reports("diagnoses::reveal_metamorphic::in_reason", &["violated", "1 item is only in"]);
}

#[metamorphic(input = 0..1000, transform = shift(1), relation = at_least(), skip_errors, ignore)]
fn unreliable(n: u32) -> Result<u32, &'static str> {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    match n {
        _ if CALLS.fetch_add(1, SeqCst) % 7 == 6 => Err("busy"),
        ..=50 => Ok(2000 + n),
        _ => Ok(2000 - n),
    }
}

#[test]
fn errors_that_come_and_go_do_not_lose_a_violation() {
    let relation = find("diagnoses::unreliable_metamorphic::shift");
    for seed in 0..20 {
        let outcome = relation.run_with(Settings::new().seed(seed));
        assert_eq!(
            (outcome.verdict(), outcome.source()),
            (Verdict::Violated, Some("50")),
            "{outcome}"
        );
    }
}

type Buffer = Rc<RefCell<Vec<u8>>>;

fn buffers() -> impl Generator<Value = Buffer> {
    any::<Vec<u8>>().map(|bytes| Rc::new(RefCell::new(bytes)))
}

#[metamorphic(name = drawn, input = (buffers(), 0..9), transform = |buffer, n| (buffer, n + 1), relation = at_least())]
#[metamorphic(name = listed, input = none(), sources = [(Buffer::new(vec![1, 2].into()), 0)], transform = |buffer, n| (buffer, n + 1), relation = at_least())]
#[metamorphic(name = late, input = (buffers(), 0..9), transform = |buffer, n, #[output] _| (buffer, n + 1), relation = at_least())]
#[metamorphic(name = two, input = (buffers(), 0..9), combine = |a, b| (a.0, a.1 + b.1), relation = |a, _, both| a <= both)]
#[metamorphic(name = wrong, input = (buffers(), 0..20), transform = |buffer, n| (buffer, n + 1), relation = at_least(), should_fail)]
fn drain(buffer: Buffer, extra: usize) -> usize {
    2 * buffer.take().len() + extra % 17
}

#[test]
fn a_function_may_drain_what_its_inputs_share() {
    assert_eq!(
        shrunk("diagnoses::drain_metamorphic::wrong"),
        "(RefCell { value: [] }, 16) -> (RefCell { value: [] }, 17)"
    );
    let check = Check::new(buffers(), identity(), |buffer: Buffer| buffer.take().len(), equal());
    assert_eq!(check.run().verdict(), Verdict::Held);
}

#[metamorphic(defaults, input = buffers(), should_fail)]
#[metamorphic(name = restored, inverse = |buffer| buffer)]
#[metamorphic(name = kept, property = |after, #[inputs] before| after == before)]
#[metamorphic(name = other, follow_up = |buffer| buffer)]
fn emptied(buffer: Buffer) -> Buffer {
    buffer.take();
    buffer
}

#[metamorphic(input = buffers(), inverse = |bytes| Buffer::new(bytes.into()))]
fn taken(buffer: &Buffer) -> Vec<u8> {
    buffer.take()
}

#[test]
fn shared_state_hides_no_violation() {
    for name in ["restored", "kept", "other"] {
        let outcome = run(&format!("diagnoses::emptied_metamorphic::{name}"));
        assert_eq!(outcome.source(), Some("RefCell { value: [0] }"), "{outcome}");
    }
    let check = Check::inverse(buffers(), emptied, |buffer| buffer, equal());
    assert_eq!(check.run().verdict(), Verdict::Violated);
}

#[metamorphic(name = nan, transform = negate(), observe = |_| vec![f64::NAN], relation = same_elements(), ignore)]
#[metamorphic(name = hashed, transform = negate(), observe = |_| HashSet::<u8>::from_iter(0..99), relation = subsequence(), ignore)]
#[metamorphic(name = failing, transform = negate(), skip_errors, relation = equal(), ignore)]
fn absent(_: f64) -> Option<u8> {
    None
}

#[test]
fn a_hint_names_the_cause_that_applies() {
    let hint = |name: &str| {
        let report = run(&format!("diagnoses::absent_metamorphic::{name}")).to_string();
        report.lines().find(|line| line.starts_with("  hint")).expect(&report).to_owned()
    };
    assert!(hint("nan").contains("NaN") && hint("hashed").contains("order"));
    assert!(hint("failing").contains("`skip_errors`") && !hint("failing").contains("`assume`"));
}

#[derive(Debug, PartialEq)]
struct Link(u8, Option<Box<Link>>);

#[metamorphic(input = 0..9, transform = shift(1), ignore)]
fn linked(first: u8) -> Link {
    Link(first, (0..1500).fold(None, |rest, _| Some(Box::new(Link(0, rest)))))
}

#[derive(Clone, PartialEq)]
struct Slow(u8);

impl fmt::Debug for Slow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        static CALLS: AtomicU32 = AtomicU32::new(0);
        if CALLS.fetch_add(1, SeqCst) == 0 {
            std::thread::sleep(std::time::Duration::from_millis(700));
        }
        self.0.fmt(f)
    }
}

#[metamorphic(input = 0..9, transform = shift(1), timeout = Duration::from_millis(400), ignore)]
fn slow_to_print(n: u8) -> Slow {
    Slow(n)
}

#[test]
fn formatting_is_bounded_and_is_not_the_functions_time() {
    assert_eq!(shrunk("diagnoses::linked_metamorphic::shift"), "0 -> 1");
    for test in ["linked", "slow_to_print"] {
        assert_eq!(
            run(&format!("diagnoses::{test}_metamorphic::shift")).verdict(),
            Verdict::Violated
        );
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Table([u8; 180_000]);

#[metamorphic(input = any::<u8>().map(|n| Table([n; 180_000])), transform = |mut table| { table.0[0] ^= 1; table }, expect = |mut table| { table.0[0] ^= 1; table }, cases = 9)]
fn copied(table: Table) -> Table {
    table
}

#[metamorphic(input = vecs(any(), 0..usize::MAX), transform = reverse())]
fn unbounded(xs: &[u8]) -> usize {
    xs.len()
}
