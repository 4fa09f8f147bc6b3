//! Expressions over a crate's calls, which can be both run and printed as Rust.
//!
//! Types are erased here, so that a call costs the compiler one closure.

use std::any::Any;
use std::fmt::{self, Debug, Display};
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
    *value.and_then(|value| value.downcast().ok()).expect("a value of the call's type")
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
            .is_some_and(|other: &T| self == other || (self != self && other != other))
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
        Self { size, depth: 0, texts: &[], numbers: &[] }
    }

    /// With the literals of a type, if that has any.
    pub fn of<T: Value>(self) -> Self {
        let texts = if T::TEXTS.is_empty() { self.texts } else { T::TEXTS };
        Self {
            texts,
            numbers: if T::NUMBERS.is_empty() { self.numbers } else { T::NUMBERS },
            ..self
        }
    }
}

impl Call {
    pub fn draw(&'static self, rng: &mut Rng, room: Room) -> Expression {
        let room = Room { size: room.size.min(self.size), depth: room.depth + 1, ..room };
        #[cfg(mt_discover)]
        let room = Room { size: room.size.min(crate::guard::size_of(self)), ..room };
        let parts = self.parameters.iter().map(|(_, draw)| draw(rng, room)).collect();
        Expression { form: Form::Call(self, room, 1), parts }
    }
}

impl Expression {
    pub fn literal<T: Clone + 'static>(code: impl Fn() -> String + 'static, value: T) -> Self {
        Self::computed(code, move || value.clone())
    }

    pub fn computed<T: 'static>(
        code: impl Fn() -> String + 'static,
        make: impl Fn() -> T + 'static,
    ) -> Self {
        let form = Form::Literal(Rc::new(code), Rc::new(move || Box::new(make())));
        Self { form, parts: Vec::new() }
    }

    pub fn evaluate(&self) -> Slot {
        let mut slot = None;
        match &self.form {
            Form::Literal(_, make) => slot = Some(make()),
            Form::Vector(_, build) => slot = Some(build(self.arguments())),
            Form::Call(..) => drop(self.apply(&mut slot)),
            Form::History => self.parts.iter().for_each(|part| drop(part.apply(&mut slot))),
        }
        slot
    }

    /// Makes the call on the value in `slot`.
    pub fn apply(&self, slot: &mut Slot) -> Box<dyn Answer> {
        let Form::Call(call, _, times) = self.form else { unreachable!("a step is a call") };
        let mut all: Vec<Arguments> = (0..times).map(|_| self.arguments()).collect();
        #[cfg(mt_discover)]
        let _running = crate::guard::Running::new(call);
        all.iter_mut().map(|arguments| (call.run)(slot, arguments)).last().expect("one call")
    }

    pub fn kind(&self) -> Option<Kind> {
        if let Form::Call(call, ..) = self.form { Some(call.kind) } else { None }
    }

    fn arguments(&self) -> Arguments {
        self.parts.iter().flat_map(Self::evaluate).collect::<Vec<_>>().into_iter()
    }

    /// The code of a call, made on the variable `value`.
    pub fn on(&self, value: &str) -> String {
        let Form::Call(call, _, times) = self.form else { unreachable!("a step is a call") };
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let (mut code, mut rest) = (String::new(), call.code);
        while let Some(first) = rest.chars().next() {
            let len = rest.find(|c| !is_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
            let word;
            (word, rest) = rest.split_at(len);
            let is_variable = !code.ends_with(['.', ':']) && !rest.starts_with([':', '(', '!']);
            let is_operand = rest.starts_with('.') || code.ends_with(['&', '*', '-', '!']);
            let place = call.parameters.iter().position(|(name, _)| *name == word);
            code += &match place.map(|place| self.parts[place].to_string()) {
                Some(part) if is_variable && is_operand => format!("({part})"),
                Some(part) if is_variable => part,
                _ if is_variable && word == "value" => value.into(),
                _ => word.replace('\n', " "),
            };
        }
        if times > 1 { format!("for _ in 0..{times} {{ {code}; }}") } else { code }
    }
}

impl Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.form, self.parts.as_slice()) {
            (Form::Literal(code, _), _) => f.write_str(&code()),
            (Form::Vector(item, _), []) => write!(f, "Vec::<{item}>::new()"),
            (Form::Vector(..), items) => {
                write!(f, "vec![{}]", Vec::from_iter(items.iter().map(Self::to_string)).join(", "))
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
