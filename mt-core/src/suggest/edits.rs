//! The ways in which an argument is changed, each with its name, its code and its words.

use std::f64::consts::{PI, TAU};
use std::mem::take;

use super::value::{Number, Operator, Shape, Value};
use crate::choices::Rng;
use crate::generate::strings;
use crate::transform::{self as library, Resizable, Transform};

/// Whole numbers that are tried as a period: the small ones, and those of alphabets and calendars.
const PERIODS: [u16; 18] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 24, 26, 60, 100, 360, 400];

/// A transform of one argument.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edit {
    Permute,
    Reverse,
    Rotate,
    Duplicate,
    Exclude,
    Include,
    Append,
    Prepend,
    Shift,
    Scale,
    Negate,
    Invert,
    Increment,
    Double,
    Tenfold,
    FullTurn,
    HalfTurn,
    Period(u16),
    RandomCase,
    UpperCase,
    LowerCase,
    Respace,
    PermuteWords,
    RenameItems,
    Prefix,
    Suffix,
    LeadingSpace,
    TrailingSpace,
    Flip,
}

/// How `$k` comes about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Parameter {
    Nothing,
    Amount(Number),
    /// Above 1, so that it has a direction.
    Factor(Number),
    Text,
    /// The value of the argument at this position.
    Argument(usize, Number),
}

impl Edit {
    /// Those that fit an argument.
    #[inline]
    pub fn all_for(shape: &Shape) -> Vec<Self> {
        use Edit::*;
        let mut edits = Vec::new();
        if matches!(shape, Shape::Vec(_) | Shape::Array(..) | Shape::String) {
            edits.extend([Permute, Reverse, Rotate]);
        }
        if shape.is_resizable() {
            edits.extend([Duplicate, Exclude]);
        }
        if let Some(number) = shape.number() {
            edits.extend([Shift, Scale, Negate, Increment, Double, Tenfold]);
            if number.is_float() {
                edits.extend([Invert, FullTurn, HalfTurn]);
            }
            edits.extend(PERIODS.map(Period));
            edits.retain(|edit| edit.constant().is_none_or(|(_, it)| number.of(it).is_some()));
        }
        match shape {
            Shape::String => {
                edits.extend([RandomCase, UpperCase, LowerCase, Respace, PermuteWords]);
                edits.extend([RenameItems, Prefix, Suffix, LeadingSpace, TrailingSpace]);
            }
            Shape::Vec(item) if matches!(**item, Shape::Number(_) | Shape::String) => {
                edits.extend([Include, Append, Prepend]);
            }
            Shape::Bool => edits.push(Flip),
            _ => {}
        }
        edits
    }

    #[inline]
    pub fn name(self) -> String {
        match self {
            Self::Period(period) => format!("period_{period}"),
            _ => self.texts().0.into(),
        }
    }

    /// The start of a sentence about `what`. Here and below, `number` is the type of number that
    /// the argument is made of.
    #[inline]
    pub fn words(self, what: &str, number: Option<Number>) -> String {
        self.texts().1.replace("{c}", &self.literal(number)).replace("{}", what)
    }

    /// The name, and the words with `{}` for the arguments and `{c}` for the constant.
    #[inline]
    fn texts(self) -> (&'static str, &'static str) {
        match self {
            Self::Permute => ("permute", "Shuffling {}"),
            Self::Reverse => ("reverse", "Reversing {}"),
            Self::Rotate => ("rotate", "Rotating {}"),
            Self::Duplicate => ("duplicate", "Repeating {}"),
            Self::Exclude => ("exclude", "Removing one item from {}"),
            Self::Include => ("include", "Inserting `$k` into {}"),
            Self::Append | Self::Suffix => ("suffix", "Putting `$k` behind {}"),
            Self::Prepend | Self::Prefix => ("prefix", "Putting `$k` before {}"),
            Self::Shift => ("shift", "Adding `$k` to {}"),
            Self::Scale => ("scale", "Multiplying {} by `$k`"),
            Self::Negate => ("negate", "Negating {}"),
            Self::Invert => ("invert", "Taking the reciprocal of {}"),
            Self::Increment => ("increment", "Adding `{c}` to {}"),
            Self::Double => ("double", "Multiplying {} by `{c}`"),
            Self::Tenfold => ("tenfold", "Multiplying {} by `{c}`"),
            Self::FullTurn | Self::Period(_) => ("period", "Adding `{c}` to {}"),
            Self::HalfTurn => ("shift_by_pi", "Adding `{c}` to {}"),
            Self::RandomCase => ("random_case", "Changing the case of some letters in {}"),
            Self::UpperCase => ("upper_case", "Turning {} to upper case"),
            Self::LowerCase => ("lower_case", "Turning {} to lower case"),
            Self::Respace => ("respace", "Changing the whitespace in {}"),
            Self::PermuteWords => ("permute_words", "Shuffling the words of {}"),
            Self::RenameItems => ("rename_items", "Exchanging the letters of {} consistently"),
            Self::LeadingSpace => ("leading_space", "Putting a space before {}"),
            Self::TrailingSpace => ("trailing_space", "Putting a space behind {}"),
            Self::Flip => ("flip", "Flipping {}"),
        }
    }

    /// A library value or a closure, as a template for `Names`.
    #[inline]
    pub fn code(self, number: Option<Number>) -> String {
        let k = if number.is_some() { "$k" } else { "$k.clone()" };
        match (self, self.constant()) {
            (Self::Include | Self::Prefix | Self::Suffix, _) => {
                format!("@{}(@just({k}))", self.name())
            }
            (Self::Append, _) => format!("@append(@just({k}))"),
            (Self::Prepend, _) => format!("|items| [vec![{k}], items].concat()"),
            (Self::Shift | Self::Scale, _) => format!("@{}($k)", self.name()),
            (Self::LeadingSpace, _) => "@prefix(@just(\" \"))".into(),
            (Self::TrailingSpace, _) => "@suffix(@just(\" \"))".into(),
            (Self::Flip, _) => "|flag| !flag".into(),
            (Self::Negate, _) | (_, None) => format!("@{}()", self.name()),
            (_, Some((Operator::Plus, _))) => format!("@shift({})", self.literal(number)),
            (_, Some(_)) => format!("@scale({})", self.literal(number)),
        }
    }

    #[inline]
    pub fn parameter(self, number: Option<Number>) -> Parameter {
        use Edit::*;
        match (self, number) {
            (Shift | Include | Append | Prepend, Some(number)) => Parameter::Amount(number),
            (Scale, Some(number)) => Parameter::Factor(number),
            (Prefix | Suffix | Include | Append | Prepend, _) => Parameter::Text,
            _ => Parameter::Nothing,
        }
    }

    /// Whether what holds for `general` must hold for this too.
    #[inline]
    pub fn is_special_case_of(self, general: Self) -> bool {
        use Edit::*;
        match self {
            Reverse | Rotate | PermuteWords => general == Permute,
            Exclude | Append | Prepend => general == Include,
            Increment => general == Shift,
            Double => general == Scale,
            Tenfold => matches!(general, Scale | Double),
            FullTurn => matches!(general, Shift | HalfTurn),
            HalfTurn => matches!(general, Shift | Increment),
            Period(period) => match general {
                Period(divisor) => divisor < period && period % divisor == 0,
                _ => matches!(general, Shift | Increment),
            },
            UpperCase | LowerCase => general == RandomCase,
            LeadingSpace => matches!(general, Respace | Prefix),
            TrailingSpace => matches!(general, Respace | Suffix),
            _ => false,
        }
    }

    /// Whether it makes different inputs equal, which seldom happens and is then bound to show.
    #[inline]
    pub fn is_lossy(self) -> bool {
        use Edit::*;
        matches!(self, RandomCase | UpperCase | LowerCase | Respace | Exclude)
    }

    /// Whether it changes each number of an argument, and not the argument as a whole.
    #[inline]
    pub fn is_arithmetic(self) -> bool {
        matches!(self, Self::Shift | Self::Scale | Self::Invert) || self.constant().is_some()
    }

    /// `None` is an overflow.
    #[inline]
    pub fn apply(
        self,
        value: &mut Value,
        number: Option<Number>,
        k: &Value,
        rng: &mut Rng,
    ) -> Option<()> {
        match (self, value, k) {
            (_, value, _) if self.is_arithmetic() => {
                value.update(&|x| self.compute(x, number?, k))?
            }
            (Self::Flip, Value::Integer(flag), _) => *flag ^= 1,
            (Self::Include, Value::Items(items), _) => {
                items.insert(rng.draw(0..=items.len()), k.clone());
            }
            (Self::Append, Value::Items(items), _) => items.push(k.clone()),
            (Self::Prepend, Value::Items(items), _) => items.insert(0, k.clone()),
            (Self::Prefix, Value::Text(text), Value::Text(k)) => text.insert_str(0, k),
            (Self::Suffix, Value::Text(text), Value::Text(k)) => text.push_str(k),
            (Self::LeadingSpace, Value::Text(text), _) => text.insert(0, ' '),
            (Self::TrailingSpace, Value::Text(text), _) => text.push(' '),
            (_, Value::Items(items), _) => *items = self.of_sequence()?.apply(take(items), rng),
            (_, Value::Text(text), _) => *text = self.of_text()?.apply(take(text), rng),
            _ => return None,
        }
        Some(())
    }

    /// Like the library's, it overflows where a finite float becomes infinite.
    #[inline]
    fn compute(self, x: &Value, number: Number, k: &Value) -> Option<Value> {
        let changed = match (self, self.constant()) {
            (_, Some((operator, constant))) => number.compute(x, operator, &number.of(constant)?),
            (Self::Shift, _) => number.compute(x, Operator::Plus, k),
            (Self::Scale, _) => number.compute(x, Operator::Times, k),
            _ => number.compute(&Value::Float(1.0), Operator::Over, x),
        };
        changed.filter(|changed| !changed.size().is_infinite() || !x.size().is_finite())
    }

    fn of_sequence<S: Resizable<Item: Clone>>(self) -> Option<Transform<S>> {
        Some(match self {
            Self::Permute => library::permute(),
            Self::Reverse => library::reverse(),
            Self::Rotate => library::rotate(),
            Self::Duplicate => library::duplicate(),
            Self::Exclude => library::exclude(),
            _ => return None,
        })
    }

    #[inline]
    fn of_text(self) -> Option<Transform<String>> {
        Some(match self {
            Self::RandomCase => library::random_case(),
            Self::UpperCase => library::upper_case(),
            Self::LowerCase => library::lower_case(),
            Self::Respace => library::respace(),
            Self::PermuteWords => library::permute_words(),
            Self::RenameItems => library::rename_items(),
            _ => return self.of_sequence(),
        })
    }

    #[inline]
    pub fn constant(self) -> Option<(Operator, f64)> {
        Some(match self {
            Self::Negate => (Operator::Times, -1.0),
            Self::Double => (Operator::Times, 2.0),
            Self::Tenfold => (Operator::Times, 10.0),
            Self::Increment => (Operator::Plus, 1.0),
            Self::FullTurn => (Operator::Plus, TAU),
            Self::HalfTurn => (Operator::Plus, PI),
            Self::Period(period) => (Operator::Plus, period.into()),
            _ => return None,
        })
    }

    #[inline]
    fn literal(self, number: Option<Number>) -> String {
        number.zip(self.constant()).map_or(String::new(), |(number, (_, it))| number.literal(it))
    }
}

impl Parameter {
    #[inline]
    pub fn is_drawn(self) -> bool {
        matches!(self, Self::Amount(_) | Self::Factor(_) | Self::Text)
    }

    #[inline]
    pub fn draw(self, source: &[Value], rng: &mut Rng) -> Value {
        let rounded = |number: Number, drawn| number.of(drawn).unwrap_or(Value::Float(drawn));
        match self {
            Self::Nothing => Value::Integer(0),
            Self::Amount(Number::Integer { .. }) => Value::Integer(rng.draw(1..10)),
            Self::Factor(Number::Integer { .. }) => Value::Integer(rng.draw(2..10)),
            Self::Amount(number) => rounded(number, rng.draw(0.01..10.0)),
            Self::Factor(number) => rounded(number, rng.draw(1.5..10.0)),
            Self::Text => Value::Text(rng.draw(strings("abc", 1..=3))),
            Self::Argument(index, _) => source[index].clone(),
        }
    }

    /// The key that draws as [`draw`](Self::draw) does.
    #[inline]
    pub fn code(self, arguments: &[&str]) -> Option<String> {
        let (ty, generator) = match self {
            Self::Nothing => return None,
            Self::Amount(number) if number.is_float() => (number.name(), "0.01..10.0".into()),
            Self::Factor(number) if number.is_float() => (number.name(), "1.5..10.0".into()),
            Self::Amount(number) => (number.name(), "1..10".into()),
            Self::Factor(number) => (number.name(), "2..10".into()),
            Self::Text => ("String", "@strings(\"abc\", 1..=3)".into()),
            Self::Argument(index, number) => {
                let mut parameters = vec!["_"; arguments.len()];
                parameters[index] = arguments[index];
                (number.name(), format!("|{}| @just({})", parameters.join(", "), arguments[index]))
            }
        };
        Some(format!("given($k: {ty} = {generator})"))
    }
}
