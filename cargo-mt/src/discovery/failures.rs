//! Turns a case that broke a law into a short failure that is known to repeat.

use std::time::{Duration, Instant};

use anyhow::Result;
use mt_discover::{Failure, TestFile};
use mt_protocol::variable;

use super::law_package::LAWS;
use crate::job::{Exit, Job};
use crate::outcome::{Outcome, Panic, Verdict};

/// A failure counts if so many new processes show it, since hash maps differ between those.
const REPLAYS: usize = 10;

/// The seconds within which a long case, which has no token, is to be found again by its seed.
const REFINDING: u64 = 30;

/// Inputs of this many characters or more are sought with so many more seeds, for so long.
const SHORT: usize = 100;
const MORE_SEEDS: (u64, Duration) = (6, Duration::from_secs(2));

/// `None` unless the case fails every time. `job` makes that of the `outcome` again.
pub fn confirm<'a>(
    outcome: Outcome,
    laws: &TestFile,
    job: &impl Fn() -> Job<'a>,
) -> Result<Option<Failure>> {
    let outcome = shortest(outcome, job)?;
    let (Some(Panic { message, file, line }), Some(source)) = (outcome.panic(), outcome.source)
    else {
        return Ok(None);
    };
    for _ in 0..REPLAYS {
        let again = match (&outcome.replay, &outcome.seed) {
            (Some(token), _) => job().set(variable::REPLAY, token),
            (None, seed) => job()
                .set(variable::SEED, seed.as_deref().unwrap_or("0"))
                .set(variable::SHRINK_TIME, 0)
                .set(variable::TIME, REFINDING),
        };
        if finished(&again.run()?)?.is_none_or(|again| again.verdict != Verdict::Panicked) {
            return Ok(None);
        }
    }
    let is_assertion = file.as_deref() == Some(LAWS);
    let place = file.zip(line).filter(|_| !is_assertion);
    Ok(Some(Failure {
        source,
        message,
        statement: line.filter(|_| is_assertion).and_then(|line| laws.statement(line)),
        place: place.map(|(file, line)| format!("{}:{line}", from_its_package(&file))),
    }))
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

/// Such as `half-2.2.1/src/lib.rs`.
fn from_its_package(file: &str) -> &str {
    let before = file.rfind("/src/").and_then(|end| file[..end].rfind('/'));
    before.map_or(file, |before| &file[before + 1..])
}

/// What the test wrote, unless it was cut off.
pub fn finished(exit: &Exit) -> Result<Option<Outcome>> {
    Outcome::written(exit).filter(|_| !exit.died()).transpose()
}
