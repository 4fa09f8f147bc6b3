//! Stands in for a test binary under `cargo-mutants`: runs its relations alone, and prints each
//! verdict into the mutant's log.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use mt_protocol::{Task, variable};
use serde::{Deserialize, Serialize};

use crate::binaries::Invocation;
use crate::files::read_json;
use crate::flags::Running;
use crate::job::Job;
use crate::outcome::{Outcome, Verdict};
use crate::registry::{self, Id, Relation};
use crate::{interrupt, pool};

pub const JUDGE: &str = "__judge";

/// The variable that names the file of the [`Baseline`].
pub const BASELINE: &str = "CARGO_MT_BASELINE";

const MARK: &str = "cargo-mt verdict: ";

/// The run on the code as it is, which the judge repeats on each mutant.
#[derive(Deserialize, Serialize)]
pub struct Baseline {
    /// Each relation, and how long it took on the code as it is.
    pub(super) relations: Vec<(Id, Duration)>,
    variables: Vec<(String, String)>,
}

impl Baseline {
    /// Runs the relations on the code as it is. The inner error has those that fail there.
    pub fn measure(
        relations: &[Relation],
        running: &Running,
    ) -> Result<Result<Self, Vec<Outcome>>> {
        let variables = running.repeatable_variables();
        let outcomes = pool::map("Running", running.jobs(), relations, |relation| {
            Outcome::of(
                &relation.entry,
                &relation.job().with(&variables).task(Task::Verdict).run()?,
            )
        })?;
        let (passed, failed): (Vec<_>, Vec<_>) =
            outcomes.into_iter().partition(|outcome| outcome.passed);
        let times = passed
            .into_iter()
            .map(|outcome| (outcome.id, Duration::from_secs_f64(outcome.seconds)));
        Ok(if failed.is_empty() {
            Ok(Self { relations: times.collect(), variables })
        } else {
            Err(failed)
        })
    }

    /// The longest that all the relations can take on one mutant.
    pub fn limit(&self) -> Duration {
        self.relations.iter().map(|(_, usual)| run_limit(*usual)).sum()
    }
}

/// One case has as long as the whole run usually takes, twice over, and a margin for a busy machine.
fn case_limit(usual: Duration) -> Duration {
    2 * usual + Duration::from_secs(1)
}

fn run_limit(usual: Duration) -> Duration {
    10 * usual + Duration::from_secs(20)
}

/// `arguments` are what cargo gives a runner.
pub fn judge(arguments: &[OsString]) -> Result<ExitCode> {
    interrupt::listen()?;
    let file = std::env::var_os(BASELINE).context("no baseline is named")?;
    let (baseline, invocation): (Baseline, _) =
        (read_json(Path::new(&file))?, Invocation::of_runner(arguments)?);
    for entry in registry::entries(&invocation, &invocation.read_program()?)? {
        let Some(position) = baseline.relations.iter().position(|(id, _)| *id == entry.id) else {
            continue;
        };
        let usual = baseline.relations[position].1;
        let job =
            Job::new(&invocation, &entry.id.test).with(&baseline.variables).task(Task::Verdict);
        let exit = job
            .set(variable::TIMEOUT, case_limit(usual).as_secs_f64())
            .limit(run_limit(usual))
            .run()?;
        println!(
            "{MARK}{}",
            serde_json::to_string(&(position, Outcome::of(&entry, &exit)?.verdict))?
        );
    }
    Ok(ExitCode::SUCCESS)
}

/// The verdict of each of `count` relations, if the log has them all.
pub fn verdicts(log: &str, count: usize) -> Result<Option<Vec<Verdict>>> {
    let mut verdicts = vec![None; count];
    for line in log.lines().filter_map(|line| line.strip_prefix(MARK)) {
        let unreadable = || format!("cannot read the verdict `{line}`");
        let (position, verdict): (usize, Verdict) =
            serde_json::from_str(line).with_context(unreadable)?;
        *verdicts.get_mut(position).with_context(unreadable)? = Some(verdict);
    }
    Ok(verdicts.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_has_all_the_verdicts_or_none() {
        let log = format!("Compiling\n{MARK}[1,\"violated\"]\n{MARK}[0,\"held\"]\n");
        assert_eq!(verdicts(&log, 2).unwrap(), Some(vec![Verdict::Held, Verdict::Violated]));
        assert_eq!(verdicts(&log, 3).unwrap(), None);
    }

    #[test]
    fn a_verdict_that_cannot_be_read_is_an_error() {
        for line in [r#"[0,"he"#, r#"[0,"unheard"]"#, r#"[1,"held"]"#] {
            let error = verdicts(&format!("{MARK}{line}\n"), 1).unwrap_err();
            assert_eq!(error.to_string(), format!("cannot read the verdict `{line}`"));
        }
    }
}
