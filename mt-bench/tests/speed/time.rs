//! The time of a case, beside a bare loop and the peers.
//!
//! Every tool draws lengths uniformly from the same range, so none gains by preferring short inputs.

use std::f64::consts::PI;
use std::hint::black_box;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use hegel::generators as gs;
use mt_bench::peers::Run;
use mt_bench::table;
use mt_core::{Settings, metamorphic};
use proptest::collection::vec;
use proptest::prelude::{self as pt, Strategy};
use quickcheck::{Arbitrary, Gen};
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::stopwatch::{Stopwatch, take_time, timed};
use crate::{find, run_relation};

const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyz 0é中";
const ROUNDS: usize = 9;
const ROUND: Duration = Duration::from_millis(60);
const DEFAULT_CASES: u64 = 1000;

#[metamorphic(input = timed(-100.0..100.0), transform = shift(PI), expect = |y| -y, relation = approx(1e-9))]
fn sine(x: f64) -> f64 {
    black_box(x).sin()
}

#[metamorphic(input = timed(one_of(0..=64).flat_map(|len| vecs(any(), len))), transform = permute())]
fn sum(xs: &[i32]) -> i32 {
    black_box(xs).iter().fold(0, |sum, &x| sum.wrapping_add(x))
}

#[metamorphic(input = timed(texts()), transform = reverse())]
fn count(text: &str) -> usize {
    black_box(text).chars().count()
}

fn texts() -> impl mt_core::Generator<Value = String> {
    mt_core::prelude::weighted((0..=32).map(|len| (1, mt_core::prelude::strings(ALPHABET, len))))
}

fn sine_holds(x: f64) -> bool {
    (sine(x + PI) + sine(x)).abs() <= 1e-9
}

fn sum_holds(xs: Vec<i32>, seed: u64) -> bool {
    sum_holds_with(&xs, &mut SmallRng::seed_from_u64(seed))
}

fn sum_holds_with(xs: &[i32], rng: &mut SmallRng) -> bool {
    let mut shuffled = xs.to_vec();
    shuffled.shuffle(rng);
    sum(xs) == sum(&shuffled)
}

fn count_holds(text: String) -> bool {
    count(&text) == count(&text.chars().rev().collect::<String>())
}

#[derive(Clone, Debug)]
struct Text(String);

impl Arbitrary for Text {
    fn arbitrary(source: &mut Gen) -> Self {
        thread_local!(static LETTERS: Vec<char> = ALPHABET.chars().collect());
        let len = usize::arbitrary(source) % 33;
        LETTERS.with(|letters| Self((0..len).filter_map(|_| source.choose(letters)).collect()))
    }
}

pub fn run() {
    let profile = if cfg!(debug_assertions) { "debug" } else { "release" };
    let columns = [
        "Relation",
        "Bare loop, ns",
        "mt-core, default budget",
        "mt-core, set budget",
        "quickcheck",
        "proptest",
        "hegeltest",
        "mt-core's thread, µs a run",
    ];
    table::heading(&format!("Time of a case as a multiple of a bare loop, {profile}"), &columns);

    let run = |cases| Run { seed: 1, cases: Some(cases) };
    let bare = |cases, holds: &dyn Fn(&mut SmallRng) -> bool| {
        static SEEDS: AtomicU64 = AtomicU64::new(0);
        let mut rng = SmallRng::seed_from_u64(SEEDS.fetch_add(1, Relaxed));
        assert!((0..cases).all(|_| holds(&mut rng)));
    };
    let letters: Vec<char> = ALPHABET.chars().collect();

    compare(
        "sine_metamorphic::shift",
        [
            &|cases| bare(cases, &|rng| sine_holds(rng.random_range(-100.0..100.0))),
            &|cases| {
                run(cases).quickcheck(
                    100,
                    (|n: i32| sine_holds(f64::from(n) * (100.0 / f64::from(i32::MAX))))
                        as fn(i32) -> bool,
                )
            },
            &|cases| run(cases).proptest(&(-100.0..100.0), sine_holds),
            &|cases| {
                run(cases).hegel(|case| {
                    sine_holds(case.draw_silent(gs::floats().min_value(-100.0).max_value(100.0)))
                })
            },
        ],
    );
    compare(
        "sum_metamorphic::permute",
        [
            &|cases| {
                bare(cases, &|rng| {
                    sum_holds_with(
                        &(0..rng.random_range(0..=64)).map(|_| rng.random()).collect::<Vec<_>>(),
                        rng,
                    )
                })
            },
            &|cases| run(cases).quickcheck(65, sum_holds as fn(Vec<i32>, u64) -> bool),
            &|cases| {
                run(cases)
                    .proptest(&(vec(pt::any::<i32>(), 0..=64), pt::any::<u64>()), |(xs, seed)| {
                        sum_holds(xs, seed)
                    })
            },
            &|cases| {
                run(cases).hegel(|case| {
                    let len = case.draw_silent(gs::sampled_from(Vec::from_iter(0..=64)));
                    sum_holds(
                        case.draw_silent(gs::vecs(gs::integers()).min_size(len).max_size(len)),
                        case.draw_silent(gs::integers()),
                    )
                });
            },
        ],
    );
    compare(
        "count_metamorphic::reverse",
        [
            &|cases| {
                bare(cases, &|rng| {
                    count_holds(
                        (0..rng.random_range(0..=32)).filter_map(|_| letters.choose(rng)).collect(),
                    )
                })
            },
            &|cases| {
                run(cases).quickcheck(33, (|text: Text| count_holds(text.0)) as fn(Text) -> bool)
            },
            &|cases| {
                run(cases).proptest(
                    &vec(proptest::sample::select(letters.clone()), 0..=32)
                        .prop_map(String::from_iter),
                    count_holds,
                )
            },
            &|cases| {
                run(cases).hegel(|case| {
                    let len = case.draw_silent(gs::sampled_from(Vec::from_iter(0..=32)));
                    count_holds(
                        case.draw_silent(gs::text().alphabet(ALPHABET).min_size(len).max_size(len)),
                    )
                });
            },
        ],
    );
}

/// Rounds alternate between the tools, and each keeps its best.
fn compare(test: &str, [bare, quickcheck, proptest, hegel]: [&(dyn Fn(u64) + Sync); 4]) {
    let relation = find(test);
    let default_runs = |runs| {
        for seed in 0..runs {
            assert_eq!(relation.run_with(Settings::new().seed(seed)).cases(), DEFAULT_CASES);
        }
    };
    // A loop in a `#[test]` starts on a new thread too.
    let bare_run = || {
        let _stopwatch = Stopwatch::start();
        bare(DEFAULT_CASES);
    };
    let bare_runs = |runs| (0..runs).for_each(|_| thread::scope(|scope| _ = scope.spawn(bare_run)));
    let tools: [&dyn Fn(u64); 7] = [
        bare,
        &bare_runs,
        &default_runs,
        &|cases| run_relation(test, cases),
        quickcheck,
        proptest,
        hegel,
    ];
    // In all, and on the thread of a relation.
    let time = |tool: &dyn Fn(u64), count| {
        let started = Instant::now();
        tool(count);
        [started.elapsed(), take_time()]
    };
    let counts = tools.map(|tool| {
        let mut counts = (4..).map(|power| 1 << power);
        counts.find(|&count| time(tool, count)[0] >= ROUND).expect("time passes")
    });
    let mut best = [[f64::INFINITY; 2]; 7];
    for _ in 0..ROUNDS {
        for ((tool, count), best) in tools.iter().zip(counts).zip(&mut best) {
            for (time, best) in time(tool, count).into_iter().zip(best) {
                *best = best.min(time.as_secs_f64() * 1e9 / count as f64);
            }
        }
    }

    let [[bare, _], [_, bare_run], [whole_run, on_its_thread], others @ ..] = best;
    let mut cells = vec![format!("{bare:.0}"), format!("{:.2}", on_its_thread / bare_run)];
    cells.extend(others.map(|[time, _]| format!("{:.2}", time / bare)));
    cells.push(format!("{:.0}", (whole_run - on_its_thread) / 1e3));
    table::row(test.split('_').next().expect("a function"), &cells);
}
