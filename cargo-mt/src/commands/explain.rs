//! `cargo mt explain`

use std::time::SystemTime;

use anyhow::{Result, ensure};
use clap::Args;

use super::Answer;
use crate::coverage::{self, CoverageMap};
use crate::files::write_dated;
use crate::flags::{Running, Scope};
use crate::localisation::{self, Collector, Explanation, describe};
use crate::outcome::{Outcome, Verdict};
use crate::workspace::Workspace;
use crate::{mutation, pool, registry};

#[derive(Args)]
pub struct Explain {
    /// How many lines to print for each relation
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// How many times to find and shrink a failure of each relation
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Also try the mutants of the top lines, for one under which the relation holds. Needs cargo-mutants
    #[arg(long)]
    mutants: bool,

    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    running: Running,
}

impl Explain {
    pub fn answer(self) -> Result<Answer> {
        if self.mutants {
            mutation::require_tool()?;
        }
        let workspace = Workspace::open(&self.scope)?;
        let relations = registry::runnable_in(&workspace, coverage::build(&workspace)?)?;
        let started = SystemTime::now();
        let coverage_map = &CoverageMap::new(&workspace, &relations)?;
        let product = coverage_map.product(|file| !workspace.is_aside(file));
        let (variables, jobs) = (self.running.variables(), self.running.jobs());
        let collector = Collector { coverage_map, variables, jobs };
        let firsts = pool::map("Running", jobs, &relations, |relation| {
            let mut cases = collector.first_run(relation)?;
            let is_telling = matches!(
                cases.outcome.verdict,
                Verdict::Violated | Verdict::Panicked | Verdict::Timeout
            );
            if !is_telling || cases.shrunk().next().is_none() {
                cases.runs.clear();
            }
            Ok(cases)
        })?;

        let held =
            Vec::from_iter(firsts.iter().map(|cases| cases.outcome.verdict == Verdict::Held));
        let (mut explanations, mut unexplained) = (Vec::new(), 0);
        for (relation, mut cases) in relations.iter().zip(firsts) {
            if !cases.runs.is_empty() {
                collector.add_runs(relation, &mut cases, self.runs)?;
                explanations.push(Explanation::new(coverage_map, &product, &cases));
            } else if let Outcome { passed: false, id, verdict, report, .. } = cases.outcome {
                eprintln!(
                    "warning: {} has the verdict `{verdict}`, which leaves nothing to compare\n\n{report}\n",
                    id.test
                );
                unexplained += 1;
            }
        }
        ensure!(!explanations.is_empty() || unexplained == 0, "there is nothing to explain");
        ensure!(
            !explanations.is_empty(),
            "no relation is violated, so there is nothing to explain; for a rare failure, raise --cases"
        );
        if self.mutants {
            localisation::add_mends(
                &workspace,
                (&relations, &held),
                &self.running,
                &mut explanations,
            )?;
        }
        write_dated(&workspace.output_path(localisation::FILE_NAME), &explanations, started)?;
        let texts = Vec::from_iter(explanations.iter().map(|it| describe(it, self.top)));
        let is_unmended =
            explanations.iter().flat_map(|it| &it.lines).all(|line| line.mends.is_empty());
        let remark = if self.mutants && is_unmended {
            "\nno mutant of the top lines mends a failure"
        } else {
            ""
        };
        Answer::new(texts.join("\n\n") + remark, explanations)
    }
}
