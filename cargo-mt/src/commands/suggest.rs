//! `cargo mt suggest`

use anyhow::{Result, ensure};
use clap::Args;

use super::Answer;
use crate::flags::{Running, Scope};
use crate::mutation;
use crate::suggestion::{self, describe};
use crate::workspace::Workspace;

#[derive(Args)]
pub struct Suggest {
    /// Rank the relations by the mutants that they kill, in a copy of the workspace
    #[arg(long)]
    score: bool,
    /// With --score, mutate all the code of the packages, and not only the marked functions
    #[arg(long, requires = "score")]
    whole_crate: bool,

    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    running: Running,
}

impl Suggest {
    pub fn answer(self) -> Result<Answer> {
        if self.score {
            mutation::require_tool()?;
        }
        let workspace = Workspace::open(&self.scope)?;
        let mut found = suggestion::search(&workspace, &self.running)?;
        ensure!(found.iter().any(|found| found.error.is_none()), describe(&found));
        if self.score && found.iter().any(|found| !found.relations.is_empty()) {
            suggestion::rank(&workspace, &self.running, self.whole_crate, &mut found)?;
        }
        for found in &mut found {
            found.attributes = found.relations.iter().map(|it| it.attribute.clone()).collect();
        }
        let failed = found.iter().any(|found| found.error.is_some());
        Ok(Answer::new(describe(&found), &found)?.failing_if(failed))
    }
}
