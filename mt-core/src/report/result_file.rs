//! The result file that `MT_REPORT` asks for. Fields may be added within a format, never changed.

use std::time::Duration;

use mt_protocol::{Format, Json};

use super::text::{Heading, explanation};
use crate::execute::{Cause, Rate, Reached, Shown, Trace};
use crate::invocation::Invocation;
use crate::search::{Degrees, Drawing, Failure, Findings, Violation};
use crate::statistics::binomial_interval;

pub(crate) struct ResultFile<'a> {
    pub invocation: &'a Invocation,
    pub heading: &'a Heading,
    pub findings: &'a Findings,
    pub token: &'a dyn Fn(&Failure) -> Option<String>,
    pub should_fail: bool,
    pub passed: bool,
    pub time: Duration,
    /// Whether each failing case is among the saved ones.
    pub saved: &'a [bool],
    pub warnings: Vec<String>,
    /// The report as it was printed, without colour.
    pub report: String,
}

impl ResultFile<'_> {
    pub fn to_json(&self) -> String {
        let Invocation { test, target, file, line, seed, settings, .. } = self.invocation;
        let tally = &self.findings.tally;
        let drawn = match self.findings.drawing {
            Drawing::Listed => "listed",
            Drawing::Biased | Drawing::Exhaustive(_) => "leaning",
            Drawing::Uniform => "uniform",
            Drawing::Selected => "selected",
        };
        let rate = |rate: Rate| {
            let (low, high) = binomial_interval(tally.violations, tally.informative());
            Json::Object(vec![
                ("key", rate.key().into()),
                ("tolerated", rate.share().into()),
                ("cases", tally.informative().into()),
                ("drawn", drawn.into()),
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
                ("choices", Json::list(choices, choice)),
            ])
        };
        let frame = |(frame, cases): &(String, u64)| {
            Json::Object(vec![("frame", frame.as_str().into()), ("cases", (*cases).into())])
        };
        let violation = |Violation { number, reason, degree, evidence, .. }: &Violation| {
            Json::Object(vec![
                ("name", self.heading.name_of(evidence).into()),
                ("case", (*number).into()),
                ("reason", reason.clone().into()),
                ("degree", (*degree).into()),
                ("source", evidence.trace.source().into()),
                ("follow_ups", evidence.trace.follow_ups().into()),
                ("calls", calls(&evidence.trace)),
            ])
        };
        let failure = |index| Json::Object(self.case(index));
        let mut fields = vec![
            Format::RESULT.field(),
            ("test", (*test).into()),
            ("package", target.package.as_str().into()),
            ("target", target.label().into()),
            ("file", (*file).into()),
            ("line", (*line).into()),
            ("should_fail", self.should_fail.into()),
            ("passed", self.passed.into()),
            ("seed", seed.to_string().into()),
            ("shard", settings.shard.map(|shard| shard.to_string()).into()),
            ("cases", tally.cases.into()),
            ("skipped", tally.skipped.into()),
            ("trivial", tally.trivial.into()),
            ("violations", tally.violations.into()),
            ("unsteady", tally.unsteady.into()),
            ("exhaustive", matches!(self.findings.drawing, Drawing::Exhaustive(_)).into()),
        ];
        fields.append(&mut self.case(0));
        fields.append(&mut vec![
            ("failures", Json::list(0..self.findings.failures().len(), failure)),
            ("warnings", self.warnings.clone().into()),
            ("rate", self.findings.rate.map_or(Json::Null, rate)),
            (
                "violating",
                self.findings.rate.map(|_| Json::list(&self.findings.violating, violation)).into(),
            ),
            ("degree", tally.degrees.map_or(Json::Null, degree)),
            ("categories", Json::list(&self.findings.categories, category)),
            ("frames", Json::list(&self.findings.frames, frame)),
            ("reached", (self.findings.features as u64).into()),
            ("seconds", self.time.as_secs_f64().into()),
            ("report", self.report.as_str().into()),
        ]);
        format!("{:#}\n", Json::Object(fields))
    }

    /// The fields of one failure, which are null if there is none.
    fn case(&self, index: usize) -> Vec<(&'static str, Json)> {
        let failure = self.findings.failures().get(index);
        let trace = failure.map(|failure| &failure.evidence.trace);
        let reduction = failure.and_then(|failure| failure.reduction.as_ref());
        vec![
            (
                "verdict",
                failure.map_or(self.findings.verdict(), Failure::verdict).to_string().into(),
            ),
            ("replay", failure.and_then(self.token).into()),
            ("kind", failure.map(|failure| failure.kind.name()).into()),
            ("first_failure", failure.map(|failure| failure.number).into()),
            ("found_after", failure.and_then(|it| it.time).map(|it| it.as_secs_f64()).into()),
            ("shrink_calls", failure.map_or(0, |failure| failure.shrink_calls).into()),
            ("name", failure.and_then(|it| self.heading.name_of(&it.evidence)).into()),
            ("reason", failure.and_then(|it| explanation(&it.fault)).map(|(_, text)| text).into()),
            ("source", trace.and_then(Trace::source).into()),
            ("follow_ups", trace.map(Trace::follow_ups).into()),
            ("reduced", reduction.map(|it| reduced(&it.evidence.trace)).into()),
            ("calls", trace.map(calls).into()),
            ("files", trace.map(files).into()),
            ("panic", failure.and_then(panic).into()),
            ("saved", (self.saved.get(index) == Some(&true)).into()),
        ]
    }
}

fn panic(failure: &Failure) -> Option<Json> {
    let Cause::Panic(panic) = &failure.fault.cause else { return None };
    let location = panic.location.as_ref();
    Some(Json::Object(vec![
        ("message", panic.message.as_str().into()),
        ("file", location.map(|it| it.file.as_str()).into()),
        ("line", location.map(|it| u64::from(it.line)).into()),
    ]))
}

fn reduced(trace: &Trace) -> Json {
    Json::Object(vec![("source", trace.source().into()), ("follow_ups", trace.follow_ups().into())])
}

fn calls(trace: &Trace) -> Json {
    let text = |shown: &Option<Shown>| shown.as_ref().map(|shown| shown.line.as_str()).into();
    Json::list(0..trace.calls.len(), |index| {
        let call = &trace.calls[index];
        Json::Object(vec![
            ("name", trace.label(index).into()),
            ("input", call.input().into()),
            ("output", text(&call.output)),
            ("expected", text(&call.expected)),
        ])
    })
}

/// Their content is inside, so that a result file is whole on another machine.
fn files(trace: &Trace) -> Json {
    Json::list(trace.files(), |(of, attachment)| {
        Json::Object(vec![
            ("of", of.into()),
            ("extension", attachment.extension.to_string().into()),
            ("base64", Json::base64(&attachment.content)),
        ])
    })
}
