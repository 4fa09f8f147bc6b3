//! Measures what a case executes, call by call. Outside a coverage build, that is nothing.

use std::io;
use std::sync::Arc;

use mt_protocol::survey::{Counts, Line};

use super::step::Step;
use crate::counters;

/// Hears of each case that checked something.
pub(crate) type Survey = Arc<dyn Fn(&Line) -> io::Result<()> + Send + Sync>;

/// Until it is started, it leaves the counters alone.
#[derive(Default)]
pub(super) struct Meter {
    is_started: bool,
    is_in_call: bool,
    pub calls: Vec<Counts>,
    pub around: Vec<Counts>,
}

impl Meter {
    pub fn start() -> Self {
        counters::take();
        Self { is_started: true, ..Self::default() }
    }

    pub fn enter(&mut self, step: Step) {
        let is_call = matches!(step, Step::Function(_));
        // A lazy output, such as an iterator, does its work in `observe`.
        if is_call || (self.is_in_call && step != Step::Observe) {
            self.end_part();
            self.is_in_call = is_call;
        }
    }

    pub fn finish(&mut self) -> Self {
        self.end_part();
        std::mem::take(self)
    }

    fn end_part(&mut self) {
        if self.is_started {
            let parts = if self.is_in_call { &mut self.calls } else { &mut self.around };
            parts.push(counters::take());
        }
    }
}
