//! Runs of calls that are made on two values alike, or on one. Each prints as its statements.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use mt_core::prelude::*;

use super::calls::{Answer, Call, Expression, Kind, Room, Slot, Value};
use super::checks::mind_addresses;
use super::programs::{Input, of_kinds, pick};

const ALL: &[Kind] = &[Kind::Query, Kind::Change, Kind::Step, Kind::Finish];

macro_rules! scripts {
    ($($(#[$docs:meta])* $Name:ident: $kinds:expr, $most:expr, $print:ident;)*) => {$(
        $(#[$docs])*
        pub struct $Name<T>(Vec<Expression>, PhantomData<T>);

        impl<T: Value> Input for $Name<T> {
            fn draw(rng: &mut Rng, room: Room) -> Self {
                Self(script(rng, room.of::<T>(), &of_kinds(T::CALLS, $kinds), $most), PhantomData)
            }
        }

        impl<T> Clone for $Name<T> {
            fn clone(&self) -> Self {
                Self(self.0.clone(), PhantomData)
            }
        }

        impl<T> fmt::Debug for $Name<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{{ {} }}", String::from_iter(self.0.iter().map($print)))
            }
        }
    )*};
}
scripts! {
    /// Calls that change nothing.
    Queries: &[Kind::Query], 8, on_both;
    /// Any calls.
    Uses: ALL, 8, on_both;
    /// Any calls, on one value.
    Exercise: ALL, 12, on_one;
}

impl<T: Value> Queries<T> {
    #[track_caller]
    pub fn run(&self, left: T, right: T) {
        compare(&self.0, left, right);
    }
}

impl<T: Value> Uses<T> {
    #[track_caller]
    pub fn run(&self, left: T, right: T) {
        compare(&self.0, left, right);
    }
}

impl<T: Value> Exercise<T> {
    /// A call may refuse its arguments with a panic, but not with that of `unreachable!`.
    pub fn run(&self, left: T) {
        let mut slot: Slot = Some(Box::new(left));
        for call in &self.0 {
            let Err(panic) = catch_unwind(AssertUnwindSafe(|| call.apply(&mut slot))) else {
                continue;
            };
            let message = panic.downcast_ref::<String>().map(String::as_str);
            let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("");
            if message.starts_with("internal error: entered unreachable code") {
                resume_unwind(panic);
            }
            return;
        }
    }
}

fn script(rng: &mut Rng, room: Room, calls: &[&'static Call], most: usize) -> Vec<Expression> {
    assume(!calls.is_empty());
    let runs = from_fn(|rng| {
        let call = calls[pick(rng, calls.len())];
        rng.draw(vecs(from_fn(|rng| call.draw(rng, room)), 1..=if cfg!(mt_prove) { 1 } else { 3 }))
    });
    let mut script = rng.draw(vecs(runs, 1..=most)).concat();
    if let Some(last) = script.iter().position(|call| call.kind() == Some(Kind::Finish)) {
        script.truncate(last + 1);
    }
    script
}

#[track_caller]
fn compare<T: Value>(script: &[Expression], left: T, right: T) {
    let [mut left, mut right]: [Slot; 2] = [Some(Box::new(left)), Some(Box::new(right))];
    for (place, call) in script.iter().enumerate() {
        let answer = |slot| catch_unwind(AssertUnwindSafe(|| call.apply(slot)));
        match [&mut left, &mut right].map(answer) {
            [Ok(left), Ok(right)] => {
                let is_same = Answer::equals(&*left, &*right as &dyn Any);
                if !is_same {
                    mind_addresses(&left, &right);
                }
                assert!(is_same, "the answers differ\n  left: {:?}\n right: {:?}", left, right);
            }
            // If that was the first call, no answer has been compared.
            [Err(_), Err(_)] => return assume(place > 0),
            [Err(panic), _] | [_, Err(panic)] => resume_unwind(panic),
        }
    }
}

fn on_both(call: &Expression) -> String {
    let (left, right) = (call.on("left"), call.on("right"));
    match call.kind() {
        Some(Kind::Step) => format!("{left}; {right}; "),
        _ => format!("assert_eq!({left}, {right}); "),
    }
}

fn on_one(call: &Expression) -> String {
    format!("let _ = {}; ", call.on("left"))
}
