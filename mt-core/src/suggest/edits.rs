//! The transforms that fit one argument, each with its code and its words.

use std::f64::consts::{PI, TAU};
use std::rc::Rc;

use super::value::{Number, Operator, Shape, Value};
use crate::choices::Rng;
use crate::generate::{just, strings};
use crate::transform::{self as library, Transform};

/// Whole numbers that are tried as a period: the small ones, and those of alphabets and calendars.
const PERIODS: [u16; 18] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 24, 26, 60, 100, 360, 400];

/// Changes an argument, with the value of `$k` to hand. `None` is an overflow.
type Apply = Rc<dyn Fn(&mut Value, &Value, &mut Rng) -> Option<()>>;

/// A transform of one argument.
#[derive(Clone)]
pub(super) struct Edit {
    pub name: String,
    /// A library value or a closure, as a template for `Names`.
    pub code: String,
    /// The start of a sentence, with `{}` for the arguments, or `#` for the numbers in them.
    pub words: String,
    pub parameter: Parameter,
    pub aim: Aim,
    /// The edits of which this is a special case.
    pub parents: Vec<String>,
    pub apply: Apply,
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

/// Which relations a transform is tried with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    Usual,
    /// Only that the output stays.
    Invariance,
    /// Also that the output changes by an argument, as a factorial does.
    Recurrence,
    /// Only that the output stays, or that the argument at this position comes back.
    Feedback(usize),
}

impl Parameter {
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

impl Edit {
    #[inline]
    fn new(name: &str, code: &str, words: &str, apply: Apply) -> Self {
        let (name, code, words) = (name.into(), code.into(), words.into());
        Self {
            name,
            code,
            words,
            parameter: Parameter::Nothing,
            aim: Aim::Usual,
            parents: vec![],
            apply,
        }
    }

    #[inline]
    fn parameter(self, parameter: Parameter) -> Self {
        Self { parameter, ..self }
    }

    #[inline]
    fn aim(self, aim: Aim) -> Self {
        Self { aim, ..self }
    }

    #[inline]
    fn under(mut self, parent: &str) -> Self {
        self.parents.push(parent.into());
        self
    }
}

#[inline]
pub(super) fn edits(shape: &Shape) -> Vec<Edit> {
    let mut edits = Vec::new();
    if matches!(shape, Shape::Vec(_) | Shape::Array(..) | Shape::String) {
        edits.extend(rearrangements(shape.is_resizable()));
    }
    if let Some(number) = shape.number() {
        edits.extend(arithmetic(number));
    }
    match shape {
        Shape::String => edits.extend(of_text()),
        Shape::Vec(item) => match **item {
            Shape::Number(number) => edits.extend(insertions(Parameter::Amount(number), "$k")),
            Shape::String => edits.extend(insertions(Parameter::Text, "$k.clone()")),
            _ => {}
        },
        Shape::Bool => {
            let flip: Apply = Rc::new(|flag, _, _| {
                *flag = Value::Integer(matches!(flag, Value::Integer(0)).into());
                Some(())
            });
            edits.push(Edit::new("flip", "|flag| !flag", "Flipping {}", flip));
        }
        _ => {}
    }
    edits
}

#[inline]
fn rearrangements(is_resizable: bool) -> Vec<Edit> {
    macro_rules! edit {
        ($name:ident, $words:literal) => {{
            let (of_items, of_text) = (on_items(library::$name()), on_text(library::$name()));
            let apply: Apply = Rc::new(move |value, k, rng| match value {
                Value::Text(_) => of_text(value, k, rng),
                _ => of_items(value, k, rng),
            });
            Edit::new(stringify!($name), concat!("@", stringify!($name), "()"), $words, apply)
        }};
    }
    let mut edits = vec![
        edit!(permute, "Shuffling {}"),
        edit!(reverse, "Reversing {}").under("permute"),
        edit!(rotate, "Rotating {}").under("permute"),
    ];
    if is_resizable {
        edits.push(edit!(duplicate, "Repeating {}"));
        edits.push(edit!(exclude, "Removing one item from {}").under("include"));
    }
    edits
}

#[inline]
fn arithmetic(number: Number) -> Vec<Edit> {
    let constant = |name: &str, operator, constant: f64| {
        let (value, literal) = (number.of(constant)?, number.literal(constant));
        let (function, words) = match operator {
            Operator::Plus => ("shift", format!("Adding `{literal}` to #")),
            _ => ("scale", format!("Multiplying # by `{literal}`")),
        };
        let apply = on_numbers(move |x, _| number.compute(x, operator, &value));
        Some(Edit::new(name, &format!("@{function}({literal})"), &words, apply).under(function))
    };
    let scale = on_numbers(move |x, k| number.compute(x, Operator::Times, k));
    let mut edits = vec![
        shift(Parameter::Amount(number), number),
        Edit::new("scale", "@scale($k)", "Multiplying # by `$k`", scale)
            .parameter(Parameter::Factor(number)),
    ];
    if let Some(minus_one) = number.of(-1.0) {
        let negate = on_numbers(move |x, _| number.compute(x, Operator::Times, &minus_one));
        edits.push(Edit::new("negate", "@negate()", "Negating #", negate));
    }
    edits.extend(constant("increment", Operator::Plus, 1.0).map(|edit| edit.aim(Aim::Recurrence)));
    edits.extend(constant("double", Operator::Times, 2.0));
    edits.extend(constant("tenfold", Operator::Times, 10.0).map(|edit| edit.under("double")));
    if number.is_float() {
        let invert = on_numbers(move |x, _| number.compute(&Value::Float(1.0), Operator::Over, x));
        edits.push(Edit::new("invert", "@invert()", "Taking the reciprocal of #", invert));
        let period = constant("period", Operator::Plus, TAU);
        edits.extend(period.map(|edit| edit.aim(Aim::Invariance).under("shift_by_pi")));
        let half = constant("shift_by_pi", Operator::Plus, PI);
        edits.extend(half.map(|edit| edit.under("increment")));
    }
    for period in PERIODS {
        let edit = constant(&format!("period_{period}"), Operator::Plus, period.into());
        let divisors = PERIODS.iter().filter(|&&other| other < period && period % other == 0);
        edits.extend(edit.map(|edit| {
            let edit = edit.aim(Aim::Invariance).under("increment");
            divisors.fold(edit, |edit, divisor| edit.under(&format!("period_{divisor}")))
        }));
    }
    edits
}

#[inline]
pub(super) fn shift(parameter: Parameter, number: Number) -> Edit {
    let apply = on_numbers(move |x, k| number.compute(x, Operator::Plus, k));
    Edit::new("shift", "@shift($k)", "Adding `$k` to #", apply).parameter(parameter)
}

#[inline]
fn insertions(parameter: Parameter, k: &str) -> [Edit; 3] {
    let at = |place: fn(usize, &mut Rng) -> usize| -> Apply {
        Rc::new(move |value, k, rng| {
            let Value::Items(items) = value else { return None };
            items.insert(place(items.len(), rng), k.clone());
            Some(())
        })
    };
    let (include, append) = (format!("@include(@just({k}))"), format!("@append(@just({k}))"));
    let prepend = format!("|items| [vec![{k}], items].concat()");
    [
        Edit::new("include", &include, "Inserting `$k` into {}", at(|len, rng| rng.draw(0..=len))),
        Edit::new("suffix", &append, "Putting `$k` behind {}", at(|len, _| len)).under("include"),
        Edit::new("prefix", &prepend, "Putting `$k` before {}", at(|_, _| 0)).under("include"),
    ]
    .map(|edit| edit.parameter(parameter))
}

#[inline]
fn of_text() -> Vec<Edit> {
    macro_rules! edit {
        ($name:ident, $words:literal) => {{
            let code = concat!("@", stringify!($name), "()");
            Edit::new(stringify!($name), code, $words, on_text(library::$name()))
        }};
    }
    let affix = |is_prefix: bool| -> Apply {
        Rc::new(move |value, k, _| {
            let (Value::Text(text), Value::Text(k)) = (value, k) else { return None };
            text.insert_str(if is_prefix { 0 } else { text.len() }, k);
            Some(())
        })
    };
    let [indent, pad] = [library::prefix(just(" ")), library::suffix(just(" "))].map(on_text);
    vec![
        edit!(random_case, "Changing the case of some letters in {}"),
        edit!(upper_case, "Turning {} to upper case").under("random_case"),
        edit!(lower_case, "Turning {} to lower case").under("random_case"),
        edit!(respace, "Changing the whitespace in {}"),
        edit!(permute_words, "Shuffling the words of {}").under("permute"),
        edit!(rename_items, "Exchanging the letters of {} consistently"),
        Edit::new("prefix", "@prefix(@just($k.clone()))", "Putting `$k` before {}", affix(true))
            .parameter(Parameter::Text),
        Edit::new("suffix", "@suffix(@just($k.clone()))", "Putting `$k` behind {}", affix(false))
            .parameter(Parameter::Text),
        Edit::new("leading_space", "@prefix(@just(\" \"))", "Putting a space before {}", indent)
            .under("respace")
            .under("prefix"),
        Edit::new("trailing_space", "@suffix(@just(\" \"))", "Putting a space behind {}", pad)
            .under("respace")
            .under("suffix"),
    ]
}

/// Like the library's, it overflows where a finite float becomes infinite.
fn on_numbers(change: impl Fn(&Value, &Value) -> Option<Value> + 'static) -> Apply {
    Rc::new(move |value, k, _| {
        value.update(&|x| match (x, change(x, k)) {
            (Value::Float(x), Some(Value::Float(y))) if y.is_infinite() && x.is_finite() => None,
            (_, changed) => changed,
        })
    })
}

#[inline]
fn on_items(transform: Transform<Vec<Value>>) -> Apply {
    Rc::new(move |value, _, rng| {
        let Value::Items(items) = value else { return None };
        *items = transform.apply(std::mem::take(items), rng);
        Some(())
    })
}

#[inline]
fn on_text(transform: Transform<String>) -> Apply {
    Rc::new(move |value, _, rng| {
        let Value::Text(text) = value else { return None };
        *text = transform.apply(std::mem::take(text), rng);
        Some(())
    })
}
