//! Terms, and the table in which each is kept once.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use num_bigint::BigInt;

use super::arithmetic::Op;
use super::interval::Interval;

/// An integer or a truth value. It is greater than the terms that it is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Term(usize);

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
    Variable(usize),
    Choose(Term, Term, Term),
    Binary(Op, Term, Term),
    /// The value of its interval that is congruent to the operand.
    Wrap(Term),
    /// The operand, which a check has found to be within the interval. Where that check fails it is
    /// the nearest value that is: widths, folding and hints rely on every interval in every case.
    Checked(Term),
}

#[derive(Default)]
pub(crate) struct Terms {
    entries: RefCell<Vec<Entry>>,
    known: RefCell<HashMap<Entry, Term>>,
}

type Entry = (Node, Rc<Interval>);

impl Term {
    pub fn index(self) -> usize {
        self.0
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

impl Terms {
    pub fn len(&self) -> usize {
        self.entries.borrow().len()
    }

    pub fn node(&self, term: Term) -> Node {
        self.entries.borrow()[term.0].0
    }

    pub fn interval(&self, term: Term) -> Rc<Interval> {
        Rc::clone(&self.entries.borrow()[term.0].1)
    }

    pub fn as_truth(&self, term: Term) -> Option<bool> {
        if let Node::Truth(truth) = self.node(term) { Some(truth) } else { None }
    }

    pub fn as_number(&self, term: Term) -> Option<BigInt> {
        (self.node(term) == Node::Number).then(|| self.interval(term).min.clone())
    }

    pub fn as_index(&self, term: Term) -> Option<usize> {
        self.as_number(term)?.try_into().ok()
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

    pub(super) fn intern(&self, node: Node, interval: Interval) -> Term {
        let is_settled = !node.is_boolean() && interval.min == interval.max;
        let entry = (if is_settled { Node::Number } else { node }, Rc::new(interval));
        *self.known.borrow_mut().entry(entry).or_insert_with_key(|entry| {
            let mut entries = self.entries.borrow_mut();
            entries.push(entry.clone());
            Term(entries.len() - 1)
        })
    }
}
