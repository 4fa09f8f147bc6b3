//! What the stack and the heap hold, in one state.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::cells::Cells;
use crate::terms::{Term, Terms};

/// States share the objects that neither has changed.
#[derive(Clone, Default)]
pub(super) struct Memory(BTreeMap<usize, Rc<Object>>);

#[derive(Clone)]
pub(super) struct Object {
    /// As long as the allocation can be.
    pub cells: Cells,
    pub is_alive: Term,
}

impl Memory {
    pub fn insert(&mut self, object: usize, cells: Cells) {
        self.0.insert(object, Rc::new(Object { cells, is_alive: Term::TRUE }));
    }

    pub fn remove(&mut self, object: usize) {
        self.0.remove(&object);
    }

    pub fn get(&self, object: usize) -> Option<&Object> {
        self.0.get(&object).map(|object| &**object)
    }

    pub fn get_mut(&mut self, object: usize) -> Option<&mut Object> {
        self.0.get_mut(&object).map(Rc::make_mut)
    }

    pub fn is_alive(&self, object: usize) -> Term {
        self.get(object).map_or(Term::FALSE, |object| object.is_alive)
    }

    /// Keeps what it has where the condition holds, and takes the other's elsewhere.
    pub fn merge(&mut self, terms: &Terms, condition: Term, mut other: Self) {
        for (number, own) in &mut self.0 {
            let theirs = other.0.remove(number);
            if theirs.as_ref().is_some_and(|theirs| Rc::ptr_eq(own, theirs)) {
                continue;
            }
            let Object { cells, is_alive } = Rc::make_mut(own);
            let elsewhere = theirs.as_ref().map_or(Term::FALSE, |theirs| theirs.is_alive);
            *is_alive = terms.choose(condition, *is_alive, elsewhere);
            if let Some(theirs) = theirs {
                *cells = Cells::choose(terms, condition, cells, &theirs.cells);
            }
        }
        for (number, mut theirs) in other.0 {
            Rc::make_mut(&mut theirs).is_alive = terms.and_not(theirs.is_alive, condition);
            self.0.insert(number, theirs);
        }
    }
}
