//! Runs a relation, and reads what each of its cases executed.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind};

use anyhow::{Context, Result, ensure};
use fixedbitset::FixedBitSet;
use mt_protocol::survey::{Line, Stage};
use mt_protocol::{Task, file};

use super::map::{Counts, CoverageMap};
use crate::job::{Exit, Job};
use crate::outcome::Verdict;
use crate::registry::Relation;

/// A case that was neither skipped nor trivial.
pub struct Sample {
    pub stage: Stage,
    pub verdict: Verdict,
    pub choices: String,
    /// The regions that each call of the function executed.
    pub calls: Vec<Counts>,
    /// Those that ran outside the calls.
    pub around: FixedBitSet,
    /// Of a case that hangs, what it executed in a moment of that.
    pub running: Counts,
}

impl Sample {
    /// Whether it hung or crashed. Then it has no choices, and only its last call.
    pub fn has_stalled(&self) -> bool {
        self.choices.is_empty() && self.verdict != Verdict::Held
    }

    /// How many regions its calls executed, repeats included.
    pub fn cost(&self) -> u64 {
        self.calls.iter().flat_map(Counts::values).sum()
    }

    /// The metamorphic slice: what the source and the follow-ups executed between them.
    pub fn slice(&self) -> FixedBitSet {
        self.calls.iter().flat_map(Counts::keys).copied().collect()
    }
}

/// `job` is one of the `relation`'s, and `task` one that writes a survey.
pub fn survey(
    coverage_map: &CoverageMap,
    relation: &Relation,
    job: Job<'_>,
    task: Task,
    mut visit: impl FnMut(Sample),
) -> Result<Exit> {
    let exit = job.task(task).run()?;
    let executed = |counts: &Vec<_>| coverage_map.executed(relation, counts);
    let visit_line = |Line { stage, verdict, choices, calls, around, running }| {
        let verdict = serde_json::from_value(verdict.into())?;
        let (calls, running) = (calls.iter().map(executed).collect(), executed(&running));
        let around = around.iter().flat_map(|counts| executed(counts).into_keys()).collect();
        visit(Sample { stage, verdict, choices, calls, around, running });
        Ok(())
    };
    let read = match File::open(exit.folder.path().join(file::SURVEY)) {
        Ok(file) => read_lines(BufReader::new(file), exit.died(), visit_line),
        // A run that failed before its first case has no survey, and its outcome says why.
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error.into()),
    };
    read.with_context(|| format!("cannot read the survey of {}", relation.entry.id.test))?;
    Ok(exit)
}

/// Only a writer that died may leave its last line unfinished.
fn read_lines(
    mut survey: impl BufRead,
    writer_died: bool,
    mut visit: impl FnMut(Line) -> Result<()>,
) -> Result<()> {
    for number in 1_u64.. {
        let mut bytes = Vec::new();
        survey.read_until(b'\n', &mut bytes)?;
        let Some(line) = bytes.strip_suffix(b"\n") else {
            ensure!(bytes.is_empty() || writer_died, "line {number} is cut short");
            break;
        };
        let mut read = || visit(str::from_utf8(line)?.parse()?);
        read().with_context(|| {
            format!("line {number} is damaged, or needs you to upgrade cargo-mt")
        })?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINE: &str = r#"{"stage": "search", "verdict": "held", "choices": "7", "calls": []}"#;

    fn count_lines(survey: &str, writer_died: bool) -> Result<usize, String> {
        let mut count = 0;
        let read = read_lines(survey.as_bytes(), writer_died, |_| {
            count += 1;
            Ok(())
        });
        read.map(|()| count).map_err(|error| error.to_string())
    }

    #[test]
    fn only_a_process_that_died_may_end_in_mid_line() {
        let cut = format!("{LINE}\n{}", &LINE[..20]);
        assert_eq!(count_lines(&cut, true), Ok(1));
        assert_eq!(count_lines(&cut, false), Err("line 2 is cut short".into()));
        assert_eq!(count_lines(&format!("{LINE}\n{LINE}\n"), false), Ok(2));
    }

    #[test]
    fn a_whole_line_that_cannot_be_read_is_an_error_even_if_the_process_died() {
        for survey in [format!("{LINE}\n{{}}\n"), format!("{LINE}\n{{}}\n{LINE}\n")] {
            let error = count_lines(&survey, true).unwrap_err();
            assert_eq!(error, "line 2 is damaged, or needs you to upgrade cargo-mt");
        }
    }
}
