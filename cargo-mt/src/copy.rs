//! Copies a workspace so that it builds in another place.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;
use toml::{Table, Value};
use walkdir::{DirEntry, WalkDir};

pub const MANIFEST: &str = "Cargo.toml";

pub fn of_workspace(root: &Path) -> Result<TempDir> {
    let (folder, root) = (TempDir::with_prefix("cargo-mt-")?, root.canonicalize()?);
    copy(&root, folder.path()).context("cannot copy the workspace")?;
    Ok(folder)
}

/// Links are followed, so that nothing in the copy leads back to the user's files. What git ignores
/// is copied too, since a build or a fixture may need it.
fn copy(root: &Path, to: &Path) -> Result<()> {
    let is_wanted = |entry: &DirEntry| {
        let path = entry.path();
        let is_built = path.join("CACHEDIR.TAG").exists() || path == root.join("target");
        entry.depth() == 0 || !(is_built || entry.file_name() == ".git")
    };
    for entry in WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_wanted) {
        let entry = match entry {
            // A link that leads around in a circle, or nowhere.
            Err(error) if error.path().is_some_and(Path::is_symlink) => continue,
            entry => entry?,
        };
        let (source, copy) = (entry.path(), to.join(entry.path().strip_prefix(root)?));
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else if let Some(manifest) = with_absolute_paths(source, root) {
            fs::write(copy, manifest)?;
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
