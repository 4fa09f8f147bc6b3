//! How often `cargo mt discover` finds known broken laws, in whole runs with no filter.

use std::process::Command;
use std::time::Instant;

use mt_bench::table;
use serde_json::Value;

use crate::tool::{SEEDS, build_tool, for_each_seed, target_flag};

/// The package with its flags, and for each bug a part of its type's name and the law that shows it.
const SUBJECTS: [(&str, &[(&str, &str)]); 13] = [
    ("bigdecimal@0.4.11", &[("BigDecimal", "assign")]),
    ("bstr@0.2.14", &[("BStr", "mixed_eq")]),
    ("csv@1.0.3", &[("ByteRecord", "equal_answers")]),
    ("half@2.2.1", &[("bf16", "sum")]),
    ("iso8601@0.6.3", &[("Time", "parses_back")]),
    ("num-bigint@0.2.5", &[("BigInt", "assign")]),
    ("ordered-float@0.5.1", &[("OrderedFloat", "cmp")]),
    ("priority-queue@2.7.0", &[("IterMut", "iterator_len")]),
    ("roaring@0.11.1", &[("Iter", "iterator_methods")]),
    ("ropey@1.5.0", &[("RopeBuilder", "default"), ("Rope", "hash")]),
    ("slab@0.4.3", &[("Slab", "unreachable")]),
    ("time@0.3.36 --features=serde-human-readable", &[("Duration", "serde")]),
    ("tinyvec@0.4.0", &[("ArrayVecIterator", "iterator_methods")]),
];

pub fn run() {
    // Outside any workspace.
    let (tool, folder) = (build_tool(), tempfile::tempdir().expect("a temporary folder"));
    table::heading(
        &format!("Known broken laws, each run on one core with {SEEDS} seeds"),
        &["Crate", "Type", "Law", "Seeds that find it", "Slowest run, seconds"],
    );
    for (subject, bugs) in SUBJECTS {
        let runs = for_each_seed(&|seed| {
            let mut command = Command::new(&tool);
            command.args(["discover", "--json", "--jobs=1", target_flag(seed)]);
            command.arg(format!("--seed={seed}")).arg("-p").args(subject.split(' '));
            let started = Instant::now();
            let output = command.current_dir(folder.path()).output().expect("it starts");
            let rows: Vec<Value> = serde_json::from_slice(&output.stdout)
                .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
            (rows, started.elapsed().as_secs())
        });
        let slowest = runs.iter().map(|(_, seconds)| *seconds).max().unwrap_or(0);
        for (ty, law) in bugs {
            let shows_it = |row: &Value| {
                row["type"].as_str().is_some_and(|it| it.contains(ty))
                    && row["law"] == *law
                    && row["program"].is_string()
            };
            let found = runs.iter().filter(|(rows, _)| rows.iter().any(shows_it)).count();
            let cells =
                [format!("`{ty}`"), format!("`{law}`"), found.to_string(), slowest.to_string()];
            table::row(&format!("`{}`", subject.split(' ').next().unwrap_or(subject)), &cells);
        }
    }
}
