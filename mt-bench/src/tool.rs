//! Builds `cargo mt`, runs it with several seeds, and times it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, thread};

pub const SEEDS: u64 = 10;

/// Two run at a time.
pub fn for_each_seed<T: Send>(run: &(dyn Fn(u64) -> T + Sync)) -> Vec<T> {
    let half = |first| Vec::from_iter((first..=SEEDS).step_by(2).map(run));
    thread::scope(|scope| {
        let odd = scope.spawn(|| half(1));
        half(2).into_iter().chain(odd.join().expect("no run panics")).collect()
    })
}

/// Two commands in one folder would be in each other's way.
pub fn target_flag(seed: u64) -> &'static str {
    ["--target-dir=target/even", "--target-dir=target/odd"][seed as usize % 2]
}

pub fn build_tool() -> PathBuf {
    let target = folder().join("../target");
    build(cargo("..").args(["-p", "cargo-mt", "--target-dir"]).arg(&target));
    target.join("debug/cargo-mt")
}

pub fn cargo(package: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(["build", "--quiet"]).current_dir(folder().join(package));
    command
}

pub fn build(command: &mut Command) {
    assert!(command.status().expect("cargo starts").success());
}

pub fn folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// What `run` returns, and the CPU time of the processes that it has waited for.
pub fn cpu_seconds<T>(run: impl FnOnce() -> T) -> (T, f64) {
    let before = children_cpu_seconds();
    (run(), children_cpu_seconds() - before)
}

/// `cutime` and `cstime` of proc_pid_stat(5), which count hundredths of a second.
fn children_cpu_seconds() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").expect("this benchmark needs Linux");
    let fields = stat.rsplit(") ").next().unwrap_or_default().split(' ');
    fields
        .skip(13)
        .take(2)
        .map(|ticks| ticks.parse::<f64>().expect("a count of ticks"))
        .sum::<f64>()
        / 100.0
}
