//! Every generator, transform and key that draws. What each draws is part of the stored formats.

#![cfg(test)]

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::num::NonZero;
use std::ops::{Bound, Range};
use std::path::PathBuf;
use std::time::Duration;

use mt_core::prelude::*;

/// Is violated by the first case alone, so that nothing shrinks.
fn not_first() -> Relation<String> {
    let first = OnceCell::new();
    Relation::joint(move |source: &String, follow_ups: &[String]| {
        let case = format!("{source}{follow_ups:?}");
        *first.get_or_init(|| case.clone()) != case
    })
}

macro_rules! stored {
    ($name:ident($Input:ty $(,)?), $($keys:tt)*) => {
        #[metamorphic(name = stored, relation = not_first(), $($keys)*)]
        fn $name(input: $Input) -> String {
            format!("{input:?}")
        }
    };
}

#[derive(Clone, Debug, PartialEq, Generate)]
enum Tree {
    Node(Box<Tree>, Vec<Tree>),
    Leaf {
        #[generate(10..20)]
        key: u8,
        mark: bool,
    },
    Empty,
}

fn texts() -> impl Generator<Value = String> {
    just("the cat saw The other cat".to_owned())
}

fn digits() -> impl Generator<Value = Vec<i32>> {
    vecs(1..9, 5..8)
}

stored!(numbers([(i8, u64, i128, u128, f32, f64, bool, char); 2]), transform = identity());
stored!(
    collections((String, Vec<u8>, VecDeque<i8>, BTreeSet<u8>, BTreeMap<u8, bool>, PathBuf)),
    transform = identity()
);
stored!(
    others(
        [(
            Option<u8>,
            Result<u8, bool>,
            Bound<u8>,
            Range<u8>,
            Ordering,
            Duration,
            NonZero<u8>,
            Box<u8>
        ); 3],
    ),
    transform = identity()
);
stored!(derived([Tree; 3]), transform = identity());
stored!(
    ranges([(i32, f64, char, f64, String, Vec<usize>); 2]),
    transform = identity(),
    input = from_fn(|rng| [(); 2].map(|()| rng.draw((
        -50..50,
        1.0..2.0,
        'f'..='x',
        all_floats(),
        strings("xyz", 2..6),
        permutations(4)
    ))))
);
stored!(
    combinators(Vec<(u8, u8, u8, Vec<u8>, u32)>),
    transform = identity(),
    input = vecs(
        (
            one_of([7, 5, 3]),
            weighted([(1, 0..9), (2, 100..109)]),
            range(0..99).filter(|n| n % 3 == 0),
            range(1..4).flat_map(|n| vecs(0..9, n)),
            recursive(3, 1..9, |inner| (inner.clone(), inner).map(|(a, b)| 10 * a + b))
        ),
        3
    )
);

stored!(
    arithmetic((i32, f64, u8)),
    input = (1..99, 1.0..9.0, 0..99),
    transform = Transform::from((shift_by(1..99), scale_by(1.0..9.0), redraw(100..200)))
);
stored!(
    sequences(Vec<i32>),
    input = digits(),
    transform = [
        permute(),
        rotate(),
        rename_items(),
        exclude(),
        include(20..30),
        include_run(vecs(20..30, 2)),
        append(20..30)
    ]
);
stored!(
    actions(Vec<i32>),
    input = digits(),
    transform = [
        do_and_undo(20..30, |n: &i32| -n),
        swap_commuting(|a, b| a != b),
        split_action(|&n, rng| Some((n, rng.draw(20..30))))
    ]
);
stored!(
    text(String),
    input = texts(),
    transform = [
        random_case(),
        respace(),
        prefix(one_of(["<", "("])),
        suffix(strings("!?", 3)),
        permute_words(),
        rename_words(["the"])
    ]
);

stored!(
    given(Vec<i32>),
    input = digits(),
    given(k = 20..30, at = |xs| 0..xs.len()),
    transform = |mut xs, #[rng] rng| {
        xs[at] = k;
        xs.push(rng.draw(40..50));
        xs
    }
);
stored!(
    listed(Vec<i32>),
    input = none(),
    sources = [[1, 2, 3, 4], [5, 6, 7, 8]],
    assume = |xs| xs[0] > 1,
    transform = permute()
);
stored!(combined(Vec<i32>), input = digits(), combine = |a, b| [a, b].concat());
stored!(
    varying(Vec<i32>),
    input = digits(),
    transforms = |xs, #[rng] rng| vec![xs.clone(); rng.draw(2..4)]
);

#[metamorphic(input = digits(), transform = permute(), ignore)]
#[metamorphic(input = digits(), transform = append(0..3), ignore)]
#[metamorphic(name = stored, chain = [permute, append])]
fn chained(xs: &[i32]) -> bool {
    xs.len() < 9
}
