//! Saves the sources that `cargo mt record` has noted, which in its build are the listed ones.

use std::io;

use mt_protocol::file;
use mt_protocol::fuzzing::Recorded;

use super::test_run::TestRun;
use crate::choices::Supply;
use crate::debug_text::print_alike;
use crate::execute::{Body, Executor, Progress, with_executor};
use crate::search::{Plan, by_content, listed_case};
use crate::store::{CaseStore, write_whole};

/// Each is a file for the user to commit.
const MOST_SOURCES: usize = 100;

pub(super) fn save(test: &TestRun, body: Body, plan: &Plan) -> Result<(), String> {
    let folder =
        test.invocation.environment.report.as_ref().ok_or("MT_TASK needs MT_REPORT; unset it")?;
    let written =
        with_executor(&body, plan.drawing(), &Progress::new(plan.timeout), &mut |executor| {
            let recorded = save_each(executor, plan, &test.saver.store)?;
            write_whole(&folder.join(file::RECORDED), recorded.to_string().as_bytes())
        });
    written?.map_err(|error| format!("cannot save a source: {error}"))
}

/// It calls no function.
fn save_each(executor: &mut Executor<'_>, plan: &Plan, store: &CaseStore) -> io::Result<Recorded> {
    let (listed, mut skipped, mut cases) = (executor.subject.listed, 0, Vec::new());
    // A relation with an `input` claims nothing of other sources, nor with `cases = 0` of any.
    let takes_any = !executor.subject.generates;
    for index in (0..listed).filter(|_| takes_any || plan.cases > 0) {
        let case = listed_case(executor, index);
        if executor.has_come_to_a_call() {
            let recipe =
                by_content(executor, &case).filter(|it| takes_any || it.supply == Supply::Drawn);
            cases.extend(recipe.map(|recipe| (recipe, case.trace)));
        } else {
            skipped += 1;
        }
    }
    let mut saved: Vec<String> = store.load().0.into_iter().map(|case| case.source).collect();
    let kept = cases.len().min(MOST_SOURCES);
    for (recipe, trace) in (0..kept).map(|nth| &cases[nth * cases.len() / kept]) {
        let source = trace.source().unwrap_or_default();
        if !saved.iter().any(|known| print_alike(known, source.trim())) {
            store.save(recipe, trace, None)?;
            saved.push(source);
        }
    }
    Ok(Recorded { saved: kept as u64, skipped, outside: (listed - cases.len()) as u64 - skipped })
}
