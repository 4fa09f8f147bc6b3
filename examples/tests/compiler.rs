//! A real C compiler on generated programs: names, dead code and the optimisation level change nothing.
//!
//! It needs `cc`, as Rust does on Unix. Run with `--features commands`.

#![cfg(all(unix, feature = "commands"))]

use std::io::{Error, Result};
use std::process::Command;
use std::time::Duration;

use mt_core::prelude::*;
use mt_domains::commands::{Output, run};

const LIMIT: Duration = Duration::from_secs(30);

/// The numbers are those of three variables.
#[derive(Clone, Debug, PartialEq, Generate)]
enum Statement {
    Add(#[generate(0..3)] u8, #[generate(0..3)] u8),
    Multiply(#[generate(0..3)] u8, #[generate(0..3)] u8),
    /// Tests for an overflow in the way that C allows only for unsigned numbers.
    IncrementUnlessFull(#[generate(0..3)] u8),
    #[generate(skip)]
    Dead(Box<Statement>),
}

/// The statements, what the names of the variables start with, and the optimisation level.
fn programs() -> impl Generator<Value = (Vec<Statement>, char, u8)> {
    (vecs(any(), 1..5), just('a'), just(0))
}

#[metamorphic(defaults, input = programs(), skip_errors, cases = 5)]
#[metamorphic(name = renamed, transform = (identity(), redraw(one_of('b'..='z')), identity()))]
#[metamorphic(name = dead_code, transform = (include(any().map(Statement::Dead)), identity(), identity()))]
#[metamorphic(name = optimised, transform = (identity(), identity(), redraw(1..=3)))]
fn result(program: &[Statement], name: char, level: u8) -> Result<Output> {
    compile_and_run(&source(program, name, "unsigned"), level)
}

/// The fault is in our own front end: a signed overflow is undefined, and the optimiser knows that.
#[metamorphic(name = optimised, input = programs(), skip_errors, should_fail, transform = (identity(), identity(), redraw(just(2))))]
fn faulty_result(program: &[Statement], name: char, level: u8) -> Result<Output> {
    compile_and_run(&source(program, name, "int"), level)
}

fn source(program: &[Statement], v: char, ty: &str) -> String {
    let body = String::from_iter(program.iter().map(|statement| code(statement, v)));
    format!(
        "int printf(const char *, ...);
        volatile {ty} large = 2147483647;
        int main(void) {{
            {ty} {v}0 = large, {v}1 = large, {v}2 = 3, next;
            {body}
            return printf(\"%u %u %u\", {v}0, {v}1, {v}2) < 0;
        }}"
    )
}

fn code(statement: &Statement, v: char) -> String {
    match statement {
        Statement::Add(a, b) => format!("{v}{a} += {v}{b};"),
        Statement::Multiply(a, b) => format!("{v}{a} *= {v}{b};"),
        Statement::IncrementUnlessFull(a) => {
            format!("next = {v}{a} + 1; if (next > {v}{a}) {v}{a} = next;")
        }
        Statement::Dead(inner) => format!("if (!large) {{ {} }}", code(inner, v)),
    }
}

fn compile_and_run(source: &str, level: u8) -> Result<Output> {
    let folder = tempfile::tempdir()?;
    let program = folder.path().join("program");
    let built = run(
        Command::new("cc").args(["-xc", "-", &format!("-O{level}"), "-o"]).arg(&program),
        source,
        LIMIT,
    )?;
    if built.status != Some(0) {
        return Err(Error::other(format!("{built:?}")));
    }
    run(&mut Command::new(program), "", LIMIT)
}
