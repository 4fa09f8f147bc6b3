//! A term that is laid out for being evaluated again and again.

use rustc_hash::FxHashMap;

use crate::terms::{Node, Term, Terms};

/// No operation on values of this many bits overflows an `i128` before it is confined again.
const MAX_BITS: u64 = 100;

pub(crate) struct Circuit {
    positions: FxHashMap<Term, usize>,
    steps: Vec<Step>,
    values: Vec<i128>,
}

/// A term, with its operands as positions among the steps.
struct Step {
    node: Node,
    operands: [usize; 3],
    min: i128,
    max: i128,
}

impl Circuit {
    /// `None` if its numbers are too wide.
    pub fn new(terms: &Terms, root: Term) -> Option<Self> {
        let parts = terms.parts(root);
        let positions: FxHashMap<Term, usize> = parts.iter().copied().zip(0..).collect();
        let steps = parts.iter().map(|&term| {
            let (node, interval) = (terms.node(term), terms.interval(term));
            let mut operands = node.operands().map(|operand| positions[&operand]);
            let operands = std::array::from_fn(|_| operands.next().unwrap_or(0));
            let (min, max) = ((&interval.min).try_into().ok()?, (&interval.max).try_into().ok()?);
            (interval.bits() <= MAX_BITS).then_some(Step { node, operands, min, max })
        });
        let steps: Vec<Step> = steps.collect::<Option<_>>()?;
        Some(Self { positions, values: steps.iter().map(|step| step.min).collect(), steps })
    }

    pub fn set(&mut self, variable: Term, value: i128) {
        if let Some(&position) = self.positions.get(&variable) {
            self.values[position] = value;
        }
    }

    pub fn evaluate(&mut self) -> i128 {
        for (at, step) in self.steps.iter().enumerate() {
            self.values[at] = step.value(&self.values, at);
        }
        self.values[self.values.len() - 1]
    }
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
            Node::And(..) => a & b,
            Node::Binary(op, ..) => op.apply_small(a, b).expect("its interval has few bits"),
        }
    }
}
