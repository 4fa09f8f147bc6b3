//! Ends the process as soon as a call takes too much time or memory, and leaves word of which.
//!
//! Only `cargo mt discover` runs the laws with this. It then tries again with smaller arguments.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Seek, Write};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, Once};
use std::time::Duration;
use std::{env, thread};

use crate::support::{Call, Kind, Size, attempt};

/// How much more memory one call may hold than before it, and one case.
const CALL_BYTES: isize = 4 << 20;
const CASE_BYTES: isize = 64 << 20;

/// What a constant may hold, and still count as small.
const SMALL_BYTES: isize = 256 << 10;

/// A call that has not returned at so many looks, this far apart, hangs.
const LOOKS: (u32, Duration) = (8, Duration::from_millis(50));

static PROGRESS: AtomicU64 = AtomicU64::new(0);

/// That of the running call, or 0.
static LINE: AtomicU32 = AtomicU32::new(0);

/// Each `line=size`. Line 0 is the law.
static LIMITS: LazyLock<Vec<(u32, Option<Size>)>> = LazyLock::new(|| {
    let limit = |text: &str| {
        let (line, size) = text.split_once('=')?;
        let known = [Size::Small, Size::Medium].into_iter().find(|it| format!("{it:?}") == size);
        Some((line.parse().ok()?, known))
    };
    env::var("MT_DISCOVER_LIMITS").unwrap_or_default().split(',').filter_map(limit).collect()
});

/// Whether the line is written at each call, so that it outlasts a crash. That doubles the time.
static IS_TRACED: LazyLock<bool> = LazyLock::new(|| env::var_os("MT_DISCOVER_TRACE").is_some());

static RUNNING: LazyLock<File> =
    LazyLock::new(|| File::create("running").expect("the folder can be written"));

thread_local! {
    /// The bytes that may yet be allocated. Other threads have no limit.
    static ALLOWANCE: Cell<isize> = const { Cell::new(isize::MAX / 2) };
}

fn limit(line: u32) -> Option<Size> {
    LIMITS.iter().find(|(own, _)| *own == line).map_or(Some(Size::Large), |(_, size)| *size)
}

pub fn allows(call: &Call) -> bool {
    limit(call.line).is_some() && (size_of_law() > Size::Small || !is_large_constant(call))
}

/// Such as a set of all numbers, which no limit on arguments makes smaller.
fn is_large_constant(call: &Call) -> bool {
    thread_local!(static KNOWN: RefCell<BTreeMap<u32, bool>> = RefCell::default());
    let measure = || {
        let (_running, mut slot) = (Running::new(call), None);
        let before = ALLOWANCE.get();
        attempt(|| (call.run)(&mut slot, &mut Vec::new().into_iter()));
        before - ALLOWANCE.get() > SMALL_BYTES
    };
    call.kind == Kind::Start
        && call.parameters.is_empty()
        && KNOWN.with_borrow_mut(|known| *known.entry(call.line).or_insert_with(measure))
}

pub fn size_of(call: &Call) -> Size {
    limit(call.line).unwrap_or(Size::Small)
}

pub fn size_of_law() -> Size {
    limit(0).unwrap_or(Size::Small)
}

pub fn start_case() {
    static WATCHDOG: Once = Once::new();
    WATCHDOG.call_once(|| {
        LazyLock::force(&RUNNING);
        thread::spawn(watch);
    });
    PROGRESS.fetch_add(1, Relaxed);
    ALLOWANCE.set(CASE_BYTES);
}

fn watch() {
    let (mut seen, mut looks) = (0, 0);
    while looks < LOOKS.0 {
        thread::sleep(LOOKS.1);
        let now = PROGRESS.load(Relaxed);
        (seen, looks) = (now, if now == seen { looks + 1 } else { 0 });
    }
    stop();
}

fn stop() -> ! {
    // SAFETY: this is the C library's signature, and the function has no precondition. `exit`
    // would run the handler of `mt-core`, which takes it for a failure to shrink.
    unsafe extern "C" {
        safe fn _exit(status: i32) -> !;
    }
    write_line();
    _exit(3)
}

/// Marks a call for as long as it lives.
pub struct Running {
    /// The part of the case's allowance that the call does not get.
    held_back: isize,
}

impl Running {
    pub fn new(call: &Call) -> Self {
        note(call.line);
        let held_back = (ALLOWANCE.get() - CALL_BYTES).max(0);
        ALLOWANCE.set(ALLOWANCE.get() - held_back);
        Self { held_back }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        ALLOWANCE.set(ALLOWANCE.get() + self.held_back);
        note(0);
    }
}

fn note(line: u32) {
    PROGRESS.fetch_add(1, Relaxed);
    LINE.store(line, Relaxed);
    if *IS_TRACED {
        write_line();
    }
}

/// It allocates nothing. If it fails, the law takes the blame.
fn write_line() {
    let mut file = &*RUNNING;
    let _ = file.rewind().and_then(|()| file.write_all(&LINE.load(Relaxed).to_le_bytes()));
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: it leaves all the work to the system's allocator, and does not unwind.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOWANCE.set(ALLOWANCE.get() - layout.size() as isize);
        if ALLOWANCE.get() < 0 {
            stop();
        }
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        ALLOWANCE.set(ALLOWANCE.get() + layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}
