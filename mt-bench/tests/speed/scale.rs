//! Memory over a long run, and time and memory over the size of an input.

use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use mt_bench::table;
use mt_core::metamorphic;

use crate::{find, run_relation};

#[metamorphic(name = short, input = vecs(any(), 0..=64), transform = permute())]
#[metamorphic(name = holds_1000, input = vecs(any(), 1000), transform = permute())]
#[metamorphic(name = holds_10000, input = vecs(any(), 10_000), transform = permute())]
#[metamorphic(name = holds_100000, input = vecs(any(), 100_000), transform = permute())]
fn greatest(xs: &[i32]) -> Option<&i32> {
    xs.iter().max()
}

#[metamorphic(name = fails_1000, input = vecs(any(), 1000), transform = permute())]
#[metamorphic(name = fails_10000, input = vecs(any(), 10_000), transform = permute())]
#[metamorphic(name = fails_100000, input = vecs(any(), 100_000), transform = permute())]
fn middle(xs: &[i32]) -> i32 {
    xs[xs.len() / 2]
}

pub fn run() {
    table::heading("Memory over a long run", &["Cases", "Peak memory, MB"]);
    for cases in [100_000, 1_000_000, 10_000_000] {
        table::row(&cases.to_string(), &measure("short", cases)[1..]);
    }
    let columns = [
        "Elements",
        "100 cases that hold, ms",
        "Peak memory, MB",
        "A failure, shrunk, ms",
        "Peak memory, MB",
    ];
    table::heading("Time and memory over the size of an input", &columns);
    for size in [1000, 10_000, 100_000] {
        table::row(
            &size.to_string(),
            &[measure(&format!("holds_{size}"), 100), measure(&format!("fails_{size}"), 0)]
                .concat(),
        );
    }
}

/// Milliseconds and peak megabytes, of a process of its own.
fn measure(test: &str, cases: u64) -> Vec<String> {
    let output = Command::new(env::current_exe().expect("this binary"))
        .args(["scale", test, &cases.to_string()])
        .output()
        .expect("it starts");
    assert!(output.status.success(), "{output:?}");
    String::from_utf8_lossy(&output.stdout).split_whitespace().map(str::to_owned).collect()
}

/// With no cases, the relation is one that fails, and it runs until it is shrunk.
pub fn in_this_process(test: &str, cases: u64) {
    let started = Instant::now();
    if cases > 0 {
        run_relation(test, cases);
    } else {
        let report = find(test).run().to_string();
        assert!(report.contains("relation violated") && !report.contains("cut short"), "{report}");
    }
    let elapsed = started.elapsed();
    let status = fs::read_to_string("/proc/self/status").expect("this benchmark needs Linux");
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok()
    });
    println!("{:.1} {:.1}", elapsed.as_secs_f64() * 1e3, peak.expect("a peak") / 1024.0);
}
