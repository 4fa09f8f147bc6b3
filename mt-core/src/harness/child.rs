//! Starts this test again in a child process, and passes text to it and back through files.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::process::{self, Command, Stdio};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, SystemTime};
use std::{env, thread};

use mt_protocol::variable;

/// Names the folder of a child.
const FOLDER: &str = "MT_CHILD";
const QUESTION: &str = "question";
const ANSWER: &str = "answer";
const LOG: &str = "log";

/// How much of the end of a log is read, and how many lines of that are kept.
const LAST_WORDS: (u64, usize) = (4096, 6);

const POLL: Duration = Duration::from_millis(2);

/// The files of one child. It ends by itself, since the set-up and the cases that it runs are timed.
pub(super) struct Child {
    folder: PathBuf,
}

/// What becomes of a child's output.
pub(super) enum Output {
    /// The test harness captures and drops it. What bypasses that goes to this process's stream.
    Inherited,
    Logged,
    Dropped,
}

/// The other end of a [`Child`].
pub(super) struct Parent {
    folder: PathBuf,
}

impl Child {
    /// Calls `on_poll` until the child has ended.
    pub fn run(
        (test, seed): (&str, u64),
        question: &str,
        output: Output,
        on_poll: &dyn Fn(),
    ) -> io::Result<Self> {
        static CHILDREN: AtomicU64 = AtomicU64::new(0);
        let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_nanos();
        let name = format!("mt-{}-{}-{time}", process::id(), CHILDREN.fetch_add(1, Relaxed));
        let folder = env::temp_dir().join(name);
        fs::create_dir(&folder)?;
        let child = Self { folder };
        fs::write(child.folder.join(QUESTION), question)?;

        let mut command = Command::new(env::current_exe()?);
        command.args(["--exact", test, "--include-ignored"]).env_remove("RUST_TEST_NOCAPTURE");
        command.env(FOLDER, &child.folder).env(variable::SEED, seed.to_string());
        command.stdin(Stdio::null()).stdout(Stdio::null());
        match output {
            Output::Inherited => &mut command,
            Output::Logged => {
                command.arg("--nocapture").stderr(File::create(child.folder.join(LOG))?)
            }
            Output::Dropped => command.arg("--nocapture").stderr(Stdio::null()),
        };
        let mut process = command.spawn()?;
        while process.try_wait()?.is_none() {
            on_poll();
            thread::sleep(POLL);
        }
        Ok(child)
    }

    pub fn answer(&self) -> Option<String> {
        fs::read_to_string(self.folder.join(ANSWER)).ok()
    }

    /// The last lines of its log.
    pub fn last_words(&self) -> io::Result<String> {
        let (mut log, mut end) = (File::open(self.folder.join(LOG))?, Vec::new());
        log.seek(SeekFrom::Start(log.metadata()?.len().saturating_sub(LAST_WORDS.0)))?;
        log.read_to_end(&mut end)?;
        let end = String::from_utf8_lossy(&end);
        let start =
            end.trim_end().rmatch_indices('\n').nth(LAST_WORDS.1 - 1).map_or(0, |(at, _)| at);
        Ok(end[start..].trim().to_owned())
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

impl Parent {
    /// With its question, if this process is a child.
    pub fn of_this_process() -> Option<(Self, String)> {
        let folder = PathBuf::from(env::var_os(FOLDER)?);
        let question = fs::read_to_string(folder.join(QUESTION)).ok()?;
        Some((Self { folder }, question))
    }

    /// Without an answer, the parent takes the child for lost.
    pub fn answer(&self, text: &str) {
        let _ = fs::write(self.folder.join(ANSWER), text);
    }
}
