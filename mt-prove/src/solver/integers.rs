//! Writes terms in the theory of integers.

use easy_smt::{Context, SExpr};
use num_bigint::BigInt;

use super::encoding::{Encoding, apply, symbol};
use crate::terms::{Node, Op, Term, Terms};

pub(super) struct Integers<'a> {
    pub smt: &'a Context,
    pub terms: &'a Terms,
}

impl Integers<'_> {
    pub fn expresses(terms: &Terms, formula: Term) -> bool {
        terms.parts(formula).into_iter().all(|term| match terms.node(term) {
            Node::Binary(op @ (Op::And | Op::Or | Op::Xor | Op::Shl | Op::Shr), _, b) => {
                power_of_two(terms, op, b).is_some()
            }
            _ => true,
        })
    }

    fn literal(&self, value: &BigInt) -> SExpr {
        let magnitude = self.smt.atom(value.magnitude().to_string());
        if *value < BigInt::ZERO { self.smt.negate(magnitude) } else { magnitude }
    }

    /// SMT-LIB's division is Rust's for a dividend that is not negative.
    fn truncating(&self, function: &str, a: Term, b: Term) -> SExpr {
        let (smt, zero) = (self.smt, self.smt.numeral(0));
        let (dividend, divisor) = (symbol(smt, a), symbol(smt, b));
        let mut result = apply(smt, function, [dividend, divisor]);
        if self.terms.interval(a).is_signed() {
            let mirrored = smt.negate(apply(smt, function, [smt.negate(dividend), divisor]));
            result = smt.ite(smt.lt(dividend, zero), mirrored, result);
        }
        if self.terms.interval(b).contains(&BigInt::ZERO) {
            result = smt.ite(smt.eq(divisor, zero), zero, result);
        }
        result
    }
}

/// The factor, divisor or modulus that an operation on bits with the operand `b` comes down to.
fn power_of_two(terms: &Terms, op: Op, b: Term) -> Option<BigInt> {
    let b = terms.as_number(b)?;
    match op {
        Op::Shl | Op::Shr => Some(Op::Shl.apply(&1.into(), &b)),
        Op::And => Some(b + 1u8).filter(|m| *m > BigInt::ZERO && m.magnitude().count_ones() == 1),
        _ => None,
    }
}

impl Encoding for Integers<'_> {
    const TACTIC: &'static str = "(then simplify smt)";

    fn sort(&self, _: Term) -> SExpr {
        self.smt.int_sort()
    }

    fn number(&self, term: Term) -> SExpr {
        self.literal(&self.terms.interval(term).min)
    }

    fn less(&self, a: Term, b: Term) -> SExpr {
        self.smt.lt(symbol(self.smt, a), symbol(self.smt, b))
    }

    fn equal(&self, a: Term, b: Term) -> SExpr {
        self.smt.eq(symbol(self.smt, a), symbol(self.smt, b))
    }

    fn choose(&self, _: Term, condition: Term, yes: Term, no: Term) -> SExpr {
        apply(self.smt, "ite", [condition, yes, no].map(|term| symbol(self.smt, term)))
    }

    fn binary(&self, _: Term, op: Op, a: Term, b: Term) -> SExpr {
        let function = match op {
            Op::Div => return self.truncating("div", a, b),
            Op::Rem => return self.truncating("mod", a, b),
            Op::Add => "+",
            Op::Sub => "-",
            Op::Mul | Op::Shl => "*",
            Op::Shr => "div",
            Op::And => "mod",
            Op::Or | Op::Xor => unreachable!("the theory does not express this formula"),
        };
        let power = power_of_two(self.terms, op, b).map(|power| self.literal(&power));
        apply(self.smt, function, [symbol(self.smt, a), power.unwrap_or(symbol(self.smt, b))])
    }

    fn wrap(&self, term: Term, a: Term) -> SExpr {
        let (smt, interval) = (self.smt, self.terms.interval(term));
        let (min, count) = (self.literal(&interval.min), self.literal(&interval.count()));
        smt.plus(apply(smt, "mod", [smt.sub(symbol(smt, a), min), count]), min)
    }

    fn checked(&self, term: Term, a: Term) -> SExpr {
        let (smt, own, operand) = (self.smt, self.terms.interval(term), self.terms.interval(a));
        let ends = [("<", &own.min, &operand.min), (">", &own.max, &operand.max)];
        let passable = ends.into_iter().filter(|(_, end, reach)| end != reach);
        passable.fold(symbol(smt, a), |within, (beyond, end, _)| {
            let end = self.literal(end);
            smt.ite(apply(smt, beyond, [symbol(smt, a), end]), end, within)
        })
    }

    fn confine(&self, variable: Term) -> SExpr {
        let interval = self.terms.interval(variable);
        let (min, max) = (self.literal(&interval.min), self.literal(&interval.max));
        apply(self.smt, "<=", [min, symbol(self.smt, variable), max])
    }

    fn read(&self, _: Term, value: SExpr) -> Option<BigInt> {
        let magnitude = |atom| self.smt.get_atom(atom)?.parse::<BigInt>().ok();
        match self.smt.get_list(value) {
            Some(&[_minus, atom]) => Some(-magnitude(atom)?),
            _ => magnitude(value),
        }
    }
}
