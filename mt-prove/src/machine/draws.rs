//! The hooks for a case's draws: symbols, forks, and the choices that replay them.

use mt_protocol::proving::Hook;
use num_bigint::BigInt;

use super::calls::Arguments;
use super::hooks::other_release;
use super::record::{Choice, Draw};
use super::state::State;
use super::{Machine, Progress};
use crate::terms::{Term, Variable, Width};

impl<'a> Machine<'a> {
    pub(super) fn draw(
        &mut self,
        state: &mut State<'a>,
        hook: Hook,
        position: i128,
        arguments: &Arguments,
    ) -> Progress<Term> {
        if let Hook::Fork | Hook::Length = hook {
            let bounds = self.sizes(state, arguments, 1)?;
            return self.fork(state, position, bounds, hook == Hook::Length);
        }
        let (terms, path) =
            (self.terms, self.positions.path(position).ok_or_else(other_release)?.to_vec());
        let (choice, next) = match hook {
            Hook::Variable => {
                let (min, max) = (self.wide(state, arguments, 1)?, self.wide(state, arguments, 2)?);
                let hull = terms.interval(min).hull(&terms.interval(max));
                let variable = terms.variable(Variable::Drawn(position as usize), hull);
                return self
                    .exclude(state, terms.not(terms.between(variable, min, max)))
                    .map(|()| variable);
            }
            Hook::Record => {
                let (value, [is_pick]) =
                    (self.wide(state, arguments, 1)?, self.sizes(state, arguments, 2)?);
                (
                    Some(Choice::Integer { value, is_pick: is_pick == Term::ONE }),
                    self.positions.next(&path),
                )
            }
            Hook::Open => {
                let [bracket] = self.sizes(state, arguments, 1)?;
                let bracket = terms.as_int(bracket).ok_or_else(other_release)? as u8;
                (Some(Choice::Nest(bracket)), Some(self.positions.first_child(&path)))
            }
            _ => (None, self.positions.next(&path[..path.len() - 1])),
        };
        self.record.draws.extend(choice.map(|choice| Draw {
            when: state.path.reach(),
            position: path,
            choice,
        }));
        next.map(|next| terms.size(next)).ok_or_else(other_release)
    }

    fn fork(
        &mut self,
        state: &mut State<'a>,
        position: i128,
        [min, max]: [Term; 2],
        is_length: bool,
    ) -> Progress<Term> {
        let (terms, limit) = (self.terms, self.context.limits.length);
        let (shortest, longest) = (state.path.known.hull(min), state.path.known.hull(max));
        let size = |number: &BigInt| usize::try_from(number).unwrap_or(usize::MAX);
        let (least, most) = (size(&shortest.min), size(&longest.max));
        // Each of a few least lengths gets its run, also above the limit.
        let needed =
            if state.path.known.values(min).is_some() { size(&shortest.max) } else { least };
        let last = if is_length { most.min(limit.max(needed)) } else { most }.max(least);
        if is_length {
            self.record.open_lengths.extend((least < most).then_some(position));
            self.record.longest =
                self.record.longest.into_iter().chain((last < most).then_some(last)).min();
        }
        let chosen = terms.size(self.forks.choose(position, least..=last));
        self.exclude(state, terms.not(terms.between(chosen, min, max))).map(|()| chosen)
    }

    fn wide(
        &mut self,
        state: &mut State<'a>,
        arguments: &Arguments,
        position: usize,
    ) -> Progress<Term> {
        let [scalar] = self.scalars(state, arguments, position)?;
        self.integer(state, scalar).map(|number| state.path.known.view(number, Width::signed(128)))
    }

    /// Whether a recursive value must end here.
    pub(super) fn is_deepest(&mut self, state: &State<'a>, [depth, most]: [Term; 2]) -> Term {
        let terms = self.terms;
        let deepest = self.context.limits.length.min(terms.as_index(most).unwrap_or(0)).max(1);
        let is_deepest = terms.not(terms.less(depth, terms.size(deepest)));
        if state.path.known.allows(is_deepest) {
            self.record.deepest = Some(deepest);
        }
        terms.bit(is_deepest)
    }
}
