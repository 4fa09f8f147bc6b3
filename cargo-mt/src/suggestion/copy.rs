//! A copy of the workspace, into which suggestions can be pasted.

use std::path::{self, Path};
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use proc_macro2::LineColumn;
use syn::Attribute;
use syn::spanned::Spanned;
use syn::visit::Visit;
use tempfile::TempDir;

use crate::flags::Scope;
use crate::workspace::Workspace;

const MANIFEST: &str = "Cargo.toml";

pub struct Scratch {
    pub workspace: Workspace,
    folder: TempDir,
}

impl Scratch {
    pub fn of(original: &Workspace) -> Result<Self> {
        let (folder, root) = (TempDir::with_prefix("cargo-mt-")?, original.root.canonicalize()?);
        copy_folder(&root, folder.path(), &root).context("cannot copy the workspace")?;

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
        scope.build.target_dir = Some(original.kept("suggest"));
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

/// Links are followed, so that nothing in the copy leads back to the user's files.
fn copy_folder(from: &Path, to: &Path, root: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        let (source, copy) = (from.join(&name), to.join(&name));
        if source.is_dir() {
            let is_loop = from.canonicalize()?.starts_with(source.canonicalize()?);
            let is_built = source.join("CACHEDIR.TAG").exists() || source == root.join("target");
            if !is_loop && !is_built && name != ".git" {
                copy_folder(&source, &copy, root)?;
            }
        } else if name == MANIFEST {
            fs::write(copy, anchored(&fs::read_to_string(source)?, from, root))?;
        } else if source.is_file() {
            fs::copy(source, copy)?;
        }
    }
    Ok(())
}

/// The manifest of `folder`, with each relative `path` that leaves `root` made absolute.
fn anchored(manifest: &str, folder: &Path, root: &Path) -> String {
    let mut pieces: Vec<String> = manifest.split_inclusive(['"', '\'']).map(Into::into).collect();
    for index in 1..pieces.len() {
        let key = pieces[index - 1].trim_end_matches(['"', '\'', ' ', '=']);
        let value = pieces[index].trim_end_matches(['"', '\'']);
        let outside = folder.join(value).canonicalize().ok().filter(|it| !it.starts_with(root));
        if let Some(outside) = outside.filter(|_| key.ends_with("path")) {
            let quote = &pieces[index][value.len()..];
            pieces[index] = outside.to_string_lossy().replace('\\', "/") + quote;
        }
    }
    pieces.concat()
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

    #[test]
    fn only_a_path_that_leaves_the_workspace_becomes_absolute() {
        let package = Path::new(env!("CARGO_MANIFEST_DIR")).canonicalize().unwrap();
        let manifest = "a = { path = \"src\" }\nb = { path = '../mt-core' }\nc = \"../docs\"\n";
        let sibling = package.with_file_name("mt-core").to_string_lossy().replace('\\', "/");
        assert_eq!(
            anchored(manifest, &package, &package),
            manifest.replace("../mt-core", &sibling)
        );
    }
}
