use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::num::{NonZero, Wrapping};
use std::ops::{Range, RangeInclusive};
use std::path::{Component, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use mt_core::Boxed;
use mt_core::prelude::*;

#[track_caller]
fn always<G: Generator>(generator: G, holds: impl Fn(G::Value) -> bool) {
    assert_eq!(generator.samples(1).take(100).map(holds).filter(|&held| held).count(), 100);
}

#[track_caller]
fn sometimes<G: Generator>(generator: G, holds: impl Fn(G::Value) -> bool) {
    assert!(generator.samples(1).take(5000).any(holds));
}

#[test]
fn generators_keep_to_their_domains() {
    always((1..4, 1..=4, 250u8..), |(a, b, c)| {
        (1..4).contains(&a) && (1..=4).contains(&b) && c >= 250
    });
    always((0.5..1.5, 'a'..='c'), |(x, c)| (0.5..1.5).contains(&x) && "abc".contains(c));
    always(just('x'), |c| c == 'x');
    always(one_of([2, 3, 5]), |n| 30 % n == 0);
    always(weighted([(3, just(1).boxed()), (1, (5..9).boxed())]), |n| {
        n == 1 || (5..9).contains(&n)
    });
    always((vecs(0..9, 2), vecs(0..9, 1..=3), vecs(0..9, ..3)), |(a, b, c)| {
        a.len() == 2 && (1..=3).contains(&b.len()) && c.len() < 3
    });
    always((vecs(0..9, 1..), vecs(0..9, ..)), |(a, b)| !a.is_empty() && b.iter().all(|&n| n < 9));
    always(strings("ab", 3), |text| text.len() == 3 && text.chars().all(|c| "ab".contains(c)));
    always(permutations(3), |order| {
        order.len() == 3 && BTreeSet::from_iter(order) == [0, 1, 2].into()
    });
    always(from_fn(|rng| rng.draw(1..=6) + rng.draw(1..=6)), |sum| (2..=12).contains(&sum));
    always(range(0..50).map(|n| 2 * n), |n| n % 2 == 0);
    always(any::<i32>().filter(|&n| n != 0), |n| n != 0);
    always(range(1..5).flat_map(|n| (just(n), vecs(0..9, n))), |(n, xs)| xs.len() == n);
    let depths: Boxed<u32> = recursive(3, just(0), |inner| inner.map(|depth| depth + 1));
    always(&depths, |depth| depth <= 3);
    sometimes(depths.clone(), |depth| depth > 0);
    sometimes(all_floats::<f64>(), f64::is_nan);
    sometimes(all_floats::<f32>(), f32::is_infinite);
}

#[test]
fn defaults_keep_to_their_domains() {
    always(any::<(f32, f64)>(), |(a, b)| a.abs() <= 1000.0 && b.abs() <= 1000.0);
    always(any::<(Range<u8>, RangeInclusive<u8>)>(), |(a, b)| {
        a.start <= a.end && b.start() <= b.end()
    });
    always(any::<Duration>(), |time| time.as_secs() < 137 * 366 * 86_400);
    always(any::<PathBuf>(), |path| {
        path.is_relative() && path.components().all(|part| part != Component::ParentDir)
    });
    sometimes(any::<i32>(), |n| n == i32::MIN);
    sometimes(any::<String>(), |text| !text.is_ascii());
}

#[test]
fn the_standard_types_have_defaults() {
    fn generates<T: Generate>() {}
    generates::<(u8, u16, u32, u64, u128, usize)>();
    generates::<(i8, i16, i32, i64, i128, isize)>();
    generates::<(bool, char, (), [u8; 3], Option<u8>, Result<u8, String>)>();
    generates::<(Box<u8>, Rc<u8>, Arc<u8>, Cow<'static, str>, Cell<u8>, RefCell<u8>)>();
    generates::<(NonZero<u8>, Wrapping<u8>, VecDeque<u8>, LinkedList<u8>, BinaryHeap<u8>)>();
    generates::<(BTreeSet<u8>, HashSet<u8>, BTreeMap<u8, u8>, HashMap<u8, u8>)>();
}

#[test]
fn a_seed_gives_the_same_values() {
    let values = |seed| any::<u64>().samples(seed).take(50).collect::<Vec<_>>();
    assert_eq!(values(1), values(1));
    assert_ne!(values(1), values(2));
}

#[derive(Clone, Debug, PartialEq)]
struct Percent(u8);

impl Generate for Percent {
    fn generate(rng: &mut Rng) -> Self {
        Self(rng.draw(0..=100))
    }
}

#[derive(Clone)]
struct Evens;

impl Generator for Evens {
    type Value = u32;

    fn draw(&self, rng: &mut Rng) -> u32 {
        2 * rng.draw(0..100)
    }
}

#[test]
fn written_generators_shrink() {
    let holds = || Relation::new(|small: &bool, _: &bool| *small);
    let outcome = Check::new(any(), identity(), |p: Percent| p.0 < 40, holds()).run();
    assert_eq!(outcome.source(), Some("Percent(40)"));
    assert_eq!(Check::new(Evens, identity(), |n| n < 41, holds()).run().source(), Some("42"));
}

#[derive(Generate)]
struct Labelled<T> {
    value: T,
    #[generate(strings("xy", 2))]
    label: String,
}

#[derive(Generate)]
enum Expr {
    Negate(Box<Expr>),
    Digit(#[generate(0..10)] u8),
    Named { percent: Percent },
    Nothing,
}

#[test]
fn derived_generators_obey_their_fields() {
    fn is_valid(expr: &Expr, depth: u32) -> bool {
        match expr {
            Expr::Negate(inner) => depth <= 12 && is_valid(inner, depth + 1),
            Expr::Digit(n) => *n < 10,
            Expr::Named { percent } => percent.0 <= 100,
            Expr::Nothing => true,
        }
    }
    always(any::<Labelled<Expr>>(), |it| it.label.len() == 2 && is_valid(&it.value, 1));
    sometimes(any(), |expr| matches!(expr, Expr::Negate(_)));
    sometimes(any(), |expr| matches!(expr, Expr::Nothing));
}
