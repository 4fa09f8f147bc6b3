//! A z3 process that ends itself in time.
//!
//! In nonlinear arithmetic z3 may never look at the time limit of a query. The limit on its whole
//! life always works, so a process gets a short one and is replaced when that runs low.

use std::io;
use std::time::{Duration, Instant};

use easy_smt::{Context, ContextBuilder};

/// How much longer than its first query a process may live, at least.
const SPARE_SECONDS: u64 = 1;

pub(super) struct Process {
    pub context: Context,
    end: Instant,
}

impl Process {
    pub fn start(query_time: Duration) -> io::Result<Self> {
        let seconds = query_time.as_secs() + 1 + SPARE_SECONDS;
        let end = Instant::now() + Duration::from_secs(seconds);
        let arguments = ["-smt2", "-in", "-v:0", "-memory:4096", &format!("-T:{seconds}")];
        let context = ContextBuilder::new().solver("z3").solver_args(arguments).build()?;
        Ok(Self { context, end })
    }

    pub fn outlasts(&self, time: Duration) -> bool {
        Instant::now() + time < self.end
    }
}
