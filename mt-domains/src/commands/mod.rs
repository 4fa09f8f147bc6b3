//! Runs a program as the function under test, or as a server beside it.
//!
//! ```test_harness
//! use std::{io, process::Command, time::Duration};
//!
//! use mt_core::metamorphic;
//! use mt_domains::commands::{Output, run};
//!
//! # #[cfg(unix)]
//! #[metamorphic(input = strings("ab\n", ..20), transform = reverse(), skip_errors, cases = 10)]
//! fn count_lines(text: &str) -> io::Result<Output> {
//!     run(Command::new("wc").arg("-l"), text, Duration::from_secs(10))
//! }
//! ```
//!
//! On Unix, a child is killed with all that it has started: when it ends, at its time limit, and when
//! the test's process ends in any way. Only a daemon, which leaves its process group, escapes that.
//! Elsewhere the child alone is killed, and not if the test's process is.

mod capture;

use std::fmt;
use std::io::{self, ErrorKind, Seek, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use mt_process::ProcessTree;

use capture::Capture;

/// In bytes, on each stream.
const MOST_OUTPUT: usize = 64 << 20;

/// The shortest and the longest pause between two looks at a child.
const PAUSES: (Duration, Duration) = (Duration::from_micros(100), Duration::from_millis(5));

/// How a program ended, and what it printed. Two are equal if all of that is.
#[derive(Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Output {
    /// Its exit status, unless a signal ended it.
    pub status: Option<i32>,
    /// Its standard output.
    pub stdout: Vec<u8>,
    /// Its standard error.
    pub stderr: Vec<u8>,
}

/// A program that runs until this is dropped.
#[derive(Debug)]
pub struct Background(ProcessTree);

/// Runs a program to its end, with `stdin` as its standard input. Any exit status is an output.
///
/// # Errors
///
/// If it cannot start, is still running after `limit`, or prints more than 64 MiB on a stream.
pub fn run(command: &mut Command, stdin: impl AsRef<[u8]>, limit: Duration) -> io::Result<Output> {
    // Unlike a pipe, a file is never full.
    let mut input = tempfile::tempfile()?;
    input.write_all(stdin.as_ref())?;
    input.rewind()?;
    // These are no files, since a program that opens `/dev/stdout` would truncate one.
    command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
    let (mut tree, started) = (spawn(command)?, Instant::now());
    let stdout = Capture::start(tree.child.stdout.take().expect("it is piped"), MOST_OUTPUT)?;
    let stderr = Capture::start(tree.child.stderr.take().expect("it is piped"), MOST_OUTPUT)?;
    let too_much = || error(command, ErrorKind::FileTooLarge, "printed more than 64 MiB");
    let status = loop {
        let status = tree.child.try_wait()?;
        if stdout.len().max(stderr.len()) > MOST_OUTPUT {
            return Err(too_much());
        } else if let Some(status) = status {
            break status.code();
        } else if started.elapsed() > limit {
            return Err(error(
                command,
                ErrorKind::TimedOut,
                format_args!("was still running after {limit:?}"),
            ));
        }
        std::thread::sleep((started.elapsed() / 8).clamp(PAUSES.0, PAUSES.1));
    };
    drop(tree);
    let (stdout, stderr) = (stdout.finish()?, stderr.finish()?);
    if stdout.len().max(stderr.len()) > MOST_OUTPUT {
        return Err(too_much());
    }
    Ok(Output { status, stdout, stderr })
}

/// Starts a program, such as a server, with nothing on its standard input. It does not wait until
/// that is ready.
///
/// ```
/// # #[cfg(unix)] {
/// let mut sleeper = mt_domains::commands::start(std::process::Command::new("sleep").arg("60"))?;
/// assert!(sleeper.child().try_wait()?.is_none());
/// # }
/// # std::io::Result::Ok(())
/// ```
///
/// # Errors
///
/// If it cannot start.
pub fn start(command: &mut Command) -> io::Result<Background> {
    spawn(command.stdin(Stdio::null())).map(Background)
}

impl Background {
    /// The process, such as to read from a pipe on which port it listens.
    pub fn child(&mut self) -> &mut std::process::Child {
        &mut self.0.child
    }
}

impl Output {
    /// The lines of the standard output, for relations between sets. What is not UTF-8 is replaced.
    pub fn lines(&self) -> Vec<String> {
        String::from_utf8_lossy(&self.stdout).lines().map(String::from).collect()
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Output");
        fields.field("status", &self.status);
        for (name, bytes) in [("stdout", &self.stdout), ("stderr", &self.stderr)] {
            match str::from_utf8(bytes) {
                Ok(text) => fields.field(name, &text),
                Err(_) => fields.field(name, &format_args!("b\"{}\"", bytes.escape_ascii())),
            };
        }
        fields.finish()
    }
}

fn spawn(command: &mut Command) -> io::Result<ProcessTree> {
    ProcessTree::spawn(command)
        .map_err(|cause| error(command, cause.kind(), format_args!("cannot start: {cause}")))
}

fn error(command: &Command, kind: ErrorKind, what: impl fmt::Display) -> io::Error {
    io::Error::new(kind, format!("`{}` {what}", command.get_program().display()))
}
