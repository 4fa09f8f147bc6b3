//! Runs each law in a confined process, with smaller arguments for calls that prove too costly.

use std::collections::BTreeSet;
use std::fs;
use std::time::{Duration, Instant};

use anyhow::Result;
use mt_discover::{Checked, Failure, Part, Source, Suite};
use mt_protocol::variable;

use super::scratch::LAWS;
use crate::binaries::Invocation;
use crate::job::{Exit, Job};
use crate::outcome::{Outcome, Panic, Verdict};
use crate::{pool, progress};

/// A failure counts if so many new processes show it, since hash maps differ between those.
const REPLAYS: usize = 10;

/// A law is given up that is cut short so often.
const MOST_TRIES: usize = 40;

/// In laws.
const SHORTEST_ROUND: usize = 8;

/// For shrinking, in seconds, and for a whole process.
const SHRINK_TIME: u64 = 2;
const SPARE_TIME: Duration = Duration::from_secs(60);

/// Inputs of this many characters or more are sought with so many more seeds, for so long.
const SHORT: usize = 100;
const MORE_SEEDS: (u64, Duration) = (6, Duration::from_secs(2));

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
                    Attempt::Finished(result) => results.push(result),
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

    fn attempt(&self, suite: &Suite, law: usize) -> Result<Attempt> {
        let (test, (name, limits)) = (suite.laws[law].test(), self.source.limits(suite, law));
        let job = || self.job(&test).set(name, &limits);
        let exit = job().run()?;
        let Some(outcome) = finished(&exit)? else {
            // A crash leaves no word, unless each call is traced.
            let line = match running(&exit) {
                None => running(&job().set("MT_DISCOVER_TRACE", 1).run()?),
                line => line,
            };
            let culprit = line.and_then(|line| self.source.part(line));
            return Ok(Attempt::CutShort(culprit.unwrap_or(Part::Law(law))));
        };
        let (cases, mut verdict, mut failure) = (outcome.cases, outcome.verdict, None);
        if verdict == Verdict::Panicked {
            failure = self.failure(&shortest(outcome, &job)?, &job)?;
            verdict = match &failure {
                Some(Failure { place: Some(_), .. }) => Verdict::Panicked,
                Some(_) => Verdict::Violated,
                None => Verdict::Flaky,
            };
        }
        Ok(Attempt::Finished(Checked { law, verdict: verdict.to_string(), cases, failure }))
    }

    fn job<'a>(&'a self, test: &'a str) -> Job<'a> {
        let job = Job::new(self.invocation, test).with(&self.variables).confined();
        let job = job.set(variable::SAVE, 0).set(variable::SHRINK_TIME, SHRINK_TIME);
        let job = job.set("RUST_BACKTRACE", 0);
        match self.time {
            Some(time) => job.set(variable::TIME, time.as_secs_f64()).limit(time + SPARE_TIME),
            None => job,
        }
    }

    /// `None` unless the case fails every time.
    fn failure<'a>(
        &self,
        outcome: &Outcome,
        job: &impl Fn() -> Job<'a>,
    ) -> Result<Option<Failure>> {
        let (Some(Panic { message, file, line }), Some(source)) =
            (outcome.panic(), &outcome.source)
        else {
            return Ok(None);
        };
        for _ in 0..REPLAYS {
            // A long case has no token, and is found again by its seed.
            let again = match (&outcome.replay, &outcome.seed) {
                (Some(token), _) => job().set(variable::REPLAY, token),
                (None, seed) => job()
                    .set(variable::SEED, seed.as_deref().unwrap_or("0"))
                    .set(variable::SHRINK_TIME, 0),
            };
            if finished(&again.run()?)?.is_none_or(|again| again.verdict != Verdict::Panicked) {
                return Ok(None);
            }
        }
        let is_assertion = file.as_deref() == Some(LAWS);
        Ok(Some(Failure {
            source: source.clone(),
            message,
            statement: line.filter(|_| is_assertion).and_then(|line| self.source.statement(line)),
            place: file
                .zip(line)
                .filter(|_| !is_assertion)
                .map(|(file, line)| format!("{file}:{line}")),
        }))
    }
}

/// A program that starts from other calls often shrinks further, so a long one gets more seeds.
fn shortest<'a>(mut best: Outcome, job: &impl Fn() -> Job<'a>) -> Result<Outcome> {
    let length = |outcome: &Outcome| outcome.source.as_ref().map_or(usize::MAX, String::len);
    let started = Instant::now();
    for seed in 1..=MORE_SEEDS.0 {
        if length(&best) < SHORT || started.elapsed() > MORE_SEEDS.1 {
            break;
        }
        let other = finished(&job().set(variable::SEED, seed << 32).run()?)?;
        if let Some(other) =
            other.filter(|it| it.verdict == best.verdict && length(it) < length(&best))
        {
            best = other;
        }
    }
    Ok(best)
}

fn finished(exit: &Exit) -> Result<Option<Outcome>> {
    Outcome::written(exit).filter(|_| !exit.died()).transpose()
}

/// The line of the call that the guard saw running.
fn running(exit: &Exit) -> Option<usize> {
    let line = fs::read(exit.folder.path().join(Exit::WORKING_FOLDER).join("running")).ok()?;
    Some(u32::from_le_bytes(line.try_into().ok()?) as usize)
}
