//! Terms, and the table in which each is kept once.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::arithmetic::Op;
use super::interval::{Interval, Width};

/// An integer or a truth value. It is greater than the terms that it is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Term(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Truth(bool),
    Not(Term),
    And(Term, Term),
    Less(Term, Term),
    Equal(Term, Term),
    /// The only value of its interval.
    Number,
    /// Any value of its interval.
    Variable(Variable),
    Choose(Term, Term, Term),
    Binary(Op, Term, Term),
    /// The value of its interval that is congruent to the operand.
    Wrap(Term),
    /// The operand, which a check has found to be within the interval. Where that check fails it is
    /// the nearest value that is: widths, folding and hints rely on every interval in every case.
    Checked(Term),
}

/// What a variable stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Variable {
    /// The draw at this position.
    Drawn(usize),
    /// Where this object lies, in units of its alignment.
    Address(i64),
    /// A value that neither the input nor the language settles.
    Unspecified(usize),
}

pub(crate) struct Terms {
    entries: RefCell<Vec<Entry>>,
    known: RefCell<FxHashMap<(Node, Rc<Interval>), Term>>,
    /// Most instructions work on plain numbers, and this spares them a `BigInt`.
    numbers: RefCell<FxHashMap<i128, Term>>,
    pub(super) wrapped: RefCell<FxHashMap<(Term, Width), Term>>,
    pub(super) congruences: RefCell<FxHashMap<Term, Congruence>>,
}

/// Each value is `offset` plus a multiple of `step`, wherever the term's checks have passed.
#[derive(Clone)]
pub(crate) struct Congruence {
    pub step: BigInt,
    pub offset: BigInt,
}

struct Entry {
    node: Node,
    interval: Rc<Interval>,
    small: Option<i128>,
    /// The narrowest type that holds the interval.
    width: Width,
}

impl Term {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);
    pub const ZERO: Self = Self(2);
    pub const ONE: Self = Self(3);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<bool> for Term {
    fn from(truth: bool) -> Self {
        if truth { Self::TRUE } else { Self::FALSE }
    }
}

impl Node {
    pub fn operands(self) -> impl Iterator<Item = Term> {
        let operands = match self {
            Self::Truth(_) | Self::Number | Self::Variable(_) => [None; 3],
            Self::Not(a) | Self::Wrap(a) | Self::Checked(a) => [Some(a), None, None],
            Self::And(a, b) | Self::Less(a, b) | Self::Equal(a, b) | Self::Binary(_, a, b) => {
                [Some(a), Some(b), None]
            }
            Self::Choose(a, b, c) => [Some(a), Some(b), Some(c)],
        };
        operands.into_iter().flatten()
    }

    pub fn is_boolean(self) -> bool {
        matches!(
            self,
            Self::Truth(_) | Self::Not(_) | Self::And(..) | Self::Less(..) | Self::Equal(..)
        )
    }
}

impl Default for Terms {
    fn default() -> Self {
        let (entries, known, numbers, wrapped, congruences) = Default::default();
        let terms = Self { entries, known, numbers, wrapped, congruences };
        let truths = [false, true].map(|truth| terms.boolean(Node::Truth(truth)));
        let numbers = [0, 1].map(|number| terms.int(number));
        assert_eq!([truths, numbers], [[Term::FALSE, Term::TRUE], [Term::ZERO, Term::ONE]]);
        terms
    }
}

impl Terms {
    pub fn len(&self) -> usize {
        self.entries.borrow().len()
    }

    pub fn node(&self, term: Term) -> Node {
        self.entries.borrow()[term.index()].node
    }

    pub fn interval(&self, term: Term) -> Rc<Interval> {
        Rc::clone(&self.entries.borrow()[term.index()].interval)
    }

    /// The narrowest type that holds all its values.
    pub fn width(&self, term: Term) -> Width {
        self.entries.borrow()[term.index()].width
    }

    pub fn as_truth(&self, term: Term) -> Option<bool> {
        (term <= Term::TRUE).then_some(term == Term::TRUE)
    }

    pub fn is_number(&self, term: Term) -> bool {
        self.node(term) == Node::Number
    }

    pub fn as_number(&self, term: Term) -> Option<BigInt> {
        self.is_number(term).then(|| self.interval(term).min.clone())
    }

    pub fn as_int(&self, term: Term) -> Option<i128> {
        self.entries.borrow()[term.index()].small
    }

    pub fn as_index(&self, term: Term) -> Option<usize> {
        self.as_int(term)?.try_into().ok()
    }

    pub fn int(&self, value: i128) -> Term {
        *self.numbers.borrow_mut().entry(value).or_insert_with(|| self.number(value))
    }

    pub fn size(&self, value: usize) -> Term {
        self.int(value as i128)
    }

    /// `root` and all that it is made of, each after its operands.
    pub fn parts(&self, root: Term) -> BTreeSet<Term> {
        self.parts_down_to(root, |_| false)
    }

    pub fn parts_down_to(&self, root: Term, is_whole: impl Fn(Term) -> bool) -> BTreeSet<Term> {
        let (mut parts, mut pending) = (BTreeSet::new(), vec![root]);
        while let Some(term) = pending.pop() {
            if parts.insert(term) && !is_whole(term) {
                pending.extend(self.node(term).operands());
            }
        }
        parts
    }

    pub fn variables(&self, root: Term) -> Vec<Term> {
        let is_variable = |term: &Term| matches!(self.node(*term), Node::Variable(_));
        self.parts(root).into_iter().filter(is_variable).collect()
    }

    pub(super) fn boolean(&self, node: Node) -> Term {
        self.intern(node, Interval::new(0, 1))
    }

    pub(super) fn intern(&self, node: Node, interval: Interval) -> Term {
        let is_settled = !node.is_boolean() && interval.min == interval.max;
        let key = (if is_settled { Node::Number } else { node }, Rc::new(interval));
        *self.known.borrow_mut().entry(key).or_insert_with_key(|(node, interval)| {
            let mut entries = self.entries.borrow_mut();
            entries.push(Entry {
                node: *node,
                interval: Rc::clone(interval),
                small: (&interval.min).try_into().ok().filter(|_| is_settled),
                width: interval.width(),
            });
            Term((entries.len() - 1).try_into().expect("the machine bounds the number of terms"))
        })
    }
}
