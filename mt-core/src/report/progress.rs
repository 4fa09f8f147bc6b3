//! Says now and then how far a slow run has come.

use std::time::{Duration, Instant};

use mt_protocol::progress_line;

use super::console::is_captured;
use super::wording::plural;
use crate::search::Stage;
use crate::stderr;

/// The time until the first line. That between two doubles, up to the second of these.
const PAUSES: (Duration, Duration) = (Duration::from_secs(2), Duration::from_secs(8));

pub(crate) struct ProgressLines<'a> {
    test: &'a str,
    started: Instant,
    /// The time after the start at which the next is due, if any is.
    due: Option<Duration>,
}

impl<'a> ProgressLines<'a> {
    /// There are none while the test harness captures the output.
    pub fn new(test: &'a str, is_wanted: bool) -> Self {
        Self {
            test,
            started: Instant::now(),
            due: (is_wanted && !is_captured()).then_some(PAUSES.0),
        }
    }

    pub fn tick(&mut self, stage: Stage) {
        let time = self.started.elapsed();
        if self.due.is_none_or(|due| time < due) {
            return;
        }
        self.due = Some(time + time.min(PAUSES.1));
        let stage = match stage {
            Stage::SetUp => "building its fixtures".into(),
            Stage::Cases(cases) => format!("{} so far", plural(cases, "case")),
            Stage::Shrinking => "shrinking a failure".into(),
        };
        stderr::write(&format!("{}{}s, {stage}\n", progress_line(self.test), time.as_secs()));
    }
}
