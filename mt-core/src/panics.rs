//! Catches the panics of the code under test, silently and on the current thread only.

use std::any::Any;
use std::backtrace::Backtrace;
use std::cell::{Cell, RefCell};
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Once};

use crate::stderr;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static HOOK: Cell<Hook> = const { Cell::new(Hook::Silent) };
    /// What the hook knows of the latest panic, and its payload does not.
    static LATEST: RefCell<(Option<Location>, Option<Arc<Backtrace>>)> =
        const { RefCell::new((None, None)) };
}

/// How the standard library's messages start when code trips over a value, and asserts nothing.
const ACCIDENTS: &[&str] = &[
    "attempt to ",
    "overflow when ",
    "index out of bounds",
    "Out of bounds access",
    "divide by zero error",
    "range start index",
    "range end index",
    "slice index starts",
    "byte index",
    "start byte index",
    "end byte index",
    "begin <= end",
    "mid > len",
    "chunk size must",
    "window size must",
    "insertion index",
    "removal index",
    "swap_remove index",
    "copy_from_slice",
    "capacity overflow",
    "argument of integer",
    "min > max",
    "RefCell already",
    "no entry found for key",
    "called `Option::unwrap",
    "called `Result::unwrap",
    "not yet implemented",
    "not implemented",
    "internal error: entered unreachable code",
];

/// What the panic hook does with a panic that will be caught, besides noting its location.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hook {
    Silent,
    /// Takes a backtrace, if `RUST_BACKTRACE` asks for one.
    Backtrace,
    /// Prints the message, since a second panic may abort the process before the first is caught.
    Print,
}

/// Why a case does not apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Skip {
    Assumption,
    Filter,
    Overflow,
    /// Under `skip_errors`, a source gave an error.
    Error,
}

impl Skip {
    pub const ALL: [Self; 4] = [Self::Assumption, Self::Filter, Self::Overflow, Self::Error];

    /// Ends the case. This passes by the panic hook, and so prints nothing.
    #[cold]
    pub fn raise(self) -> ! {
        under_prover!(prover::unwind(Box::new(self), self == Self::Overflow));
        panic::resume_unwind(Box::new(self))
    }
}

/// Skips the current case unless `condition` holds. It works in every closure of a relation.
///
/// A skipped case does not count toward the budget, and a run that skips nearly all of its cases
/// fails as vacuous.
///
/// ```
/// # use mt_core::prelude::*;
/// let halve = Transform::new(|n: u32, _| {
///     mt_core::assume(n % 2 == 0);
///     n / 2
/// });
/// let outcome = Check::new(any(), halve, u32::count_ones, equal()).run();
/// assert_eq!(outcome.verdict(), Verdict::Held);
/// ```
///
/// # Panics
///
/// If `condition` is false and no case is running on this thread.
#[inline]
#[track_caller]
pub fn assume(condition: bool) {
    if !condition {
        assert!(is_catching(), "`assume` failed outside a metamorphic case");
        Skip::Assumption.raise()
    }
}

/// The payload of a mistake in the test, which is an error even where a panic means a violation.
struct Misuse(String);

#[cold]
#[track_caller]
pub(crate) fn misuse(message: String) -> ! {
    assert!(is_catching(), "{message}");
    panic::resume_unwind(Box::new(Misuse(message)))
}

/// What ended a closure early.
#[derive(Debug)]
pub(crate) enum Unwound {
    Skip(Skip),
    Panic(Panic),
}

#[derive(Clone, Debug)]
pub(crate) struct Panic {
    pub message: String,
    pub location: Option<Location>,
    pub backtrace: Option<Arc<Backtrace>>,
    pub is_misuse: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub file: String,
    pub line: u32,
    pub column: u32,
}

impl Unwound {
    /// Unwinds again, here, as if for the first time.
    #[cold]
    pub fn resume(self) -> ! {
        panic::resume_unwind(Box::new(self))
    }
}

impl Panic {
    /// Whether this is how the standard library reports an arithmetic overflow.
    pub fn is_overflow(&self) -> bool {
        let message = &self.message;
        (message.starts_with("attempt to ") && message.ends_with(" with overflow"))
            || message.starts_with("overflow when ")
    }

    /// Whether the code meant to fail here, with `assert!`, `panic!` or `expect`. Those may have
    /// any message, so it is the accidents that are recognised.
    pub fn is_assertion(&self) -> bool {
        !self.is_misuse
            && !ACCIDENTS.iter().any(|start| self.message.starts_with(start))
            && !self.location.as_ref().is_some_and(Location::is_in_std)
    }
}

impl Location {
    pub fn is_in_std(&self) -> bool {
        let folders: Vec<&str> = self.file.split(['/', '\\']).collect();
        folders.windows(3).any(|it| matches!(it, ["library", "core" | "alloc" | "std", "src"]))
    }
}

impl From<&panic::Location<'_>> for Location {
    fn from(at: &panic::Location<'_>) -> Self {
        Self { file: at.file().to_owned(), line: at.line(), column: at.column() }
    }
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.location.as_ref().map_or(Ok(()), |location| write!(f, "\nat {location}"))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

pub(crate) fn catch<T>(f: impl FnOnce() -> T) -> Result<T, Unwound> {
    let (mut f, mut result) = (Some(f), None);
    catch_dyn(&mut || result = f.take().map(|f| f()))?;
    Ok(result.expect("the closure has run"))
}

fn is_catching() -> bool {
    under_prover!(true);
    CATCHING.get()
}

fn catch_dyn(f: &mut dyn FnMut()) -> Result<(), Unwound> {
    install_hook();
    let enclosing = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(f));
    CATCHING.set(enclosing);
    result.map_err(describe)
}

/// Sets what the hook does on this thread, and returns what it did before.
pub(crate) fn set_hook(hook: Hook) -> Hook {
    HOOK.replace(hook)
}

/// Adds to the process's hook once and for good. Swapping it for each run would race with other
/// tests, and swallow their messages.
fn install_hook() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let others = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !CATCHING.get() {
                return others(info);
            }
            if HOOK.get() == Hook::Print {
                stderr::write(&format!("{info}\n"));
            }
            let location = info.location().map(Location::from);
            let backtrace = (HOOK.get() == Hook::Backtrace).then(|| Arc::new(Backtrace::capture()));
            let _ = LATEST.try_with(|latest| latest.replace((location, backtrace)));
        }));
    });
}

/// Reads the payload of an unwinding that was caught inside [`catch`].
#[cold]
pub(crate) fn describe(payload: Box<dyn Any + Send>) -> Unwound {
    let (location, backtrace) = LATEST.take();
    let payload = match payload.downcast() {
        Ok(resumed) => return *resumed,
        Err(payload) => payload,
    };
    if let Some(&skip) = payload.downcast_ref() {
        return Unwound::Skip(skip);
    }
    if let Some(Misuse(message)) = payload.downcast_ref() {
        let message = message.clone();
        return Unwound::Panic(Panic { message, location: None, backtrace: None, is_misuse: true });
    }
    let text = payload
        .downcast_ref::<&str>()
        .copied()
        .or_else(|| payload.downcast_ref().map(String::as_str));
    let message = text.unwrap_or("a panic without a message").to_owned();
    Unwound::Panic(Panic { message, location, backtrace, is_misuse: false })
}
