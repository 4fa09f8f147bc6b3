//! Runs each law in a confined process, with smaller arguments for calls that prove too costly.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use mt_discover::{Checked, Part, Suite, TestFile, Verdict as LawVerdict};
use mt_protocol::variable;

use super::failures;
use crate::binaries::Invocation;
use crate::job::{Exit, Job};
use crate::outcome::Verdict;
use crate::{pool, progress};

/// A law is given up that is cut short so often.
const MOST_TRIES: usize = 40;

/// In laws.
const SHORTEST_ROUND: usize = 8;

/// For shrinking, in seconds, and for a whole process.
const SHRINK_TIME: u64 = 2;
const SPARE_TIME: Duration = Duration::from_secs(60);

/// The guard's file, which is there from the first case on.
const RUNNING: &str = "running";

const TOO_COSTLY: &str = "it hangs, takes too much memory, or ends the process";

pub struct Runner<'a> {
    pub source: &'a TestFile,
    pub invocation: &'a Invocation,
    pub variables: Vec<(String, String)>,
    /// With none, the laws run as they are to be kept.
    pub budget: Option<Budget>,
    pub jobs: usize,
}

/// For one law.
#[derive(Clone, Copy)]
pub struct Budget {
    pub cases: u64,
    pub time: Option<Duration>,
}

enum Attempt {
    /// With whether the calls made files.
    Finished(Checked, bool),
    /// By the guard or by a crash, during this part.
    CutShort(Part),
}

impl Runner<'_> {
    /// The limits change only between rounds, so that no result depends on which job ends first.
    /// A round that met a costly call is followed by a short one, since many laws share their calls.
    pub fn run(&self, suite: &mut Suite, laws: &[usize]) -> Result<Vec<Checked>> {
        let bar = progress::bar("Checking", laws.len() as u64);
        let mut pending = Vec::from_iter(laws.iter().map(|&law| (law, 1)));
        let (mut results, mut length) = (Vec::new(), SHORTEST_ROUND);
        while !pending.is_empty() {
            let round = Vec::from_iter(pending.drain(..length.min(pending.len())));
            let attempts =
                pool::map_with(&bar, self.jobs, &round, |&(law, _)| self.attempt(suite, law))?;
            let mut culprits = BTreeSet::new();
            for ((law, tries), attempt) in round.into_iter().zip(attempts) {
                match attempt {
                    Attempt::Finished(result, made_files) => {
                        if made_files && self.budget.is_none() {
                            suite.reject(
                                Part::Law(law),
                                "it is not kept, since its calls make files".into(),
                            );
                        }
                        results.push(result);
                    }
                    Attempt::CutShort(_) if tries == MOST_TRIES => {
                        suite.reject(Part::Law(law), TOO_COSTLY.into())
                    }
                    Attempt::CutShort(culprit) => {
                        culprits.insert(culprit);
                        pending.push((law, tries + 1));
                    }
                }
            }
            length = if culprits.is_empty() { 2 * length } else { SHORTEST_ROUND };
            culprits.into_iter().for_each(|culprit| suite.narrow(culprit, TOO_COSTLY));
            pending.retain(|&(law, _)| suite.has(Part::Law(law)));
            bar.set_position((laws.len() - pending.len()) as u64);
        }
        results.sort_by_key(|result| result.law);
        Ok(results)
    }

    /// Small arguments come first, since large ones may make each case slow.
    fn attempt(&self, suite: &Suite, law: usize) -> Result<Attempt> {
        let Some(budget) = self.budget else { return self.pass(suite, law, None, false) };
        let (small, rest) = budget.split();
        let first = match self.pass(suite, law, Some(small), true)? {
            Attempt::Finished(it, _)
                if matches!(it.verdict, LawVerdict::Held | LawVerdict::Vacuous) =>
            {
                it
            }
            telling => return Ok(telling),
        };
        let mut attempt = self.pass(suite, law, Some(rest), false)?;
        if let Attempt::Finished(second, _) = &mut attempt {
            second.cases += first.cases;
            if let LawVerdict::Vacuous = second.verdict {
                second.verdict = first.verdict;
            }
        }
        Ok(attempt)
    }

    fn pass(
        &self,
        suite: &Suite,
        law: usize,
        budget: Option<Budget>,
        is_small: bool,
    ) -> Result<Attempt> {
        let (test, (name, limits)) =
            (suite.laws[law].test(), self.source.limits(suite, law, is_small));
        let job = || self.job(&test, budget).set(name, &limits);
        let exit = job().run()?;
        let Some(outcome) = failures::finished(&exit)? else {
            let has_begun = working_folder(&exit).join(RUNNING).exists();
            ensure!(has_begun, "cannot run the laws: {}", exit.describe());
            // A crash leaves no word, unless each call is traced.
            let line = match running(&exit) {
                None => running(&job().set(mt_discover::TRACE, 1).run()?),
                line => line,
            };
            let culprit = line.and_then(|line| self.source.part(line));
            return Ok(Attempt::CutShort(culprit.unwrap_or(Part::Law(law))));
        };
        let cases = outcome.cases;
        let verdict = match outcome.verdict {
            Verdict::Held => LawVerdict::Held,
            Verdict::Vacuous => LawVerdict::Vacuous,
            Verdict::Flaky => LawVerdict::Flaky,
            Verdict::Panicked => failures::confirm(outcome, self.source, &job)?
                .map_or(LawVerdict::Flaky, LawVerdict::Broken),
            Verdict::Error | Verdict::Timeout | Verdict::Violated => LawVerdict::Error,
        };
        let made_files = fs::read_dir(working_folder(&exit))?.count() > 1;
        Ok(Attempt::Finished(Checked { law, verdict, cases }, made_files))
    }

    fn job<'a>(&'a self, test: &'a str, budget: Option<Budget>) -> Job<'a> {
        let job = Job::new(self.invocation, test).with(&self.variables).confined();
        let job = job.set(variable::SAVE, 0).set(variable::SHRINK_TIME, SHRINK_TIME);
        let job = job.set("RUST_BACKTRACE", 0);
        let Some(Budget { cases, time }) = budget else { return job };
        let job = job.set(variable::CASES, cases);
        match time {
            Some(time) => job.set(variable::TIME, time.as_secs_f64()).limit(time + SPARE_TIME),
            None => job,
        }
    }
}

impl Budget {
    /// A third, and the rest.
    fn split(self) -> (Self, Self) {
        let first = Self { cases: self.cases.div_ceil(3), time: self.time.map(|it| it / 3) };
        let cases = (self.cases - first.cases).max(1);
        (first, Self { cases, time: first.time.map(|it| 2 * it) })
    }
}

fn working_folder(exit: &Exit) -> PathBuf {
    exit.folder.path().join(Exit::WORKING_FOLDER)
}

/// The line of the call that the guard saw running.
fn running(exit: &Exit) -> Option<usize> {
    let line = fs::read(working_folder(exit).join(RUNNING)).ok()?;
    Some(u32::from_le_bytes(line.try_into().ok()?) as usize)
}
