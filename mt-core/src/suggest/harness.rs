//! What a generated `suggest` test does: joins a search to the environment and the console.

use std::panic::resume_unwind;
use std::sync::Arc;

use mt_protocol::{Task, file, label};

use super::descriptor::SearchDescriptor;
use super::search::search;
use super::watch::{Watch, watched};
use crate::panics::{self, Unwound};
use crate::report::{SearchReport, Suggestions, console, replay_command};
use crate::settings::{Environment, Settings};
use crate::store::{self, Target};

/// Runs the search whose test has the full path in `label`, and unwinds only if there can be none.
#[inline]
pub fn run_test(label: &str, line: u32) {
    let path = label::path(label);
    let is_wanted = |found: &&SearchDescriptor| found.path == path && found.line == line;
    let Some(descriptor) = inventory::iter::<SearchDescriptor>().find(is_wanted) else {
        panic!("the search {path} is not in the registry: the linker dropped it");
    };
    let ((crate_name, test), mut environment) = (label::crate_and_test(path), Environment::read());
    let task = environment.task.as_deref().map(str::parse::<Task>).transpose();
    let task = task.map_err(|unknown| environment.errors.push(unknown.to_string())).unwrap_or(None);
    let target = Target::new(&descriptor.build, crate_name, descriptor.file);
    let settings = environment.settings.clone().or((descriptor.settings)());
    let seed = settings.seed.unwrap_or_else(|| environment.default_seed(test));

    let result = if environment.errors.is_empty() {
        let (settings, source) = (settings.seed(seed), target.read(descriptor.file));
        watched(
            test,
            Arc::new(move |watch| attempt(descriptor, &settings, source.as_deref(), watch)),
        )
    } else {
        Err(environment.errors.join("\n"))
    };
    let SearchDescriptor { function, file, .. } = *descriptor;
    let report = SearchReport { test, function, file, line, seed, result };
    console::print(&report.page());

    let mut failure = report.result.as_ref().err().cloned();
    if let (Some(Task::Suggest), Some(folder)) = (task, &environment.report) {
        let file = folder.join(file::SUGGESTIONS);
        if let Err(error) = store::write_whole(&file, report.to_json().as_bytes()) {
            failure = Some(format!("cannot write to the folder that MT_REPORT names: {error}"));
            console::warn(test, failure.as_deref().unwrap_or_default());
        }
    } else if failure.is_none() && console::is_captured() {
        let command = replay_command(&[], &descriptor.build, &target, test, &["--nocapture"]);
        console::warn(
            test,
            &format!("this test checks nothing; for its suggestions run {command}"),
        );
    }
    if let Some(failure) = failure {
        // A panic would add a second message, and a backtrace of nothing but this crate.
        resume_unwind(Box::new(failure));
    }
}

#[inline]
fn attempt(
    descriptor: &SearchDescriptor,
    settings: &Settings,
    source: Option<&str>,
    watch: &Watch,
) -> Result<Suggestions, String> {
    let mut result = Err("`assume` failed in the set-up, where there is no case to skip".into());
    let built = panics::catch(|| {
        (descriptor.body)(&mut |function| {
            result = search(descriptor, function, (settings, source), watch)
        });
    });
    match built {
        Err(Unwound::Panic(panic)) => Err(format!("the set-up panicked: {panic}")),
        _ => result,
    }
}
