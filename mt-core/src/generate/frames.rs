//! Category partition: choices under constraints make test frames, and each frame makes sources.

use std::fmt::Debug;
use std::rc::Rc;
use std::sync::Arc;

use super::generator::{Generator, from_fn};
use crate::choices::{Choice, Frame, Rng};
use crate::debug_text::one_line;
use crate::panics::{self, Unwound};

/// Before the constraints.
const MOST_FRAMES: usize = 100_000;

/// Sources for each *test frame* of a category partition, in turn.
///
/// A frame is a value of `choices`, such as a tuple with one choice from each category. A
/// [`filter`](Generator::filter) on that is a constraint. `sources` gives the generator for a frame.
/// The report counts the cases of each frame, and a warning names those that had none.
///
/// ```
/// # use mt_core::prelude::*;
/// let (lengths, has_zero) = (one_of([0, 1, 9]), any::<bool>());
/// let choices = (lengths, has_zero).filter(|&(length, has_zero)| length > 0 || !has_zero);
/// let lists = frames(choices, |(length, has_zero)| {
///     vecs(1..9, length).map(move |mut list| {
///         list.iter_mut().take(has_zero.into()).for_each(|first| *first = 0);
///         list
///     })
/// });
/// let outcome = Check::new(lists, reverse(), |list: Vec<u32>| list.len(), equal()).run();
/// assert!(outcome.to_string().contains("5 of 5 reached"));
/// ```
///
/// # Panics
///
/// If `choices` has no value, or more than 100,000 before its constraints.
#[track_caller]
pub fn frames<C, G, F>(choices: C, sources: F) -> impl Generator<Value = G::Value> + use<C, G, F>
where
    C: Generator<Value: Debug>,
    G: Generator,
    F: Fn(C::Value) -> G,
{
    let (mut names, mut generators) = (Vec::new(), Vec::new());
    let is_finite = enumerate(&mut |rng| {
        let frame = rng.draw(&choices);
        names.push(one_line(&frame));
        generators.push(sources(frame));
    });
    assert!(
        is_finite,
        "`frames` takes at most {MOST_FRAMES} combinations of choices; write each category as `one_of([..])`, or as an enum"
    );
    assert!(!names.is_empty(), "the constraints of `frames` leave no frame");
    let (names, generators) = (Arc::<[String]>::from(names), Rc::<[G]>::from(generators));
    from_fn(move |rng| {
        // Only a case's first draw takes its turn, or two frames would never meet.
        let index = match rng.frame {
            None => {
                rng.pick_proposed((rng.sampler.number() % names.len() as u64) as usize, names.len())
            }
            Some(_) => rng.pick(names.len()),
        };
        rng.frame.get_or_insert_with(|| Frame { names: Arc::clone(&names), index });
        rng.draw(&generators[index])
    })
}

/// Calls `draw` on each record that it can make. False if there are too many.
#[inline]
fn enumerate(draw: &mut dyn FnMut(&mut Rng)) -> bool {
    let mut record = Choice::Group(Vec::new());
    for _ in 0..MOST_FRAMES {
        let mut rng = Rng::new();
        rng.record(Some(record));
        match panics::catch(|| draw(&mut rng)) {
            Ok(()) | Err(Unwound::Skip(_)) => record = rng.finish(),
            Err(Unwound::Panic(panic)) => panic!("a generator of `frames` panicked: {panic}"),
        }
        match record.advance() {
            Some(true) => {}
            ended => return ended.is_some(),
        }
    }
    false
}
