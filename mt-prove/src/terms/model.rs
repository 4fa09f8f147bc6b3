//! Values for the variables, and so for every term.

use std::cell::RefCell;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::store::{Node, Term, Terms};

/// A variable that it does not name is as near to zero as it can be.
#[derive(Clone)]
pub(crate) struct Model<'a> {
    terms: &'a Terms,
    values: RefCell<FxHashMap<Term, BigInt>>,
}

impl<'a> Model<'a> {
    pub fn new(terms: &'a Terms, variables: impl IntoIterator<Item = (Term, BigInt)>) -> Self {
        Self { terms, values: RefCell::new(variables.into_iter().collect()) }
    }

    /// The same, but for one variable.
    #[must_use]
    pub fn with(&self, variable: Term, value: BigInt) -> Self {
        let mut values = self.values.borrow().clone();
        values.retain(|&term, _| matches!(self.terms.node(term), Node::Variable(_)));
        Self::new(self.terms, values.into_iter().chain([(variable, value)]))
    }

    pub fn holds(&self, term: Term) -> bool {
        self.value(term) != BigInt::ZERO
    }

    pub fn index(&self, term: Term) -> usize {
        self.value(term).try_into().unwrap_or(usize::MAX)
    }

    pub fn value(&self, term: Term) -> BigInt {
        if let Some(value) = self.values.borrow().get(&term) {
            return value.clone();
        }
        let interval = self.terms.interval(term);
        let value = match self.terms.node(term) {
            Node::Truth(truth) => truth.into(),
            Node::Not(a) => (!self.holds(a)).into(),
            Node::And(a, b) => (self.holds(a) && self.holds(b)).into(),
            Node::Less(a, b) => (self.value(a) < self.value(b)).into(),
            Node::Equal(a, b) => (self.value(a) == self.value(b)).into(),
            Node::Number | Node::Variable(_) => return interval.nearest(&BigInt::ZERO),
            Node::Choose(condition, yes, no) => {
                self.value(if self.holds(condition) { yes } else { no })
            }
            Node::Binary(op, a, b) => op.apply(&self.value(a), &self.value(b)),
            Node::Wrap(a) => interval.wrap(&self.value(a)),
            Node::Checked(a) => interval.nearest(&self.value(a)),
        };
        self.values.borrow_mut().insert(term, value.clone());
        value
    }
}
