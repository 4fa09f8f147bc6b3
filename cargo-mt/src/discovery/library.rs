//! The library that `discover` is about, and how another package depends on it.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Dependency, DependencyKind, Metadata, MetadataCommand, Package, Target};
use toml::{Table, Value};

use crate::copy::{self, MANIFEST};
use crate::flags::{Build, Packages};
use crate::workspace::Workspace;

pub const LOCK: &str = "Cargo.lock";

pub struct Library {
    pub name: String,
    /// Its entry among the dependencies of a manifest.
    pub dependency: Table,
    /// The same for `mt-core`, if it is known where that is. The registry's crate of that name is a stranger's.
    pub engine: Option<Table>,
    /// The workspace's, so that the same versions are built.
    pub lock: Option<String>,
    pub patches: Table,
    pub profiles: Table,
    /// If it is of the user's workspace.
    pub member: Option<Package>,
    /// Those that were asked for.
    pub features: Vec<String>,
}

impl Library {
    /// Those that the flags select. With no workspace, each must be `NAME@VERSION`.
    pub fn selected(
        workspace: Option<&Workspace>,
        packages: &Packages,
        build: &Build,
    ) -> Result<Vec<Self>> {
        let Some(workspace) = workspace else {
            return packages.package.iter().map(|spec| Self::published(spec, build)).collect();
        };
        if !packages.package.is_empty() {
            return packages
                .package
                .iter()
                .map(|spec| Self::named(workspace, spec, build))
                .collect();
        }
        let members = workspace
            .members
            .iter()
            .filter(|it| packages.workspace || workspace.defaults.contains(&it.id));
        let members =
            members.filter(|it| !packages.exclude.contains(&it.name) && library_of(it).is_some());
        let members = Vec::from_iter(members);
        // As in cargo, a feature goes to the members that have it.
        let library = |member: &&Package| {
            let has = |member: &Package, feature: &str| {
                member.features.contains_key(own_name(&member.name, feature))
            };
            let is_of_another = |feature: &&str| {
                !has(member, feature) && members.iter().any(|other| has(other, feature))
            };
            let mut build = build.clone();
            build.features =
                asked_features(&build).filter(|it| !is_of_another(it)).map(Into::into).collect();
            Self::member(workspace, member, &build)
        };
        let libraries = members.iter().map(library).collect::<Result<Vec<_>>>()?;
        ensure!(
            !libraries.is_empty(),
            "there is no library here, a procedural macro aside; add --workspace, or name a dependency with -p"
        );
        Ok(libraries)
    }

    fn named(workspace: &Workspace, spec: &str, build: &Build) -> Result<Self> {
        let (name, version) =
            spec.split_once('@').map_or((spec, None), |(name, it)| (name, Some(it)));
        let is_meant = |package: &&Package| {
            let own = format!("{}.", package.version);
            package.name == name
                && version.is_none_or(|version| own.starts_with(&format!("{version}.")))
        };
        if let Some(member) = workspace.members.iter().find(is_meant) {
            return Self::member(workspace, member, build);
        }
        let (mut graph, mut lock) = resolve(workspace, build, &[])?;
        if !graph.packages.iter().any(|it| is_meant(&it)) {
            (graph, lock) = resolve(workspace, build, &["--all-features"])?;
        }
        let is_private = |it: &&Package| {
            it.name == name && it.source.as_ref().is_none_or(|it| !it.is_crates_io())
        };
        let package = match Vec::from_iter(graph.packages.iter().filter(is_meant))[..] {
            [] => match graph.packages.iter().find(is_private) {
                Some(own) => bail!(
                    "the workspace has `{name}@{}`, and a published crate of that name is another",
                    own.version
                ),
                None => return Ok(Self::published(spec, build)?.or_with_engine_of_tests(workspace)),
            },
            [package] => package,
            ref several => {
                let specs =
                    Vec::from_iter(several.iter().map(|it| format!("{name}@{}", it.version)));
                bail!("the workspace has several of `{name}`; name one of {}", specs.join(", "));
            }
        };
        let node = graph.resolve.iter().flat_map(|it| &it.nodes).find(|node| node.id == package.id);
        let used = node.iter().flat_map(|node| &node.features).map(ToString::to_string);
        let mut dependency = source_of(package);
        if let Some(Value::String(path)) = dependency.get_mut("path") {
            *path =
                path.replacen(graph.workspace_root.as_str(), &workspace.root.to_string_lossy(), 1);
        }
        let mut library = Self::new(name, dependency, build, Some(package));
        library
            .dependency
            .insert("features".into(), Vec::from_iter(used.chain(library.features.clone())).into());
        library.dependency.insert("default-features".into(), false.into());
        Ok(Self { lock: Some(lock), ..library.within(workspace)? })
    }

    fn member(workspace: &Workspace, member: &Package, build: &Build) -> Result<Self> {
        let library =
            Self::new(&member.name, source_of(member), build, Some(member)).within(workspace)?;
        Ok(Self { member: Some(member.clone()), ..library })
    }

    /// A name alone is refused, since a slip of the hand would run a stranger's build script.
    fn published(spec: &str, build: &Build) -> Result<Self> {
        let (name, version) = spec.split_once('@').with_context(|| {
            format!("`{spec}` is no member or dependency here; for a published crate, write `{spec}@VERSION`")
        })?;
        let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        ensure!(is_name && !name.is_empty(), "`{name}` is no name of a package");
        ensure!(
            !build.all_features,
            "--all-features needs a member or a dependency; name them with --features"
        );
        Ok(Self::new(name, table([("version", &format!("={version}"))]), build, None))
    }

    fn new(name: &str, mut dependency: Table, build: &Build, package: Option<&Package>) -> Self {
        let mut features =
            Vec::from_iter(asked_features(build).map(|it| own_name(name, it).to_owned()));
        if build.all_features {
            features.extend(package.iter().flat_map(|it| it.features.keys().cloned()));
        }
        dependency.insert("features".into(), features.clone().into());
        dependency.insert("default-features".into(), (!build.no_default_features).into());
        // An install from a checkout has the crate beside its own sources.
        let beside = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("mt-core");
        let engine =
            beside.join(MANIFEST).exists().then(|| table([("path", &beside.to_string_lossy())]));
        Self {
            name: name.into(),
            dependency,
            engine,
            lock: None,
            patches: Table::new(),
            profiles: Table::new(),
            member: None,
            features,
        }
    }

    /// With the workspace's lock file, patches and profiles, and any `mt-core` that its libraries build.
    fn within(mut self, workspace: &Workspace) -> Result<Self> {
        let manifest: Table = copy::read_manifest(&workspace.root.join(MANIFEST))?;
        [self.patches, self.profiles] = ["patch", "profile"]
            .map(|key| manifest.get(key).and_then(Value::as_table).cloned().unwrap_or_default());
        self.lock = fs::read_to_string(workspace.root.join(LOCK)).ok();
        self.engine = engine_of(workspace, DependencyKind::Normal).or(self.engine);
        Ok(self.or_with_engine_of_tests(workspace))
    }

    fn or_with_engine_of_tests(self, workspace: &Workspace) -> Self {
        let engine = self.engine.or_else(|| engine_of(workspace, DependencyKind::Development));
        Self { engine, ..self }
    }
}

/// The entry by which a member gets `mt-core`.
fn engine_of(workspace: &Workspace, kind: DependencyKind) -> Option<Table> {
    let mut dependencies = workspace.members.iter().flat_map(|member| &member.dependencies);
    let Dependency { path, source, req, .. } =
        dependencies.find(|it| it.name == "mt-core" && it.kind == kind)?;
    let folder = path.as_ref().map(|path| path.as_std_path());
    Some(source_table(source.as_ref().map(|it| it.repr.as_str()), folder, &req.to_string()))
}

fn asked_features(build: &Build) -> impl Iterator<Item = &str> {
    build.features.iter().flat_map(|list| list.split([',', ' '])).filter(|it| !it.is_empty())
}

/// Of a feature that may be written as `package/feature`.
fn own_name<'a>(package: &str, feature: &'a str) -> &'a str {
    feature.strip_prefix(&format!("{package}/")).unwrap_or(feature)
}

pub fn library_of(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| target.is_lib() || target.is_rlib() || target.is_dylib())
}

/// The entry by which a manifest gets this very package.
pub fn source_of(package: &Package) -> Table {
    let (source, folder) = (package.source.as_ref(), package.manifest_path.as_std_path().parent());
    source_table(source.map(|it| it.repr.as_str()), folder, &format!("={}", package.version))
}

/// `source` is as cargo's metadata has it.
fn source_table(source: Option<&str>, folder: Option<&Path>, version: &str) -> Table {
    let Some(source) = source else {
        return table([("path", &folder.map(PathBuf::from).unwrap_or_default().to_string_lossy())]);
    };
    let Some(address) = source.strip_prefix("git+") else {
        let index = (!cargo_metadata::Source { repr: source.into() }.is_crates_io())
            .then(|| ("registry-index", source.trim_start_matches("registry+")));
        return table([("version", version)].into_iter().chain(index));
    };
    // The lock file has the commit.
    let address = address.split('#').next().unwrap_or(address);
    let (url, reference) = address.split_once('?').unwrap_or((address, ""));
    table([("git", url)].into_iter().chain(reference.split_once('=')))
}

fn table<'a, V: AsRef<str>>(fields: impl IntoIterator<Item = (&'a str, V)>) -> Table {
    fields.into_iter().map(|(key, value)| (key.to_owned(), value.as_ref().into())).collect()
}

/// The workspace's dependencies with its lock file. Where cargo would write that, it works in a copy.
fn resolve(workspace: &Workspace, build: &Build, features: &[&str]) -> Result<(Metadata, String)> {
    let read = |root: &Path, flags: &[&str]| -> Result<_> {
        let flags =
            flags.iter().chain(features).map(|&flag| flag.into()).chain(build.offline_flag());
        let graph = MetadataCommand::new()
            .manifest_path(root.join(MANIFEST))
            .other_options(Vec::from_iter(flags))
            .exec()?;
        Ok((graph, fs::read_to_string(root.join(LOCK))?))
    };
    read(&workspace.root, &["--locked"])
        .or_else(|_| read(copy::of_workspace(&workspace.root)?.path(), &[]))
}
