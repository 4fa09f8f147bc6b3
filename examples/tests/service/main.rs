//! A web service over SQLite, on loopback: nobody lists the right entries, but related queries have
//! related answers.
//!
//! It is live. Answers carry ids and times, one request in a hundred fails, and another client
//! writes meanwhile. Run with `--features service`.

#![cfg(feature = "service")]

mod client;
mod server;

use client::{Filter, Query, Result};
use mt_core::prelude::*;
use mt_domains::json::Json;
use server::{Bug, Glossary};

#[metamorphic(defaults, fixture(glossary = Glossary::start(None)), retry = 3, skip_errors, cases = 200,
    observe = |answer| answer.without(&["/*/items/*/id", "/*/items/*/added"]).items("/*/items"))]
#[metamorphic(name = filtered, concurrency = 4, relation = subset(),
    transform = |query| Query { filter: Some(Filter::Nouns), ..query })]
#[metamorphic(name = split, concurrency = 4, relation = partition(),
    transforms = |query| [Filter::Nouns, Filter::Others].map(|it| Query { filter: Some(it), ..query.clone() }))]
#[metamorphic(name = paged, concurrency = 4, given(page = 30..100), transform = |query| Query { page, ..query })]
#[metamorphic(name = undone, follow_up = |query| glossary.add_and_delete(&query.text).and_then(|()| search(glossary, &query)))]
fn search(glossary: &Glossary, query: &Query) -> Result<Json> {
    glossary.pages(query)
}

/// Each relation has a server with the bug that it is to catch.
#[metamorphic(defaults, retry = 3, skip_errors, cases = 200, should_fail,
    observe = |answer| answer.without(&["/*/items/*/id", "/*/items/*/added"]).items("/*/items"))]
#[metamorphic(name = split, fixture(glossary = Glossary::start(Some(Bug::LosesNulls))), concurrency = 4, relation = partition(),
    transforms = |query| [Filter::Nouns, Filter::Others].map(|it| Query { filter: Some(it), ..query.clone() }))]
#[metamorphic(name = paged, fixture(glossary = Glossary::start(Some(Bug::SkipsTies))), concurrency = 4,
    given(page = 30..100), transform = |query| Query { page, ..query })]
#[metamorphic(name = undone, fixture(glossary = Glossary::start(Some(Bug::FindsDeleted))),
    follow_up = |query| glossary.add_and_delete(&query.text).and_then(|()| search(glossary, &query)))]
fn faulty_search(glossary: &Glossary, query: &Query) -> Result<Json> {
    search(glossary, query)
}
