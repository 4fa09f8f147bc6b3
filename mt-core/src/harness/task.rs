//! The jobs that `cargo mt` gives a test through `MT_TASK`.
//!
//! They are no public interface, but the two are installed apart: add to them, and change none.

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use crate::choices::Recipe;
use crate::report::sample_line;
use crate::runner::{Patience, Plan};
use crate::store::Journal;

/// A survey with a budget of its own ends after this long.
const SURVEY_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, PartialEq)]
pub(super) enum Task {
    /// The usual run.
    Check,
    /// `list`: write the registry, and run nothing.
    List,
    /// `for <seconds>`: run for that long, whatever the budget.
    For(Duration),
    /// `verdict`: end at the first failure, without shrinking it.
    Verdict,
    /// `survey [<cases>]`: write what each case executed.
    Survey(Option<u64>),
    /// `play <choices>`: run that one case.
    Play(Recipe),
    /// `save <choices>`: run that one case, and save it.
    Save(Recipe),
}

impl FromStr for Task {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, rest) = text.split_once(' ').unwrap_or((text, ""));
        let task = match name {
            "list" => Some(Self::List),
            "for" => rest
                .parse()
                .ok()
                .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
                .map(Self::For),
            "verdict" => Some(Self::Verdict),
            "survey" => Some(Self::Survey(rest.parse().ok())),
            "play" => rest.parse().ok().map(Self::Play),
            "save" => rest.parse().ok().map(Self::Save),
            _ => None,
        };
        task.ok_or_else(|| {
            format!(
                "MT_TASK is {text:?}; unset it, or use the same release of cargo-mt and mt-core"
            )
        })
    }
}

impl Task {
    pub fn saves_failures(&self) -> bool {
        matches!(self, Self::Check | Self::For(_))
    }

    pub fn sets_the_budget(&self) -> bool {
        matches!(self, Self::For(_) | Self::Survey(Some(_)))
    }

    /// `report` is the folder for what the task writes.
    pub fn adjust(&self, plan: &mut Plan, report: Option<&Path>) -> Result<(), String> {
        // A budget of 0 says that only the listed sources are valid.
        let mut extend = |cases, patience| {
            if plan.cases > 0 {
                (plan.cases, plan.patience) = (cases, Some(patience));
            }
        };
        match (self, report) {
            (Self::Check, _) => {}
            (Self::For(time), _) => extend(u64::MAX, Patience::Asked(*time)),
            (Self::Verdict, _) => plan.shrinks = false,
            (Self::Play(recipe) | Self::Save(recipe), _) => plan.replay = Some(recipe.clone()),
            (Self::Survey(cases), Some(folder)) => {
                if let Some(cases) = *cases {
                    extend(cases, Patience::Default(SURVEY_TIME));
                }
                let journal = Journal::create(&folder.join("survey.jsonl"))
                    .map_err(|error| format!("cannot write the survey: {error}"))?;
                plan.survey = Some(Arc::new(move |sample| journal.add(&sample_line(sample))));
            }
            (Self::Survey(_) | Self::List, _) => {
                return Err("MT_TASK needs MT_REPORT; unset it".into());
            }
        }
        Ok(())
    }
}
