//! The parts of `mt_core` that work on values. They draw just what the originals draw.

/// Skips the case unless the condition holds.
fn assume(condition: bool) {
    intrinsic!()
}

/// One choice, from `first` to `last`, of which there is at least one.
fn chosen<T>(first: Z, last: Z) -> T {
    intrinsic!()
}

/// The items in any order, which is one choice.
fn permuted<S>(items: S) -> S {
    intrinsic!()
}

/// The items with two neighbours swapped, as the choice of a permutation.
fn transposed<S>(items: S) -> S {
    intrinsic!()
}

fn within<T>((first, last): (Z, Z)) -> T {
    assert!(first <= last);
    chosen(first, last)
}

fn one_of<T>(values: &[T]) -> T
where
    T: Clone,
{
    values[within::<usize>((0..values.len()).ends())]
}

fn reversed<S>(mut items: S) -> S {
    items.reverse();
    items
}

fn rotated<S>(mut items: S) -> S {
    if items.len() > 1 {
        items.rotate_left(within((1..items.len()).ends()));
    }
    items
}

fn duplicated<T: Clone>(mut items: Vec<T>) -> Vec<T> {
    items.extend_from_slice(&items);
    items
}

fn included<T>(mut items: Vec<T>, item: fn() -> T) -> Vec<T> {
    items.insert(within((0..=items.len()).ends()), item());
    items
}

fn excluded<T>(mut items: Vec<T>) -> Vec<T> {
    if !items.is_empty() {
        items.remove(within((0..items.len()).ends()));
    }
    items
}

fn each<T, S>(items: S, change: fn(T) -> T) -> S {
    same(items.into_iter().map(change).collect::<Vec<T>>())
}

fn inside<T>(option: Option<T>, change: fn(T) -> T) -> Option<T> {
    option.map(change)
}

fn occurrences<T>(items: &[T], wanted: &T) -> usize {
    items.iter().filter(|&item| item == wanted).count()
}

fn subset<T>(source: &[T], follow_up: &[T]) -> bool {
    follow_up.iter().all(|item| occurrences(follow_up, item) <= occurrences(source, item))
}

fn superset<T>(source: &[T], follow_up: &[T]) -> bool {
    subset(follow_up, source)
}

fn same_elements<T>(source: &[T], follow_up: &[T]) -> bool {
    source.len() == follow_up.len() && subset(source, follow_up)
}

fn disjoint<T>(source: &[T], follow_up: &[T]) -> bool {
    !source.iter().any(|item| follow_up.contains(item))
}
