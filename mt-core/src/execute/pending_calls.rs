//! The calls that many cases ask for, which are made together under `batch` and `concurrency`.
//!
//! A case stays one closure. It runs up to a call that has no answer yet, leaves that here and ends.
//! Once the calls are made, it runs again from its start, and so gets one call further.

use std::collections::BTreeMap;
use std::fmt::Debug;

use super::case::Case;
use super::execution::Purpose;
use super::lanes::{Lanes, Reply};
use super::retry::Tries;
use crate::panics::{Unwound, misuse};
use crate::reusable::Reusable;

/// An error may pass. A batch is blamed for one that none of its items gives, if it comes so often in a row.
const CONFIRMATIONS: usize = 3;

/// The ticket of a case, and how many calls it had asked for before.
type Key = (u64, usize);

/// What came of a call. With `None` it ran past the time limit, and is left to its own case.
type Output<O> = Option<Result<O, Unwound>>;

/// Says whether an output is an error, and shows it.
type Inspect<O> = fn(&O) -> (bool, &dyn Debug);

#[doc(hidden)]
pub struct PendingCalls<I, O> {
    asked: Vec<(Key, I)>,
    answers: BTreeMap<Key, FinishedCall<I, O>>,
}

struct FinishedCall<I, O> {
    input: I,
    output: Output<O>,
    tries: Tries,
}

impl<I, O> PendingCalls<I, O> {
    pub fn empty() -> Self {
        Self { asked: Vec::new(), answers: BTreeMap::new() }
    }
}

impl<I: Reusable, O> PendingCalls<I, O> {
    /// The answer to the case's next call. With `None`, the case is to make that itself, as it must
    /// if its input comes out otherwise each time that it runs.
    pub fn answer(
        &mut self,
        case: &mut Case<'_>,
        input: &I,
        look_alike: fn(&I, &I) -> Option<bool>,
        copy: fn(&O) -> Option<O>,
    ) -> Option<O> {
        let key = (case.mode.ticket?, case.position.asked);
        case.position.asked += 1;
        let fits = |answer: &FinishedCall<I, O>| look_alike(&answer.input, input) != Some(false);
        if case.mode.purpose != Purpose::Asking {
            let FinishedCall { output, tries, .. } = self.answers.remove(&key).filter(fits)?;
            tries.end(case);
            return Some(output?.unwrap_or_else(|unwound| unwound.resume()));
        }
        let copied = match self.answers.get(&key) {
            Some(answer @ FinishedCall { output: Some(Ok(output)), .. }) if fits(answer) => {
                copy(output)
            }
            Some(_) => None,
            None => {
                self.asked.push((key, input.copy()));
                case.position.is_waiting = true;
                None
            }
        };
        if copied.is_none() {
            case.end_if_asking();
        }
        copied
    }

    /// Makes the calls that were asked for.
    pub fn call(&mut self, case: &Case<'_>, mut lanes: impl Lanes<I, O>, inspect: Inspect<O>) {
        let mut pending = Vec::new();
        for (key, input) in self.asked.drain(..) {
            pending.push((key, input, Tries::default()));
        }
        let mut alone = usize::from(case.mode.purpose == Purpose::Calls { first_alone: true });
        while !pending.is_empty() {
            let inputs = Vec::from_iter(pending.iter().map(|(_, input, _)| input));
            let (first, rest) = inputs.split_at(std::mem::take(&mut alone));
            let batches = Vec::from_iter(first.chunks(1).chain(rest.chunks(case.calling.batch)));
            let mut caller = Caller { lanes: &mut lanes, case, inspect, mended: Vec::new() };
            let outputs = caller.outputs(&batches);
            // One call counts as one unsteady case, however many it served.
            for (place, error) in caller.mended {
                pending[place].2.note(error);
            }
            for ((key, input, mut tries), output) in
                std::mem::take(&mut pending).into_iter().zip(outputs)
            {
                let inspected = output.iter().flatten().map(inspect).next();
                if inspected.is_some_and(|(is_error, text)| tries.go_on(case, is_error, text)) {
                    pending.push((key, input, tries));
                } else {
                    self.answers.insert(key, FinishedCall { input, output, tries });
                }
            }
        }
    }
}

/// Gets an output for each input, whatever a batch does.
struct Caller<'c, 'a, I, O> {
    lanes: &'c mut dyn Lanes<I, O>,
    case: &'c Case<'a>,
    inspect: Inspect<O>,
    /// What a batch gave before a further try succeeded, with the place of its first item.
    mended: Vec<(usize, String)>,
}

/// Why a batch has no output for each of its items.
enum Refusal {
    Count(usize),
    Error(String),
    Unwound(Unwound),
}

impl<I: Reusable, O> Caller<'_, '_, I, O> {
    fn outputs(&mut self, batches: &[&[&I]]) -> Vec<Output<O>> {
        let mut all = Vec::new();
        for (&batch, mut outputs) in batches.iter().zip(self.run(batches)) {
            for _ in 0..self.case.calling.retry {
                let error = match &outputs {
                    Err(Refusal::Error(error)) => error.clone(),
                    Err(Refusal::Unwound(Unwound::Panic(panic))) => {
                        format!("a panic ({})", panic.message)
                    }
                    _ => break,
                };
                outputs = self.run(&[batch]).remove(0);
                self.mended.extend(outputs.is_ok().then_some((all.len(), error)));
            }
            all.extend(outputs.unwrap_or_else(|refusal| self.one_by_one(batch, refusal)));
        }
        all
    }

    /// Finds the items that are at fault. If there is none, the batch is.
    fn one_by_one(&mut self, batch: &[&I], refusal: Refusal) -> Vec<Output<O>> {
        let outputs = self.outputs(&Vec::from_iter(batch.chunks(1)));
        let is_sound = |output: &Output<O>| matches!(output, Some(Ok(it)) if !(self.inspect)(it).0);
        let has_panicked = outputs.iter().any(|it| matches!(it, Some(Err(Unwound::Panic(_)))));
        let items = batch.len();
        let fault = match refusal {
            _ if has_panicked => return outputs,
            Refusal::Count(count) => wrong_count(count, items),
            Refusal::Unwound(Unwound::Panic(panic)) => {
                format!("a batch of {items} items panicked: {panic}")
            }
            Refusal::Error(error)
                if outputs.iter().all(is_sound)
                    && (1..CONFIRMATIONS).all(|_| self.run(&[batch])[0].is_err()) =>
            {
                format!("a batch of {items} items gave {error}")
            }
            _ => return outputs,
        };
        misuse(format!("{fault}\nnone of those items does that alone"))
    }

    /// A batch of one item is never refused: whatever it does is that item's output.
    fn run(&mut self, batches: &[&[&I]]) -> Vec<Result<Vec<Output<O>>, Refusal>> {
        let copies = batches.iter().map(|batch| batch.iter().map(|&input| input.copy()).collect());
        let replies = self.lanes.run(copies.collect(), self.case);
        let outputs =
            |(Reply { result, time }, batch): (Reply<O>, &&[&I])| match (result, batch.len()) {
                _ if time > self.case.progress.limit() => Ok(batch.iter().map(|_| None).collect()),
                (Ok(Ok(outputs)), len) if outputs.len() == len => {
                    Ok(outputs.into_iter().map(|output| Some(Ok(output))).collect())
                }
                (Ok(result), 1) => Ok(vec![Some(crate::panics::catch(|| only_output(result)))]),
                (Err(unwound), 1) => Ok(vec![Some(Err(unwound))]),
                (Ok(Ok(outputs)), _) => Err(Refusal::Count(outputs.len())),
                (Ok(Err(error)), _) => {
                    Err(Refusal::Error(format!("{:?}", (self.inspect)(&error).1)))
                }
                (Err(unwound), _) => Err(Refusal::Unwound(unwound)),
            };
        replies.into_iter().zip(batches).map(outputs).collect()
    }
}

/// The output of a batch of one item.
pub fn only_output<O>(batch: Result<Vec<O>, O>) -> O {
    match batch {
        Ok(mut outputs) if outputs.len() == 1 => outputs.remove(0),
        Ok(outputs) => misuse(wrong_count(outputs.len(), 1)),
        Err(error) => error,
    }
}

#[inline]
fn wrong_count(outputs: usize, items: usize) -> String {
    format!(
        "a batch returned the wrong number of outputs, {outputs} for {items}; return one for each item, in their order"
    )
}

/// What a function under `batch` returns.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "`batch` needs a function that returns a `Vec` of outputs, but this gives `{Self}`",
    note = "return `Vec<T>` or `Result<Vec<T>, E>`, with one output for each item"
)]
pub trait Batch {
    type Item;

    /// The outputs, or the error that stands for them all.
    fn split(self) -> Result<Vec<Self::Item>, Self::Item>;
}

#[diagnostic::do_not_recommend]
impl<T> Batch for Vec<T> {
    type Item = T;

    fn split(self) -> Result<Vec<T>, T> {
        Ok(self)
    }
}

#[diagnostic::do_not_recommend]
impl<T, E> Batch for Result<Vec<T>, E> {
    type Item = Result<T, E>;

    fn split(self) -> Result<Vec<Self::Item>, Self::Item> {
        self.map(|outputs| outputs.into_iter().map(Ok).collect()).map_err(Err)
    }
}
