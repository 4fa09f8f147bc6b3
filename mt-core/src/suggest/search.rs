//! The order of a search: survey the inputs, screen each transform, and confirm what is left.

use super::attempts::{Attempt, MOST_HANGS};
use super::attribute::AttributeWriter;
use super::confirm::{all_survive, confirm};
use super::descriptor::SearchDescriptor;
use super::domain::{self, Domain, Trouble};
use super::hypothesis::{self, Hypothesis, SearchContext};
use super::laws;
use super::names::Names;
use super::ranking::{self, Finding};
use super::thresholds;
use super::transforms::Signature;
use super::trial::SearchedFunction;
use super::trials::{Halt, Problem, Trials};
use super::value::Value;
use crate::report::{NearMiss, Suggestions};
use crate::settings::Settings;

const MOST_NEAR_MISSES: usize = 5;
const MOST_TROUBLES: usize = 3;

/// Panics are of one kind if their messages agree up to the first number, or for this long.
const KIND: usize = 32;

/// `source` is the text of the function's file.
#[inline]
pub(super) fn search(
    descriptor: &SearchDescriptor,
    function: SearchedFunction<'_>,
    (settings, source): (&Settings, Option<&str>),
    attempt: &Attempt<'_>,
) -> Result<Suggestions, String> {
    if !function.generates && function.listed == 0 {
        return Err("`input = none()` leaves only `sources`, which is empty".into());
    }
    let signature =
        Signature { names: descriptor.arguments, shapes: function.shapes, path: descriptor.module };
    let mut trials = Trials::new(function, attempt, settings.seed.unwrap_or(0), settings.timeout);
    let domain = Domain::survey(&mut trials, signature, settings.cases);
    let mut context =
        SearchContext { trials, domain, descriptor, budget: settings.cases, suspects: Vec::new() };

    let mut hypotheses = Vec::new();
    if let Some(output) = context.domain.output.clone() {
        let feedback = output.shape.as_ref().filter(|_| context.domain.is_closed);
        let lanes = (domain::LANES..).step_by(hypothesis::LANES as usize);
        for transform in lanes.zip(signature.transforms(feedback)) {
            hypotheses.push(Hypothesis::screen(&mut context, transform, signature, &output));
        }
    }
    let (names, mut is_complete) = (Names::new(descriptor, source), true);
    let jumps = thresholds::around_jumps(&mut context);
    let (near_misses, suspects) = loop {
        // First too, so that no time goes to confirming a relation that a jump refutes.
        while !all_survive(&mut context, &mut hypotheses, &jumps) {}
        is_complete &= confirm(&mut context, &mut hypotheses, attempt.started);
        let (near_misses, sources): (Vec<_>, Vec<_>) =
            ranking::near_misses(&hypotheses, MOST_NEAR_MISSES)
                .into_iter()
                .filter_map(|finding| near_miss(&mut context, finding, &names))
                .unzip();
        let suspects = [&sources[..], &jumps].concat();
        if all_survive(&mut context, &mut hypotheses, &suspects) {
            break (near_misses, suspects);
        }
    };
    let laws = laws::held(&mut context, &suspects);
    if let Some(Halt::Error(message)) = context.trials.halt {
        return Err(message);
    }
    let mut notes = troubles(&mut context);
    if context.domain.output.is_none() {
        notes.push("no source got an output; check `input` and `assume`".into());
        return Err(notes.join("\n"));
    }
    if !is_complete {
        notes.push("time ran out for some looser relations; set `cases` to see them".into());
    }
    let strays = hypotheses.iter().filter(|hypothesis| hypothesis.leaves_domain).count();
    if strays > 0 {
        notes.push(format!(
            "{strays} of the transforms led to an error or a panic; to try them, keep `input` clear of the function's limits"
        ));
    }
    let mut writer = AttributeWriter::new(descriptor, &names, &context.domain);
    let mut relations: Vec<_> =
        ranking::relations(&hypotheses).into_iter().map(|it| writer.suggestion(it)).collect();
    relations.extend(laws.iter().map(|law| writer.law(law)));
    let mut found = Suggestions { transforms: hypotheses.len(), relations, near_misses, notes };
    found.notes.extend(advice(&context, &found));
    Ok(found)
}

/// With the source of its counterexample.
#[inline]
fn near_miss(
    context: &mut SearchContext<'_, '_>,
    finding: Finding<'_>,
    names: &Names<'_>,
) -> Option<(NearMiss, Vec<Value>)> {
    let Finding { hypothesis, stats, .. } = finding;
    let record = hypothesis.counterexample(context, stats)?;
    let call = |index: usize| {
        let call = &record.evidence.trace.calls[index];
        let output = call.output.as_ref().map_or("", |output| &output.line);
        format!("{}({})  =  {output}", context.descriptor.function, call.arguments.join(", "))
    };
    let given = match &record.k {
        _ if !hypothesis.transform.parameter.is_drawn() => None,
        Some(Value::Integer(k)) => Some(format!("{k}")),
        Some(Value::Float(k)) => Some(format!("{k:?}")),
        Some(Value::Text(k)) => Some(format!("{k:?}")),
        _ => None,
    };
    let near_miss = NearMiss {
        relation: AttributeWriter::new(context.descriptor, names, &context.domain)
            .suggestion(finding),
        violations: stats.violations,
        given: given.map(|k| format!("{} = {k}", names.fill("$k"))),
        source: call(0),
        follow_up: call(1),
    };
    let [source, _] = record.inputs;
    Some((near_miss, source))
}

/// The shortest input of each kind on which the function did not return promptly.
#[inline]
fn troubles(
    SearchContext { trials, domain, descriptor, .. }: &mut SearchContext<'_, '_>,
) -> Vec<String> {
    let mut notes: Vec<(String, String)> = Vec::new();
    for Trouble { input, problem } in &domain.troubles {
        let what = match problem {
            Problem::Panic(message) => format!("panics: {message}"),
            Problem::Hang => "hangs".into(),
            Problem::Slow => "is slow".into(),
        };
        let kind: String = what.chars().take_while(|c| !c.is_numeric()).take(KIND).collect();
        let note = format!("{}({}) {what}", descriptor.function, trials.show(input));
        match notes.iter_mut().find(|(other, _)| *other == kind) {
            Some((_, shortest)) if note.len() < shortest.len() => *shortest = note,
            Some(_) => {}
            None => notes.push((kind, note)),
        }
    }
    notes.into_iter().take(MOST_TROUBLES).map(|(_, note)| note).collect()
}

#[inline]
fn advice(
    SearchContext { trials, domain, descriptor, .. }: &SearchContext<'_, '_>,
    found: &Suggestions,
) -> Vec<String> {
    let mut notes = Vec::new();
    if trials.halt.is_some() {
        notes.push(format!("the search stopped at {MOST_HANGS} hangs; avoid them with `assume`"));
    }
    if descriptor.drops_state {
        notes.push("these speak only of what the function returns; add `with_state` to search for relations of its `&mut` arguments too".into());
    }
    if found.relations.len() > 1 && !descriptor.carried.is_empty() {
        notes.push(
            "to write the repeated keys once, move them to an attribute with `defaults`".into(),
        );
    }
    let is_comparable = domain.output.as_ref().is_some_and(|output| {
        output.has_equality || output.has_distance || output.has_order || output.is_collection
    });
    let advice = match (found.relations.is_empty(), domain.unguarded()) {
        (true, _) if !is_comparable => {
            "outputs cannot be compared; derive `PartialEq`, or add `observe`"
        }
        (true, _) if found.transforms == 0 => {
            "no transform fits these arguments; mark a wrapper that takes numbers, text or vectors"
        }
        (true, _) if !found.near_misses.is_empty() => return notes,
        (true, _) => "if most inputs give one output, such as an error, choose others with `input`",
        (false, Some(_)) => {
            "no simple condition avoids that, so the attributes have `ignore`; mend it, or add `assume`"
        }
        (false, None) if domain.troubles.iter().any(|trouble| !domain.admits(&trouble.input)) => {
            "the attributes avoid such inputs with `assume`; if they should work, that is a bug"
        }
        (false, None) => return notes,
    };
    notes.push(advice.into());
    notes
}
