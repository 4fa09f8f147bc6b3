//! Draws a value as a program of calls, so that it shrinks and can be printed.

use std::fmt;
use std::ops::Deref;

use mt_core::prelude::*;

use super::calls::{Call, Expression, Form, Kind, Room, Size, Slot, Value, take};
use super::checks::or_skip;
use super::helpers::attempt;

/// From this depth on, values are made in the simplest ways.
const DEEPEST: u8 = 3;

/// So many starts are tried for a value, and so many arguments for a start.
const TRIES: usize = if cfg!(mt_prove) { 1 } else { 5 };

/// Call it for a value. Each call makes the value anew, so no law has to trust `Clone`.
pub struct Program<T> {
    expression: Expression,
    make: Box<dyn Fn() -> T>,
}

impl<T: Value> Program<T> {
    fn new(expression: Expression) -> Self {
        let own = expression.clone();
        Self { expression, make: Box::new(move || take(or_skip(|| own.evaluate()))) }
    }
}

impl<T: Value> Clone for Program<T> {
    fn clone(&self) -> Self {
        Self::new(self.expression.clone())
    }
}

impl<T> Deref for Program<T> {
    type Target = dyn Fn() -> T;

    fn deref(&self) -> &Self::Target {
        &*self.make
    }
}

impl<T> fmt::Debug for Program<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "|| {}", self.expression)
    }
}

/// What a law can take.
pub trait Input {
    fn draw(rng: &mut Rng, room: Room) -> Self;

    /// Adds the literals that the later inputs of a law may use.
    fn lend(room: Room) -> Room {
        room
    }
}

/// The generator of all the inputs of a law.
pub fn up_to<I: Input>(size: Size) -> impl Generator<Value = I> {
    #[cfg(mt_discover)]
    let size = size.min(crate::guard::size_of_law());
    from_fn(move |rng| {
        #[cfg(mt_discover)]
        crate::guard::start_case();
        I::draw(rng, Room::new(size))
    })
}

impl<T: Value> Input for Program<T> {
    fn draw(rng: &mut Rng, room: Room) -> Self {
        Self::new(grouped(rng, &|rng| T::draw(rng, room)))
    }

    fn lend(room: Room) -> Room {
        room.of::<T>()
    }
}

/// Values that are often equal or nearly so, though made in different ways.
impl<T: Value, const N: usize> Input for [Program<T>; N] {
    fn draw(rng: &mut Rng, room: Room) -> Self {
        let (room, mut latest) = (room.of::<T>(), None);
        std::array::from_fn(|_| {
            let expression = grouped(rng, &|rng| match &latest {
                Some(latest) => related(rng, room, latest, T::CALLS, T::draw),
                None => T::draw(rng, room),
            });
            Program::new(latest.insert(expression).clone())
        })
    }

    fn lend(room: Room) -> Room {
        room.of::<T>()
    }
}

macro_rules! tuples {
    ($first:ident $($other:ident)*) => {
        impl<Head: Input, $first: Input $(, $other: Input)*> Input for (Head, $first, $($other),*) {
            fn draw(rng: &mut Rng, room: Room) -> Self {
                let lent = Head::lend(room);
                (Head::draw(rng, room), $first::draw(rng, lent), $($other::draw(rng, lent)),*)
            }
        }
        tuples!($($other)*);
    };
    () => {};
}
tuples!(A B C D E);

/// The draws of one value stay together when the case shrinks.
pub fn grouped(rng: &mut Rng, draw: &dyn Fn(&mut Rng) -> Expression) -> Expression {
    rng.draw(from_fn(draw))
}

/// One of `count` alternatives, which shrinks to the first.
pub fn pick(rng: &mut Rng, count: usize) -> usize {
    rng.draw(one_of(0..count))
}

/// A `pick` that only makes some programs more likely. `cargo mt prove` takes just the alternative
/// from which all programs can come.
pub fn pick_for_variety(rng: &mut Rng, count: usize, general: usize) -> usize {
    if cfg!(mt_prove) { rng.draw(general..=general) } else { pick(rng, count) }
}

pub fn of_kinds(calls: &'static [Call], kinds: &[Kind]) -> Vec<&'static Call> {
    let calls = calls.iter().filter(|call| kinds.contains(&call.kind));
    #[cfg(mt_discover)]
    let calls = calls.filter(|call| crate::guard::allows(call));
    calls.collect()
}

/// A start and some steps, none of which panics.
pub fn history(rng: &mut Rng, room: Room, calls: &'static [Call]) -> Expression {
    let is_deep = room.depth >= DEEPEST;
    let starts =
        of_kinds(calls, if is_deep { &[Kind::Start] } else { &[Kind::Start, Kind::Convert] });
    assume(!starts.is_empty());
    let start = (0..TRIES).find_map(|_| rng.draw(from_fn(|rng| start(rng, room, &starts))));
    assume(start.is_some());
    let mut parts = Vec::from_iter(start);
    let steps = of_kinds(calls, &[Kind::Step, Kind::Change, Kind::Rebuild]);
    if !is_deep && !steps.is_empty() {
        let most = at_the_top(room, [2, 2, 6, 24][pick_for_variety(rng, 4, 3)], 2);
        let runs = rng.draw(vecs(from_fn(|rng| run_of(rng, room, &steps)), 0..=most));
        parts.extend(runs.into_iter().flatten());
    }
    let history = without_panics(parts);
    assume(history.is_some());
    history.unwrap()
}

/// `None` if the call that it picks panics with all the arguments that it tries.
fn start(rng: &mut Rng, room: Room, starts: &[&'static Call]) -> Option<Expression> {
    let call = starts[pick(rng, starts.len())];
    let tries = if call.parameters.is_empty() { 1 } else { TRIES };
    let mut drawn = (0..tries).map(|_| grouped(rng, &|rng| call.draw(rng, room)));
    drawn.find(|start| attempt(|| start.evaluate()).is_some())
}

/// Both are drawn at any depth, so that an argument can shrink into the place of its call.
fn at_the_top(room: Room, top: usize, below: usize) -> usize {
    if room.depth == 0 { top } else { below }
}

/// One call, made a few times with other arguments, or many times with the same.
fn run_of(rng: &mut Rng, room: Room, calls: &[&'static Call]) -> Vec<Expression> {
    let call = calls[pick(rng, calls.len())];
    let most = at_the_top(room, [1, 1, 3, 12][pick_for_variety(rng, 4, 0)], 1);
    let most = if call.parameters.is_empty() { 1 } else { most };
    let mut run = rng.draw(vecs(from_fn(|rng| call.draw(rng, room)), 1..=most));
    let is_plain = run[0].parts.iter().all(|part| matches!(part.form, Form::Literal(..)));
    let is_long = pick_for_variety(rng, 32, 0) == 31 && is_plain && !call.code.contains('=');
    if let Form::Call(_, Room { size: Size::Large, depth: 1, .. }, times) = &mut run[0].form {
        *times = if is_long { rng.draw(1..=2100) } else { 1 };
    }
    run
}

/// The history of these calls, without the steps that panic. `None` if the start does.
fn without_panics(calls: Vec<Expression>) -> Option<Expression> {
    let mut history = Expression { form: Form::History, parts: Vec::new() };
    let mut slot: Slot = None;
    for call in calls {
        if attempt(|| call.apply(&mut slot)).is_some() {
            history.parts.push(call);
        } else if history.parts.is_empty() {
            return None;
        } else {
            slot = attempt(|| history.evaluate())?;
        }
    }
    Some(history)
}

/// A value that differs from `first` by one edit, or else is a small one.
fn related(
    rng: &mut Rng,
    room: Room,
    first: &Expression,
    calls: &'static [Call],
    draw: fn(&mut Rng, Room) -> Expression,
) -> Expression {
    let edit = pick_for_variety(rng, 10, 1);
    if edit < 2 || !matches!(first.form, Form::History) {
        return draw(rng, Room { size: [Size::Small, room.size][edit % 2], ..room });
    }
    let mut parts = first.parts.clone();
    let place = pick(rng, parts.len());
    let kinds: &[Kind] = if edit < 4 { &[Kind::Rebuild] } else { &[Kind::Step, Kind::Change] };
    let steps = of_kinds(calls, kinds);
    match edit {
        2..=5 if !steps.is_empty() => {
            let call = steps[pick(rng, steps.len())];
            parts.push(call.draw(rng, Room { size: Size::Small, ..room }));
        }
        6 if place > 0 => drop(parts.remove(place)),
        6 | 7 if place > 1 => parts.swap(place - 1, place),
        _ => edit_argument(rng, &mut parts[place]),
    }
    without_panics(parts).unwrap_or_else(|| first.clone())
}

fn edit_argument(rng: &mut Rng, call: &mut Expression) {
    let Form::Call(&Call { parameters: parameters @ [_, ..], .. }, room, _) = call.form else {
        return;
    };
    let place = pick(rng, parameters.len());
    let argument = &mut call.parts[place];
    if matches!(argument.form, Form::Vector(..)) && argument.parts.len() > 1 {
        let from = pick(rng, argument.parts.len() - 1);
        argument.parts.swap(from, from + 1);
    } else {
        *argument = parameters[place].1(rng, room);
    }
}
