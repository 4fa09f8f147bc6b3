//! Makes truth values, and folds those that are plain to see.

use num_bigint::BigInt;

use super::arithmetic::Op;
use super::interval::{Interval, Width};
use super::store::{Node, Term, Terms};

impl Terms {
    pub fn not(&self, a: Term) -> Term {
        match self.node(a) {
            Node::Truth(truth) => (!truth).into(),
            Node::Not(inner) => inner,
            _ => self.boolean(Node::Not(a)),
        }
    }

    pub fn and(&self, a: Term, b: Term) -> Term {
        match (self.node(a), self.node(b)) {
            (Node::Truth(true), _) | (_, Node::Truth(false)) => b,
            (_, Node::Truth(true)) | (Node::Truth(false), _) => a,
            (left, right) if left == Node::Not(b) || right == Node::Not(a) => Term::FALSE,
            _ if a == b => a,
            _ => self.boolean(Node::And(a, b)),
        }
    }

    pub fn and_not(&self, a: Term, b: Term) -> Term {
        self.and(a, self.not(b))
    }

    pub fn or(&self, a: Term, b: Term) -> Term {
        match (a, b) {
            (Term::FALSE, other) | (other, Term::FALSE) => other,
            _ => self.not(self.and_not(self.not(a), b)),
        }
    }

    pub fn all(&self, terms: impl IntoIterator<Item = Term>) -> Term {
        terms.into_iter().fold(Term::TRUE, |all, term| self.and(all, term))
    }

    pub fn any(&self, terms: impl IntoIterator<Item = Term>) -> Term {
        terms.into_iter().fold(Term::FALSE, |any, term| self.or(any, term))
    }

    pub fn less(&self, a: Term, b: Term) -> Term {
        if let Some((a, b)) = self.as_int(a).zip(self.as_int(b)) {
            return (a < b).into();
        }
        let (left, right) = (self.interval(a), self.interval(b));
        if a == b || left.min >= right.max {
            Term::FALSE
        } else if left.max < right.min {
            Term::TRUE
        } else if let Some((a, b)) = self.as_bit(a).zip(self.as_bit(b)) {
            self.and_not(b, a)
        } else {
            self.boolean(Node::Less(a, b))
        }
    }

    /// Of two integers or of two truth values.
    pub fn equal(&self, a: Term, b: Term) -> Term {
        if a == b || (self.is_number(a) && self.is_number(b)) {
            return (a == b).into();
        }
        let (a, b) = self.ordered(a, b);
        let (left, right) = (self.interval(a), self.interval(b));
        match self.node(a) {
            node if node.is_boolean() => self.choose(a, b, self.not(b)),
            _ if left.max < right.min || right.max < left.min => Term::FALSE,
            // So the test of an enum's variant turns back into the condition that chose it.
            Node::Choose(condition, yes, no)
                if self.is_number(b)
                    && [yes, no]
                        .iter()
                        .any(|&it| self.is_number(it) || !self.interval(it).covers(&right)) =>
            {
                self.choose(condition, self.equal(yes, b), self.equal(no, b))
            }
            Node::Binary(Op::Add, inner, offset) if self.is_number(b) && self.is_number(offset) => {
                self.equal(inner, self.binary(Op::Sub, b, offset))
            }
            Node::Binary(Op::Mul, inner, factor) if self.is_number(b) && self.is_number(factor) => {
                let is_multiple = self.binary(Op::Rem, b, factor) == Term::ZERO;
                self.and(is_multiple.into(), self.equal(inner, self.binary(Op::Div, b, factor)))
            }
            _ => match self.as_bit(a).zip(self.as_bit(b)) {
                Some((a, b)) => self.equal(a, b),
                None => self.boolean(Node::Equal(a, b)),
            },
        }
    }

    pub fn is(&self, a: Term, number: impl Into<BigInt>) -> Term {
        self.equal(a, self.number(number))
    }

    pub fn between(&self, a: Term, min: Term, max: Term) -> Term {
        self.not(self.or(self.less(a, min), self.less(max, a)))
    }

    pub fn within(&self, a: Term, interval: &Interval) -> Term {
        self.between(a, self.number(interval.min.clone()), self.number(interval.max.clone()))
    }

    /// That it is a value of the type.
    pub fn fits(&self, a: Term, width: Width) -> Term {
        if width.holds(self.width(a)) { Term::TRUE } else { self.within(a, &width.interval()) }
    }

    /// 1 where the condition holds, and 0 elsewhere.
    pub fn bit(&self, condition: Term) -> Term {
        self.choose(condition, Term::ONE, Term::ZERO)
    }

    /// The condition that [`bit`](Self::bit) would make this of.
    pub(super) fn as_bit(&self, a: Term) -> Option<Term> {
        match (a, self.node(a)) {
            (Term::ZERO, _) => Some(Term::FALSE),
            (Term::ONE, _) => Some(Term::TRUE),
            (_, Node::Choose(condition, Term::ONE, Term::ZERO)) => Some(condition),
            (_, Node::Choose(condition, Term::ZERO, Term::ONE)) => Some(self.not(condition)),
            _ => None,
        }
    }
}
