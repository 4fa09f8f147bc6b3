//! What a generated `#[test]` does.

mod task;
mod test;

use std::panic::resume_unwind;

use mt_protocol::{file, label, listing};

use crate::registry::{self, Registration};
use crate::runner::label_counters;
use crate::settings::Environment;
use crate::store;
use task::Task;
use test::Test;

/// Runs the relation whose test has the full path in `label`, and unwinds if the test fails.
pub fn run_test(label: &str, line: u32) {
    let path = label::path(label);
    let is_wanted = |found: &&Registration| {
        found.line() == line && label::path(found.__descriptor.label) == path
    };
    let Some(registration) = inventory::iter::<Registration>().find(is_wanted) else {
        panic!(
            "the relation {path} is not in the registry: the linker dropped it, or `inventory` does not support this platform"
        );
    };
    let mut environment = Environment::read();
    let task = environment.task.as_deref().map_or(Ok(Task::Check), str::parse);
    let task = task.map_err(|fault| environment.errors.push(fault)).unwrap_or(Task::Check);

    if let (Task::List, Some(folder)) = (&task, &environment.report) {
        let relations = listing::to_json(registry::iter().map(Registration::listed).collect());
        label_counters();
        let written =
            store::write_whole(&folder.join(file::REGISTRY), relations.to_string().as_bytes());
        return written.expect("the registry can be written to the folder that MT_REPORT names");
    }
    if !Test::new(registration, environment, task).run() {
        // A panic would add a second message, and a backtrace of nothing but this crate.
        resume_unwind(Box::new(format!("metamorphic test {} failed", registration.test())));
    }
}
