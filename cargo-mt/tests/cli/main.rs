//! The commands, on temporary workspaces whose paths have a space in them.

#![cfg(unix)]

mod analysis;
mod discover;
mod fuzz;
mod list;
mod no_harness;
mod prove;
mod released;
mod report;
mod run;
mod score;
mod stored;
mod suggest;

use std::fs;
use std::path::{Path, PathBuf};

use mt_derive_tests::{Project, Run};
use serde_json::Value;

const DEPENDS: &str = "[dev-dependencies]\nmt-core = { path = MT_CORE }";

/// Runs a shell line in which `cargo mt` is the binary under test. Each project has its own
/// `target`, but what cargo builds on the way is shared.
fn shell(project: &Project, line: &str) -> Run {
    let folder = Path::new(env!("CARGO_BIN_EXE_cargo-mt")).parent().unwrap().display();
    project.run(&format!(
        "export PATH='{folder}':$PATH CARGO_BUILD_BUILD_DIR=$CARGO_TARGET_DIR CARGO_TARGET_DIR=$PWD/target
        unset MT_REPORT; {line}"
    ))
}

#[track_caller]
fn mt(project: &Project, arguments: &str, status: i32) -> Run {
    let run = shell(project, &format!("cargo mt {arguments}"));
    assert_eq!(run.status, Some(status), "{}", run.text);
    run
}

#[track_caller]
fn json(project: &Project, arguments: &str, status: i32) -> Value {
    serde_json::from_str(&mt(project, &format!("{arguments} --json"), status).stdout).unwrap()
}

/// One field of each object of a list, as text.
fn column(list: &Value, field: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    list.as_array().unwrap().iter().map(|object| text(&object[field])).collect()
}

/// Two packages, whose names start with `name`. `fee` is wrong on line 9.
fn two_packages(name: &str) -> Project {
    let project = Project::empty();
    project.write("Cargo.toml", "[workspace]\nmembers = ['fees', 'sums']\nresolver = '2'");
    project
        .manifest("fees", &format!("{name}-fees"), DEPENDS)
        .write("fees/src/lib.rs", include_str!("subjects/fees.txt"));
    project
        .manifest("sums", &format!("{name}-sums"), DEPENDS)
        .write("sums/src/lib.rs", include_str!("subjects/sums.txt"));
    project
}

/// The user's files, with their content.
fn tree(project: &Project) -> Vec<(Vec<u8>, PathBuf)> {
    [project.files("fees"), project.files("sums")]
        .concat()
        .into_iter()
        .map(|file| (fs::read(&file).unwrap(), file))
        .collect()
}

/// Spares the project builds of its own of the dependencies, for each command that has a special build.
fn sharing_builds(project: Project) -> Project {
    let (shared, own) = (Path::new(env!("CARGO_TARGET_TMPDIR")), &project.path().join("target/mt"));
    for name in ["coverage", "fuzz", "mutants", "prove", "record"] {
        fs::create_dir_all(shared.join(name)).and_then(|()| fs::create_dir_all(own)).unwrap();
        std::os::unix::fs::symlink(shared.join(name), own.join(name)).unwrap();
    }
    project
}
