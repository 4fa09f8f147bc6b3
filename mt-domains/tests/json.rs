//! Pointers into documents, and the generator of those.

#![cfg(feature = "json")]

use mt_core::prelude::*;
use mt_domains::json::{Json, remove, set};
use serde_json::{Value, json};

fn changed(transform: Transform<Json>, value: Value) -> Value {
    from_fn(|rng| transform.apply(Json(value.clone()), rng)).samples(1).next().unwrap().0
}

#[test]
fn a_pointer_reaches_items_escaped_keys_and_missing_fields() {
    assert_eq!(
        changed(set("/*/a~1b", just(1)), json!([{}, {"a/b": 0}, 7])),
        json!([{"a/b": 1}, {"a/b": 1}, 7])
    );
    assert_eq!(changed(set("/x/y", just(1)), json!({})), json!({}));
    assert_eq!(changed(remove("/list/1"), json!({"list": [1, 2, 3]})), json!({"list": [1, 3]}));
    assert_eq!(Json(json!([])).items("/*/items"), []);
}

#[test]
#[should_panic = "there is no array at `/*/itmes` in [{\"items\":[1]}]"]
fn a_misspelt_pointer_gives_no_empty_set() {
    Json(json!([{"items": [1]}])).items("/*/itmes");
}

#[test]
fn each_pointer_names_a_place_of_the_original() {
    let rest = Json(json!(["id", "time", {"at": 1, "n": 2}])).without(&["/0", "/1", "/2/at"]);
    assert_eq!(rest.0, json!([{"n": 2}]));
}

fn has_a_true(value: &Value) -> bool {
    value.to_string().contains("true")
}

#[test]
fn a_drawn_document_shrinks_to_the_part_that_matters() {
    for seed in 0..10 {
        let outcome = Check::property(any(), |it: Json| has_a_true(&it), |has| !has)
            .run_with(Settings::new().seed(seed));
        assert_eq!(outcome.source(), Some("true"));
    }
}

#[metamorphic(input = none(), sources = [json!({"a": [1, -2.5, "b"], "c": {"d": true}})], property = |has| !has, should_fail)]
fn listed(value: &Value) -> bool {
    has_a_true(value)
}

#[test]
fn so_does_a_listed_one() {
    let outcome = mt_core::registry::iter().next().unwrap().run();
    assert_eq!(outcome.reduced_source(), Some("Bool(true)"));
}
