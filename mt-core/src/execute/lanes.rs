//! The ways to make many calls: in turn, on threads, or as futures.
//!
//! Each call is on a batch, which without `batch` has one item.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{Mutex, PoisonError};
use std::task::Poll;
use std::thread;
use std::time::{Duration, Instant};

use super::case::Case;
use super::crash::Alarm;
use super::fault::STACK;
use super::progress::Progress;
use super::watchdog::thread_for;
use crate::panics::{self, Unwound};

/// The outputs of a batch, or the error that stands for them all.
type Outputs<O> = Result<Vec<O>, O>;

/// What came of one call.
pub struct Reply<O> {
    pub(super) result: Result<Outputs<O>, Unwound>,
    pub(super) time: Duration,
}

#[doc(hidden)]
pub trait Lanes<I, O> {
    /// The replies are in the order of the batches.
    fn run(&mut self, batches: Vec<Vec<I>>, case: &Case<'_>) -> Vec<Reply<O>>;
}

impl<I, O, F: FnMut(Vec<Vec<I>>, &Case<'_>) -> Vec<Reply<O>>> Lanes<I, O> for F {
    fn run(&mut self, batches: Vec<Vec<I>>, case: &Case<'_>) -> Vec<Reply<O>> {
        self(batches, case)
    }
}

impl<O> Reply<O> {
    fn new(started: Instant, result: Result<Outputs<O>, Unwound>, progress: &Progress) -> Self {
        progress.restart_clock();
        Self { result, time: started.elapsed() }
    }
}

/// Under `batch` alone.
pub fn in_turn<I, O>(mut function: impl FnMut(Vec<I>) -> Outputs<O>) -> impl Lanes<I, O> {
    move |batches: Vec<Vec<I>>, case: &Case<'_>| {
        let call =
            |batch| Reply::new(Instant::now(), panics::catch(|| function(batch)), case.progress);
        batches.into_iter().map(call).collect()
    }
}

/// Under `concurrency`.
pub fn on_threads<I: Send, O: Send>(
    function: impl Fn(Vec<I>) -> Outputs<O> + Sync,
) -> impl Lanes<I, O> {
    move |batches: Vec<Vec<I>>, case: &Case<'_>| {
        let (lanes, progress) = (case.calling.concurrency.min(batches.len()), case.progress);
        let (pending, alarm) =
            (Mutex::new(batches.into_iter().enumerate()), Alarm::of_this_thread());
        let next = || pending.lock().unwrap_or_else(PoisonError::into_inner).next();
        let lane = || {
            alarm.inspect(|alarm| alarm.arm());
            let call = |(place, batch)| {
                (place, Reply::new(Instant::now(), panics::catch(|| function(batch)), progress))
            };
            Vec::from_iter(std::iter::from_fn(next).map(call))
        };
        in_order(thread::scope(|scope| {
            let name = thread::current().name().unwrap_or_default().to_owned();
            let spawn = |_| thread_for(&name, STACK).spawn_scoped(scope, lane);
            // Where there are no threads, this one makes the calls.
            let threads = Vec::from_iter((0..lanes).map(spawn).map_while(Result::ok));
            let mut replies = if threads.is_empty() { lane() } else { Vec::new() };
            for thread in threads {
                replies.extend(thread.join().expect("a call's panic is caught"));
            }
            replies
        }))
    }
}

/// Under `concurrency`, for an `async fn`.
pub fn as_futures<I, O, F: Future<Output = Outputs<O>>>(
    function: impl Fn(Vec<I>) -> F,
    block_on: impl Fn(Pin<&mut dyn Future<Output = ()>>),
) -> impl Lanes<I, O> {
    move |batches: Vec<Vec<I>>, case: &Case<'_>| {
        let (mut pending, mut running, mut replies) =
            (batches.into_iter().enumerate(), Vec::new(), Vec::new());
        block_on(std::pin::pin!(poll_fn(|context| {
            loop {
                for (place, batch) in
                    pending.by_ref().take(case.calling.concurrency - running.len())
                {
                    running.push((place, Instant::now(), Box::pin(function(batch))));
                }
                running.retain_mut(|(place, started, future)| {
                    let result = match panics::catch(|| future.as_mut().poll(context)) {
                        Ok(Poll::Pending) => return true,
                        Ok(Poll::Ready(outputs)) => Ok(outputs),
                        Err(unwound) => Err(unwound),
                    };
                    replies.push((*place, Reply::new(*started, result, case.progress)));
                    false
                });
                match (running.len(), pending.len()) {
                    (0, 0) => return Poll::Ready(()),
                    (lanes, 1..) if lanes < case.calling.concurrency => {}
                    _ => return Poll::Pending,
                }
            }
        })));
        in_order(replies)
    }
}

fn in_order<T>(mut replies: Vec<(usize, T)>) -> Vec<T> {
    replies.sort_by_key(|(place, _)| *place);
    replies.into_iter().map(|(_, reply)| reply).collect()
}
