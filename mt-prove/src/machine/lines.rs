//! Tells the user's own lines from those of the standard library, the engine and other crates.

use std::path::{Path, PathBuf};

use super::record::Site;
use crate::llvm::Metadata;

pub(crate) struct Lines {
    /// The root of the workspace.
    pub base: PathBuf,
    /// The source of `mt-core`, which may lie within that.
    pub engine: Option<PathBuf>,
}

impl Lines {
    /// The file from the root of the workspace, if it is the user's.
    pub fn own(&self, file: &Path) -> Option<PathBuf> {
        let is_engine = self.engine.as_ref().is_some_and(|engine| file.starts_with(engine));
        Some(file.strip_prefix(&self.base).ok().filter(|_| !is_engine)?.into())
    }

    /// For the site, and then for each call that it was inlined into: the line, if it is the user's.
    pub fn at(&self, site: Site<'_>) -> impl Iterator<Item = Option<(PathBuf, usize)>> {
        let lines = site
            .debug
            .into_iter()
            .flat_map(move |it| Metadata::new(site.function.module, it).lines());
        lines.map(|place| place.and_then(|(file, line)| Some((self.own(&file)?, line))))
    }

    /// The text, and after it the user's line that is nearest to the top of the stack.
    pub fn placed(&self, text: &str, stack: &[Site<'_>]) -> String {
        match stack.iter().rev().find_map(|&site| self.at(site).flatten().next()) {
            Some((file, line)) => format!("{text} ({}:{line})", file.display()),
            None => text.into(),
        }
    }
}
