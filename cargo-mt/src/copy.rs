//! Copies a workspace so that it builds in another place.

use std::path::{self, Path};
use std::{env, fs};

use anyhow::{Context, Result};
use tempfile::TempDir;
use toml::{Table, Value};
use walkdir::{DirEntry, WalkDir};

use crate::flags::Scope;
use crate::workspace::Workspace;

pub const MANIFEST: &str = "Cargo.toml";

/// A copy that may be edited and built.
pub struct WorkspaceCopy {
    pub workspace: Workspace,
    _folder: TempDir,
    _lock: fslock::LockFile,
}

impl WorkspaceCopy {
    /// It is built in the folder `name` of `target/mt`, which keeps the dependencies for the next
    /// copy. In the user's own target folder, cargo could take the copy's build for theirs.
    pub fn of(original: &Workspace, name: &str) -> Result<Self> {
        let target = original.output_path(name);
        fs::create_dir_all(&target).with_context(|| format!("cannot make {}", target.display()))?;
        let mut lock = fslock::LockFile::open(&target.join("in-use"))?;
        lock.lock()?;

        let (folder, root) = (of_workspace(&original.root)?, original.root.canonicalize()?);
        let here = match &original.scope.packages.manifest_path {
            Some(manifest) => path::absolute(manifest)?,
            None => env::current_dir()?,
        };
        let package = here.ancestors().find(|folder| folder.join(MANIFEST).exists());
        let package = package.context("there is no Cargo.toml here")?.canonicalize()?;
        let mut scope = Scope { filter: None, exact: false, ..original.scope.clone() };
        scope.packages.manifest_path =
            Some(folder.path().canonicalize()?.join(package.strip_prefix(&root)?).join(MANIFEST));
        scope.build.target_dir = Some(target);
        Ok(Self { workspace: Workspace::open(&scope)?, _folder: folder, _lock: lock })
    }

    /// Replaces a file, which is named from the root.
    pub fn edit(&self, file: &str, edit: impl FnOnce(&str) -> Result<String>) -> Result<()> {
        let root = &self.workspace.root;
        let path = root.join(file).canonicalize().ok().filter(|path| path.starts_with(root));
        let path = path.with_context(|| format!("{file} is outside the workspace"))?;
        Ok(fs::write(&path, edit(&fs::read_to_string(&path)?)?)?)
    }
}

/// The files that a copy would have. Links are followed, so that nothing in it leads back to the
/// user's files. What git ignores counts too, since a build or a fixture may need it.
pub fn entries(root: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_wanted = move |entry: &DirEntry| {
        let path = entry.path();
        let is_built = path.join("CACHEDIR.TAG").exists() || path == root.join("target");
        entry.depth() == 0 || !(is_built || entry.file_name() == ".git")
    };
    let entries = WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_wanted);
    // A link may lead around in a circle, or nowhere.
    entries.filter(|it| !it.as_ref().is_err_and(|error| error.path().is_some_and(Path::is_symlink)))
}

pub fn of_workspace(root: &Path) -> Result<TempDir> {
    let (folder, root) = (TempDir::with_prefix("cargo-mt-")?, root.canonicalize()?);
    copy(&root, folder.path()).context("cannot copy the workspace")?;
    Ok(folder)
}

fn copy(root: &Path, to: &Path) -> Result<()> {
    for entry in entries(root) {
        let entry = entry?;
        let (source, copy) = (entry.path(), to.join(entry.path().strip_prefix(root)?));
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else if let Some(manifest) = with_absolute_paths(source, root) {
            fs::write(copy, manifest)?;
        } else if source.extension().is_some_and(|it| it == "rs") {
            // Cargo must see it as new, and on some systems a copy keeps the time of its original.
            fs::write(copy, fs::read(source)?)?;
        } else if entry.file_type().is_file() {
            fs::copy(source, copy)?;
        }
    }
    Ok(())
}

/// If the file is a manifest: its text, with each relative `path` that leaves `root` made absolute.
fn with_absolute_paths(file: &Path, root: &Path) -> Option<String> {
    let folder = file.parent().filter(|_| file.ends_with(MANIFEST))?;
    let mut manifest: Table = fs::read_to_string(file).ok()?.parse().ok()?;
    make_absolute(&mut manifest, folder, &|place| !place.starts_with(root));
    Some(manifest.to_string())
}

/// A manifest with each `path` made absolute.
pub fn read_manifest(file: &Path) -> Result<Table> {
    let mut manifest = fs::read_to_string(file)?.parse()?;
    make_absolute(&mut manifest, &file.with_file_name(""), &|_| true);
    Ok(manifest)
}

fn make_absolute(manifest: &mut Table, folder: &Path, is_wanted: &dyn Fn(&Path) -> bool) {
    let mut pending: Vec<(&str, &mut Value)> = Vec::from_iter(fields(manifest));
    while let Some((key, value)) = pending.pop() {
        match value {
            Value::Table(table) => pending.extend(fields(table)),
            Value::Array(items) => pending.extend(items.iter_mut().map(|item| ("", item))),
            Value::String(path) if key == "path" => {
                let place = folder.join(&*path).canonicalize().ok();
                if let Some(place) = place.filter(|place| is_wanted(place)) {
                    *path = place.to_string_lossy().into_owned();
                }
            }
            _ => {}
        }
    }
}

fn fields(table: &mut Table) -> impl Iterator<Item = (&str, &mut Value)> {
    table.iter_mut().map(|(key, value)| (key.as_str(), value))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn only_a_path_that_leaves_the_workspace_becomes_absolute_and_bad_links_are_left_out() {
        let around = TempDir::new().unwrap();
        let [root, sibling] = ["root", "sib\"ling"].map(|name| {
            fs::create_dir_all(around.path().join(name).join("src")).unwrap();
            around.path().join(name).canonicalize().unwrap()
        });
        let manifest = "a.path = 'src'\nb = { 'path'\t= '../sib\"ling' }\nc = '../sib\"ling'\n";
        fs::write(root.join(MANIFEST), manifest).unwrap();
        symlink(&root, root.join("src/circle")).unwrap();
        symlink("nowhere", root.join("src/broken")).unwrap();

        let copy = of_workspace(&root).unwrap();
        let copied = fs::read_to_string(copy.path().join(MANIFEST)).unwrap();
        let expected = manifest.replacen("../sib\"ling", sibling.to_str().unwrap(), 1);
        assert_eq!(copied.parse::<Table>().unwrap(), expected.parse().unwrap());
        assert_eq!(fs::read_dir(copy.path().join("src")).unwrap().count(), 0);
    }
}
