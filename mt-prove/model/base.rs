//! The model's own primitives, and what every type has.
//!
//! The files of this folder are never compiled. The prover interprets them in place of the standard
//! library, and the user's code can call what is `pub`. They are Rust, with these liberties:
//!
//! - `Z` is an integer without bounds, and `Unsigned<T>` the unsigned type of `T`'s width.
//! - A generic function is checked for each use, so it needs only the bounds that choose a method
//!   or that its body does not show.
//! - The bounds `Integer`, `Signed`, `NeverNegative`, `Primitive`, `Sequence<T>`, `Total<T>` and
//!   `Collection<T>` are built in.
//! - Any type can have an `impl` block, and `fn(A) -> B` is the type of any closure.
//! - A method that a type lacks is looked for in the result of its `widen`.

/// `T::MIN`.
fn least<T>() -> T {
    intrinsic!()
}

/// `T::MAX`.
fn greatest<T>() -> T {
    intrinsic!()
}

/// The width of `T`, as a `T`.
fn bits<T>() -> T {
    intrinsic!()
}

/// `value`, which the caller knows to fit in a `T`.
fn trusted<T>(value: Z) -> T {
    intrinsic!()
}

/// The same value as another type, such as an array as a vector.
fn same<T, U>(value: T) -> U {
    intrinsic!()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ordering {
    Less = -1,
    Equal = 0,
    Greater = 1,
}

impl Ordering {
    pub fn is_eq(self) -> bool {
        self == Self::Equal
    }

    pub fn is_lt(self) -> bool {
        self == Self::Less
    }

    pub fn is_gt(self) -> bool {
        self == Self::Greater
    }

    pub fn reverse(self) -> Self {
        Self::Equal.cmp(&self)
    }

    pub fn then(self, other: Self) -> Self {
        if self.is_eq() { other } else { self }
    }

    pub fn then_with(self, other: fn() -> Self) -> Self {
        if self.is_eq() { other() } else { self }
    }
}

impl<T: Ord> T {
    pub fn cmp(&self, other: &T) -> Ordering {
        if self < other {
            Ordering::Less
        } else if self == other {
            Ordering::Equal
        } else {
            Ordering::Greater
        }
    }

    pub fn min(self, other: T) -> T {
        min(self, other)
    }

    pub fn max(self, other: T) -> T {
        max(self, other)
    }

    pub fn clamp(self, low: T, high: T) -> T {
        assert!(low <= high);
        min(max(self, low), high)
    }
}

impl<T: Clone> T {
    pub fn clone(&self) -> T {
        *self
    }
}

impl bool {
    pub fn then<T>(self, value: fn() -> T) -> Option<T> {
        if self { Some(value()) } else { None }
    }

    pub fn then_some<T>(self, value: T) -> Option<T> {
        if self { Some(value) } else { None }
    }
}

pub fn min<T: Ord>(a: T, b: T) -> T {
    if b < a { b } else { a }
}

pub fn max<T: Ord>(a: T, b: T) -> T {
    if b < a { a } else { b }
}

pub fn replace<T>(place: &mut T, value: T) -> T {
    let old = *place;
    *place = value;
    old
}

pub fn swap<T>(a: &mut T, b: &mut T) {
    *a = replace(b, *a);
}
