//! Makes cargo call back into this program: in place of a test binary, or around the compiler.
//!
//! A wrapper can add flags for some crates only, and beside the user's own. `RUSTFLAGS` can do neither.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::flags::read_variable;
use crate::workspace::{Workspace, host};
use crate::{llvm_ir, sancov};

const WRAPPING: &str = "CARGO_MT_WRAPPING";

/// Names the user's own wrapper, which this one calls.
const INNER: &str = "CARGO_MT_INNER_WRAPPER";

/// The name of the crate that turns a mutant on.
pub const SWITCH: &str = "__mt_mutant";

/// What the wrapper does to the crates that it compiles.
#[derive(Deserialize, Serialize)]
pub enum Wrapping {
    /// Adds coverage counters to the packages in these folders.
    Instrument(Vec<PathBuf>),
    /// Adds the hooks of a guided search to all crates of the target.
    Fuzz { idle_hooks: PathBuf, wraps_memcmp: bool },
    /// Has all crates of the target write their LLVM IR, in a build that has this root.
    Prove(PathBuf),
    /// Makes annotated functions note their arguments.
    Record,
    /// Gives the packages in these folders the library that turns a mutant on. Lets a mutant compile
    /// that leaves an argument unused, in a crate that denies warnings.
    Mutate { members: Vec<PathBuf>, switch: PathBuf },
    /// Stands in for rustdoc, and has that write its JSON into this folder.
    Document { rustdoc: OsString, folder: PathBuf },
}

impl Wrapping {
    pub fn document(folder: PathBuf) -> Self {
        Self::Document { rustdoc: read_variable("RUSTDOC").unwrap_or("rustdoc".into()), folder }
    }

    /// The variables for cargo.
    pub fn variables(&self) -> Result<Vec<(&'static str, OsString)>> {
        let hook = if let Self::Document { .. } = self { "RUSTDOC" } else { "RUSTC_WRAPPER" };
        let config = cargo_config2::Config::load().context("cannot read cargo's configuration")?;
        Ok(vec![
            (hook, env::current_exe()?.into()),
            (WRAPPING, serde_json::to_string(self)?.into()),
            (INNER, config.build.rustc_wrapper.unwrap_or_default().into()),
        ])
    }

    /// The variables for a build that is kept apart, in `folder`, whatever cargo is configured to do.
    pub fn variables_in(&self, folder: &Path) -> Result<Vec<(&'static str, OsString)>> {
        let mut variables = self.variables()?;
        variables.push(("CARGO_BUILD_BUILD_DIR", folder.into()));
        match self {
            Self::Fuzz { .. } | Self::Prove(_) => variables.push(("CARGO_INCREMENTAL", "0".into())),
            // Build scripts are instrumented too, and would leave their counters among the sources.
            Self::Instrument(_) => {
                variables.push(("LLVM_PROFILE_FILE", folder.join("build.profraw").into()));
            }
            Self::Record | Self::Mutate { .. } | Self::Document { .. } => {}
        }
        Ok(variables)
    }

    /// `None` unless cargo started this process as its compiler wrapper.
    pub fn current() -> Option<Result<Self>> {
        let wrapping = serde_json::from_slice(read_variable(WRAPPING)?.as_encoded_bytes());
        Some(wrapping.with_context(|| format!("cannot read {WRAPPING}; unset it")))
    }

    /// Takes all the arguments that cargo gave, of which there is at least one.
    pub fn run(&self, arguments: &[OsString]) -> Result<ExitCode> {
        let mut command = match self {
            Self::Document { rustdoc, folder } => document(rustdoc, folder, arguments),
            _ => self.compile(&arguments[0], &arguments[1..])?,
        };
        let status = command.status().context("cannot run the compiler")?;
        Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn compile(&self, rustc: &OsStr, arguments: &[OsString]) -> Result<Command> {
        let has = |flag: &str| {
            arguments.iter().any(|argument| argument.to_string_lossy().starts_with(flag))
        };
        let name = env::var("CARGO_CRATE_NAME").unwrap_or_default();
        let is_engine = name == "mt_core" && !has("--test");
        let is_in = |folders: &[PathBuf]| {
            env::var_os("CARGO_MANIFEST_DIR")
                .is_some_and(|own| folders.iter().any(|folder| folder == Path::new(&own)))
        };
        let lint_cap = (!has("--cap-lints")).then(|| "--cap-lints=warn".into());
        let mut arguments = arguments.to_vec();
        let flags = match self {
            Self::Instrument(_) if is_engine => vec!["--cfg=mt_coverage".into()],
            Self::Instrument(members) if is_in(members) => {
                arguments = without_remapping(&arguments);
                vec!["-Cinstrument-coverage".into()]
            }
            Self::Mutate { members, switch } => {
                let found = format!("-Ldependency={}", switch.with_file_name("").display());
                let named =
                    is_in(members).then(|| format!("--extern={SWITCH}={}", switch.display()));
                [Some(found), named, lint_cap].into_iter().flatten().collect()
            }
            Self::Fuzz { idle_hooks, wraps_memcmp } if has("--target") && !has("--print") => {
                sancov::flags(&name, has("--test"), idle_hooks, *wraps_memcmp)
            }
            Self::Prove(root) if has("--target") && !has("--print") => {
                llvm_ir::list_modules(root, &name, rustc, &arguments)?;
                arguments = without_remapping(&arguments);
                llvm_ir::flags(&name, &arguments)
            }
            Self::Record if is_engine || name == "mt_macros" => vec!["--cfg=mt_record".into()],
            Self::Record => Vec::from_iter(lint_cap),
            _ => Vec::new(),
        };
        let inner = read_variable(INNER);
        let mut command = Command::new(inner.as_deref().unwrap_or(rustc));
        command.args(inner.map(|_| rustc)).args(arguments).args(flags);
        Ok(command)
    }
}

/// Lines must be of the files that are on the disk.
fn without_remapping(arguments: &[OsString]) -> Vec<OsString> {
    let (mut kept, mut rest) = (Vec::new(), arguments.iter());
    while let Some(argument) = rest.next() {
        match argument.as_encoded_bytes().strip_prefix(b"--remap-path-prefix") {
            Some([]) => drop(rest.next()),
            Some(_) => {}
            None => kept.push(argument.clone()),
        }
    }
    kept
}

/// The JSON is unstable. Given to cargo, the variable that allows it would change what build scripts do.
fn document(rustdoc: &OsStr, folder: &Path, arguments: &[OsString]) -> Command {
    let mut arguments = arguments.to_vec();
    if let Some(flag) = arguments.iter().position(|argument| argument == "-o") {
        arguments.splice(flag + 1..flag + 2, [folder.into()]);
    }
    let is_capped = arguments.iter().any(|argument| argument == "--cap-lints");
    let mut command = Command::new(rustdoc);
    command.args(arguments).args((!is_capped).then_some("--cap-lints=allow"));
    command.args(["-Zunstable-options", "--output-format=json"]).env("RUSTC_BOOTSTRAP", "1");
    command
}

/// Has the cargo that `command` starts run each test binary as `cargo-mt <role> <binary> ..`.
/// Returns the flags that this cargo needs besides.
pub fn set_runner(command: &mut Command, workspace: &Workspace, role: &str) -> Result<Vec<String>> {
    let this = env::current_exe()?;
    let this =
        this.to_str().context("the path of cargo-mt is not Unicode; install it elsewhere")?;
    let triple = workspace.scope.build.target.clone().map_or_else(host, Ok)?;
    // This serves `build.target`, and the triple's own runner wins over it.
    let mut keys = vec!["cfg(all())"];
    // The variable replaces a user's runner in any form, but is split at spaces. The flag cannot
    // replace one that is written as a string.
    if this.contains(char::is_whitespace) {
        keys.push(&triple);
    } else {
        let triple = triple.to_uppercase().replace(['-', '.'], "_");
        command.env(format!("CARGO_TARGET_{triple}_RUNNER"), format!("{this} {role}"));
    }
    // A JSON list of strings is a TOML one too.
    let runner = serde_json::to_string(&[this, role])?;
    Ok(keys.iter().map(|key| format!("--config=target.'{key}'.runner={runner}")).collect())
}

/// Whether a variable is one of these hooks, which a test that runs cargo itself must not inherit.
pub fn is_hook(value: &OsStr) -> bool {
    env::current_exe()
        .is_ok_and(|this| value.as_encoded_bytes().starts_with(this.as_os_str().as_encoded_bytes()))
}
