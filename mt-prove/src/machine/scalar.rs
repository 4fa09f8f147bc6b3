//! One number or pointer, as terms.

use crate::facts::Known;
use crate::llvm::Size;
use crate::terms::{Term, Terms, Width};

/// An integer, a pointer, or the bits of a float.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Scalar {
    /// Any number that is congruent to its bits, so that it needs no sign. Of a pointer, the offset.
    pub number: Term,
    /// What it points into: 0 for nothing, above for an allocation, below for a global.
    pub object: Term,
    /// When it is poison or uninitialised.
    pub undefined: Term,
}

impl Scalar {
    pub const UNDEFINED: Self = Self { undefined: Term::TRUE, ..Self::of(Term::ZERO) };

    pub const fn of(number: Term) -> Self {
        Self { number, object: Term::ZERO, undefined: Term::FALSE }
    }

    pub const fn start_of(object: Term) -> Self {
        Self { object, ..Self::of(Term::ZERO) }
    }

    #[must_use]
    pub fn undefined_if(self, terms: &Terms, condition: Term) -> Self {
        Self { undefined: terms.or(self.undefined, condition), ..self }
    }

    /// As simple as what is known makes it.
    #[must_use]
    pub fn settled(self, known: Known<'_>, Size { bits, .. }: Size) -> Self {
        let [number, object, undefined] =
            [self.number, self.object, self.undefined].map(|it| known.settle(it));
        let widths = [Width::unsigned(bits), Width::signed(bits)];
        let number = match widths.iter().any(|it| it.holds(known.terms.width(number))) {
            true => number,
            false => widths.into_iter().find_map(|it| known.narrowed(number, it)).unwrap_or(number),
        };
        Self { number, object, undefined }
    }

    pub fn choose(terms: &Terms, condition: Term, yes: Self, no: Self) -> Self {
        let undefined = terms.choose(condition, yes.undefined, no.undefined);
        match (yes.undefined, no.undefined) {
            (Term::TRUE, _) => Self { undefined, ..no },
            (_, Term::TRUE) => Self { undefined, ..yes },
            _ => Self {
                number: terms.choose(condition, yes.number, no.number),
                object: terms.choose(condition, yes.object, no.object),
                undefined,
            },
        }
    }
}
