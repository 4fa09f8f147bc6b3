//! Times a run on its own thread, from building its generator to dropping it.

use std::rc::Rc;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use mt_core::{Generator, Rng};

static TOTAL: Mutex<Duration> = Mutex::new(Duration::ZERO);

#[derive(Clone)]
pub struct Timed<G> {
    generator: G,
    _stopwatch: Rc<Stopwatch>,
}

pub struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }
}

pub fn timed<G>(generator: G) -> Timed<G> {
    Timed { generator, _stopwatch: Rc::new(Stopwatch::start()) }
}

/// The time of all runs since the last call.
pub fn take_time() -> Duration {
    std::mem::take(&mut TOTAL.lock().expect("no run has panicked"))
}

impl<G: Generator> Generator for Timed<G> {
    type Value = G::Value;

    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> G::Value {
        self.generator.draw(rng)
    }
}

impl Drop for Stopwatch {
    fn drop(&mut self) {
        *TOTAL.lock().expect("no run has panicked") += self.0.elapsed();
    }
}
