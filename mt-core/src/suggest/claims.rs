//! The relations that are tried between two outputs, each with its code and its words.

use std::cmp::Ordering::{Greater, Less};

use super::edits::{Aim, Parameter};
use super::outputs::{OutputType, Outputs};
use super::transforms::{InputTransform, Signature};
use super::value::{Number, Shape, Value, gap_between};

/// All that one case showed.
pub(super) struct Observation<'a> {
    pub inputs: &'a [Vec<Value>; 2],
    pub k: &'a Value,
    pub outputs: &'a dyn Outputs,
}

/// How far a case is from the claim. `None` is as far as can be.
type Gap = Box<dyn Fn(&Observation<'_>) -> Option<f64>>;

pub(super) struct Claim {
    pub strength: Strength,
    /// A template of the `expect` key.
    pub expect: Option<String>,
    pub comparison: Comparison,
    /// The end of a sentence.
    pub words: String,
    gap: Gap,
}

/// How much a claim says of the follow-up's output. The strongest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    Value,
    Elements,
    Part,
    Bound,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Comparison {
    Equal,
    Approx(Rounding),
    /// A template of the `relation` key.
    Other(&'static str),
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
    /// The gap, if the claim holds.
    #[inline]
    pub fn judge(&self, observation: &Observation<'_>) -> Option<f64> {
        let limit = match self.comparison {
            Comparison::Approx(rounding) => rounding.limit,
            _ => 0.0,
        };
        (self.gap)(observation).filter(|&gap| gap <= limit)
    }

    /// Whether it leaves the follow-up's output no freedom but that of order.
    #[inline]
    pub fn is_exact(&self) -> bool {
        self.strength <= Strength::Elements
    }

    #[inline]
    pub fn is_invariance(&self) -> bool {
        self.strength == Strength::Value && self.expect.is_none()
    }
}

/// The claims about one transform, with the simpler of two equally strong ones first.
pub(super) struct Claims<'a> {
    pub output: &'a OutputType,
    all: Vec<Claim>,
}

impl<'a> Claims<'a> {
    /// `samples` are pairs of outputs, to which constants are fitted.
    #[inline]
    pub fn about(
        transform: &InputTransform,
        signature: Signature<'_>,
        output: &'a OutputType,
        samples: &[(f64, f64)],
    ) -> Vec<Claim> {
        let mut claims = Self { output, all: Vec::new() };
        claims.invariance();
        match (transform.aim, &output.shape) {
            (Aim::Invariance, _) => {}
            (Aim::Feedback(index), _) => claims.involution(index, signature),
            (Aim::Usual | Aim::Recurrence, shape) => {
                if let Some(shape) = shape {
                    claims.mirrors(shape, transform.parameter);
                    claims.arithmetic(transform, signature, samples);
                    claims.parts(shape);
                }
                claims.collections();
                claims.bounds();
            }
        }
        claims.all
    }

    #[inline]
    fn value_comparison(&self) -> Comparison {
        match self.output.name {
            name if name.contains("f32") => Comparison::Approx(SINGLE),
            name if name.contains("f64") => Comparison::Approx(DOUBLE),
            _ => Comparison::Equal,
        }
    }

    /// Floats that are equal today may round otherwise tomorrow, so they always get a tolerance.
    #[inline]
    fn invariance(&mut self) {
        let mut add = |comparison, gap| {
            let words = "leaves the output as it is".into();
            self.all.push(Claim {
                strength: Strength::Value,
                expect: None,
                comparison,
                words,
                gap,
            });
        };
        let OutputType { name, has_equality, has_distance, .. } = *self.output;
        let has_floats = name.contains("f32") || name.contains("f64");
        if has_equality && !(has_floats && has_distance) {
            add(Comparison::Equal, Box::new(|case| case.outputs.are_equal()?.then_some(0.0)));
        }
        // The user's own type may hold floats too.
        let is_own =
            !matches!(&self.output.shape, Some(shape) if !matches!(shape, Shape::Opaque(_)));
        if has_distance && (has_floats || is_own) {
            let rounding = if name.contains("f32") { SINGLE } else { DOUBLE };
            add(Comparison::Approx(rounding), Box::new(|case| case.outputs.distance()));
        }
    }

    #[inline]
    pub fn expect(
        &mut self,
        code: String,
        words: &str,
        expected: impl Fn(Value, &Observation<'_>) -> Option<Value> + 'static,
    ) {
        self.all.push(Claim {
            strength: Strength::Value,
            expect: Some(code),
            comparison: self.value_comparison(),
            words: words.into(),
            gap: Box::new(move |case| {
                let [source, actual] = case.outputs.values()?;
                Some(expected(source.clone(), case)?.gap(actual))
            }),
        });
    }

    #[inline]
    fn involution(&mut self, index: usize, signature: Signature<'_>) {
        if self.output.shape.as_ref() == Some(&signature.shapes[index]) {
            let code = format!("|_, #[inputs] (source, _)| source{}", signature.field(index));
            let words = format!("gives back the first `{}`", signature.names[index]);
            self.expect(code, &words, move |_, case| Some(case.inputs[0][index].clone()));
        }
    }

    /// The output changes as an argument might have.
    #[inline]
    fn mirrors(&mut self, shape: &Shape, parameter: Parameter) {
        let mut add = |body: &str, words, expected: fn(Value, &Value) -> Option<Value>| {
            self.expect(format!("|$out| {body}"), words, move |out, case| expected(out, case.k));
        };
        let (reverses, repeats) = ("reverses the output", "repeats the output");
        let (before, behind) = ("puts `$k` before the output", "puts `$k` behind the output");
        match shape {
            Shape::Bool => add("!$out", "flips the output", |out, _| {
                Some(Value::Integer(matches!(out, Value::Integer(0)).into()))
            }),
            Shape::Ordering => add("$out.reverse()", reverses, |out, _| {
                Some(Value::Integer(-out.first_number()? as i128))
            }),
            Shape::String => {
                add("$out.chars().rev().collect::<String>()", reverses, |out, _| reversed(out));
                add("$out.repeat(2)", repeats, |out, _| joined(out.clone(), &out));
                if parameter == Parameter::Text {
                    add("$k + &$out", before, |out, k| joined(k.clone(), &out));
                    add("$out + &$k", behind, joined);
                }
            }
            Shape::Vec(item) if !matches!(**item, Shape::Opaque(_)) => {
                let code = "$out.into_iter().rev().collect::<Vec<_>>()";
                add(code, reverses, |out, _| reversed(out));
                add("[$out.clone(), $out].concat()", repeats, |out, _| joined(out.clone(), &out));
            }
            _ => {}
        }
    }

    #[inline]
    fn relate(
        &mut self,
        strength: Strength,
        code: &'static str,
        words: &str,
        holds: fn(&dyn Outputs) -> Option<bool>,
    ) {
        let gap: Gap = Box::new(move |case| holds(case.outputs)?.then_some(0.0));
        let (comparison, words) = (Comparison::Other(code), words.into());
        self.all.push(Claim { strength, expect: None, comparison, words, gap });
    }

    #[inline]
    fn parts(&mut self, shape: &Shape) {
        use Strength::{Bound, Part};
        // Parts are compared as values, which tell neither opaque items apart nor NaN from itself.
        let is_opaque = matches!(shape, Shape::Vec(item) if matches!(**item, Shape::Opaque(_)));
        if !shape.is_resizable() {
            return;
        }
        if !is_opaque && self.value_comparison() == Comparison::Equal {
            let code = "|a, b| b.len() > a.len() && b.starts_with(&a[..])";
            self.relate(Part, code, "extends the output at its end", |out| {
                Some(is_part(out, true)? && !out.are_equal()?)
            });
            let code = "|a, b| b.len() > a.len() && b.ends_with(&a[..])";
            self.relate(Part, code, "extends the output at its start", |out| {
                Some(is_part(out, false)? && !out.are_equal()?)
            });
            let words = "keeps the output at the start of the new one";
            self.relate(Part, "|a, b| b.starts_with(&a[..])", words, |out| is_part(out, true));
            let words = "keeps the output at the end of the new one";
            self.relate(Part, "|a, b| b.ends_with(&a[..])", words, |out| is_part(out, false));
        }
        // Bytes are not counted, since a few letters change their length with their case.
        let code = match shape {
            Shape::Vec(_) => "|a, b| b.len() == a.len()",
            _ => "|a, b| b.chars().count() == a.chars().count()",
        };
        self.relate(Bound, code, "keeps the output's length", |out| {
            Some(match out.values()? {
                [Value::Text(a), Value::Text(b)] => a.chars().count() == b.chars().count(),
                [a, b] => a.len() == b.len(),
            })
        });
    }

    #[inline]
    fn is_collection(&self) -> bool {
        self.output.has_elements && !self.output.name.starts_with("core::option::")
    }

    #[inline]
    fn collections(&mut self) {
        use Strength::{Elements, Part};
        if self.is_collection() {
            let words = "keeps the output's elements, in some order";
            self.relate(Elements, "@same_elements()", words, |out| Some(out.surplus()? == (0, 0)));
            let words = "adds no element to the output";
            self.relate(Part, "@subset()", words, |out| Some(out.surplus()?.1 == 0));
            let words = "takes no element from the output";
            self.relate(Part, "@superset()", words, |out| Some(out.surplus()?.0 == 0));
        }
    }

    /// The order of collections and tuples is that of a dictionary, which seldom means anything.
    #[inline]
    fn bounds(&mut self) {
        let OutputType { name, shape, has_order, .. } = self.output;
        if !has_order || self.is_collection() || name.starts_with('(') {
            return;
        }
        let mut add = |code, words, holds| self.relate(Strength::Bound, code, words, holds);
        // Floats that differ may yet round to one.
        if let Some(Shape::Number(Number::Integer { .. })) = shape {
            add("@greater()", "raises the output", |out| Some(out.order()? == Greater));
            add("@less()", "lowers the output", |out| Some(out.order()? == Less));
        }
        add("@at_least()", "never lowers the output", |out| Some(out.order()? != Less));
        add("@at_most()", "never raises the output", |out| Some(out.order()? != Greater));
    }
}

#[inline]
fn reversed(value: Value) -> Option<Value> {
    match value {
        Value::Text(text) => Some(Value::Text(text.chars().rev().collect())),
        Value::Items(mut items) => {
            items.reverse();
            Some(Value::Items(items))
        }
        _ => None,
    }
}

#[inline]
fn joined(first: Value, second: &Value) -> Option<Value> {
    match (first, second) {
        (Value::Text(first), Value::Text(second)) => Some(Value::Text(first + second)),
        (Value::Items(first), _) => Some(Value::Items([&first, second.items()].concat())),
        _ => None,
    }
}

#[inline]
fn is_part(outputs: &dyn Outputs, at_start: bool) -> Option<bool> {
    Some(match outputs.values()? {
        [Value::Text(part), Value::Text(whole)] if at_start => whole.starts_with(part),
        [Value::Text(part), Value::Text(whole)] => whole.ends_with(part),
        [part, whole] => {
            let start = if at_start { 0 } else { whole.len().checked_sub(part.len())? };
            gap_between(part.items(), whole.items().get(start..start + part.len())?) == 0.0
        }
    })
}
