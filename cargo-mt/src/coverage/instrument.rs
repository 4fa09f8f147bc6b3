//! Builds the tests with coverage counters in the workspace's own crates.

use anyhow::Result;

use crate::binaries::{self, Binary};
use crate::callback::Wrapping;
use crate::workspace::Workspace;

pub fn build(workspace: &Workspace) -> Result<Vec<Binary>> {
    let target = workspace.output_path("coverage");
    binaries::build(
        workspace,
        &target,
        &Wrapping::Instrument(workspace.folders()).variables_in(&target)?,
    )
}
