//! Whether a folder of result files has all that its runs were to write.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::flags::Scope;
use crate::outcome::{Outcome, Verdict};
use crate::shard::Shard;
use crate::table::count;

/// So many of the shards that a relation lacks are named.
const NAMED: usize = 10;

const UNFINISHED: &str = "unfinished";

/// The file that lies among the results until this run, or another like it, has ended.
pub fn unfinished_mark(folder: &Path, scope: &Scope, shard: Option<Shard>) -> PathBuf {
    let selection = (&scope.filter, scope.packages.arguments(), scope.targets.arguments());
    let digest = BuildHasherDefault::<DefaultHasher>::new().hash_one(selection) as u32;
    let Shard { number, count } = shard.unwrap_or(Shard::WHOLE);
    folder.join(format!("shard-{number}-of-{count}-{digest:08x}.{UNFINISHED}"))
}

/// Why the `outcomes` of these folders are not those of whole runs.
pub fn gaps(folders: &[PathBuf], outcomes: &[Outcome]) -> Vec<String> {
    let files = folders.iter().flat_map(WalkDir::new).flatten().map(DirEntry::into_path);
    let marks = files.filter(|file| file.extension().is_some_and(|it| it == UNFINISHED));
    let mut gaps =
        Vec::from_iter(marks.map(|it| format!("a run did not finish, and left {}", it.display())));

    // For each count of shards, the relations that lack each number.
    let shard = |outcome: &Outcome| Shard::parse(outcome.shard.as_ref()?).ok();
    let mut lacking = BTreeMap::<_, usize>::new();
    for runs in outcomes.chunk_by(|a, b| a.id == b.id) {
        gaps.extend(hidden_vacuous_run(runs));
        let present =
            BTreeSet::from_iter(runs.iter().filter_map(shard).map(|it| (it.count, it.number)));
        for count in BTreeSet::from_iter(present.iter().map(|(count, _)| *count)) {
            let absent = (1..=count).filter(|&number| !present.contains(&(count, number)));
            absent.take(NAMED).for_each(|number| *lacking.entry((count, number)).or_default() += 1);
        }
    }
    gaps.extend(lacking.into_iter().map(|((shards, number), relations)| {
        format!("shard {number}/{shards} has no result for {}", count(relations, "relation"))
    }));
    gaps
}

/// Names a run that checked nothing, if the relation's other `runs` would make it look passed.
fn hidden_vacuous_run(runs: &[Outcome]) -> Option<String> {
    let is_vacuous = |run: &&Outcome| !run.passed && run.verdict == Verdict::Vacuous;
    let run = runs.iter().find(is_vacuous).filter(|_| runs.iter().any(|run| run.passed))?;
    let shard = run.shard.as_ref().map(|shard| format!(" in shard {shard}")).unwrap_or_default();
    let seed = run.seed.as_ref().map(|seed| format!(" with seed {seed}")).unwrap_or_default();
    Some(format!("{} checked nothing{shard}{seed}", run.id.test))
}
