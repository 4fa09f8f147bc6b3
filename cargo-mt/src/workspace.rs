//! The user's workspace, and the folder in which the commands keep what they found.

use std::ffi::OsString;
use std::io::Write;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use cargo_metadata::{MetadataCommand, Package};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

use crate::flags::Scope;

pub struct Workspace {
    pub scope: Scope,
    pub root: PathBuf,
    pub members: Vec<Package>,
    pub target: PathBuf,
}

impl Workspace {
    pub fn open(scope: &Scope) -> Result<Self> {
        let mut command = MetadataCommand::new();
        if let Some(manifest) = &scope.packages.manifest_path {
            command.manifest_path(manifest);
        }
        let metadata = command.no_deps().exec()?;
        let target = scope.build.target_dir.as_ref().map(path::absolute).transpose()?;
        Ok(Self {
            scope: scope.clone(),
            root: metadata.workspace_root.into(),
            members: metadata.packages,
            target: target.unwrap_or(metadata.target_directory.into()),
        })
    }

    /// Packages may lie within each other, and then the innermost has the file.
    pub fn package_of(&self, file: &Path) -> Option<&Package> {
        let around = self
            .members
            .iter()
            .filter(|member| file.starts_with(member.manifest_path.with_file_name("")));
        around.max_by_key(|member| member.manifest_path.as_str().len())
    }

    /// A file or folder in `target/mt`.
    pub fn kept(&self, name: &str) -> PathBuf {
        self.target.join("mt").join(name)
    }
}

pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| OsString::from("cargo")))
}

/// Writes aside and renames, so that an interruption leaves no half of a file.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let write = || -> Result<()> {
        let path = path::absolute(path)?;
        let folder = path.parent().context("it is no file")?;
        fs::create_dir_all(folder)?;
        let mut aside: NamedTempFile =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        aside.write_all(content.as_ref())?;
        aside.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, serde_json::to_string_pretty(value)? + "\n")
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let read = || -> Result<T> {
        let text = fs::read_to_string(path)?;
        Ok(serde_json::from_str(text.trim_start_matches('\u{feff}'))?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
