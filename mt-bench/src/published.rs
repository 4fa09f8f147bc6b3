//! Copies of published crates, for the commands that see only a workspace's own code.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::tool::build;

/// The folder of each crate that the package in this one depends on.
pub fn sources(package: &Path) -> BTreeMap<String, PathBuf> {
    let mut metadata = Command::new(env!("CARGO"));
    let output = metadata.args(["metadata", "--format-version=1"]).current_dir(package).output();
    let metadata: Value =
        serde_json::from_slice(&output.expect("cargo starts").stdout).expect("JSON");
    let source = |package: &Value| {
        let manifest = Path::new(package["manifest_path"].as_str()?);
        Some((package["name"].as_str()?.to_owned(), manifest.parent()?.to_owned()))
    };
    metadata["packages"].as_array().into_iter().flatten().filter_map(source).collect()
}

/// The copy's manifest loses what only its own tests need, and gains `more`.
pub fn copy_crate(source: &Path, copy: &Path, more: &str) {
    build(Command::new("cp").arg("-R").args([source, copy]));
    let manifest = fs::read_to_string(copy.join("Cargo.toml")).expect("a manifest");
    let is_needed = |table: &&str| {
        let header = table.lines().next().unwrap_or_default();
        !["dev-dependencies", "[test]", "[bench]", "[example]", "profile", "workspace"]
            .iter()
            .any(|it| header.contains(it))
    };
    let tables = Vec::from_iter(manifest.split("\n[").filter(is_needed));
    fs::write(
        copy.join("Cargo.toml"),
        tables.join("\n[").replace("autotests = false", "") + "\n" + more,
    )
    .expect("a file");
    let _ = fs::remove_file(copy.join("Cargo.lock"));
}
