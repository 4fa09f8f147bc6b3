//! Relations in a target with `harness = false`, which has no test to run them.

use mt_derive_tests::{LTO_PROFILE, Project};

use crate::{DEPENDS, column, json, mt};

const NAMED: &str = "size_metamorphic::negate (--test=own)";

/// A function with a relation that holds.
fn relation(function: &str, keys: &str) -> String {
    format!(
        "#[cfg_attr(test, mt_core::metamorphic(transform = negate(), {keys}))]
        pub fn {function}(n: i8) -> u8 {{ n.unsigned_abs() }}"
    )
}

/// The target `own` has a relation with these `keys`, and leaves the file `ran` if it is started.
fn project(name: &str, library: &str, keys: &str) -> Project {
    let project = Project::empty();
    let main = r#"fn main() {
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/ran"), "").unwrap();
    }"#;
    let target = "[[test]]\nname = 'own'\nharness = false";
    project
        .manifest("", name, &format!("{DEPENDS}\n{target}\n{LTO_PROFILE}"))
        .write("src/lib.rs", library)
        .write("tests/own.rs", relation("size", keys) + main);
    project
}

#[track_caller]
fn assert_never_started(project: &Project) {
    assert!(!project.path().join("ran").exists());
}

#[test]
fn beside_other_relations_they_get_a_warning_unless_they_are_left_out() {
    let project = project("no-harness-beside", &relation("length", ""), "");
    mt(&project, "run", 0)
        .says("warning: a target with `harness = false`")
        .says(NAMED)
        .says("`mt_core::registry`");
    assert_eq!(column(&json(&project, "list", 0), "test"), ["length_metamorphic::negate"]);
    mt(&project, "run --lib", 0).never_says("harness");
    mt(&project, "run length", 0).never_says("harness");
    mt(&project, "run size", 2).says("error: no relation can run").says(NAMED);
    assert_never_started(&project);
}

#[test]
#[ignore = "slow: has a build of its own"]
fn alone_they_are_the_cause_of_the_error_even_after_link_time_optimisation() {
    let project = project("no-harness-alone", "", "");
    for command in ["list", "run", "run --release"] {
        mt(&project, command, 2)
            .says("error: no relation can run: a target with `harness = false`")
            .says(NAMED)
            .never_says("warning");
    }
    assert_never_started(&project);
}

#[test]
fn one_that_is_marked_ignore_is_named_only_if_it_is_asked_for() {
    let project = project("no-harness-ignored", &relation("length", ""), "ignore");
    mt(&project, "run", 0).never_says("harness");
    mt(&project, "run --include-ignored", 0).says(NAMED);
    assert_never_started(&project);
}
