//! Gathers the results of the laws into the rows and the findings of a report.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::laws::{Law, Tier};
use crate::program::program;
use crate::suite::Suite;
use crate::test_file::words;

/// What became of one law.
pub struct Checked {
    /// Its place in the suite.
    pub law: usize,
    /// What it came to.
    pub verdict: Verdict,
    /// How many ran.
    pub cases: u64,
}

/// Each prints as in a result file.
pub enum Verdict {
    /// It prints as `violated` or `panicked`.
    Broken(Failure),
    /// It has failed, but does not every time.
    Flaky,
    /// It could not run.
    Error,
    /// No case failed.
    Held,
    /// Hardly a case met its precondition.
    Vacuous,
}

impl Checked {
    /// If it is broken.
    pub fn failure(&self) -> Option<&Failure> {
        if let Verdict::Broken(failure) = &self.verdict { Some(failure) } else { None }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Broken(Failure { place: Some(_), .. }) => "panicked",
            Self::Broken(_) => "violated",
            Self::Flaky => "flaky",
            Self::Error => "error",
            Self::Held => "held",
            Self::Vacuous => "vacuous",
        })
    }
}

/// A shrunk case that fails every time.
pub struct Failure {
    /// The `Debug` text of the law's inputs.
    pub source: String,
    /// That of the panic.
    pub message: String,
    /// Where that was, unless it was an assertion of the law.
    pub place: Option<String>,
    /// Which of the law's statements failed, if that is known.
    pub statement: Option<usize>,
}

/// The laws of one rule for one type and one topic, such as `*=` with any operand.
#[derive(Serialize)]
pub struct Row {
    #[serde(rename = "type")]
    subject: String,
    law: &'static str,
    tier: Tier,
    sentence: String,
    items: Vec<String>,
    verdict: String,
    cases: u64,
    program: Option<String>,
    message: Option<String>,
    /// The rows that are taken to break for the same cause have one number.
    finding: Option<usize>,
}

/// The broken laws that seem to have one cause.
pub struct Finding {
    /// That of the first law.
    pub tier: Tier,
    /// What that demands.
    pub sentence: String,
    /// Its failure, as Rust.
    pub program: String,
    /// What that panics with.
    pub message: String,
    /// Where, unless that is an assertion of the law.
    pub place: Option<String>,
    /// What the other laws demand.
    pub others: Vec<String>,
    laws: Vec<usize>,
}

/// Broken contracts come first.
pub fn findings(suite: &Suite, results: &[Checked]) -> Vec<Finding> {
    let mut broken = Vec::from_iter(
        results.iter().filter_map(|it| Some((it.law, &suite.laws[it.law], it.failure()?))),
    );
    broken.sort_by_key(|(_, law, failure)| (law.rule.tier, failure.source.len() > 1000));
    let mut causes: Vec<Vec<(usize, &Law, &Failure)>> = Vec::new();
    for (place, law, failure) in broken {
        let is_akin =
            |&(_, other, own): &(usize, &Law, &Failure)| are_akin((law, failure), (other, own));
        match causes.iter_mut().find(|cause| cause.iter().any(is_akin)) {
            Some(cause) => cause.push((place, law, failure)),
            None => causes.push(vec![(place, law, failure)]),
        }
    }
    let finding = |cause: Vec<(usize, &Law, &Failure)>| {
        let alike = cause.iter().filter(|(_, law, _)| law.rule.name == cause[0].1.rule.name);
        let &(_, law, failure) =
            alike.min_by_key(|(.., failure)| failure.source.len()).expect("the first");
        let sentence = law.sentence();
        let mut others = Vec::from_iter(
            cause.iter().map(|(_, law, _)| law.sentence()).filter(|it| *it != sentence),
        );
        others.sort();
        others.dedup();
        let (program, message) = (pasteable(suite, law, failure), failure.message.clone());
        Finding {
            tier: law.rule.tier,
            sentence,
            program,
            message,
            place: failure.place.clone(),
            others,
            laws: cause.iter().map(|it| it.0).collect(),
        }
    };
    causes.into_iter().map(finding).collect()
}

/// In the order of the findings, and then in that of the rules.
pub fn rows(suite: &Suite, results: &[Checked], findings: &[Finding]) -> Vec<Row> {
    let mut groups = BTreeMap::<_, Vec<&Checked>>::new();
    for result in results {
        groups.entry(suite.laws[result.law].sentence()).or_default().push(result);
    }
    let row = |(sentence, group): (String, Vec<&Checked>)| {
        let rank = |it: &&&Checked| match &it.verdict {
            Verdict::Broken(failure) => (0, failure.source.len()),
            Verdict::Flaky | Verdict::Error => (1, 0),
            Verdict::Held => (2, 0),
            Verdict::Vacuous => (3, 0),
        };
        let worst = *group.iter().min_by_key(rank).expect("a group has a law");
        let (law, failure) = (&suite.laws[worst.law], worst.failure());
        let mut items = law.draft.items.clone();
        let mut seen = std::collections::BTreeSet::new();
        items.retain(|item| seen.insert(item.clone()));
        let finding = findings.iter().position(|finding| finding.laws.contains(&worst.law));
        let row = Row {
            subject: law.subject.clone(),
            law: law.rule.name,
            tier: law.rule.tier,
            sentence,
            items,
            verdict: worst.verdict.to_string(),
            cases: group.iter().map(|it| it.cases).sum(),
            program: failure.map(|failure| pasteable(suite, law, failure)),
            message: failure.map(|failure| failure.message.clone()),
            finding: finding.map(|place| place + 1),
        };
        ((finding.unwrap_or(usize::MAX), worst.law), row)
    };
    BTreeMap::from_iter(groups.into_iter().map(row)).into_values().collect()
}

/// Whether two laws seem to break for one cause.
fn are_akin((law, failure): (&Law, &Failure), (other, own): (&Law, &Failure)) -> bool {
    let is_one_family = law.rule.family == other.rule.family;
    // The operators between two types often come of one macro.
    let operands = &law.draft.parameters;
    let has_one_topic = law.rule.family != "operator"
        || stem(&law.draft.topic) == stem(&other.draft.topic)
        || (operands.len() > 1 && *operands == other.draft.parameters);
    let holds = |whole: &Failure, part: &Law| {
        let name = part.draft.ty.peeled().name();
        name.is_some_and(|name| words(&whole.source).any(|word| word == name.short))
    };
    let [given, other_given] =
        [law, other].map(|it| it.draft.needs.first().filter(|ty| ty.is_own()));
    let is_in_std =
        |place: &String| ["alloc/", "core/", "std/"].iter().any(|it| place.starts_with(it));
    let is_nested = law.subject != other.subject && (holds(failure, other) || holds(own, law));
    (is_one_family && has_one_topic && law.subject == other.subject)
        || (law.rule.name == other.rule.name && law.draft.topic == other.draft.topic && is_nested)
        // Such as a method that a trait provides for several types.
        || (law.rule.name == other.rule.name
            && law.rule.tier == Tier::Convention
            && !law.draft.topic.is_empty()
            && (&law.draft.items, &failure.message) == (&other.draft.items, &own.message))
        || (is_one_family
            && given.is_some()
            && given == other_given
            && failure.source == own.source)
        || (failure.place == own.place && own.place.as_ref().is_some_and(|it| !is_in_std(it)))
}

/// The operator that a topic is a form of.
fn stem(topic: &str) -> &str {
    let method = topic.strip_prefix("checked_");
    let sign = crate::calls::OPERATORS.iter().find(|(_, own, _)| Some(*own) == method);
    sign.map_or(topic.trim_end_matches('='), |(.., sign)| sign)
}

fn pasteable(suite: &Suite, law: &Law, failure: &Failure) -> String {
    let Failure { source, message, statement, .. } = failure;
    program(law, &suite.imports, source, *statement, message).unwrap_or_else(|error| {
        format!("// The inputs cannot be printed as Rust: {error}\n// {source}")
    })
}
