//! Reads and writes parts of values, also at a symbolic index.

use std::ops::Range;

use super::record::Ending;
use super::state::{Flow, Run, Stop};
use super::value::{Place, Projection, Value, lost};
use crate::ir::Expr;
use crate::terms::{Op, Term, Terms};
use crate::unknown::At;

const OUT_OF_BOUNDS: Ending = Ending::Panic("an index out of bounds");

/// What a place is a part of.
enum Root {
    Memory(usize),
    Temporary(Value),
}

impl Run<'_> {
    pub fn read(&mut self, expr: &Expr) -> Flow {
        let (root, path) = self.locate(expr)?;
        self.follow(&root, &path)
    }

    pub fn place(&mut self, expr: &Expr) -> Flow<Place> {
        match self.locate(expr)? {
            (Root::Memory(address), path) => Ok(Place { address, path }),
            (Root::Temporary(_), _) => Ok(lost()?),
        }
    }

    pub fn assign(&mut self, place: &Expr, value: &Expr) -> Flow {
        let (value, Place { address, path }) = (self.eval(value)?, self.place(place)?);
        self.state.memory[address] =
            replaced(self.terms, &self.state.memory[address], &path, value)?;
        Ok(Value::unit())
    }

    /// Checks the indices on the way, but does not read yet: an index may change what it indexes.
    fn locate(&mut self, expr: &Expr) -> Flow<(Root, Vec<Projection>)> {
        let terms = self.terms;
        let (root, mut path, next) = match expr {
            Expr::Local(slot) => return Ok((Root::Memory(self.frame().base + slot), Vec::new())),
            Expr::Deref(reference) => {
                let Value::Reference(place) = self.eval(reference)? else { return Ok(lost()?) };
                return Ok((Root::Memory(place.address), place.path));
            }
            Expr::Field(whole, index) => {
                let (root, path) = self.locate(whole)?;
                (root, path, Projection::Field(*index))
            }
            Expr::Index(sequence, index, at) => {
                let ((root, path), index) = (self.locate(sequence)?, self.eval(index)?.scalar()?);
                let (len, _) = self.follow(&root, &path)?.items()?;
                self.require(terms.less(index, len), at)?;
                (root, path, Projection::Item(index))
            }
            Expr::Window { sequence, start, end, at } => {
                let ((root, path), start) = (self.locate(sequence)?, self.eval(start)?.scalar()?);
                let end = end.as_ref().map(|end| self.eval(end)).transpose()?;
                let (len, _) = self.follow(&root, &path)?.items()?;
                let end = end.map_or(Ok(len), |end| end.scalar())?;
                self.require(terms.between(end, start, len), at)?;
                let possible = terms.interval(len).hull(&terms.interval(terms.number(0)));
                let len = terms.checked(terms.binary(Op::Sub, end, start), &possible);
                (root, path, Projection::Window { start, len })
            }
            value => return Ok((Root::Temporary(self.eval(value)?), Vec::new())),
        };
        let window = path.pop_if(|last| matches!(last, Projection::Window { .. }));
        let shifted = |position| match window {
            Some(Projection::Window { start, .. }) => terms.binary(Op::Add, start, position),
            _ => position,
        };
        path.push(match next {
            Projection::Item(index) => Projection::Item(shifted(index)),
            Projection::Window { start, len } => Projection::Window { start: shifted(start), len },
            field => field,
        });
        Ok((root, path))
    }

    fn require(&mut self, is_in_bounds: Term, at: &At) -> Flow<()> {
        self.end_if(self.terms.not(is_in_bounds), OUT_OF_BOUNDS, at)
    }

    fn follow(&self, root: &Root, path: &[Projection]) -> Flow {
        let whole = match root {
            Root::Memory(address) => &self.state.memory[*address],
            Root::Temporary(value) => value,
        };
        path.iter().try_fold(whole.clone(), |value, projection| match *projection {
            Projection::Field(index) => {
                Ok(value.fields()?.get(index).cloned().unwrap_or(Value::Lost))
            }
            // The check of the bounds has ended every case that would be here.
            Projection::Item(index) => item(self.terms, value.items()?.1, index).ok_or(Stop::Dead),
            Projection::Window { start, len } => {
                Ok(window(self.terms, value.items()?.1, start, len))
            }
        })
    }
}

/// The positions below `count` that `index` may have.
pub(super) fn positions(terms: &Terms, index: Term, count: usize) -> Range<usize> {
    let interval = terms.interval(index);
    let clamped = |end: num_bigint::BigInt| {
        usize::try_from(end.clamp(0.into(), count.into())).expect("it is at most the count")
    };
    clamped(interval.min.clone())..clamped(&interval.max + 1)
}

/// `None` if there is no such item, whatever the index is.
pub(super) fn item(terms: &Terms, items: &[Value], index: Term) -> Option<Value> {
    let mut candidates = positions(terms, index, items.len());
    let last = items[candidates.next_back()?].clone();
    Some(candidates.rfold(last, |others, at| items[at].merge(terms, terms.is(index, at), &others)))
}

pub(super) fn window(terms: &Terms, items: &[Value], start: Term, len: Term) -> Value {
    let most = usize::try_from(&terms.interval(len).max).unwrap_or(items.len());
    let at = |offset| item(terms, items, terms.binary(Op::Add, start, terms.number(offset)));
    Value::Sequence { len, items: (0..most).map_while(at).collect() }
}

fn replaced(terms: &Terms, whole: &Value, path: &[Projection], new: Value) -> Flow {
    Ok(match path {
        [] => new,
        [Projection::Field(index), rest @ ..] => {
            let mut fields = whole.fields()?.to_vec();
            fields[*index] = replaced(terms, &fields[*index], rest, new)?;
            Value::Tuple(fields.into())
        }
        [Projection::Item(index), rest @ ..] => {
            let (len, old) = whole.items()?;
            let mut items = old.to_vec();
            for at in positions(terms, *index, old.len()) {
                let changed = replaced(terms, &old[at], rest, new.clone())?;
                items[at] = changed.merge(terms, terms.is(*index, at), &old[at]);
            }
            Value::Sequence { len, items: items.into() }
        }
        [Projection::Window { .. }, ..] => lost()?,
    })
}
