//! Ranges and iterators.
//!
//! An iterator here has no state: it is a length, and a closure from a position to an item. The
//! closure runs when a loop gets to that position, so a panic happens just where it does in Rust.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Range<T> {
    pub start: T,
    pub end: T,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RangeInclusive<T> {
    start: T,
    end: T,
}

/// An iterator that runs none of the user's code, so that items can be passed over. A length below
/// zero is none.
pub struct Items<T> {
    len: Z,
    get: fn(Z) -> T,
}

/// Any iterator. A position may have no item.
pub struct Stream<T> {
    len: Z,
    get: fn(Z) -> Option<T>,
}

fn numbers<T>(first: Z, last: Z) -> Items<T> {
    Items { len: last - first + 1, get: |index| trusted(first + index) }
}

impl<T: Integer> Range<T> {
    pub fn contains(&self, value: &T) -> bool {
        self.start <= *value && *value < self.end
    }

    fn ends(self) -> (Z, Z) {
        (self.start as Z, self.end as Z - 1)
    }

    fn widen(self) -> Items<T> {
        numbers(self.ends().0, self.ends().1)
    }
}

impl<T: Integer> RangeInclusive<T> {
    pub fn contains(&self, value: &T) -> bool {
        self.start <= *value && *value <= self.end
    }

    fn ends(self) -> (Z, Z) {
        (self.start as Z, self.end as Z)
    }

    fn widen(self) -> Items<T> {
        numbers(self.ends().0, self.ends().1)
    }
}

impl<T> Items<T> {
    pub fn into_iter(self) -> Self {
        self
    }

    pub fn rev(self) -> Self {
        Items { len: self.len, get: |index| (self.get)(self.len - 1 - index) }
    }

    pub fn enumerate(self) -> Items<(usize, T)> {
        Items { len: self.len, get: |index| (trusted(index), (self.get)(index)) }
    }

    pub fn zip<U>(self, other: Items<U>) -> Items<(T, U)> {
        Items { len: self.len.min(other.len), get: |index| ((self.get)(index), (other.get)(index)) }
    }

    pub fn skip(self, count: usize) -> Self {
        Items { len: self.len - count as Z, get: |index| (self.get)(index + count as Z) }
    }

    pub fn take(self, count: usize) -> Self {
        Items { len: self.len.min(count as Z), get: self.get }
    }

    pub fn step_by(self, step: usize) -> Self {
        assert!(step > 0);
        let step = step as Z;
        Items { len: (self.len + step - 1) / step, get: |index| (self.get)(index * step) }
    }

    fn widen(self) -> Stream<T> {
        Stream { len: self.len, get: |index| Some((self.get)(index)) }
    }
}

impl<T: Clone> Items<&T> {
    pub fn copied(self) -> Items<T> {
        same(self)
    }

    pub fn cloned(self) -> Items<T> {
        same(self)
    }
}

impl<T: Clone> Stream<&T> {
    pub fn copied(self) -> Stream<T> {
        same(self)
    }

    pub fn cloned(self) -> Stream<T> {
        same(self)
    }
}

impl<T> Stream<T> {
    pub fn into_iter(self) -> Self {
        self
    }

    pub fn rev(self) -> Self {
        Stream { len: self.len, get: |index| (self.get)(self.len - 1 - index) }
    }

    pub fn map<U>(self, change: fn(T) -> U) -> Stream<U> {
        Stream { len: self.len, get: |index| (self.get)(index).map(change) }
    }

    pub fn filter(self, keep: fn(&T) -> bool) -> Self {
        Stream { len: self.len, get: |index| (self.get)(index).filter(keep) }
    }

    pub fn filter_map<U>(self, change: fn(T) -> Option<U>) -> Stream<U> {
        Stream { len: self.len, get: |index| (self.get)(index).and_then(change) }
    }

    pub fn fold<A>(self, mut total: A, add: fn(A, T) -> A) -> A {
        for item in self {
            total = add(total, item);
        }
        total
    }

    pub fn for_each(self, visit: fn(T)) {
        self.fold((), |(), item| visit(item));
    }

    pub fn count(self) -> usize {
        self.fold(0, |count, _| count + 1)
    }

    pub fn sum<S: Total<T>>(self) -> S {
        self.fold(0, |sum: S, item| sum + item)
    }

    pub fn product<S: Total<T>>(self) -> S {
        self.fold(1, |product: S, item| product * item)
    }

    pub fn min(self) -> Option<T> {
        self.fold(None, |least: Option<T>, item| Some(least.map_or(item, |old| min(old, item))))
    }

    pub fn max(self) -> Option<T> {
        self.fold(None, |most: Option<T>, item| Some(most.map_or(item, |old| max(old, item))))
    }

    pub fn min_by_key<K>(self, key: fn(&T) -> K) -> Option<T> {
        self.best_by_key(key, |new, old| new < old)
    }

    pub fn max_by_key<K>(self, key: fn(&T) -> K) -> Option<T> {
        self.best_by_key(key, |new, old| new >= old)
    }

    fn best_by_key<K: Ord>(self, key: fn(&T) -> K, beats: fn(K, K) -> bool) -> Option<T> {
        let best = self.map(|item| (key(&item), item)).fold(None, |best: Option<(K, T)>, new| {
            if best.is_none_or(|old| beats(new.0, old.0)) { Some(new) } else { best }
        });
        Some(best?.1)
    }

    pub fn collect<C: Collection<T>>(self) -> C {
        self.fold(vec![], pushed)
    }

    pub fn find(&mut self, test: fn(&T) -> bool) -> Option<T> {
        for item in *self {
            if test(&item) {
                return Some(item);
            }
        }
        None
    }

    pub fn position(&mut self, test: fn(T) -> bool) -> Option<usize> {
        let mut position = 0;
        for item in *self {
            if test(item) {
                return Some(position);
            }
            position += 1;
        }
        None
    }

    pub fn any(&mut self, test: fn(T) -> bool) -> bool {
        for item in *self {
            if test(item) {
                return true;
            }
        }
        false
    }

    pub fn all(&mut self, test: fn(T) -> bool) -> bool {
        for item in *self {
            if !test(item) {
                return false;
            }
        }
        true
    }
}
