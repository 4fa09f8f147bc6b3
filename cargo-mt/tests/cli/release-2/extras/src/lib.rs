//! The optional features that the second release adds.

#![cfg(test)]

use std::process::Command;
use std::time::Duration;

use mt_core::prelude::*;
use mt_domains::commands::{Background, Output, run, start};
use mt_domains::data::{csv, csv_column, folder, json_lines, sample};
use mt_domains::json::{Json, edit, permute_at, remove, set};
use mt_domains::text::*;
use serde_json::{Value, json};

#[metamorphic(input = matching("[a-z]+=[0-9]{1,3}"), property = |value| value.is_some())]
fn value_of(setting: &str) -> Option<u16> {
    setting.split_once('=')?.1.parse().ok()
}

#[metamorphic(property = |text| !text.is_empty())]
fn print(document: &Value) -> String {
    document.to_string()
}

#[metamorphic(defaults, relation = equal(), input = just(Json::from(json!({"id": 1, "trees": ["ash", "elm", "oak"]}))))]
#[metamorphic(transform = set("/page", 1..9_u8))]
#[metamorphic(transform = remove("/id"))]
#[metamorphic(transform = permute_at("/trees"), relation = same_elements())]
#[metamorphic(transform = edit("/trees/*", Transform::new(|_, _| json!(0))), relation = disjoint())]
fn trees(request: &Json) -> Vec<Json> {
    request.items("/trees")
}

#[test]
fn a_document_loses_its_ids() {
    let answer = Json(json!({"at": 17, "items": [{"id": 1}]})).without(&["/at", "/items/*/id"]);
    assert_eq!(answer.to_string().replace(char::is_whitespace, ""), r#"{"items":[{}]}"#);
    assert!(answer.is_object());
}

#[metamorphic(defaults, relation = equal(), input = just("Anna is not 25.\nThe ash is.".to_owned()))]
#[metamorphic(transform = typo())]
#[metamorphic(transform = contractions())]
#[metamorphic(transform = punctuation())]
#[metamorphic(transform = swap_names())]
#[metamorphic(transform = swap_numbers())]
#[metamorphic(transform = neutral_phrase())]
#[metamorphic(transform = permute_lines())]
fn lines(text: &str) -> usize {
    text.lines().count()
}

#[metamorphic(input = 1.0..9.0, transform = scale(2.0), relation = cosine(0.99))]
#[metamorphic(input = 1.0..9.0, transform = negate(), relation = cosine(0.5), should_fail)]
fn embed(x: f32) -> Vec<f32> {
    vec![x, x]
}

#[metamorphic(input = 0..99, transform = shift(1), relation = top_overlap(3, 2))]
#[metamorphic(input = 0..99, transform = shift(2), relation = top_overlap(3, 2), should_fail)]
fn next(n: u32) -> Vec<u32> {
    (n..n + 9).collect()
}

#[metamorphic(defaults, input = none(), property = |is_known| is_known)]
#[metamorphic(name = column, sources = csv_column("rows/trees.csv", "word"))]
#[metamorphic(name = files, sources = folder("rows/notes"))]
#[metamorphic(name = rows, sources = csv::<(String, u8)>("rows/trees.csv").into_iter().map(|row| row.map(|it| it.0)))]
#[metamorphic(name = sampled, sources = sample(json_lines::<Json>("rows/trees.jsonl"), 1, 7)
    .into_iter().map(|row| row.map(|it| it.to_string())))]
fn names_a_tree(text: &str) -> bool {
    text.contains("ash") || text.contains("elm")
}

#[test]
fn a_command_runs_to_its_end_or_in_the_background() {
    let sorted = run(&mut Command::new("sort"), "b\na\n", Duration::from_secs(60)).unwrap();
    assert_eq!(sorted.lines(), ["a", "b"]);
    let Output { status, stdout, stderr, .. } = sorted;
    assert_eq!((status, stdout.len(), stderr.len()), (Some(0), 4, 0));

    let mut server: Background = start(Command::new("sleep").arg("600")).unwrap();
    assert_eq!(server.child().try_wait().unwrap(), None);
}
