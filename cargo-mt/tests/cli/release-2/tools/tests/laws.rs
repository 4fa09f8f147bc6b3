//! Written by `cargo mt discover --write`, which replaces this file when it runs again.
//!
//! The laws of `release_2_tools` come first, then the calls that make its values, then the code that both use.
//! A `Program` is a drawn run of calls: call it for its value.

// The laws spell out on purpose what a lint would simplify.
#![allow(clippy::all, clippy::pedantic, deprecated, unexpected_cfgs, unused)]

use mt_core::{Rng, assume, metamorphic};
use release_2_tools::Parity;
use std::prelude::rust_2021::*;

use self::support::*;

/// Contract of `Parity`: `==` is symmetric, transitive, the opposite of `!=`, and reflexive under `Eq`.
#[metamorphic(property, input = up_to(Size::Large), seed = 0, cases = 200)]
fn parity_eq([a, b, c]: [Program<Parity>; 3]) {
    let (a, b, c) = (a(), b(), c());
    assert!(a == a);
    assert_eq!(a == b, b == a);
    assert_eq!(a != b, !(a == b));
    assert!(!(a == b && b == c) || a == c);
}

/// Contract of `Parity`: equal values hash alike.
#[metamorphic(property, input = up_to(Size::Large), seed = 0, cases = 20000, should_fail)]
fn parity_hash([a, b]: [Program<Parity>; 2]) {
    let (a, b) = (a(), b());
    assume(a == b);
    assert_eq!(writes(&a), writes(&b));
}

/// Convention of `release_2_tools`, `distance`: the order of the two arguments does not matter.
#[metamorphic(property, input = up_to(Size::Large), seed = 0, cases = 20000, should_fail)]
fn release_2_tools_symmetric([a, b]: [Program<u32>; 2]) {
    agree(
        || release_2_tools::distance(a(), b()),
        || release_2_tools::distance(b(), a()),
    );
}

impl Value for Parity {
    const NUMBERS: &'static [i128] = &[617, 1234];
    const CALLS: &'static [Call] = &[call!(Start, Large, |n: u8| Parity::new(n))];
}

mod support {
    //! What the laws are written with. It is the same for every crate.

    mod calls {
        //! Expressions over a crate's calls, which can be both run and printed as Rust.
        //!
        //! Types are erased here, so that a call costs the compiler one closure.

        use std::any::Any;
        use std::fmt::{self, Debug, Display};
        use std::prelude::rust_2021::*;
        use std::rc::Rc;

        use mt_core::Rng;

        /// How large numbers and texts may be.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Size {
            Small,
            Medium,
            Large,
        }

        /// What a draw has to keep to, and to draw on.
        #[derive(Clone, Copy)]
        pub struct Room {
            pub size: Size,
            /// How many calls the value is an argument of.
            pub depth: u8,
            pub texts: &'static [&'static str],
            pub numbers: &'static [i128],
        }

        /// A type whose values can be made.
        pub trait Value: Sized + 'static {
            const CALLS: &'static [Call] = &[];
            /// Literals that the crate's docs and tests use with this type.
            const TEXTS: &'static [&'static str] = &[];
            const NUMBERS: &'static [i128] = &[];

            fn draw(rng: &mut Rng, room: Room) -> Expression {
                super::programs::history(rng, room.of::<Self>(), Self::CALLS)
            }
        }

        #[derive(Clone, Copy, PartialEq)]
        pub enum Kind {
            /// Makes a value of simpler ones.
            Start,
            /// Makes a value of others that may hold one of its own type.
            Convert,
            /// Changes a value.
            Step,
            /// Changes a value, and gives an answer.
            Change,
            /// Makes a value anew from its content.
            Rebuild,
            /// Gives an answer.
            Query,
            /// Uses the value up for an answer.
            Finish,
        }

        pub struct Call {
            pub kind: Kind,
            pub size: Size,
            pub line: u32,
            pub code: &'static str,
            pub parameters: &'static [Parameter],
            pub run: fn(&mut Slot, &mut Arguments) -> Box<dyn Answer>,
        }

        pub type Parameter = (&'static str, fn(&mut Rng, Room) -> Expression);
        pub type Slot = Option<Box<dyn Any>>;
        pub type Arguments = std::vec::IntoIter<Box<dyn Any>>;

        /// An entry of `Value::CALLS`. Its closure takes `value` first, unless it makes one.
        macro_rules! call {
    ($kind:ident, $size:ident, || $body:expr) => { call!($kind, $size, | | $body) };
    ($kind:ident, $size:ident, |$($name:ident: $type:ty),*| $body:expr) => {
        call!(@ $kind, $size, $body, [$($name: $type),*], slot => put::<Self>(slot, $body))
    };
    (Finish, $size:ident, |$value:ident $(, $name:ident: $type:ty)*| $body:expr) => {
        call!(@ Finish, $size, $body, [$($name: $type),*], slot => {
            let mut $value: Self = take(slot.take());
            let answer = $body;
            answer
        })
    };
    (Step, $size:ident, |$value:ident $(, $name:ident: $type:ty)*| $body:expr) => {
        call!(@ Step, $size, $body, [$($name: $type),*], slot => {
            let mut $value: Self = take(slot.take());
            let _ = $body;
            put(slot, $value)
        })
    };
    ($kind:ident, $size:ident, |$value:ident $(, $name:ident: $type:ty)*| $body:expr) => {
        call!(@ $kind, $size, $body, [$($name: $type),*], slot => {
            let mut $value: Self = take(slot.take());
            let answer = $body;
            put(slot, $value);
            answer
        })
    };
    (@ $kind:ident, $size:ident, $body:expr, [$($name:ident: $type:ty),*], $slot:ident => $run:expr) => {
        Call {
            kind: Kind::$kind,
            size: Size::$size,
            line: line!(),
            code: stringify!($body),
            parameters: &[$((stringify!($name), <$type as Value>::draw)),*],
            run: |$slot, arguments| {
                $(let mut $name: $type = take(arguments.next());)*
                Box::new($run)
            },
        }
    };
}
        pub(crate) use call;

        pub fn take<T: 'static>(value: Slot) -> T {
            *value
                .and_then(|value| value.downcast().ok())
                .expect("a value of the call's type")
        }

        pub fn put<T: 'static>(slot: &mut Slot, value: T) {
            *slot = Some(Box::new(value));
        }

        pub trait Answer: Any + Debug {
            fn equals(&self, other: &dyn Any) -> bool;
        }

        impl<T: Any + Debug + PartialEq> Answer for T {
            fn equals(&self, other: &dyn Any) -> bool {
                other
                    .downcast_ref()
                    .is_some_and(|other: &T| self == other || self != self)
            }
        }

        #[derive(Clone)]
        pub struct Expression {
            pub form: Form,
            pub parts: Vec<Expression>,
        }

        #[derive(Clone)]
        pub enum Form {
            Literal(Rc<dyn Fn() -> String>, Rc<dyn Fn() -> Box<dyn Any>>),
            /// With the name of the items' type.
            Vector(&'static str, fn(Arguments) -> Box<dyn Any>),
            /// The parts are its arguments, which were drawn in this room. It is made so many times.
            Call(&'static Call, Room, usize),
            /// The first part makes a value, and the others are steps on it.
            History,
        }

        impl Room {
            pub fn new(size: Size) -> Self {
                Self {
                    size,
                    depth: 0,
                    texts: &[],
                    numbers: &[],
                }
            }

            /// With the literals of a type, if that has any.
            pub fn of<T: Value>(self) -> Self {
                let texts = if T::TEXTS.is_empty() {
                    self.texts
                } else {
                    T::TEXTS
                };
                Self {
                    texts,
                    numbers: if T::NUMBERS.is_empty() {
                        self.numbers
                    } else {
                        T::NUMBERS
                    },
                    ..self
                }
            }
        }

        impl Call {
            pub fn draw(&'static self, rng: &mut Rng, room: Room) -> Expression {
                let room = Room {
                    size: room.size.min(self.size),
                    depth: room.depth + 1,
                    ..room
                };
                let parts = self
                    .parameters
                    .iter()
                    .map(|(_, draw)| draw(rng, room))
                    .collect();
                Expression {
                    form: Form::Call(self, room, 1),
                    parts,
                }
            }
        }

        impl Expression {
            pub fn literal<T: Clone + 'static>(
                code: impl Fn() -> String + 'static,
                value: T,
            ) -> Self {
                Self::computed(code, move || value.clone())
            }

            pub fn computed<T: 'static>(
                code: impl Fn() -> String + 'static,
                make: impl Fn() -> T + 'static,
            ) -> Self {
                let form = Form::Literal(Rc::new(code), Rc::new(move || Box::new(make())));
                Self {
                    form,
                    parts: Vec::new(),
                }
            }

            pub fn evaluate(&self) -> Slot {
                let mut slot = None;
                match &self.form {
                    Form::Literal(_, make) => slot = Some(make()),
                    Form::Vector(_, build) => slot = Some(build(self.arguments())),
                    Form::Call(..) => drop(self.apply(&mut slot)),
                    Form::History => self
                        .parts
                        .iter()
                        .for_each(|part| drop(part.apply(&mut slot))),
                }
                slot
            }

            /// Makes the call on the value in `slot`.
            pub fn apply(&self, slot: &mut Slot) -> Box<dyn Answer> {
                let Form::Call(call, _, times) = self.form else {
                    unreachable!("a step is a call")
                };
                let mut all: Vec<Arguments> = (0..times).map(|_| self.arguments()).collect();
                all.iter_mut()
                    .map(|arguments| (call.run)(slot, arguments))
                    .last()
                    .expect("one call")
            }

            pub fn kind(&self) -> Option<Kind> {
                if let Form::Call(call, ..) = self.form {
                    Some(call.kind)
                } else {
                    None
                }
            }

            fn arguments(&self) -> Arguments {
                self.parts
                    .iter()
                    .flat_map(Self::evaluate)
                    .collect::<Vec<_>>()
                    .into_iter()
            }

            /// The code of a call, made on the variable `value`.
            pub fn on(&self, value: &str) -> String {
                let Form::Call(call, _, times) = self.form else {
                    unreachable!("a step is a call")
                };
                let is_word = |c: char| c.is_alphanumeric() || c == '_';
                let (mut code, mut rest) = (String::new(), call.code);
                while let Some(first) = rest.chars().next() {
                    let len = rest
                        .find(|c| !is_word(c))
                        .unwrap_or(rest.len())
                        .max(first.len_utf8());
                    let word;
                    (word, rest) = rest.split_at(len);
                    let is_variable =
                        !code.ends_with(['.', ':']) && !rest.starts_with([':', '(', '!']);
                    let is_operand = rest.starts_with('.') || code.ends_with(['&', '*', '-', '!']);
                    let place = call.parameters.iter().position(|(name, _)| *name == word);
                    code += &match place.map(|place| self.parts[place].to_string()) {
                        Some(part) if is_variable && is_operand => format!("({part})"),
                        Some(part) if is_variable => part,
                        _ if is_variable && word == "value" => value.into(),
                        _ => word.replace('\n', " "),
                    };
                }
                if times > 1 {
                    format!("for _ in 0..{times} {{ {code}; }}")
                } else {
                    code
                }
            }
        }

        impl Display for Expression {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match (&self.form, self.parts.as_slice()) {
                    (Form::Literal(code, _), _) => f.write_str(&code()),
                    (Form::Vector(item, _), []) => write!(f, "Vec::<{item}>::new()"),
                    (Form::Vector(..), items) => {
                        write!(
                            f,
                            "vec![{}]",
                            Vec::from_iter(items.iter().map(Self::to_string)).join(", ")
                        )
                    }
                    (Form::Call(..), _) => f.write_str(&self.on("value")),
                    (Form::History, [start]) => write!(f, "{start}"),
                    (Form::History, parts) => {
                        write!(f, "{{ let mut value = ")?;
                        parts.iter().try_for_each(|part| write!(f, "{part}; "))?;
                        write!(f, "value }}")
                    }
                }
            }
        }
    }

    mod checks {
        //! Assertions, and ways to skip a case that says nothing of a law.

        use std::fmt::Debug;
        use std::prelude::rust_2021::*;

        use mt_core::assume;

        use super::helpers::attempt;

        /// A panic in `call` is no concern of the law.
        pub fn or_skip<T>(call: impl FnOnce() -> T) -> T {
            let result = attempt(call);
            assume(result.is_some());
            result.unwrap()
        }

        /// Takes a `list`, which may have been cut short.
        pub fn finite<T>(items: Vec<T>) -> Vec<T> {
            assume(items.len() < 5000);
            items
        }

        /// As `assert_eq!`, but for two values that hold a NaN.
        #[track_caller]
        pub fn assert_same<T: PartialEq + Debug>(left: T, right: T) {
            assume(left == left || right == right);
            assert_eq!(left, right);
        }

        /// Skips the case if two values differ in nothing but the addresses that they show.
        pub fn mind_addresses(left: &dyn Debug, right: &dyn Debug) {
            const ADDRESS_DIGITS: usize = 9;
            let [left, right] = [left, right].map(|value| format!("{value:?}"));
            let rest = |part: &str| {
                part.trim_start_matches(|c: char| c.is_ascii_hexdigit())
                    .to_owned()
            };
            let has_one = |text: &str| {
                text.split("0x")
                    .skip(1)
                    .any(|it| it.len() - rest(it).len() >= ADDRESS_DIGITS)
            };
            let masked = |text: &str| Vec::from_iter(text.split("0x").map(rest));
            assume(
                left == right
                    || !(has_one(&left) || has_one(&right))
                    || masked(&left) != masked(&right),
            );
        }

        /// The two give the same, or they both panic.
        #[track_caller]
        pub fn agree<T: PartialEq + Debug>(mut left: impl FnMut() -> T, right: impl FnOnce() -> T) {
            match (attempt(&mut left), attempt(right)) {
                // Its operands may be drawn at random.
                (Some(first), Some(right)) if first == first && first != right => {
                    assume(attempt(left).as_ref() == Some(&first));
                    assert_same(first, right);
                }
                (Some(left), Some(right)) => assert_same(left, right),
                (None, None) => assume(false),
                (Some(value), None) | (None, Some(value)) => {
                    panic!("only one side panics, and the other gives {:?}", value)
                }
            }
        }
    }

    mod helpers {
        //! Small functions that need only the standard library, so that a failure can be printed with them.

        use std::prelude::rust_2021::*;
        pub fn attempt<T>(call: impl FnOnce() -> T) -> Option<T> {
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(call)).ok()
        }

        pub fn show(item: impl std::fmt::Debug) -> String {
            format!("{item:?}")
        }

        pub fn list<I: Iterator>(mut iter: I) -> Vec<I::Item> {
            std::iter::from_fn(|| iter.next()).take(5000).collect()
        }

        pub fn sorted(items: impl IntoIterator<Item: std::fmt::Debug>) -> Vec<String> {
            let mut items = list(items.into_iter().map(show));
            items.sort();
            items
        }

        pub fn writes<T: std::hash::Hash + ?Sized>(value: &T) -> Vec<Vec<u8>> {
            struct Recorder(Vec<Vec<u8>>);
            impl std::hash::Hasher for Recorder {
                fn write(&mut self, bytes: &[u8]) {
                    self.0.push(bytes.to_vec());
                }
                fn finish(&self) -> u64 {
                    0
                }
            }
            let mut recorder = Recorder(Vec::new());
            value.hash(&mut recorder);
            recorder.0
        }
    }

    mod iterators {
        //! Interleavings of an iterator's methods. Each prints as its statements.
        //!
        //! `BACK` says whether the iterator has two ends. A run stops at the first `None`, since an
        //! iterator promises nothing after that.

        use std::fmt::{self, Debug};
        use std::prelude::rust_2021::*;
        use std::vec::IntoIter;

        use mt_core::prelude::*;

        use super::calls::Room;
        use super::checks::mind_addresses;
        use super::helpers::{list, show};
        use super::programs::{Input, pick};

        #[derive(Clone, Copy)]
        enum Move {
            Next,
            Nth(usize),
            NextBack,
            NthBack(usize),
        }

        #[derive(Clone, Copy)]
        enum End {
            List,
            Count,
            Last,
            Fold,
            Rfold,
        }

        /// Moves an iterator on.
        #[derive(Clone)]
        pub struct Moves<const BACK: bool>(Vec<Move>);

        /// Makes the same calls on an iterator, and on a model of the items that its `next` gives.
        #[derive(Clone)]
        pub struct Checks<const BACK: bool>(Moves<BACK>, End);

        impl<const BACK: bool> Input for Moves<BACK> {
            fn draw(rng: &mut Rng, _: Room) -> Self {
                let skipped = |rng: &mut Rng| match pick(rng, 8) {
                    0..=5 => pick(rng, 3),
                    6 => rng.draw(0..=130),
                    _ => rng.draw(any()),
                };
                let moves = from_fn(|rng| match pick(rng, if BACK { 6 } else { 3 }) {
                    0 | 1 => Move::Next,
                    2 => Move::Nth(skipped(rng)),
                    3 | 4 => Move::NextBack,
                    _ => Move::NthBack(skipped(rng)),
                });
                Self(rng.draw(vecs(moves, 0..=6)))
            }
        }

        impl<const BACK: bool> Input for Checks<BACK> {
            fn draw(rng: &mut Rng, room: Room) -> Self {
                let ends = [End::List, End::Count, End::Last, End::Fold, End::Rfold];
                Self(
                    Input::draw(rng, room),
                    ends[pick(rng, 4 + usize::from(BACK))],
                )
            }
        }

        impl Move {
            fn forward<I: Iterator>(self, iter: &mut I) -> Option<I::Item> {
                if let Self::Nth(n) = self {
                    iter.nth(n)
                } else {
                    iter.next()
                }
            }

            fn either<I: DoubleEndedIterator>(self, iter: &mut I) -> Option<I::Item> {
                match self {
                    Self::NextBack => iter.next_back(),
                    Self::NthBack(n) => iter.nth_back(n),
                    _ => self.forward(iter),
                }
            }
        }

        impl Moves<false> {
            pub fn run(&self, iter: &mut impl Iterator, is_fused: bool) {
                assume(self.0.iter().all(|step| step.forward(iter).is_some()) || is_fused);
            }
        }

        impl Moves<true> {
            pub fn run(&self, iter: &mut impl DoubleEndedIterator, is_fused: bool) {
                assume(self.0.iter().all(|step| step.either(iter).is_some()) || is_fused);
            }
        }

        impl Checks<false> {
            pub fn run(&self, mut iter: impl Iterator<Item: Debug>, mut model: IntoIter<String>) {
                if follows(
                    &self.0.0,
                    &mut |step| step.forward(&mut iter).map(show),
                    &mut model,
                ) {
                    end(self.1, iter, model);
                }
            }
        }

        impl Checks<true> {
            pub fn run(
                &self,
                mut iter: impl DoubleEndedIterator<Item: Debug>,
                mut model: IntoIter<String>,
            ) {
                if !follows(
                    &self.0.0,
                    &mut |step| step.either(&mut iter).map(show),
                    &mut model,
                ) {
                } else if let End::Rfold = self.1 {
                    same(
                        &iter.rfold(String::new(), join),
                        &String::from_iter(model.rev()),
                        "`rfold`",
                    );
                } else {
                    end(self.1, iter, model);
                }
            }
        }

        /// Returns whether no move gave `None`.
        fn follows(
            moves: &[Move],
            make: &mut dyn FnMut(Move) -> Option<String>,
            model: &mut IntoIter<String>,
        ) -> bool {
            moves.iter().all(|&step| {
                let item = make(step);
                same(&item, &step.either(model), &format!("`{step:?}`"));
                item.is_some()
            })
        }

        fn end(end: End, iter: impl Iterator<Item: Debug>, model: IntoIter<String>) {
            match end {
                End::Count => assert_eq!(iter.count(), model.count(), "`count`"),
                End::Last => same(&iter.last().map(show), &model.last(), "`last`"),
                End::Fold => same(
                    &iter.fold(String::new(), join),
                    &String::from_iter(model),
                    "`fold`",
                ),
                _ => same(&list(iter.map(show)), &list(model), "what is left"),
            }
        }

        fn same<T: PartialEq + Debug>(left: &T, right: &T, what: &str) {
            if left != right {
                mind_addresses(left, right);
            }
            assert_eq!(left, right, "{}", what);
        }

        fn join(all: String, item: impl Debug) -> String {
            all + &show(item)
        }

        impl Debug for Move {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    Self::Next => write!(f, "next()"),
                    Self::Nth(n) => write!(f, "nth({n})"),
                    Self::NextBack => write!(f, "next_back()"),
                    Self::NthBack(n) => write!(f, "nth_back({n})"),
                }
            }
        }

        impl<const BACK: bool> Debug for Moves<BACK> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(
                    f,
                    "{{ {} }}",
                    String::from_iter(self.0.iter().map(|step| format!("iter.{step:?}; ")))
                )
            }
        }

        impl<const BACK: bool> Debug for Checks<BACK> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                const JOIN: &str = "(String::new(), |all, item| all + &show(item))";
                let line = |step| format!("assert_eq!(iter.{step:?}.map(show), model.{step:?}); ");
                let end = match self.1 {
                    End::List => "list(iter.map(show)), list(model)".into(),
                    End::Count => "iter.count(), model.count()".into(),
                    End::Last => "iter.last().map(show), model.last()".into(),
                    End::Fold => format!("iter.fold{JOIN}, String::from_iter(model)"),
                    End::Rfold => format!("iter.rfold{JOIN}, String::from_iter(model.rev())"),
                };
                write!(
                    f,
                    "{{ {}assert_eq!({end}); }}",
                    String::from_iter(self.0.0.iter().map(line))
                )
            }
        }
    }

    mod primitives {
        //! Numbers, texts and vectors. Most are tiny, so that indices are valid and values meet.

        use mt_core::prelude::*;
        use std::prelude::rust_2021::*;

        use super::calls::{Expression, Form, Room, Size, Value, take};
        use super::programs::{pick, pick_for_variety};

        /// One of a size's alternatives, which are the first `counts[size]`. The last includes the others.
        fn alternative(rng: &mut Rng, room: Room, counts: [usize; 3]) -> usize {
            let count = counts[room.size as usize];
            pick_for_variety(rng, count, count - 1)
        }

        /// `None` for any value of the type.
        fn integer(rng: &mut Rng, room: Room, min: i128, max: i128) -> Option<i128> {
            let within = |rng: &mut Rng, most: i128| rng.draw(min.max(-most)..=max.min(most));
            Some(match alternative(rng, room, [7, 10, 16]) {
                0..=3 => [0, 1, 2, 3, -1, -2][pick(rng, if min < 0 { 6 } else { 4 })],
                4..=6 => within(rng, 12),
                7 | 8 => within(rng, 130),
                9 => within(rng, 3000),
                10 if !room.numbers.is_empty() => {
                    room.numbers[pick(rng, room.numbers.len())].clamp(min, max)
                }
                _ => return None,
            })
        }

        macro_rules! integers {
    ($($T:ident)*) => {$(
        impl Value for $T {
            fn draw(rng: &mut Rng, room: Room) -> Expression {
                let max = i128::try_from($T::MAX).unwrap_or(i128::MAX);
                let small = integer(rng, room, $T::MIN as i128, max);
                let value = small.map_or_else(|| rng.draw(any()), |small| small as $T);
                let code = move || match stringify!($T) {
                    name if value == $T::MAX => format!("{name}::MAX"),
                    name if value == $T::MIN && value != 0 => format!("{name}::MIN"),
                    name => format!("{value}_{name}"),
                };
                Expression::literal(code, value)
            }
        }
    )*};
}
        integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

        macro_rules! floats {
    ($($T:ident)*) => {$(
        impl Value for $T {
            fn draw(rng: &mut Rng, room: Room) -> Expression {
                let value: $T = match alternative(rng, room, [4, 7, 9]) {
                    0 | 1 => [0.0, 1.0, 2.0, -1.0, 0.5, -0.0][pick(rng, 6)],
                    2 | 3 => $T::from(rng.draw(-48_i8..=48)) / 4.0,
                    4..=6 => rng.draw(any()),
                    7 => [$T::NAN, $T::INFINITY, $T::NEG_INFINITY][pick(rng, 3)],
                    _ => rng.draw(all_floats()),
                };
                let code = move || match stringify!($T) {
                    name if value.is_nan() => format!("{name}::NAN"),
                    name if value == $T::INFINITY => format!("{name}::INFINITY"),
                    name if value.is_infinite() => format!("{name}::NEG_INFINITY"),
                    name => format!("{value:?}_{name}"),
                };
                Expression::literal(code, if value.is_nan() { $T::NAN } else { value })
            }
        }
    )*};
}
        floats!(f32 f64);

        impl Value for bool {
            fn draw(rng: &mut Rng, _: Room) -> Expression {
                let value: bool = rng.draw(any());
                Expression::literal(move || value.to_string(), value)
            }
        }

        impl Value for char {
            fn draw(rng: &mut Rng, room: Room) -> Expression {
                let value = match alternative(rng, room, [1, 2, 2]) {
                    0 => rng.draw(one_of(['a', 'b', ' ', '\n'])),
                    _ => rng.draw(any()),
                };
                Expression::literal(move || format!("{value:?}"), value)
            }
        }

        /// A text, and how often it is repeated.
        fn text(rng: &mut Rng, room: Room) -> (String, usize) {
            let literal = |rng: &mut Rng| room.texts[pick(rng, room.texts.len())].to_owned();
            let kind = if room.size == Size::Small {
                pick(rng, 10)
            } else {
                pick_for_variety(rng, [15, 16][room.size as usize - 1], 10)
            };
            let text = match kind {
                0..=3 => rng.draw(strings("ab", 0..=3)),
                4 => rng.draw(strings("01", 1..=3)),
                5..=9 | 12..=14 if room.texts.is_empty() => rng.draw(strings("ab01-. \n", 0..=8)),
                5..=9 => literal(rng),
                10 | 11 => rng.draw(any()),
                12..=14 => {
                    let mut chars = Vec::from_iter(literal(rng).chars());
                    let place = pick(rng, chars.len() + 1);
                    let end = chars.len().min(place + pick(rng, 2));
                    let near = chars.get(place).copied().unwrap_or('a');
                    chars.splice(
                        place..end,
                        rng.draw(one_of([Some('0'), Some('9'), Some('-'), Some(near), None])),
                    );
                    chars.into_iter().collect()
                }
                _ => return (rng.draw(strings("ab \né", 1..=3)), rng.draw(1..=2500)),
            };
            (text, 1)
        }

        impl Value for String {
            fn draw(rng: &mut Rng, room: Room) -> Expression {
                let (text, times) = text(rng, room);
                let value = text.repeat(times);
                let code = move || {
                    if times > 1 {
                        format!("{text:?}.repeat({times})")
                    } else {
                        format!("{text:?}.to_owned()")
                    }
                };
                Expression::literal(code, value)
            }
        }

        /// Leaked, so that a value can borrow from it.
        impl Value for &'static str {
            fn draw(rng: &mut Rng, room: Room) -> Expression {
                let (text, times) = text(rng, room);
                let value = text.repeat(times).leak();
                let code = move || {
                    if times > 1 {
                        format!("&*{text:?}.repeat({times}).leak()")
                    } else {
                        format!("{text:?}")
                    }
                };
                Expression::literal::<Self>(code, value)
            }
        }

        macro_rules! ranges {
    ($($Range:ident $dots:tt)*) => {$(
        /// It never runs backwards.
        impl<T: Value + PartialOrd> Value for std::ops::$Range<T> {
            fn draw(rng: &mut Rng, room: Room) -> Expression {
                let (mut start, mut end) = (T::draw(rng, room), T::draw(rng, room));
                if take::<T>(start.evaluate()) > take::<T>(end.evaluate()) {
                    std::mem::swap(&mut start, &mut end);
                }
                let ends = (start.clone(), end.clone());
                let code = move || format!("(({}){}({}))", ends.0, stringify!($dots), ends.1);
                Expression::computed(code, move || take::<T>(start.evaluate()) $dots take(end.evaluate()))
            }
        }
    )*};
}
        ranges!(Range .. RangeInclusive ..=);

        /// `item` is the name of the items' type.
        pub fn vector<T: Value>(rng: &mut Rng, room: Room, item: &'static str) -> Expression {
            if item == "u8" && pick_for_variety(rng, 2, 0) == 1 {
                let (text, times) = text(rng, room);
                let end = if times > 1 {
                    format!("repeat({times})")
                } else {
                    "to_vec()".into()
                };
                let value = text.repeat(times).into_bytes();
                return Expression::literal(
                    move || format!("b\"{}\".{end}", text.as_bytes().escape_ascii()),
                    value,
                );
            }
            let most = if room.depth > 2 {
                3
            } else {
                [3, 3, 8, 40][alternative(rng, room, [2, 3, 4])]
            };
            let inner = Room {
                depth: room.depth + 1,
                ..room
            };
            let parts = rng.draw(vecs(from_fn(|rng| T::draw(rng, inner)), 0..=most));
            let form = Form::Vector(item, |items| {
                Box::new(Vec::<T>::from_iter(items.map(Some).map(take)))
            });
            Expression { form, parts }
        }
    }

    mod programs {
        //! Draws a value as a program of calls, so that it shrinks and can be printed.

        use std::fmt;
        use std::ops::Deref;
        use std::prelude::rust_2021::*;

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
                Self {
                    expression,
                    make: Box::new(move || take(or_skip(|| own.evaluate()))),
                }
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
            from_fn(move |rng| I::draw(rng, Room::new(size)))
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
            if cfg!(mt_prove) {
                rng.draw(general..=general)
            } else {
                pick(rng, count)
            }
        }

        pub fn of_kinds(calls: &'static [Call], kinds: &[Kind]) -> Vec<&'static Call> {
            let calls = calls.iter().filter(|call| kinds.contains(&call.kind));
            calls.collect()
        }

        /// A start and some steps, none of which panics.
        pub fn history(rng: &mut Rng, room: Room, calls: &'static [Call]) -> Expression {
            let is_deep = room.depth >= DEEPEST;
            let starts = of_kinds(
                calls,
                if is_deep {
                    &[Kind::Start]
                } else {
                    &[Kind::Start, Kind::Convert]
                },
            );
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
            let is_plain = run[0]
                .parts
                .iter()
                .all(|part| matches!(part.form, Form::Literal(..)));
            let is_long =
                pick_for_variety(rng, 32, 0) == 31 && is_plain && !call.code.contains('=');
            if let Form::Call(
                _,
                Room {
                    size: Size::Large,
                    depth: 1,
                    ..
                },
                times,
            ) = &mut run[0].form
            {
                *times = if is_long { rng.draw(1..=2100) } else { 1 };
            }
            run
        }

        /// The history of these calls, without the steps that panic. `None` if the start does.
        fn without_panics(calls: Vec<Expression>) -> Option<Expression> {
            let mut history = Expression {
                form: Form::History,
                parts: Vec::new(),
            };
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
                return draw(
                    rng,
                    Room {
                        size: [Size::Small, room.size][edit % 2],
                        ..room
                    },
                );
            }
            let mut parts = first.parts.clone();
            let place = pick(rng, parts.len());
            let kinds: &[Kind] = if edit < 4 {
                &[Kind::Rebuild]
            } else {
                &[Kind::Step, Kind::Change]
            };
            let steps = of_kinds(calls, kinds);
            match edit {
                2..=5 if !steps.is_empty() => {
                    let call = steps[pick(rng, steps.len())];
                    parts.push(call.draw(
                        rng,
                        Room {
                            size: Size::Small,
                            ..room
                        },
                    ));
                }
                6 if place > 0 => drop(parts.remove(place)),
                6 | 7 if place > 1 => parts.swap(place - 1, place),
                _ => edit_argument(rng, &mut parts[place]),
            }
            without_panics(parts).unwrap_or_else(|| first.clone())
        }

        fn edit_argument(rng: &mut Rng, call: &mut Expression) {
            let Form::Call(
                &Call {
                    parameters: parameters @ [_, ..],
                    ..
                },
                room,
                _,
            ) = call.form
            else {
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
    }

    mod scripts {
        //! Runs of calls that are made on two values alike, or on one. Each prints as its statements.

        use std::any::Any;
        use std::fmt;
        use std::marker::PhantomData;
        use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
        use std::prelude::rust_2021::*;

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
                    let Err(panic) = catch_unwind(AssertUnwindSafe(|| call.apply(&mut slot)))
                    else {
                        continue;
                    };
                    let message = panic.downcast_ref::<String>().map(String::as_str);
                    let message = message
                        .or(panic.downcast_ref::<&str>().copied())
                        .unwrap_or("");
                    if message.starts_with("internal error: entered unreachable code") {
                        resume_unwind(panic);
                    }
                    return;
                }
            }
        }

        fn script(
            rng: &mut Rng,
            room: Room,
            calls: &[&'static Call],
            most: usize,
        ) -> Vec<Expression> {
            assume(!calls.is_empty());
            let runs = from_fn(|rng| {
                let call = calls[pick(rng, calls.len())];
                rng.draw(vecs(
                    from_fn(|rng| call.draw(rng, room)),
                    1..=if cfg!(mt_prove) { 1 } else { 3 },
                ))
            });
            let mut script = rng.draw(vecs(runs, 1..=most)).concat();
            if let Some(last) = script
                .iter()
                .position(|call| call.kind() == Some(Kind::Finish))
            {
                script.truncate(last + 1);
            }
            script
        }

        #[track_caller]
        fn compare<T: Value>(script: &[Expression], left: T, right: T) {
            let [mut left, mut right]: [Slot; 2] = [Some(Box::new(left)), Some(Box::new(right))];
            for call in script {
                let answer = |slot| catch_unwind(AssertUnwindSafe(|| call.apply(slot)));
                match [&mut left, &mut right].map(answer) {
                    [Ok(left), Ok(right)] => {
                        let is_same = Answer::equals(&*left, &*right as &dyn Any);
                        if !is_same {
                            mind_addresses(&left, &right);
                        }
                        assert!(
                            is_same,
                            "the answers differ\n  left: {:?}\n right: {:?}",
                            left, right
                        );
                    }
                    [Err(_), Err(_)] => return,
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
    }

    pub(crate) use self::calls::call;
    pub use self::calls::{Call, Expression, Kind, Parameter, Room, Size, Value, put, take};
    pub use self::checks::{agree, assert_same, finite, or_skip};
    pub use self::helpers::{attempt, list, show, sorted, writes};
    pub use self::iterators::{Checks, Moves};
    pub use self::primitives::vector;
    pub use self::programs::{Program, up_to};
    pub use self::scripts::{Exercise, Queries, Uses};
}
