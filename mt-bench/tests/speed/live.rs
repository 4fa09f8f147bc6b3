//! What `concurrency` and `batch` save, on a function that waits for 20 ms in each call.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use mt_bench::table;
use mt_core::metamorphic;

use crate::run_relation;

const CASES: u64 = 1000;

static CALLS: AtomicU64 = AtomicU64::new(0);

fn wait() {
    CALLS.fetch_add(1, Relaxed);
    std::thread::sleep(Duration::from_millis(20));
}

#[metamorphic(defaults, transform = suffix(just("!")), expect = |length| length + 1)]
#[metamorphic(name = one_by_one)]
#[metamorphic(name = concurrent, concurrency = 16)]
fn length(text: &str) -> usize {
    wait();
    text.len()
}

#[metamorphic(name = batched, batch = 32, transform = suffix(just("!")), expect = |length| length + 1)]
fn lengths(texts: &[String]) -> Vec<usize> {
    wait();
    texts.iter().map(String::len).collect()
}

pub fn run() {
    table::heading(&format!("{CASES} cases at 20 ms a call"), &["Key", "Calls", "Times as fast"]);
    let mut plain = None;
    for (key, test) in
        [("None", "one_by_one"), ("`concurrency = 16`", "concurrent"), ("`batch = 32`", "batched")]
    {
        let started = Instant::now();
        run_relation(test, CASES);
        let time = started.elapsed();
        let ratio = plain.get_or_insert(time).div_duration_f64(time);
        table::row(key, &[CALLS.swap(0, Relaxed).to_string(), format!("{ratio:.1}")]);
    }
}
