//! Fixtures that are built once in a process.

use std::any::{Any, TypeId};
use std::cell::Cell;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

type Slot = &'static OnceLock<Box<dyn Any + Send + Sync>>;

static FIXTURES: Mutex<Vec<(Key, Slot)>> = Mutex::new(Vec::new());
static BUILD_TIME: Mutex<Duration> = Mutex::new(Duration::ZERO);

thread_local! {
    /// What the closure of the next call of [`shared`] is known by.
    static TEXT: Cell<Option<&'static str>> = const { Cell::new(None) };
}

#[derive(PartialEq)]
enum Key {
    Function(TypeId),
    /// Each relation has its own copy of a closure in an attribute, with a type of its own.
    Closure(&'static str, TypeId),
}

/// A fixture that is built once in a process, for all the relations that name the same function.
///
/// In an attribute, closures are the same if they are written alike in one module. The value is
/// never dropped. Under nextest and `cargo mt`, each relation has a process of its own.
///
/// ```
/// use mt_core::metamorphic;
///
/// fn squares() -> Vec<u32> {
///     (0..256).map(|n| n * n).collect()
/// }
///
/// #[metamorphic(defaults, fixture(table = shared(squares)))]
/// #[metamorphic(transform = permute())]
/// #[metamorphic(transform = duplicate(), relation = at_least())]
/// pub fn energy(table: &[u32], samples: &[u8]) -> u32 {
///     samples.iter().map(|&sample| table[usize::from(sample)]).sum()
/// }
///
/// use mt_core::prelude::shared;
/// assert!(std::ptr::eq(shared(squares), shared(squares)));
/// ```
pub fn shared<T: Send + Sync + 'static, F: FnOnce() -> T + 'static>(build: F) -> &'static T {
    const {
        assert!(
            size_of::<F>() == 0,
            "`shared` takes a function's name, or a closure that captures nothing"
        );
    }
    let key = TEXT
        .take()
        .map_or(Key::Function(TypeId::of::<F>()), |text| Key::Closure(text, TypeId::of::<T>()));
    slot(key).get_or_init(|| Box::new(timed(build))).downcast_ref().expect("a key has one type")
}

/// Builds a fixture that is a call of [`shared`] on a closure with this text.
pub fn known_as<T>(text: &'static str, fixture: impl FnOnce() -> T) -> T {
    TEXT.set(Some(text));
    let value = fixture();
    TEXT.set(None);
    value
}

/// How long all have taken to build, which a new process may have to spend again.
pub(crate) fn build_time() -> Duration {
    *BUILD_TIME.lock().unwrap_or_else(PoisonError::into_inner)
}

fn timed<T>(build: impl FnOnce() -> T) -> T {
    let (started, value) = (Instant::now(), build());
    *BUILD_TIME.lock().unwrap_or_else(PoisonError::into_inner) += started.elapsed();
    value
}

#[inline]
fn slot(key: Key) -> Slot {
    let mut fixtures = FIXTURES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, slot)) = fixtures.iter().find(|(known, _)| *known == key) {
        return slot;
    }
    let slot = Box::leak(Box::default());
    fixtures.push((key, slot));
    slot
}
