//! Runs the relations on each mutant, under limits that come from a run on the code as it is.

use std::time::Duration;

use anyhow::Result;
use mt_protocol::{Task, variable};

use super::listing::Mutant;
use super::planted::{MutantBuild, Planted, Tried};
use crate::flags::Running;
use crate::job::Job;
use crate::outcome::{Outcome, Verdict};
use crate::pool;

/// The run on the code as it is.
pub struct Baseline {
    /// How long each relation took.
    times: Vec<Duration>,
    variables: Vec<(String, String)>,
    jobs: usize,
}

#[derive(Default)]
pub struct Judged {
    /// Each has a verdict for each relation. One that was not run on it counts as held.
    pub viable: Vec<(Mutant, Vec<Verdict>)>,
    /// The names of those that do not compile.
    pub unviable: Vec<String>,
    /// Those that an interruption came before.
    pub untried: usize,
}

impl Baseline {
    /// Runs the relations with no mutant on. The inner error has those that fail there.
    pub fn measure(
        planted: &mut Planted<'_>,
        running: &Running,
    ) -> Result<Result<Self, Vec<Outcome>>> {
        let (variables, jobs, build) =
            (running.repeatable_variables(), running.jobs(), &planted.build);
        let runs = pool::map("Running", jobs, &Vec::from_iter(0..build.relations.len()), |&it| {
            build.run(it, |job| job.with(&variables).task(Task::Verdict))
        })?;
        let (mut failed, times): (Vec<Outcome>, Vec<_>) = runs.into_iter().unzip();
        failed.retain(|outcome| !outcome.passed);
        if failed.is_empty() {
            return Ok(Ok(Self { times, variables, jobs }));
        }
        // A switch takes stack and time, and moves lines.
        if planted.do_without_switches()? {
            Self::measure(planted, running)
        } else {
            Ok(Err(failed))
        }
    }

    /// About how long [`judge`](Self::judge) takes, unless mutants hang.
    pub fn estimate(&self, planted: &Planted<'_>, killers: &[Vec<usize>]) -> Duration {
        let mut totals = vec![Duration::ZERO; self.times.len()];
        for (_, relations) in killers.iter().enumerate().filter(|(it, _)| !planted.is_unviable(*it))
        {
            relations.iter().for_each(|&it| totals[it] += self.times[it]);
        }
        let shared = totals.iter().sum::<Duration>() / self.jobs as u32;
        totals.into_iter().fold(shared, Duration::max) + planted.time_to_build()
    }

    /// `killers` has for each mutant the positions of the relations to run on it.
    pub fn judge(&self, planted: Planted<'_>, killers: &[Vec<usize>]) -> Result<Judged> {
        let (mutants, mut judged) = (planted.mutants, Judged::default());
        let tried =
            planted.try_each(self.jobs, |number, build| self.verdicts(build, &killers[number]))?;
        for (mutant, tried) in mutants.iter().zip(tried) {
            match tried {
                Tried::Viable(verdicts) => judged.viable.push((mutant.clone(), verdicts)),
                Tried::Unviable => judged.unviable.push(mutant.name.clone()),
                Tried::Interrupted => judged.untried += 1,
            }
        }
        Ok(judged)
    }

    fn verdicts(&self, build: &MutantBuild, relations: &[usize]) -> Result<Vec<Verdict>> {
        let (mut verdicts, mut pending) =
            (vec![Verdict::Held; self.times.len()], relations.to_vec());
        while !pending.is_empty() {
            let free = pending.iter().position(|&it| !build.is_running(it));
            let relation = pending.remove(free.unwrap_or(0));
            let (outcome, _) =
                build.run(relation, |job| self.limited(job, relation).task(Task::Verdict))?;
            verdicts[relation] = outcome.verdict;
        }
        Ok(verdicts)
    }

    /// One case has as long as the whole run usually takes, twice over, and a margin for a busy
    /// machine. Under `serial`, the run may have to wait for those of the other jobs.
    fn limited<'j>(&self, job: Job<'j>, relation: usize) -> Job<'j> {
        let (usual, longest) =
            (self.times[relation], self.times.iter().max().copied().unwrap_or_default());
        job.with(&self.variables)
            .set(variable::TIMEOUT, (2 * usual + Duration::from_secs(1)).as_secs_f64())
            .limit(10 * usual + 3 * longest * (self.jobs as u32 - 1) + Duration::from_secs(20))
    }
}
