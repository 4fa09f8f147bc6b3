//! `cargo mt score`

use std::fmt::Write;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;

use super::Answer;
use super::run::failures;
use crate::files::write_json;
use crate::flags::{Running, Scope};
use crate::mutation::{self, Analysis, Baseline, Function, Kill, Mutator};
use crate::registry;
use crate::table::{count, percent, table};
use crate::workspace::Workspace;

#[derive(Args)]
pub struct Score {
    /// Mutate all the code of the packages, and not only the annotated functions
    #[arg(long)]
    whole_crate: bool,
    /// Exit with 1 if a smaller share of the mutants is killed, such as 0.8 or 80%
    #[arg(long, value_name = "SHARE", value_parser = share)]
    min_score: Option<f64>,

    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    running: Running,
}

impl Score {
    pub fn answer(self) -> Result<Answer> {
        Mutator::require_tool()?;
        let workspace = Workspace::open(&self.scope)?;
        let mut relations = registry::runnable(&workspace)?;
        relations.retain(|relation| !relation.entry.should_fail);
        ensure!(
            !relations.is_empty(),
            "these relations are all marked `should_fail`, so none can kill a mutant"
        );

        let baseline = match Baseline::measure(&relations, &self.running)? {
            Ok(baseline) => baseline,
            Err(failed) => {
                eprintln!(
                    "error: relations fail on the code as it is, so they cannot be scored; mend them, or filter them out"
                );
                let json = json!({ "mutants": 0, "killed": 0, "relations": [], "failed": failed });
                return Ok(Answer::new(failures(&failed), json)?.failing_if(true));
            }
        };
        let mutator = Mutator::new(&workspace, &relations)?;
        let mutants = mutator.list(self.whole_crate)?;
        let judged = mutator.try_all(&mutants, &baseline, &self.running)?;
        let entries: Vec<_> = relations.iter().map(|relation| &relation.entry).collect();
        ensure!(!judged.is_empty(), "none of the {} compiles", count(mutants.len(), "mutant"));
        let analysis = Analysis::new(&entries, &judged);
        write_json(&workspace.output_path(mutation::FILE_NAME), &analysis)?;

        let mut text = describe(&analysis, mutants.len() - judged.len());
        let missed = self
            .min_score
            .filter(|&least| (analysis.killed as f64 / analysis.mutants as f64) < least);
        text.extend(missed.map(|least| format!("\nthat is below the --min-score of {least}")));
        Ok(Answer::new(text, &analysis)?.failing_if(missed.is_some()))
    }
}

fn share(text: &str) -> Result<f64, String> {
    let share = match text.strip_suffix('%') {
        Some(percent) => percent.parse().map(|percent: f64| percent / 100.0),
        None => text.parse(),
    };
    share
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| "write a share from 0 to 1, or a percentage such as 80%".into())
}

fn describe(analysis: &Analysis, unviable: usize) -> String {
    let Analysis { mutants, killed, violated, relations, functions, .. } = analysis;
    let mut text: String = functions.iter().map(matrix).collect();
    text += "V violated   C crashed   T timed out   ? failed otherwise   . held\n\n";

    let rows = (1..).zip(relations).map(|(number, score): (usize, _)| {
        let counts = [score.violated, score.killed - score.violated, score.alone];
        let [violated, otherwise, alone] = counts.map(|count| count.to_string());
        [
            number.to_string(),
            score.name.clone(),
            format!("{} of {}", score.killed, score.mutants),
            percent(score.killed, score.mutants),
            violated,
            otherwise,
            alone,
        ]
    });
    text += &table([">", "test", ">killed", ">score", ">violated", ">otherwise", ">alone"], rows);

    let smallest = if analysis.is_smallest {
        "the smallest set that kills as much"
    } else {
        "the smallest set found that kills as much"
    };
    let names = |needed| {
        relations
            .iter()
            .filter(move |score| score.needed == needed)
            .map(|score| score.name.clone())
            .collect()
    };
    let survivors = functions.iter().flat_map(|function| {
        let survivors = function.mutants.iter().filter(|row| row.survived());
        survivors
            .map(|row| format!("{}:{}:{}: {}", function.file, row.line, row.column, row.change))
    });
    let lists: [(&str, Vec<String>); 3] = [
        (smallest, names(true)),
        ("adding nothing to that set", names(false)),
        ("survivors", survivors.collect()),
    ];
    for (title, lines) in lists.iter().filter(|(_, lines)| !lines.is_empty()) {
        let _ = writeln!(text, "\n{title}:\n  {}", lines.join("\n  "));
    }
    let _ = write!(
        text,
        "\n{killed} of {} killed ({}), {violated} by a violated relation",
        count(*mutants, "mutant"),
        percent(*killed, *mutants)
    );
    text.extend((unviable > 0).then(|| format!("; {unviable} more did not compile")));
    text
}

fn matrix(function: &Function) -> String {
    let columns =
        |cells: Vec<String>| cells.iter().map(|cell| format!("{cell:>3}")).collect::<String>();
    let numbers =
        columns(function.relations.iter().map(|relation| (relation + 1).to_string()).collect());
    let rows = function.mutants.iter().map(|row| {
        let letters = row.kills.iter().map(|kill| match kill {
            Some(Kill::Violated) => "V",
            Some(Kill::Crashed) => "C",
            Some(Kill::Timeout) => "T",
            Some(Kill::Other) => "?",
            None => ".",
        });
        [
            columns(letters.map(str::to_owned).collect()),
            format!("{}:{}", row.line, row.column),
            row.change.clone(),
        ]
    });
    format!(
        "{} in {}\n{}\n",
        function.name,
        function.file,
        table([&numbers, "line", "mutant"], rows)
    )
}
