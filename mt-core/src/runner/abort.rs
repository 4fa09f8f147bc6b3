//! Holds an aborting process back until its watchdog has reported.
//!
//! A stack overflow ends in `abort`, as do `process::abort` and a panic during a panic. On Unix
//! that raises `SIGABRT`, and the handler here only sets a flag and sleeps. Elsewhere the process
//! dies at once; a stack overflow still names the relation, as the name of its thread.

use std::cell::Cell;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};

static NEXT_ID: AtomicU64 = AtomicU64::new(1);

/// The alarm of the first watched thread that aborted, or 0.
static RINGING: AtomicU64 = AtomicU64::new(0);
static RELEASED: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// This thread's alarm, or 0. Constant and without a destructor, so a handler may read it.
    static ARMED: Cell<u64> = const { Cell::new(0) };
}

/// Tells a watchdog that its own thread, and no other, is aborting.
#[derive(Clone, Copy, Debug)]
pub(super) struct Alarm(u64);

impl Alarm {
    pub fn new() -> Self {
        Self(NEXT_ID.fetch_add(1, SeqCst))
    }

    /// Watches the current thread. Keep the result until the thread's work is done.
    pub fn arm(self) -> impl Sized {
        ARMED.set(self.0);
        #[cfg(unix)]
        handler::install();
        #[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
        stack::SignalStack::enlarge()
    }

    pub fn is_ringing(self) -> bool {
        RINGING.load(SeqCst) == self.0
    }

    /// Lets the process die.
    pub fn release(self) -> ! {
        RELEASED.store(true, SeqCst);
        std::process::abort()
    }
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "the standard library cannot set a signal handler")]
mod handler {
    use std::ffi::c_int;
    use std::sync::Once;
    use std::sync::atomic::Ordering::SeqCst;
    use std::time::Duration;

    use super::{ARMED, RELEASED, RINGING};

    /// Its number on every Unix.
    const SIGABRT: c_int = 6;

    /// The handler naps this long, at most this many times, in case the watchdog is stuck too.
    const NAP: Duration = Duration::from_millis(10);
    const NAPS: u32 = 3000;

    type Handler = Option<extern "C" fn(c_int)>;

    unsafe extern "C" {
        fn signal(number: c_int, handler: Handler) -> usize;
        safe fn raise(number: c_int) -> c_int;
    }

    pub fn install() {
        static INSTALL: Once = Once::new();
        // SAFETY: the handler touches only atomics and a constant thread-local, and calls only
        // `nanosleep`, `signal` and `raise`, none of which locks or allocates.
        INSTALL.call_once(|| _ = unsafe { signal(SIGABRT, Some(on_abort)) });
    }

    extern "C" fn on_abort(_: c_int) {
        let _ = RINGING.compare_exchange(0, ARMED.get(), SeqCst, SeqCst);
        let mut naps = 0;
        while RINGING.load(SeqCst) != 0 && !RELEASED.load(SeqCst) && naps < NAPS {
            std::thread::sleep(NAP);
            naps += 1;
        }
        // SAFETY: a null handler is `SIG_DFL`, which ends the process.
        unsafe { signal(SIGABRT, None) };
        raise(SIGABRT);
    }
}

/// After a stack overflow the handler runs inside the standard library's own, on a signal stack
/// that is sized for one. With wide vector registers two do not fit.
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[expect(unsafe_code, reason = "the standard library cannot set a signal stack")]
mod stack {
    use std::ffi::c_int;
    use std::ptr::null_mut;

    const SIZE: usize = 128 * 1024;

    /// `stack_t` on these two architectures.
    #[repr(C)]
    struct Stack {
        start: *mut u8,
        flags: c_int,
        size: usize,
    }

    unsafe extern "C" {
        fn sigaltstack(new: *const Stack, old: *mut Stack) -> c_int;
    }

    pub struct SignalStack {
        previous: Stack,
        _memory: Vec<u8>,
    }

    impl SignalStack {
        pub fn enlarge() -> Option<Self> {
            let mut memory = Vec::with_capacity(SIZE);
            let mut previous = Stack { start: null_mut(), flags: 0, size: 0 };
            let larger = Stack { start: memory.as_mut_ptr(), flags: 0, size: SIZE };
            // SAFETY: `memory` has room for `SIZE` bytes, and is freed only after `drop` has put
            // the previous stack back. The raw pointer keeps the value on this thread.
            let set = unsafe { sigaltstack(&larger, &mut previous) } == 0;
            set.then(|| Self { previous, _memory: memory })
        }
    }

    impl Drop for SignalStack {
        fn drop(&mut self) {
            // SAFETY: the standard library keeps the previous stack until the thread ends.
            unsafe { sigaltstack(&self.previous, null_mut()) };
        }
    }
}
