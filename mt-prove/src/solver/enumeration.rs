//! Tries every value of a few narrow variables.
//!
//! A chain of divisions on two bytes, as in Euclid's algorithm, keeps z3 busy for far longer than
//! its 65,536 cases take.

use std::collections::HashMap;
use std::time::Instant;

use super::outcome::Outcome;
use crate::terms::{Model, Node, Op, Term, Terms};

/// The most cases times terms.
const MAX_WORK: u128 = 100_000_000;

/// No operation on values of this many bits overflows an `i128` before it is confined again.
const MAX_BITS: u64 = 100;

/// A term, with its operands as positions among the steps.
struct Step {
    node: Node,
    operands: [usize; 3],
    min: i128,
    max: i128,
}

/// `None` if there are too many cases.
pub(super) fn enumerate(terms: &Terms, formula: Term, deadline: Instant) -> Option<Outcome<'_>> {
    let parts: Vec<Term> = terms.parts(formula).into_iter().collect();
    let positions: HashMap<Term, usize> = parts.iter().copied().zip(0..).collect();
    let steps = parts.iter().map(|&term| {
        let (node, interval) = (terms.node(term), terms.interval(term));
        let mut operands = node.operands().map(|operand| positions[&operand]);
        let operands = std::array::from_fn(|_| operands.next().unwrap_or(0));
        let (min, max) = ((&interval.min).try_into().ok()?, (&interval.max).try_into().ok()?);
        (interval.bits() <= MAX_BITS).then_some(Step { node, operands, min, max })
    });
    let steps: Vec<Step> = steps.collect::<Option<_>>()?;
    let variables: Vec<usize> = terms.variables(formula).iter().map(|it| positions[it]).collect();
    let counts = variables.iter().map(|&at| steps[at].max.abs_diff(steps[at].min) + 1);
    let mut factors = counts.chain([steps.len() as u128]);
    factors.try_fold(1, u128::checked_mul).filter(|&work| work <= MAX_WORK)?;

    let mut values: Vec<i128> = steps.iter().map(|step| step.min).collect();
    while Instant::now() < deadline {
        for (at, step) in steps.iter().enumerate() {
            values[at] = step.value(&values, at);
        }
        if values.last() == Some(&1) {
            let found = variables.iter().map(|&at| (parts[at], values[at].into()));
            return Some(Outcome::Possible(Model::new(terms, found)));
        }
        let Some(next) = variables.iter().position(|&at| values[at] < steps[at].max) else {
            return Some(Outcome::Impossible);
        };
        variables[..next].iter().for_each(|&at| values[at] = steps[at].min);
        values[variables[next]] += 1;
    }
    Some(Outcome::OutOfTime)
}

impl Step {
    fn value(&self, values: &[i128], own: usize) -> i128 {
        let (a, b) = (values[self.operands[0]], values[self.operands[1]]);
        match self.node {
            Node::Truth(truth) => truth.into(),
            Node::Not(_) => 1 - a,
            Node::Less(..) => (a < b).into(),
            Node::Equal(..) => (a == b).into(),
            Node::Number | Node::Variable(_) => values[own],
            Node::Choose(..) if a == 1 => b,
            Node::Choose(..) => values[self.operands[2]],
            Node::Wrap(_) => (a - self.min).rem_euclid(self.max - self.min + 1) + self.min,
            Node::Checked(_) => a.clamp(self.min, self.max),
            Node::And(..) | Node::Binary(Op::And, ..) => a & b,
            Node::Binary(Op::Or, ..) => a | b,
            Node::Binary(Op::Xor, ..) => a ^ b,
            Node::Binary(Op::Add, ..) => a + b,
            Node::Binary(Op::Sub, ..) => a - b,
            Node::Binary(Op::Mul, ..) => a * b,
            Node::Binary(Op::Div, ..) => a.checked_div(b).unwrap_or(0),
            Node::Binary(Op::Rem, ..) => a.checked_rem(b).unwrap_or(0),
            Node::Binary(Op::Shl, ..) => a << b.min(127),
            Node::Binary(Op::Shr, ..) => a >> b.min(127),
        }
    }
}
