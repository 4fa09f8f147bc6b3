//! The user's workspace, and the folder in which the commands keep what they found.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::{MetadataCommand, Package, PackageId};

use crate::flags::Scope;

pub struct Workspace {
    pub scope: Scope,
    pub root: PathBuf,
    pub members: Vec<Package>,
    /// The members that cargo takes when none is named.
    pub defaults: Vec<PackageId>,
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
            defaults: metadata.workspace_default_members.to_vec(),
            members: metadata.packages,
            target: target.unwrap_or(metadata.target_directory.into()),
        })
    }

    /// Has cargo build macros and build scripts apart from the tests, so that a wrapper can leave
    /// them as they are. Returns the triple.
    pub fn name_the_target(&mut self) -> Result<String> {
        let triple = self.scope.build.target.clone().map_or_else(host, Ok)?;
        Ok(self.scope.build.target.insert(triple).clone())
    }

    /// Packages may lie within each other, and then the innermost has the file.
    pub fn package_of(&self, file: &Path) -> Option<&Package> {
        let around = self
            .members
            .iter()
            .filter(|member| file.starts_with(member.manifest_path.with_file_name("")));
        around.max_by_key(|member| member.manifest_path.as_str().len())
    }

    /// The names of the packages that have these files, which are named from the root.
    pub fn package_names(&self, files: impl IntoIterator<Item: AsRef<Path>>) -> BTreeSet<String> {
        let packages = files.into_iter().filter_map(|file| self.package_of(&self.root.join(file)));
        packages.map(|package| package.name.to_string()).collect()
    }

    /// Whether the file is among a package's tests, benchmarks or examples.
    pub fn is_aside(&self, file: &Path) -> bool {
        self.package_of(file).is_some_and(|package| {
            let homes = ["tests", "benches", "examples"];
            homes.iter().any(|home| file.starts_with(package.manifest_path.with_file_name(home)))
        })
    }

    /// Those of the members.
    pub fn folders(&self) -> Vec<PathBuf> {
        self.members
            .iter()
            .filter_map(|member| Some(member.manifest_path.parent()?.into()))
            .collect()
    }

    /// A file or folder in `target/mt`.
    pub fn output_path(&self, name: &str) -> PathBuf {
        self.target.join("mt").join(name)
    }
}

pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| OsString::from("cargo")))
}

pub fn host() -> Result<String> {
    let version = String::from_utf8(cargo().arg("-vV").output()?.stdout)?;
    let host = version.lines().find_map(|line| line.strip_prefix("host: "));
    Ok(host.context("`cargo -vV` names no host")?.to_owned())
}
