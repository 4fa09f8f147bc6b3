//! Builds the tests and their dependencies with LLVM's SanitizerCoverage, on stable Rust.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::binaries::{self, Binary};
use crate::callback::Wrapping;
use crate::rlib;
use crate::workspace::Workspace;

pub fn build(workspace: &mut Workspace) -> Result<Vec<Binary>> {
    let triple = workspace.name_the_target()?;
    let target = workspace.output_path("fuzz");
    let wrapping = Wrapping::Fuzz {
        idle_hooks: idle_hooks(&target.join(&triple), &triple)?,
        wraps_memcmp: triple.contains("-linux-") && !triple.contains("android"),
    };
    binaries::build(workspace, &target, &wrapping.variables_in(&target)?)
}

fn idle_hooks(folder: &Path, triple: &str) -> Result<PathBuf> {
    const NAME: &str = "idle_hooks";
    match rlib::path(folder, NAME) {
        built if built.exists() => Ok(built),
        _ => rlib::build(folder, NAME, include_str!("idle_hooks.rs"), triple),
    }
}
