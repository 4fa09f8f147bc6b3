//! Builds the tests with coverage counters in the workspace's own crates.

use anyhow::Result;

use crate::binaries::{self, Binary};
use crate::callback::Wrapping;
use crate::workspace::Workspace;

pub fn build(workspace: &Workspace) -> Result<Vec<Binary>> {
    let target = workspace.output_path("coverage");
    let places = [
        // Build scripts are instrumented too, and would leave their counters among the sources.
        ("LLVM_PROFILE_FILE", target.join("build.profraw").into()),
        ("CARGO_BUILD_BUILD_DIR", target.clone().into()),
    ];
    binaries::build(
        workspace,
        &target,
        &[&Wrapping::Instrument(workspace.folders()).variables()?[..], &places].concat(),
    )
}
