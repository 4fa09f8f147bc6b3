//! Every new generator, transform and key that draws. What each draws is part of the stored formats.

#![cfg(test)]

use std::cell::OnceCell;

use mt_core::prelude::*;
use mt_domains::json::{Json, edit, permute_at, set};
use mt_domains::text::*;
use serde_json::{Value, json};

/// Is violated by the first case alone, so that nothing shrinks.
fn not_first() -> Relation<String> {
    let first = OnceCell::new();
    Relation::joint(move |source: &String, follow_ups: &[String]| {
        let case = format!("{source}{follow_ups:?}");
        *first.get_or_init(|| case.clone()) != case
    })
}

macro_rules! stored {
    ($name:ident($Input:ty), $($keys:tt)*) => {
        #[metamorphic(name = stored, relation = not_first(), $($keys)*)]
        fn $name(input: $Input) -> String {
            format!("{input:?}")
        }
    };
}

#[derive(Clone, Debug, PartialEq, Generate)]
enum Light {
    Red,
    #[generate(skip)]
    _Amber,
    Green(u8),
}

struct Stack(Vec<u8>);

#[mt_core::actions(input(push = 10..20))]
impl Stack {
    pub fn push(&mut self, item: u8) {
        self.0.push(item);
    }

    pub fn extend(&mut self, items: &[u8]) {
        self.0.extend(items);
    }

    pub fn pop(&mut self) -> Option<u8> {
        self.0.pop()
    }
}

fn step(height: &mut i32, rng: &mut Rng) -> i32 {
    *height += rng.draw(1..9);
    *height
}

stored!(skipped([Light; 6]), transform = identity());
stored!(actions([StackAction; 6]), transform = identity());
stored!(documents([Value; 6]), transform = identity());
stored!(distinct(Vec<u8>), input = unique(1..9, 5..8), transform = identity());
stored!(walked(Vec<i32>), input = walks(0, step, 4..8), transform = identity());
stored!(
    framed(Vec<u8>),
    input = frames((one_of([3, 5]), 1..4), |(length, least): (usize, u8)| vecs(least..99, length)),
    transform = identity()
);
stored!(
    matched(Vec<String>),
    input = vecs(matching("(ash|elm|[a-f]{2,5})+=[0-9]*;?"), 4),
    transform = identity()
);
stored!(
    text(String),
    input = just("Anna isn't 25, and it is not 300.\nThe ash\nis tall".to_owned()),
    transform = [
        typo(),
        contractions(),
        punctuation(),
        swap_names(),
        swap_numbers(),
        neutral_phrase(),
        permute_lines()
    ]
);
stored!(
    edited(Json),
    input = just(Json(json!({"trees": [1, 2, 3, 4]}))),
    transform = [
        set("/page", 10..99_u8),
        permute_at("/trees"),
        edit("/trees/*", Transform::new(|_, rng| rng.draw(10..99_u8).into()))
    ]
);

#[metamorphic(name = stored, input = 0..999, inverse = |half| 2 * half)]
fn halved(n: u32) -> u32 {
    n / 2
}

// These are saved by their content. `input` can make the reduced form of only the first.
#[metamorphic(name = stored, input = vecs(any(), ..), sources = [[7, 200, 9]], property = |sum| sum < 99)]
fn listed(xs: &[u8]) -> u32 {
    xs.iter().map(|&x| u32::from(x)).sum()
}

#[metamorphic(name = stored, input = strings("ab", ..), sources = ["an ash, an elm"], property = |commas| commas == 0)]
fn outside(text: &str) -> usize {
    text.matches(',').count()
}
