//! Makes integers, and folds those whose value is plain to see.

use num_bigint::BigInt;

use super::arithmetic::Op;
use super::interval::{Interval, Width};
use super::store::{Node, Term, Terms, Variable};

impl Terms {
    pub fn number(&self, value: impl Into<BigInt>) -> Term {
        let value = value.into();
        self.intern(Node::Number, Interval::new(value.clone(), value))
    }

    pub fn variable(&self, variable: Variable, interval: Interval) -> Term {
        self.intern(Node::Variable(variable), interval)
    }

    /// Between two integers or two truth values.
    pub fn choose(&self, condition: Term, yes: Term, no: Term) -> Term {
        match (self.node(condition), self.node(yes), self.node(no)) {
            _ if yes == no => yes,
            (Node::Truth(true), ..) => yes,
            (Node::Truth(false), ..) => no,
            (Node::Not(opposite), ..) => self.choose(opposite, no, yes),
            (_, Node::Truth(true), _) => self.or(condition, no),
            (_, _, Node::Truth(true)) => self.or(self.not(condition), yes),
            (_, node, _) if node.is_boolean() => {
                self.or(self.and(condition, yes), self.and(self.not(condition), no))
            }
            (_, Node::Choose(same, yes, _), _) if same == condition => self.choose(same, yes, no),
            (_, _, Node::Choose(same, _, no)) if same == condition => self.choose(same, yes, no),
            _ => match self.as_bit(yes).zip(self.as_bit(no)) {
                Some((a, b)) if !(self.is_number(yes) && self.is_number(no)) => {
                    self.bit(self.choose(condition, a, b))
                }
                _ => self.choose_integer(condition, yes, no),
            },
        }
    }

    fn choose_integer(&self, condition: Term, yes: Term, no: Term) -> Term {
        let interval = self.interval(yes).hull(&self.interval(no));
        // A total that grows in branches stays a sum, whose terms a solver can reorder.
        let (ours, theirs) = (self.as_sums(yes), self.as_sums(no));
        let mut pairs = ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b)));
        let Some((&(base, a), &(_, b))) = pairs.find(|(a, b)| a.0 == b.0) else {
            return self.intern(Node::Choose(condition, yes, no), interval);
        };
        self.checked(self.add(base, self.choose(condition, a, b)), &interval)
    }

    pub fn add(&self, a: Term, b: Term) -> Term {
        self.binary(Op::Add, a, b)
    }

    pub fn binary(&self, op: Op, a: Term, b: Term) -> Term {
        let small = self.as_int(a).zip(self.as_int(b));
        if let Some(result) = small.and_then(|(a, b)| op.apply_small(a, b)) {
            return self.int(result);
        }
        let (a, b) = if op.commutes() { self.ordered(a, b) } else { (a, b) };
        self.simplified(op, a, b).unwrap_or_else(|| {
            self.intern(Node::Binary(op, a, b), op.interval(&self.interval(a), &self.interval(b)))
        })
    }

    fn simplified(&self, op: Op, a: Term, b: Term) -> Option<Term> {
        let bits = || self.as_bit(a).zip(self.as_bit(b));
        Some(match (op, self.node(a), self.as_int(b)) {
            (_, Node::Number, _) if self.is_number(b) => return None,
            (Op::Add | Op::Sub | Op::Or | Op::Xor | Op::Shl | Op::Shr, _, Some(0))
            | (Op::Mul | Op::Div, _, Some(1))
            | (Op::And, _, Some(-1)) => a,
            (Op::Sub | Op::Xor, ..) if a == b => Term::ZERO,
            (Op::Sub, _, Some(_)) => self.add(a, self.binary(Op::Sub, Term::ZERO, b)),
            (Op::Xor, _, Some(-1)) => self.binary(Op::Sub, b, a),
            (Op::Add, Node::Binary(Op::Add, inner, first), Some(_)) if self.is_number(first) => {
                self.add(inner, self.add(first, b))
            }
            (Op::Add, Node::Binary(Op::Sub, first, inner), Some(_)) if self.is_number(first) => {
                self.binary(Op::Sub, self.add(first, b), inner)
            }
            (Op::And | Op::Or | Op::Xor, ..) if bits().is_some() => {
                let (a, b) = bits()?;
                self.bit(match op {
                    Op::And => self.and(a, b),
                    Op::Or => self.or(a, b),
                    _ => self.not(self.equal(a, b)),
                })
            }
            (Op::And, _, Some(mask)) => self.masked(a, mask)?,
            (Op::Rem, _, Some(1..)) if !self.width(a).is_signed => {
                self.number(self.remainder(a, &self.as_number(b)?)?)
            }
            (Op::Or | Op::Xor, ..) if self.is_above(a, b) || self.is_above(b, a) => self.add(a, b),
            _ => return None,
        })
    }

    /// `a & mask`, where no operation on bits is needed for it.
    fn masked(&self, a: Term, mask: i128) -> Option<Term> {
        if mask < 0 {
            let zeros = self.int(mask.trailing_zeros().into());
            return (mask.leading_ones() + mask.trailing_zeros() == i128::BITS)
                .then(|| self.binary(Op::Shl, self.binary(Op::Shr, a, zeros), zeros));
        } else if mask.leading_zeros() + mask.trailing_ones() != i128::BITS {
            return None;
        }
        let mask = BigInt::from(mask);
        if let Some(remainder) = self.remainder(a, &(&mask + 1u8)) {
            return Some(self.number(remainder));
        }
        let Interval { min, max } = &*self.interval(a);
        let start = min - (min & &mask);
        (*max <= &start + mask).then(|| self.binary(Op::Sub, a, self.number(start)))
    }

    /// Whether `high` has no bit set that `low` can have.
    fn is_above(&self, high: Term, low: Term) -> bool {
        let Width { bits, is_signed } = self.width(low);
        !is_signed && self.remainder(high, &(BigInt::from(1) << bits)) == Some(BigInt::ZERO)
    }

    /// The value of the type that is congruent to `a`.
    pub fn wrap(&self, a: Term, width: Width) -> Term {
        if width.holds(self.width(a)) {
            return a;
        }
        if let Some(&known) = self.wrapped.borrow().get(&(a, width)) {
            return known;
        }
        let (own, range) = (self.interval(a), width.interval());
        let shift = range.wrap(&own.min) - &own.min;
        let wrapped = match self.node(a) {
            _ if &own.max + &shift <= range.max => self.add(a, self.number(shift)),
            Node::Wrap(inner) if self.width(a).bits >= width.bits => self.wrap(inner, width),
            // A constant does not say whether it is signed.
            Node::Choose(condition, yes, no) => {
                self.choose(condition, self.wrap(yes, width), self.wrap(no, width))
            }
            _ => self.intern(Node::Wrap(a), range),
        };
        self.wrapped.borrow_mut().insert((a, width), wrapped);
        wrapped
    }

    /// See [`Node::Checked`].
    pub fn checked(&self, a: Term, interval: &Interval) -> Term {
        let own = self.interval(a);
        if interval.covers(&own) {
            return a;
        }
        let common = Interval::new(interval.nearest(&own.min), interval.nearest(&own.max));
        self.intern(Node::Checked(a), common)
    }

    /// The ways to see a term as something that is no number, plus something.
    fn as_sums(&self, term: Term) -> Vec<(Term, Term)> {
        let mut sums = vec![(term, Term::ZERO)];
        match self.node(term) {
            Node::Checked(inner) => sums.extend(self.as_sums(inner)),
            Node::Binary(Op::Add, a, b) => sums.extend([(a, b), (b, a)]),
            Node::Binary(Op::Sub, a, b) => sums.push((a, self.binary(Op::Sub, Term::ZERO, b))),
            _ => {}
        }
        sums.retain(|&(base, _)| !self.is_number(base));
        sums
    }

    /// One order for the operands of a commutative operation, with a number last.
    pub(super) fn ordered(&self, a: Term, b: Term) -> (Term, Term) {
        let rank = |term| (self.is_number(term), term);
        if rank(a) <= rank(b) { (a, b) } else { (b, a) }
    }
}
