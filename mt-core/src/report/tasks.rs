//! What a test tells `cargo mt` besides its result: the registry, and the samples of a survey.

use super::json::Json;
use crate::runner::Sample;
use crate::store::Target;

const FORMAT: u64 = 1;

/// One relation of the registry.
pub(crate) struct Listed {
    pub test: &'static str,
    pub target: Target,
    pub function: &'static str,
    pub file: &'static str,
    pub line: u32,
    pub transform: &'static str,
    pub relation: &'static str,
    pub should_fail: bool,
    pub ignore: bool,
    /// Whether several runs add up to one longer run.
    pub divisible: bool,
    pub debug_assertions: bool,
}

pub(crate) fn listing(relations: impl Iterator<Item = Listed>) -> String {
    let relations = relations.map(|listed| {
        Json::Object(vec![
            ("test", listed.test.into()),
            ("package", listed.target.package.as_str().into()),
            ("target", listed.target.label().into()),
            ("function", listed.function.into()),
            ("file", listed.file.into()),
            ("line", listed.line.into()),
            ("transform", listed.transform.into()),
            ("relation", listed.relation.into()),
            ("should_fail", listed.should_fail.into()),
            ("ignore", listed.ignore.into()),
            ("divisible", listed.divisible.into()),
            ("debug_assertions", listed.debug_assertions.into()),
        ])
    });
    Json::Object(vec![("format", FORMAT.into()), ("relations", Json::List(relations.collect()))])
        .to_string()
}

pub(crate) fn sample_line(Sample { stage, verdict, recipe, calls }: &Sample<'_>) -> String {
    let calls = calls.iter().map(|counts| {
        Json::List(counts.iter().map(|&(position, count)| vec![position, count].into()).collect())
    });
    let fields = vec![
        ("stage", (*stage).into()),
        ("verdict", verdict.to_string().into()),
        ("choices", recipe.to_string().into()),
        ("calls", Json::List(calls.collect())),
    ];
    Json::Object(fields).to_string()
}
