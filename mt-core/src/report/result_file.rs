//! The result file that `MT_REPORT` asks for. Fields may be added within a format, never changed.

use std::time::Duration;

use mt_protocol::{Format, Json};

use crate::runner::{Degrees, Findings, Reached, Shown, Trace};
use crate::statistics::binomial_interval;
use crate::store::Target;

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
    /// Whether the failing case is among the saved ones.
    pub saved: bool,
    pub warnings: Vec<String>,
    /// The report as it was printed, without colour.
    pub report: String,
}

impl ResultFile<'_> {
    pub fn to_json(&self) -> String {
        let Findings { tally, .. } = self.findings;
        let failure = self.findings.failure();
        let trace = failure.map(|failure| &failure.evidence.trace);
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
            Format::RESULT.field(),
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
            ("calls", trace.map(calls).into()),
            ("files", trace.map(files).into()),
            ("saved", self.saved.into()),
            ("warnings", self.warnings.clone().into()),
            ("rate", self.findings.tolerated.map_or(Json::Null, rate)),
            ("degree", tally.degrees.map_or(Json::Null, degree)),
            ("categories", Json::List(self.findings.reached.iter().map(category).collect())),
            ("seconds", self.time.as_secs_f64().into()),
            ("report", self.report.as_str().into()),
        ];
        format!("{:#}\n", Json::Object(fields))
    }
}

fn calls(trace: &Trace) -> Vec<Json> {
    let text = |shown: &Option<Shown>| shown.as_ref().map(|shown| shown.line.as_str()).into();
    let calls = trace.calls.iter().enumerate().map(|(index, call)| {
        Json::Object(vec![
            ("name", trace.label(index).into()),
            ("input", call.input().into()),
            ("output", text(&call.output)),
            ("expected", text(&call.expected)),
        ])
    });
    calls.collect()
}

/// Their content is inside, so that a result file is whole on another machine.
fn files(trace: &Trace) -> Vec<Json> {
    let files = trace.files().into_iter().map(|(of, attachment)| {
        Json::Object(vec![
            ("of", of.into()),
            ("extension", attachment.extension.to_string().into()),
            ("base64", Json::base64(&attachment.content)),
        ])
    });
    files.collect()
}
