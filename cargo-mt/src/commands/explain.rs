//! `cargo mt explain`

use std::fmt::Write;

use anyhow::{Result, ensure};
use clap::Args;
use mt_protocol::survey::Stage;
use mt_protocol::{Task, variable};

use super::Answer;
use crate::coverage::{self, CoverageMap, Explanation, Sample, survey};
use crate::files::write_json;
use crate::flags::{Running, Scope};
use crate::outcome::{Outcome, Verdict};
use crate::pool;
use crate::registry::{self, Relation};
use crate::shard::Shard;
use crate::table::{count, table};
use crate::workspace::Workspace;

/// Of the cases of one search, only so many are kept. A failure comes again in its report.
const SAMPLES: usize = 2000;

#[derive(Args)]
pub struct Explain {
    /// How many lines to print for each relation
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// How many times to find and shrink a failure of each relation
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,

    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    running: Running,
}

impl Explain {
    pub fn answer(self) -> Result<Answer> {
        let workspace = Workspace::open(&self.scope)?;
        let relations = registry::runnable_in(&workspace, coverage::build(&workspace)?)?;
        let coverage_map = CoverageMap::new(&workspace.root, &workspace.target, &relations)?;
        let (variables, jobs) = (self.running.variables(), self.running.jobs());
        // The first run is the one that `cargo test` would make. The others find failures of their own.
        let run = |relation: &Relation, number: u32| -> Result<(Outcome, Vec<Sample>)> {
            let (mut job, mut samples) = (relation.job().with(&variables), Vec::new());
            if number > 0 {
                job = job.set(variable::SAVE, 0).set(variable::SHARD, Shard::WHOLE.part(number));
            }
            let keep = |sample: Sample| {
                let is_enough = samples.len() >= SAMPLES && sample.stage == Stage::Search;
                samples.extend((!is_enough).then_some(sample));
            };
            Ok((survey(&coverage_map, relation, job, Task::Survey(None), keep)?, samples))
        };

        let mut explanations = Vec::new();
        let firsts = pool::map("Running", jobs, &relations, |relation| {
            let (outcome, samples) = run(relation, 0)?;
            let has_slices = samples.iter().any(|sample| sample.verdict == outcome.verdict);
            let is_telling =
                has_slices && matches!(outcome.verdict, Verdict::Violated | Verdict::Panicked);
            Ok((outcome, is_telling.then_some(samples)))
        })?;
        for (relation, (outcome, samples)) in relations.iter().zip(firsts) {
            if let Some(samples) = samples {
                let mut runs = vec![samples];
                runs.extend(pool::map(
                    "Slicing",
                    jobs,
                    &Vec::from_iter(1..self.runs),
                    |&number| Ok(run(relation, number)?.1),
                )?);
                explanations.push(Explanation::new(&coverage_map, &outcome, &runs));
            } else if !outcome.passed {
                eprintln!(
                    "warning: {} has the verdict `{}`, which leaves nothing to compare",
                    outcome.id.test, outcome.verdict
                );
            }
        }
        ensure!(
            !explanations.is_empty(),
            "no relation is violated, so there is nothing to explain; for a rare failure, raise --cases"
        );
        write_json(&workspace.output_path(coverage::FILE_NAME), &explanations)?;
        let texts: Vec<String> =
            explanations.iter().map(|explanation| describe(explanation, self.top)).collect();
        Answer::new(texts.join("\n\n"), explanations)
    }
}

fn describe(explanation: &Explanation, top: usize) -> String {
    let Explanation { failing, holding, lines, differences, report, .. } = explanation;
    let rows = lines.iter().take(top).map(|suspect| {
        let [rank, failing, holding] =
            [suspect.rank, suspect.failing, suspect.holding].map(|number| number.to_string());
        [
            rank,
            format!("{:.3}", suspect.score),
            failing,
            holding,
            format!("{}:{}", suspect.code.file, suspect.code.line),
            suspect.code.text.clone(),
        ]
    });
    let table = table([">rank", ">score", ">failed", ">held", "line", ""], rows);
    let mut text = format!(
        "{report}\n\nthe most suspicious lines, from {} that failed and {holding} that held:\n\n{table}",
        count(*failing, "case")
    );
    if differences.is_empty() {
        text += "\nin the shrunk case, all calls execute the same code\n";
    }
    for difference in differences {
        let _ = writeln!(
            text,
            "\nin the shrunk case, the {} executes code here that the {} does not:",
            difference.only, difference.not
        );
        for code in difference.lines.iter().take(top) {
            let _ = writeln!(text, "  {}:{}  {}", code.file, code.line, code.text);
        }
        text.extend(
            (difference.lines.len() > top)
                .then(|| format!("  and {} more\n", difference.lines.len() - top)),
        );
    }
    text
}
