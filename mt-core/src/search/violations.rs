//! The cases that violate a relation under a rate, worst first.

use std::cmp::Ordering;

use crate::execute::{Cause, Evidence, Execution, Executor, Purpose, Shown, Start, Trace, Verdict};

#[derive(Clone, Debug)]
pub(crate) struct Violation {
    /// That of its case, from 1.
    pub number: u64,
    pub reason: Option<String>,
    pub degree: f64,
    /// How far apart its outputs are, or 0 if nothing says so.
    distance: f64,
    pub evidence: Evidence,
}

pub(super) struct Violations {
    room: usize,
    kept: Vec<(Start, Violation)>,
}

impl Violations {
    /// Keeps the worst so many.
    pub fn new(room: usize) -> Self {
        Self { room, kept: Vec::new() }
    }

    pub fn add(&mut self, number: u64, start: &Start, execution: &Execution) {
        let evidence = execution.evidence.as_deref();
        let judged = execution.judgement.detail.as_ref().and_then(|detail| detail.distance);
        let distance = judged.or_else(|| distance(&evidence?.trace)).unwrap_or(0.0);
        // An error or an assertion is never judged.
        let degree = Some(execution.judgement.degree).filter(|&degree| degree < 1.0).unwrap_or(0.0);
        let mut violation =
            Violation { number, reason: None, degree, distance, evidence: Evidence::default() };
        if self.kept.get(self.room - 1).is_some_and(|(_, last)| last.order(&violation).is_le()) {
            return;
        }
        violation.reason = match execution.fault().map(|fault| &fault.cause) {
            Some(Cause::Violation { reason, .. }) => reason.clone(),
            Some(Cause::Panic(panic)) => Some(panic.to_string()),
            _ => Some("a call gave an error".into()),
        };
        violation.evidence = evidence.cloned().unwrap_or_default();
        let place = self.kept.partition_point(|(_, other)| other.order(&violation).is_le());
        self.kept.insert(place, (start.clone(), violation));
        self.kept.truncate(self.room);
    }

    /// Gives each the inputs that its case did not note.
    pub fn finish(self, executor: &mut Executor<'_>) -> Vec<Violation> {
        let mut violations = Vec::new();
        for (start, mut violation) in self.kept {
            if !violation.evidence.trace.has_inputs() {
                violation.evidence = traced(executor, start, violation.evidence.trace);
            }
            violations.push(violation);
        }
        violations
    }
}

impl Violation {
    /// The worse comes first.
    fn order(&self, other: &Self) -> Ordering {
        self.degree.total_cmp(&other.degree).then(other.distance.total_cmp(&self.distance))
    }
}

/// The function is called again only for what cannot be had otherwise.
fn traced(executor: &mut Executor<'_>, start: Start, noted: Trace) -> Evidence {
    let mut inputs = executor.inputs(start.clone());
    if noted.calls.len() != inputs.trace.calls.len() {
        let again = executor.run(start, Purpose::Check);
        if again.fault().is_some_and(|fault| fault.verdict() == Verdict::Violated) {
            return again.into_evidence();
        }
    }
    inputs.trace.add_outputs(noted);
    inputs
}

/// The farthest that a follow-up's output is from what it was compared with, if they are numbers.
fn distance(trace: &Trace) -> Option<f64> {
    let number = |shown: &Option<Shown>| shown.as_ref()?.line.parse::<f64>().ok();
    let (source, follow_ups) = trace.calls.split_first()?;
    let each = follow_ups.iter().filter_map(|call| {
        Some((number(&call.expected).or(number(&source.output))? - number(&call.output)?).abs())
    });
    each.reduce(f64::max)
}
