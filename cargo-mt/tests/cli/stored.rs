//! What users stored with an earlier release opens whole.
//!
//! `format-1` is a package with its saved cases, and with result files that hold replay tokens. Never
//! write those anew: if a test here fails, the change needs a new format and a migration.

use std::fs;
use std::path::{Path, PathBuf};

use mt_derive_tests::Project;
use serde_json::Value;

use crate::{DEPENDS, json};

const RELATIONS: usize = 15;

/// The package, and the results that were stored with it.
fn format_1() -> (Project, Vec<Value>) {
    let project = Project::empty();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/format-1");
    for file in project.files(&folder) {
        project.write(file.strip_prefix(&folder).unwrap(), fs::read(&file).unwrap());
    }
    project.manifest("", "format-1", DEPENDS);
    let read = |file: &PathBuf| serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    let stored: Vec<Value> = project.files("stored").iter().map(read).collect();
    assert_eq!(stored.len(), RELATIONS);
    (project, stored)
}

fn case(result: &Value) -> [&Value; 3] {
    ["verdict", "source", "follow_ups"].map(|field| &result[field])
}

#[test]
fn saved_cases_tokens_and_result_files_of_format_1_still_open() {
    let (project, stored) = format_1();

    let saved = project.run("CI=1 MT_CASES=0 cargo test --lib").fails().never_says("warning");
    assert_eq!(saved.text.matches("found by the saved case").count(), RELATIONS, "{}", saved.text);
    for result in &stored {
        let (test, token) = (result["test"].as_str().unwrap(), result["replay"].as_str().unwrap());
        assert_eq!(case(saved.result(test)), case(result));

        let replayed = project.run(&format!("MT_SAVE=0 MT_REPLAY={token} cargo test --lib {test}"));
        assert_eq!(case(replayed.says("replayed from a token").result(test)), case(result));
    }

    let page = json(&project, "report --from stored", 1);
    let html = fs::read_to_string(page["path"].as_str().unwrap()).unwrap();
    for result in &stored {
        assert!(html.contains(result["replay"].as_str().unwrap()), "{}", result["test"]);
    }
}
