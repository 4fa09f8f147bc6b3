//! Ctrl-C, which ends the work in hand and keeps what has finished.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use anyhow::{Result, ensure};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn listen() -> Result<()> {
    Ok(ctrlc::set_handler(raise)?)
}

pub fn raise() {
    INTERRUPTED.store(true, SeqCst);
}

pub fn is_raised() -> bool {
    INTERRUPTED.load(SeqCst)
}

pub fn check() -> Result<()> {
    ensure!(!is_raised(), "interrupted");
    Ok(())
}
