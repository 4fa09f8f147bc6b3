//! What the theories have in common.

use easy_smt::{Context, SExpr};
use num_bigint::BigInt;

use crate::terms::{Op, Term};

/// How a theory writes integers.
pub(super) trait Encoding {
    const TACTIC: &str;

    fn sort(&self, variable: Term) -> SExpr;
    fn number(&self, term: Term) -> SExpr;
    fn less(&self, a: Term, b: Term) -> SExpr;
    fn equal(&self, a: Term, b: Term) -> SExpr;
    fn choose(&self, term: Term, condition: Term, yes: Term, no: Term) -> SExpr;
    fn binary(&self, term: Term, op: Op, a: Term, b: Term) -> SExpr;
    fn wrap(&self, term: Term, a: Term) -> SExpr;
    /// See [`Node::Checked`](crate::terms::Node::Checked).
    fn checked(&self, term: Term, a: Term) -> SExpr;
    /// That the variable is within its interval.
    fn confine(&self, variable: Term) -> SExpr;
    fn read(&self, variable: Term, value: SExpr) -> Option<BigInt>;
}

pub(super) fn symbol(smt: &Context, term: Term) -> SExpr {
    smt.atom(format!("t{}", term.index()))
}

pub(super) fn apply<const N: usize>(smt: &Context, function: &str, operands: [SExpr; N]) -> SExpr {
    smt.list([smt.atom(function)].into_iter().chain(operands).collect())
}
