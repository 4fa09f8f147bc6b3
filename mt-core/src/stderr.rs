//! Standard error, past the test harness's capture.
//!
//! The harness prints what it captured only when all tests have ended, so a process that dies
//! sooner would take those reports with it. They are kept here too.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

/// The reports that the harness has yet to print. `None` once nothing is to wait for that.
static DUE: Mutex<Option<String>> = Mutex::new(Some(String::new()));

/// Neither locks nor allocates on Unix, since a stuck or dying thread may hold those locks.
pub(crate) fn write(text: &str) {
    #[cfg(unix)]
    let stream =
        std::os::fd::AsFd::as_fd(&io::stderr()).try_clone_to_owned().map(std::fs::File::from);
    #[cfg(not(unix))]
    let stream = io::Result::Ok(io::stderr());
    let _ = stream.and_then(|mut stream| stream.write_all(text.as_bytes()));
}

/// Keeps a captured report, in case the process dies.
pub(crate) fn keep_due(report: &str) {
    match &mut *DUE.lock().unwrap_or_else(PoisonError::into_inner) {
        Some(due) => due.push_str(report),
        None => write(report),
    }
}

#[cfg(unix)]
pub(crate) fn has_due() -> bool {
    DUE.try_lock().is_ok_and(|due| due.as_ref().is_some_and(|due| !due.is_empty()))
}

/// Writes the reports that are due, and from now on each as it comes. A signal handler may call it.
pub(crate) fn write_due() {
    if let Some(due) = DUE.try_lock().ok().and_then(|mut due| due.take()) {
        write(&due);
        std::mem::forget(due);
    }
}
