//! Saves each failure as soon as it is found, and replaces it once it is shrunk.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use mt_protocol::Task;

use crate::choices::Supply;
use crate::execute::{Evidence, Verdict};
use crate::invocation::Invocation;
use crate::report::console;
use crate::search::{Failure, Findings, Observer};
use crate::source::{Origin, Token};
use crate::store::CaseStore;
use crate::warning::Warning;

pub(super) struct Saver {
    pub store: CaseStore,
    saves_failures: bool,
    /// Whether to save the one case that was played, whether it held or not.
    saves_played: bool,
    /// The kinds of failure that earlier turns of a campaign have saved.
    known: Vec<String>,
    /// The names of the files that this run wrote before shrinking.
    unshrunk: Mutex<Vec<String>>,
}

impl Saver {
    pub fn new(invocation: &Invocation, should_fail: bool) -> Self {
        let Invocation { environment, target, test, .. } = invocation;
        let mut store = CaseStore::new(target, test);
        if let Some(Task::Keep(place, _)) = environment.task {
            store.prefix = format!("suite-{place:03}-");
        }
        Self {
            store,
            saves_failures: environment.save.unwrap_or(!environment.ci)
                && !should_fail
                && matches!(environment.task, None | Some(Task::For(_) | Task::Fuzz(..))),
            saves_played: matches!(environment.task, Some(Task::Save(_) | Task::Keep(..))),
            known: match &environment.task {
                Some(Task::Fuzz(_, known)) => known.clone(),
                _ => Vec::new(),
            },
            unshrunk: Mutex::default(),
        }
    }

    pub fn unshrunk(&self) -> MutexGuard<'_, Vec<String>> {
        self.unshrunk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Saves the final form of each failure, or else the case that held. Says for each whether it
    /// is now among the saved ones.
    pub fn finish(&self, findings: &Findings) -> io::Result<Vec<bool>> {
        let mut cases = Vec::new();
        for failure in findings.failures() {
            let is_wanted =
                self.saves_played || (self.wants(failure) && !findings.is_statistical(failure));
            cases.push(is_wanted.then(|| (failure.simplest(), vouched(failure))));
        }
        for warning in findings.warnings.iter().filter(|_| self.saves_played) {
            if let Warning::ReplayHeld(evidence) = warning {
                cases.push(Some((evidence, None)));
            }
        }
        // A hang can keep an earlier failure from being run again, whose file is then all that is left.
        let is_one_lost = findings.failures().iter().any(|failure| failure.fault.is_stall())
            && findings.failures().len() < self.unshrunk().len();
        let mut saved = Vec::new();
        for case in cases {
            let file = case.map_or(Ok(None), |(evidence, listed)| self.save(evidence, listed))?;
            self.unshrunk().retain(|name| file.as_ref().is_none_or(|(own, _)| own != name));
            saved.push(file.is_some());
        }
        for name in self.unshrunk().iter().filter(|_| !is_one_lost) {
            self.store.withdraw(name);
        }
        Ok(saved)
    }

    /// Only a failure that is the function's own is worth keeping.
    fn wants(&self, failure: &Failure) -> bool {
        self.saves_failures
            && failure.origin != Origin::Replay
            && !(cfg!(mt_fuzz) && self.known.contains(&failure.kind.name()))
            && matches!(failure.verdict(), Verdict::Violated | Verdict::Panicked | Verdict::Timeout)
    }

    fn save(
        &self,
        Evidence { recipe, trace }: &Evidence,
        listed: Option<Token>,
    ) -> io::Result<Option<(String, bool)>> {
        recipe.as_ref().map(|recipe| self.store.save(recipe, trace, listed.as_ref())).transpose()
    }
}

/// The listed case of a failure whose reduced form lies outside `input`.
fn vouched(failure: &Failure) -> Option<Token> {
    let Evidence { recipe, trace } = &failure.evidence;
    let is_outside = failure.reduction.as_ref()?.whole.supply == Supply::Content;
    Some(Token { recipe: recipe.clone().filter(|_| is_outside)?, source: trace.source_digest() })
}

impl Observer for Saver {
    fn found(&self, failure: &Failure) {
        if self.wants(failure)
            && let Ok(Some((name, true))) = self.save(&failure.evidence, None)
        {
            self.unshrunk().push(name);
        }
    }

    fn showing(&self) {
        console::mark_output();
    }
}
