//! The round trips and properties that a function may have. They need no transform.

use std::time::{Duration, Instant};

use super::hypothesis::SearchContext;
use super::inverses::Inverse;
use super::outputs::OutputType;
use super::trial::{Goal, Job, Milestone};
use super::trials::{CaseId, CaseResult};
use super::value::{Number, Shape, Value};
use crate::execute::Purpose;

/// With no budget set, a law gets so many cases, or at least so many once it has taken that long.
const CASES: (u64, u64, Duration) = (20_000, 2000, Duration::from_millis(200));

/// Beyond those of the hypotheses. Each law has two of its own, so that no two calls share an id.
const FIRST_LANE: u64 = 1 << 20;

pub(super) struct Law {
    pub name: &'static str,
    /// A template for `Names::fill`.
    pub key: String,
    pub sentence: &'static str,
    test: Test,
    pub cases: u64,
}

#[derive(Clone, Copy)]
enum Test {
    Inverse(Inverse),
    /// The function is its own inverse.
    Involution,
    /// Of the output, and of the first argument.
    Property(fn(&Value, &Value) -> bool),
    Returns,
}

/// Those that hold on fresh cases, and on `suspects`.
#[inline]
pub(super) fn held(context: &mut SearchContext<'_, '_>, suspects: &[Vec<Value>]) -> Vec<Law> {
    let Some(output) = context.domain.output.clone() else { return Vec::new() };
    let mut laws = candidates(context, &output);
    let mut lane = FIRST_LANE;
    laws.retain_mut(|law| {
        lane += 2;
        law.holds(context, lane, suspects)
    });
    // The narrower bound says all that the wider one does.
    if laws.iter().any(|law| law.name == "in_unit_interval") {
        laws.retain(|law| law.name != "not_negative");
    }
    laws
}

#[inline]
fn candidates(
    SearchContext { domain, descriptor, .. }: &SearchContext<'_, '_>,
    output: &OutputType,
) -> Vec<Law> {
    let (shapes, mut laws) = (domain.signature.shapes, Vec::new());
    let mut add = |name, key: &str, sentence, test| {
        laws.push(Law { name, key: key.into(), sentence, test, cases: 0 })
    };
    let is_own_type = output.shape.as_ref() == shapes.first();
    // `inverse` would unwrap a `Result` or an `Option`.
    if shapes.len() == 1 && !output.is_fallible {
        if shapes[0] != Shape::String {
            add(
                "parses_back",
                "inverse = |$out| $out.parse()",
                "Parsing the output gives the input back.",
                Test::Inverse(Inverse::Parse),
            );
        }
        if !output.is_text {
            add(
                "prints_back",
                "inverse = |$out| $out.to_string()",
                "Printing the output gives the input back.",
                Test::Inverse(Inverse::Print),
            );
        }
        if !is_own_type && !output.is_text {
            add(
                "converts_back",
                "inverse = |$out| $out.try_into()",
                "Converting the output gives the input back.",
                Test::Inverse(Inverse::Convert),
            );
        }
        if let Some(call) = descriptor
            .second_call
            .filter(|_| is_own_type && output.has_equality && domain.is_closed)
        {
            add(
                "undoes_itself",
                &format!("inverse = |$out| {call}"),
                "A second call gives the input back.",
                Test::Involution,
            );
        }
    }
    let is_not_negative = Test::Property(|out, _| out.first_number() >= Some(0.0));
    match &output.shape {
        Some(Shape::Number(Number::Float { .. })) => {
            let test = Test::Property(|out, _| {
                out.first_number().is_some_and(|out| (0.0..=1.0).contains(&out))
            });
            add(
                "in_unit_interval",
                "property = |$out| (0.0..=1.0).contains(&$out)",
                "The output is from 0 to 1.",
                test,
            );
            add(
                "not_negative",
                "property = |$out| $out >= 0.0",
                "The output is never negative.",
                is_not_negative,
            );
        }
        Some(Shape::Number(Number::Integer { min: ..0, .. })) => {
            add(
                "not_negative",
                "property = |$out| $out >= 0",
                "The output is never negative.",
                is_not_negative,
            );
        }
        Some(Shape::Vec(item)) if matches!(**item, Shape::Number(_)) => {
            let test = Test::Property(|out, _| {
                out.items().is_sorted_by(|a, b| a.order(b).is_some_and(|order| order.is_le()))
            });
            add("sorted", "property = |$out| $out.is_sorted()", "The output is sorted.", test);
        }
        _ => {}
    }
    if let ([Shape::Vec(_)], Some(Shape::Vec(_))) = (shapes, &output.shape) {
        let key = "property = |$out, #[inputs] source| $out.len() == source.len()";
        add(
            "keeps_length",
            key,
            "The output is as long as the input.",
            Test::Property(|out, source| out.len() == source.len()),
        );
    }
    if output.is_fallible && shapes.contains(&Shape::String) && domain.troubles.is_empty() {
        add(
            "never_panics",
            "property = |_| true",
            "Bad input gives an error, and no panic.",
            Test::Returns,
        );
    }
    laws
}

impl Law {
    #[inline]
    fn holds(
        &mut self,
        context: &mut SearchContext<'_, '_>,
        lane: u64,
        suspects: &[Vec<Value>],
    ) -> bool {
        let (started, mut first, mut varies) = (Instant::now(), None, false);
        let wanted = context.budget.unwrap_or(CASES.0);
        for number in 0..wanted * 25 {
            let is_late =
                context.budget.is_none() && self.cases >= CASES.1 && started.elapsed() > CASES.2;
            let suspect = suspects.get(number as usize).map(Vec::as_slice);
            if suspect.is_none() && (self.cases >= wanted || is_late) {
                // A constant obeys most laws, and none of them says anything of it.
                return varies || !matches!(self.test, Test::Property(_));
            }
            let goal = if let Test::Inverse(inverse) = self.test {
                Goal::Invert(inverse)
            } else {
                Goal::Call
            };
            let SearchContext { trials, domain, .. } = context;
            let admits = &|_, input: &[Value]| domain.admits_source(input);
            let id = CaseId { lane, number };
            let (CaseResult::Reached(milestone), record) =
                trials.run(id, Job { source: suspect, goal, admits, purpose: Purpose::Search })
            else {
                return false;
            };
            if milestone != Milestone::Called {
                continue;
            }
            let (source, output) = (&record.inputs[0], record.output.and_then(|(_, value)| value));
            let holds = match (self.test, &output) {
                (Test::Inverse(_), _) => record.is_restored,
                (Test::Returns, _) => true,
                (Test::Property(holds), Some(output)) => {
                    varies |= first.get_or_insert_with(|| output.clone()).gap(output) > 0.0;
                    holds(output, &source[0])
                }
                (Test::Involution, Some(output)) => {
                    let again = Some(std::slice::from_ref(output));
                    let job = Job {
                        source: again,
                        goal: Goal::Call,
                        admits: &|_, input| domain.admits(input),
                        purpose: Purpose::Search,
                    };
                    let restored = trials
                        .run(CaseId { lane: lane + 1, number }, job)
                        .1
                        .output
                        .and_then(|(_, value)| value);
                    restored.is_some_and(|restored| trials.print_alike(&source[0], restored))
                }
                (_, None) => false,
            };
            if !holds {
                return false;
            }
            self.cases += 1;
        }
        false
    }
}
