//! The cases that a state stands for.
//!
//! They meet the conditions of the branches that it has taken, and have ended in no event. The two
//! are kept apart, so that a merged value depends on the branches alone.

use crate::facts::Known;
use crate::terms::Term;

#[derive(Clone)]
pub(super) struct Path<'a> {
    /// Each branch that has not yet met its siblings again. No two states of a call share a case.
    branches: Vec<Branch>,
    /// That no event has happened. It holds for the cases of all other states.
    is_running: Term,
    /// Some of what follows from both.
    pub known: Known<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Branch {
    condition: Term,
    /// It and all before it.
    so_far: Term,
}

impl<'a> Path<'a> {
    pub fn new(known: Known<'a>, cases: Term) -> Self {
        Self { branches: Vec::new(), is_running: cases, known }
    }

    pub fn reach(&self) -> Term {
        self.known.terms.and(self.is_running, self.taken())
    }

    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    fn taken(&self) -> Term {
        self.branches.last().map_or(Term::TRUE, |last| last.so_far)
    }

    pub fn branch(&mut self, condition: Term) {
        self.push(condition);
        self.known = self.known.and(condition);
    }

    fn push(&mut self, condition: Term) {
        let so_far = self.known.terms.and(self.taken(), condition);
        self.branches.push(Branch { condition, so_far });
    }

    /// Leaves out the cases that meet the condition, which have ended.
    pub fn exclude(&mut self, condition: Term) {
        let terms = self.known.terms;
        self.is_running = terms.and_not(self.is_running, terms.and(self.taken(), condition));
        self.known = self.known.and(terms.not(condition));
    }

    /// This path with one more branch, which leaves exactly the cases of one that has come of it.
    pub fn narrowed_to(&self, later: &Self) -> Self {
        let mut path = Self { known: later.known, ..self.clone() };
        path.push(later.reach());
        path
    }

    /// Forgets all branches but the first `count`. All their siblings must have ended.
    pub fn rejoin(&mut self, count: usize) {
        if count < self.branches.len() {
            let (terms, own) = (self.known.terms, self.take_from(count));
            self.is_running = terms.and_not(self.is_running, terms.and_not(self.taken(), own));
        }
    }

    fn take_from(&mut self, count: usize) -> Term {
        self.known.terms.all(self.branches.drain(count..).map(|branch| branch.condition))
    }

    pub fn shared_branches(&self, other: &Self) -> usize {
        self.branches.iter().zip(&other.branches).take_while(|(a, b)| a == b).count()
    }

    /// Takes in the other's cases. Returns a condition that holds for its own, and for none of those.
    pub fn merge(&mut self, mut other: Self) -> Term {
        let (terms, shared) = (self.known.terms, self.shared_branches(&other));
        let first = |path: &Self| path.branches.get(shared).map(|branch| branch.condition);
        let fork = first(self).filter(|&own| first(&other) == Some(terms.not(own)));
        let is_shorter = self.branches.len() <= other.branches.len();
        let (own, theirs) = (self.take_from(shared), other.take_from(shared));
        let either = terms.or(own, theirs);
        if !self.known.is_valid(either) {
            self.push(either);
        }
        self.is_running = terms.and(self.is_running, other.is_running);
        self.known = self.known.or(other.known);
        fork.unwrap_or(if is_shorter { own } else { terms.not(theirs) })
    }
}
