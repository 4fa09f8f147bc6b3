//! Conditions on an input that may keep a function from panicking or hanging.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::transforms::Signature;
use super::value::{Number, Shape, Value};

/// A bound is one of these. None is large, since sums and products must stay far from overflow.
const BOUNDS: [f64; 6] = [1.0, 5.0, 10.0, 20.0, 100.0, 1000.0];

/// A single value is left out only if it is this small, or has caused trouble twice.
const SMALL: f64 = 1000.0;

/// Only so many inputs are searched for such values.
const SUSPECTS: usize = 20;

/// Each operator, with the orders that it admits.
const COMPARISONS: [(&str, &[Ordering]); 5] = [
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
    ("==", &[Equal]),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Guard {
    /// Of the argument at this position.
    IsAscii(usize),
    Test(Measure, Test),
    Compare(Measure, (&'static str, &'static [Ordering]), Measure),
}

/// The numbers in one argument that a guard looks at.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Measure {
    index: usize,
    part: Part,
    number: Number,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Itself,
    Length,
    Items,
}

/// What a guard asks of one number.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Test {
    AtLeast(f64),
    Above(f64),
    /// So far from zero, at most.
    Within(f64),
    NotInteger(i128),
    NotFloat(f64),
    NotNan,
    NotInfinite,
    NotRemainder {
        modulus: i128,
        remainder: i128,
    },
}

/// The guards that are worth a try against these inputs. Of two that do as well, the first is safer.
#[inline]
pub(super) fn against(troubles: &[&[Value]], signature: Signature<'_>) -> Vec<Guard> {
    let (mut measures, mut guards) = (Vec::new(), Vec::new());
    for (index, shape) in signature.shapes.iter().enumerate() {
        if shape.is_resizable() {
            measures.push(Measure { index, part: Part::Length, number: Number::USIZE });
        }
        match shape {
            Shape::Number(number) => {
                measures.push(Measure { index, part: Part::Itself, number: *number });
            }
            Shape::Vec(item) | Shape::Array(item, _) if item.is_copy() => {
                let items = |number| Measure { index, part: Part::Items, number };
                measures.extend(item.number().map(items));
            }
            Shape::String => guards.push(Guard::IsAscii(index)),
            _ => {}
        }
    }
    for &measure in &measures {
        let lower = [Test::AtLeast(0.0), Test::Above(0.0), Test::AtLeast(2.0)];
        // Of lists of one item at most, nothing worth saying holds.
        let upper = BOUNDS.into_iter().skip(usize::from(measure.part == Part::Length));
        let tests = lower.into_iter().chain(upper.map(Test::Within));
        guards.extend(tests.map(|test| Guard::Test(measure, test)));
    }
    for (position, &left) in measures.iter().enumerate() {
        for &right in &measures[position + 1..] {
            if left.number == right.number && ![left.part, right.part].contains(&Part::Items) {
                guards.extend(COMPARISONS.map(|it| Guard::Compare(left, it, right)));
            }
        }
        guards.extend(left.exceptions(troubles).into_iter().map(|test| Guard::Test(left, test)));
    }
    for &measure in &measures {
        if let Value::Integer(number) = measure.of(troubles[0]) {
            let test = |modulus| Test::NotRemainder { modulus, remainder: number % modulus };
            guards.extend((2..=10).map(|modulus| Guard::Test(measure, test(modulus))));
        }
    }
    guards
}

/// An expression over the arguments for each guard. Clippy refuses `n != 0 && n >= 0`, so two such
/// become one.
#[inline]
pub(super) fn conditions(guards: &[Guard], names: &[&str]) -> Vec<String> {
    let mut guards = guards.to_vec();
    for bound in guards.clone() {
        let Guard::Test(measure, Test::AtLeast(least)) = bound else { continue };
        let exception = measure.number.of(least).and_then(|it| Test::other_than(&it));
        let is_exception =
            |guard: &Guard| exception.is_some_and(|it| *guard == Guard::Test(measure, it));
        if let Some(position) = guards.iter().position(is_exception) {
            guards.remove(position);
            for guard in guards.iter_mut().filter(|guard| **guard == bound) {
                *guard = Guard::Test(measure, Test::Above(least));
            }
        }
    }
    guards.iter().map(|guard| guard.code(names)).collect()
}

impl Guard {
    #[inline]
    pub fn admits(&self, input: &[Value]) -> bool {
        match *self {
            Self::IsAscii(index) => matches!(&input[index], Value::Text(text) if text.is_ascii()),
            Self::Test(Measure { index, part: Part::Items, .. }, test) => {
                input[index].items().iter().all(|item| test.admits(item))
            }
            Self::Test(measure, test) => test.admits(&measure.of(input)),
            Self::Compare(left, (_, orders), right) => {
                left.of(input).order(&right.of(input)).is_some_and(|it| orders.contains(&it))
            }
        }
    }

    #[inline]
    pub fn mentions(&self, argument: usize) -> bool {
        match *self {
            Self::IsAscii(index) | Self::Test(Measure { index, .. }, _) => index == argument,
            Self::Compare(left, _, right) => left.index == argument || right.index == argument,
        }
    }

    /// Whether it leaves out particular values, which is a reason only if they never work.
    #[inline]
    pub fn is_exception(&self) -> bool {
        let Self::Test(_, test) = self else { return false };
        !matches!(test, Test::AtLeast(_) | Test::Above(_) | Test::Within(_))
    }

    #[inline]
    fn code(&self, names: &[&str]) -> String {
        match *self {
            Self::IsAscii(index) => format!("{}.is_ascii()", names[index]),
            Self::Test(Measure { index, part: Part::Items, number }, test) => {
                format!("{}.iter().all(|&item| {})", names[index], test.code("item", number))
            }
            Self::Test(measure, Test::Above(0.0) | Test::NotInteger(0))
                if measure.part == Part::Length =>
            {
                format!("!{}.is_empty()", names[measure.index])
            }
            Self::Test(measure, test) => test.code(&measure.code(names), measure.number),
            Self::Compare(left, (operator, _), right) => {
                format!("{} {operator} {}", left.code(names), right.code(names))
            }
        }
    }
}

impl Test {
    #[inline]
    fn other_than(value: &Value) -> Option<Self> {
        Some(match *value {
            Value::Integer(x) => Self::NotInteger(x),
            Value::Float(x) if x.is_nan() => Self::NotNan,
            Value::Float(x) if x.is_infinite() => Self::NotInfinite,
            // The sum turns -0.0 into 0.0.
            Value::Float(x) => Self::NotFloat(x + 0.0),
            _ => return None,
        })
    }

    #[inline]
    fn admits(self, value: &Value) -> bool {
        let Some(x) = value.first_number() else { return false };
        match self {
            Self::AtLeast(bound) => x >= bound,
            Self::Above(bound) => x > bound,
            Self::Within(bound) => x.abs() <= bound,
            Self::NotRemainder { modulus, remainder } => {
                matches!(value, Value::Integer(x) if x % modulus != remainder)
            }
            _ => Self::other_than(value) != Some(self),
        }
    }

    #[inline]
    fn code(self, x: &str, number: Number) -> String {
        match (self, number) {
            (Self::AtLeast(bound), _) => format!("{x} >= {}", number.literal(bound)),
            (Self::Above(bound), _) => format!("{x} > {}", number.literal(bound)),
            (Self::Within(bound), _) if number.is_signed() => {
                format!("(-{0}..={0}).contains(&{x})", number.literal(bound))
            }
            (Self::Within(bound), _) => format!("{x} <= {}", number.literal(bound)),
            (Self::NotInteger(it), Number::Integer { name, min, .. }) if it == min && it < 0 => {
                format!("{x} != {name}::MIN")
            }
            (Self::NotInteger(it), Number::Integer { name, max, .. }) if it == max => {
                format!("{x} != {name}::MAX")
            }
            (Self::NotInteger(it), _) => format!("{x} != {it}"),
            (Self::NotFloat(it), _) => format!("{x} != {}", number.literal(it)),
            (Self::NotNan, _) => format!("!{x}.is_nan()"),
            (Self::NotInfinite, _) => format!("!{x}.is_infinite()"),
            (Self::NotRemainder { modulus, remainder }, _) => {
                format!("{x} % {modulus} != {remainder}")
            }
        }
    }
}

impl Measure {
    #[inline]
    fn exceptions(self, troubles: &[&[Value]]) -> Vec<Test> {
        let (mut seen, mut tests) = (Vec::new(), Vec::new());
        for input in troubles.iter().take(SUSPECTS) {
            match self.part {
                Part::Items => {
                    seen.extend(input[self.index].items().iter().take(SUSPECTS).cloned())
                }
                _ => seen.push(self.of(input)),
            }
        }
        for value in &seen {
            let is_repeated = seen.iter().filter(|other| other.gap(value) == 0.0).count() > 1;
            let is_stray = !is_repeated && value.size() > SMALL;
            tests.extend(Test::other_than(value).filter(|test| !is_stray && !tests.contains(test)));
        }
        tests
    }

    #[inline]
    fn of(self, input: &[Value]) -> Value {
        match self.part {
            Part::Length => Value::Integer(input[self.index].len() as i128),
            _ => input[self.index].clone(),
        }
    }

    #[inline]
    fn code(self, names: &[&str]) -> String {
        let name = names[self.index];
        if self.part == Part::Length { format!("{name}.len()") } else { name.to_owned() }
    }
}
