//! A copy of the workspace, into which suggestions can be pasted.

use std::{env, fs, path};

use anyhow::{Context, Result, ensure};
use proc_macro2::LineColumn;
use syn::Attribute;
use syn::spanned::Spanned;
use syn::visit::Visit;
use tempfile::TempDir;

use crate::copy::{self, MANIFEST};
use crate::flags::Scope;
use crate::workspace::Workspace;

pub struct Scratch {
    pub workspace: Workspace,
    folder: TempDir,
}

impl Scratch {
    pub fn of(original: &Workspace) -> Result<Self> {
        let (folder, root) = (copy::of_workspace(&original.root)?, original.root.canonicalize()?);
        let here = match &original.scope.packages.manifest_path {
            Some(manifest) => path::absolute(manifest)?,
            None => env::current_dir()?,
        };
        let package = here.ancestors().find(|folder| folder.join(MANIFEST).exists());
        let package = package.context("there is no Cargo.toml here")?.canonicalize()?;
        let mut scope = Scope { filter: None, exact: false, ..original.scope.clone() };
        scope.packages.manifest_path =
            Some(folder.path().join(package.strip_prefix(&root)?).join(MANIFEST));
        // In the user's own target folder, cargo could take the copy's build for theirs.
        scope.build.target_dir = Some(original.output_path("suggest"));
        Ok(Self { workspace: Workspace::open(&scope)?, folder })
    }

    /// Puts `attributes` behind the one on `line`, and leaves every line its number.
    pub fn paste(&self, file: &str, line: usize, attributes: &str) -> Result<()> {
        let root = self.folder.path().canonicalize()?;
        let path = root.join(file).canonicalize().ok().filter(|path| path.starts_with(&root));
        let path = path.with_context(|| format!("{file} is outside the workspace"))?;
        let pasted = pasted(&fs::read_to_string(&path)?, line, attributes)
            .with_context(|| format!("cannot paste the suggestions at {file}:{line}"))?;
        Ok(fs::write(path, pasted)?)
    }
}

fn pasted(code: &str, line: usize, attributes: &str) -> Result<String> {
    struct Finder {
        line: usize,
        ends: Vec<LineColumn>,
    }
    impl Visit<'_> for Finder {
        fn visit_attribute(&mut self, attribute: &Attribute) {
            let span = attribute.span();
            let is_ours = span.source_text().is_some_and(|text| text.contains("suggest"));
            if is_ours && (span.start().line..=span.end().line).contains(&self.line) {
                self.ends.push(span.end());
            }
        }
    }
    let mut finder = Finder { line, ends: Vec::new() };
    finder.visit_file(&syn::parse_file(code)?);
    ensure!(!finder.ends.is_empty(), "the attribute comes from a macro; leave --score out");

    let LineColumn { line, column } = finder.ends[0];
    let start: usize = code.split_inclusive('\n').take(line - 1).map(str::len).sum();
    let at = start + code[start..].chars().take(column).map(char::len_utf8).sum::<usize>();
    Ok(format!("{} {attributes}{}", &code[..at], &code[at..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attributes_go_behind_the_marker_and_move_no_line() {
        let code = "/// Größe\n#[cfg_attr(test, /* é */\n  metamorphic(/* é */ suggest))] fn f(x: u8) {}\n";
        assert_eq!(pasted(code, 3, "#[a]").unwrap(), code.replace("))]", "))] #[a]"));
        assert!(pasted("mark! { fn f(x: u8) {} }", 1, "#[a]").is_err());
    }
}
