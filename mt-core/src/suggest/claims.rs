//! The relations that are tried between two outputs, each with its code and its words.

use std::cmp::Ordering;

use super::arithmetic::Formula;
use super::edits::Parameter;
use super::outputs::{Observation, OutputType, Outputs, Precision};
use super::transforms::{InputTransform, Signature};
use super::value::{Number, Shape, Value, gap_between};

/// What the follow-up's output is, given the source's.
#[derive(Clone, Copy)]
pub(super) enum Claim {
    Equal,
    Near(Rounding),
    /// Equal to what is expected, or with a [`Rounding`] near it.
    Expected(Expectation, Option<Rounding>),
    /// The source's output with something more at this end.
    Longer(End),
    /// The same, or with something more at this end.
    EqualOrLonger(End),
    SameLength,
    SameElements,
    Subset,
    Superset,
    Greater,
    Less,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
pub(super) enum Expectation {
    /// The source's argument at this position.
    Argument(usize),
    Flipped,
    Reversed,
    Repeated,
    /// With `$k` at this end.
    Affixed(End),
    Computed(Formula, Number),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Front,
    Back,
}

/// How much a claim says of the follow-up's output. The strongest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    Value,
    Elements,
    Part,
    Bound,
}

/// How much of a gap between floats is put down to rounding.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rounding {
    limit: f64,
    /// Fresh seeds will find larger gaps than the search did, so a tolerance is this many times the
    /// largest, within these powers of ten.
    margin: f64,
    exponents: (i32, i32),
}

const DOUBLE: Rounding = Rounding { limit: 1e-6, margin: 1e4, exponents: (-9, -3) };
const SINGLE: Rounding = Rounding { limit: 5e-4, margin: 1e2, exponents: (-4, -2) };

impl Rounding {
    #[inline]
    pub fn tolerance(self, largest_gap: f64) -> String {
        let exponent = (largest_gap * self.margin).log10().ceil() as i32;
        format!("1e{}", exponent.clamp(self.exponents.0, self.exponents.1))
    }
}

impl Claim {
    /// The claims about one transform, with the simpler of two equally strong ones first. `samples`
    /// are pairs of outputs, to which constants are fitted.
    #[inline]
    pub fn all_for(
        transform: &InputTransform,
        signature: Signature<'_>,
        output: &OutputType,
        samples: &[(f64, f64)],
    ) -> Vec<Self> {
        let rounding = match output.precision {
            Precision::Exact => None,
            Precision::Double => Some(DOUBLE),
            Precision::Single => Some(SINGLE),
        };
        let mut all = Vec::new();
        // Floats that are equal today may round otherwise tomorrow, so they always get a tolerance.
        if output.has_equality && rounding.is_none() {
            all.push(Self::Equal);
        }
        // The user's own type may hide floats.
        let is_own = matches!(output.shape, None | Some(Shape::Struct(_) | Shape::Opaque(_)));
        if output.has_distance && (rounding.is_some() || is_own) {
            all.push(Self::Near(rounding.unwrap_or(DOUBLE)));
        }
        if let Some(shape) = output.shape.as_ref().filter(|_| !transform.action.is_period()) {
            let expectations = Expectation::all_for(transform, signature, shape, samples);
            all.extend(expectations.into_iter().map(|it| Self::Expected(it, rounding)));
        }
        if !transform.action.is_period() && !transform.action.needs_output() {
            all.extend(Self::loose(output));
        }
        all
    }

    /// Those that leave the follow-up's output some freedom.
    #[inline]
    fn loose(output: &OutputType) -> Vec<Self> {
        let mut all = Vec::new();
        if let Some(shape) = output.shape.as_ref().filter(|shape| shape.is_resizable()) {
            // Parts are compared as values, which tell neither opaque items apart nor NaN from itself.
            if !shape.has_opaque_items() && output.precision == Precision::Exact {
                all.extend([End::Back, End::Front].map(Self::Longer));
                all.extend([End::Back, End::Front].map(Self::EqualOrLonger));
            }
            all.push(Self::SameLength);
        }
        // The order of collections and tuples is that of a dictionary, which seldom means anything.
        if output.is_collection {
            all.extend([Self::SameElements, Self::Subset, Self::Superset]);
        } else if output.has_order && !output.is_tuple {
            // Floats that differ may yet round to one.
            if let Some(Shape::Number(Number::Integer { .. })) = output.shape {
                all.extend([Self::Greater, Self::Less]);
            }
            all.extend([Self::AtLeast, Self::AtMost]);
        }
        all
    }

    /// How far a case is from the claim, if that holds.
    #[inline]
    pub fn judge(self, case: &Observation<'_>) -> Option<f64> {
        let (outputs, limit) = (case.outputs, self.rounding().map_or(0.0, |it| it.limit));
        let holds = match self {
            Self::Near(_) => return outputs.distance().filter(|&gap| gap <= limit),
            Self::Expected(expectation, _) => {
                let [source, actual] = outputs.values()?;
                let gap = expectation.apply(source, case)?.gap(actual);
                return (gap <= limit).then_some(gap);
            }
            Self::Equal => outputs.are_equal()?,
            Self::Longer(end) => is_extended(outputs, end)? && !outputs.are_equal()?,
            Self::EqualOrLonger(end) => is_extended(outputs, end)?,
            Self::SameLength => match outputs.values()? {
                [Value::Text(a), Value::Text(b)] => a.chars().count() == b.chars().count(),
                [a, b] => a.len() == b.len(),
            },
            Self::SameElements => outputs.surplus()? == (0, 0),
            Self::Subset => outputs.surplus()?.1 == 0,
            Self::Superset => outputs.surplus()?.0 == 0,
            Self::Greater => outputs.order()? == Ordering::Greater,
            Self::Less => outputs.order()? == Ordering::Less,
            Self::AtLeast => outputs.order()? != Ordering::Less,
            Self::AtMost => outputs.order()? != Ordering::Greater,
        };
        holds.then_some(0.0)
    }

    /// A template of the keys that state it, but for a tolerance, and the end of a sentence.
    #[inline]
    pub fn describe(
        self,
        output: Option<&Shape>,
        signature: Signature<'_>,
    ) -> (Option<String>, String) {
        let (relation, words) = match self {
            Self::Equal | Self::Near(_) => return (None, "leaves the output as it is".into()),
            Self::Expected(expectation, _) => {
                let (code, words) =
                    output.and_then(|it| expectation.describe(it, signature)).unzip();
                return (code.map(|code| format!("expect = {code}")), words.unwrap_or_default());
            }
            Self::Longer(End::Back) => (
                "|a, b| b.len() > a.len() && b.starts_with(&a[..])",
                "extends the output at its end",
            ),
            Self::Longer(End::Front) => (
                "|a, b| b.len() > a.len() && b.ends_with(&a[..])",
                "extends the output at its start",
            ),
            Self::EqualOrLonger(End::Back) => {
                ("|a, b| b.starts_with(&a[..])", "keeps the output at the start of the new one")
            }
            Self::EqualOrLonger(End::Front) => {
                ("|a, b| b.ends_with(&a[..])", "keeps the output at the end of the new one")
            }
            Self::SameLength if matches!(output, Some(Shape::Vec(_))) => {
                ("|a, b| b.len() == a.len()", "keeps the output's length")
            }
            // Bytes are not counted, since a few letters change their length with their case.
            Self::SameLength => {
                ("|a, b| b.chars().count() == a.chars().count()", "keeps the output's length")
            }
            Self::SameElements => {
                ("@same_elements()", "keeps the output's elements, in some order")
            }
            Self::Subset => ("@subset()", "adds no element to the output"),
            Self::Superset => ("@superset()", "takes no element from the output"),
            Self::Greater => ("@greater()", "raises the output"),
            Self::Less => ("@less()", "lowers the output"),
            Self::AtLeast => ("@at_least()", "never lowers the output"),
            Self::AtMost => ("@at_most()", "never raises the output"),
        };
        (Some(format!("relation = {relation}")), words.into())
    }

    #[inline]
    pub fn rounding(self) -> Option<Rounding> {
        match self {
            Self::Near(rounding) => Some(rounding),
            Self::Expected(_, rounding) => rounding,
            _ => None,
        }
    }

    #[inline]
    pub fn strength(self) -> Strength {
        match self {
            Self::Equal | Self::Near(_) | Self::Expected(..) => Strength::Value,
            Self::SameElements => Strength::Elements,
            Self::Longer(_) | Self::EqualOrLonger(_) | Self::Subset | Self::Superset => {
                Strength::Part
            }
            _ => Strength::Bound,
        }
    }

    /// Whether it leaves the follow-up's output no freedom but that of order.
    #[inline]
    pub fn is_exact(self) -> bool {
        self.strength() <= Strength::Elements
    }

    #[inline]
    pub fn is_of_elements(self) -> bool {
        matches!(self, Self::SameElements | Self::Subset | Self::Superset)
    }

    #[inline]
    pub fn is_invariance(self) -> bool {
        matches!(self, Self::Equal | Self::Near(_))
    }
}

impl Expectation {
    #[inline]
    fn all_for(
        transform: &InputTransform,
        signature: Signature<'_>,
        shape: &Shape,
        samples: &[(f64, f64)],
    ) -> Vec<Self> {
        if transform.action.needs_output() {
            let index = transform.targets[0];
            return Vec::from_iter(
                (signature.shapes[index] == *shape).then_some(Self::Argument(index)),
            );
        }
        let mut all = match shape {
            Shape::Bool => vec![Self::Flipped],
            Shape::Ordering => vec![Self::Reversed],
            Shape::String | Shape::Vec(_) if !shape.has_opaque_items() => {
                vec![Self::Reversed, Self::Repeated]
            }
            _ => Vec::new(),
        };
        if *shape == Shape::String && transform.parameter == Parameter::Text {
            all.extend([End::Front, End::Back].map(Self::Affixed));
        }
        if let Some(number) = shape.number() {
            let formulas = Formula::all_for(transform, signature, shape, samples);
            all.extend(formulas.into_iter().map(|formula| Self::Computed(formula, number)));
        }
        all
    }

    #[inline]
    fn apply(self, output: &Value, case: &Observation<'_>) -> Option<Value> {
        match self {
            Self::Argument(index) => Some(case.inputs[0][index].clone()),
            Self::Flipped => Some(Value::Integer(matches!(output, Value::Integer(0)).into())),
            Self::Reversed => reversed(output),
            Self::Repeated => joined(output, output),
            Self::Affixed(End::Front) => joined(case.k, output),
            Self::Affixed(End::Back) => joined(output, case.k),
            Self::Computed(formula, number) => {
                let mut output = output.clone();
                output.update(&|x| formula.apply(x, number, case)).map(|()| output)
            }
        }
    }

    /// The closure for an output of this shape, and the end of a sentence.
    #[inline]
    fn describe(self, shape: &Shape, signature: Signature<'_>) -> Option<(String, String)> {
        let (reverses, repeats) = ("reverses the output", "repeats the output");
        let (body, words) = match (self, shape) {
            (Self::Computed(formula, _), _) => return formula.describe(shape, signature),
            (Self::Argument(index), _) => {
                let code = format!("|_, #[inputs] (source, _)| source{}", signature.field(index));
                return Some((code, format!("gives back the first `{}`", signature.names[index])));
            }
            (Self::Flipped, _) => ("!$out", "flips the output"),
            (Self::Reversed, Shape::Ordering) => ("$out.reverse()", reverses),
            (Self::Reversed, Shape::String) => ("$out.chars().rev().collect::<String>()", reverses),
            (Self::Reversed, _) => ("$out.into_iter().rev().collect::<Vec<_>>()", reverses),
            (Self::Repeated, Shape::String) => ("$out.repeat(2)", repeats),
            (Self::Repeated, _) => ("[$out.clone(), $out].concat()", repeats),
            (Self::Affixed(End::Front), _) => ("$k + &$out", "puts `$k` before the output"),
            (Self::Affixed(End::Back), _) => ("$out + &$k", "puts `$k` behind the output"),
        };
        Some((format!("|$out| {body}"), words.into()))
    }
}

#[inline]
fn reversed(value: &Value) -> Option<Value> {
    match value {
        Value::Text(text) => Some(Value::Text(text.chars().rev().collect())),
        Value::Items(items) => Some(Value::Items(items.iter().rev().cloned().collect())),
        Value::Integer(ordering) => Some(Value::Integer(-ordering)),
        _ => None,
    }
}

#[inline]
fn joined(first: &Value, second: &Value) -> Option<Value> {
    match (first, second) {
        (Value::Text(first), Value::Text(second)) => Some(Value::Text(first.clone() + second)),
        (Value::Items(first), _) => Some(Value::Items([first, second.items()].concat())),
        _ => None,
    }
}

/// Whether the follow-up's output is the source's with something, or nothing, at this end.
#[inline]
fn is_extended(outputs: &dyn Outputs, end: End) -> Option<bool> {
    Some(match outputs.values()? {
        [Value::Text(part), Value::Text(whole)] if end == End::Back => whole.starts_with(part),
        [Value::Text(part), Value::Text(whole)] => whole.ends_with(part),
        [part, whole] => {
            let start = if end == End::Back { 0 } else { whole.len().checked_sub(part.len())? };
            gap_between(part.items(), whole.items().get(start..start + part.len())?) == 0.0
        }
    })
}
