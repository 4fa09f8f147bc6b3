//! Builds the tests and their dependencies with LLVM's SanitizerCoverage, on stable Rust.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::binaries::{self, Binary};
use crate::callback::{self, Wrapping};
use crate::files::write;
use crate::workspace::Workspace;

pub fn build(workspace: &mut Workspace) -> Result<Vec<Binary>> {
    // With a target, cargo builds macros and build scripts apart, and they stay as they are.
    let triple = workspace.scope.build.target.clone().map_or_else(callback::host, Ok)?;
    workspace.scope.build.target = Some(triple.clone());
    let target = workspace.output_path("fuzz");
    let wrapping = Wrapping::Fuzz {
        idle_hooks: idle_hooks(&target.join(&triple), &triple)?,
        wraps_memcmp: triple.contains("-linux-") && !triple.contains("android"),
    };
    let own = [("CARGO_BUILD_BUILD_DIR", target.clone().into()), ("CARGO_INCREMENTAL", "0".into())];
    binaries::build(workspace, &target, &[wrapping.variables()?, own].concat())
}

fn idle_hooks(folder: &Path, triple: &str) -> Result<PathBuf> {
    const ARCHIVE: &str = "libidle_hooks.rlib";
    let archive = folder.join(ARCHIVE);
    if !archive.exists() {
        // Another campaign may be building it too.
        fs::create_dir_all(folder)?;
        let aside = TempDir::new_in(folder)?;
        let source = aside.path().join("idle_hooks.rs");
        write(&source, include_str!("idle_hooks.rs"))?;
        let status = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
            .args([
                "--edition=2024",
                "--crate-type=rlib",
                "-O",
                "-Ccodegen-units=1",
                "--target",
                triple,
            ])
            .arg("--out-dir")
            .args([aside.path(), &source])
            .status()
            .context("cannot run the compiler")?;
        ensure!(status.success(), "the compiler cannot build for {triple}");
        fs::rename(aside.path().join(ARCHIVE), &archive)?;
    }
    Ok(archive)
}
