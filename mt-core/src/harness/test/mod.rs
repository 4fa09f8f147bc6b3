//! One run of a relation as a test: joins it to the environment, the disk and the console.

mod advice;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;
use std::{io, mem};

use super::task::Task;
use crate::choices::Recipe;
use crate::outcome::Outcome;
use crate::registry::Registration;
use crate::report::{Page, ResultFile, Tone, closing_line, console, describe, note_text};
use crate::runner::{Evidence, Failure, Findings, Note, Observer, Origin, Plan, Verdict, watched};
use crate::settings::{Environment, Settings};
use crate::store::{self, CaseStore, Target, token};

pub(super) struct Test {
    registration: &'static Registration,
    target: Target,
    environment: Environment,
    task: Task,
    settings: Settings,
    seed: u64,
    store: CaseStore,
    /// The file of a failure that was saved before it was shrunk, and its recipe.
    unshrunk: Mutex<Option<(PathBuf, Option<Recipe>)>>,
    warnings: Mutex<Vec<String>>,
    started: Instant,
}

impl Test {
    pub fn new(registration: &'static Registration, environment: Environment, task: Task) -> Self {
        let target = registration.target();
        let settings = environment.settings.clone().or((registration.__descriptor.settings)());
        let seed = settings.seed.unwrap_or_else(|| environment.default_seed(registration.test()));
        Self {
            registration,
            store: CaseStore::new(&target, registration.test()),
            target,
            environment,
            task,
            settings: settings.seed(seed),
            seed,
            unshrunk: Mutex::default(),
            warnings: Mutex::default(),
            started: Instant::now(),
        }
    }

    /// Runs the relation, prints its report, and returns whether the test passed.
    pub fn run(self) -> bool {
        let (registration, test) = (self.registration, Arc::new(self));
        let findings = match test.plan() {
            Ok(plan) => {
                watched(registration.test(), registration.__descriptor.body, &plan, test.clone())
            }
            Err(message) => Findings::error(message),
        };
        let (passed, page) = test.finish(findings);
        console::print(&page);
        passed
    }

    fn id(&self) -> String {
        self.registration.id(&self.target)
    }

    fn plan(&self) -> Result<Plan, String> {
        if !self.environment.errors.is_empty() {
            return Err(self.environment.errors.join("\n"));
        }
        let mut plan = Plan::new(&self.settings);
        if let Some(token) = &self.settings.replay {
            plan.replay =
                token::decode(&self.id(), token).map_err(|fault| format!("MT_REPLAY {fault}"))?;
        }
        self.task.adjust(&mut plan, self.environment.report.as_deref())?;
        if self.environment.save != Some(false) && plan.replay.is_none() {
            let (saved, faults) = self.store.load();
            plan.saved = saved;
            for fault in faults {
                self.warn(format!("{fault}; this saved case was not run"));
            }
        }
        Ok(plan)
    }

    fn warn(&self, message: String) {
        console::warn(self.registration.test(), &message);
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(message);
    }

    /// Saves a failure that is the function's own, if the settings allow. Returns what
    /// [`CaseStore::save`] does, or `None` if it did not try.
    fn save(&self, failure: &Failure) -> Option<io::Result<Option<PathBuf>>> {
        let wanted = self.environment.save.unwrap_or(!self.environment.ci)
            && !self.registration.__descriptor.should_fail
            && failure.origin != Origin::Replay
            && self.task.saves_failures()
            && matches!(
                failure.verdict(),
                Verdict::Violated | Verdict::Panicked | Verdict::Timeout
            );
        let recipe = failure.evidence.recipe.as_ref().filter(|_| wanted)?;
        Some(self.store.save(recipe, &failure.evidence.trace))
    }

    /// Saves the final form of a failure in place of its first.
    fn save_shrunk(&self, failure: &Failure) -> Option<io::Result<Option<PathBuf>>> {
        let unshrunk =
            mem::take(&mut *self.unshrunk.lock().unwrap_or_else(PoisonError::into_inner));
        let saved = self.save(failure);
        // An abort during shrinking is another failure, and then both are kept.
        let is_replaced = |first: &Option<Recipe>| {
            matches!(saved, Some(Ok(_)))
                && failure.shrink_calls > 0
                && *first != failure.evidence.recipe
        };
        if let Some((file, _)) =
            unshrunk.filter(|(_, first)| is_replaced(first) || failure.verdict() == Verdict::Flaky)
        {
            self.store.withdraw(&file);
        }
        saved
    }

    /// Saves the one case that was played, whether it held or not.
    fn save_played(&self, findings: &Findings) -> Option<io::Result<Option<PathBuf>>> {
        let held = findings.notes.iter().find_map(|note| match note {
            Note::ReplayHeld(evidence) => Some(evidence),
            _ => None,
        });
        let Evidence { recipe, trace } =
            held.or(findings.failure().map(|failure| &failure.evidence))?;
        Some(self.store.save(recipe.as_ref()?, trace))
    }

    /// Stores what is to be stored. Returns whether the test passed, and its report.
    fn finish(&self, findings: Findings) -> (bool, Page) {
        let descriptor = &self.registration.__descriptor;
        for note in &findings.notes {
            self.warn(note_text(note, findings.tally));
        }
        let saved = match self.task {
            Task::Save(_) => self.save_played(&findings),
            _ => findings
                .failure()
                .filter(|_| !findings.is_statistical())
                .and_then(|failure| self.save_shrunk(failure)),
        };
        let outcome = Outcome::new(&self.id(), self.registration.heading(), self.seed, findings);
        let mut passed = outcome.verdict()
            == if descriptor.should_fail { Verdict::Violated } else { Verdict::Held };

        let mut page = Page::default();
        describe(&mut page, &outcome.heading, &outcome.findings);
        if let Some(line) = closing_line(&outcome.findings) {
            let place = if matches!(saved, Some(Ok(_))) && !line.contains(store::FOLDER) {
                format!(", saved in {}/", store::FOLDER)
            } else {
                String::new()
            };
            page.line(Tone::Plain, &format!("  {line}{place}"));
        }
        if let Some(Err(error)) = &saved {
            page.row(
                "not saved",
                &format!(
                    "cannot write to {}: {error}",
                    self.target.folder.join(store::FOLDER).display()
                ),
            );
        }
        self.write_attachments(&mut page, &outcome);
        self.advise(&mut page, &outcome, passed);
        if let Err(error) = self.write_result(&outcome, passed, matches!(saved, Some(Ok(_))), &page)
        {
            page.row("error", &format!("cannot write to the folder that MT_REPORT names: {error}"));
            passed = false;
        }
        (passed, page)
    }

    fn shard(&self) -> Option<String> {
        self.settings.shard.map(|shard| format!("{}/{}", shard.index + 1, shard.count))
    }

    fn write_result(
        &self,
        outcome: &Outcome,
        passed: bool,
        saved: bool,
        page: &Page,
    ) -> io::Result<()> {
        let Some(folder) = &self.environment.report else { return Ok(()) };
        let descriptor = &self.registration.__descriptor;
        let result = ResultFile {
            test: self.registration.test(),
            target: &self.target,
            file: descriptor.file,
            line: descriptor.line,
            findings: &outcome.findings,
            seed: self.seed,
            shard: self.shard(),
            replay: outcome.replay(),
            should_fail: descriptor.should_fail,
            passed,
            saved,
            warnings: self.warnings.lock().unwrap_or_else(PoisonError::into_inner).clone(),
            time: self.started.elapsed(),
            report: page.render(false),
        };
        let shard = self
            .shard()
            .map(|shard| format!(".{}", shard.replace('/', "-of-")))
            .unwrap_or_default();
        let name = format!("{}{shard}.json", store::file_name(&self.id()));
        store::write_whole(&folder.join(name), result.to_json().as_bytes())
    }
}

impl Observer for Test {
    fn found(&self, failure: &Failure) {
        if let Some(Ok(Some(file))) = self.save(failure) {
            *self.unshrunk.lock().unwrap_or_else(PoisonError::into_inner) =
                Some((file, failure.evidence.recipe.clone()));
        }
    }

    fn aborting(&self, findings: Findings) {
        console::print_now(&self.finish(findings).1);
    }
}
