//! What a running case can tell a guided search, with no instrumentation.

use std::cell::RefCell;
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// No more features are counted, so that memory stays bounded.
const MOST_FEATURES: usize = 1 << 20;

thread_local! {
    /// Present while a search runs on this thread.
    static LISTENER: RefCell<Option<Listener>> = const { RefCell::new(None) };
}

#[derive(Default)]
struct Listener {
    is_guided: bool,
    /// Present during a case that is to give feedback.
    case: Option<Hints>,
    features: Option<HashSet<u64>>,
}

/// What one case has said.
#[derive(Default)]
pub(crate) struct Hints {
    pub target: Option<f64>,
    /// The largest distance that an approximate relation saw, as a share of its tolerance.
    pub margin: Option<f64>,
    pub reached: Vec<u64>,
}

/// Says how near this case is to a failure: the higher the `score`, the nearer.
///
/// Call it from any closure of a relation, or from the function under test. Under `cargo mt fuzz`,
/// and in a run with a `time` budget, the search then climbs towards the highest score. Of several
/// in one case the highest counts. Under `max_rate` it also ranks the violating cases. Anywhere else,
/// and on other threads, it does nothing.
///
/// ```
/// # use mt_core::metamorphic;
/// #[metamorphic(time = Duration::from_secs(1), property = |steps| {
///     mt_core::target(steps.into());
///     steps < 50
/// })]
/// pub fn euclid_steps(a: u32, b: u32) -> u32 {
///     if b == 0 { 0 } else { 1 + euclid_steps(b, a % b) }
/// }
/// # assert_eq!(euclid_steps(8, 5), 4);
/// ```
#[inline]
pub fn target(score: f64) {
    with_case(|case| raise(&mut case.target, score));
}

/// Says that this case has reached a feature of your own, such as a state or a neuron that fired.
///
/// The report counts the distinct ones. Where the search is guided, as by [`target`], it keeps a
/// case for each and mutates those.
///
/// ```
/// # use mt_core::prelude::*;
/// let outcome = Check::property(any(), |n: u8| mt_core::reached(n % 3), |()| true).run();
/// assert!(outcome.to_string().contains("3 features"));
/// ```
pub fn reached(id: impl Hash) {
    under_prover!();
    let id = BuildHasherDefault::<DefaultHasher>::new().hash_one(id);
    LISTENER.with_borrow_mut(|listener| {
        let Some(Listener { case, features, .. }) = listener else { return };
        let features = features.get_or_insert_default();
        if features.len() < MOST_FEATURES {
            features.insert(id);
        }
        if let Some(case) = case.as_mut().filter(|case| case.reached.len() < MOST_FEATURES) {
            case.reached.push(id);
        }
    });
}

pub(crate) fn margin(share: f64) {
    with_case(|case| raise(&mut case.margin, share));
}

/// Whether a relation that is being built is to tell its [`margin`]. That of a `Check` is built
/// before its search, and cannot know.
pub(crate) fn may_be_guided() -> bool {
    under_prover!(false);
    LISTENER.with_borrow(|listener| listener.as_ref().is_none_or(|it| it.is_guided))
}

/// Runs a search, and returns how many features its cases [`reached`].
pub(crate) fn listen(is_guided: bool, search: &mut dyn FnMut()) -> usize {
    let outer = LISTENER.replace(Some(Listener { is_guided, ..Listener::default() }));
    search();
    LISTENER.replace(outer).and_then(|own| own.features).map_or(0, |features| features.len())
}

/// Starts to note the hints of a case, or stops. Returns those that were noted.
pub(crate) fn exchange(case: Option<Hints>) -> Option<Hints> {
    LISTENER.with_borrow_mut(|listener| std::mem::replace(&mut listener.as_mut()?.case, case))
}

fn with_case(note: impl FnOnce(&mut Hints)) {
    under_prover!();
    LISTENER
        .with_borrow_mut(|listener| listener.as_mut().and_then(|it| it.case.as_mut()).map(note));
}

fn raise(highest: &mut Option<f64>, value: f64) {
    if !value.is_nan() {
        *highest = Some(highest.map_or(value, |highest| highest.max(value)));
    }
}
