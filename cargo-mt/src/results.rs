//! Folders of result files.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

use crate::outcome::Outcome;
use crate::workspace::{Workspace, write_json};

/// Where `run` leaves its results, unless it is told otherwise.
pub fn latest(workspace: &Workspace) -> PathBuf {
    workspace.kept("results")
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
