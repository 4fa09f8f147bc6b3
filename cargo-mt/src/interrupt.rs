//! Ctrl-C, which ends the work in hand and keeps what has finished.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use anyhow::{Result, ensure};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static IS_FATAL: AtomicBool = AtomicBool::new(false);

/// A signal that was ignored, as under `nohup`, stays ignored.
#[cfg(unix)]
#[expect(unsafe_code, reason = "the standard library cannot tell or set what a signal does")]
pub fn listen() -> Result<()> {
    // SAFETY: to ignore a signal installs no code. The call returns what the signal did before.
    let ignore = |signal| unsafe { libc::signal(signal, libc::SIG_IGN) };
    let mut ignored = vec![libc::SIGHUP, libc::SIGINT, libc::SIGTERM];
    ignored.retain(|&signal| ignore(signal) == libc::SIG_IGN);
    ctrlc::set_handler(raise)?;
    for signal in ignored {
        ignore(signal);
    }
    Ok(())
}

#[cfg(not(unix))]
pub fn listen() -> Result<()> {
    Ok(ctrlc::set_handler(raise)?)
}

/// From here on it ends the process, for work that cannot be asked to stop.
pub fn make_fatal() {
    IS_FATAL.store(true, SeqCst);
}

pub fn raise() {
    INTERRUPTED.store(true, SeqCst);
    if IS_FATAL.load(SeqCst) {
        eprintln!("\nerror: interrupted");
        std::process::exit(2);
    }
}

pub fn is_raised() -> bool {
    INTERRUPTED.load(SeqCst)
}

pub fn check() -> Result<()> {
    ensure!(!is_raised(), "interrupted");
    Ok(())
}
