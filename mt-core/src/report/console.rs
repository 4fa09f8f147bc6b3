//! The only place that prints.

use std::env;
use std::io::{self, IsTerminal, Write};

use super::page::Page;

/// Prints a report into the test's captured output.
pub(crate) fn print(page: &Page) {
    eprintln!("\n{}\n", page.render(wants_colour()));
}

/// Prints a report past the capture, which a dying process would never show.
pub(crate) fn print_now(page: &Page) {
    write_now(&format!("\n{}\n\n", page.render(wants_colour())));
}

/// Prints a line past the capture, which would hide it if the test passes.
pub(crate) fn warn(test: &str, message: &str) {
    let mut page = Page::default();
    page.line(super::Tone::Plain, &format!("warning: {test}: {message}"));
    write_now(&(page.render(false) + "\n"));
}

/// Whether the test harness will hide what a passing test prints.
pub(crate) fn is_captured() -> bool {
    let shows = |flag: &str| env::args_os().any(|argument| argument == flag);
    !["--nocapture", "--no-capture", "--show-output"].into_iter().any(shows)
        && env::var_os("RUST_TEST_NOCAPTURE").is_none_or(|value| value == "0")
}

fn write_now(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// The test harness prints captured text on standard output, and other text goes to standard error.
fn wants_colour() -> bool {
    io::stdout().is_terminal()
        && io::stderr().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
}
