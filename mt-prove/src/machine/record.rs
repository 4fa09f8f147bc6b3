//! What one run of a case leaves behind.

use std::collections::BTreeSet;

use super::memory::Memory;
use super::scalar::Scalar;
use super::{Cells, Globals};
use crate::llvm::Symbol;
use crate::terms::{Model, Term, Terms};
use crate::unknown::Unknown;

#[derive(Default)]
pub(crate) struct Record<'a> {
    /// For any input, at most one happens. With none, the case is skipped or is another run's.
    pub events: Vec<Event<'a>>,
    pub draws: Vec<Draw>,
    pub inputs: Vec<Input>,
    pub decisions: Vec<Decision<'a>>,
    /// When a transform overflows.
    pub overflows: Vec<Term>,
    /// The positions of the collections that could have had another length.
    pub open_lengths: BTreeSet<i128>,
    /// The length at which they were cut off, if their generator allows more.
    pub longest: Option<usize>,
    /// The same for the depth of recursive values.
    pub deepest: Option<usize>,
}

pub(crate) struct Event<'a> {
    pub ending: Ending,
    pub when: Term,
    pub stack: Vec<Site<'a>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Held,
    /// It held, but each follow-up was its source.
    Trivial,
    Violated,
    /// The function under test did.
    Panicked,
    /// The code of this key panicked, which is a mistake in the test.
    Mistaken(String),
    Unknown(Unknown),
}

/// A place in a function.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub function: Symbol<'a>,
    pub debug: Option<u32>,
}

pub(crate) struct Draw {
    pub when: Term,
    /// Which child it is at each level of the tree of choices.
    pub position: Vec<usize>,
    pub choice: Choice,
}

#[derive(Clone, Copy)]
pub(crate) enum Choice {
    Integer {
        value: Term,
        is_pick: bool,
    },
    /// A group, a list or a permutation, by the bracket that opens its text.
    Nest(u8),
}

/// A value that the case would show in its report.
pub(crate) struct Input {
    pub when: Term,
    pub role: Role,
    pub address: Scalar,
    /// That of its `Debug`, which tells its type.
    pub vtable: Scalar,
    pub(super) memory: Memory,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Role {
    /// An argument of a source, or a `given`, with its name.
    Named(String),
    FollowUp {
        number: usize,
        argument: usize,
    },
}

/// A way that the function under test has gone at a branch.
pub(crate) struct Decision<'a> {
    pub when: Term,
    /// The number of the call, the source's first.
    pub call: usize,
    pub site: Site<'a>,
    /// `None` is for an arm of a `match`.
    pub condition: Option<bool>,
}

impl<'a> Record<'a> {
    pub fn when(&self, terms: &Terms, is_wanted: impl Fn(&Ending) -> bool) -> Term {
        terms.any(
            self.events.iter().filter(|event| is_wanted(&event.ending)).map(|event| event.when),
        )
    }

    /// The event of this kind that ends the case, if one does.
    pub fn ending(
        &self,
        model: &Model<'_>,
        is_wanted: impl Fn(&Ending) -> bool,
    ) -> Option<&Event<'a>> {
        self.events.iter().find(|event| is_wanted(&event.ending) && model.holds(event.when))
    }
}

impl Choice {
    pub fn value(self) -> Option<Term> {
        if let Self::Integer { value, .. } = self { Some(value) } else { None }
    }
}

impl Ending {
    pub fn is_undecided(&self) -> bool {
        matches!(self, Self::Mistaken(_) | Self::Unknown(_))
    }
}

impl Event<'_> {
    /// The kind of panic that it is.
    pub fn panic(&self) -> &'static str {
        let kind = |site: &Site<'_>| match site.function.path().strip_prefix("core::panicking::")? {
            "panic_bounds_check" => Some("an index out of bounds"),
            name if name.ends_with("_by_zero") => Some("a division by zero"),
            name => name.ends_with("_overflow").then_some("an overflow"),
        };
        self.stack.iter().find_map(kind).unwrap_or("a panic")
    }
}

impl Input {
    /// What memory held when it was shown.
    pub fn read(
        &self,
        globals: &Globals<'_>,
        object: i128,
        start: usize,
        len: usize,
    ) -> Option<Cells> {
        let slice =
            |cells: &Cells| (start.checked_add(len)? <= cells.len).then(|| cells.slice(start, len));
        match usize::try_from(object) {
            Ok(object) => slice(&self.memory.get(object)?.cells),
            Err(_) => slice(globals.contents(&globals.get(object)).ok()?),
        }
    }
}
