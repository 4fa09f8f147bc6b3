//! `cargo mt score` beside plain `cargo mutants`, on a copy of a published crate with the same tests.

use std::collections::BTreeSet;
use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

use mt_bench::table;
use serde_json::Value;

use crate::published::{copy_crate, sources};
use crate::tool::{build_tool, folder};

pub fn run() {
    let (tool, copy) = (build_tool(), tempfile::tempdir().expect("a temporary folder"));
    let (root, core) = (copy.path().join("semver"), folder().join("../mt-core"));
    let manifest =
        "[package]\nname = 'fetch'\n[lib]\npath = 'none.rs'\n[dependencies]\nsemver = '=1.0.27'";
    fs::write(copy.path().join("Cargo.toml"), manifest).expect("a file");
    let more = format!("[workspace]\n[dev-dependencies]\nmt-core = {{ path = {core:?} }}\n");
    copy_crate(&sources(copy.path())["semver"], &root, &more);
    fs::remove_dir_all(root.join("tests"))
        .and_then(|()| fs::create_dir(root.join("tests")))
        .expect("a folder");
    fs::copy(folder().join("scoring/relations.rs"), root.join("tests/relations.rs"))
        .expect("a file");

    let timed = |command: &mut Command| {
        command.current_dir(&root).envs([("MT_SEED", "0"), ("MT_SAVE", "0")]);
        let started = Instant::now();
        (command.stderr(Stdio::inherit()).output().expect("it starts").stdout, started.elapsed())
    };
    let (score, ours) = timed(Command::new(tool).args(["score", "--json", "--test=relations"]));
    let score: Value = serde_json::from_slice(&score).expect("a score");
    let (_, theirs) =
        timed(Command::new(env!("CARGO")).args(["mutants", "--cargo-arg=--test=relations"]));

    let listed = |name: &str| {
        let text = fs::read_to_string(root.join("mutants.out").join(name)).expect("a list");
        Vec::from_iter(text.lines().map(str::to_owned))
    };
    let caught = [listed("caught.txt"), listed("timeout.txt")].concat();
    let judged = caught.len() + listed("missed.txt").len();
    table::heading(
        "semver 1.0.27, from nothing built",
        &["Command", "Mutants that compile", "Killed", "Seconds", "Ratio"],
    );
    for (command, [mutants, killed], time) in [
        ("`cargo mt score`", ["mutants", "killed"].map(|field| score[field].to_string()), ours),
        ("`cargo mutants`", [judged, caught.len()].map(|count| count.to_string()), theirs),
    ] {
        let ratio = format!("{:.2}", time.div_duration_f64(theirs));
        table::row(command, &[mutants, killed, time.as_secs().to_string(), ratio]);
    }

    let without_function =
        |name: &String| name.rsplit_once(" in ").map_or(name.clone(), |it| it.0.into());
    let (killed, caught) =
        (killed(&score), BTreeSet::from_iter(caught.iter().map(without_function)));
    println!(
        "\nKilled by one of them only: {:?}",
        Vec::from_iter(killed.symmetric_difference(&caught))
    );
}

/// As cargo-mutants names them, without their functions.
fn killed(score: &Value) -> BTreeSet<String> {
    let each = |list: &Value| list.as_array().cloned().unwrap_or_default();
    let mut names = BTreeSet::new();
    for function in each(&score["functions"]) {
        for row in each(&function["mutants"])
            .iter()
            .filter(|row| each(&row["kills"]).iter().any(Value::is_string))
        {
            let [file, change] =
                [&function["file"], &row["change"]].map(|it| it.as_str().unwrap_or_default());
            names.insert(format!("{file}:{}:{}: {change}", row["line"], row["column"]));
        }
    }
    names
}
