//! `cargo mt list`

use anyhow::Result;
use clap::Args;

use super::Answer;
use crate::binaries;
use crate::flags::Scope;
use crate::registry::{self, Entry};
use crate::table::{count, table};
use crate::workspace::Workspace;

/// Code is cut to this many characters in the table.
const CODE_WIDTH: usize = 32;

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    scope: Scope,
}

impl List {
    pub fn answer(self) -> Result<Answer> {
        let workspace = Workspace::open(&self.scope)?;
        let relations =
            registry::matching(&workspace, binaries::build(&workspace, &workspace.target, &[])?)?;
        let entries: Vec<Entry> = relations.into_iter().map(|relation| relation.entry).collect();
        if entries.is_empty() {
            return Answer::new(registry::NONE.into(), entries);
        }
        let rows = entries.iter().map(|entry| {
            let marks = [("should_fail", entry.should_fail), ("ignore", entry.ignore)];
            [
                registry::name(&entry.id, entries.iter().map(|entry| &entry.id)),
                cut(&entry.transform),
                cut(&entry.relation),
                format!("{}:{}", entry.file, entry.line),
                marks
                    .iter()
                    .filter_map(|&(mark, is_set)| is_set.then_some(mark))
                    .collect::<Vec<_>>()
                    .join(", "),
            ]
        });
        let text = table(["test", "transform", "relation", "where", ""], rows);
        Answer::new(format!("{text}\n{}", count(entries.len(), "relation")), entries)
    }
}

fn cut(code: &str) -> String {
    let code = code.replace('\n', " ");
    match code.char_indices().nth(CODE_WIDTH) {
        Some(_) => code.chars().take(CODE_WIDTH - 2).chain(['.'; 2]).collect(),
        None => code,
    }
}
