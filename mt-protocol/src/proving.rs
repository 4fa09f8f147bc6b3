//! What a case says to the prover, which reads the compiled code and never starts it.
//!
//! The prover calls [`START`], and carries out each hook itself. In a real run
//! [`is_symbolic`] is false, and no other is called. Add hooks, and change none.
//!
//! A *position* is the prover's number for a place in a case's tree of choices. The first is 0.

use core::panic::PanicInfo;
use std::any::Any;
use std::fmt::Debug;
use std::time::Instant;

/// The function of `mt-core` that takes a `&Registration`, runs its set-up, and calls [`explore`].
pub const START: &str = "mt_core::harness::proving::start_proof";

/// The step that calls the function on the source. The calls on follow-ups come next.
pub const FIRST_CALL: usize = 16;

/// Says what a panic means, given its step and whether it will be caught. It is to end in a hook.
pub type Blame<T> = fn(&T, usize, Option<&PanicInfo<'_>>, bool);

macro_rules! hooks {
    ($(
        $(#[$doc:meta])*
        $Hook:ident: fn $name:ident $(<$($T:ident),*>)? ($($parameter:ident: $Type:ty),*) $(-> $Output:ty)?;
    )*) => {
        /// One of the functions of this module.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Hook {
            /// See [`is_symbolic`].
            IsSymbolic,
            $(#[doc = concat!("See [`", stringify!($name), "`].")] $Hook,)*
        }

        impl Hook {
            /// What comes before the name of each.
            pub const MODULE: &str = concat!(module_path!(), "::");

            /// The one whose function has this name.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    "is_symbolic" => Some(Self::IsSymbolic),
                    $(stringify!($name) => Some(Self::$Hook),)*
                    _ => None,
                }
            }
        }

        $(
            $(#[$doc])*
            #[inline(never)]
            pub fn $name $(<$($T),*>)? ($($parameter: $Type),*) $(-> $Output)? {
                $(let _ = $parameter;)*
                unreachable!("only the prover calls this")
            }
        )*
    };
}

/// Whether the prover is running the code.
#[inline(never)]
pub fn is_symbolic() -> bool {
    false
}

hooks! {
    /// Names the function's next argument.
    Parameter: fn parameter(name: &str);
    /// Ends the set-up. `run` runs a case of so many `sources`, or only the source's call if its flag is
    /// false.
    Explore: fn explore<S, T>(subject: &mut S, run: fn(&mut S, bool), site: &T, blame: Blame<T>, sources: usize) -> !;
    /// A time that must never be read.
    Now: fn now() -> Instant;
    /// Says which part of the case runs from here on.
    Enter: fn enter(step: usize);
    /// Shows an argument of the call of this number.
    Argument: fn argument(call: usize, index: usize, value: &dyn Debug);
    /// Shows a `given`.
    Given: fn given(name: &str, value: &dyn Debug);

    /// Any number within the bounds. It is the same each time that it is asked for.
    Variable: fn variable(position: usize, min: i128, max: i128) -> i128;
    /// The same, but each number gets a run of its own.
    Fork: fn fork(position: usize, min: usize, max: usize) -> usize;
    /// The same, up to the longest that the proof is to cover.
    Length: fn length(position: usize, min: usize, max: usize) -> usize;
    /// Whether a recursive value that is so deep, and may be `most` deep, is as deep as the proof is to cover.
    IsDeepest: fn is_deepest(depth: u32, most: u32) -> bool;
    /// Gives the choice that replays a draw, and returns the next position.
    Record: fn record(position: usize, choice: i128, is_pick: bool) -> usize;
    /// Starts the choices between this bracket and its partner, and returns the first position there.
    Open: fn open(position: usize, bracket: u8) -> usize;
    /// Ends them, and returns the position after them.
    Close: fn close(position: usize) -> usize;

    /// Unwinds. If nothing catches that, the case is skipped, perhaps because its transform overflowed.
    Unwind: fn unwind(payload: Box<dyn Any + Send>, is_overflow: bool) -> !;
    /// Ends what is no case, or one that is skipped.
    Discard: fn discard() -> !;
    /// Ends a case that holds.
    Held: fn held() -> !;
    /// Ends a case that holds, but whose follow-ups are its source.
    Trivial: fn trivial() -> !;
    /// Ends a case that violates its relation.
    Violated: fn violated() -> !;
    /// Ends a case in which the function has panicked.
    Panicked: fn panicked() -> !;
    /// Ends a case in which the code of this key has panicked.
    Mistaken: fn mistaken(key: &str) -> !;
    /// Ends a case that needs what the prover cannot do.
    Unsupported: fn unsupported(what: &str) -> !;
}
