//! Copies a workspace so that it builds in another place.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};
use tempfile::TempDir;

pub const MANIFEST: &str = "Cargo.toml";

pub fn of_workspace(root: &Path) -> Result<TempDir> {
    let (folder, root) = (TempDir::with_prefix("cargo-mt-")?, root.canonicalize()?);
    copy_folder(&root, folder.path(), &root).context("cannot copy the workspace")?;
    Ok(folder)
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
