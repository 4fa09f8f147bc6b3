//! Folders of result files.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};
use std::{fs, io};

use anyhow::{Context, Result};
use mt_protocol::file::earlier_result;

use crate::files::{read_json, remove, write, write_json};
use crate::outcome::Outcome;
use crate::registry::{Id, Relation};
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

/// Writes the results of one run into some folders, a file for each relation and shard.
pub struct Writer {
    folders: Vec<PathBuf>,
    written: Mutex<BTreeSet<Id>>,
}

impl Writer {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        Self { folders, written: Mutex::default() }
    }

    /// Replaces the relation's file. A run says nothing of an earlier one's failure under another
    /// seed, so that moves aside until its own seed has run again.
    pub fn write(&self, outcome: &Outcome) -> Result<()> {
        // A campaign writes the sum of its turns again and again, whose seeds may differ.
        let is_first = self.written.lock().expect("no worker panicked").insert(outcome.id.clone());
        let is_to_stay =
            |before: &Outcome| is_first && !before.passed && before.seed != outcome.seed;
        let name = file_stem(outcome);
        self.folders.iter().try_for_each(|folder| {
            let path = folder.join(format!("{name}.json"));
            let aside = |it: &Outcome| {
                folder.join(earlier_result(&name, it.seed.as_deref().unwrap_or("unknown")))
            };
            if let Some(before) = Outcome::read(&path).ok().filter(is_to_stay) {
                write_json(&aside(&before), &before)?;
            }
            remove(&aside(outcome))?;
            write_json(&path, outcome)
        })
    }
}

fn file_stem(Outcome { id, shard, .. }: &Outcome) -> String {
    const READABLE: usize = 100;
    let readable: String = id
        .test
        .replace("::", ".")
        .chars()
        .filter(|&c| c.is_ascii_alphanumeric() || "._".contains(c))
        .take(READABLE)
        .collect();
    let mut hasher = DefaultHasher::new();
    (&id.package, &id.target, &id.test, shard).hash(&mut hasher);
    format!("{readable}-{:08x}", hasher.finish() as u32)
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_failure_under_another_seed_stays_only_if_it_is_of_an_earlier_run() {
        let folder = tempfile::tempdir().unwrap();
        let folders = vec![folder.path().to_owned()];
        let write = |writer: &Writer, seed: &str| {
            let mut outcome = json!(Outcome::default());
            (outcome["format"], outcome["seed"]) = (1.into(), seed.into());
            writer.write(&serde_json::from_value(outcome).unwrap()).unwrap();
        };
        write(&Writer::new(folders.clone()), "1");
        let campaign = Writer::new(folders.clone());
        write(&campaign, "2");
        write(&campaign, "3");
        let seeds = read(&folders).unwrap().into_iter().filter_map(|outcome| outcome.seed);
        assert_eq!(Vec::from_iter(seeds), ["1", "3"]);
    }
}
