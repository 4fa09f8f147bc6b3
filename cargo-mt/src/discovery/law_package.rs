//! The package in which the laws are compiled. It lies in the target folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use cargo_metadata::{DependencyKind, Message, MetadataCommand, Package};
use mt_discover::{Api, Purpose, Suite, TestFile};
use toml::{Table, toml};
use walkdir::WalkDir;

use super::library::{LOCK, Library, library_of, source_of};
use crate::binaries::Invocation;
use crate::callback::Wrapping;
use crate::copy::MANIFEST;
use crate::flags::Build;
use crate::workspace::cargo;
use crate::{files, interrupt, progress};

/// The file of the laws, as the compiler and a panic name it.
pub const LAWS: &str = "laws.rs";

/// Larger files hold data, and no tests.
const LARGEST_FILE: u64 = 1 << 20;

pub struct LawPackage {
    pub package: Package,
    folder: PathBuf,
    target: PathBuf,
    flags: Vec<String>,
    /// Two commands on one library would overwrite each other's laws.
    _lock: fslock::LockFile,
}

impl LawPackage {
    /// `root` is the folder for all such packages.
    pub fn new(library: &Library, root: &Path, build: &Build) -> Result<Self> {
        let folder = root.join(&library.name);
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let mut lock = fslock::LockFile::open(&folder.join("in-use"))?;
        lock.lock()?;
        files::write(&folder.join(LAWS), "")?;
        files::write(&folder.join(LOCK), library.lock.as_deref().unwrap_or("version = 4"))?;

        let mut dependencies = Table::new();
        dependencies.insert(library.name.clone(), library.dependency.clone().into());
        write_manifest(&folder, library, &dependencies)?;
        let _spinner = progress::spinner("Resolving");
        let mut command = MetadataCommand::new();
        command
            .manifest_path(folder.join(MANIFEST))
            .other_options(Vec::from_iter(build.offline_flag()));
        let graph = command.exec().with_context(|| format!("cannot get `{}`", library.name))?;
        let resolve = graph.resolve.as_ref().context("cargo resolved nothing")?;
        let needs = |id| {
            resolve
                .nodes
                .iter()
                .filter(move |node| Some(&node.id) == id)
                .flat_map(|node| &node.deps)
        };
        let own = needs(resolve.root.as_ref())
            .map(|it| &graph[&it.pkg])
            .find(|it| it.name == library.name);
        let package = own
            .filter(|it| library_of(it).is_some())
            .with_context(|| format!("`{}` has no library to call", library.name))?;

        // The API may name their types and traits.
        for need in needs(Some(&package.id)) {
            let (other, is_normal) = (
                &graph[&need.pkg],
                need.dep_kinds
                    .iter()
                    .any(|it| it.kind == DependencyKind::Normal && it.target.is_none()),
            );
            if is_normal
                && library_of(other).is_some()
                && other.name != library.name
                && other.name != "mt-core"
            {
                let mut entry = source_of(other);
                entry.insert("default-features".into(), false.into());
                dependencies.insert(other.name.to_string(), entry.into());
            }
        }
        if dependencies.keys().any(|name| name == "serde" || name == "serde_core") {
            dependencies.entry("serde_json").or_insert("1".into());
        }
        let engine = library.engine.clone().context(
            "cannot find the sources of mt-core; install cargo-mt again from its git URL, \
             or add mt-core to the [dev-dependencies]",
        )?;
        dependencies.entry("mt-core").or_insert(engine.into());
        write_manifest(&folder, library, &dependencies)?;
        Ok(Self {
            package: package.clone(),
            folder,
            target: root.join(".target"),
            flags: build.profile_flags(),
            _lock: lock,
        })
    }

    pub fn api(&self) -> Result<Api> {
        let _spinner = progress::spinner("Reading");
        let name = library_of(&self.package).context("it has no library")?.name.replace('-', "_");
        let mut command = self.cargo("rustdoc");
        command.args(["--lib", "--package"]).arg(&self.package.id.repr);
        let output = command.envs(Wrapping::document(self.folder.clone()).variables()?).output()?;
        interrupt::check()?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "cargo could not document `{}`:\n{}",
            self.package.name,
            errors.trim()
        );
        let json = fs::read_to_string(self.folder.join(format!("{name}.json")))
            .context("rustdoc wrote no JSON")?;
        Api::read(&json, &name)
    }

    /// The texts of the library's own Rust files.
    pub fn sources(&self) -> Vec<String> {
        let folders = ["src", "tests"].map(|name| self.package.manifest_path.with_file_name(name));
        let entries =
            folders.iter().flat_map(|folder| WalkDir::new(folder).sort_by_file_name()).flatten();
        let files = entries.filter(|it| {
            it.path().extension().is_some_and(|it| it == "rs")
                && it.metadata().is_ok_and(|it| it.len() < LARGEST_FILE)
        });
        let texts = files.filter_map(|file| fs::read_to_string(file.path()).ok());
        texts.filter(|text| !text.starts_with(mt_discover::HEADER)).collect()
    }

    /// Rejects the parts that do not compile, until the rest does.
    pub fn compile(
        &self,
        suite: &mut Suite,
        purpose: Purpose<'_>,
    ) -> Result<(TestFile, Invocation)> {
        let _spinner = progress::spinner("Building");
        loop {
            let source = suite.source(purpose);
            files::write(&self.folder.join(LAWS), &source.text)?;
            let output = self.cargo("test").args(["--no-run", "--message-format=json"]).output()?;
            interrupt::check()?;
            let (mut program, mut said) = (None, Vec::new());
            for message in Message::parse_stream(&output.stdout[..]) {
                match message? {
                    Message::CompilerArtifact(artifact) if artifact.profile.test => {
                        program = artifact.executable
                    }
                    Message::CompilerMessage(it)
                        if it.message.level != DiagnosticLevel::Warning =>
                    {
                        said.push(it.message)
                    }
                    _ => {}
                }
            }
            if let (true, Some(program)) = (output.status.success(), program) {
                return Ok((source, Invocation::new(program.into(), self.folder.clone())));
            }
            let mut rejected = BTreeSet::new();
            for diagnostic in &said {
                if let Some(part) = lines(diagnostic).into_iter().find_map(|line| source.part(line))
                {
                    suite.reject(part, format!("it does not compile: {}", diagnostic.message));
                    rejected.insert(part);
                }
            }
            if rejected.is_empty() {
                let said = String::from_iter(said.iter().map(ToString::to_string));
                bail!(
                    "cargo could not build `{}` with its laws:\n{said}{}",
                    self.package.name,
                    String::from_utf8_lossy(&output.stderr).trim()
                );
            }
        }
    }

    /// It runs in the user's folder, where their configuration applies.
    fn cargo(&self, task: &str) -> Command {
        let mut command = cargo();
        command.args([task, "--quiet", "--manifest-path"]).arg(self.folder.join(MANIFEST));
        command.arg("--target-dir").arg(&self.target).args(&self.flags).stdin(Stdio::null());
        command
    }
}

/// The lines of the laws that a diagnostic blames, also through macros.
fn lines(diagnostic: &Diagnostic) -> Vec<usize> {
    let primary = diagnostic.spans.iter().filter(|span| span.is_primary);
    let callers = |span| {
        std::iter::successors(Some(span), |span: &&DiagnosticSpan| {
            Some(&span.expansion.as_ref()?.span)
        })
    };
    primary
        .flat_map(callers)
        .filter(|span| span.file_name == LAWS)
        .map(|span| span.line_start)
        .collect()
}

fn write_manifest(folder: &Path, library: &Library, dependencies: &Table) -> Result<()> {
    let (name, patches, dependencies) =
        (format!("laws-of-{}", library.name), library.patches.clone(), dependencies.clone());
    let mut profiles = toml! {
        dev.debug = false
        dev.incremental = false
    };
    profiles.extend(library.profiles.clone());
    let manifest = toml! {
        profile = profiles
        patch = patches
        dependencies = dependencies

        [package]
        name = name
        edition = "2021"

        [lib]
        name = "laws"
        path = LAWS
        doctest = false

        [workspace]
        resolver = "3"
    };
    files::write(&folder.join(MANIFEST), manifest.to_string())
}
