//! The commands. Each takes its flags and returns an [`Answer`].

mod discover;
mod explain;
mod fuzz;
mod list;
mod outcome_text;
mod prove;
mod record;
mod report;
mod result_flags;
mod run;
mod score;
mod suggest;
mod suite;

use anyhow::Result;
use clap::Subcommand;
use serde::Serialize;
use serde_json::Value;

#[derive(Subcommand)]
pub enum Command {
    /// Find and check the laws of a library's public API, with no annotation
    Discover(discover::Discover),
    /// List every relation, and run none
    List(list::List),
    /// Run the relations, each in a process of its own
    Run(run::Run),
    /// Search for failures with feedback from the code, and keep a corpus
    Fuzz(fuzz::Fuzz),
    /// Run the other tests, and save the arguments that reach annotated functions as sources
    Record(record::Record),
    /// Write one self-contained HTML page of the latest results
    Report(report::Report),
    /// Find out which relations kill which mutants
    Score(score::Score),
    /// Rank source lines by how much they go with a relation's violations
    Explain(explain::Explain),
    /// Save a few cases that keep the coverage of a long run
    Suite(suite::Suite),
    /// Find relations for the functions marked `suggest`, and print them as attributes
    Suggest(suggest::Suggest),
    /// Prove relations for all inputs, or find exactly which inputs break them
    Prove(prove::Prove),
}

/// What a command has to say, for people and for programs.
pub struct Answer {
    pub text: String,
    pub json: Value,
    /// Whether the exit status is to say that a relation failed.
    pub failed: bool,
}

impl Command {
    pub fn answer(self) -> Result<Answer> {
        match self {
            Self::Discover(discover) => discover.answer(),
            Self::List(list) => list.answer(),
            Self::Run(run) => run.answer(),
            Self::Fuzz(fuzz) => fuzz.answer(),
            Self::Record(record) => record.answer(),
            Self::Report(report) => report.answer(),
            Self::Score(score) => score.answer(),
            Self::Explain(explain) => explain.answer(),
            Self::Suite(suite) => suite.answer(),
            Self::Suggest(suggest) => suggest.answer(),
            Self::Prove(prove) => prove.answer(),
        }
    }
}

impl Answer {
    fn new(text: String, json: impl Serialize) -> Result<Self> {
        Ok(Self { text, json: serde_json::to_value(json)?, failed: false })
    }

    fn failing_if(self, failed: bool) -> Self {
        Self { failed, ..self }
    }
}
