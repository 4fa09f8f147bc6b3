//! `cargo mt prove`: builds the tests with their LLVM IR, and has each relation decided.

mod finding;
mod prover;

use anyhow::Result;
use mt_prove::Program;

pub use finding::{Branch, Conclusion, Detail, Finding};
pub use prover::Prover;

use crate::binaries::{self, Binary};
use crate::callback::Wrapping;
use crate::llvm_ir;
use crate::workspace::Workspace;

const BUILD: &str = "prove";

pub fn build(workspace: &mut Workspace) -> Result<Vec<Binary>> {
    workspace.name_the_target()?;
    let target = workspace.output_path(BUILD);
    binaries::build(workspace, &target, &Wrapping::Prove(target.clone()).variables_in(&target)?)
}

pub fn program(workspace: &Workspace, binary: &Binary) -> Result<Program> {
    llvm_ir::program(&workspace.output_path(BUILD), &binary.invocation.program)
}
