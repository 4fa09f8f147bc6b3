//! Whether two values are the same, also if they hold NaN or have no `PartialEq`.

use std::fmt::Debug;

use crate::debug_text::{NO_DEBUG, UNPRINTABLE, one_line, print_alike};

/// How two values of one type compare.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Equality {
    Same,
    Different,
    /// Neither is equal to itself, as with NaN, so `==` cannot tell.
    Irreflexive,
    /// The type has no `PartialEq`.
    Unknown,
}

impl Equality {
    #[inline(always)]
    #[expect(clippy::eq_op, reason = "a value that holds NaN is not equal to itself")]
    pub(crate) fn of<T: PartialEq>(a: &T, b: &T) -> Self {
        if *a == *b {
            Self::Same
        } else if *b == *b || *a == *a {
            Self::Different
        } else {
            Self::Irreflexive
        }
    }
}

/// Whether two values are the same by `==`, or else by their text. `None` if neither can tell.
#[doc(hidden)]
pub fn look_alike(equality: Equality, a: &dyn Debug, b: &dyn Debug) -> Option<bool> {
    match equality {
        Equality::Same => Some(true),
        Equality::Different => Some(false),
        Equality::Irreflexive | Equality::Unknown => {
            let text = one_line(a);
            (text != NO_DEBUG && text != UNPRINTABLE).then(|| print_alike(&text, &one_line(b)))
        }
    }
}
