//! Failing conditions with a known minimum. All but the last two are from the shrinking challenge
//! (github.com/jlink/shrinking-challenge).

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fmt::Debug;

use mt_core::Boxed;
use mt_core::prelude::*;

/// Enough for a tool that can find a failure at all.
pub const BUDGET: u64 = 10_000;

pub struct Problem<T> {
    pub name: &'static str,
    pub generator: Boxed<T>,
    pub fails: fn(&T) -> bool,
    pub is_minimal: fn(&T) -> bool,
}

/// Watches any tool at work on a condition.
pub struct Witness<T> {
    fails: fn(&T) -> bool,
    /// Every tool ends on its smallest failing value.
    pub last_failure: RefCell<Option<T>>,
    /// How often the condition was evaluated after it first failed.
    pub calls: Cell<u64>,
}

impl<T: Clone> Witness<T> {
    pub fn new(fails: fn(&T) -> bool) -> Self {
        Self { fails, last_failure: RefCell::new(None), calls: Cell::new(0) }
    }

    pub fn holds(&self, value: &T) -> bool {
        self.calls.set(self.calls.get() + u64::from(self.last_failure.borrow().is_some()));
        let fails = (self.fails)(value);
        if fails {
            self.last_failure.replace(Some(value.clone()));
        }
        !fails
    }
}

/// Runs this library on a condition.
pub fn search<T>(
    generator: impl Generator<Value = T>,
    witness: std::rc::Rc<Witness<T>>,
    settings: Settings,
) where
    T: Clone + PartialEq + Debug + 'static,
{
    let relation = Relation::new(move |value: &T, _| witness.holds(value));
    let _ = Check::new(generator, identity(), |value| value, relation).run_with(settings);
}

fn problem<T>(
    name: &'static str,
    generator: impl Generator<Value = T> + 'static,
    fails: fn(&T) -> bool,
    is_minimal: fn(&T) -> bool,
) -> Problem<T> {
    Problem { name, generator: generator.boxed(), fails, is_minimal }
}

fn distinct_count<'a>(items: impl IntoIterator<Item = &'a i64>) -> usize {
    BTreeSet::from_iter(items).len()
}

pub fn reverse_list() -> Problem<Vec<i64>> {
    problem("reverse", any(), |xs| !xs.iter().eq(xs.iter().rev()), |xs| *xs == [0, 1])
}

pub fn length_list() -> Problem<Vec<i64>> {
    let lists = range(1..=100).flat_map(|len| vecs(0..=1000, len));
    problem("lengthlist", lists, |xs| xs.iter().any(|&x| x >= 900), |xs| *xs == [900])
}

pub fn distinct() -> Problem<Vec<i64>> {
    problem(
        "distinct",
        any(),
        |xs| distinct_count(xs) >= 3,
        |xs| *xs == [0, 1, -1] || *xs == [0, 1, 2],
    )
}

pub fn wrapping_sum<'a>(xs: impl IntoIterator<Item = &'a i16>) -> i16 {
    xs.into_iter().fold(0, |sum, &x| sum.wrapping_add(x))
}

pub fn bound5() -> Problem<Vec<Vec<i16>>> {
    let lists = vecs(any::<Vec<i16>>().filter(|xs| wrapping_sum(xs) < 256), 5);
    let is_minimal = |lists: &Vec<Vec<i16>>| {
        [[-1, i16::MIN], [i16::MIN, -1]].iter().any(|least| lists.concat() == least)
    };
    problem("bound5", lists, |lists| wrapping_sum(lists.iter().flatten()) >= 5 * 256, is_minimal)
}

pub fn large_union_list() -> Problem<Vec<Vec<i64>>> {
    problem(
        "large union list",
        any(),
        |lists| distinct_count(lists.iter().flatten()) >= 5,
        |lists| *lists == [[0, 1, -1, 2, -2]],
    )
}

pub fn nested_lists() -> Problem<Vec<Vec<i64>>> {
    problem("nestedlists", any(), |lists| lists.concat().len() > 10, |lists| *lists == [[0; 11]])
}

/// A list, and one of its elements.
pub fn deletion() -> Problem<(Vec<i64>, i64)> {
    let cases = vecs(any(), 1..).flat_map(|xs: Vec<i64>| (just(xs.clone()), one_of(xs)));
    let survives = |(xs, x): &(Vec<i64>, i64)| xs.iter().filter(|&other| other == x).count() > 1;
    problem("deletion", cases, survives, |(xs, x)| *xs == [0, 0] && *x == 0)
}

pub fn are_indices(xs: &[usize]) -> bool {
    xs.iter().all(|&x| x < xs.len())
}

pub fn coupling() -> Problem<Vec<usize>> {
    let lists = vecs(0..=10, ..).filter(|xs| are_indices(xs));
    problem(
        "coupling",
        lists,
        |xs| xs.iter().enumerate().any(|(i, &j)| i != j && xs[j] == i),
        |xs| *xs == [1, 0],
    )
}

pub fn differences() -> [Problem<(i32, i32)>; 3] {
    let pairs = (1.., 1..);
    [
        problem(
            "difference not zero",
            pairs.clone(),
            |&(a, b)| a >= 10 && a == b,
            |&pair| pair == (10, 10),
        ),
        problem(
            "difference not small",
            pairs.clone(),
            |&(a, b)| a >= 10 && (1..=4).contains(&a.abs_diff(b)),
            |&pair| pair == (10, 6),
        ),
        problem(
            "difference not one",
            pairs,
            |&(a, b)| a >= 10 && a.abs_diff(b) == 1,
            |&pair| pair == (10, 9),
        ),
    ]
}

#[derive(Clone, Debug, PartialEq, Generate)]
pub enum Expr {
    Int(i64),
    Add(Box<Expr>, Box<Expr>),
    Div(Box<Expr>, Box<Expr>),
}

impl Expr {
    fn divides_by_a_literal_zero(&self) -> bool {
        match self {
            Self::Int(_) => false,
            Self::Div(_, b) if **b == Self::Int(0) => true,
            Self::Add(a, b) | Self::Div(a, b) => {
                a.divides_by_a_literal_zero() || b.divides_by_a_literal_zero()
            }
        }
    }

    fn value(&self) -> Option<i64> {
        match self {
            Self::Int(n) => Some(*n),
            Self::Add(a, b) => Some(a.value()?.wrapping_add(b.value()?)),
            Self::Div(a, b) => Some(a.value()?.wrapping_div(b.value().filter(|&b| b != 0)?)),
        }
    }
}

pub fn calculator() -> Problem<Expr> {
    problem(
        "calculator",
        any(),
        |expr| !expr.divides_by_a_literal_zero() && expr.value().is_none(),
        |expr| format!("{expr:?}") == "Div(Int(0), Add(Int(0), Int(0)))",
    )
}

fn is_one_swap(order: &[usize]) -> bool {
    order.iter().enumerate().filter(|&(to, &from)| to != from).count() == 2
}

/// It lacks the arm for `v <= u < w`.
fn faulty_median([u, v, w]: [i32; 3]) -> i32 {
    match () {
        () if v < w && u < v => v,
        () if v < w => w,
        () if u > v => v,
        () if u > w => u,
        () => w,
    }
}

/// Three numbers, and a permutation of them.
pub fn median() -> Problem<(Vec<i32>, Vec<usize>)> {
    problem(
        "median of three",
        (vecs(any(), 3), permutations(3)),
        |(xs, order)| {
            faulty_median([xs[0], xs[1], xs[2]]) != faulty_median([0, 1, 2].map(|to| xs[order[to]]))
        },
        |(xs, order)| *xs == [0, 0, 1] && is_one_swap(order),
    )
}

/// One swap is minimal, and so is the first such order in a dictionary.
pub fn permutation() -> Problem<Vec<usize>> {
    problem(
        "5 precedes 2",
        permutations(8),
        |order| order.iter().find(|&&item| item == 5 || item == 2) == Some(&5),
        |order| is_one_swap(order) || *order == [0, 1, 3, 4, 5, 2, 6, 7],
    )
}
