//! Keeps the pool of a guided search in step with a corpus, which outlasts the process.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use mt_protocol::fuzzing::Progress;

use super::Guided;
use crate::choices::Recipe;
use crate::execute::{Execution, Executor, Request, Start, Trace};
use crate::source::CaseSource;
use crate::warning::Warning;

/// The pause between two writes grows from the first of these to the second.
const PAUSES: (Duration, Duration) = (Duration::from_millis(100), Duration::from_secs(1));

/// Cases by the names of their files. An error ends the search.
pub(crate) trait Corpus: Send + Sync {
    fn load(&self) -> Vec<(String, Recipe)>;
    fn add(&self, recipe: &Recipe, trace: &Trace) -> Result<String, String>;
    fn remove(&self, name: &str);
    fn report(&self, progress: Progress);
}

/// It ends once when all the seeds have run, and can then be drained again.
pub(crate) struct Persistent<'a> {
    guided: Guided<'a>,
    corpus: &'a dyn Corpus,
    /// The files that this process has read or written, and may remove.
    files: BTreeSet<String>,
    /// How many features there were once all the seeds had run.
    inherited: Option<u64>,
    started: Instant,
    next_write: Duration,
    error: Option<String>,
}

impl<'a> Persistent<'a> {
    /// A process that `may_stall` may have few cases to live. It spends none on plain ones, which
    /// leave nothing behind, and writes from the start.
    pub fn new(mut guided: Guided<'a>, corpus: &'a dyn Corpus, may_stall: bool) -> Self {
        guided.sieve = may_stall.then(|| guided.bits.below(u64::MAX));
        let (files, recipes): (_, Vec<_>) = corpus.load().into_iter().unzip();
        guided.seeds.extend(recipes);
        let (started, next_write) =
            (Instant::now(), if may_stall { Duration::ZERO } else { PAUSES.0 });
        Self { guided, corpus, files, inherited: None, started, next_write, error: None }
    }

    /// Adds files before it removes those that they replace, so that no feature is ever without one.
    fn write(&mut self, executor: &mut Executor<'_>) -> Result<(), String> {
        let (pool, mut wanted) = (&mut self.guided.pool, BTreeSet::new());
        // Until then, nothing shows which files are needless.
        if self.inherited.is_some() {
            for entry in pool.entries.iter_mut().filter(|entry| entry.held > 0) {
                if entry.file.is_none() {
                    let trace = executor.inputs(Start::played(entry.recipe.clone())).trace;
                    entry.file = Some(self.corpus.add(&entry.recipe, &trace)?);
                }
                wanted.extend(entry.file.clone());
            }
            self.files.difference(&wanted).for_each(|name| self.corpus.remove(name));
            self.files = wanted;
        }
        self.corpus.report(Progress {
            cases: self.guided.cases.iter().sum(),
            features: pool.features,
            new_features: pool.features - self.inherited.unwrap_or(pool.features),
            corpus: self.files.len() as u64,
        });
        Ok(())
    }
}

impl CaseSource for Persistent<'_> {
    fn next(&mut self, executor: &mut Executor<'_>, most: u64) -> Option<Request> {
        if self.guided.seeds.is_empty() && self.inherited.is_none() {
            self.inherited = Some(self.guided.pool.features);
            return None;
        }
        if self.guided.asked.is_some_and(|now| now - self.started >= self.next_write) {
            let before = self.started.elapsed();
            self.error = self.write(executor).err();
            let after = self.started.elapsed();
            self.guided.asked = None;
            // On a slow disk, writing is still to take little of the time, unless that may be short.
            self.next_write = after
                + (after / 4).min(PAUSES.1).max(if self.guided.sieve.is_none() {
                    10 * (after - before)
                } else {
                    Duration::ZERO
                });
        }
        self.error.is_none().then(|| self.guided.next(executor, most))?
    }

    fn hear(&mut self, execution: &Execution) {
        // A failing case holds no feature, but its file will again once the fault is mended.
        if self.inherited.is_none() && execution.fault().is_some() {
            self.files.clear();
        }
        self.guided.hear(execution);
    }

    fn finish(&mut self, executor: &mut Executor<'_>) -> Result<Vec<Warning>, String> {
        self.error.take().map_or_else(|| self.write(executor), Err).map(|()| Vec::new())
    }
}
