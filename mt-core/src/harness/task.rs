//! What each task from `cargo mt` does to the run of a relation.

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use mt_protocol::{UnknownTask, file};

use crate::choices::Recipe;
use crate::runner::{Patience, Plan};
use crate::store::Journal;

/// A survey with a budget of its own ends after this long.
const SURVEY_TIME: Duration = Duration::from_secs(10);

/// A [`mt_protocol::Task`] that a relation can do, with its choices read.
#[derive(Debug, PartialEq)]
pub(super) enum Task {
    /// The usual run.
    Check,
    List,
    For(Duration),
    Verdict,
    Survey(Option<u64>),
    Play(Recipe),
    Save(Recipe),
}

impl FromStr for Task {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        use mt_protocol::Task as Asked;
        let unknown = || UnknownTask(text.to_owned()).to_string();
        Ok(match text.parse().map_err(|_| unknown())? {
            Asked::List => Self::List,
            Asked::For(time) => Self::For(time),
            Asked::Verdict => Self::Verdict,
            Asked::Survey(cases) => Self::Survey(cases),
            Asked::Play(choices) => Self::Play(choices.parse().map_err(|_| unknown())?),
            Asked::Save(choices) => Self::Save(choices.parse().map_err(|_| unknown())?),
            Asked::Suggest => return Err("MT_TASK is for a `suggest` test; unset it".into()),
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
                let journal = Journal::create(&folder.join(file::SURVEY))
                    .map_err(|error| format!("cannot write the survey: {error}"))?;
                plan.survey = Some(Arc::new(move |line| journal.add(&line.to_string())));
            }
            (Self::Survey(_) | Self::List, _) => {
                return Err("MT_TASK needs MT_REPORT; unset it".into());
            }
        }
        Ok(())
    }
}
