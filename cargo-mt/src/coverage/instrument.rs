//! Builds the tests with coverage counters in the workspace's own crates.
//!
//! This program stands between cargo and the compiler for that. `RUSTFLAGS` would replace the
//! user's own flags, and instrument every dependency.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

use crate::binaries::{self, Binary};
use crate::workspace::Workspace;

/// The folders of the workspace's packages.
const MEMBERS: &str = "CARGO_MT_INSTRUMENT";

pub fn build(workspace: &Workspace) -> Result<Vec<Binary>> {
    let target = workspace.kept("coverage");
    let folders: Vec<_> =
        workspace.members.iter().filter_map(|member| member.manifest_path.parent()).collect();
    let variables = [
        ("RUSTC_WRAPPER", env::current_exe()?.into()),
        (MEMBERS, serde_json::to_string(&folders)?.into()),
        // Build scripts are instrumented too, and would leave their counters among the sources.
        ("LLVM_PROFILE_FILE", target.join("build.profraw").into()),
        ("CARGO_BUILD_BUILD_DIR", target.clone().into()),
    ];
    binaries::build(workspace, &target, &variables)
}

pub fn is_wrapping() -> bool {
    env::var_os(MEMBERS).is_some()
}

pub fn wrap(rustc: &OsStr, arguments: &[OsString]) -> Result<ExitCode> {
    let members: Vec<String> = serde_json::from_str(&env::var(MEMBERS)?)?;
    let is_member = env::var_os("CARGO_MANIFEST_DIR")
        .is_some_and(|folder| members.iter().any(|member| Path::new(member) == folder));
    let is_engine = env::var_os("CARGO_CRATE_NAME").is_some_and(|name| name == "mt_core")
        && !arguments.iter().any(|argument| argument == "--test");

    let mut command = Command::new(rustc);
    command.args(arguments);
    if is_engine {
        command.arg("--cfg=mt_coverage");
    } else if is_member {
        command.arg("-Cinstrument-coverage");
    }
    let status = command.status().context("cannot run the compiler")?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
