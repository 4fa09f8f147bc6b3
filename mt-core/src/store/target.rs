//! Which package and which of its targets a test was compiled in.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// What cargo told the compiler of the user's crate.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Build {
    pub package: Option<&'static str>,
    pub manifest_dir: Option<&'static str>,
    /// Set for a binary or an example.
    pub binary: Option<&'static str>,
    /// True for an integration test or a benchmark.
    pub external: bool,
    pub debug_assertions: bool,
    /// The flags that select the same features.
    pub features: &'static [&'static str],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    pub package: String,
    /// The folder of the package's manifest.
    pub folder: PathBuf,
    /// As in cargo's flags: `lib`, `bin`, `example`, `test` or `bench`.
    pub kind: &'static str,
    /// `None` for a library.
    pub name: Option<String>,
}

impl Target {
    /// `file` holds the attribute, in the crate `crate_name`.
    pub fn new(build: &Build, crate_name: &str, file: &str) -> Self {
        let package = build.package.unwrap_or(crate_name).to_owned();
        // A binary may run on another machine than built it, where the runner knows the sources.
        let runs_for_package =
            env::var("CARGO_PKG_NAME").map_or(true, |running| running == package);
        let at_run_time = env::var_os("CARGO_MANIFEST_DIR").filter(|_| runs_for_package);
        let folder =
            PathBuf::from(at_run_time.unwrap_or_else(|| build.manifest_dir.unwrap_or(".").into()));

        let (kind, name) = match build.binary {
            Some(name) if is_example(&folder, &package, name, file) => {
                ("example", Some(name.to_owned()))
            }
            Some(name) => ("bin", Some(name.to_owned())),
            None if build.external => {
                let is_bench = Path::new(file).iter().any(|part| part == "benches");
                let (kind, home) = if is_bench { ("bench", "benches") } else { ("test", "tests") };
                (kind, Some(target_name(&folder, home, crate_name)))
            }
            None => ("lib", None),
        };
        Self { package, folder, kind, name }
    }

    /// The text of a file that `file!()` named, from the root of a workspace above the package.
    pub fn read(&self, file: &str) -> Option<String> {
        self.folder.ancestors().find_map(|root| fs::read_to_string(root.join(file)).ok())
    }

    /// Tells the targets of one package apart, the same on every machine.
    pub fn label(&self) -> String {
        match &self.name {
            Some(name) => format!("{}-{}", self.kind, name.replace('-', "_")),
            None => self.kind.to_owned(),
        }
    }
}

/// Cargo tells the compiler the same of an example as of a binary. One layout of its build folder
/// keeps the two apart. In any other, the sources must tell.
fn is_example(folder: &Path, package: &str, name: &str, file: &str) -> bool {
    let binary = env::current_exe().unwrap_or_default();
    let runs_from = |home| binary.parent().is_some_and(|parent| parent.ends_with(home));
    if runs_from("examples") || runs_from("deps") {
        return runs_from("examples");
    }
    let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    let has_target = |header: &str, home: &str| {
        let mut tables = manifest.split(header).skip(1).filter_map(|it| it.split("\n[").next());
        let path = folder.join(home).join(name);
        tables.any(|table| table.split(['"', '\'']).any(|text| text == name))
            || path.with_extension("rs").exists()
            || path.join("main.rs").exists()
    };
    let has_binary = has_target("[[bin]]", "src/bin")
        || (name == package && folder.join("src/main.rs").exists());
    let is_among_examples = folder
        .ancestors()
        .map(|root| root.join(file))
        .any(|file| file.starts_with(folder.join("examples")) && file.exists());
    has_target("[[example]]", "examples") && (is_among_examples || !has_binary)
}

/// The compiler is told `my_test` for a target `my-test`, which cargo's flags do not accept. The
/// true name is that of a file in `home`, or is quoted in the manifest.
fn target_name(package: &Path, home: &str, crate_name: &str) -> String {
    let entries = fs::read_dir(package.join(home)).into_iter().flatten().flatten();
    let files = entries.filter_map(|entry| Some(entry.path().file_stem()?.to_str()?.to_owned()));
    let manifest = fs::read_to_string(package.join("Cargo.toml")).unwrap_or_default();
    let mut names = files.chain(manifest.rsplit(['"', '\'']).map(str::to_owned));
    names.find(|name| name.replace('-', "_") == crate_name).unwrap_or_else(|| crate_name.to_owned())
}
