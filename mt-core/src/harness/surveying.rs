//! Writes the survey that a task asks of a coverage build.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use mt_protocol::survey::{Counts, Line, Stage};
use mt_protocol::{Json, Task, file};

use super::test_run::TestRun;
use crate::counters;
use crate::execute::{Body, Cause, Fault, Stall, Step, Watchdog, with_executor};
use crate::search::{Neighbourhood, Plan};
use crate::store::{Journal, write_whole};

/// A case that hangs is watched for so long, to see what it is doing.
const MOMENT: Duration = Duration::from_secs(1);

/// Gives the plan its survey. It breaks if that was all of the task.
pub(super) fn begin(
    test: &TestRun,
    body: Body,
    plan: &mut Plan,
) -> Result<ControlFlow<()>, String> {
    let environment = &test.invocation.environment;
    let Some(task @ (Task::Survey(_) | Task::Cover(_) | Task::Vary(_))) = &environment.task else {
        return Ok(ControlFlow::Continue(()));
    };
    let folder = environment.report.clone().ok_or("MT_TASK needs MT_REPORT; unset it")?;
    let journal = Journal::create(&folder.join(file::SURVEY))
        .map_err(|error| format!("cannot write the survey: {error}"))?;
    plan.survey = Some(Arc::new(move |line| journal.add(&line.to_string())));
    let (Task::Vary(_), Some(token)) = (task, plan.replay.clone()) else {
        return Ok(ControlFlow::Continue(()));
    };

    let (watchdog, plan) = (Watchdog::new(test.invocation.test, plan.timeout), plan.clone());
    let mut watched = watchdog.start(move |progress| {
        with_executor(&body, plan.drawing(), progress, &mut |executor| {
            let Some(mut near) = Neighbourhood::of(executor, &token.recipe) else { return };
            near.survey(&plan);
            let parts = Json::from(near.free_parts()).to_string();
            write_whole(&folder.join(file::FREE_PARTS), parts.as_bytes())
                .expect("the folder of the survey can be written to");
        })
    });
    // A neighbour that hangs ends the task, and the survey keeps those before it.
    watched.wait().unwrap_or(Ok(())).map(ControlFlow::Break)
}

/// Adds the case that hung or crashed. It is known only from the start of its latest call.
pub(super) fn note_stall(plan: &Plan, stall: &Stall) {
    let Some(survey) = plan.survey.as_ref().filter(|_| stall.steps > 0) else { return };
    let before = counters::peek();
    if let Cause::Hang(_) = stall.cause {
        thread::sleep(MOMENT);
    }
    let after = counters::peek();
    let counts = |values: &mut dyn Iterator<Item = u64>| -> Counts {
        (0..).zip(values).filter(|(_, count)| *count > 0).collect()
    };
    let line = Line {
        stage: Stage::Report,
        verdict: Fault::new(Step::Function(0), stall.cause.clone()).verdict().to_string(),
        choices: String::new(),
        calls: vec![counts(&mut after.iter().copied())],
        around: Vec::new(),
        running: counts(&mut after.iter().zip(before).map(|(now, then)| now.saturating_sub(then))),
    };
    survey(&line).expect("the survey can be written");
}
