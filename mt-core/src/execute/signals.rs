//! The handlers through which a crash or an exit is held back. Each is chained before the one that
//! it finds.

#![expect(unsafe_code, reason = "the standard library cannot set such handlers")]

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::{mem, process, ptr};

use libc::{SA_ONSTACK, SA_SIGINFO, SIG_DFL, SIG_IGN, SIGABRT, sigaction, siginfo_t};

use super::crash::{concerns_a_relation, exit_at_once, hold_back};
use super::fault::Crash;
use crate::stderr;

const SIGNALS: [c_int; 6] =
    [SIGABRT, libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGTRAP];

/// As the test harness ends after a failure.
const FAILED: i32 = 101;

static INSTALLED: OnceLock<Installed> = OnceLock::new();

struct Installed {
    /// A fork inherits the handlers, but not the threads that they would wait for.
    process: u32,
    /// The earlier handler of each of the [`SIGNALS`].
    earlier: [sigaction; SIGNALS.len()],
}

type Handler = extern "C" fn(c_int, *mut siginfo_t, *mut c_void);

pub(super) fn install() {
    let mut is_first = false;
    INSTALLED.get_or_init(|| {
        is_first = true;
        Installed { process: process::id(), earlier: SIGNALS.map(|signal| exchange(signal, None)) }
    });
    if is_first {
        for signal in SIGNALS {
            exchange(signal, Some(&action(on_signal as Handler as usize)));
        }
        // SAFETY: `on_exit` takes no arguments and does not unwind.
        unsafe { libc::atexit(on_exit) };
    }
}

/// The status that the code under test chose may well be 0, which would pass for success.
extern "C" fn on_exit() {
    if is_own_process() && (concerns_a_relation() || stderr::has_due() && !is_harness_thread()) {
        hold_back(Crash::Exit, &|| exit_at_once(FAILED));
    }
}

/// The test harness exits on the main thread, once it has printed its reports.
#[cfg(target_os = "linux")]
fn is_harness_thread() -> bool {
    // SAFETY: `gettid` has no arguments and no preconditions.
    unsafe { libc::syscall(libc::SYS_gettid) as u32 == process::id() }
}

#[cfg(not(target_os = "linux"))]
fn is_harness_thread() -> bool {
    true
}

extern "C" fn on_signal(signal: c_int, info: *mut siginfo_t, context: *mut c_void) {
    let call_earlier = || match earlier(signal) {
        Some(earlier) if ![SIG_DFL, SIG_IGN].contains(&earlier.sa_sigaction) => {
            // SAFETY: it is a handler of the type that its flags say, and gets what the kernel gave.
            unsafe {
                if earlier.sa_flags & SA_SIGINFO == 0 {
                    mem::transmute::<usize, extern "C" fn(c_int)>(earlier.sa_sigaction)(signal);
                } else {
                    mem::transmute::<usize, Handler>(earlier.sa_sigaction)(signal, info, context);
                }
            }
        }
        _ => _ = exchange(signal, Some(&action(SIG_DFL))),
    };
    // An earlier handler says that it cannot deal with a signal by putting the default back.
    let is_fatal = || exchange(signal, None).sa_sigaction == SIG_DFL;
    let die_if_fatal = || {
        if is_fatal() {
            die_of(signal);
        }
    };

    if !is_own_process() {
        call_earlier();
        die_if_fatal();
    } else if signal == SIGABRT || is_stack_overflow(signal, info, context) {
        // The earlier handler may never return, so it comes last.
        let crash = if signal == SIGABRT { Crash::Abort } else { Crash::StackOverflow };
        hold_back(crash, &|| {
            if crash == Crash::StackOverflow {
                exchange(SIGABRT, earlier(SIGABRT));
            }
            call_earlier();
            die_if_fatal();
        });
    } else {
        // A runtime may raise such a signal on purpose and recover, so it comes first.
        call_earlier();
        if is_fatal() {
            exchange(signal, Some(&action(on_signal as Handler as usize)));
            hold_back(Crash::Signal(signal), &|| die_of(signal));
        }
    }
}

/// The standard library's handler turns a stack overflow into an abort. On x86-64, with its wide
/// vector registers, the signal stack has no room for that second signal, so the first must do.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn is_stack_overflow(signal: c_int, info: *mut siginfo_t, context: *mut c_void) -> bool {
    /// The compiler touches each page of a large frame in turn.
    const REACH: usize = 2 * 4096;
    // SAFETY: with `SA_SIGINFO`, the kernel passes a valid `siginfo_t` and `ucontext_t`.
    let (address, registers) =
        unsafe { ((*info).si_addr(), &(*context.cast::<libc::ucontext_t>()).uc_mcontext.gregs) };
    signal == libc::SIGSEGV
        && address.addr().abs_diff(registers[libc::REG_RSP as usize] as usize) < REACH
}

#[cfg(not(all(target_os = "linux", target_arch = "x86_64")))]
fn is_stack_overflow(_: c_int, _: *mut siginfo_t, _: *mut c_void) -> bool {
    false
}

fn is_own_process() -> bool {
    INSTALLED.get().is_some_and(|installed| installed.process == process::id())
}

fn earlier(signal: c_int) -> Option<&'static sigaction> {
    Some(&INSTALLED.get()?.earlier[SIGNALS.iter().position(|&known| known == signal)?])
}

/// The signal is blocked while its handler runs, and arrives as that returns.
fn die_of(signal: c_int) {
    exchange(signal, Some(&action(SIG_DFL)));
    // SAFETY: `raise` has no preconditions.
    unsafe { libc::raise(signal) };
}

fn action(handler: usize) -> sigaction {
    // SAFETY: all zeros is an action with no flags and an empty mask.
    let mut action: sigaction = unsafe { mem::zeroed() };
    (action.sa_sigaction, action.sa_flags) = (handler, SA_SIGINFO | SA_ONSTACK);
    action
}

/// Returns the action of a signal, and sets the `new` one if there is one.
fn exchange(signal: c_int, new: Option<&sigaction>) -> sigaction {
    let mut old = action(SIG_DFL);
    // SAFETY: both pointers are valid or null. The handler is the default, one that was set before,
    // or `on_signal`, which neither locks nor allocates.
    unsafe { sigaction(signal, new.map_or(ptr::null(), ptr::from_ref), &mut old) };
    old
}
