//! Runs each law in a confined process, with smaller arguments for calls that prove too costly.

use std::collections::BTreeSet;
use std::fs;
use std::time::Duration;

use anyhow::Result;
use mt_discover::{Checked, Failure, Part, Source, Suite};
use mt_protocol::variable;

use super::scratch::LAWS;
use crate::binaries::Invocation;
use crate::job::{Exit, Job};
use crate::outcome::{Outcome, Panic, Verdict};
use crate::pool;

/// A failure counts if so many new processes show it, since hash maps differ between those.
const REPLAYS: usize = 10;

/// A law is given up that is cut short so often.
const MOST_ROUNDS: usize = 40;

/// For shrinking, in seconds, and for a whole process.
const SHRINK_TIME: u64 = 4;
const SPARE_TIME: Duration = Duration::from_secs(60);

const TOO_COSTLY: &str = "it hangs, takes too much memory, or ends the process";

pub struct Runner<'a> {
    pub source: &'a Source,
    pub invocation: &'a Invocation,
    pub variables: Vec<(String, String)>,
    /// For one law.
    pub time: Option<Duration>,
    pub jobs: usize,
}

enum Attempt {
    Finished(Checked),
    /// By the guard or by a crash, during this part.
    CutShort(Part),
}

impl Runner<'_> {
    /// The limits change only between rounds, so that no result depends on which job ends first.
    pub fn run(&self, suite: &mut Suite, laws: &[usize]) -> Result<Vec<Checked>> {
        let (mut pending, mut results) = (laws.to_vec(), Vec::new());
        for round in 1.. {
            let attempts =
                pool::map("Checking", self.jobs, &pending, |&law| self.attempt(suite, law))?;
            let mut culprits = BTreeSet::new();
            for (law, attempt) in std::mem::take(&mut pending).into_iter().zip(attempts) {
                match attempt {
                    Attempt::Finished(result) => results.push(result),
                    Attempt::CutShort(_) if round == MOST_ROUNDS => {
                        suite.reject(Part::Law(law), TOO_COSTLY.into())
                    }
                    Attempt::CutShort(culprit) => {
                        culprits.insert(culprit);
                        pending.push(law);
                    }
                }
            }
            culprits.into_iter().for_each(|culprit| suite.narrow(culprit, TOO_COSTLY));
            pending.retain(|&law| suite.has(Part::Law(law)));
            if pending.is_empty() {
                break;
            }
        }
        results.sort_by_key(|result| result.law);
        Ok(results)
    }

    fn attempt(&self, suite: &Suite, law: usize) -> Result<Attempt> {
        let (test, (name, limits)) = (suite.laws[law].test(), self.source.limits(suite, law));
        let job = || {
            let job = Job::new(self.invocation, &test)
                .with(&self.variables)
                .set(name, &limits)
                .confined();
            let job = job
                .set(variable::SAVE, 0)
                .set(variable::SHRINK_TIME, SHRINK_TIME)
                .set("RUST_BACKTRACE", 0);
            match self.time {
                Some(time) => job.set(variable::TIME, time.as_secs_f64()).limit(time + SPARE_TIME),
                None => job,
            }
        };
        let exit = job().run()?;
        let Some(outcome) = Outcome::written(&exit).filter(|_| !exit.died()).transpose()? else {
            return Ok(Attempt::CutShort(self.culprit(&exit).unwrap_or(Part::Law(law))));
        };
        let checked = |verdict: Verdict, failure| {
            Ok(Attempt::Finished(Checked {
                law,
                verdict: verdict.to_string(),
                cases: outcome.cases,
                failure,
            }))
        };
        let (Verdict::Panicked, Some(panic), Some(source)) =
            (outcome.verdict, outcome.panic(), &outcome.source)
        else {
            return checked(outcome.verdict, None);
        };
        for _ in 0..REPLAYS {
            // A long case has no token, and is found again by its seed.
            let again = match &outcome.replay {
                Some(token) => job().set(variable::REPLAY, token),
                None => job().set(variable::SHRINK_TIME, 0),
            };
            let again = Outcome::written(&again.run()?).transpose()?;
            if again.is_none_or(|again| again.verdict != Verdict::Panicked) {
                return checked(Verdict::Flaky, None);
            }
        }
        let Panic { message, file, line } = panic;
        let is_assertion = file.as_deref() == Some(LAWS);
        let failure = Failure {
            source: source.clone(),
            message,
            statement: line.filter(|_| is_assertion).and_then(|line| self.source.statement(line)),
            place: file
                .zip(line)
                .filter(|_| !is_assertion)
                .map(|(file, line)| format!("{file}:{line}")),
        };
        checked(if is_assertion { Verdict::Violated } else { Verdict::Panicked }, Some(failure))
    }

    /// The call that the guard saw running.
    fn culprit(&self, exit: &Exit) -> Option<Part> {
        let line = fs::read(exit.folder.path().join(Exit::WORKING_FOLDER).join("running")).ok()?;
        self.source.part(u32::from_le_bytes(line.try_into().ok()?) as usize)
    }
}
