//! The files that tasks write, in the folder that [`REPORT`](crate::variable::REPORT) names.

/// The [listing](crate::listing) of a binary's relations.
pub const REGISTRY: &str = "registry.json";

/// A [line](crate::survey::Line) for each case of a survey.
pub const SURVEY: &str = "survey.jsonl";

/// What a `suggest` test found.
pub const SUGGESTIONS: &str = "suggestions.json";

/// How far a test has come in [fuzzing](crate::fuzzing::Progress). It is replaced now and then.
pub const PROGRESS: &str = "progress.txt";

/// What became of the [recorded](crate::fuzzing::Recorded) sources of a relation.
pub const RECORDED: &str = "recorded.txt";

/// The parts of a failing case that do not matter, as a JSON list of lists. The first has the case's
/// source, and each other some sources with other values in one such part.
pub const FREE_PARTS: &str = "free-parts.txt";

/// Where the result file `name` of a failed run goes, when a run with another seed takes its place.
#[inline]
pub fn earlier_result(name: &str, seed: &str) -> String {
    format!("earlier/{name}.seed-{seed}.json")
}
