//! Writes terms in the theory of bit vectors. Each is just wide enough for its interval.

use std::cmp::Ordering;

use easy_smt::{Context, SExpr};
use num_bigint::BigInt;

use super::encoding::{Encoding, apply, symbol};
use crate::terms::{Interval, Op, Term, Terms, Width};

pub(super) struct BitVectors<'a> {
    pub smt: &'a Context,
    pub terms: &'a Terms,
}

impl BitVectors<'_> {
    fn indexed<const N: usize>(&self, name: &str, indices: [u64; N]) -> SExpr {
        let indices = indices.map(|index| self.smt.numeral(index));
        self.smt
            .list([self.smt.atom("_"), self.smt.atom(name)].into_iter().chain(indices).collect())
    }

    fn literal(&self, value: &BigInt, like: &Interval) -> SExpr {
        let pattern = Width::unsigned(like.width().bits).interval().wrap(value);
        self.indexed(&format!("bv{pattern}"), [like.bits()])
    }

    fn resize(&self, vector: SExpr, from: &Interval, to: &Interval) -> SExpr {
        let (old, new) = (from.bits(), to.bits());
        let function = match new.cmp(&old) {
            Ordering::Equal => return vector,
            Ordering::Less => self.indexed("extract", [new - 1, 0]),
            Ordering::Greater if from.is_signed() => self.indexed("sign_extend", [new - old]),
            Ordering::Greater => self.indexed("zero_extend", [new - old]),
        };
        self.smt.list(vec![function, vector])
    }

    /// The term at the width of `like`, without its upper bits if that is narrower.
    fn operand(&self, term: Term, like: &Interval) -> SExpr {
        self.resize(symbol(self.smt, term), &self.terms.interval(term), like)
    }

    fn hull(&self, a: Term, b: Term) -> Interval {
        self.terms.interval(a).hull(&self.terms.interval(b))
    }
}

impl Encoding for BitVectors<'_> {
    const TACTIC: &'static str = "qfbv";

    fn sort(&self, variable: Term) -> SExpr {
        self.indexed("BitVec", [self.terms.interval(variable).bits()])
    }

    fn number(&self, term: Term) -> SExpr {
        let interval = self.terms.interval(term);
        self.literal(&interval.min, &interval)
    }

    fn less(&self, a: Term, b: Term) -> SExpr {
        let both = self.hull(a, b);
        let function = if both.is_signed() { "bvslt" } else { "bvult" };
        apply(self.smt, function, [a, b].map(|term| self.operand(term, &both)))
    }

    fn equal(&self, a: Term, b: Term) -> SExpr {
        let both = self.hull(a, b);
        self.smt.eq(self.operand(a, &both), self.operand(b, &both))
    }

    fn choose(&self, term: Term, condition: Term, yes: Term, no: Term) -> SExpr {
        let own = self.terms.interval(term);
        self.smt.ite(symbol(self.smt, condition), self.operand(yes, &own), self.operand(no, &own))
    }

    fn binary(&self, term: Term, op: Op, a: Term, b: Term) -> SExpr {
        let (smt, own) = (self.smt, self.terms.interval(term));
        // The lower bits of a sum or a product need only the lower bits of the operands.
        let wide = match op {
            Op::Div | Op::Rem | Op::Shl | Op::Shr => self.hull(a, b).hull(&own),
            _ => (*own).clone(),
        };
        let function = match (op, wide.is_signed()) {
            (Op::Add, _) => "bvadd",
            (Op::Sub, _) => "bvsub",
            (Op::Mul, _) => "bvmul",
            (Op::Div, true) => "bvsdiv",
            (Op::Div, false) => "bvudiv",
            (Op::Rem, true) => "bvsrem",
            (Op::Rem, false) => "bvurem",
            (Op::And, _) => "bvand",
            (Op::Or, _) => "bvor",
            (Op::Xor, _) => "bvxor",
            (Op::Shl, _) => "bvshl",
            (Op::Shr, true) => "bvashr",
            (Op::Shr, false) => "bvlshr",
        };
        let (left, right) = (self.operand(a, &wide), self.operand(b, &wide));
        let mut result = apply(smt, function, [left, right]);
        if matches!(op, Op::Div | Op::Rem) && self.terms.interval(b).contains(&BigInt::ZERO) {
            let zero = self.literal(&BigInt::ZERO, &wide);
            result = smt.ite(smt.eq(right, zero), zero, result);
        }
        self.resize(result, &wide, &own)
    }

    fn wrap(&self, term: Term, a: Term) -> SExpr {
        self.operand(a, &self.terms.interval(term))
    }

    fn checked(&self, term: Term, a: Term) -> SExpr {
        let (smt, own, both) = (self.smt, self.terms.interval(term), self.hull(term, a));
        let (below, above) = if both.is_signed() { ("bvslt", "bvsgt") } else { ("bvult", "bvugt") };
        let ends = [(below, &own.min, &both.min), (above, &own.max, &both.max)];
        let passable = ends.into_iter().filter(|(_, end, reach)| end != reach);
        passable.fold(self.operand(a, &own), |within, (beyond, end, _)| {
            let is_beyond = apply(smt, beyond, [self.operand(a, &both), self.literal(end, &both)]);
            smt.ite(is_beyond, self.literal(end, &own), within)
        })
    }

    fn confine(&self, variable: Term) -> SExpr {
        let (smt, interval) = (self.smt, self.terms.interval(variable));
        let function = if interval.is_signed() { "bvsle" } else { "bvule" };
        let [min, max] = [&interval.min, &interval.max].map(|end| self.literal(end, &interval));
        let variable = symbol(smt, variable);
        smt.and(apply(smt, function, [min, variable]), apply(smt, function, [variable, max]))
    }

    fn read(&self, variable: Term, value: SExpr) -> Option<BigInt> {
        let (radix, digits) = match self.smt.get_atom(value)?.split_at_checked(2)? {
            ("#x", digits) => (16, digits),
            ("#b", digits) => (2, digits),
            _ => return None,
        };
        let interval = self.terms.interval(variable);
        let pattern = BigInt::parse_bytes(digits.as_bytes(), radix)?;
        Some(interval.width().interval().wrap(&pattern))
    }
}
