//! The facts of one path, and what they say about a term.

use super::abstraction::Abstraction;
use super::diagrams::Facts;
use crate::terms::{Interval, Node, Term, Terms, Width};

#[derive(Clone, Copy)]
pub(crate) struct Known<'a> {
    pub terms: &'a Terms,
    abstraction: &'a Abstraction<'a>,
    facts: Facts,
}

impl<'a> Known<'a> {
    pub fn nothing(abstraction: &'a Abstraction<'a>) -> Self {
        Self { terms: abstraction.terms, abstraction, facts: Facts::TRUE }
    }

    #[must_use]
    pub fn and(self, condition: Term) -> Self {
        match condition {
            Term::TRUE => self,
            _ => Self { facts: self.abstraction.and(self.facts, condition), ..self },
        }
    }

    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self { facts: self.abstraction.or(self.facts, other.facts), ..self }
    }

    /// The value of the condition, if it can have only one.
    pub fn decide(self, condition: Term) -> Option<bool> {
        self.terms.as_truth(condition).or_else(|| self.abstraction.decide(self.facts, condition))
    }

    pub fn allows(self, condition: Term) -> bool {
        self.decide(condition) != Some(false)
    }

    pub fn implies(self, condition: Term) -> bool {
        self.decide(condition) == Some(true)
    }

    /// Whether the condition holds on every path.
    pub fn is_valid(self, condition: Term) -> bool {
        Self::nothing(self.abstraction).implies(condition)
    }

    /// The numbers that the term may be, if they are few.
    pub fn values(self, term: Term) -> Option<Vec<Term>> {
        match self.terms.is_number(term) {
            true => Some(vec![term]),
            false => self.abstraction.values(self.facts, term),
        }
    }

    /// The least and the greatest value that the term may have.
    pub fn hull(self, term: Term) -> Interval {
        let own = |term| Interval::clone(&self.terms.interval(term));
        let values = self.values(term).into_iter().flatten().map(own);
        values.reduce(|a, b| a.hull(&b)).unwrap_or_else(|| own(term))
    }

    /// An equal term, without the choices at its root that are already made.
    pub fn settle(self, term: Term) -> Term {
        match self.terms.node(term) {
            Node::Number | Node::Truth(_) | Node::Variable(_) => term,
            Node::Choose(condition, yes, no) => match self.decide(condition) {
                Some(holds) => self.settle(if holds { yes } else { no }),
                None => self.only_value(term),
            },
            node if node.is_boolean() => self.decide(term).map_or(term, Term::from),
            _ => self.only_value(term),
        }
    }

    fn only_value(self, term: Term) -> Term {
        self.abstraction.only_value(self.facts, term).unwrap_or(term)
    }

    /// The value of the type that is congruent to the term.
    pub fn view(self, term: Term, width: Width) -> Term {
        self.narrowed(term, width).unwrap_or_else(|| self.terms.wrap(term, width))
    }

    /// An equal term whose interval fits the type, if a check has shown that its value does.
    pub fn narrowed(self, term: Term, width: Width) -> Option<Term> {
        if width.holds(self.terms.width(term)) {
            return Some(term);
        }
        let is_checked = !self.terms.is_number(term) && self.implies(self.terms.fits(term, width));
        is_checked.then(|| self.terms.checked(term, &width.interval()))
    }
}
