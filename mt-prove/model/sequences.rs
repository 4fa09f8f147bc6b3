//! Slices, arrays and vectors.

pub struct Vec<T>;

fn length<T>(items: &[T]) -> usize {
    intrinsic!()
}

fn pushed<T>(items: Vec<T>, item: T) -> Vec<T> {
    intrinsic!()
}

/// `len` is at most the length.
fn truncated<T>(items: Vec<T>, len: usize) -> Vec<T> {
    intrinsic!()
}

fn repeated<T, S>(item: T, len: usize) -> S {
    intrinsic!()
}

fn vec_of<T: Clone>(item: T, len: usize) -> Vec<T> {
    repeated(item, len)
}

impl<T> [T] {
    pub fn len(&self) -> usize {
        length(self)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        if index < self.len() { Some(&self[index]) } else { None }
    }

    pub fn first(&self) -> Option<&T> {
        self.get(0)
    }

    pub fn last(&self) -> Option<&T> {
        self.get(self.len().checked_sub(1)?)
    }

    pub fn split_at(&self, middle: usize) -> (&[T], &[T]) {
        (&self[..middle], &self[middle..])
    }

    pub fn contains(&self, wanted: &T) -> bool {
        self.iter().any(|item| item == wanted)
    }

    pub fn is_sorted(&self) -> bool {
        self.windows(2).all(|pair| pair[0] <= pair[1])
    }

    pub fn to_vec(&self) -> Vec<T>
    where
        T: Clone,
    {
        same(self)
    }

    pub fn iter(&self) -> Items<&T> {
        Items { len: self.len() as Z, get: |index| &self[trusted::<usize>(index)] }
    }

    pub fn iter_mut(&mut self) -> Items<&mut T> {
        Items { len: self.len() as Z, get: |index| &mut self[trusted::<usize>(index)] }
    }

    pub fn windows(&self, size: usize) -> Items<&[T]> {
        assert!(size > 0);
        let len = self.len() as Z - size as Z + 1;
        Items { len, get: |index| &self[trusted::<usize>(index)..][..size] }
    }

    pub fn swap(&mut self, a: usize, b: usize) {
        swap(&mut self[a], &mut self[b]);
    }

    pub fn reverse(&mut self) {
        let old: Vec<T> = same(&*self);
        for index in 0..old.len() {
            self[index] = old[old.len() - 1 - index];
        }
    }

    pub fn rotate_left(&mut self, by: usize) {
        let old: Vec<T> = same(&*self);
        assert!(by <= old.len());
        for index in 0..old.len() {
            let from = index + by;
            self[index] = old[if from < old.len() { from } else { from - old.len() }];
        }
    }

    pub fn rotate_right(&mut self, by: usize) {
        assert!(by <= self.len());
        self.rotate_left(self.len() - by);
    }

    pub fn sort(&mut self) {
        for last in 1..self.len() {
            for index in (0..last).rev() {
                let (a, b) = (self[index], self[index + 1]);
                self[index] = min(a, b);
                self[index + 1] = max(a, b);
            }
        }
    }

    /// Items that a derived `Ord` finds equal cannot be told apart.
    pub fn sort_unstable(&mut self) {
        self.sort();
    }
}

impl<T> Vec<T> {
    pub fn new() -> Self {
        vec![]
    }

    pub fn with_capacity(capacity: usize) -> Self {
        // Some way above this it panics, or fails to allocate.
        let _ = repeated::<(), Vec<()>>((), capacity);
        vec![]
    }

    pub fn as_slice(&self) -> &[T] {
        self
    }

    pub fn push(&mut self, item: T) {
        *self = pushed(*self, item);
    }

    pub fn pop(&mut self) -> Option<T> {
        let last = *self.last()?;
        self.truncate(self.len() - 1);
        Some(last)
    }

    pub fn truncate(&mut self, len: usize) {
        *self = truncated(*self, len.min(self.len()));
    }

    pub fn insert(&mut self, at: usize, item: T) {
        assert!(at <= self.len());
        let old = *self;
        self.push(item);
        for index in 0..old.len() {
            if index >= at {
                self[index + 1] = old[index];
            }
        }
        self[at] = item;
    }

    pub fn remove(&mut self, at: usize) -> T {
        let removed = self[at];
        for index in 1..self.len() {
            if index > at {
                self[index - 1] = self[index];
            }
        }
        self.pop();
        removed
    }

    pub fn extend_from_slice(&mut self, more: &[T])
    where
        T: Clone,
    {
        for item in more {
            self.push(*item);
        }
    }

    pub fn into_iter(self) -> Items<T> {
        same(self.iter())
    }
}

impl<T, const N: usize> [T; N] {
    pub fn map<U>(self, change: fn(T) -> U) -> [U; N] {
        same(self.into_iter().map(change).collect::<Vec<U>>())
    }

    pub fn into_iter(self) -> Items<T> {
        same(self.iter())
    }
}

impl<T, S: Sequence<T>> &S {
    pub fn into_iter(self) -> Items<&T> {
        self.iter()
    }
}

impl<T, S: Sequence<T>> &mut S {
    pub fn into_iter(self) -> Items<&mut T> {
        self.iter_mut()
    }
}
