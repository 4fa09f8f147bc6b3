//! `cargo mt list`

use std::collections::BTreeSet;
use std::fs;

use anyhow::Result;
use clap::Args;

use super::Answer;
use crate::binaries;
use crate::flags::Scope;
use crate::registry::{self, Entry, Relation};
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
        if self.scope.filter.is_none() {
            warn_of_orphans(&workspace, &relations);
        }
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

/// Names the folders of saved cases that lie beside those of the `relations`, and belong to none.
fn warn_of_orphans(workspace: &Workspace, relations: &[Relation]) {
    let owned = BTreeSet::from_iter(relations.iter().filter_map(|Relation { entry, binary }| {
        let package = workspace.members.iter().find(|member| member.id == binary.package)?;
        Some(package.manifest_path.as_std_path().with_file_name("").join(entry.saved.as_ref()?))
    }));
    let homes = BTreeSet::from_iter(owned.iter().filter_map(|folder| folder.parent()));
    let folders = homes.into_iter().flat_map(fs::read_dir).flatten().flatten().map(|it| it.path());
    for folder in BTreeSet::from_iter(folders).difference(&owned) {
        if fs::read_dir(folder).is_ok_and(|mut files| files.next().is_some()) {
            eprintln!(
                "warning: no relation of this build runs the cases in {}; if one was renamed, rename the folder to what --json gives as `saved`",
                folder.strip_prefix(&workspace.root).unwrap_or(folder).display()
            );
        }
    }
}

fn cut(code: &str) -> String {
    let code = code.replace('\n', " ");
    match code.char_indices().nth(CODE_WIDTH) {
        Some(_) => code.chars().take(CODE_WIDTH - 2).chain(['.'; 2]).collect(),
        None => code,
    }
}
