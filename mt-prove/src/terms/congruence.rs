//! The step between the values that a term can have, as between the offsets of an array's items.

use num_bigint::BigInt;
use num_integer::Integer;

use super::arithmetic::Op;
use super::store::{Congruence, Node, Term, Terms};

impl Terms {
    pub fn congruence(&self, term: Term) -> Congruence {
        if let Some(known) = self.congruences.borrow().get(&term) {
            return known.clone();
        }
        let of = |term| self.congruence(term);
        let (step, offset) = match self.node(term) {
            Node::Number => (BigInt::ZERO, self.interval(term).min.clone()),
            Node::Checked(a) => (of(a).step, of(a).offset),
            Node::Wrap(a) => (of(a).step.gcd(&self.interval(term).count()), of(a).offset),
            Node::Choose(_, a, b) => {
                let (a, b) = (of(a), of(b));
                (a.step.gcd(&b.step).gcd(&(&a.offset - b.offset)), a.offset)
            }
            Node::Binary(op @ (Op::Add | Op::Sub), a, b) => {
                let (a, b) = (of(a), of(b));
                (a.step.gcd(&b.step), op.apply(&a.offset, &b.offset))
            }
            Node::Binary(op @ (Op::Mul | Op::Shl), a, b) if self.is_number(b) => {
                let (a, b) = (of(a), of(b).offset);
                (op.apply(&a.step, &b).gcd(&BigInt::ZERO), op.apply(&a.offset, &b))
            }
            _ => (1.into(), BigInt::ZERO),
        };
        let congruence = Congruence { step, offset };
        self.congruences.borrow_mut().insert(term, congruence.clone());
        congruence
    }

    /// What all its values are congruent to, if they agree.
    pub(super) fn remainder(&self, term: Term, modulus: &BigInt) -> Option<BigInt> {
        let Congruence { step, offset } = self.congruence(term);
        step.is_multiple_of(modulus).then(|| offset.mod_floor(modulus))
    }

    /// The numbers from `min` to `max` that its interval and its step allow, in order.
    pub fn candidates(&self, term: Term, min: i128, max: i128) -> impl Iterator<Item = i128> {
        let (interval, Congruence { step, offset }) = (self.interval(term), self.congruence(term));
        let step = step.max(1.into());
        let (min, max) =
            (interval.min.clone().max(min.into()), interval.max.clone().min(max.into()));
        let first = &min + (offset - &min).mod_floor(&step);
        std::iter::successors(Some(first), move |value| Some(value + &step))
            .take_while(move |value| *value <= max)
            .map(|value| value.try_into().expect("it lies between two such numbers"))
    }
}
