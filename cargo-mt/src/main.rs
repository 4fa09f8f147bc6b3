//! `cargo mt`: what needs a view of all the relations of a workspace.
//!
//! It runs cargo, sets `MT_*` variables for the test binaries, and reads the files that they write.

mod binaries;
mod callback;
mod campaign;
mod commands;
mod completeness;
mod confinement;
mod copy;
mod coverage;
mod discovery;
mod files;
mod flags;
mod fuzzing;
mod interrupt;
mod job;
mod junit;
mod llvm_ir;
mod localisation;
mod mutation;
mod no_harness;
mod outcome;
mod page;
mod pool;
mod progress;
mod proving;
mod registry;
mod results;
mod rlib;
mod sancov;
mod set_cover;
mod shard;
mod suggestion;
mod table;
mod workspace;

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use callback::Wrapping;
use commands::Command;

/// Lists, runs, scores and explains the metamorphic relations of a workspace.
#[derive(Parser)]
#[command(name = "cargo-mt", bin_name = "cargo mt", version)]
#[command(after_help = "Exit status: 0 fine, 1 a relation failed, 2 could not run.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// Print one JSON value, and nothing else on standard output
    #[arg(long, global = true)]
    json: bool,
}

fn main() -> ExitCode {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    // Cargo calls back into this program, as its runner or in place of a compiler.
    let status = match (arguments.split_first(), Wrapping::current()) {
        (Some((first, rest)), _) if first == binaries::RECORDER => binaries::record(rest),
        (Some((first, rest)), _) if first == confinement::ROLE => confinement::run(rest),
        (Some((first, rest)), _) if first == "mt" => answer(rest),
        (Some(_), Some(wrapping)) => wrapping.and_then(|wrapping| wrapping.run(&arguments)),
        _ => answer(&arguments),
    };
    status.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

fn answer(arguments: &[OsString]) -> Result<ExitCode> {
    let Arguments { command, json } =
        Arguments::parse_from([&["cargo-mt".into()], arguments].concat());
    interrupt::listen()?;
    let answer = command.answer()?;
    let text = if json { format!("{:#}", answer.json) } else { answer.text };
    match writeln!(io::stdout(), "{}", text.trim_end()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ if answer.failed => Ok(ExitCode::FAILURE),
        _ => interrupt::check().map(|()| ExitCode::SUCCESS),
    }
}
