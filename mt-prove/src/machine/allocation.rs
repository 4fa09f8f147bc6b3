//! Makes and frees the objects of the stack and the heap.

use super::cells::Cells;
use super::scalar::Scalar;
use super::state::State;
use super::{Machine, Progress};
use crate::terms::{Interval, Term};

/// Beyond these, the real program might run out of memory.
const MAX_STACK_BYTES: usize = 1 << 20;
const MAX_HEAP_BYTES: usize = 1 << 24;

/// What a call takes of the stack besides its variables, for each of its registers.
pub(super) const SPILL_BYTES: usize = 8;

pub(super) struct Allocation {
    pub len: Term,
    pub align: usize,
    is_on_heap: bool,
}

impl<'a> Machine<'a> {
    pub(super) fn allocation(&self, object: usize) -> &Allocation {
        &self.allocations[object - 1]
    }

    pub(super) fn grow_stack(&mut self, state: &mut State<'a>, bytes: usize) -> Progress<()> {
        self.stack_bytes = self.stack_bytes.saturating_add(bytes);
        self.give_up_if(
            state,
            (self.stack_bytes > MAX_STACK_BYTES).into(),
            "the stack can grow past 1 MiB",
        )
    }

    pub(super) fn allocate_variable(
        &mut self,
        state: &mut State<'a>,
        len: usize,
        align: usize,
    ) -> Progress<Scalar> {
        self.grow_stack(state, len)?;
        Ok(self.add(
            state,
            Allocation { len: self.terms.size(len), align, is_on_heap: false },
            Cells::undefined(len),
        ))
    }

    /// It starts with as much of what `contents` gives for its greatest length as fits.
    pub(super) fn allocate(
        &mut self,
        state: &mut State<'a>,
        len: Term,
        align: Term,
        contents: impl FnOnce(usize) -> Cells,
    ) -> Progress<Scalar> {
        let terms = self.terms;
        self.give_up_if(
            state,
            terms.less(terms.size(MAX_HEAP_BYTES), len),
            "an allocation can be larger than 16 MiB",
        )?;
        let align = terms.as_index(align).filter(|align| align.is_power_of_two());
        self.give_up_if(
            state,
            align.is_none().into(),
            "an alignment that depends on the input is not supported",
        )?;

        let most = usize::try_from(state.path.known.hull(len).max)
            .unwrap_or(usize::MAX)
            .min(MAX_HEAP_BYTES);
        let (len, align) = (terms.checked(len, &Interval::new(0, most)), align.unwrap_or(1));
        Ok(self.add(
            state,
            Allocation { len, align, is_on_heap: true },
            contents(most).slice(0, most),
        ))
    }

    fn add(&mut self, state: &mut State<'a>, allocation: Allocation, cells: Cells) -> Scalar {
        self.allocations.push(allocation);
        state.memory.insert(self.allocations.len(), cells);
        Scalar::start_of(self.terms.size(self.allocations.len()))
    }

    /// Returns what the object held.
    pub(super) fn free(
        &mut self,
        state: &mut State<'a>,
        pointer: Scalar,
        len: Term,
        align: Term,
    ) -> Progress<Cells> {
        const WRONG: &str = "undefined behaviour: memory is freed that was not allocated so";
        let terms = self.terms;
        let is_elsewhere = terms.or(
            terms.less(pointer.object, Term::ONE),
            terms.not(terms.equal(pointer.number, Term::ZERO)),
        );
        self.give_up_if(state, terms.or(pointer.undefined, is_elsewhere), WRONG)?;

        let (objects, mut held) = (self.objects(state.path.known, pointer.object), None);
        for object in objects.iter().filter_map(|&it| usize::try_from(it).ok().filter(|&it| it > 0))
        {
            let when = if objects.len() == 1 {
                Term::TRUE
            } else {
                terms.equal(pointer.object, terms.size(object))
            };
            let own = self.allocation(object);
            let is_right = terms.all([
                own.is_on_heap.into(),
                state.memory.is_alive(object),
                terms.equal(own.len, len),
                terms.is(align, own.align),
            ]);
            self.give_up_if(state, terms.and_not(when, is_right), WRONG)?;
            self.refuse_change_to_set_up(state, object, when)?;
            let Some(freed) = state.memory.get_mut(object) else { continue };
            let cells = freed.cells.slice(0, MAX_HEAP_BYTES);
            held = Some(
                held.map_or(cells.clone(), |others| Cells::choose(terms, when, &cells, &others)),
            );
            freed.is_alive = terms.and_not(freed.is_alive, when);
            if !state.path.known.allows(freed.is_alive) {
                state.memory.remove(object);
            }
        }
        Ok(held.unwrap_or(Cells::undefined(0)))
    }

    /// A case must leave what the set-up made as it is, or the next would start from something else.
    pub(super) fn refuse_change_to_set_up(
        &mut self,
        state: &mut State<'a>,
        object: usize,
        when: Term,
    ) -> Progress<()> {
        match &self.harness {
            Some(harness) if object <= harness.allocations => self.give_up_if(
                state,
                when,
                "a change to a fixture or a generator outlives its case",
            ),
            _ => Ok(()),
        }
    }
}
