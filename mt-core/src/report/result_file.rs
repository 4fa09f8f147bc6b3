//! The result file that `MT_REPORT` asks for. Fields may be added within a format, never changed.

use std::path::PathBuf;
use std::time::Duration;

use super::json::Json;
use crate::runner::{Degrees, Findings, Reached};
use crate::statistics::binomial_interval;
use crate::store::Target;

const FORMAT: u64 = 1;

pub(crate) struct ResultFile<'a> {
    pub test: &'a str,
    pub target: &'a Target,
    pub file: &'a str,
    pub line: u32,
    pub findings: &'a Findings,
    pub seed: u64,
    pub shard: Option<String>,
    pub replay: Option<&'a str>,
    pub should_fail: bool,
    pub passed: bool,
    pub time: Duration,
    /// The attachments that were written, each with the name of its value.
    pub files: &'a [(String, PathBuf)],
    /// The report as it was printed, without colour.
    pub report: String,
}

impl ResultFile<'_> {
    pub fn to_json(&self) -> String {
        let Findings { tally, .. } = self.findings;
        let failure = self.findings.failure();
        let trace = failure.map(|failure| &failure.evidence.trace);
        let outputs = trace.map(|trace| {
            trace
                .calls
                .iter()
                .map(|call| call.output.as_ref().map(|output| output.line.as_str()))
                .collect::<Vec<_>>()
        });
        let file = |(of, path): &(String, PathBuf)| {
            Json::Object(vec![
                ("of", of.as_str().into()),
                ("path", path.display().to_string().into()),
            ])
        };
        let rate = |tolerated: f64| {
            let (low, high) = binomial_interval(tally.violations, tally.cases);
            Json::Object(vec![
                ("tolerated", tolerated.into()),
                ("interval", vec![low, high].into()),
                ("follow_ups", tally.follow_ups.into()),
                ("violated_follow_ups", tally.violated_follow_ups.into()),
            ])
        };
        let degree = |degrees: Degrees| {
            Json::Object(vec![
                ("least", degrees.least.into()),
                ("mean", degrees.mean().into()),
                ("histogram", degrees.histogram.to_vec().into()),
            ])
        };
        let category = |Reached { category, choices }: &Reached| {
            let choice = |(choice, cases): &(String, u64)| {
                Json::Object(vec![("choice", choice.as_str().into()), ("cases", (*cases).into())])
            };
            Json::Object(vec![
                ("name", (*category).into()),
                ("choices", Json::List(choices.iter().map(choice).collect())),
            ])
        };
        let fields = vec![
            ("format", FORMAT.into()),
            ("test", self.test.into()),
            ("package", self.target.package.as_str().into()),
            ("target", self.target.label().into()),
            ("file", self.file.into()),
            ("line", self.line.into()),
            ("verdict", self.findings.verdict().to_string().into()),
            ("should_fail", self.should_fail.into()),
            ("passed", self.passed.into()),
            ("seed", self.seed.to_string().into()),
            ("shard", self.shard.clone().into()),
            ("replay", self.replay.into()),
            ("cases", tally.cases.into()),
            ("skipped", tally.skipped.into()),
            ("trivial", tally.trivial.into()),
            ("violations", tally.violations.into()),
            ("first_failure", self.findings.first_failure().into()),
            ("shrink_calls", failure.map_or(0, |failure| failure.shrink_calls).into()),
            ("source", trace.and_then(|trace| trace.source()).into()),
            ("follow_ups", trace.map(|trace| trace.follow_ups()).into()),
            ("outputs", outputs.into()),
            ("files", Json::List(self.files.iter().map(file).collect())),
            ("rate", self.findings.tolerated.map_or(Json::Null, rate)),
            ("degree", tally.degrees.map_or(Json::Null, degree)),
            ("categories", Json::List(self.findings.reached.iter().map(category).collect())),
            ("seconds", self.time.as_secs_f64().into()),
            ("report", self.report.as_str().into()),
        ];
        format!("{:#}\n", Json::Object(fields))
    }
}
