//! `sort` and `grep` as child processes, on a folder of real files: this package's own sources.
//!
//! Run with `--features commands`.

#![cfg(all(unix, feature = "commands"))]

use std::io::Result;
use std::process::Command;
use std::time::Duration;

use mt_core::prelude::*;
use mt_domains::commands::{Output, run};
use mt_domains::{data::folder, text::permute_lines};

fn tool(program: &str, flags: &[&str], text: &str) -> Result<Output> {
    run(Command::new(program).args(flags).env("LC_ALL", "C"), text, Duration::from_secs(30))
}

#[metamorphic(input = none(), sources = folder("src"), transform = permute_lines(), skip_errors, cases = 20)]
fn distinct(text: &str) -> Result<Output> {
    tool("sort", &["-u"], text)
}

/// Of the lines that differ only in their indentation, it keeps whichever comes first.
#[metamorphic(input = strings(" a\n", ..12), transform = permute_lines(), skip_errors, should_fail)]
fn faulty_distinct(text: &str) -> Result<Output> {
    tool("sort", &["-u", "-b"], text)
}

#[metamorphic(name = split, input = none(), sources = folder("src").into_iter().map(|file| file.map(|text| (text, vec![String::new()]))),
    given(word = strings("aefnst", 1..3)), relation = partition(), observe = |output| output.lines(), skip_errors, cases = 20,
    transform = [|text, _| (text, vec![word]), |text, _| (text, vec!["-v".into(), word])])]
fn grep(text: &str, pattern: &[&str]) -> Result<Output> {
    tool("grep", pattern, text)
}
