//! LLVM's coverage counters.
//!
//! `cargo mt` builds the user's crates with `-C instrument-coverage`, and this one with
//! `--cfg mt_coverage`. In any other build there are none.

use mt_protocol::survey::Counts;

/// Returns the counts, and sets them to 0.
pub(crate) fn take() -> Counts {
    const CHUNK: usize = 64;
    let mut counts = Counts::new();
    with_counters(|counters| {
        // Most are 0, and comparing slices is fast even in a debug build.
        let chunks = counters.chunks_mut(CHUNK).zip((0..).step_by(CHUNK));
        for (chunk, first) in chunks.filter(|(chunk, _)| **chunk != [0; CHUNK]) {
            counts.extend((first..).zip(chunk.iter().copied()).filter(|(_, count)| *count > 0));
            chunk.fill(0);
        }
    });
    counts
}

/// Does work that is not to count.
pub(crate) fn uncounted<T>(work: impl FnOnce() -> T) -> T {
    if !cfg!(mt_coverage) {
        return work();
    }
    let mut before = Vec::new();
    with_counters(|counters| before.extend_from_slice(counters));
    let value = work();
    with_counters(|counters| counters.copy_from_slice(&before));
    value
}

/// Writes each counter's position into its high half. The profile that LLVM writes as the process
/// ends then tells which function each position belongs to.
pub(crate) fn label() {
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
    let (first, len) = section();
    // SAFETY: only instrumented code touches the counters, and this crate is not instrumented.
    // `cargo mt` runs one test in a process, and this is called between its steps. A thread that the
    // test has left running races with this as LLVM's own additions do with each other: a count can be lost.
    visit(unsafe { std::slice::from_raw_parts_mut(first, len) });
}

/// Every counter, while another thread may be counting.
#[cfg(mt_coverage)]
#[expect(unsafe_code, reason = "LLVM's runtime offers its counters only as two pointers")]
pub(crate) fn peek() -> Vec<u64> {
    use std::sync::atomic::{AtomicU64, Ordering};
    let (first, len) = section();
    // SAFETY: each is an aligned word of the section. A race with the additions that LLVM has put
    // into the other thread's code can give an old count, and nothing more.
    let read = |index| unsafe { AtomicU64::from_ptr(first.add(index)) }.load(Ordering::Relaxed);
    (0..len).map(read).collect()
}

/// The first counter, and how many there are.
#[cfg(mt_coverage)]
#[expect(unsafe_code, reason = "the two functions only return addresses")]
fn section() -> (*mut u64, usize) {
    unsafe extern "C" {
        safe fn __llvm_profile_begin_counters() -> *mut u8;
        safe fn __llvm_profile_end_counters() -> *mut u8;
    }
    let (begin, end) = (__llvm_profile_begin_counters(), __llvm_profile_end_counters());
    // On Windows the section begins behind a marker of one byte, and padding follows that.
    let first = begin.map_addr(|address| address.next_multiple_of(size_of::<u64>()));
    (first.cast(), end.addr().saturating_sub(first.addr()) / size_of::<u64>())
}
