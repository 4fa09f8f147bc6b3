//! Catches the panics of the code under test, silently and on the current thread only.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static LOCATION: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Why a case does not apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Skip {
    Assumption,
    Filter,
    Overflow,
}

impl Skip {
    /// Ends the case. This passes by the panic hook, and so prints nothing.
    #[cold]
    pub fn raise(self) -> ! {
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
        assert!(CATCHING.get(), "`assume` failed outside a metamorphic case");
        Skip::Assumption.raise()
    }
}

/// The payload of a mistake in the test, which is an error even where a panic means a violation.
struct Misuse(String);

#[cold]
#[track_caller]
pub(crate) fn misuse(message: String) -> ! {
    assert!(CATCHING.get(), "{message}");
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
    pub location: Option<String>,
    pub is_misuse: bool,
}

impl Panic {
    /// Whether this is how the standard library reports an arithmetic overflow.
    pub fn is_overflow(&self) -> bool {
        let message = &self.message;
        (message.starts_with("attempt to ") && message.ends_with(" with overflow"))
            || message.starts_with("overflow when ")
    }
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.location.iter().try_for_each(|location| write!(f, "\nat {location}"))
    }
}

pub(crate) fn catch<T>(f: impl FnOnce() -> T) -> Result<T, Unwound> {
    install_hook();
    let enclosing = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(f));
    CATCHING.set(enclosing);
    result.map_err(describe)
}

/// Adds to the process's hook once and for good. Swapping it for each run would race with other
/// tests, and swallow their messages.
fn install_hook() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let others = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if CATCHING.get() {
                let _ = LOCATION
                    .try_with(|slot| slot.replace(info.location().map(ToString::to_string)));
            } else {
                others(info);
            }
        }));
    });
}

fn describe(payload: Box<dyn Any + Send>) -> Unwound {
    let location = LOCATION.take();
    if let Some(&skip) = payload.downcast_ref() {
        return Unwound::Skip(skip);
    }
    if let Some(Misuse(message)) = payload.downcast_ref() {
        return Unwound::Panic(Panic { message: message.clone(), location: None, is_misuse: true });
    }
    let text = payload
        .downcast_ref::<&str>()
        .copied()
        .or_else(|| payload.downcast_ref().map(String::as_str));
    Unwound::Panic(Panic {
        message: text.unwrap_or("a panic without a message").to_owned(),
        location,
        is_misuse: false,
    })
}
