//! What each task from `cargo mt` does to the run of a relation.

use std::time::Duration;

use mt_protocol::{Task, UnknownTask};

use crate::choices::Bits;
use crate::execute::Kind;
use crate::search::{Guidance, Plan, TimeLimit};
use crate::settings::Method;
use crate::source::Token;

/// A survey with a budget of its own ends after this long.
const SURVEY_TIME: Duration = Duration::from_secs(10);

/// A hang that has been reported is not waited for any longer than this.
const KNOWN_HANG: Duration = Duration::from_secs(2);

pub(super) fn adjust(plan: &mut Plan, task: &Task) -> Result<(), String> {
    plan.guidance = match task {
        Task::Fuzz(..) => Guidance::Shared,
        Task::Cover(_) => Guidance::Repeatable,
        Task::For(_) | Task::Survey(_) => Guidance::Off,
        _ => plan.guidance,
    };
    // A budget of 0 says that only the listed sources are valid.
    let mut extend = |cases, time| {
        if plan.cases > 0 {
            (plan.cases, plan.time) = (cases, Some(time));
        }
    };
    match task {
        Task::Survey(_) | Task::Cover(_) | Task::Vary(_) if !cfg!(mt_coverage) => {
            return Err("MT_TASK is for a coverage build; unset it".into());
        }
        Task::Fuzz(..) if !cfg!(mt_fuzz) => {
            return Err("MT_TASK is for the build of `cargo mt fuzz`; unset it".into());
        }
        Task::Fuzz(time, known) => {
            extend(u64::MAX, TimeLimit::Turn(*time));
            plan.known.clone_from(known);
            if plan.knows_a(Kind::HANG) {
                plan.timeout = plan.timeout.min(KNOWN_HANG);
            }
            // If an edge value or a literal is its cause, a turn that leans to those is soon over.
            if plan.knows_a_stall() && Bits::seeded(plan.stream.key()).below(2) == 0 {
                plan.select = Some(Method::Uniform);
            }
        }
        Task::For(time) => extend(u64::MAX, TimeLimit::Turn(*time)),
        Task::Survey(Some(cases)) | Task::Cover(Some(cases)) => {
            extend(*cases, TimeLimit::Default(SURVEY_TIME))
        }
        Task::Survey(None) | Task::Cover(None) => {}
        Task::Verdict | Task::Reach => plan.shrinking = None,
        Task::Play(choices)
        | Task::Vary(choices)
        | Task::Save(choices)
        | Task::Keep(_, choices) => {
            let recipe = choices.parse().map_err(|_| UnknownTask(task.to_string()).to_string())?;
            plan.replay = Some(Token { recipe, source: None });
        }
        Task::Record if cfg!(mt_record) => {}
        Task::Record => {
            return Err("MT_TASK is for the build of `cargo mt record`; unset it".into());
        }
        Task::List => return Err("MT_TASK needs MT_REPORT; unset it".into()),
        Task::Suggest => return Err("MT_TASK is for a `suggest` test; unset it".into()),
    }
    Ok(())
}
