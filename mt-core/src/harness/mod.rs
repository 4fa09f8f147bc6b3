//! What a generated `#[test]` does.

mod advice;
mod child;
#[cfg(mt_fuzz)]
mod corpus;
mod handover;
#[cfg(mt_prove)]
mod proving;
#[cfg(mt_record)]
mod recorded;
mod saving;
mod supervision;
#[cfg(mt_coverage)]
mod surveying;
mod task;
mod test_run;

use std::panic::resume_unwind;

use mt_protocol::{Task, file, label, listing};

use crate::environment::Environment;
use crate::invocation::Invocation;
use crate::registry::{self, Registration, TestBody};
use crate::{counters, store};

/// Runs the test that has the full path in `label`, and unwinds if it fails.
pub fn run_test(label: &str, line: u32) {
    let path = label::path(label);
    let is_wanted = |found: &&Registration| found.path() == path && found.line() == line;
    let Some(registration) = inventory::iter::<Registration>().find(is_wanted) else {
        panic!(
            "{path} is not in the registry: the linker dropped it, or `inventory` does not support this platform"
        );
    };
    let environment = Environment::read();
    if let (Some(Task::List), Some(folder)) = (&environment.task, &environment.report) {
        let relations = listing::to_json(registry::iter().map(Registration::listed).collect());
        counters::label();
        let written =
            store::write_whole(&folder.join(file::REGISTRY), relations.to_string().as_bytes());
        return written.expect("the registry can be written to the folder that MT_REPORT names");
    }

    let invocation = invocation(registration, environment);
    let passed = match registration.__descriptor.body {
        TestBody::Relation(bodies) => supervision::run(registration, bodies, invocation),
        TestBody::Suggest(search) => search(&invocation),
    };
    if !passed {
        // A panic would add a second message, and a backtrace of nothing but this crate.
        resume_unwind(Box::new(format!("metamorphic test {} failed", registration.test())));
    }
}

fn invocation(registration: &Registration, environment: Environment) -> Invocation {
    let (test, descriptor) = (registration.test(), &registration.__descriptor);
    let settings = environment.settings.clone().or((descriptor.settings)());
    let seed = settings.seed.unwrap_or_else(|| environment.default_seed(test));
    Invocation {
        test,
        function: descriptor.function,
        file: descriptor.file,
        line: descriptor.line,
        build: descriptor.build,
        target: registration.target(),
        environment,
        settings: settings.seed(seed),
        seed,
    }
}
