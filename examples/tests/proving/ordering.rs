//! Comparing, sorting and searching.

use std::cmp::Ordering;

use mt_core::metamorphic;

#[metamorphic(transform = permute())]
fn median(u: i32, v: i32, w: i32) -> i32 {
    let mut m = w;
    if v < w {
        if u < v {
            m = v;
        } else if u < w {
            m = u;
        }
    } else if u > v {
        m = v;
    } else if u > w {
        m = u;
    }
    m
}

/// It lacks a branch.
#[metamorphic(transform = permute(), should_fail)]
fn faulty_median(u: i32, v: i32, w: i32) -> i32 {
    let mut m = w;
    if v < w {
        if u < v {
            m = v;
        }
    } else if u > v {
        m = v;
    } else if u > w {
        m = u;
    }
    m
}

#[metamorphic(name = mirror, assume = |_, low, high| low <= high,
    transform = |x, low, high| (-x, -high, -low), expect = |y| -y)]
fn clamp(x: i64, low: i64, high: i64) -> i64 {
    x.max(low).min(high)
}

fn order(items: &mut [i32], a: usize, b: usize) {
    if items[a] > items[b] {
        items.swap(a, b);
    }
}

#[metamorphic(transform = permute())]
fn sorting_network(items: &mut [i32; 4]) {
    for (a, b) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
        order(items, a, b);
    }
}

/// It lacks the last comparator.
#[metamorphic(transform = permute(), should_fail)]
fn faulty_network(items: &mut [i32; 4]) {
    for (a, b) in [(0, 1), (2, 3), (0, 2), (1, 3)] {
        order(items, a, b);
    }
}

#[metamorphic(transform = permute())]
fn insertion_sort(items: &mut [u16]) {
    for next in 1..items.len() {
        let mut at = next;
        while at > 0 && items[at - 1] > items[at] {
            items.swap(at - 1, at);
            at -= 1;
        }
    }
}

#[metamorphic(name = shift, given(k: i32 = any()), transform = (shift(k), shift(k)),
    input = (any::<[i32; 6]>().map(|mut items| { items.sort(); items }), any()))]
fn binary_search(items: &[i32; 6], wanted: i32) -> Option<usize> {
    let (mut low, mut high) = (0, items.len());
    while low < high {
        let middle = low + (high - low) / 2;
        match items[middle].cmp(&wanted) {
            Ordering::Less => low = middle + 1,
            Ordering::Equal => return Some(middle),
            Ordering::Greater => high = middle,
        }
    }
    None
}

#[metamorphic(transform = append(any()), relation = at_least())]
fn largest(items: &[i64]) -> Option<i64> {
    items.iter().copied().max()
}

#[derive(Debug, PartialEq)]
enum Triangle {
    Equilateral,
    Isosceles,
    Scalene,
}

#[metamorphic(transform = permute())]
#[metamorphic(transform = scale(3))]
fn triangle(a: u32, b: u32, c: u32) -> Option<Triangle> {
    let [a, b, c] = [a, b, c].map(u64::from);
    if a + b <= c || b + c <= a || a + c <= b {
        return None;
    }
    Some(match (a == b, b == c, a == c) {
        (true, true, _) => Triangle::Equilateral,
        (false, false, false) => Triangle::Scalene,
        _ => Triangle::Isosceles,
    })
}
