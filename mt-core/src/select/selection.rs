//! The ways to choose sources, as the user writes them.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

use crate::settings::Method;

pub(super) type Distance = Rc<dyn Fn(&dyn Any, &dyn Any) -> f64>;

/// How the sources of type `I` are chosen: the value of the `select` key.
///
/// The distance between two sources comes from the choices that generated them, so every type has
/// one. The `categories` key or [`distance`](Self::distance) replaces it.
///
/// ```
/// use mt_core::prelude::*;
///
/// let dent = |x: f64| if (0.70..0.71).contains(&x) { 0.0 } else { x };
/// let selection = max_min().candidates(20).aging(500);
/// let outcome = Check::new(0.0..1.0, negate(), dent, equal()).expect(|y| -y).select(selection).run();
/// assert!(outcome.first_failure().is_some_and(|case| case <= 200));
/// ```
#[must_use]
pub struct Selection<I> {
    #[doc(hidden)]
    pub __strategy: Strategy,
    input: PhantomData<fn(I)>,
}

#[doc(hidden)]
#[derive(Clone, Default)]
pub struct Strategy {
    pub(crate) method: Method,
    pub(super) candidates: Option<usize>,
    pub(super) aging: Option<usize>,
    pub(super) distance: Option<Distance>,
}

impl<I> Selection<I> {
    fn new(method: Method) -> Self {
        Self { __strategy: Strategy { method, ..Strategy::default() }, input: PhantomData }
    }

    /// Sets how many candidates each source is chosen from.
    ///
    /// # Panics
    ///
    /// If `count` is 0.
    #[track_caller]
    pub fn candidates(mut self, count: usize) -> Self {
        assert!(
            count > 0,
            "there is nothing to choose from with 0 candidates; write `candidates(10)`"
        );
        self.__strategy.candidates = Some(count);
        self
    }

    /// Lets only the latest `count` cases count, which bounds the cost of choosing one.
    ///
    /// # Panics
    ///
    /// If `count` is 0.
    #[track_caller]
    pub fn aging(mut self, count: usize) -> Self {
        assert!(
            count > 0,
            "there is nothing to keep away from with `aging(0)`; write `aging(100)`"
        );
        self.__strategy.aging = Some(count);
        self
    }

    /// Measures with the user's own distance, which is never negative or NaN. Several arguments are
    /// one tuple.
    pub fn distance(mut self, distance: impl Fn(&I, &I) -> f64 + 'static) -> Self
    where
        I: 'static,
    {
        let erased = move |a: &dyn Any, b: &dyn Any| {
            a.downcast_ref().zip(b.downcast_ref()).map_or(f64::NAN, |(a, b)| distance(a, b))
        };
        self.__strategy.distance = Some(Rc::new(erased));
        self
    }
}

impl<I> fmt::Debug for Selection<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Strategy { method, candidates, aging, .. } = &self.__strategy;
        f.debug_struct("Selection")
            .field("method", method)
            .field("candidates", candidates)
            .field("aging", aging)
            .finish_non_exhaustive()
    }
}

/// Takes each source as it is generated. This is the default, and costs nothing.
///
/// ```
/// # use mt_core::prelude::*;
/// let check = Check::new(any(), reverse(), |xs: Vec<u8>| xs.len(), equal()).select(random());
/// assert_eq!(check.run().verdict(), Verdict::Held);
/// ```
pub fn random<I>() -> Selection<I> {
    Selection::new(Method::Random)
}

/// Draws numbers, lengths and letters evenly, with no leaning to edges, small values or literals.
///
/// That finds fewer faults, but makes the rate under `tolerate` that of the domain.
///
/// ```
/// # use mt_core::prelude::*;
/// let check = Check::property(0..1_000_000, |n: u32| n, |n| n > 9).tolerate(0.01);
/// assert_eq!(check.select(uniform()).run().verdict(), Verdict::Held);
/// ```
pub fn uniform<I>() -> Selection<I> {
    Selection::new(Method::Uniform)
}

/// Takes, of 10 uniform candidates, the one farthest from its nearest earlier source.
///
/// This is fixed-size-candidate-set adaptive random testing, as published. Without
/// [`aging`](Selection::aging), each case costs more than the one before.
///
/// ```
/// # use mt_core::prelude::*;
/// let check = Check::new(any(), reverse(), |xs: Vec<u8>| xs.len(), equal()).select(max_min().aging(100));
/// assert_eq!(check.run().verdict(), Verdict::Held);
/// ```
pub fn max_min<I>() -> Selection<I> {
    Selection::new(Method::MaxMin)
}

/// Takes, of 10 uniform candidates, the one whose distances to the earlier sources add up to the most.
///
/// Use it with `categories`, where it takes constant time. With any other distance it crowds the
/// boundary, and is worse than [`random`].
///
/// ```
/// # use mt_core::prelude::*;
/// let check = Check::new(any(), negate(), f64::abs, equal()).category("whole", |x| x.fract() == 0.0);
/// assert_eq!(check.select(max_sum()).run().verdict(), Verdict::Held);
/// ```
pub fn max_sum<I>() -> Selection<I> {
    Selection::new(Method::MaxSum)
}

/// Spreads the sources evenly up to the boundary, and still tries edge values, at a bounded cost.
///
/// It is [`max_min`] over 20 candidates and the latest 1000 cases, with a wrap-around
/// distance. Up to one case in 20 is instead the edge-leaning candidate with the rarest trait. With
/// `categories` it seeks the rarest choices and pairs of choices.
///
/// ```
/// # use mt_core::prelude::*;
/// let outcome = Check::new(any(), identity(), i32::checked_abs, Relation::new(|a: &Option<i32>, _| a.is_some()));
/// assert_eq!(outcome.select(adaptive()).run().source(), Some("-2147483648"));
/// ```
pub fn adaptive<I>() -> Selection<I> {
    Selection::new(Method::Adaptive)
}
