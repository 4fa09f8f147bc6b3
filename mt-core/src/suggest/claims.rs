//! The relations that are tried between two outputs, each with its code and its words.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::candidates::{Candidate, Signature};
use super::outputs::{OutputType, Outputs};
use super::transforms::{Aim, Given};
use super::value::{Number, Operator, Shape, Value, gap_between, named};

/// All that one case showed.
pub(super) struct Evidence<'a> {
    pub inputs: &'a [Vec<Value>; 2],
    pub k: &'a Value,
    pub outputs: &'a dyn Outputs,
}

/// How far a case is from the claim. `None` is as far as can be.
type Gap = Box<dyn Fn(&Evidence<'_>) -> Option<f64>>;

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
    pub fn tolerance(self, largest_gap: f64) -> String {
        let exponent = (largest_gap * self.margin).log10().ceil() as i32;
        format!("1e{}", exponent.clamp(self.exponents.0, self.exponents.1))
    }
}

impl Claim {
    /// The gap, if the claim holds.
    pub fn judge(&self, evidence: &Evidence<'_>) -> Option<f64> {
        let limit = match self.comparison {
            Comparison::Approx(rounding) => rounding.limit,
            _ => 0.0,
        };
        (self.gap)(evidence).filter(|&gap| gap <= limit)
    }

    pub fn is_invariance(&self) -> bool {
        self.strength == Strength::Value && self.expect.is_none()
    }
}

/// Computes a number for an `expect`.
type Operand = Box<dyn Fn(&Evidence<'_>) -> Option<Value>>;

/// The claims about one transform, with the simpler of two equally strong ones first.
pub(super) struct Claims<'a> {
    output: &'a OutputType,
    all: Vec<Claim>,
}

impl<'a> Claims<'a> {
    /// `samples` are pairs of outputs, to which constants are fitted.
    pub fn about(
        candidate: &Candidate,
        signature: Signature<'_>,
        output: &'a OutputType,
        samples: &[(f64, f64)],
    ) -> Vec<Claim> {
        let mut claims = Self { output, all: Vec::new() };
        claims.invariance();
        match (candidate.aim, &output.shape) {
            (Aim::Invariance, _) => {}
            (Aim::Feedback(index), _) => claims.involution(index, signature),
            (Aim::Usual | Aim::Recurrence, shape) => {
                if let Some(shape) = shape {
                    claims.mirrors(shape, candidate.given);
                    claims.arithmetic(candidate, signature, samples);
                    claims.parts(shape);
                }
                claims.collections();
                claims.bounds();
            }
        }
        claims.all
    }

    fn value_comparison(&self) -> Comparison {
        match self.output.name {
            name if name.contains("f32") => Comparison::Approx(SINGLE),
            name if name.contains("f64") => Comparison::Approx(DOUBLE),
            _ => Comparison::Equal,
        }
    }

    /// Floats that are equal today may round otherwise tomorrow, so they always get a tolerance.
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

    fn expect(
        &mut self,
        code: String,
        words: &str,
        expected: impl Fn(Value, &Evidence<'_>) -> Option<Value> + 'static,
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

    fn involution(&mut self, index: usize, signature: Signature<'_>) {
        if self.output.shape.as_ref() == Some(&signature.shapes[index]) {
            let code = format!("|_, #[inputs] (source, _)| source{}", field(index, signature));
            let words = format!("gives back the first `{}`", signature.names[index]);
            self.expect(code, &words, move |_, case| Some(case.inputs[0][index].clone()));
        }
    }

    /// The output changes as an argument might have.
    fn mirrors(&mut self, shape: &Shape, given: Given) {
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
                if given == Given::Text {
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

    fn arithmetic(&mut self, of: &Candidate, signature: Signature<'_>, samples: &[(f64, f64)]) {
        use Operator::{Minus, Over, Plus, Times};
        let Some(shape) = &self.output.shape else { return };
        let Some(number) = shape.number() else { return };
        let constant = |value: f64| -> Operand { Box::new(move |_| number.of(value)) };

        if number.is_signed() {
            self.change("-$out", "negates the output", Times, constant(-1.0));
        }
        if let Some(k) = cast(of.given, number) {
            let value = move |case: &Evidence<'_>| match (case.k, number) {
                (Value::Text(text), _) => number.of(text.len() as f64),
                (Value::Integer(k), Number::Float { .. }) => number.of(*k as f64),
                (k, _) => Some(k.clone()),
            };
            for operator in [Plus, Minus, Times, Over] {
                self.operate(operator, &k, Box::new(value));
            }
            let square =
                move |case: &Evidence<'_>| number.compute(&value(case)?, Times, &value(case)?);
            self.operate(Times, &format!("({k} * {k})"), Box::new(square));
        }
        for (index, name) in signature.names.iter().enumerate() {
            if of.aim != Aim::Recurrence || signature.shapes[index] != *shape || !shape.is_copy() {
                continue;
            }
            let sides = [("(input, _)", *name), ("(_, input)", &format!("the new {name}"))];
            for (side, (pattern, name)) in sides.into_iter().enumerate() {
                for operator in [Plus, Times] {
                    let (symbol, field) = (operator.symbol(), field(index, signature));
                    let code = format!("|$out, #[inputs] {pattern}| $out {symbol} input{field}");
                    self.expect(code, &effect(operator, name), move |out, case| {
                        number.compute(&out, operator, &case.inputs[side][index])
                    });
                }
            }
        }

        if let Some(shift) = fit(number, samples, |a, b| b - a).filter(|&shift| shift != 0.0) {
            let operator = if shift < 0.0 { Minus } else { Plus };
            self.operate(operator, &number.literal(shift.abs()), constant(shift.abs()));
        }
        if let Some(factor) = fit(number, samples, |a, b| b / a).filter(|f| f.abs() != 1.0) {
            self.operate(Times, &number.literal(factor), constant(factor));
        }
        if let Some(sum) = fit(number, samples, |a, b| a + b) {
            let literal = number.literal(sum);
            let words = format!("gives `{literal}` less the output");
            self.each_number(&format!("{literal} - $out"), &words, move |x, _| {
                number.compute(&number.of(sum)?, Minus, x)
            });
        }
        if number.is_float() {
            self.each_number("1.0 / $out", "inverts the output", move |x, _| {
                number.compute(&Value::Float(1.0), Over, x)
            });
        }
    }

    fn operate(&mut self, operator: Operator, code: &str, operand: Operand) {
        let body = format!("$out {} {code}", operator.symbol());
        self.change(&body, &effect(operator, code), operator, operand);
    }

    fn change(&mut self, body: &str, words: &str, operator: Operator, operand: Operand) {
        let Some(number) = self.output.shape.as_ref().and_then(Shape::number) else { return };
        self.each_number(body, words, move |x, case| number.compute(x, operator, &operand(case)?));
    }

    /// An `expect` that overflows is a violation here, so the printed one never overflows.
    fn each_number(
        &mut self,
        body: &str,
        words: &str,
        change: impl Fn(&Value, &Evidence<'_>) -> Option<Value> + 'static,
    ) {
        if let Some(code) = self.output.shape.as_ref().and_then(|shape| mapping(shape, body)) {
            self.expect(code, words, move |mut out, case| {
                out.update(&|x| change(x, case)).map(|()| out)
            });
        }
    }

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

    fn parts(&mut self, shape: &Shape) {
        use Strength::{Bound, Part};
        // Parts are compared as values, which tell neither opaque items apart nor NaN from itself.
        let is_opaque = matches!(shape, Shape::Vec(item) if matches!(**item, Shape::Opaque(_)));
        if !shape.is_resizable() {
            return;
        }
        if !is_opaque && self.value_comparison() == Comparison::Equal {
            let words = "keeps the output at the start of the new one";
            self.relate(Part, "|a, b| b.starts_with(&a[..])", words, |out| is_part(out, true));
            let words = "keeps the output at the end of the new one";
            self.relate(Part, "|a, b| b.ends_with(&a[..])", words, |out| is_part(out, false));
        }
        let mut lengths = |code, words, holds| self.relate(Bound, code, words, holds);
        lengths("|a, b| b.len() == a.len()", "keeps the output's length", |out| {
            Some(growth(out)? == Equal)
        });
        lengths("|a, b| b.len() >= a.len()", "never shortens the output", |out| {
            Some(growth(out)? != Less)
        });
        lengths("|a, b| b.len() <= a.len()", "never lengthens the output", |out| {
            Some(growth(out)? != Greater)
        });
    }

    fn is_collection(&self) -> bool {
        self.output.has_elements && !self.output.name.starts_with("core::option::")
    }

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

fn field(index: usize, signature: Signature<'_>) -> String {
    if signature.names.len() == 1 { String::new() } else { format!(".{index}") }
}

fn effect(operator: Operator, operand: &str) -> String {
    let operand = match operand.strip_prefix("the new ") {
        Some(name) => format!("the new `{name}`"),
        None => format!("`{operand}`"),
    };
    match operator {
        Operator::Plus => format!("adds {operand} to the output"),
        Operator::Minus => format!("takes {operand} from the output"),
        Operator::Times => format!("multiplies the output by {operand}"),
        Operator::Over => format!("divides the output by {operand}"),
    }
}

/// The drawn value as a number of the output's type, where that loses nothing.
fn cast(given: Given, to: Number) -> Option<String> {
    let (code, from) = match given {
        Given::Amount(from) | Given::Factor(from) => ("$k", from),
        Given::Argument(_, from) if from == to => ("$k", from),
        Given::Text => ("$k.len()", Number::USIZE),
        Given::Argument(..) | Given::Nothing => return None,
    };
    match from {
        _ if from == to => Some(code.into()),
        Number::Integer { .. } => Some(format!("({code} as {})", to.name())),
        Number::Float { .. } => None,
    }
}

/// A closure that puts `body` in place of each number of an output.
fn mapping(shape: &Shape, body: &str) -> Option<String> {
    Some(match shape {
        Shape::Number(_) => format!("|$out| {body}"),
        Shape::Option(item) | Shape::Array(item, _) => {
            format!("|$out| $out.map({})", mapping(item, body)?)
        }
        Shape::Vec(item) => {
            format!("|$out| $out.into_iter().map({}).collect::<Vec<_>>()", mapping(item, body)?)
        }
        _ => return None,
    })
}

/// The constant that most samples agree on, in its shortest form.
fn fit(number: Number, samples: &[(f64, f64)], solve: fn(f64, f64) -> f64) -> Option<f64> {
    let tolerance = if number.name() == "f32" { 1e-5 } else { 1e-10 };
    let is_near = |a: f64, b: f64| (a - b).abs() <= tolerance * a.abs();
    let (mut best, mut most) = (0.0, samples.len() / 3);
    for &(a, b) in samples {
        let constant = solve(a, b);
        let votes = samples.iter().filter(|&&(a, b)| is_near(constant, solve(a, b))).count();
        if votes > most && constant.is_finite() {
            (best, most) = (constant, votes);
        }
    }
    let shortest = (0..16).filter_map(|digits| format!("{best:.digits$e}").parse().ok());
    let known = named(best.abs(), tolerance).map(|(_, value)| value.copysign(best));
    let constant = known.or_else(|| shortest.into_iter().find(|&short| is_near(best, short)))?;
    (constant != 0.0 && number.of(constant.abs()).is_some()).then_some(constant)
}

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

fn joined(first: Value, second: &Value) -> Option<Value> {
    match (first, second) {
        (Value::Text(first), Value::Text(second)) => Some(Value::Text(first + second)),
        (Value::Items(first), _) => Some(Value::Items([&first, second.items()].concat())),
        _ => None,
    }
}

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

fn growth(outputs: &dyn Outputs) -> Option<Ordering> {
    let [source, follow_up] = outputs.values()?;
    Some(follow_up.len().cmp(&source.len()))
}
