//! Measures what each call of the function executes.
//!
//! For that, `cargo mt` builds the user's crates with `-C instrument-coverage`, and this one with
//! `--cfg mt_coverage`. In any other build there are no counters, and nothing is measured.

use std::io;
use std::sync::Arc;

use mt_protocol::survey::{Counts, Line};

use super::step::Step;

/// Hears of each case that checked something.
pub(crate) type Survey = Arc<dyn Fn(&Line) -> io::Result<()> + Send + Sync>;

#[derive(Default)]
pub(super) struct Meter {
    is_running: bool,
    calls: Vec<Counts>,
}

impl Meter {
    pub fn enter(&mut self, step: Step) {
        // A lazy output, such as an iterator, does its work in `observe`.
        if step != Step::Observe {
            self.stop();
        }
        if let Step::Function(_) = step {
            with_counters(|counters| counters.fill(0));
            self.is_running = true;
        }
    }

    /// The calls of the case.
    pub fn finish(&mut self) -> Vec<Counts> {
        self.stop();
        std::mem::take(&mut self.calls)
    }

    fn stop(&mut self) {
        const CHUNK: usize = 64;
        if !std::mem::take(&mut self.is_running) {
            return;
        }
        let mut counts = Counts::new();
        with_counters(|counters| {
            // Most are 0, and comparing slices is fast even in a debug build.
            let chunks = counters.chunks(CHUNK).zip((0..).step_by(CHUNK));
            for (chunk, first) in chunks.filter(|(chunk, _)| **chunk != [0; CHUNK]) {
                counts.extend((first..).zip(chunk.iter().copied()).filter(|(_, count)| *count > 0));
            }
        });
        self.calls.push(counts);
    }
}

/// Writes each counter's position into its high half. The profile that LLVM writes as the process
/// ends then tells which function each position belongs to.
pub(crate) fn label_counters() {
    with_counters(|counters| {
        for (position, counter) in (0..).zip(counters) {
            *counter = position << 32;
        }
    });
}

#[cfg(not(mt_coverage))]
fn with_counters(visit: impl FnOnce(&mut [u64])) {
    visit(&mut []);
}

#[cfg(mt_coverage)]
#[expect(unsafe_code, reason = "LLVM's runtime offers its counters only as two pointers")]
fn with_counters(visit: impl FnOnce(&mut [u64])) {
    unsafe extern "C" {
        safe fn __llvm_profile_begin_counters() -> *mut u64;
        safe fn __llvm_profile_end_counters() -> *mut u64;
    }
    let (begin, end) = (__llvm_profile_begin_counters(), __llvm_profile_end_counters());
    // SAFETY: the two bound one writable section of aligned 64-bit counters. Only instrumented code
    // touches them, and this crate is not instrumented. `cargo mt` runs one test in a process, and
    // this is called between its calls of the function.
    visit(unsafe { std::slice::from_raw_parts_mut(begin, end.offset_from_unsigned(begin)) });
}
