//! A child process that leaves nothing behind. It serves `cargo-mt` and `mt-domains`, and is not stable.

use std::io;
use std::process::{Child, Command};

/// A child, and all that it starts. They are killed when this is dropped, and also when this process
/// ends in any way, `kill -9` included.
///
/// That needs Unix, and misses a process that leaves its group, as a daemon does. Elsewhere only the
/// child itself is killed, and only by the drop.
#[derive(Debug)]
pub struct ProcessTree {
    /// The first of them.
    pub child: Child,
    _guard: Guard,
}

/// A shell that leads the process group, and kills that once its standard input is closed. No handler
/// of this process could do so after every kind of end.
#[derive(Debug)]
struct Guard(Option<Child>);

impl ProcessTree {
    /// Starts `command`.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let guard = Guard::of(command)?;
        Ok(Self { child: command.spawn()?, _guard: guard })
    }
}

impl Guard {
    #[cfg(unix)]
    fn of(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut shell = Command::new("/bin/sh");
        // A child may signal its own group.
        shell.args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]).process_group(0);
        let shell =
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        command.process_group(shell.id() as i32);
        Ok(Self(Some(shell)))
    }

    #[cfg(not(unix))]
    fn of(_: &mut Command) -> io::Result<Self> {
        Ok(Self(None))
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // Waiting closes its standard input first.
        let _ = self.0.as_mut().map(Child::wait);
    }
}
