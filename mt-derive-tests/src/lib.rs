//! Temporary cargo projects that use `mt-core`, for the tests that run real cargo.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

/// The profile under which the linker drops the most. Projects that have it share their build.
pub const LTO_PROFILE: &str = "[profile.release]\nlto = 'fat'\ncodegen-units = 1\nstrip = true";

/// The root of this repository.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the package is in a workspace")
}

/// The text of each code block in a language, on a page of this repository.
pub fn code_blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(repository().join(page)).expect("the page");
    let opening = format!("```{language}\n");
    let blocks = text.split(&opening).skip(1).filter_map(|rest| rest.split("```").next());
    blocks.map(str::to_owned).collect()
}

/// A package in a folder of its own, whose path has a space in it.
pub struct Project {
    folder: TempDir,
}

impl Project {
    /// A library with `mt-core` as a dev-dependency. All projects share one target folder, so each
    /// needs a name of its own.
    pub fn new(name: &str, library: &str) -> Self {
        let project = Self::empty();
        project
            .manifest("", name, "[dev-dependencies]\nmt-core = { path = MT_CORE }")
            .write("src/lib.rs", library);
        project
    }

    /// A folder with nothing but this repository's lock file.
    pub fn empty() -> Self {
        let folder =
            tempfile::Builder::new().prefix("mt project ").tempdir().expect("a temporary folder");
        fs::copy(repository().join("Cargo.lock"), folder.path().join("Cargo.lock"))
            .expect("the lock file");
        Self { folder }
    }

    /// Writes a package's manifest. `MT_CORE` in `rest` stands for the path of that crate.
    pub fn manifest(&self, folder: &str, name: &str, rest: &str) -> &Self {
        let rest = rest.replace("MT_CORE", &format!("{:?}", repository().join("mt-core")));
        let text = format!(
            "[package]\nname = {name:?}\nversion = \"0.1.0\"\nedition = \"2021\"\n\n{rest}\n"
        );
        self.write(Path::new(folder).join("Cargo.toml"), text)
    }

    /// Writes a file, creating its folders.
    pub fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path().join(path);
        fs::create_dir_all(path.parent().expect("a file has a folder")).expect("a folder");
        fs::write(path, content).expect("a file");
        self
    }

    /// The project's folder.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The files below a folder of the project, in order.
    pub fn files(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path().join(folder)).into_iter().flatten().flatten();
        let mut files: Vec<PathBuf> = entries
            .flat_map(|entry| {
                if entry.path().is_dir() { self.files(entry.path()) } else { vec![entry.path()] }
            })
            .collect();
        files.sort();
        files
    }

    /// A command in the project's folder, without the variables of the test that starts it.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for (name, _) in env::vars_os() {
            let inherited = name.to_string_lossy();
            let is_ours = ["MT_", "NEXTEST", "CARGO_PKG_", "CARGO_MANIFEST_"]
                .iter()
                .any(|start| inherited.starts_with(start));
            if is_ours
                || ["CI", "NO_COLOR", "RUST_BACKTRACE", "RUST_TEST_THREADS", "RUST_TEST_NOCAPTURE"]
                    .contains(&&*inherited)
            {
                command.env_remove(name);
            }
        }
        command
            .current_dir(self.path())
            .env("CARGO_TARGET_DIR", repository().join("target/projects"));
        command.envs([("CARGO_PROFILE_DEV_DEBUG", "0"), ("CARGO_INCREMENTAL", "0")]);
        command.env("CARGO_TERM_COLOR", "never").env("MT_REPORT", self.path().join("results"));
        command
    }

    /// Runs a line in a POSIX shell, as a user would paste it.
    pub fn run(&self, line: &str) -> Run {
        let _ = fs::remove_dir_all(self.path().join("results"));
        let Output { status, stdout, stderr } =
            self.command("sh").args(["-c", line]).output().expect("a shell");
        let results = self.files("results").into_iter().map(|file| {
            serde_json::from_slice(&fs::read(file).expect("a result file"))
                .expect("a result file is JSON")
        });
        let [stdout, stderr] =
            [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Run {
            status: status.code(),
            text: format!("{stdout}{stderr}"),
            stdout,
            results: results.collect(),
        }
    }
}

/// What a command did.
pub struct Run {
    /// Its exit status, unless a signal ended it.
    pub status: Option<i32>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard output, and then its standard error.
    pub text: String,
    /// The result files that it wrote.
    pub results: Vec<Value>,
}

impl Run {
    /// Asserts that the command succeeded.
    #[track_caller]
    pub fn passes(self) -> Self {
        assert_eq!(self.status, Some(0), "the command failed:\n{}", self.text);
        self
    }

    /// Asserts that the command failed.
    #[track_caller]
    pub fn fails(self) -> Self {
        assert_ne!(self.status, Some(0), "the command passed:\n{}", self.text);
        self
    }

    /// Asserts that the command printed `fragment`.
    #[track_caller]
    pub fn says(self, fragment: &str) -> Self {
        assert!(self.text.contains(fragment), "`{fragment}` is not in:\n{}", self.text);
        self
    }

    /// Asserts that the command did not print `fragment`.
    #[track_caller]
    pub fn never_says(self, fragment: &str) -> Self {
        assert!(!self.text.contains(fragment), "`{fragment}` is in:\n{}", self.text);
        self
    }

    /// The text of the first report row with this label.
    #[track_caller]
    pub fn row(&self, label: &str) -> &str {
        let row = self
            .text
            .lines()
            .find_map(|line| line.trim_start().strip_prefix(label)?.strip_prefix("  "));
        row.unwrap_or_else(|| panic!("no row `{label}` in:\n{}", self.text)).trim()
    }

    /// The result file of a test.
    #[track_caller]
    pub fn result(&self, test: &str) -> &Value {
        let result = self.results.iter().find(|result| result["test"] == test);
        result.unwrap_or_else(|| panic!("no result for {test} after:\n{}", self.text))
    }
}
