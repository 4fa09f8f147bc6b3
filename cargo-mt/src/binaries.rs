//! Builds the test binaries, and learns how cargo would start each.
//!
//! A test may depend on its folder, on the library path and on variables from build scripts and
//! cargo's configuration. So cargo is asked to run the binaries through this program, which only
//! prints what it was given.

use std::ffi::OsString;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{Artifact, Message, PackageId, Target};
use mt_protocol::label::Kind;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::workspace::{Workspace, cargo};
use crate::{callback, interrupt, progress};

pub const RECORDER: &str = "__record";

/// Tells the recorder's lines from what a procedural macro prints.
const MARK: &str = "cargo-mt recorded: ";

pub struct Binary {
    pub invocation: Invocation,
    pub package: PackageId,
    pub target: Target,
    /// The package's other programs, which its tests may start.
    pub programs: Vec<PathBuf>,
}

/// Why cargo could not build the tests.
pub struct Refusal {
    pub errors: Vec<Diagnostic>,
}

/// How cargo would start a test binary.
#[derive(Clone, Deserialize, Serialize)]
pub struct Invocation {
    pub program: PathBuf,
    folder: PathBuf,
    variables: Vec<(OsString, OsString)>,
}

impl Invocation {
    /// Of a binary that needs nothing from cargo, and is to hear none of the user's `MT_*` variables.
    pub fn new(program: PathBuf, folder: PathBuf) -> Self {
        let variables =
            env::vars_os().filter(|(name, _)| !name.as_encoded_bytes().starts_with(b"MT_"));
        Self { program, folder, variables: variables.collect() }
    }

    /// As cargo started this process, as the runner of the first of `arguments`.
    pub fn of_runner(arguments: &[OsString]) -> Result<Self> {
        let (program, folder) =
            (arguments.first().context("no test binary is named")?, env::current_dir()?);
        Ok(Self {
            program: folder.join(program),
            folder,
            variables: env::vars_os().filter(|(_, value)| !callback::is_hook(value)).collect(),
        })
    }

    pub fn read_program(&self) -> Result<Vec<u8>> {
        fs::read(&self.program).with_context(|| format!("cannot read {}", self.program.display()))
    }

    pub fn command(&self) -> Command {
        self.set_up(Command::new(&self.program))
    }

    /// Gives its folder and its variables to a command that starts it.
    pub fn set_up(&self, mut command: Command) -> Command {
        command.current_dir(&self.folder).env_clear().envs(self.variables.iter().cloned());
        command
    }
}

impl Binary {
    /// Cargo's flag for this target.
    pub fn flag(&self) -> String {
        let kinds = [
            ("bin", self.target.is_bin()),
            ("example", self.target.is_example()),
            ("test", self.target.is_test()),
            ("bench", self.target.is_bench()),
        ];
        kinds
            .iter()
            .find(|(_, is)| *is)
            .map_or("--lib".into(), |(kind, _)| format!("--{kind}={}", self.target.name))
    }
}

pub fn record(arguments: &[OsString]) -> Result<ExitCode> {
    println!("{MARK}{}", serde_json::to_string(&Invocation::of_runner(arguments)?)?);
    Ok(ExitCode::SUCCESS)
}

/// Builds in `target`, with more `variables` for cargo. The compiler's errors go to standard error.
pub fn build(
    workspace: &Workspace,
    target: &Path,
    variables: &[(&str, OsString)],
) -> Result<Vec<Binary>> {
    let targets = workspace.scope.targets.arguments();
    let built = attempt(workspace, target, &targets, variables, Stdio::inherit())?;
    built.map_err(|Refusal { errors }| {
        errors.iter().for_each(|error| eprint!("{error}"));
        anyhow!("cargo could not build the tests")
    })
}

/// The same for these `targets`, of code that may well not compile. Cargo's own words go to `log`.
pub fn attempt(
    workspace: &Workspace,
    target: &Path,
    targets: &[String],
    variables: &[(&str, OsString)],
    log: Stdio,
) -> Result<Result<Vec<Binary>, Refusal>> {
    let scope = &workspace.scope;
    let mut command = cargo();
    command.args(["test", "--quiet", "--message-format=json", "--target-dir"]).arg(target);
    if let Some(manifest) = &scope.packages.manifest_path {
        command.arg("--manifest-path").arg(manifest);
    }
    command
        .args(scope.packages.arguments())
        .args(targets.is_empty().then_some("--tests"))
        .args(targets);
    let runner = callback::set_runner(&mut command, workspace, RECORDER)?;
    command.args(scope.build.arguments()).args(runner);
    // Should a runner of the user's win after all, it is still to run no test.
    command.args(["--", "--list"]).envs(variables.iter().cloned());

    let spinner = progress::spinner("Building");
    let mut child =
        command.stdout(Stdio::piped()).stderr(log).spawn().context("cannot run cargo")?;
    let (mut artifacts, mut invocations) = (Vec::new(), Vec::<Invocation>::new());
    let (mut errors, mut programs) = (Vec::new(), Vec::new());
    for message in
        Message::parse_stream(BufReader::new(child.stdout.take().context("cargo has no output")?))
    {
        match message? {
            Message::CompilerArtifact(artifact) => {
                spinner.set_message(artifact.target.name.clone());
                if artifact.profile.test {
                    artifacts.push(artifact);
                } else if let Some(program) = artifact.executable {
                    programs.push((artifact.package_id, PathBuf::from(program)));
                }
            }
            Message::CompilerMessage(said)
                if matches!(said.message.level, DiagnosticLevel::Error | DiagnosticLevel::Ice) =>
            {
                errors.push(said.message);
            }
            Message::TextLine(line) => invocations.extend(recorded(&line)?),
            _ => {}
        }
    }
    let status = child.wait()?;
    interrupt::check()?;
    if !status.success() {
        return Ok(Err(Refusal { errors }));
    }

    let binaries = artifacts.into_iter().filter_map(|artifact| {
        let Artifact { executable, package_id, target, .. } = artifact;
        let executable = executable?;
        let invocation = invocations.iter().find(|invocation| {
            invocation.program.file_name() == executable.as_std_path().file_name()
        });
        let invocation = invocation.with_context(|| {
            format!("{executable} has a runner of its own; name its target with --target")
        });
        let own = programs.iter().filter(|(package, _)| *package == package_id);
        let programs = own.map(|(_, program)| program.clone()).collect();
        Some(invocation.map(|invocation| Binary {
            programs,
            invocation: invocation.clone(),
            package: package_id,
            target,
        }))
    });
    binaries.collect::<Result<_>>().map(Ok)
}

/// Takes a line that could not be read as a message from cargo. `None` if it is not the recorder's.
fn recorded(line: &str) -> Result<Option<Invocation>> {
    // Without such a message, a binary would go missing unnoticed.
    let message: Value = line.parse().unwrap_or_default();
    let is_needed = message["reason"] == "compiler-artifact";
    ensure!(!is_needed, "cannot read this message from cargo; upgrade cargo-mt: {line}");
    // The error leaves the line out, since it has the user's whole environment.
    let invocation = line.strip_prefix(MARK).map(serde_json::from_str).transpose();
    invocation.context("cannot read how cargo starts a test binary")
}

/// The name of the test in each label of this `kind` that a binary holds.
pub fn labelled(code: &[u8], kind: Kind) -> impl Iterator<Item = &str> {
    memchr::memmem::find_iter(code, kind.start()).filter_map(move |at| kind.test_at(&code[at..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_macro_prints_is_passed_over() {
        for line in ["expanding", "[1]", r#"{"program": 1}"#, r#"{"reason": "new-in-cargo"}"#] {
            assert!(recorded(line).unwrap().is_none(), "{line}");
        }
    }

    #[test]
    fn a_line_of_the_recorder_or_of_cargo_that_cannot_be_read_is_an_error() {
        let error = |line: &str| recorded(line).err().unwrap().to_string();
        assert_eq!(error(&format!("{MARK}{{")), "cannot read how cargo starts a test binary");
        assert!(error(r#"{"reason": "compiler-artifact"}"#).contains("upgrade cargo-mt"));
    }
}
