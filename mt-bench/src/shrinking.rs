//! How often each tool reaches the minimum, and in how many calls.

use std::cell::RefCell;
use std::fmt::Debug;
use std::rc::Rc;

use hegel::TestCase;
use hegel::generators::{self as gs, Generator as _};
use mt_bench::peers::Run;
use mt_bench::table;
use mt_core::Settings;
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_oneof};
use proptest::sample::select;
use quickcheck::{Arbitrary, TestResult};

use crate::problems::{self, BUDGET, Expr, Problem, Witness, are_indices, search, wrapping_sum};

const SEEDS: u64 = 50;

pub fn run() {
    let columns = ["Problem", "mt-core", "proptest", "quickcheck", "hegeltest"];
    table::heading(
        &format!("Shrinking: seeds of {SEEDS} that reach the minimum (median calls)"),
        &columns,
    );

    let list = |case: &TestCase| case.draw_silent(gs::vecs(gs::integers::<i64>()));
    let lists = |case: &TestCase| case.draw_silent(gs::vecs(gs::vecs(gs::integers::<i64>())));
    let nested = || vec(vec(any::<i64>(), 0..12), 0..12);
    compare(problems::reverse_list(), any::<Vec<i64>>(), Some, list);
    compare(problems::distinct(), any::<Vec<i64>>(), Some, list);
    compare(problems::large_union_list(), nested(), Some, lists);
    compare(problems::nested_lists(), nested(), Some, lists);
    compare(
        problems::length_list(),
        (1..=100usize).prop_flat_map(|len| vec(0..=1000i64, len)),
        |xs: Vec<u16>| {
            (!xs.is_empty()).then(|| xs.into_iter().map(|x| i64::from(x % 1001)).collect())
        },
        |case| {
            let len = case.draw_silent(between(1, 100));
            case.draw_silent(gs::vecs(between(0, 1000)).min_size(len).max_size(len))
        },
    );
    compare(
        problems::bound5(),
        vec(any::<Vec<i16>>().prop_filter("", |xs| wrapping_sum(xs) < 256), 5),
        |lists: (Vec<i16>, _, _, _, _)| {
            Some(Vec::from(<[_; 5]>::from(lists)))
                .filter(|lists| lists.iter().all(|xs| wrapping_sum(xs) < 256))
        },
        |case| {
            (0..5)
                .map(|_| {
                    case.draw_silent(
                        gs::vecs(gs::integers::<i16>()).filter(|xs| wrapping_sum(xs) < 256),
                    )
                })
                .collect()
        },
    );
    compare(
        problems::deletion(),
        vec(any::<i64>(), 1..100).prop_flat_map(|xs| (Just(xs.clone()), select(xs))),
        |(xs, index): (Vec<i64>, usize)| Some((xs.clone(), xs[index.checked_rem(xs.len())?])),
        |case| {
            let xs = case.draw_silent(gs::vecs(gs::integers::<i64>()).min_size(1));
            (xs.clone(), case.draw_silent(gs::sampled_from(xs)))
        },
    );
    compare(
        problems::coupling(),
        vec(0..=10usize, 0..100).prop_filter("", |xs| are_indices(xs)),
        |xs: Vec<u8>| {
            Some(xs.into_iter().map(|x| usize::from(x % 11)).collect::<Vec<_>>())
                .filter(|xs| are_indices(xs))
        },
        |case| case.draw_silent(gs::vecs(between(0usize, 10)).filter(|xs| are_indices(xs))),
    );
    for problem in problems::differences() {
        let positive = |case: &TestCase| case.draw_silent(between(1, i32::MAX));
        compare(
            problem,
            (1i32.., 1i32..),
            |(a, b)| (a > 0 && b > 0).then_some((a, b)),
            |case| (positive(case), positive(case)),
        );
    }
    compare(
        problems::calculator(),
        any::<i64>().prop_map(Expr::Int).prop_recursive(8, 64, 2, |inner| {
            let pair = || (inner.clone().prop_map(Box::new), inner.clone().prop_map(Box::new));
            prop_oneof![
                pair().prop_map(|(a, b)| Expr::Add(a, b)),
                pair().prop_map(|(a, b)| Expr::Div(a, b))
            ]
        }),
        from_postfix,
        |case| {
            case.draw_silent(gs::recursive(gs::integers::<i64>().map(Expr::Int), |inner| {
                hegel::tuples!(gs::booleans(), inner.clone(), inner)
                    .map(|(divide, a, b)| operation(divide, a, b))
            }))
        },
    );
    compare(
        problems::median(),
        (vec(any::<i32>(), 3), Just(vec![0, 1, 2]).prop_shuffle()),
        |(a, b, c, swaps)| Some((vec![a, b, c], swapped(3, swaps))),
        |case| {
            (
                (0..3).map(|_| case.draw_silent(gs::integers())).collect(),
                case.draw_silent(gs::permutations(vec![0, 1, 2])),
            )
        },
    );
    compare(
        problems::permutation(),
        Just(Vec::from_iter(0..8)).prop_shuffle(),
        |swaps| Some(swapped(8, swaps)),
        |case| case.draw_silent(gs::permutations(Vec::from_iter(0..8))),
    );
}

fn between<T: gs::Integer>(min: T, max: T) -> gs::IntegerGenerator<T> {
    gs::integers().min_value(min).max_value(max)
}

fn operation(divide: bool, a: Expr, b: Expr) -> Expr {
    if divide { Expr::Div(a.into(), b.into()) } else { Expr::Add(a.into(), b.into()) }
}

/// An expression from a type that quickcheck can shrink: numbers, and operators on the latest two.
fn from_postfix(words: Vec<Result<i64, bool>>) -> Option<Expr> {
    let mut stack = Vec::new();
    for word in words {
        match word {
            Ok(number) => stack.push(Expr::Int(number)),
            Err(divide) if stack.len() >= 2 => {
                let (b, a) = (stack.pop()?, stack.pop()?);
                stack.push(operation(divide, a, b));
            }
            Err(_) => {}
        }
    }
    stack.pop()
}

/// A permutation from a type that quickcheck can shrink.
fn swapped(len: usize, swaps: Vec<(u8, u8)>) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    swaps.into_iter().for_each(|(a, b)| order.swap(usize::from(a) % len, usize::from(b) % len));
    order
}

type Property = Box<dyn Fn(&dyn std::any::Any) -> TestResult>;

thread_local! {
    /// quickcheck takes only function pointers.
    static PROPERTY: RefCell<Option<Property>> = const { RefCell::new(None) };
}

/// `convert` makes the problem's type from one that quickcheck generates, or discards the value.
fn compare<T: Clone + PartialEq + Debug + 'static, Q: Arbitrary + Debug>(
    problem: Problem<T>,
    strategy: impl Strategy<Value = T>,
    convert: fn(Q) -> Option<T>,
    draw: impl Fn(&TestCase) -> T,
) {
    let measure = |tool: &dyn Fn(Run, Rc<Witness<T>>)| {
        let (mut minimal, mut calls) = (0, Vec::new());
        for seed in 0..SEEDS {
            let witness = Rc::new(Witness::new(problem.fails));
            tool(Run { seed, cases: Some(BUDGET) }, Rc::clone(&witness));
            if let Some(result) = witness.last_failure.take() {
                minimal += u64::from((problem.is_minimal)(&result));
                calls.push(witness.calls.get());
            }
        }
        table::median(calls).map_or("not found".to_owned(), |calls| format!("{minimal} ({calls})"))
    };
    let cells = [
        measure(&|run, witness| {
            search(&problem.generator, witness, Settings::new().seed(run.seed).cases(BUDGET))
        }),
        measure(&|run, witness| run.proptest(&strategy, |value| witness.holds(&value))),
        measure(&|run, witness| {
            PROPERTY.set(Some(Box::new(move |value| {
                let converted = value.downcast_ref().cloned().and_then(convert);
                converted.map_or(TestResult::discard(), |value| {
                    TestResult::from_bool(witness.holds(&value))
                })
            })));
            let property: fn(Q) -> TestResult = |value| {
                PROPERTY.with_borrow(|property| property.as_ref().expect("just set")(&value))
            };
            run.quickcheck(100, property);
        }),
        measure(&|run, witness| run.hegel(|case| witness.holds(&draw(case)))),
    ];
    table::row(problem.name, &cells);
}
