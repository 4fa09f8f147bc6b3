//! Builds `cargo mt`, and runs it with several seeds.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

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
