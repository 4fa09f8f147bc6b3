//! Symbolic values, and how two become one under a condition.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::ir::{Body, Expr, Slot};
use crate::terms::{Term, Terms};
use crate::unknown::{Result, unknown};

#[derive(Clone)]
pub(crate) enum Value {
    /// In a slot that has not been written on this path.
    Unset,
    /// What two values merge to if no one value can stand for both. It may be held, but not used.
    Lost,
    /// An integer, a `bool`, or the number of a string.
    Scalar(Term),
    Tuple(Rc<[Value]>),
    /// With the fields, as a tuple, of each variant that it may be.
    Enum {
        tag: Term,
        variants: Rc<BTreeMap<usize, Value>>,
    },
    /// There are at least `len` items.
    Sequence {
        len: Term,
        items: Rc<[Value]>,
    },
    Reference(Place),
    Closure(Rc<Closure>),
}

#[derive(Clone, PartialEq)]
pub(crate) struct Place {
    pub address: usize,
    pub path: Vec<Projection>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Projection {
    Field(usize),
    Item(Term),
    /// Only ever last.
    Window {
        start: Term,
        len: Term,
    },
}

pub(crate) struct Closure {
    pub body: Rc<Body>,
    pub code: Rc<(Vec<Slot>, Expr)>,
    /// The frame as it was when the closure was made.
    pub frame: Vec<Value>,
}

impl Value {
    pub fn unit() -> Self {
        Self::Tuple([].into())
    }

    pub fn sequence(terms: &Terms, items: Vec<Self>) -> Self {
        Self::Sequence { len: terms.number(items.len()), items: items.into() }
    }

    pub fn scalar(&self) -> Result<Term> {
        if let Self::Scalar(term) = self { Ok(*term) } else { lost() }
    }

    pub fn fields(&self) -> Result<&[Self]> {
        if let Self::Tuple(fields) = self { Ok(fields) } else { lost() }
    }

    pub fn items(&self) -> Result<(Term, &[Self])> {
        if let Self::Sequence { len, items } = self { Ok((*len, items)) } else { lost() }
    }

    /// `self` where the condition holds, and `other` elsewhere.
    pub fn merge(&self, terms: &Terms, condition: Term, other: &Self) -> Self {
        if let Some(truth) = terms.as_truth(condition) {
            return if truth { self } else { other }.clone();
        }
        let merge_all = |a: &Rc<[Self]>, b: &Rc<[Self]>| match Rc::ptr_eq(a, b) {
            true => Rc::clone(a),
            false => {
                let at = |all: &[Self], index| all.get(index).cloned().unwrap_or(Self::Unset);
                let each = 0..a.len().max(b.len());
                each.map(|index| at(a, index).merge(terms, condition, &at(b, index))).collect()
            }
        };
        match (self, other) {
            (Self::Unset, only) | (only, Self::Unset) => only.clone(),
            (Self::Scalar(a), Self::Scalar(b)) => Self::Scalar(terms.choose(condition, *a, *b)),
            (Self::Tuple(a), Self::Tuple(b)) => Self::Tuple(merge_all(a, b)),
            (Self::Sequence { len, items }, Self::Sequence { len: other, items: others }) => {
                let len = terms.choose(condition, *len, *other);
                Self::Sequence { len, items: merge_all(items, others) }
            }
            (Self::Enum { tag, variants }, Self::Enum { tag: other, variants: others }) => {
                let mut merged = (**others).clone();
                for (&index, fields) in &**variants {
                    let other = others.get(&index).unwrap_or(&Self::Unset);
                    merged.insert(index, fields.merge(terms, condition, other));
                }
                Self::Enum { tag: terms.choose(condition, *tag, *other), variants: merged.into() }
            }
            (Self::Reference(a), Self::Reference(b)) if a == b => self.clone(),
            (Self::Closure(a), Self::Closure(b)) if Rc::ptr_eq(a, b) => self.clone(),
            _ => Self::Lost,
        }
    }
}

pub(super) fn lost<T>() -> Result<T> {
    unknown("a `&mut`, a closure or an iterator that depends on a branch is not supported")
}
