//! The order of a search: survey the inputs, screen each transform, and confirm what is left.

use super::attribute::Writer;
use super::candidates::Signature;
use super::confirm::{confirm, cross_examine};
use super::domain::{self, Domain, Trouble};
use super::inquiry::Inquiry;
use super::lab::{Halt, Lab, Mishap};
use super::lead::{self, Bench, Lead};
use super::names::Names;
use super::ranking::{self, Finding};
use super::steps;
use super::trial::Subject;
use super::value::Value;
use super::watch::{MOST_HANGS, Watch};
use crate::report::{NearMiss, Suggestions};
use crate::settings::Settings;

const MOST_NEAR_MISSES: usize = 5;
const MOST_TROUBLES: usize = 3;

/// Panics are of one kind if their messages agree up to the first number, or for this long.
const KIND: usize = 32;

/// `source` is the text of the function's file.
#[inline]
pub(super) fn search(
    inquiry: &Inquiry,
    subject: Subject<'_>,
    (settings, source): (&Settings, Option<&str>),
    watch: &Watch,
) -> Result<Suggestions, String> {
    if !subject.generates && subject.listed == 0 {
        return Err("`input = none()` leaves only `sources`, which is empty".into());
    }
    let signature = Signature { names: inquiry.arguments, shapes: subject.shapes };
    let mut lab = Lab::new(subject, watch, settings.seed.unwrap_or(0), settings.timeout);
    let domain = Domain::survey(&mut lab, signature, settings.cases);
    let mut bench = Bench { lab, domain, inquiry, budget: settings.cases, suspects: Vec::new() };

    let mut leads = Vec::new();
    if let Some(output) = bench.domain.output.clone() {
        let feedback = output.shape.as_ref().filter(|_| bench.domain.is_closed);
        let lanes = (domain::LANES..).step_by(lead::LANES as usize);
        for candidate in lanes.zip(signature.candidates(feedback)) {
            leads.push(Lead::screen(&mut bench, candidate, signature, &output));
        }
    }
    let (names, mut is_complete) = (Names::new(inquiry, source), true);
    let jumps = steps::around_jumps(&mut bench);
    let near_misses = loop {
        // First too, so that no time goes to confirming a relation that a jump refutes.
        while !cross_examine(&mut bench, &mut leads, &jumps) {}
        is_complete &= confirm(&mut bench, &mut leads, watch.started);
        let (near_misses, sources): (Vec<_>, Vec<_>) =
            ranking::near_misses(&leads, MOST_NEAR_MISSES)
                .into_iter()
                .filter_map(|finding| near_miss(&mut bench, finding, &names))
                .unzip();
        if cross_examine(&mut bench, &mut leads, &[&sources[..], &jumps].concat()) {
            break near_misses;
        }
    };
    if let Some(Halt::Error(message)) = bench.lab.halt {
        return Err(message);
    }
    let mut notes = troubles(&mut bench);
    if bench.domain.output.is_none() {
        notes.push("no source got an output; check `input` and `assume`".into());
        return Err(notes.join("\n"));
    }
    if !is_complete {
        notes.push("time ran out for some looser relations; set `cases` to see them".into());
    }
    let strays = leads.iter().filter(|lead| lead.leaves_domain).count();
    if strays > 0 {
        notes.push(format!(
            "{strays} of the transforms led to an error or a panic; to try them, keep `input` clear of the function's limits"
        ));
    }
    let mut writer = Writer::new(inquiry, &names, &bench.domain);
    let relations =
        ranking::relations(&leads).into_iter().map(|it| writer.suggestion(it)).collect();
    let mut found = Suggestions { transforms: leads.len(), relations, near_misses, notes };
    found.notes.extend(advice(&bench, &found));
    Ok(found)
}

/// With the source of its counterexample.
#[inline]
fn near_miss(
    bench: &mut Bench<'_, '_>,
    finding: Finding<'_>,
    names: &Names<'_>,
) -> Option<(NearMiss, Vec<Value>)> {
    let Finding { lead, tally, .. } = finding;
    let record = lead.counterexample(bench, tally)?;
    let call = |index: usize| {
        let (input, output) = (&record.shown_inputs[index], &record.shown_outputs[index]);
        format!("{}({input})  =  {output}", bench.inquiry.function)
    };
    let given = match &record.k {
        _ if !lead.candidate.words.contains("$k") => None,
        Some(Value::Integer(k)) => Some(format!("{k}")),
        Some(Value::Float(k)) => Some(format!("{k:?}")),
        Some(Value::Text(k)) => Some(format!("{k:?}")),
        _ => None,
    };
    let near_miss = NearMiss {
        relation: Writer::new(bench.inquiry, names, &bench.domain).suggestion(finding),
        violations: tally.violations,
        given: given.map(|k| format!("{} = {k}", names.fill("$k"))),
        source: call(0),
        follow_up: call(1),
    };
    let [source, _] = record.inputs;
    Some((near_miss, source))
}

/// The shortest input of each kind on which the function did not return promptly.
#[inline]
fn troubles(Bench { lab, domain, inquiry, .. }: &mut Bench<'_, '_>) -> Vec<String> {
    let mut notes: Vec<(String, String)> = Vec::new();
    for Trouble { input, mishap } in &domain.troubles {
        let what = match mishap {
            Mishap::Panic(message) => format!("panics: {message}"),
            Mishap::Hang => "hangs".into(),
            Mishap::Slow => "is slow".into(),
        };
        let kind: String = what.chars().take_while(|c| !c.is_numeric()).take(KIND).collect();
        let note = format!("{}({}) {what}", inquiry.function, lab.show(input));
        match notes.iter_mut().find(|(other, _)| *other == kind) {
            Some((_, shortest)) if note.len() < shortest.len() => *shortest = note,
            Some(_) => {}
            None => notes.push((kind, note)),
        }
    }
    notes.into_iter().take(MOST_TROUBLES).map(|(_, note)| note).collect()
}

#[inline]
fn advice(Bench { lab, domain, .. }: &Bench<'_, '_>, found: &Suggestions) -> Vec<String> {
    let mut notes = Vec::new();
    if lab.halt.is_some() {
        notes.push(format!("the search stopped at {MOST_HANGS} hangs; avoid them with `assume`"));
    }
    let is_comparable = domain.output.as_ref().is_some_and(|output| {
        output.has_equality || output.has_distance || output.has_order || output.has_elements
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
