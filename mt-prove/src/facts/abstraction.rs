//! Turns terms into diagrams. An atom says that a term, or the difference of two, is below a number.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use num_bigint::BigInt;
use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::diagrams::{Diagrams, Facts};
use crate::terms::{Node, Op, Term, Terms};

/// A term with more values than this is not taken apart into them.
const MAX_CASES: usize = 64;

/// The same for the pairs of values of two operands.
const MAX_PAIRS: usize = 1024;

/// Each number that a term can be, and when it is that.
type Cases = Rc<[(Term, Facts)]>;

pub(crate) struct Abstraction<'t> {
    pub terms: &'t Terms,
    tables: RefCell<Tables<'t>>,
}

struct Tables<'t> {
    terms: &'t Terms,
    diagrams: Diagrams,
    truths: FxHashMap<Term, Facts>,
    cases: FxHashMap<Term, Option<Cases>>,
    bounds: FxHashMap<(Term, BigInt), Option<Facts>>,
    /// For the difference of two terms, when it is below each number that has been asked about.
    thresholds: FxHashMap<(Term, Term), BTreeMap<BigInt, Facts>>,
}

impl<'t> Abstraction<'t> {
    pub fn new(terms: &'t Terms) -> Self {
        Self { terms, tables: RefCell::new(Tables::new(terms)) }
    }

    /// No facts from before may be used again, but for the two constants.
    pub fn clear(&self) {
        self.tables.replace(Tables::new(self.terms));
    }

    /// The facts, and perhaps the condition too.
    pub(super) fn and(&self, facts: Facts, condition: Term) -> Facts {
        let tables = &mut *self.tables.borrow_mut();
        let condition = tables.truth(condition);
        tables.diagrams.and(facts, condition).unwrap_or(facts)
    }

    /// What follows from either.
    pub(super) fn or(&self, a: Facts, b: Facts) -> Facts {
        self.tables.borrow_mut().diagrams.or(a, b).unwrap_or(Facts::TRUE)
    }

    /// The value of the condition, if the facts leave it only one.
    pub(super) fn decide(&self, facts: Facts, condition: Term) -> Option<bool> {
        let tables = &mut *self.tables.borrow_mut();
        let condition = tables.truth(condition);
        match tables.diagrams.and(facts, condition)? {
            Facts::FALSE => Some(false),
            both => (both == facts).then_some(true),
        }
    }

    /// The number that the term is, if the facts leave it only one.
    pub(super) fn only_value(&self, facts: Facts, term: Term) -> Option<Term> {
        let tables = &mut *self.tables.borrow_mut();
        for &(number, when) in &*tables.cases(term)? {
            match tables.diagrams.and(facts, when)? {
                Facts::FALSE => {}
                both => return (both == facts).then_some(number),
            }
        }
        None
    }

    /// The numbers that the term may be, if they are few.
    pub(super) fn values(&self, facts: Facts, term: Term) -> Option<Vec<Term>> {
        let tables = &mut *self.tables.borrow_mut();
        let cases = tables.cases(term)?;
        let possible =
            cases.iter().filter(|it| tables.diagrams.and(facts, it.1) != Some(Facts::FALSE));
        Some(possible.map(|&(number, _)| number).collect())
    }
}

impl<'t> Tables<'t> {
    fn new(terms: &'t Terms) -> Self {
        let (diagrams, truths, cases, bounds, thresholds) = Default::default();
        Self { terms, diagrams, truths, cases, bounds, thresholds }
    }

    fn truth(&mut self, term: Term) -> Facts {
        if let Some(&known) = self.truths.get(&term) {
            return known;
        }
        let facts = self.translated(term).filter(|&it| self.diagrams.is_small(it));
        let facts = facts.unwrap_or_else(|| self.diagrams.atom());
        self.truths.insert(term, facts);
        facts
    }

    fn translated(&mut self, term: Term) -> Option<Facts> {
        match self.terms.node(term) {
            Node::Truth(truth) => Some(if truth { Facts::TRUE } else { Facts::FALSE }),
            Node::Not(a) => {
                let a = self.truth(a);
                self.diagrams.not(a)
            }
            Node::And(a, b) => {
                let (a, b) = (self.truth(a), self.truth(b));
                self.diagrams.and(a, b)
            }
            Node::Less(a, b) => self.difference_below(a, b, BigInt::ZERO),
            Node::Equal(a, b) => {
                let less = self.difference_below(a, b, BigInt::ZERO)?;
                let at_most = self.difference_below(a, b, 1.into())?;
                self.diagrams.choose(less, Facts::FALSE, at_most)
            }
            _ => unreachable!("an integer is no condition"),
        }
    }

    /// `a - b < bound`
    fn difference_below(&mut self, a: Term, b: Term, bound: BigInt) -> Option<Facts> {
        let terms = self.terms;
        let offset = |term| match terms.node(term) {
            Node::Binary(Op::Add, inner, offset) => Some((inner, terms.as_number(offset)?)),
            _ => None,
        };
        if let Some(b) = terms.as_number(b) {
            return self.below(a, bound + b);
        } else if a == b {
            return self.below(Term::ZERO, bound);
        } else if let Some((a, offset)) = offset(a) {
            return self.difference_below(a, b, bound - offset);
        } else if let Some((b, offset)) = offset(b) {
            return self.difference_below(a, b, bound + offset);
        } else if terms.is_number(a) || b < a {
            let opposite = self.difference_below(b, a, 1 - bound)?;
            return self.diagrams.not(opposite);
        }
        match self.combined(Op::Sub, a, b) {
            Some(cases) => self.any_below(&cases, &bound),
            None => self.threshold((a, b), bound),
        }
    }

    fn below(&mut self, term: Term, bound: BigInt) -> Option<Facts> {
        let interval = self.terms.interval(term);
        if interval.max < bound || bound <= interval.min {
            return Some(if interval.max < bound { Facts::TRUE } else { Facts::FALSE });
        }
        if let Some(&known) = self.bounds.get(&(term, bound.clone())) {
            return known;
        }
        let facts = match self.cases(term) {
            Some(cases) => self.any_below(&cases, &bound),
            None => self.below_by_parts(term, bound.clone()),
        };
        let facts = facts.or_else(|| self.threshold((term, Term::ZERO), bound.clone()));
        self.bounds.insert((term, bound), facts);
        facts
    }

    /// The bound lies within the term's interval.
    fn below_by_parts(&mut self, term: Term, bound: BigInt) -> Option<Facts> {
        let terms = self.terms;
        let (op, a, b) = match terms.node(term) {
            Node::Checked(a) => return self.below(a, bound),
            Node::Choose(condition, yes, no) => {
                let condition = self.truth(condition);
                let (yes, no) = (self.below(yes, bound.clone())?, self.below(no, bound)?);
                return self.diagrams.choose(condition, yes, no);
            }
            Node::Wrap(a) => return self.wrapped_below(term, a, bound),
            Node::Binary(Op::Sub, a, b) => return self.difference_below(a, b, bound),
            Node::Binary(op, a, b) => (op, a, terms.as_number(b)?),
            _ => return None,
        };
        let bound = match op {
            Op::Add => bound - b,
            Op::Mul if b > BigInt::ZERO => bound.div_ceil(&b),
            Op::Shl => bound.div_ceil(&op.apply(&1.into(), &b)),
            Op::Shr => Op::Shl.apply(&bound, &b),
            Op::Div if b > BigInt::ZERO && bound > BigInt::ZERO => bound * b,
            _ => return None,
        };
        self.below(a, bound)
    }

    /// For an operand that is at most one period away, as in the compiler's test of a range.
    fn wrapped_below(&mut self, term: Term, a: Term, bound: BigInt) -> Option<Facts> {
        let (range, own) = (self.terms.interval(term), self.terms.interval(a));
        let period = range.count();
        if own.min < &range.min - &period || own.max > &range.max + &period {
            return None;
        }
        [-&period, BigInt::ZERO, period].into_iter().try_fold(Facts::FALSE, |any, shift| {
            let (before, below) =
                (self.below(a, &range.min + &shift)?, self.below(a, &bound + shift)?);
            let within = self.diagrams.choose(before, Facts::FALSE, below)?;
            self.diagrams.or(any, within)
        })
    }

    fn any_below(&mut self, cases: &Cases, bound: &BigInt) -> Option<Facts> {
        let terms = self.terms;
        let mut below = cases.iter().filter(|(number, _)| terms.interval(*number).min < *bound);
        below.try_fold(Facts::FALSE, |any, &(_, when)| self.diagrams.or(any, when))
    }

    /// A new atom decides only between the neighbouring thresholds, so that their order is known.
    fn threshold(&mut self, difference: (Term, Term), bound: BigInt) -> Option<Facts> {
        let known = self.thresholds.entry(difference).or_default();
        if let Some(&facts) = known.get(&bound) {
            return Some(facts);
        }
        let lower = known.range(..&bound).next_back().map_or(Facts::FALSE, |(_, &it)| it);
        let upper = known.range(&bound..).next().map_or(Facts::TRUE, |(_, &it)| it);
        let atom = self.diagrams.atom();
        let facts = self.diagrams.choose(atom, upper, lower)?;
        known.insert(bound, facts);
        Some(facts)
    }

    fn cases(&mut self, term: Term) -> Option<Cases> {
        if let Some(known) = self.cases.get(&term) {
            return known.clone();
        }
        let cases = self.cases_by_parts(term).or_else(|| self.cases_by_interval(term));
        self.cases.insert(term, cases.clone());
        cases
    }

    fn cases_by_parts(&mut self, term: Term) -> Option<Cases> {
        let terms = self.terms;
        let mut all = Vec::new();
        match terms.node(term) {
            Node::Number => all.push((term, Facts::TRUE)),
            Node::Binary(op, a, b) => return self.combined(op, a, b),
            Node::Wrap(a) => {
                let width = terms.width(term);
                all.extend(self.cases(a)?.iter().map(|&(it, when)| (terms.wrap(it, width), when)));
            }
            Node::Checked(a) => {
                let own = terms.interval(term);
                all.extend(
                    self.cases(a)?.iter().map(|&(it, when)| (terms.checked(it, &own), when)),
                );
            }
            Node::Choose(condition, yes, no) => {
                let (yes, no, condition) =
                    (self.cases(yes)?, self.cases(no)?, self.truth(condition));
                for (cases, taken) in [(yes, condition), (no, self.diagrams.not(condition)?)] {
                    for &(number, when) in &*cases {
                        all.push((number, self.diagrams.and(taken, when)?));
                    }
                }
            }
            _ => return None,
        }
        self.gathered(all)
    }

    fn cases_by_interval(&mut self, term: Term) -> Option<Cases> {
        let interval = self.terms.interval(term);
        let count = usize::try_from(interval.count()).ok().filter(|&count| count <= MAX_CASES)?;
        let (mut all, mut before) = (Vec::new(), Facts::FALSE);
        for number in (0..count).map(|offset| &interval.min + offset) {
            let at_most = match number == interval.max {
                true => Facts::TRUE,
                false => (self.below_by_parts(term, &number + 1))
                    .or_else(|| self.threshold((term, Term::ZERO), &number + 1))?,
            };
            let exactly = self.diagrams.choose(before, Facts::FALSE, at_most)?;
            all.push((self.terms.number(number), exactly));
            before = at_most;
        }
        self.gathered(all)
    }

    fn combined(&mut self, op: Op, a: Term, b: Term) -> Option<Cases> {
        let (left, right) = (self.cases(a)?, self.cases(b)?);
        if left.len() * right.len() > MAX_PAIRS {
            return None;
        }
        let mut all = Vec::new();
        for (&(a, first), &(b, second)) in
            left.iter().flat_map(|a| right.iter().map(move |b| (a, b)))
        {
            match self.diagrams.and(first, second)? {
                Facts::FALSE => {}
                both => all.push((self.terms.binary(op, a, b), both)),
            }
        }
        self.gathered(all)
    }

    fn gathered(&mut self, all: Vec<(Term, Facts)>) -> Option<Cases> {
        let mut cases = BTreeMap::new();
        for (number, when) in all.into_iter().filter(|&(_, when)| when != Facts::FALSE) {
            let known = cases.entry(number).or_insert(Facts::FALSE);
            *known = self.diagrams.or(*known, when)?;
        }
        let are_few =
            cases.len() <= MAX_CASES && cases.values().all(|&it| self.diagrams.is_small(it));
        are_few.then(|| cases.into_iter().collect())
    }
}
