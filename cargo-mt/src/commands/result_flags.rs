//! The flags that `run` and `fuzz` share.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use mt_protocol::variable;

use super::Answer;
use crate::completeness::unfinished_mark;
use crate::files::{remove, write};
use crate::flags::{Scope, read_variable};
use crate::outcome::Outcome;
use crate::registry::Relation;
use crate::shard::Shard;
use crate::workspace::Workspace;
use crate::{interrupt, junit, results};

/// Which share of the cases a run has, and where its results go.
#[derive(Args, Default)]
pub struct ResultFlags {
    /// Run stream i of n disjoint ones of the seed
    #[arg(long, value_name = "i/n", value_parser = Shard::parse)]
    pub shard: Option<Shard>,
    /// Write JUnit XML to this file
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write the result files to this folder too
    #[arg(long, value_name = "DIR")]
    results: Option<PathBuf>,
    #[arg(skip)]
    mark: Option<PathBuf>,
}

impl ResultFlags {
    pub fn shard(&self) -> Result<Option<Shard>> {
        let inherited =
            read_variable(variable::SHARD).map(|text| Shard::parse(&text.to_string_lossy()));
        self.shard
            .map(Ok)
            .or(inherited)
            .transpose()
            .map_err(|fix| anyhow!("MT_SHARD is wrong; {fix}"))
    }

    /// To come before the build, so that no file of an earlier run can pass for this one's.
    pub fn begin(&mut self, scope: &Scope) -> Result<()> {
        let shard = self.shard()?;
        self.mark = self.folder().map(|folder| unfinished_mark(&folder, scope, shard));
        self.junit.iter().try_for_each(|file| remove(file))?;
        self.mark.iter().try_for_each(|mark| write(mark, ""))
    }

    fn folder(&self) -> Option<PathBuf> {
        self.results.clone().or(read_variable(variable::REPORT).map(PathBuf::from))
    }

    /// What adds an outcome to the latest results.
    pub fn writer(&self, workspace: &Workspace, relations: &[Relation]) -> Result<results::Writer> {
        results::note_binaries(workspace, relations)?;
        Ok(results::Writer::new(
            [results::latest(workspace)].into_iter().chain(self.folder()).collect(),
        ))
    }

    pub fn answer(
        &self,
        text: String,
        (relations, ignored): (&[Relation], &[Relation]),
        outcomes: &[Outcome],
    ) -> Result<Answer> {
        if let Some(file) = &self.junit {
            write(file, junit::xml(relations, ignored, outcomes)?)?;
        }
        if outcomes.len() == relations.len() && !interrupt::is_raised() {
            self.mark.iter().try_for_each(|mark| remove(mark))?;
        }
        Ok(Answer::new(text, outcomes)?.failing_if(outcomes.iter().any(|outcome| !outcome.passed)))
    }
}
