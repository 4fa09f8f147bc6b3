//! What became of one relation: a result file of format 1, which `mt-core` writes and documents.

use std::path::Path;
use std::{fmt, fs};

use anyhow::{Context, Result};
use mt_protocol::Format;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::files::read_json;
use crate::job::Exit;
use crate::registry::{Entry, Id};
use crate::shard::Shard;

const KIND: &str = "kind";
const FOUND_AFTER: &str = "found_after";

/// From the least to the most telling.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    #[default]
    Vacuous,
    Held,
    Error,
    Flaky,
    Timeout,
    Panicked,
    Violated,
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Outcome {
    #[serde(flatten)]
    pub id: Id,
    pub file: String,
    pub line: usize,
    pub verdict: Verdict,
    pub should_fail: bool,
    pub passed: bool,
    pub seed: Option<String>,
    pub shard: Option<String>,
    pub replay: Option<String>,
    pub cases: u64,
    pub skipped: u64,
    pub trivial: u64,
    pub violations: u64,
    pub first_failure: Option<u64>,
    pub source: Option<String>,
    pub calls: Option<Vec<Call>>,
    pub files: Option<Vec<File>>,
    pub saved: bool,
    pub warnings: Vec<String>,
    pub rate: Option<Rate>,
    pub degree: Option<Degree>,
    pub categories: Vec<Category>,
    pub seconds: f64,
    pub report: String,
    // A stored file may lack the fields from here on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub violating: Option<Vec<Violation>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unsteady: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frames: Option<Vec<Frame>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failures: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reached: Option<u64>,
    /// The fields that no command reads, which are passed on as they are.
    #[serde(flatten)]
    rest: Map<String, Value>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Call {
    pub name: String,
    pub input: String,
    pub output: Option<String>,
    pub expected: Option<String>,
}

/// A case that violates a relation under a rate.
#[derive(Clone, Deserialize, Serialize)]
pub struct Violation {
    pub name: Option<String>,
    pub case: u64,
    pub reason: Option<String>,
    degree: f64,
    pub calls: Vec<Call>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

#[derive(Clone, Deserialize, Serialize)]
struct Frame {
    frame: String,
    cases: u64,
}

#[derive(Clone, Deserialize)]
pub struct Panic {
    pub message: String,
    pub file: Option<String>,
    pub line: Option<usize>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct File {
    pub of: String,
    pub extension: String,
    pub base64: String,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Rate {
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<String>,
    pub tolerated: f64,
    /// The cases that the rate is of. The first release lacks it, and counts all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cases: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawn: Option<String>,
    pub interval: (f64, f64),
    pub follow_ups: u64,
    pub violated_follow_ups: u64,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Degree {
    least: f64,
    mean: f64,
    histogram: [u64; 10],
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Category {
    name: String,
    choices: Vec<Choice>,
}

#[derive(Clone, Deserialize, Serialize)]
struct Choice {
    choice: String,
    cases: u64,
}

impl Verdict {
    /// Whether a case failed, or could not be run.
    pub fn is_failure(self) -> bool {
        self > Self::Held
    }

    /// Whether a relation with this verdict on a mutant has noticed it.
    pub fn kills(self) -> bool {
        self != Self::Held
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Outcome {
    pub fn read(path: &Path) -> Result<Self> {
        let value: Value = read_json(path)?;
        let unfit = || format!("{} is no result file", path.display());
        let format = value[Format::FIELD].as_u64().with_context(unfit)?;
        Format::RESULT.check(format).with_context(|| format!("cannot read {}", path.display()))?;
        serde_json::from_value(value).with_context(unfit)
    }

    /// The result file that a job wrote, if it did.
    pub fn written(exit: &Exit) -> Option<Result<Self>> {
        let mut files = fs::read_dir(exit.folder.path()).ok()?.flatten().map(|file| file.path());
        files
            .find(|file| file.extension().is_some_and(|it| it == "json"))
            .map(|file| Self::read(&file))
    }

    /// The same, or one that says why there is none.
    pub fn of(entry: &Entry, exit: &Exit) -> Result<Self> {
        if let Some(written) = Self::written(exit) {
            return written;
        }
        let verdict = if exit.status.is_some() { Verdict::Panicked } else { Verdict::Timeout };
        let Entry { id, file, line, should_fail, .. } = entry;
        let report = format!(
            "metamorphic relation gave no result: {} ({file}:{line})\n\n  {}",
            id.test,
            exit.describe()
        );
        let unread = [
            (Format::FIELD, json!(Format::RESULT.0)),
            ("shrink_calls", json!(0)),
            ("follow_ups", Value::Null),
        ];
        Ok(Self {
            id: id.clone(),
            file: file.clone(),
            line: *line,
            verdict,
            should_fail: *should_fail,
            seconds: exit.time.as_secs_f64(),
            report,
            failures: Some(Vec::new()),
            rest: unread.into_iter().map(|(field, value)| (field.to_owned(), value)).collect(),
            ..Self::default()
        })
    }

    pub fn has_unexpected_failure(&self) -> bool {
        !self.passed && self.verdict.is_failure()
    }

    /// The one by which its case failed.
    pub fn panic(&self) -> Option<Panic> {
        Panic::deserialize(self.rest.get("panic")?).ok()
    }

    pub fn has_frames(&self) -> bool {
        self.frames.as_ref().is_some_and(|frames| !frames.is_empty())
    }

    /// A turn of a campaign ran on a part of this shard.
    pub fn of_shard(self, shard: Option<Shard>) -> Self {
        Self { shard: shard.map(|shard| shard.to_string()), ..self }
    }

    /// The names by which its test tells its failures apart.
    pub fn kinds(&self) -> Vec<String> {
        self.kinds_where(|_| true)
    }

    /// Without those that came only once, of whose kind one may yet come that repeats.
    pub fn steady_kinds(&self) -> Vec<String> {
        self.kinds_where(|failure| failure["verdict"] != json!(Verdict::Flaky))
    }

    fn kinds_where(&self, is_wanted: fn(&&Value) -> bool) -> Vec<String> {
        let failures = self.failures.iter().flatten().filter(is_wanted);
        failures.filter_map(|failure| Some(failure[KIND].as_str()?.to_owned())).collect()
    }

    /// The outcome of both runs together. The more telling verdict brings its case and its report,
    /// and the other adds its own if it has failures of other kinds.
    pub fn merge(self, mut later: Self) -> Self {
        later.first_failure = later.first_failure.map(|number| number + self.cases);
        let delay = |time: &mut Value| *time = time.as_f64().map(|time| time + self.seconds).into();
        later.rest.get_mut(FOUND_AFTER).map(delay);
        for failure in later.failures.iter_mut().flatten() {
            failure.get_mut(FOUND_AFTER).map(delay);
            let number = failure["first_failure"].as_u64().map(|number| number + self.cases);
            failure["first_failure"] = number.into();
        }
        // A failure that `should_fail` expects must not hide one that it does not.
        let rank = |run: &Self| (run.has_unexpected_failure(), run.verdict);
        let (mut sum, mut other) =
            if rank(&later) > rank(&self) { (later, self) } else { (self, later) };
        let (known, mut new) = (sum.kinds(), other.failures.take().unwrap_or_default());
        new.retain(|failure| {
            failure[KIND].as_str().is_some_and(|kind| !known.iter().any(|it| it == kind))
        });
        if !new.is_empty() {
            sum.report = format!("{}\n\n{}", sum.report, other.report);
            sum.failures.get_or_insert_default().append(&mut new);
        }
        sum.reached = sum.reached.max(other.reached);
        sum.cases += other.cases;
        sum.skipped += other.skipped;
        sum.trivial += other.trivial;
        sum.violations += other.violations;
        sum.unsteady =
            [sum.unsteady, other.unsteady].into_iter().flatten().reduce(u64::saturating_add);
        for (frame, other) in sum.frames.iter_mut().flatten().zip(other.frames.iter().flatten()) {
            frame.cases += other.cases;
        }
        if let Some(violating) = &mut sum.violating {
            // Each shard runs all the listed sources.
            let mut new = other.violating.unwrap_or_default();
            new.retain(|it| it.name.is_none() || violating.iter().all(|own| own.rest != it.rest));
            violating.append(&mut new);
            violating.sort_by(|a, b| a.degree.total_cmp(&b.degree));
        }
        sum.seconds += other.seconds;
        sum.degree = [sum.degree, other.degree].into_iter().flatten().reduce(Degree::merge);
        for (category, other) in sum.categories.iter_mut().zip(other.categories) {
            category.merge(other);
        }
        for warning in other.warnings {
            if !sum.warnings.contains(&warning) {
                sum.warnings.push(warning);
            }
        }
        sum
    }
}

impl Degree {
    fn merge(self, other: Self) -> Self {
        let [own, theirs] =
            [&self, &other].map(|degree| degree.histogram.iter().sum::<u64>() as f64);
        Self {
            least: self.least.min(other.least),
            mean: (self.mean * own + other.mean * theirs) / (own + theirs),
            histogram: std::array::from_fn(|tenth| self.histogram[tenth] + other.histogram[tenth]),
        }
    }
}

impl Category {
    fn merge(&mut self, other: Self) {
        for reached in other.choices {
            match self.choices.iter_mut().find(|own| own.choice == reached.choice) {
                Some(own) => own.cases += reached.cases,
                None => self.choices.push(reached),
            }
        }
    }
}
