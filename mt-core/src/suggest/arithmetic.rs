//! The claims that compute the numbers of the follow-up's output from those of the source's.

use super::claims::{Claims, Observation};
use super::edits::{Aim, Parameter};
use super::transforms::{InputTransform, Signature};
use super::value::{Number, Operator, Shape, Value, named};

/// Computes a number for an `expect`.
type Operand = Box<dyn Fn(&Observation<'_>) -> Option<Value>>;

impl Claims<'_> {
    #[inline]
    pub fn arithmetic(
        &mut self,
        of: &InputTransform,
        signature: Signature<'_>,
        samples: &[(f64, f64)],
    ) {
        use Operator::{Minus, Over, Plus, Times};
        let Some(shape) = &self.output.shape else { return };
        let Some(number) = shape.number() else { return };
        let constant = |value: f64| -> Operand { Box::new(move |_| number.of(value)) };

        if number.is_signed() {
            self.change("-$out", "negates the output", Times, constant(-1.0));
        }
        if let Some(k) = cast(of.parameter, number) {
            let value = move |case: &Observation<'_>| match (case.k, number) {
                (Value::Text(text), _) => number.of(text.len() as f64),
                (Value::Integer(k), Number::Float { .. }) => number.of(*k as f64),
                (k, _) => Some(k.clone()),
            };
            for operator in [Plus, Minus, Times, Over] {
                self.operate(operator, &k, Box::new(value));
            }
            let square =
                move |case: &Observation<'_>| number.compute(&value(case)?, Times, &value(case)?);
            self.operate(Times, &format!("({k} * {k})"), Box::new(square));
        }
        for (index, name) in signature.names.iter().enumerate() {
            if of.aim != Aim::Recurrence || signature.shapes[index] != *shape || !shape.is_copy() {
                continue;
            }
            let sides =
                [("(input, _)", format!("`{name}`")), ("(_, input)", format!("the new `{name}`"))];
            for (side, (pattern, name)) in sides.into_iter().enumerate() {
                for operator in [Plus, Times] {
                    let (symbol, field) = (operator.symbol(), signature.field(index));
                    let code = format!("|$out, #[inputs] {pattern}| $out {symbol} input{field}");
                    self.expect(code, &effect(operator, &name), move |out, case| {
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
        self.each_number("$out * $out", "squares the output", move |x, _| {
            number.compute(x, Times, x)
        });
        if number.is_float() {
            self.each_number("1.0 / $out", "inverts the output", move |x, _| {
                number.compute(&Value::Float(1.0), Over, x)
            });
        }
    }

    #[inline]
    fn operate(&mut self, operator: Operator, code: &str, operand: Operand) {
        let body = format!("$out {} {code}", operator.symbol());
        let bare = code.strip_prefix('(').and_then(|code| code.strip_suffix(')')).unwrap_or(code);
        let words = effect(operator, &format!("`{bare}`"));
        self.change(&body, &words, operator, operand);
    }

    #[inline]
    fn change(&mut self, body: &str, words: &str, operator: Operator, operand: Operand) {
        let Some(number) = self.output.shape.as_ref().and_then(Shape::number) else { return };
        self.each_number(body, words, move |x, case| number.compute(x, operator, &operand(case)?));
    }

    /// An `expect` that overflows is a violation here, so the printed one never overflows.
    #[inline]
    fn each_number(
        &mut self,
        body: &str,
        words: &str,
        change: impl Fn(&Value, &Observation<'_>) -> Option<Value> + 'static,
    ) {
        if let Some(code) = self.output.shape.as_ref().and_then(|shape| mapping(shape, body)) {
            self.expect(code, words, move |mut out, case| {
                out.update(&|x| change(x, case)).map(|()| out)
            });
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

/// The drawn value as a number of the output's type, where that loses nothing.
#[inline]
fn cast(parameter: Parameter, to: Number) -> Option<String> {
    let (code, from) = match parameter {
        Parameter::Amount(from) | Parameter::Factor(from) => ("$k", from),
        Parameter::Argument(_, from) if from == to => ("$k", from),
        Parameter::Text => ("$k.len()", Number::USIZE),
        Parameter::Argument(..) | Parameter::Nothing => return None,
    };
    match from {
        _ if from == to => Some(code.into()),
        Number::Integer { .. } => Some(format!("({code} as {})", to.name())),
        Number::Float { .. } => None,
    }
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
    let tolerance = if number.name() == "f32" { 1e-5 } else { 1e-12 };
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
