//! The values that are worth trying for each variable of a formula.
//!
//! Where numbers are only compared and moved about, as in a sort, nothing matters but their order.
//! Then n variables need no more than n values between each two constants.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use crate::terms::{Node, Term, Terms};

/// No variable is given more values.
const MAX_VALUES: usize = 1 << 24;

/// If the formula can hold, it can with these. `parts` are all of its terms.
pub(super) fn domains(terms: &Terms, parts: &[Term]) -> Option<Vec<(Term, Domain)>> {
    let mut domains = Vec::new();
    for class in classes(terms, parts) {
        let variables = class.iter().filter(|&&it| matches!(terms.node(it), Node::Variable(_)));
        let variables: Vec<Term> = variables.copied().collect();
        let values =
            (!variables.is_empty()).then(|| by_order(terms, &class, variables.len())).flatten();
        for variable in variables {
            let interval = terms.interval(variable);
            let own = |it: &BigInt| interval.contains(it).then(|| i128::try_from(it).ok());
            domains.push((
                variable,
                match &values {
                    Some(values) => {
                        Domain::Some(values.iter().filter_map(own).collect::<Option<_>>()?)
                    }
                    None => {
                        let count =
                            interval.count().try_into().ok().filter(|&it| it <= MAX_VALUES)?;
                        Domain::All { min: (&interval.min).try_into().ok()?, count }
                    }
                },
            ));
        }
    }
    Some(domains)
}

pub(super) enum Domain {
    All { min: i128, count: usize },
    Some(Vec<i128>),
}

impl Domain {
    pub fn count(&self) -> usize {
        match self {
            Self::All { count, .. } => *count,
            Self::Some(values) => values.len(),
        }
    }

    pub fn value(&self, index: usize) -> i128 {
        match self {
            Self::All { min, .. } => min + index as i128,
            Self::Some(values) => values[index],
        }
    }
}

/// Sets of integers, such that each is with all that it is compared with, chosen from or made of.
/// A number is in each set that uses it.
fn classes(terms: &Terms, parts: &[Term]) -> Vec<BTreeSet<Term>> {
    let mut neighbours = FxHashMap::<Term, Vec<Term>>::default();
    let mut link = |a, b| {
        neighbours.entry(a).or_default().push(b);
        neighbours.entry(b).or_default().push(a);
    };
    for &term in parts {
        match terms.node(term) {
            Node::Less(a, b) | Node::Equal(a, b) => link(a, b),
            node if node.is_boolean() => {}
            node => node
                .operands()
                .filter(|&it| !terms.node(it).is_boolean())
                .for_each(|it| link(term, it)),
        }
    }
    let mut classes = Vec::new();
    for &first in parts.iter().filter(|&&it| !terms.is_number(it)) {
        let (mut class, mut pending) = (BTreeSet::new(), vec![first]);
        while let Some(term) = pending.pop() {
            match neighbours.remove(&term).filter(|_| !terms.is_number(term)) {
                Some(others) => pending.extend(others),
                None if !terms.is_number(term) => continue,
                None => {}
            }
            class.insert(term);
        }
        classes.push(class);
    }
    classes
}

/// `None` if there is arithmetic in the class.
fn by_order(terms: &Terms, class: &BTreeSet<Term>, variables: usize) -> Option<BTreeSet<BigInt>> {
    let mut constants = BTreeSet::new();
    for &term in class {
        let interval = terms.interval(term);
        match terms.node(term) {
            Node::Choose(..) => {}
            Node::Variable(_) => constants.extend([interval.min.clone(), &interval.max + 1]),
            Node::Number | Node::Checked(_) => {
                constants.extend(
                    [&interval.min, &interval.max]
                        .into_iter()
                        .flat_map(|end| [end.clone(), end + 1]),
                );
            }
            _ => return None,
        }
    }
    // Each starts a stretch of values that nothing in the formula tells apart.
    Some(constants.iter().flat_map(|start| (0..variables).map(move |step| start + step)).collect())
}
