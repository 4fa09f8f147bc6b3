//! `concurrency` and `serial`.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Barrier, Mutex};
use std::task::Poll;
use std::time::Duration;

use mt_core::prelude::*;

use crate::{assert_reports, run, shrunk};

/// No call returns unless four are in flight.
#[metamorphic(concurrency = 4, fixture(gate = Barrier::new(4)), cases = 32, input = 0..1_000_000,
    transform = shift(1), relation = greater())]
fn four_at_once(gate: &Barrier, n: u32) -> u32 {
    gate.wait();
    n
}

static FLYING: AtomicUsize = AtomicUsize::new(0);
static MOST: AtomicUsize = AtomicUsize::new(0);

#[metamorphic(concurrency = 5, batch = 3, input = 0..1000, transform = shift(1), relation = greater(), ignore)]
async fn futures(ns: &[u32]) -> Vec<u32> {
    MOST.fetch_max(FLYING.fetch_add(1, SeqCst) + 1, SeqCst);
    let mut polls = ns[0] % 4 + 1;
    std::future::poll_fn(|context| {
        context.waker().wake_by_ref();
        polls = polls.wrapping_sub(1);
        if polls == u32::MAX { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
    FLYING.fetch_sub(1, SeqCst);
    ns.to_vec()
}

#[test]
fn so_many_futures_are_in_flight_and_each_answer_finds_its_case() {
    assert_eq!(run("concurrency::futures_metamorphic::shift").verdict(), Verdict::Held);
    assert_eq!(MOST.load(SeqCst), 5);
}

#[metamorphic(defaults, input = 0..100_000, transform = shift_by(1..9), relation = greater(), ignore)]
#[metamorphic(name = alone)]
#[metamorphic(name = together, concurrency = 8)]
fn risky(n: u32) -> u32 {
    assert!(n % 211 != 100, "unlucky");
    n
}

#[test]
fn a_panic_on_another_thread_is_the_same_failure() {
    let [alone, together] = ["alone", "together"].map(|name| {
        let report = run(&format!("concurrency::risky_metamorphic::{name}")).to_string();
        report.split_once('\n').unwrap().1.to_owned()
    });
    assert!(alone.contains("unlucky\n") && alone.contains("concurrency.rs"), "{alone}");
    assert_eq!(alone, together);
}

#[metamorphic(concurrency = 2, input = none(), sources = [1, 2, 3, 4], timeout = Duration::from_secs(1),
    transform = shift(10), relation = greater(), ignore)]
fn stuck(n: u32) -> u32 {
    if n == 13 {
        loop {
            std::thread::park();
        }
    }
    n
}

#[test]
fn a_hang_is_traced_to_its_own_case() {
    assert_reports(
        "concurrency::stuck_metamorphic::shift",
        &["relation timeout", "stuck(13)  did not return"],
    );
    assert_eq!(shrunk("concurrency::stuck_metamorphic::shift"), "3 -> 13");
}

/// Answers with whatever the latest caller has left, which alone is its own argument.
#[metamorphic(concurrency = 2, fixture(latest = Mutex::new(0)), input = 0..1000,
    given(k = 1..99), transform = shift_by(just(k)), expect = |n| n + k, ignore)]
async fn racy(latest: &Mutex<u32>, n: u32) -> u32 {
    *latest.lock().unwrap() = n;
    let mut has_waited = false;
    std::future::poll_fn(|context| {
        context.waker().wake_by_ref();
        if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
    *latest.lock().unwrap()
}

#[test]
fn a_race_is_flaky_with_a_hint_of_its_cause() {
    assert_reports(
        "concurrency::racy_metamorphic::shift_by",
        &["relation flaky", "state that calls share"],
    );
}

static IS_BUSY: AtomicBool = AtomicBool::new(false);

#[metamorphic(serial = "the busy flag", cases = 50, property = |was_busy| !was_busy)]
fn exclusive(_: u32) -> bool {
    let was_busy = IS_BUSY.swap(true, SeqCst);
    std::thread::sleep(Duration::from_micros(100));
    IS_BUSY.store(false, SeqCst);
    was_busy
}

#[test]
fn relations_with_one_serial_name_take_turns() {
    let runs = [(); 4].map(|()| {
        std::thread::spawn(|| run("concurrency::exclusive_metamorphic::holds").verdict())
    });
    assert_eq!(runs.map(|run| run.join().unwrap()), [Verdict::Held; 4]);
}
