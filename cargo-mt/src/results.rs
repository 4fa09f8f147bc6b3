//! Folders of result files.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use anyhow::{Context, Result};
use mt_protocol::file::earlier_result;

use crate::files::{read_json, remove, write, write_json};
use crate::outcome::Outcome;
use crate::registry::Relation;
use crate::workspace::Workspace;

/// Where `run` leaves its results.
pub fn latest(workspace: &Workspace) -> PathBuf {
    workspace.output_path("results")
}

/// For each target that the latest results came from: its binary, and when that was built.
type Builds = BTreeMap<String, (PathBuf, Option<SystemTime>)>;
const BUILDS: &str = "results-built.json";

/// Has the settings of the latest run, and is as old as that.
const SETTINGS: &str = "results-settings.txt";

/// The settings of the latest run, and how long ago it began.
pub fn origin(workspace: &Workspace) -> Option<(String, Duration)> {
    let file = workspace.output_path(SETTINGS);
    Some((fs::read_to_string(&file).ok()?, file.metadata().ok()?.modified().ok()?.elapsed().ok()?))
}

fn target_of(relation: &Relation) -> String {
    format!("{} {}", relation.entry.id.package, relation.entry.id.target)
}

fn build_of(relation: &Relation) -> (PathBuf, Option<SystemTime>) {
    let binary = &relation.binary.invocation.program;
    (binary.clone(), binary.metadata().and_then(|file| file.modified()).ok())
}

pub fn start_anew(workspace: &Workspace, settings: &str) -> Result<()> {
    clear(&latest(workspace))?;
    write(&workspace.output_path(SETTINGS), settings)?;
    write_json(&workspace.output_path(BUILDS), &Builds::new())
}

pub fn note_binaries(workspace: &Workspace, relations: &[Relation]) -> Result<()> {
    let mut builds: Builds = read_json(&workspace.output_path(BUILDS))?;
    builds.extend(relations.iter().map(|relation| (target_of(relation), build_of(relation))));
    write_json(&workspace.output_path(BUILDS), &builds)
}

/// Whether there are latest results that speak for these relations: none of their binaries has been
/// built again since, or is another profile's or another feature's.
pub fn are_current(workspace: &Workspace, relations: &[Relation]) -> bool {
    let is_unchanged = |builds: Builds| {
        relations.iter().all(|relation| {
            builds.get(&target_of(relation)).is_none_or(|build| *build == build_of(relation))
        })
    };
    latest(workspace).exists() && read_json(&workspace.output_path(BUILDS)).is_ok_and(is_unchanged)
}

fn clear(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot empty {}", folder.display())),
    }
}

/// Each relation and shard has a file of its own, which this replaces. A run says
/// nothing of a failure under another seed, so that moves aside until its own seed has run again.
pub fn keep(folder: &Path, outcome: &Outcome) -> Result<()> {
    const READABLE: usize = 100;
    let test = outcome.id.test.replace("::", ".");
    let readable: String = test
        .chars()
        .filter(|&c| c.is_ascii_alphanumeric() || "._".contains(c))
        .take(READABLE)
        .collect();
    let mut hasher = DefaultHasher::new();
    (&outcome.id.package, &outcome.id.target, &outcome.id.test, &outcome.shard).hash(&mut hasher);
    let name = format!("{readable}-{:08x}", hasher.finish() as u32);
    let path = folder.join(format!("{name}.json"));
    let aside =
        |it: &Outcome| folder.join(earlier_result(&name, it.seed.as_deref().unwrap_or("unknown")));
    let is_to_stay = |before: &Outcome| !before.passed && before.seed != outcome.seed;
    if let Some(before) = Outcome::read(&path).ok().filter(is_to_stay) {
        write_json(&aside(&before), &before)?;
    }
    remove(&aside(outcome))?;
    write_json(&path, outcome)
}

/// The results in the folders and below them, in order. A run that is there twice counts once.
pub fn read(folders: &[PathBuf]) -> Result<Vec<Outcome>> {
    let (mut pending, mut outcomes) = (folders.to_vec(), Vec::new());
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(&folder)
            .with_context(|| format!("cannot read the folder {}", folder.display()))?
        {
            let entry = entry?;
            let path = entry.path();
            if entry.file_type()?.is_dir() {
                pending.push(path);
            } else if path.extension().is_some_and(|extension| extension == "json") {
                outcomes.push(Outcome::read(&path)?);
            }
        }
    }
    let run = |outcome: &Outcome| {
        (
            outcome.id.clone(),
            outcome.shard.clone(),
            outcome.seed.clone(),
            outcome.cases,
            outcome.verdict,
        )
    };
    outcomes.sort_by_cached_key(run);
    outcomes.dedup_by_key(|outcome| run(outcome));
    Ok(outcomes)
}
