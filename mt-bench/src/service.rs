//! The example of a web service, of whose requests 1% fail, under many seeds.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use mt_bench::table;
use serde_json::Value;

use crate::tool::folder;

const SEEDS: u64 = 100;

pub fn run() {
    let mut results = BTreeMap::<String, Vec<Value>>::new();
    for seed in 1..=SEEDS {
        let report = tempfile::tempdir().expect("a temporary folder");
        let mut command = Command::new(env!("CARGO"));
        command.args(["test", "-p", "mt-examples", "--features=service", "--test=service"]);
        command
            .env("MT_SEED", seed.to_string())
            .env("MT_SAVE", "0")
            .env("MT_REPORT", report.path());
        command.current_dir(folder().join("..")).output().expect("cargo starts");
        for file in fs::read_dir(report.path()).expect("the folder").flatten() {
            let result: Value =
                serde_json::from_slice(&fs::read(file.path()).expect("a file")).expect("JSON");
            results
                .entry(result["test"].as_str().expect("a name").into())
                .or_default()
                .push(result);
        }
    }
    table::heading(
        &format!("The service, in {SEEDS} seeds"),
        &["Relation", "Held", "Violated", "Shrunk to the empty text", "Unsteady cases"],
    );
    for (test, runs) in results {
        let count = |is_such: &dyn Fn(&Value) -> bool| {
            runs.iter().filter(|run| is_such(run)).count().to_string()
        };
        let sum = |field: &str| runs.iter().filter_map(|run| run[field].as_f64()).sum::<f64>();
        let is_shrunk =
            |run: &Value| run["source"].as_str().is_some_and(|it| it.contains(r#"text: """#));
        let cells = [
            count(&|run| run["verdict"] == "held"),
            count(&|run| run["verdict"] == "violated"),
            count(&is_shrunk),
            format!("{:.1}%", 100.0 * sum("unsteady") / sum("cases")),
        ];
        table::row(&format!("`{test}`"), &cells);
    }
}
