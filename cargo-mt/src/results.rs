//! Folders of result files.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use anyhow::{Context, Result};

use crate::outcome::Outcome;
use crate::registry::Relation;
use crate::workspace::{Workspace, read_json, write_json};

/// Where `run` leaves its results, unless it is told otherwise.
pub fn latest(workspace: &Workspace) -> PathBuf {
    workspace.kept("results")
}

/// The binaries that the latest results came from, and when each was built.
type Builds = BTreeMap<PathBuf, Option<SystemTime>>;
const BUILDS: &str = "results-built.json";

fn built(binary: &Path) -> Option<SystemTime> {
    binary.metadata().and_then(|file| file.modified()).ok()
}

pub fn start_anew(workspace: &Workspace) -> Result<()> {
    clear(&latest(workspace))?;
    write_json(&workspace.kept(BUILDS), &Builds::new())
}

pub fn note_binaries(workspace: &Workspace, relations: &[Relation]) -> Result<()> {
    let mut builds: Builds = read_json(&workspace.kept(BUILDS))?;
    let programs = relations.iter().map(|relation| &relation.binary.launch.program);
    builds.extend(programs.map(|program| (program.clone(), built(program))));
    write_json(&workspace.kept(BUILDS), &builds)
}

/// Whether there are latest results, and none of their binaries has been built again since.
pub fn are_current(workspace: &Workspace) -> bool {
    let is_unchanged = |builds: Builds| builds.iter().all(|(binary, time)| built(binary) == *time);
    latest(workspace).exists() && read_json(&workspace.kept(BUILDS)).is_ok_and(is_unchanged)
}

pub fn clear(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot empty {}", folder.display())),
    }
}

/// Each relation and shard has a file of its own, which this replaces.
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
    write_json(&folder.join(format!("{readable}-{:08x}.json", hasher.finish() as u32)), outcome)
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
