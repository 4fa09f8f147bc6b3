//! What `cargo mt prove` decides, and what it costs beside `cargo test`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use mt_bench::table;
use serde_json::Value;

use crate::tool::{build_tool, cpu_seconds, folder};

const SMALL_CRATE: &str = include_str!("../../examples/tests/proving/ordering.rs");

pub fn run() {
    let tool = build_tool();
    cost(&tool);

    let columns = ["Relations", "Proved", "Refuted", "Unknown", "Median seconds", "Most seconds"];
    table::heading("With the default bounds", &columns);
    for (label, package, arguments) in [
        ("Ordinary code", "../examples", &["--test=proving", "ordinary::"][..]),
        ("Published crates", "proving", &[]),
    ] {
        let mut prove = Command::new(&tool);
        prove.args(["prove", "--json"]).args(arguments).current_dir(folder().join(package));
        let output = prove.stderr(Stdio::inherit()).output().expect("it starts");
        decided(label, &serde_json::from_slice::<Vec<Value>>(&output.stdout).expect("findings"));
    }
}

fn decided(label: &str, findings: &[Value]) {
    let count = |result| findings.iter().filter(|it| it["result"] == result).count().to_string();
    let mut seconds = Vec::from_iter(findings.iter().filter_map(|it| it["seconds"].as_f64()));
    seconds.sort_by(f64::total_cmp);
    let times = [seconds.len() / 2, seconds.len() - 1].map(|at| format!("{:.1}", seconds[at]));
    table::row(label, &[&["proved", "refuted", "unknown"].map(count)[..], &times].concat());
    for finding in findings.iter().filter(|it| it["result"] != "proved") {
        eprintln!("{} is {}: {}", finding["test"], finding["result"], finding["reason"]);
    }
}

fn cost(tool: &Path) {
    table::heading(
        "A small crate, in CPU seconds",
        &["Command", "The first time", "After an edit"],
    );
    for (label, program, command) in
        [("`cargo mt prove`", tool, "prove"), ("`cargo test`", Path::new(env!("CARGO")), "test")]
    {
        let package = tempfile::tempdir().expect("a temporary folder");
        let manifest = format!(
            "[package]\nname = 'small'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n\
             [dependencies]\nmt-core = {{ path = {:?} }}",
            folder().join("../mt-core")
        );
        fs::write(package.path().join("Cargo.toml"), manifest).expect("a manifest");
        let timed = |addition: &str| {
            let library = format!("{SMALL_CRATE}{addition}");
            fs::write(package.path().join("lib.rs"), library).expect("a library");
            let mut run = Command::new(program);
            run.args([command, "--lib"]).current_dir(&package).env_remove("CARGO_TARGET_DIR");
            let (output, seconds) = cpu_seconds(|| run.output().expect("it starts"));
            // `prove` refutes some of them.
            assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
            format!("{seconds:.1}")
        };
        table::row(label, &["", "pub fn edited() {}"].map(timed));
    }
}
