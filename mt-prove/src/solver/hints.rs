//! Truths that a solver would take long to find.
//!
//! To see that a total of twenty branches cannot fall when none of them can, it would try their
//! million combinations. It needs only to be told that a lesser sum has a lesser summand.

use std::collections::HashSet;

use crate::terms::{Node, Op, Term, Terms};

/// A formula that holds for just the same values.
pub(super) fn with_hints(terms: &Terms, formula: Term) -> Term {
    let (mut hinted, mut seen) = (formula, HashSet::new());
    let mut pending: Vec<Term> = terms.parts(formula).into_iter().collect();
    while let Some(comparison) = pending.pop() {
        if let Node::Less(left, right) = terms.node(comparison)
            && let Some((left, right)) = summands(terms, left).zip(summands(terms, right))
            && seen.insert(comparison)
        {
            let lesser = [0, 1].map(|at| terms.less(left[at], right[at]));
            hinted = terms.and(hinted, terms.or(terms.not(comparison), terms.any(lesser)));
            pending.extend(lesser);
        }
    }
    hinted
}

/// A running total comes before what is added to it.
fn summands(terms: &Terms, sum: Term) -> Option<[Term; 2]> {
    let Node::Binary(Op::Add, a, b) = terms.node(sum) else { return None };
    Some(if matches!(terms.node(b), Node::Binary(Op::Add, ..)) { [b, a] } else { [a, b] })
}
