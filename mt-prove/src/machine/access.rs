//! Reads and writes memory, through pointers that may have several objects and offsets.

use super::cells::Cells;
use super::scalar::Scalar;
use super::state::State;
use super::value::Value;
use super::{Machine, Progress};
use crate::llvm::{POINTER_BITS, Size};
use crate::terms::{Op, Term, Width};
use crate::unknown::Unknown;

const INVALID: &str = "undefined behaviour: memory is used through an invalid pointer";

/// The most offsets that one access may have in an object.
const MAX_OFFSETS: usize = 1024;

/// One of the locations that a pointer may point to.
struct Location {
    when: Term,
    object: i128,
    start: usize,
}

impl<'a> Machine<'a> {
    pub(super) fn load(
        &mut self,
        state: &mut State<'a>,
        address: Scalar,
        size: Size,
        align: usize,
    ) -> Progress<Value> {
        let (terms, parts) = (self.terms, self.parts(state, address, size.bytes(), align)?);
        let values = parts.into_iter().map(|(when, cells)| (when, state.typed(cells, size)));
        let chosen = values
            .reduce(|(_, others), (when, own)| (when, Value::choose(terms, when, &own, &others)));
        chosen.map_or_else(|| self.give_up(state, Unknown(INVALID.into())), |(_, value)| Ok(value))
    }

    pub(super) fn read(
        &mut self,
        state: &mut State<'a>,
        address: Scalar,
        len: usize,
    ) -> Progress<Cells> {
        let (terms, parts) = (self.terms, self.parts(state, address, len, 1)?.into_iter());
        let chosen = parts
            .reduce(|(_, others), (when, own)| (when, Cells::choose(terms, when, &own, &others)));
        chosen.map_or_else(|| self.give_up(state, Unknown(INVALID.into())), |(_, cells)| Ok(cells))
    }

    /// The bytes at each location, and when that is the one.
    fn parts(
        &mut self,
        state: &mut State<'a>,
        address: Scalar,
        len: usize,
        align: usize,
    ) -> Progress<Vec<(Term, Cells)>> {
        if len == 0 {
            return Ok(vec![(Term::TRUE, Cells::undefined(0))]);
        }
        let globals = self.context.globals;
        let parts = self.locations(state, address, len, align)?.into_iter().filter_map(
            |Location { when, object, start }| {
                let cells = match usize::try_from(object) {
                    Ok(object) => state.memory.get(object)?.cells.slice(start, len),
                    Err(_) => globals.contents(&globals.get(object)).ok()?.slice(start, len),
                };
                Some((when, cells))
            },
        );
        Ok(parts.collect())
    }

    pub(super) fn write(
        &mut self,
        state: &mut State<'a>,
        address: Scalar,
        new: Cells,
        align: usize,
    ) -> Progress<()> {
        if new.len == 0 {
            return Ok(());
        }
        for Location { when, object, start } in self.locations(state, address, new.len, align)? {
            let Ok(object) = usize::try_from(object) else {
                self.give_up_if(state, when, "undefined behaviour: a write to a constant")?;
                continue;
            };
            self.refuse_change_to_set_up(state, object, when)?;
            let Some(cells) = state.memory.get_mut(object).map(|it| &mut it.cells) else {
                continue;
            };
            let chosen = match when {
                Term::TRUE => new.clone(),
                _ => Cells::choose(self.terms, when, &new, &cells.slice(start, new.len)),
            };
            cells.write(start, chosen);
        }
        Ok(())
    }

    /// Gives up on the cases in which the pointer may not be used so.
    fn locations(
        &mut self,
        state: &mut State<'a>,
        address: Scalar,
        len: usize,
        align: usize,
    ) -> Progress<Vec<Location>> {
        let (terms, mut locations) = (self.terms, Vec::new());
        self.give_up_if(state, address.undefined, INVALID)?;
        let objects = self.objects(state.path.known, address.object);
        for &object in &objects {
            let when =
                if objects.len() == 1 { Term::TRUE } else { terms.is(address.object, object) };
            let is_alive = match usize::try_from(object) {
                Ok(object) => state.memory.is_alive(object),
                Err(_) => match self.context.globals.contents(&self.context.globals.get(object)) {
                    Ok(_) => Term::TRUE,
                    Err(reason) => {
                        self.give_up_if(state, when, &reason.0)?;
                        continue;
                    }
                },
            };
            let (known, (size, own_align)) = (state.path.known.and(when), self.extent(object));
            let offset = known.view(known.settle(address.number), Width::signed(POINTER_BITS));
            let last = terms.binary(Op::Sub, size, terms.size(len));
            let placed = if align <= own_align { offset } else { self.address(known, address) };
            let is_aligned =
                terms.equal(terms.binary(Op::And, placed, terms.size(align - 1)), Term::ZERO);
            let is_valid =
                terms.all([is_alive, terms.between(offset, Term::ZERO, last), is_aligned]);
            self.give_up_if(state, terms.and_not(when, is_valid), INVALID)?;
            if is_valid == Term::FALSE {
                continue;
            }

            let last = terms
                .as_int(last)
                .or_else(|| (&terms.interval(last).max).try_into().ok())
                .unwrap_or(-1);
            let starts: Vec<i128> = match state.path.known.and(when).values(offset) {
                Some(values) => values
                    .into_iter()
                    .filter_map(|it| terms.as_int(it))
                    .filter(|it| (0..=last).contains(it))
                    .collect(),
                None => terms.candidates(offset, 0, last).take(MAX_OFFSETS + 1).collect(),
            };
            if starts.len() > MAX_OFFSETS {
                self.give_up_if(
                    state,
                    when,
                    "an index that depends on the input has more than 1024 values",
                )?;
                continue;
            }
            locations.extend(starts.iter().map(|&start| {
                let is_it = if starts.len() == 1 { Term::TRUE } else { terms.is(offset, start) };
                Location { when: terms.and(when, is_it), object, start: start as usize }
            }));
        }
        Ok(locations)
    }
}
