//! The corpus of a relation under `cargo mt fuzz`: a folder of cases in the format of saved ones.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use mt_protocol::fuzzing::Progress;
use mt_protocol::{file, variable};

use super::test_run::TestRun;
use crate::choices::Recipe;
use crate::execute::{Start, Trace};
use crate::source::Corpus;
use crate::store::{CaseStore, write_whole};

pub(super) struct Folder {
    store: CaseStore,
    cases: Mutex<Vec<(String, Recipe)>>,
    progress: PathBuf,
}

impl Folder {
    /// Warns of each file that cannot be read, and leaves it as it is.
    pub fn open(test: &TestRun) -> Result<Self, String> {
        let unset = || format!("{} is for `cargo mt fuzz`; unset it", variable::TASK);
        let store = store_of(test).ok_or_else(unset)?;
        let report = test.invocation.environment.report.as_ref().ok_or_else(unset)?;
        let (cases, faults) = store.load();
        for fault in faults {
            test.warn(format!("{fault}; this case of the corpus was not run"));
        }
        let named = cases.into_iter().filter_map(|case| {
            Some((Path::new(&case.name).file_name()?.to_str()?.to_owned(), case.recipe))
        });
        Ok(Self {
            store,
            cases: Mutex::new(named.collect()),
            progress: report.join(file::PROGRESS),
        })
    }
}

/// A case of the corpus that has come to hang or crash would end every later search at its start.
pub(super) fn remove_stalled(test: &TestRun, start: &Start) {
    if let (Start::Continued(recipe, _), Some(store)) = (start, store_of(test)) {
        let cases = store.load().0.into_iter();
        for case in cases.filter(|case| case.recipe.to_string() == recipe.to_string()) {
            store
                .withdraw(&Path::new(&case.name).file_name().unwrap_or_default().to_string_lossy());
        }
    }
}

fn store_of(test: &TestRun) -> Option<CaseStore> {
    let root = PathBuf::from(std::env::var_os(variable::CORPUS)?);
    Some(CaseStore::in_corpus(&root, &test.invocation.target, test.invocation.test))
}

impl Corpus for Folder {
    fn load(&self) -> Vec<(String, Recipe)> {
        self.cases.lock().map(|mut cases| std::mem::take(&mut *cases)).unwrap_or_default()
    }

    fn add(&self, recipe: &Recipe, trace: &Trace) -> Result<String, String> {
        let saved = self.store.save(recipe, trace, None);
        saved.map(|(name, _)| name).map_err(|error| format!("cannot write to the corpus: {error}"))
    }

    fn remove(&self, name: &str) {
        self.store.withdraw(name);
    }

    fn report(&self, progress: Progress) {
        // The result file goes to the same folder, and its error is told.
        let _ = write_whole(&self.progress, progress.to_string().as_bytes());
    }
}
