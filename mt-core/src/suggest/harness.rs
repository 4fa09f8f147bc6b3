//! What a `suggest` test does once it is invoked: searches, and tells what it found.

use mt_protocol::{Task, file};

use super::attempts::until_one_returns;
use super::descriptor::SearchDescriptor;
use super::search::search;
use crate::execute::set_up;
use crate::invocation::Invocation;
use crate::report::{SearchReport, Suggestions, console, replay_command};
use crate::store;

/// Returns whether the test passed, which it does unless there can be no search.
#[inline]
pub fn run(invocation: &Invocation, descriptor: &'static SearchDescriptor) -> bool {
    let Invocation { test, function, file, line, seed, ref environment, .. } = *invocation;
    let result = suggestions(invocation, descriptor);
    let report = SearchReport { test, function, file, line, seed, result };
    let passed = report.result.is_ok();
    console::print(&report.page(), !passed);

    if let (Some(Task::Suggest), Some(folder)) = (&environment.task, &environment.report) {
        let written =
            store::write_whole(&folder.join(file::SUGGESTIONS), report.to_json().as_bytes());
        if let Err(error) = written {
            console::warn(
                test,
                &format!("cannot write to the folder that MT_REPORT names: {error}"),
            );
            return false;
        }
    } else if passed && console::hides_output() {
        let Invocation { build, target, .. } = invocation;
        let command = replay_command(&[], build, target, test, &["--nocapture"]);
        console::warn(
            test,
            &format!("this test checks nothing; for its suggestions run {command}"),
        );
    }
    passed
}

#[inline]
fn suggestions(
    invocation: &Invocation,
    descriptor: &'static SearchDescriptor,
) -> Result<Suggestions, String> {
    if !invocation.environment.errors.is_empty() {
        return Err(invocation.environment.errors.join("\n"));
    }
    let (settings, source) = (invocation.settings.clone(), invocation.target.read(invocation.file));
    until_one_returns(invocation.test, move |attempt| {
        set_up(|result| {
            (descriptor.body)(&mut |function| {
                *result =
                    Some(search(descriptor, function, (&settings, source.as_deref()), attempt));
            });
        })?
    })
}
