//! The HTML report. All of the user's text reaches it through the template, which escapes it.

mod diff;
mod ranking;

use anyhow::Result;
use minijinja::Environment;
use minijinja::value::Serde;
use serde::Serialize;

use crate::localisation::Explanation;
use crate::mutation::Analysis;
use crate::outcome::{Call, File, Outcome, Rate, Verdict};
use crate::registry;
use diff::Piece;
use ranking::{Ranking, rankings};

#[derive(Serialize)]
pub struct Page {
    /// The failures first.
    sections: Vec<Section>,
    pub failed: usize,
    /// Why the results are not all that there should be.
    pub gaps: Vec<String>,
    /// What is not of the code and the settings as they are now.
    pub notes: Vec<String>,
    rankings: Vec<Ranking>,
    score: Option<Analysis>,
}

/// One relation, with all its shards together.
#[derive(Serialize)]
struct Section {
    name: String,
    outcome: Outcome,
    shards: usize,
    /// Whether there is more to show than its row of the summary.
    has_details: bool,
    columns: Vec<Column>,
    /// The calls of each of the outcome's violating cases.
    violating: Vec<Vec<Column>>,
    /// Each shard is a statistical test of its own.
    rates: Vec<ShardRate>,
    explanation: Option<Explanation>,
}

/// One call of the failing case, with what sets it apart marked.
#[derive(Serialize)]
struct Column {
    name: String,
    input: Vec<Piece>,
    output: Option<Vec<Piece>>,
    expected: Option<Vec<Piece>>,
    files: Vec<File>,
}

#[derive(Serialize)]
struct ShardRate {
    shard: Option<String>,
    violations: u64,
    cases: u64,
    rate: Rate,
}

impl Page {
    /// `outcomes` are in order, so that the shards of a relation are together.
    pub fn new(
        outcomes: &[Outcome],
        score: Option<Analysis>,
        mut explanations: Vec<Explanation>,
    ) -> Self {
        let sections = outcomes.chunk_by(|a, b| a.id == b.id).filter_map(|shards| {
            let outcome = shards.iter().cloned().reduce(Outcome::merge)?;
            let rates = shards.iter().filter_map(|shard| {
                Some(ShardRate {
                    shard: shard.shard.clone(),
                    violations: shard.violations,
                    cases: shard.rate.as_ref()?.cases.unwrap_or(shard.cases),
                    rate: shard.rate.clone()?,
                })
            });
            // Once a relation holds, its explanation is of a fault that is gone.
            let is_its = |explanation: &Explanation| {
                explanation.id == outcome.id && outcome.verdict != Verdict::Held
            };
            Some(Section {
                name: registry::name(&outcome.id, outcomes.iter().map(|outcome| &outcome.id)),
                shards: shards.len(),
                has_details: outcome.verdict != Verdict::Held
                    || !outcome.passed
                    || outcome.degree.is_some()
                    || outcome.rate.is_some()
                    || outcome.unsteady > Some(0)
                    || outcome.has_frames()
                    || !outcome.categories.is_empty()
                    || !outcome.warnings.is_empty(),
                columns: columns(
                    outcome.calls.as_deref().unwrap_or_default(),
                    outcome.files.as_deref().unwrap_or_default(),
                ),
                violating: outcome
                    .violating
                    .iter()
                    .flatten()
                    .map(|it| columns(&it.calls, &[]))
                    .collect(),
                rates: rates.collect(),
                explanation: explanations
                    .iter()
                    .position(is_its)
                    .map(|index| explanations.remove(index)),
                outcome,
            })
        });
        let mut sections: Vec<Section> = sections.collect();
        sections.sort_by_key(|section| section.outcome.passed);
        Self {
            failed: sections.iter().filter(|section| !section.outcome.passed).count(),
            sections,
            gaps: Vec::new(),
            notes: Vec::new(),
            rankings: rankings(outcomes),
            score,
        }
    }

    pub fn relations(&self) -> usize {
        self.sections.len()
    }

    pub fn html(&self) -> Result<String> {
        let mut templates = Environment::new();
        // The name's extension turns escaping on.
        templates.add_template("page.html", include_str!("page.html"))?;
        templates.add_global(
            "style",
            minijinja::Value::from_safe_string(include_str!("page.css").into()),
        );
        templates.add_filter("fixed", |number: f64, digits: usize| format!("{number:.digits$}"));
        Ok(templates.get_template("page.html")?.render(Serde(self))?)
    }
}

/// The source is compared with the last follow-up, and each follow-up with the source.
fn columns(calls: &[Call], files: &[File]) -> Vec<Column> {
    let has_expected = calls.iter().any(|call| call.expected.is_some());
    let columns = calls.iter().enumerate().map(|(index, call)| {
        let other = &calls[if index == 0 { calls.len() - 1 } else { 0 }];
        let against = if has_expected { &call.expected } else { &other.output };
        let marked = |text: &Option<String>, against: &Option<String>| {
            text.as_ref().map(|text| diff::marked(text, against.as_ref().unwrap_or(text)))
        };
        let is_its =
            |file: &&File| file.of.strip_suffix(" output").unwrap_or(&file.of) == call.name;
        Column {
            name: call.name.clone(),
            input: diff::marked(&call.input, &other.input),
            output: marked(&call.output, against),
            expected: marked(&call.expected, &call.output),
            files: files.iter().filter(is_its).cloned().collect(),
        }
    });
    columns.collect()
}
