//! Printing a page.

use std::env;
use std::io::{self, IsTerminal, Write};

use super::page::{Page, Tone};
use crate::stderr;

const MARK: &str = "\n(any output from here on is that of the reported case)\n";

/// Prints a report as the test's output. One that `is_due` is printed even if the process dies.
pub(crate) fn print(page: &Page, is_due: bool) {
    let text = format!("\n{}\n\n", page.render(wants_colour()));
    if !is_captured() {
        return stderr::write(&text);
    }
    capture(&text);
    if is_due {
        stderr::keep_due(&text);
    }
}

/// Adds to the test's captured output, if there is such a thing.
pub(crate) fn capture(text: &str) {
    if is_captured() {
        eprint!("{text}");
    }
}

/// Parts what the function printed in all other cases from what it is about to print.
pub(crate) fn mark_output() {
    if is_captured() {
        return capture(MARK);
    }
    stderr::write(MARK);
    if !(io::stdout().is_terminal() && io::stderr().is_terminal()) {
        let _ = io::stdout().write_all(MARK.as_bytes());
    }
}

/// Prints a line past the capture, which would hide it if the test passes.
pub(crate) fn warn(test: &str, message: &str) {
    let mut page = Page::default();
    page.line(Tone::Plain, &format!("warning: {test}: {message}"));
    stderr::write(&(page.render(false) + "\n"));
}

/// Whether the test harness will hide what a passing test prints.
pub(crate) fn hides_output() -> bool {
    is_captured() && !has_flag("--show-output")
}

pub(super) fn is_captured() -> bool {
    !has_flag("--nocapture")
        && !has_flag("--no-capture")
        && env::var_os("RUST_TEST_NOCAPTURE").is_none_or(|value| value == "0")
}

fn has_flag(flag: &str) -> bool {
    env::args_os().any(|argument| argument == flag)
}

/// The test harness prints captured text on standard output, and other text goes to standard error.
fn wants_colour() -> bool {
    io::stdout().is_terminal()
        && io::stderr().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
}
