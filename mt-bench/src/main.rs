//! Prints the tables of the manual. Name sections as arguments to run only those.

mod build_cost;
mod discovering;
mod false_alarms;
mod finding;
mod fuzzing;
mod planted;
mod plot;
#[path = "../../mt-core/tests/quality/problems.rs"]
mod problems;
mod proving;
mod published;
mod real_faults;
mod regions;
mod scoring;
#[path = "../../mt-core/tests/quality/search_tree.rs"]
mod search_tree;
mod selection_cost;
mod service;
mod shrinking;
#[path = "../../mt-core/tests/quality/simulation.rs"]
mod simulation;
mod tool;

use std::process::{Command, ExitCode};

const SECTIONS: &[(&str, fn())] = &[
    ("finding", finding::run),
    ("fuzzing", fuzzing::run),
    ("discovering", discovering::run),
    ("shrinking", shrinking::run),
    ("false-alarms", false_alarms::run),
    ("speed", speed),
    ("scale", || through_the_attribute("release", "scale")),
    ("live", || through_the_attribute("dev", "live")),
    ("service", service::run),
    ("build", build_cost::run),
    ("regions", regions::run),
    ("plot", plot::run),
    ("selection-cost", selection_cost::run),
    ("text-tools", planted::selection),
    ("localisation", planted::localisation),
    ("real-faults", real_faults::run),
    ("scoring", scoring::run),
    ("proving", proving::run),
];

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = SECTIONS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("unknown section `{unknown}`; the sections are {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    for (name, run) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            run();
        }
    }
    ExitCode::SUCCESS
}

fn speed() {
    through_the_attribute("release", "speed");
    through_the_attribute("dev", "speed");
}

fn through_the_attribute(profile: &str, section: &str) {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    let status = cargo
        .args(["test", "--quiet", "--test", "speed", "--profile", profile, "--", section])
        .status();
    assert!(status.expect("cargo starts").success());
}
