//! One generated test in a process of its own, so that no crash costs another its result.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use mt_process::ProcessTree;
use mt_protocol::{Task, progress_line, variable};
use tempfile::TempDir;
use wait_timeout::ChildExt;

use crate::binaries::Invocation;
use crate::{confinement, interrupt};

/// How often a waiting job looks for an interruption.
const TICK: Duration = Duration::from_millis(50);

const LOG: &str = "stderr.txt";
const LOG_LINES: usize = 20;

/// The extension of the files in which instrumented programs leave their counters.
const PROFILE: &str = "profraw";

/// Linux starts no process that has a variable of over 128 KiB.
const LONGEST_TASK: usize = 120_000;

#[must_use]
pub struct Job<'a> {
    invocation: &'a Invocation,
    test: &'a str,
    variables: Vec<(String, String)>,
    task: Option<Task>,
    limit: Option<Duration>,
    watch: &'a dyn Fn(&Path),
    is_confined: bool,
}

/// How a job's process ended.
pub struct Exit {
    /// What the test wrote.
    pub folder: TempDir,
    /// `None` if it was ended for passing its limit.
    pub status: Option<ExitStatus>,
    pub time: Duration,
}

impl<'a> Job<'a> {
    pub fn new(invocation: &'a Invocation, test: &'a str) -> Self {
        Self {
            invocation,
            test,
            variables: Vec::new(),
            task: None,
            limit: None,
            watch: &|_| {},
            is_confined: false,
        }
    }

    pub fn set(mut self, variable: &str, value: impl ToString) -> Self {
        self.variables.push((variable.to_owned(), value.to_string()));
        self
    }

    pub fn with(mut self, variables: &[(String, String)]) -> Self {
        self.variables.extend_from_slice(variables);
        self
    }

    pub fn task(self, task: Task) -> Self {
        Self { task: Some(task), ..self }
    }

    pub fn limit(self, limit: Duration) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// Shows `watch` the test's folder now and then, while that runs.
    pub fn watch(self, watch: &'a dyn Fn(&Path)) -> Self {
        Self { watch, ..self }
    }

    /// Runs it in an empty folder, with no way to write elsewhere or to reach the network.
    pub fn confined(self) -> Self {
        Self { is_confined: true, ..self }
    }

    /// An interruption is an error.
    pub fn run(self) -> Result<Exit> {
        let (folder, started) = (TempDir::with_prefix("cargo-mt-")?, Instant::now());
        let mut command = self.command(folder.path())?;
        // Captured output would grow in memory for as long as a campaign runs.
        command.args(["--exact", self.test, "--include-ignored", "--nocapture"]);
        command.env_remove(variable::REPLAY).env_remove(variable::TASK).envs(self.variables);
        if let Some(task) = &self.task {
            command.env(variable::TASK, task_value(task, folder.path())?);
        }
        command
            .env(variable::REPORT, folder.path())
            .env("LLVM_PROFILE_FILE", folder.path().join(format!("%m.{PROFILE}")));
        command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(File::create(folder.path().join(LOG))?);
        let mut tree = ProcessTree::spawn(&mut command)
            .with_context(|| format!("cannot run {}", self.invocation.program.display()))?;

        let status = loop {
            if let Some(status) = tree.child.wait_timeout(TICK)? {
                break Some(status);
            }
            (self.watch)(folder.path());
            if interrupt::is_raised() || self.limit.is_some_and(|limit| started.elapsed() > limit) {
                break None;
            }
        };
        drop(tree);
        // Where Ctrl-C reaches the child too, that may die before this process hears of it.
        if status.is_some_and(is_interruption) {
            interrupt::raise();
        }
        if status.is_none_or(is_interruption) {
            interrupt::check()?;
        }
        Ok(Exit { folder, status, time: started.elapsed() })
    }

    fn command(&self, folder: &Path) -> Result<Command> {
        if !self.is_confined {
            return Ok(self.invocation.command());
        }
        let working = folder.join(Exit::WORKING_FOLDER);
        fs::create_dir(&working)?;
        let mut command = self.invocation.set_up(Command::new(std::env::current_exe()?));
        command.arg(confinement::ROLE).arg(folder).arg(&self.invocation.program);
        command.current_dir(&working).envs(["HOME", "TMPDIR"].map(|name| (name, &working)));
        Ok(command)
    }
}

/// The latest word of a slow test on how far it has come. `folder` is that of its job.
pub fn progress(folder: &Path, test: &str) -> Option<String> {
    const TAIL: u64 = 1 << 16;
    let (mut log, mut tail) = (File::open(folder.join(LOG)).ok()?, Vec::new());
    log.seek(SeekFrom::Start(log.metadata().ok()?.len().saturating_sub(TAIL))).ok()?;
    log.read_to_end(&mut tail).ok()?;
    let tail = String::from_utf8_lossy(&tail);
    let (word, _) = tail.rsplit_once(&progress_line(test))?.1.split_once('\n')?;
    Some(word.to_owned())
}

impl Exit {
    /// The folder in which a confined process runs.
    pub const WORKING_FOLDER: &str = "work";

    /// One for each instrumented program that ran.
    pub fn profiles(&self) -> Result<Vec<PathBuf>> {
        let files = fs::read_dir(self.folder.path())?.flatten().map(|file| file.path());
        Ok(files.filter(|file| file.extension().is_some_and(|it| it == PROFILE)).collect())
    }

    /// Whether the process was cut off, so that its test harness neither passed nor failed the test.
    pub fn died(&self) -> bool {
        const TEST_FAILED: i32 = 101;
        !matches!(self.status.and_then(|status| status.code()), Some(0 | TEST_FAILED))
    }

    /// For a process that did not write what it should have: its end, and its last words.
    pub fn describe(&self) -> String {
        let log = fs::read(self.folder.path().join(LOG)).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let lines: Vec<&str> = log.trim().lines().collect();
        let ending = match self.status {
            Some(status) => format!("the process ended with {status}"),
            None => format!("the process was ended after {:.0?}", self.time),
        };
        [&[ending.as_str()], &lines[lines.len().saturating_sub(LOG_LINES)..]].concat().join("\n  ")
    }
}

#[cfg(unix)]
fn is_interruption(status: ExitStatus) -> bool {
    const SIGINT: i32 = 2;
    std::os::unix::process::ExitStatusExt::signal(&status) == Some(SIGINT)
}

#[cfg(not(unix))]
fn is_interruption(status: ExitStatus) -> bool {
    !status.success() && interrupt::is_raised()
}

/// The task's text, or if that is too long, the name of a file in `folder` that has it.
fn task_value(task: &Task, folder: &Path) -> Result<String> {
    let (text, file) = (task.to_string(), folder.join("task.txt"));
    if text.len() <= LONGEST_TASK {
        return Ok(text);
    }
    fs::write(&file, text)?;
    Ok(format!("{}{}", Task::IN_FILE, file.display()))
}
