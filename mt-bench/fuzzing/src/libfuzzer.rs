//! The same relations as one target of libFuzzer, through `arbitrary`. `SUBJECT` names the one to run.

#![no_main]

use std::sync::LazyLock;
use std::time::Instant;

use buggy::planted::*;
use buggy::*;
use libfuzzer_sys::arbitrary::{Arbitrary, Result, Unstructured};
use libfuzzer_sys::{Corpus, fuzz_target};

static SUBJECT: LazyLock<String> = LazyLock::new(|| std::env::var("SUBJECT").expect("a subject"));
static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

fuzz_target!(
    init: std::panic::set_hook(Box::new(|_| {
        println!("{}", STARTED.elapsed().as_secs_f64());
        std::process::exit(0)
    })),
    |bytes: &[u8]| -> Corpus {
        LazyLock::force(&STARTED);
        match holds(Unstructured::new(bytes)) {
            Ok(holds) => assert!(holds),
            Err(_) => return Corpus::Reject,
        }
        Corpus::Keep
    }
);

fn holds(mut data: Unstructured<'_>) -> Result<bool> {
    Ok(match SUBJECT.as_str() {
        "graphemes" => {
            let codes = list(&mut data, 8, |data| data.int_in_range(0x1f300..=0x1f9ff))?;
            let text: String = codes.into_iter().filter_map(char::from_u32).collect();
            graphemes(&text) == from_the_end(&text)
        }
        "deflate" => {
            let (len, level) = (data.int_in_range(1..=100_000)?, data.int_in_range(0..=10)?);
            let pattern = [vec![data.arbitrary()?], list(&mut data, 7, u8::arbitrary)?].concat();
            deflate(&pattern, len, level)
        }
        "big_to_float" => {
            let n = data.arbitrary()?;
            big_to_float(n) == by_way_of_text(n)
        }
        "range_map" => {
            let inserts = list(&mut data, 8, |data| {
                Ok((
                    data.int_in_range(0..=19)?,
                    data.int_in_range(1..=8)?,
                    data.int_in_range(0..=2)?,
                ))
            })?;
            range_map(&inserts) == range_map(&inserts.repeat(2))
        }
        "cheapest_paths" => {
            let k = data.int_in_range(1..=8)?;
            let mut edges = list(&mut data, 20, |data| {
                Ok((
                    data.int_in_range(0..=4)?,
                    data.int_in_range(0..=4)?,
                    data.int_in_range(1..=3)?,
                ))
            })?;
            edges.retain(|(from, to, _)| from != to);
            edges.sort_by_key(|&(from, to, _)| (from, to));
            edges.dedup_by_key(|&mut (from, to, _)| (from, to));
            cheapest_paths(&edges, k) == cheapest_paths(&paths::reversed(edges), k)
        }
        "nested_bytes" => {
            nested_bytes(data.take_rest());
            true
        }
        "wide_constant" => {
            let (a, b) = data.arbitrary()?;
            wide_constant(a, b) == wide_constant(b, a)
        }
        "keywords" => {
            let query = <&str>::arbitrary_take_rest(data)?;
            keywords(query) == keywords(&query.replace(' ', "  "))
        }
        "sparse_precondition" => {
            let keys = list(&mut data, 24, |data| data.int_in_range(0..=999))?;
            let reversed = Vec::from_iter(keys.iter().copied().rev());
            !is_index(&keys) || sparse_precondition(&keys) == sparse_precondition(&reversed)
        }
        "narrow_peak" => {
            let (x, y): (i64, i64) = data.arbitrary()?;
            let [x, y] = [x, y].map(|n| n as f64 / i64::MAX as f64 * 1e3);
            (narrow_peak(x, y) - narrow_peak(y, x)).abs() <= 1e-3
        }
        other => unreachable!("no subject is named {other}"),
    })
}

/// Items for as long as there are bytes, and no more than `most`.
fn list<'a, T>(
    data: &mut Unstructured<'a>,
    most: usize,
    item: impl Fn(&mut Unstructured<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    std::iter::from_fn(|| (!data.is_empty()).then(|| item(data))).take(most).collect()
}
