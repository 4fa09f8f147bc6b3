//! The time to the first failure on one core: `cargo mt fuzz`, our plain search, and libFuzzer.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use mt_bench::table;
use serde_json::Value;

use crate::tool::{SEEDS, build, build_tool, cargo, folder, for_each_seed, target_flag};

const LIMIT: f64 = 20.0;

/// Each is the name of a function in `fuzzing/src`.
const SUBJECTS: [&str; 10] = [
    "graphemes",
    "deflate",
    "big_to_float",
    "range_map",
    "cheapest_paths",
    "nested_bytes",
    "wide_constant",
    "keywords",
    "sparse_precondition",
    "narrow_peak",
];

/// What cargo-fuzz gives the compiler, without a sanitizer.
const LIBFUZZER_FLAGS: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares -Cllvm-args=-simplifycfg-branch-fold-threshold=0 \
    -Cdebug-assertions -Ccodegen-units=1";

pub fn run() {
    let (tool, target) = (build_tool(), build_libfuzzer());
    table::heading(
        &format!(
            "Median seconds to the first failure (seeds of {SEEDS} that find it in {LIMIT} s)"
        ),
        &["Subject", "`cargo mt fuzz`", "Plain search", "libFuzzer"],
    );
    for subject in SUBJECTS {
        let tools: [&(dyn Fn(u64) -> Option<f64> + Sync); 3] = [
            &|seed| ours(&tool, &["fuzz", "--fail-fast"], subject, seed),
            &|seed| ours(&tool, &["run", "--release"], subject, seed),
            &|seed| libfuzzer(&target, subject, seed),
        ];
        table::row(&format!("`{subject}`"), &tools.map(over_seeds));
    }

    table::heading("The mended versions, fuzzed for 2 minutes", &["Subject", "Verdict", "Cases"]);
    for result in mt(&tool, "mended", &["fuzz", "--time=2m"]) {
        let [test, verdict] =
            ["test", "verdict"].map(|field| result[field].as_str().unwrap_or("?"));
        table::row(test, &[verdict.to_owned(), result["cases"].to_string()]);
    }
}

fn over_seeds(time: &(dyn Fn(u64) -> Option<f64> + Sync)) -> String {
    let mut times = Vec::from_iter(for_each_seed(time).into_iter().flatten());
    times.retain(|&time| time <= LIMIT);
    times.sort_by(f64::total_cmp);
    let median =
        times.get(SEEDS as usize / 2).map_or(format!("> {LIMIT}"), |it| format!("{it:.4}"));
    format!("{median} ({})", times.len())
}

fn ours(tool: &Path, command: &[&str], subject: &str, seed: u64) -> Option<f64> {
    let own =
        [format!("--time={LIMIT}"), format!("--seed={seed}"), format!("{subject}_metamorphic")];
    let arguments =
        [command, &["--jobs=1", target_flag(seed)], &own.each_ref().map(String::as_str)].concat();
    mt(tool, "buggy", &arguments).pop()?["found_after"].as_f64()
}

/// Each call has an empty corpus, and neither shrinks nor saves.
fn mt(tool: &Path, package: &str, arguments: &[&str]) -> Vec<Value> {
    let corpus = tempfile::tempdir().expect("a temporary folder");
    let mut command = Command::new(tool);
    command.args(arguments).arg("--json").current_dir(folder().join("fuzzing").join(package));
    if arguments[0] == "fuzz" {
        command.arg("--corpus").arg(corpus.path());
    }
    let output =
        command.env("MT_SAVE", "0").env("MT_SHRINK_TIME", "0").output().expect("it starts");
    serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}

fn libfuzzer(target: &Path, subject: &str, seed: u64) -> Option<f64> {
    let mut command = Command::new(target);
    command.args([format!("-seed={seed}"), format!("-max_total_time={LIMIT}")]);
    // It takes the target's exit for a crash, and would leave a file for it.
    command.arg("-exact_artifact_path=/dev/null").env("SUBJECT", subject).stderr(Stdio::null());
    String::from_utf8_lossy(&command.output().expect("it starts").stdout).trim().parse().ok()
}

fn build_libfuzzer() -> PathBuf {
    let target = folder().join("target/libfuzzer");
    let mut command = cargo("fuzzing/buggy");
    command.args(["--release", "--features=libfuzzer", "--target=host-tuple", "--target-dir"]);
    build(command.arg(&target).env("RUSTFLAGS", LIBFUZZER_FLAGS));
    let built = target
        .read_dir()
        .expect("a folder")
        .flatten()
        .map(|it| it.path().join("release/libfuzzer"));
    built.into_iter().find(|path| path.exists()).expect("a binary")
}
