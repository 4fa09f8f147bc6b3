//! A job on a thread of its own, which may never end.
//!
//! A channel would do, but costs every user's build a copy of its code for each type of result.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::task::Poll;
use std::time::Duration;
use std::{io, thread};

pub(crate) struct Worker<T> {
    result: Arc<Mutex<Option<T>>>,
    end: Arc<End>,
}

#[derive(Default)]
struct End {
    is_reached: Mutex<bool>,
    signal: Condvar,
}

impl<T: Send + 'static> Worker<T> {
    pub fn start(
        thread: thread::Builder,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> io::Result<Self> {
        let result = Arc::new(Mutex::new(None));
        let slot = Arc::clone(&result);
        let job = move || {
            let value = job();
            *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(value);
        };
        Ok(Self { result, end: End::of(thread, Box::new(job))? })
    }

    /// Waits no longer than `limit`. A job that panicked is ready, and has no result.
    pub fn wait(&self, limit: Duration) -> Poll<Option<T>> {
        if !self.end.is_within(limit) {
            return Poll::Pending;
        }
        Poll::Ready(self.result.lock().unwrap_or_else(PoisonError::into_inner).take())
    }
}

impl End {
    fn of(thread: thread::Builder, job: Box<dyn FnOnce() + Send>) -> io::Result<Arc<Self>> {
        let end = Arc::new(Self::default());
        let herald = Herald(Arc::clone(&end));
        thread.spawn(move || {
            let _herald = herald;
            job();
        })?;
        Ok(end)
    }

    fn is_within(&self, limit: Duration) -> bool {
        let is_reached = self.is_reached.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.signal.wait_timeout_while(is_reached, limit, |is_reached| !*is_reached);
        *waited.unwrap_or_else(PoisonError::into_inner).0
    }
}

/// Tells of the end when it is dropped, and so also after a panic.
struct Herald(Arc<End>);

impl Drop for Herald {
    fn drop(&mut self) {
        *self.0.is_reached.lock().unwrap_or_else(PoisonError::into_inner) = true;
        self.0.signal.notify_all();
    }
}
