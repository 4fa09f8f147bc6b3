//! Programs and command lines that were written for an earlier release still work.
//!
//! Each `release-*` holds them with all that they expect; the first's README gives the format. Never
//! edit those folders: if a test here fails, the change breaks users.

use std::fs;
use std::path::{Path, PathBuf};

use mt_derive_tests::{Project, repository};
use serde_json::{Value, json};

use crate::{sharing_builds, shell};

/// Each folder that must not change, with its digest. A new release adds a row.
const FROZEN: [(&str, u64); 3] = [
    ("format-1", 0x52cd_6be2_2f82_1e8a),
    ("release-1", 0x9c27_81c5_83c4_5e3f),
    ("release-2", 0x2a16_c478_c79b_1986),
];

#[test]
fn programs_of_release_1_compile_and_get_their_verdicts() {
    follow_script("release-1", "library");
}

#[test]
#[ignore = "slow: it needs a coverage build"]
fn command_lines_of_release_1_give_their_statuses_and_fields() {
    follow_script("release-1", "shop");
}

#[test]
#[ignore = "builds proptest, arbitrary and petgraph"]
fn optional_features_of_release_1_still_work() {
    follow_script("release-1", "extras");
}

#[test]
#[ignore = "needs cargo-mutants and z3"]
fn command_lines_of_release_1_that_need_outside_tools_still_work() {
    follow_script("release-1", "tools");
}

#[test]
fn programs_of_release_2_compile_and_get_their_verdicts() {
    follow_script("release-2", "library");
}

#[test]
#[ignore = "builds serde_json, csv and regex-syntax"]
fn optional_features_of_release_2_still_work() {
    follow_script("release-2", "extras");
}

#[test]
#[ignore = "needs cargo-mutants and z3"]
fn command_lines_of_release_2_give_their_statuses_and_fields() {
    follow_script("release-2", "tools");
}

#[test]
fn the_frozen_folders_are_unchanged() {
    for (folder, expected) in FROZEN {
        let found = digest(&files(Path::new(folder)));
        assert!(found == expected, "restore `{folder}`, which is frozen: its digest is {found:#x}");
    }
}

#[test]
fn a_pattern_allows_new_fields_and_any_order_but_no_loss() {
    let value = json!([{"a": 1, "b": null}, {"a": 2, "b": "x"}]);
    for pattern in [json!([{"a": 2}, {"b": null}]), json!([{"b": "<string>"}, "..."])] {
        assert!(fits(&value, &pattern), "{pattern}");
    }
    for pattern in [
        json!([{"a": 1}]),
        json!([{"a": 1}, {"a": 1}]),
        json!([{"a": 3}, "..."]),
        json!([{"a": "<string>"}, "..."]),
        json!([{"c": "<any>"}, "..."]),
        json!([{"c": null}, "..."]),
    ] {
        assert!(!fits(&value, &pattern), "{pattern}");
    }
}

/// A copy of a frozen package, with its manifests.
pub fn copy(folder: impl AsRef<Path>) -> Project {
    let project = Project::empty();
    for (path, text) in files(folder.as_ref()) {
        if path.ends_with("manifest.toml") {
            let text = text.replace("REPOSITORY", &repository().display().to_string());
            project.write(path.with_file_name("Cargo.toml"), text);
        } else {
            project.write(path, text);
        }
    }
    project
}

fn follow_script(release: &str, package: &str) {
    let project = sharing_builds(copy(Path::new(release).join(package)));
    let script = fs::read_to_string(project.path().join("script.txt")).unwrap();
    let steps = steps(&script);
    assert!(!steps.is_empty(), "{package} has no steps");
    for Step { command, status, pattern } in steps {
        let run = shell(&project, command);
        assert_eq!(run.status, Some(status), "$ {command}\n{}", run.text);
        if !pattern.is_empty() {
            let expected = serde_json::from_str(&pattern).expect(&pattern);
            let is_right = serde_json::from_str(&run.stdout).is_ok_and(|it| fits(&it, &expected));
            assert!(is_right, "$ {command}\nexpected\n{pattern}\nfound\n{}", run.text);
        }
    }
}

struct Step<'a> {
    command: &'a str,
    status: i32,
    /// Empty if standard output is free.
    pattern: String,
}

fn steps(script: &str) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    for line in script.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(command) = line.strip_prefix("$ ") {
            steps.push(Step { command, status: 0, pattern: String::new() });
            continue;
        }
        let step = steps.last_mut().expect("a script starts with a command");
        match line.strip_prefix("exit ") {
            Some(status) => step.status = status.parse().expect(line),
            None => step.pattern.extend([line, "\n"]),
        }
    }
    steps
}

fn fits(value: &Value, pattern: &Value) -> bool {
    match (value, pattern) {
        (Value::Object(fields), Value::Object(patterns)) => patterns
            .iter()
            .all(|(name, pattern)| fields.get(name).is_some_and(|field| fits(field, pattern))),
        (Value::Array(items), Value::Array(patterns)) => {
            let mut unmatched: Vec<_> = items.iter().collect();
            for pattern in patterns {
                if pattern == "..." {
                    return true;
                }
                match unmatched.iter().position(|item| fits(item, pattern)) {
                    Some(index) => _ = unmatched.remove(index),
                    None => return false,
                }
            }
            unmatched.is_empty()
        }
        _ => match pattern.as_str() {
            Some("<any>") => true,
            Some("<bool>") => value.is_boolean(),
            Some("<number>") => value.is_number(),
            Some("<string>") => value.is_string(),
            _ => value == pattern,
        },
    }
}

/// The files below a folder beside this file, in order, by their paths within it.
fn files(folder: &Path) -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli").join(folder);
    let entries = walkdir::WalkDir::new(&folder).sort_by_file_name().into_iter();
    entries
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file())
        .map(|path| (path.strip_prefix(&folder).unwrap().into(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// 64-bit FNV-1a, because the standard library's hasher may change between versions of Rust.
fn digest(files: &[(PathBuf, String)]) -> u64 {
    let parts = files.iter().flat_map(|(path, text)| [path.to_str().unwrap(), "\0", text, "\0"]);
    parts.flat_map(str::bytes).fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
