//! What users stored with an earlier release opens whole.
//!
//! `format-1` and `release-2/stored` are packages with their saved cases, and with result files that
//! hold replay tokens. Never write those anew: if a test here fails, the change needs a new format and
//! a migration.

use std::fs;
use std::path::PathBuf;

use mt_derive_tests::Project;
use serde_json::Value;

use crate::released::copy;
use crate::{DEPENDS, json};

#[test]
fn saved_cases_tokens_and_result_files_of_release_1_still_open() {
    open_all(copy("format-1").manifest("", "format-1", DEPENDS), 15);
}

#[test]
#[ignore = "builds serde_json, csv and regex-syntax"]
fn saved_cases_tokens_and_result_files_of_release_2_still_open() {
    open_all(&copy("release-2/stored"), 12);
}

fn case(result: &Value) -> [&Value; 3] {
    ["verdict", "source", "follow_ups"].map(|field| &result[field])
}

/// A listed source is saved in its reduced form, while its token replays it as it was listed.
fn saved_case(result: &Value) -> [&Value; 3] {
    let smallest = result.get("reduced").filter(|it| it.is_object()).unwrap_or(result);
    [&result["verdict"], &smallest["source"], &smallest["follow_ups"]]
}

fn open_all(project: &Project, relations: usize) {
    let read = |file: &PathBuf| serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    let stored: Vec<Value> = project.files("stored").iter().map(read).collect();
    assert_eq!(stored.len(), relations);

    let saved = project.run("CI=1 MT_CASES=0 cargo test --lib").fails().never_says("warning");
    assert_eq!(saved.text.matches("found by the saved case").count(), relations, "{}", saved.text);
    for result in &stored {
        let (test, token) = (result["test"].as_str().unwrap(), result["replay"].as_str().unwrap());
        assert_eq!(saved_case(saved.result(test)), saved_case(result));

        let replayed = project.run(&format!("MT_SAVE=0 MT_REPLAY={token} cargo test --lib {test}"));
        assert_eq!(case(replayed.says("replayed from a token").result(test)), case(result));
    }

    let page = json(project, "report --from stored", 1);
    let html = fs::read_to_string(page["path"].as_str().unwrap()).unwrap();
    for result in &stored {
        assert!(html.contains(result["replay"].as_str().unwrap()), "{}", result["test"]);
    }
}
