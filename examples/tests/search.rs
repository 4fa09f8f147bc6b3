//! Search, on the tantivy engine: nobody knows the right results, but related queries have related
//! results.
//!
//! The index is a `fixture`: built once for each relation, and lent to every call. The fault is in
//! our own filters, not in the engine. Run with `--features tantivy`.

#![cfg(feature = "tantivy")]

use std::collections::BTreeSet;

use mt_core::prelude::*;
use tantivy::collector::DocSetCollector;
use tantivy::query::QueryParser;
use tantivy::schema::{FAST, INDEXED, STORED, STRING, Schema, TEXT, Value};
use tantivy::{Index, Searcher, TantivyDocument, doc};

/// Site, year and title.
const PAGES: [(&str, u64, &str); 8] = [
    ("blog", 2018, "Fast search in Rust"),
    ("blog", 2020, "Testing a search engine"),
    ("blog", 2023, "Rust, Rust and more Rust"),
    ("news", 2019, "A fast engine"),
    ("news", 2021, "Search is testing our patience"),
    ("wiki", 2017, "Testing in Rust"),
    ("wiki", 2020, "Fast testing"),
    ("wiki", 2024, "A search engine in Rust"),
];
const ABSENT: &str = "unicorn";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Age {
    Any,
    Old,
    New,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Hit {
    site: String,
    title: String,
}

/// Terms that must all match, and no filter.
fn queries() -> impl Generator<Value = (Vec<String>, Age)> {
    let word = one_of(["rust", "search", "testing", "fast", "engine"]).map(String::from);
    (vecs(word, 1..=3), just(Age::Any))
}

#[metamorphic(name = filtered, fixture(engine = Engine::new()), input = queries(), cases = 100,
    transform = (identity(), redraw(one_of([Age::Old, Age::New]))), relation = subset())]
#[metamorphic(name = old_and_new, fixture(engine = Engine::new()), input = queries(), cases = 100,
    transform = [|q, _| (q, Age::Old), |q, _| (q, Age::New)], relation = partition())]
#[metamorphic(name = or_absent, fixture(engine = Engine::new()), input = queries(), cases = 100,
    transform = |q, age| (vec![format!("({}) OR {ABSENT}", q.join(" AND "))], age))]
#[metamorphic(name = and_absent, fixture(engine = Engine::new()), input = queries(), cases = 100,
    transform = (include(just(ABSENT.into())), identity()), relation = |_, hits| hits.is_empty())]
#[metamorphic(name = any_order, fixture(engine = Engine::new()), input = queries(), cases = 100,
    transform = (permute(), identity()))]
#[metamorphic(name = narrowed, fixture(engine = Engine::new()), input = queries(), cases = 100,
    given(hit = |_, _, #[output] hits| { assume(!hits.is_empty()); one_of(hits) }),
    transform = [
        |q, age| ([q, vec![format!("site:{}", hit.site)]].concat(), age),
        |q, age| ([q, vec![format!("title:\"{}\"", hit.title)]].concat(), age),
    ],
    relation = |_, by_site, by_title| by_site.contains(&hit) && by_title.contains(&hit))]
fn search(engine: &Engine, terms: &[String], age: Age) -> BTreeSet<Hit> {
    engine.find(terms, age, "year:>=2020")
}

/// The pages of 2020 are neither old nor new. Each filter alone still gives a plausible subset.
#[metamorphic(name = old_and_new, fixture(engine = Engine::new()), input = queries(), should_fail,
    transform = [|q, _| (q, Age::Old), |q, _| (q, Age::New)], relation = partition())]
fn faulty_search(engine: &Engine, terms: &[String], age: Age) -> BTreeSet<Hit> {
    engine.find(terms, age, "year:>2020")
}

struct Engine {
    parser: QueryParser,
    searcher: Searcher,
}

impl Engine {
    fn new() -> Self {
        let mut schema = Schema::builder();
        let site = schema.add_text_field("site", STRING | STORED);
        let year = schema.add_u64_field("year", INDEXED | FAST);
        let title = schema.add_text_field("title", TEXT | STORED);
        let index = Index::create_in_ram(schema.build());
        let mut writer = index.writer_with_num_threads(1, 15_000_000).unwrap();
        for page in PAGES {
            writer.add_document(doc!(site => page.0, year => page.1, title => page.2)).unwrap();
        }
        writer.commit().unwrap();
        let searcher = index.reader().unwrap().searcher();
        Self { parser: QueryParser::for_index(&index, vec![title]), searcher }
    }

    fn find(&self, terms: &[String], age: Age, new: &str) -> BTreeSet<Hit> {
        let filter = match age {
            Age::Any => None,
            Age::Old => Some("year:<2020"),
            Age::New => Some(new),
        };
        let clauses = terms.iter().map(String::as_str).chain(filter);
        let text: String = clauses.map(|clause| format!("+({clause}) ")).collect();
        let query = self.parser.parse_query(&text).unwrap();
        let found = self.searcher.search(&query, &DocSetCollector).unwrap();
        found.into_iter().map(|address| self.hit(self.searcher.doc(address).unwrap())).collect()
    }

    fn hit(&self, page: TantivyDocument) -> Hit {
        let [site, title] = ["site", "title"].map(|name| {
            let field = self.searcher.schema().get_field(name).unwrap();
            page.get_first(field).and_then(|value| value.as_str()).unwrap().to_owned()
        });
        Hit { site, title }
    }
}
