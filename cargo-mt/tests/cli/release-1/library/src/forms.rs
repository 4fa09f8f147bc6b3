//! Every kind of function that takes the attribute.

use std::future::Future;
use std::path::Path;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use mt_core::{Generate, metamorphic};

#[cfg_attr(test, mt_core::metamorphic(transform = reverse()))]
#[cfg_attr(test, mt_core::metamorphic(transform = reverse(), sources = ["listed"]))]
#[cfg_attr(test, mt_core::metamorphic(transform = |text: String| text + " ", expect = |n| n + 1))]
#[cfg_attr(test, mt_core::metamorphic(input = one_of(["ab", "abc"]), transform = rotate()))]
pub fn length(text: &str) -> usize {
    text.len()
}

#[metamorphic(transform = |n, path: std::path::PathBuf, names: Vec<String>, title: Option<String>|
    (n, path.join("a"), names, title), expect = |size| size + 1, cases = 100)]
pub fn borrowed(n: &u8, path: &Path, names: &[&str], title: Option<&str>) -> usize {
    usize::from(*n) + path.iter().count() + names.len() + title.map_or(0, str::len)
}

#[metamorphic(input = one_of(["a", "b"]), transform = |_: &'static str| "c", relation = equal())]
pub fn constant(text: &'static str) -> usize {
    text.len()
}

#[metamorphic(transform = permute(), sources = [[3, 1, 2]])]
#[metamorphic(transform = append(any()), should_fail)]
pub fn sort(xs: &mut Vec<u8>) {
    xs.sort();
}

#[metamorphic(fixture(keep = |n: u8| n > 9, show = 7), transform = permute())]
pub fn kept(keep: impl Fn(u8) -> bool, show: &dyn std::fmt::Display, xs: &[u8]) -> String {
    format!("{show}{}", xs.iter().filter(|&&x| keep(x)).count())
}

#[metamorphic(fixture(step = 3), input = 0..999, transform = shift(1), expect = |n| n + step.clone())]
pub fn stepped(step: &u32, n: u32) -> u32 {
    step * n
}

#[metamorphic(types(T = i32 | String, N = 3), transform = permute(), cases = 100)]
pub fn least<T: Ord, const N: usize>(xs: [T; N]) -> Option<T> {
    xs.into_iter().min()
}

#[metamorphic(transform = swap_args())]
#[metamorphic(name = on_a_runtime, runtime = Runtime, transform = swap_args())]
pub async fn gap(a: u8, b: u8) -> u8 {
    a.abs_diff(b)
}

#[metamorphic(fixture(base = gap(1, 3).await), input = 0..999, transform = shift(1), expect = |n| n + 2)]
pub async fn times(base: &u8, n: u32) -> u32 {
    u32::from(*base) * n
}

pub struct Runtime;

impl Runtime {
    pub fn block_on<F: Future>(&self, future: F) -> F::Output {
        let mut future = pin!(future);
        loop {
            if let Poll::Ready(output) =
                future.as_mut().poll(&mut Context::from_waker(Waker::noop()))
            {
                return output;
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Generate)]
pub struct Basket(Vec<u8>);

#[metamorphic]
impl Basket {
    #[metamorphic(transform = |basket| Self(basket.0.repeat(2)), expect = |total| 2 * total)]
    pub fn total(&self) -> u32 {
        self.0.iter().map(|&price| u32::from(price)).sum()
    }

    #[metamorphic(transform = (identity(), permute()))]
    pub fn fill(&mut self, prices: &[u8]) {
        self.0.extend(prices);
        self.0.sort();
    }

    #[metamorphic(fixture(self = Self(vec![1, 5, 9])), transform = shift(1), relation = at_least())]
    pub fn below(&self, limit: u8) -> usize {
        self.0.iter().filter(|&&price| price < limit).count()
    }

    #[metamorphic(transform = reverse(), observe = |basket| basket.total())]
    pub fn new(prices: Vec<u8>) -> Self {
        Self(prices)
    }
}

#[metamorphic]
impl std::ops::Add for Basket {
    type Output = u32;

    #[metamorphic(transform = swap_args())]
    fn add(self, other: Self) -> u32 {
        self.total() + other.total()
    }
}

/// Neither `Debug` nor `PartialEq` is asked of an input.
#[derive(Clone, Generate)]
pub struct Opaque(u8);

#[metamorphic(transform = |it| Opaque(it.0 ^ 1))]
pub fn half(it: Opaque) -> u8 {
    it.0 / 2
}

pub mod shadowed {
    /// The user's own name wins over the library's.
    pub fn reverse(n: u8) -> u8 {
        n ^ 2
    }

    #[mt_core::metamorphic(name = own, transform = reverse)]
    #[mt_core::metamorphic(name = library, transform = mt_core::prelude::shift(2))]
    pub fn parity(n: u8) -> u8 {
        n % 2
    }
}
