//! The claims that compute the numbers of the follow-up's output from those of the source's.

use super::edits::{Edit, Parameter};
use super::outputs::Observation;
use super::transforms::{Action, InputTransform, Signature};
use super::value::Operator::{self, Minus, Over, Plus, Times};
use super::value::{Number, Shape, Value, named};

/// What becomes of each number of the output.
#[derive(Clone, Copy)]
pub(super) enum Formula {
    Negated,
    Squared,
    Inverted,
    TakenFrom(f64),
    With(Operator, Operand),
}

#[derive(Clone, Copy)]
pub(super) enum Operand {
    Constant(f64),
    K(Parameter),
    KSquared(Parameter),
    /// The argument at `index`, of the source (0) or of the follow-up (1).
    Argument {
        side: usize,
        index: usize,
    },
}

impl Formula {
    /// `samples` are pairs of outputs, to which constants are fitted.
    #[inline]
    pub fn all_for(
        transform: &InputTransform,
        signature: Signature<'_>,
        shape: &Shape,
        samples: &[(f64, f64)],
    ) -> Vec<Self> {
        let mut all = Vec::new();
        let Some(number) = shape.number().filter(|_| mapping(shape, "").is_some()) else {
            return all;
        };
        all.extend(number.is_signed().then_some(Self::Negated));
        let k = transform.parameter;
        if is_lossless(k, number) {
            all.extend([Plus, Minus, Times, Over].map(|it| Self::With(it, Operand::K(k))));
            all.push(Self::With(Times, Operand::KSquared(k)));
        }
        // One step may change the output by an argument, as it does a factorial.
        if transform.action == Action::Edit(Edit::Increment) && shape.is_copy() {
            for index in (0..signature.shapes.len()).filter(|&at| signature.shapes[at] == *shape) {
                for (side, operator) in [(0, Plus), (0, Times), (1, Plus), (1, Times)] {
                    all.push(Self::With(operator, Operand::Argument { side, index }));
                }
            }
        }
        if let Some(shift) = fit(number, samples, |a, b| b - a) {
            let operator = if shift < 0.0 { Minus } else { Plus };
            all.push(Self::With(operator, Operand::Constant(shift.abs())));
        }
        if let Some(factor) = fit(number, samples, |a, b| b / a).filter(|f| f.abs() != 1.0) {
            all.push(Self::With(Times, Operand::Constant(factor)));
        }
        all.extend(fit(number, samples, |a, b| a + b).map(Self::TakenFrom));
        all.push(Self::Squared);
        all.extend(number.is_float().then_some(Self::Inverted));
        all
    }

    /// An overflow is a violation here, so a printed `expect` never overflows.
    #[inline]
    pub fn apply(self, x: &Value, number: Number, case: &Observation<'_>) -> Option<Value> {
        match self {
            Self::Negated => number.compute(x, Times, &number.of(-1.0)?),
            Self::Squared => number.compute(x, Times, x),
            Self::Inverted => number.compute(&Value::Float(1.0), Over, x),
            Self::TakenFrom(sum) => number.compute(&number.of(sum)?, Minus, x),
            Self::With(operator, it) => number.compute(x, operator, &it.value(number, case)?),
        }
    }

    /// The closure for an output of this shape, and the end of a sentence.
    #[inline]
    pub fn describe(self, shape: &Shape, signature: Signature<'_>) -> Option<(String, String)> {
        let number = shape.number()?;
        let (body, words) = match self {
            Self::Negated => ("-$out".into(), "negates the output".into()),
            Self::Squared => ("$out * $out".into(), "squares the output".into()),
            Self::Inverted => ("1.0 / $out".into(), "inverts the output".into()),
            Self::TakenFrom(sum) => {
                let sum = number.literal(sum);
                (format!("{sum} - $out"), format!("gives `{sum}` less the output"))
            }
            Self::With(operator, operand) => {
                let (code, words) = operand.describe(number, signature);
                (format!("$out {} {code}", operator.symbol()), effect(operator, &words))
            }
        };
        if let Self::With(_, Operand::Argument { side, .. }) = self {
            let pattern = ["(input, _)", "(_, input)"][side];
            return Some((format!("|$out, #[inputs] {pattern}| {body}"), words));
        }
        Some((mapping(shape, &body)?, words))
    }
}

impl Operand {
    #[inline]
    fn value(self, number: Number, case: &Observation<'_>) -> Option<Value> {
        let k = || match case.k {
            Value::Text(text) => number.of(text.len() as f64),
            Value::Integer(k) if number.is_float() => number.of(*k as f64),
            k => Some(k.clone()),
        };
        match self {
            Self::Constant(constant) => number.of(constant),
            Self::K(_) => k(),
            Self::KSquared(_) => number.compute(&k()?, Times, &k()?),
            Self::Argument { side, index } => Some(case.inputs[side][index].clone()),
        }
    }

    /// As code that can follow an operator, and as words.
    #[inline]
    fn describe(self, number: Number, signature: Signature<'_>) -> (String, String) {
        let plain = |code: String| (code.clone(), format!("`{code}`"));
        let compound = |code: String| (format!("({code})"), format!("`{code}`"));
        match self {
            Self::Constant(constant) => plain(number.literal(constant)),
            Self::K(parameter) => match as_number(parameter) {
                Some((k, from)) if from != number => compound(format!("{k} as {}", number.name())),
                k => plain(k.map_or("$k", |(k, _)| k).into()),
            },
            Self::KSquared(parameter) => {
                let (k, _) = Self::K(parameter).describe(number, signature);
                compound(format!("{k} * {k}"))
            }
            Self::Argument { side, index } => {
                let (age, name) = (["", "the new "][side], signature.names[index]);
                (format!("input{}", signature.field(index)), format!("{age}`{name}`"))
            }
        }
    }
}

#[inline]
fn effect(operator: Operator, operand: &str) -> String {
    match operator {
        Operator::Plus => format!("adds {operand} to the output"),
        Operator::Minus => format!("takes {operand} from the output"),
        Operator::Times => format!("multiplies the output by {operand}"),
        Operator::Over => format!("divides the output by {operand}"),
    }
}

/// The code that makes a number of `$k`, and the type of that number.
#[inline]
fn as_number(parameter: Parameter) -> Option<(&'static str, Number)> {
    match parameter {
        Parameter::Amount(of) | Parameter::Factor(of) | Parameter::Argument(_, of) => {
            Some(("$k", of))
        }
        Parameter::Text => Some(("$k.len()", Number::USIZE)),
        Parameter::Nothing => None,
    }
}

/// Whether `$k` can stand for a number of this type. A drawn integer is small enough for any.
#[inline]
fn is_lossless(parameter: Parameter, to: Number) -> bool {
    as_number(parameter)
        .is_some_and(|(_, from)| from == to || (parameter.is_drawn() && !from.is_float()))
}

/// A closure that puts `body` in place of each number of an output.
#[inline]
fn mapping(shape: &Shape, body: &str) -> Option<String> {
    Some(match shape {
        Shape::Number(_) => format!("|$out| {body}"),
        Shape::Option(item) | Shape::Array(item, _) => {
            format!("|$out| $out.map({})", mapping(item, body)?)
        }
        Shape::Vec(item) => {
            format!("|$out| $out.into_iter().map({}).collect::<Vec<_>>()", mapping(item, body)?)
        }
        Shape::Tuple(fields) if fields.iter().all(Shape::is_copy) => {
            let field = |index| body.replace("$out", &format!("$out.{index}"));
            format!("|$out| ({})", (0..fields.len()).map(field).collect::<Vec<_>>().join(", "))
        }
        _ => return None,
    })
}

/// The constant that most samples agree on, in its shortest form.
#[inline]
fn fit(number: Number, samples: &[(f64, f64)], solve: fn(f64, f64) -> f64) -> Option<f64> {
    let tolerance = if number == (Number::Float { is_single: true }) { 1e-5 } else { 1e-12 };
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
