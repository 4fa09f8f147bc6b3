//! Uses a trait where a type has it, and does without where it does not.
//!
//! An inherent method wins over a trait's method, but only when its bounds can hold.

use std::fmt::{self, Debug};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use crate::debug_text::NO_DEBUG;
use crate::equality::Equality;
use crate::fallible::Fallible;
use crate::relation::{Approx, is_not_finite};

pub struct Probe<'a, T>(pub &'a T);

impl<'a, T: Debug> Probe<'a, T> {
    #[inline(always)]
    pub fn debug(self) -> &'a dyn Debug {
        self.0
    }
}

impl<T: PartialEq> Probe<'_, T> {
    #[inline(always)]
    pub fn equality(self, other: &T) -> Equality {
        Equality::of(self.0, other)
    }
}

impl<T: Clone> Probe<'_, T> {
    #[inline(always)]
    pub fn cloned(self, must_be_remade: bool) -> Option<T> {
        if must_be_remade { None } else { Some(self.0.clone()) }
    }

    pub fn copied_answer(self) -> Option<T> {
        Some(self.0.clone())
    }
}

/// Few errors are `Clone`, and few cases go on after one.
pub trait CopiedSuccess<T> {
    fn copied_answer(self) -> Option<T>;
}

impl<T: Clone, E> CopiedSuccess<Result<T, E>> for Probe<'_, Result<T, E>> {
    fn copied_answer(self) -> Option<Result<T, E>> {
        self.0.as_ref().ok().cloned().map(Ok)
    }
}

/// The last resort, since it takes `&self`. It is there for its error.
pub trait CopiedWhole<T> {
    fn copied_answer(&self) -> Option<T>
    where
        T: ClonedOutput,
    {
        None
    }
}

impl<T> CopiedWhole<T> for Probe<'_, T> {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` must be `Clone`, because under `batch` and `concurrency` a case runs again for each call",
    note = "write `#[derive(Clone)]` on the type of the output; an error need not have it"
)]
pub trait ClonedOutput {}

impl<T: Fallible> Probe<'_, T> {
    /// `None` is one only under `skip_errors`.
    pub fn has_failed(self, skips_errors: bool) -> bool {
        self.0.is_error(skips_errors)
    }
}

impl<T: Hash> Probe<'_, T> {
    pub fn digest(self) -> Option<u64> {
        Some(crate::counters::uncounted(|| {
            BuildHasherDefault::<DefaultHasher>::new().hash_one(self.0)
        }))
    }
}

impl<T: Approx> Probe<'_, T> {
    /// Floats have no `Hash`, but those that are not finite can have one digest.
    pub fn float_digest(self) -> Option<u64> {
        is_not_finite(self.0).then_some(0)
    }
}

pub trait Unable<T>: Sized {
    fn float_digest(self) -> Option<u64> {
        None
    }

    fn digest(self) -> Option<u64> {
        None
    }

    fn has_failed(self, _: bool) -> bool {
        false
    }

    fn cloned(self, _: bool) -> Option<T> {
        None
    }

    fn debug(self) -> &'static dyn Debug {
        &WithoutDebug
    }

    #[inline(always)]
    fn equality(self, _: &T) -> Equality {
        Equality::Unknown
    }
}

impl<T> Unable<T> for Probe<'_, T> {}

/// What a call returned. An iterator or a future may do its work only as it runs.
pub struct Return<T>(pub T);

impl<T: Iterator> Return<T> {
    /// An endless one is cut off.
    pub fn exhausted(self) -> Vec<T::Item> {
        self.0.take(100_000).collect()
    }
}

impl<T: Future> Return<T> {
    pub fn future(self) -> T {
        self.0
    }
}

pub trait OtherReturn<T>: Sized {
    fn exhausted(self) -> T;

    fn future(self) -> std::future::Ready<T> {
        std::future::ready(self.exhausted())
    }
}

impl<T> OtherReturn<T> for Return<T> {
    fn exhausted(self) -> T {
        self.0
    }
}

struct WithoutDebug;

impl Debug for WithoutDebug {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NO_DEBUG)
    }
}
