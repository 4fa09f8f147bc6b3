//! What a register holds.

use std::rc::Rc;

use super::cells::Cells;
use super::scalar::Scalar;
use crate::terms::{Term, Terms};

#[derive(Clone)]
pub(super) enum Value {
    Scalar(Scalar),
    /// An aggregate, or what a load has found in several pieces.
    Bytes(Rc<Cells>),
}

impl Value {
    pub const UNDEFINED: Self = Self::Scalar(Scalar::UNDEFINED);

    pub const fn of(number: Term) -> Self {
        Self::Scalar(Scalar::of(number))
    }

    pub fn cells(&self, len: usize) -> Cells {
        match self {
            Self::Scalar(scalar) => Cells::of_scalar(*scalar, len),
            Self::Bytes(cells) => Cells::clone(cells),
        }
    }

    pub fn choose(terms: &Terms, condition: Term, yes: &Self, no: &Self) -> Self {
        match (yes, no) {
            _ if condition == Term::TRUE => yes.clone(),
            _ if condition == Term::FALSE => no.clone(),
            (Self::Scalar(yes), Self::Scalar(no)) => {
                Scalar::choose(terms, condition, *yes, *no).into()
            }
            (Self::Bytes(a), Self::Bytes(b)) if Rc::ptr_eq(a, b) => yes.clone(),
            (Self::Bytes(either), _) | (_, Self::Bytes(either)) => {
                Cells::choose(terms, condition, &yes.cells(either.len), &no.cells(either.len))
                    .into()
            }
        }
    }
}

impl From<Scalar> for Value {
    fn from(scalar: Scalar) -> Self {
        Self::Scalar(scalar)
    }
}

impl From<Cells> for Value {
    fn from(cells: Cells) -> Self {
        Self::Bytes(Rc::new(cells))
    }
}
