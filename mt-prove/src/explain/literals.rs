//! The comparisons that make a formula true for one case.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use super::names::{Names, letter};
use crate::terms::{Model, Node, Op, Term, Terms};

/// A side of a comparison with more operations than this is not worth reading.
const MAX_OPERATIONS: usize = 8;

/// That `left` stands to `right` in one of some orders.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Literal {
    pub left: Term,
    pub right: Term,
    /// Whether it may be less, equal, greater.
    pub orders: [bool; 3],
    pub operations: usize,
}

/// A term without branches, and the number of its operations.
type Plain = (Term, usize);

struct Finder<'a> {
    terms: &'a Terms,
    names: &'a Names<'a>,
    model: &'a Model<'a>,
    literals: Vec<Literal>,
    justified: HashSet<Term>,
    plain: HashMap<Term, Option<Plain>>,
}

impl Literal {
    /// That a term has the value that it has in the model.
    pub fn point(terms: &Terms, model: &Model<'_>, left: Term) -> Self {
        let right = terms.number(model.value(left));
        Self { left, right, orders: [false, true, false], operations: 0 }
    }

    pub fn term(self, terms: &Terms) -> Term {
        let Self { left, right, .. } = self;
        let orders = [terms.less(left, right), terms.equal(left, right), terms.less(right, left)];
        let ruled_out = orders.into_iter().zip(self.orders).filter(|(_, is_allowed)| !is_allowed);
        terms.not(terms.any(ruled_out.map(|(order, _)| order)))
    }

    pub fn allows(self, order: Ordering) -> bool {
        self.orders[(order as i8 + 1) as usize]
    }

    pub fn text(self, terms: &Terms, names: &Names<'_>) -> String {
        let code = terms.as_number(self.right).filter(|_| names.letters.contains(&self.left));
        let right =
            code.and_then(|code| letter(&code)).unwrap_or_else(|| names.text(self.right, 1));
        let left = names.text(self.left, 1);
        let is_bound = terms.as_number(self.right).is_some();
        match self.orders {
            [true, false, false] => format!("{left} < {right}"),
            [true, true, false] => format!("{left} <= {right}"),
            [false, false, true] if is_bound => format!("{left} > {right}"),
            [false, true, true] if is_bound => format!("{left} >= {right}"),
            [false, false, true] => format!("{right} < {left}"),
            [false, true, true] => format!("{right} <= {left}"),
            [true, false, true] => format!("{left} != {right}"),
            _ => format!("{left} == {right}"),
        }
    }
}

/// Together they imply `formula`, unless some were too long to keep.
pub(super) fn justify(names: &Names<'_>, model: &Model<'_>, formula: Term) -> Vec<Literal> {
    let mut finder = Finder::new(names, model);
    finder.justify(formula);
    finder.literals
}

/// The term as it is on the model's path, if that is short.
pub(super) fn without_branches(names: &Names<'_>, model: &Model<'_>, term: Term) -> Option<Term> {
    Finder::new(names, model).plain(term).map(|(term, _)| term)
}

impl<'a> Finder<'a> {
    fn new(names: &'a Names<'a>, model: &'a Model<'a>) -> Self {
        let (literals, justified, plain) = Default::default();
        Self { terms: names.terms, names, model, literals, justified, plain }
    }

    /// Adds the literals that give a truth value the value that it has.
    fn justify(&mut self, term: Term) {
        if !self.justified.insert(term) {
            return;
        }
        let holds = self.model.holds(term);
        match self.terms.node(term) {
            Node::Not(inner) => self.justify(inner),
            Node::And(a, b) if holds => [a, b].into_iter().for_each(|it| self.justify(it)),
            Node::And(a, b) => self.justify(if self.model.holds(a) { b } else { a }),
            Node::Less(a, b) => self.add(a, b, [holds, !holds, !holds]),
            Node::Equal(a, b) => self.add(a, b, [!holds, holds, !holds]),
            _ => {}
        }
    }

    fn add(&mut self, a: Term, b: Term, mut orders: [bool; 3]) {
        let terms = self.terms;
        let Some(((mut left, a), (mut right, b))) = self.plain(a).zip(self.plain(b)) else {
            return;
        };
        let is_number = |term| terms.as_number(term).is_some();
        if (is_number(left), left) > (is_number(right), right) {
            (left, right) = (right, left);
            orders.reverse();
        }
        // `x + 1 == 100` reads better as `x == 99`.
        while let Node::Binary(op @ (Op::Add | Op::Sub), inner, offset) = terms.node(left)
            && is_number(offset)
            && is_number(right)
            && !self.names.has(left)
        {
            let inverse = if op == Op::Add { Op::Sub } else { Op::Add };
            (left, right) = (inner, terms.binary(inverse, right, offset));
        }
        if let Some((&named, value)) = self.names.multiples.get(&left).zip(terms.as_number(right))
            && terms.interval(left).contains(&value)
        {
            (left, right) = (named, terms.number(Model::new(terms, [(left, value)]).value(named)));
        }
        let literal = Literal { left, right, orders, operations: a + b };
        match self.literals.iter_mut().find(|known| (known.left, known.right) == (left, right)) {
            Some(known) => known.orders = std::array::from_fn(|at| known.orders[at] && orders[at]),
            None if terms.as_truth(literal.term(terms)).is_none() => self.literals.push(literal),
            None => {}
        }
    }

    fn plain(&mut self, term: Term) -> Option<Plain> {
        if let Some(known) = self.plain.get(&term) {
            return *known;
        }
        let terms = self.terms;
        let plain = match terms.node(term) {
            _ if self.names.has(term) => Some((term, 0)),
            Node::Choose(condition, yes, no) => {
                self.justify(condition);
                self.plain(if self.model.holds(condition) { yes } else { no })
            }
            Node::Checked(inner) => self.plain(inner),
            Node::Wrap(inner) => self
                .plain(inner)
                .map(|(inner, size)| (terms.wrap(inner, terms.width(term)), size + 1)),
            Node::Binary(op, a, b) => {
                self.plain(a).zip(self.plain(b)).map(|((left, m), (right, n))| {
                    let is_shift = matches!(op, Op::Shl | Op::Shr);
                    let right =
                        if is_shift { terms.checked(right, &terms.interval(b)) } else { right };
                    (terms.binary(op, left, right), m + n + 1)
                })
            }
            // An address, say, which no user could name.
            Node::Variable(_) if !self.names.picks.contains_key(&term) => None,
            _ => Some((term, 0)),
        };
        let counted = |(term, size)| (term, if terms.as_number(term).is_some() { 0 } else { size });
        let plain = plain.map(counted).filter(|&(_, size)| size <= MAX_OPERATIONS);
        self.plain.insert(term, plain);
        plain
    }
}
