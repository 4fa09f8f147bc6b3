//! Conditions on an input that may keep a function from panicking or hanging.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::transforms::Signature;
use super::value::{Number, Shape, Value};

/// A bound is one of these. None is large, since sums and products must stay far from overflow.
const BOUNDS: [f64; 6] = [1.0, 5.0, 10.0, 20.0, 100.0, 1000.0];

/// A single value is left out only if it is this small, or has caused trouble twice.
const SMALL: f64 = 1000.0;

/// Only so many inputs are searched for such values.
const SUSPECTS: usize = 20;

type Condition = dyn Fn(&[Value]) -> bool;

pub(super) struct Guard {
    /// An expression over the arguments.
    pub code: String,
    /// The positions of the arguments in it.
    pub arguments: [usize; 2],
    /// Whether it leaves out particular values, which is a reason only if they never work.
    pub is_exception: bool,
    holds: Box<Condition>,
}

impl Guard {
    #[inline]
    pub fn admits(&self, input: &[Value]) -> bool {
        (self.holds)(input)
    }
}

/// The numbers in one argument that a guard looks at.
#[derive(Clone, Copy)]
struct Measure {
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
            Shape::String => guards.push(Guard {
                code: format!("{}.is_ascii()", signature.names[index]),
                arguments: [index; 2],
                is_exception: false,
                holds: Box::new(
                    move |input| matches!(&input[index], Value::Text(s) if s.is_ascii()),
                ),
            }),
            _ => {}
        }
    }
    for measure in &measures {
        guards.extend(measure.bounds(signature));
    }
    for (position, measure) in measures.iter().enumerate() {
        for other in &measures[position + 1..] {
            guards.extend(measure.comparisons(*other, signature));
        }
        guards.extend(measure.exceptions(troubles, signature));
    }
    for measure in &measures {
        guards.extend(measure.remainders(troubles[0], signature));
    }
    guards
}

impl Measure {
    #[inline]
    fn bounds(self, signature: Signature<'_>) -> Vec<Guard> {
        let (number, name) = (self.number, signature.names[self.index]);
        let [zero, two] = [0.0, 2.0].map(|bound| number.literal(bound));
        let mut guards = Vec::new();
        let mut add = |code: &str, bound: f64, holds: fn(f64, f64) -> bool| {
            let holds = move |x: &Value| x.first_number().is_some_and(|x| holds(x, bound));
            guards.push(self.guard(name, code, holds));
        };
        add(&format!("# >= {zero}"), 0.0, |x, bound| x >= bound);
        add(&format!("# > {zero}"), 0.0, |x, bound| x > bound);
        add(&format!("# >= {two}"), 2.0, |x, bound| x >= bound);
        // Of lists of one item at most, nothing worth saying holds.
        for bound in BOUNDS.into_iter().skip(usize::from(self.part == Part::Length)) {
            let literal = number.literal(bound);
            let code = match number.is_signed() {
                true => format!("(-{literal}..={literal}).contains(&#)"),
                false => format!("# <= {literal}"),
            };
            add(&code, bound, |x, bound| x.abs() <= bound);
        }
        guards
    }

    #[inline]
    fn exceptions(self, troubles: &[&[Value]], signature: Signature<'_>) -> Vec<Guard> {
        let mut seen = Vec::new();
        for input in troubles.iter().take(SUSPECTS) {
            match self.part {
                Part::Items => {
                    seen.extend(input[self.index].items().iter().take(SUSPECTS).cloned())
                }
                _ => seen.push(self.of(input)),
            }
        }
        let mut guards: Vec<Guard> = Vec::new();
        for value in &seen {
            let is_repeated = seen.iter().filter(|other| other.gap(value) == 0.0).count() > 1;
            let code = match *value {
                _ if !is_repeated && value.size() > SMALL => continue,
                Value::Float(x) if x.is_nan() => "!#.is_nan()".into(),
                Value::Float(x) if x.is_infinite() => "!#.is_infinite()".into(),
                Value::Float(x) => format!("# != {}", self.number.literal(x + 0.0)),
                Value::Integer(x) => match self.number {
                    Number::Integer { name, min, .. } if x == min && x < 0 => {
                        format!("# != {name}::MIN")
                    }
                    Number::Integer { name, max, .. } if x == max => format!("# != {name}::MAX"),
                    _ => format!("# != {x}"),
                },
                _ => continue,
            };
            let value = value.clone();
            let is_other = move |x: &Value| match (x, &value) {
                (Value::Float(x), Value::Float(y)) if y.is_infinite() => !x.is_infinite(),
                _ => x.gap(&value) != 0.0,
            };
            let guard = self.guard(signature.names[self.index], &code, is_other);
            if guards.iter().all(|other| other.code != guard.code) {
                guards.push(Guard { is_exception: true, ..guard });
            }
        }
        guards
    }

    #[inline]
    fn remainders(self, trouble: &[Value], signature: Signature<'_>) -> Vec<Guard> {
        let Value::Integer(number) = self.of(trouble) else { return Vec::new() };
        let guard = |modulus: i128| {
            let remainder = number % modulus;
            let holds = move |x: &Value| matches!(x, Value::Integer(x) if x % modulus != remainder);
            let code = format!("# % {modulus} != {remainder}");
            Guard { is_exception: true, ..self.guard(signature.names[self.index], &code, holds) }
        };
        (2..=10).map(guard).collect()
    }

    #[inline]
    fn comparisons(self, other: Self, signature: Signature<'_>) -> Vec<Guard> {
        if self.number != other.number || self.part == Part::Items || other.part == Part::Items {
            return Vec::new();
        }
        let [left, right] = [self, other].map(|side| side.code(signature.names[side.index]));
        let comparison = |(symbol, orders): (&str, &'static [_])| Guard {
            code: format!("{left} {symbol} {right}"),
            arguments: [self.index, other.index],
            is_exception: false,
            holds: Box::new(move |input| {
                self.of(input).order(&other.of(input)).is_some_and(|order| orders.contains(&order))
            }),
        };
        let comparisons: [(_, &[_]); 5] = [
            ("<=", &[Less, Equal]),
            (">=", &[Greater, Equal]),
            ("<", &[Less]),
            (">", &[Greater]),
            ("==", &[Equal]),
        ];
        comparisons.map(comparison).into()
    }

    /// `code` has `#` for the number.
    fn guard(self, name: &str, code: &str, holds: impl Fn(&Value) -> bool + 'static) -> Guard {
        Guard {
            code: match self.part {
                Part::Items => format!("{name}.iter().all(|&item| {})", code.replace('#', "item")),
                Part::Length if matches!(code, "# > 0" | "# != 0") => format!("!{name}.is_empty()"),
                _ => code.replace('#', &self.code(name)),
            },
            arguments: [self.index; 2],
            is_exception: false,
            holds: Box::new(move |input| match self.part {
                Part::Items => input[self.index].items().iter().all(&holds),
                _ => holds(&self.of(input)),
            }),
        }
    }

    #[inline]
    fn of(self, input: &[Value]) -> Value {
        match self.part {
            Part::Length => Value::Integer(input[self.index].len() as i128),
            _ => input[self.index].clone(),
        }
    }

    #[inline]
    fn code(self, name: &str) -> String {
        if self.part == Part::Length { format!("{name}.len()") } else { name.to_owned() }
    }
}
