//! Child processes, and what they leave behind.

#![cfg(all(unix, feature = "commands"))]

use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::process::{Command, Stdio};
use std::time::Duration;

use mt_domains::commands::{Output, run, start};

fn shell(script: &str, stdin: &[u8], milliseconds: u64) -> std::io::Result<Output> {
    run(Command::new("sh").args(["-c", script]), stdin, Duration::from_millis(milliseconds))
}

#[test]
fn the_streams_and_the_status_come_back_whole() {
    let output = shell("cat; echo no >&2; exit 3", b"a\xff", 60_000).unwrap();
    assert_eq!(
        format!("{output:?}"),
        r#"Output { status: Some(3), stdout: b"a\xff", stderr: "no\n" }"#
    );
    assert_eq!(shell("cat", &[b'x'; 1 << 20], 60_000).unwrap().stdout.len(), 1 << 20);
}

#[test]
fn a_stream_that_is_opened_again_loses_nothing() {
    let output = shell("echo one; echo two > /dev/stdout; sleep 600 &", b"", 60_000).unwrap();
    assert_eq!(output.lines(), ["one", "two"]);
}

#[test]
fn each_limit_is_an_error_that_names_the_program() {
    assert_eq!(
        shell("sleep 600", b"", 50).unwrap_err().to_string(),
        "`sh` was still running after 50ms"
    );
    assert_eq!(shell("yes", b"", 60_000).unwrap_err().kind(), ErrorKind::FileTooLarge);
    let error = run(&mut Command::new("no such program"), "", Duration::MAX).unwrap_err();
    assert!(error.to_string().starts_with("`no such program` cannot start"), "{error}");
}

/// The pipe ends only once every process that has it is gone.
fn ends_after(stream: impl Read, deed: impl FnOnce()) {
    let mut lines = BufReader::new(stream).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.ends_with("started")));
    deed();
    assert!(lines.all(|line| line != "survived"));
}

fn family() -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", "(sleep 60; echo survived) & echo started; wait"]);
    command
}

#[test]
fn a_grandchild_ends_with_the_drop() {
    let mut server = start(family().stdout(Stdio::piped())).unwrap();
    ends_after(server.child().stdout.take().unwrap(), || drop(server));
}

#[test]
fn a_grandchild_ends_with_a_test_that_is_killed() {
    const NAME: &str = "a_grandchild_ends_with_a_test_that_is_killed";
    if std::env::var_os(NAME).is_some() {
        return drop(start(&mut family()).unwrap().child().wait());
    }
    let mut test = Command::new(std::env::current_exe().unwrap());
    let mut test = test.arg(NAME).env(NAME, "").stdout(Stdio::piped()).spawn().unwrap();
    ends_after(test.stdout.take().unwrap(), || test.kill().unwrap());
    test.wait().unwrap();
}
