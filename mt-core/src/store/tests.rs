//! Properties of the two stored formats, over random recipes and random damage.

use std::collections::BTreeMap;

use super::{CaseStore, Target, case_file, token};
use crate::choices::{Recipe, Rng, Stream, Supply};
use crate::execute::Trace;
use crate::prelude::*;
use crate::source::Token;

/// Recipes with every kind of choice that a generator makes, and their values' text.
fn recipes() -> impl Iterator<Item = (Recipe, Trace)> {
    type Varied = (i128, u128, Vec<Option<char>>, BTreeMap<String, (bool, f32)>, ());
    let generator = (any::<Varied>(), all_floats::<f64>(), permutations(4));
    (0..500).map(move |number| {
        let (mut rng, mut trace) = (Rng::new(), Trace::default());
        rng.start(&Stream::new(number, 0, 1), 0);
        rng.record(None);
        trace.call(0).arguments = vec![format!("{:?}", rng.draw(&generator))];
        (
            Recipe {
                supply: [Supply::Listed(number as usize), Supply::Drawn, Supply::Content]
                    [number as usize % 3],
                choices: rng.finish(),
            },
            trace,
        )
    })
}

fn token_of(recipe: &Recipe, trace: &Trace) -> String {
    token::encode("a", recipe, trace)
}

fn is_same(a: &Recipe, b: &Recipe) -> bool {
    a.supply == b.supply && a.choices.fingerprint() == b.choices.fingerprint()
}

/// Copies of `text` with one byte changed, inserted or removed.
fn damaged(text: &str, seed: u64) -> impl Iterator<Item = Vec<u8>> {
    let text = text.as_bytes().to_vec();
    let edits = (
        0..text.len(),
        0..=1usize,
        vecs(weighted([(1, any().boxed()), (3, one_of(*b"[]()<>#@-.9e \n:LJ_").boxed())]), 0..=1),
    );
    edits.samples(seed).take(30).map(move |(at, removed, inserted)| {
        [&text[..at], &inserted, &text[at + removed..]].concat()
    })
}

#[test]
fn a_token_gives_back_its_recipe_and_needs_no_quotes() {
    for (recipe, trace) in recipes() {
        let text = token_of(&recipe, &trace);
        assert!(text.chars().all(|c| c.is_ascii_alphanumeric() || ":_-.".contains(c)), "{text}");
        let token = token::decode("a", &text).unwrap().unwrap();
        assert!(is_same(&token.recipe, &recipe), "{text}");
        assert_eq!(token.source, recipe.listed().and(trace.source_digest()));
        assert_eq!(token::decode("b", &text), Ok(None));
    }
}

#[test]
fn a_damaged_token_is_refused() {
    for (seed, (recipe, trace)) in (0..100).zip(recipes()) {
        let text = token_of(&recipe, &trace);
        for bytes in damaged(&text, seed).filter(|bytes| bytes != text.as_bytes()) {
            let damaged = String::from_utf8_lossy(&bytes);
            assert!(token::decode("a", &damaged).is_err(), "{text} became {damaged}");
        }
    }
    assert!(token::decode("a", "2:anything").unwrap_err().contains("has format 2"));
}

#[test]
fn a_saved_file_gives_back_its_recipe_however_an_editor_stored_it() {
    for (recipe, trace) in recipes() {
        let text = case_file::write("test", &recipe, &trace, None);
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let forms =
            [text.clone(), text.replace('\n', " \r\n"), format!("\u{feff}\n{}", text.trim_end())];
        for bytes in forms.map(String::into_bytes).into_iter().chain([utf16]) {
            let read = case_file::read("", &bytes).unwrap();
            assert!(
                is_same(&read.recipe, &recipe) && Some(read.source) == trace.source(),
                "{text}"
            );
        }
    }
}

#[test]
fn a_file_cut_short_is_never_taken_for_a_case() {
    for (recipe, trace) in recipes().filter(|(recipe, _)| recipe.to_string().len() < 300).take(20) {
        let text = case_file::write("test", &recipe, &trace, None);
        assert!(
            (0..text.trim_end().len())
                .all(|len| case_file::read("", &text.as_bytes()[..len]).is_err())
        );
    }
}

#[test]
fn whatever_a_damaged_file_holds_plays_back_within_the_generator_s_bounds() {
    let generator = (vecs(3..9, 1..4), permutations(3), -1.0..1.0);
    let mut played = 0;
    for (seed, (recipe, trace)) in (0..).zip(recipes()) {
        for read in damaged(&case_file::write("test", &recipe, &trace, None), seed)
            .flat_map(|bytes| case_file::read("", &bytes))
        {
            let mut rng = Rng::new();
            rng.record(Some(read.recipe.choices));
            let (xs, mut order, x) = rng.draw(&generator);
            order.sort_unstable();
            assert!(
                (1..4).contains(&xs.len())
                    && xs.iter().all(|n| (3..9).contains(n))
                    && order == [0, 1, 2]
                    && (-1.0..1.0).contains(&x)
            );
            played += 1;
        }
    }
    assert!(played > 1000);
}

#[test]
fn no_text_asks_for_more_memory_or_stack_than_its_length() {
    let refused = [
        "(".repeat(100_000),
        "<18446744073709551615>".into(),
        "<0 0>".into(),
        "#99999999999999999999".into(),
        "[0)".into(),
    ];
    assert!(refused.iter().all(|text| text.parse::<Recipe>().is_err()));
}

#[test]
fn two_listed_sources_that_reduce_alike_each_keep_a_file() {
    let folder = std::env::temp_dir().join(format!("mt-store-{}", std::process::id()));
    let target = Target { package: "shop".into(), folder: folder.clone(), kind: "lib", name: None };
    let (store, (recipe, trace)) = (CaseStore::new(&target, "test"), recipes().next().unwrap());
    let is_new = ["aaaa", "bbbb", "aaaa"].map(|digest| {
        let listed = Token { recipe: recipe.clone(), source: Some(digest.into()) };
        store.save(&recipe, &trace, Some(&listed)).unwrap().1
    });
    std::fs::remove_dir_all(folder).unwrap();
    assert_eq!(is_new, [true, true, false]);
}
