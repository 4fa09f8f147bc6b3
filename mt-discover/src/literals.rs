//! The texts and numbers that a crate's docs and tests use with each type.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::Lit;

const MOST_TEXTS: usize = 40;
const MOST_NUMBERS: usize = 24;
const LONGEST_TEXT: usize = 120;

/// Smaller numbers are drawn often anyway.
const LEAST_NUMBER: i128 = 13;

/// The examples of the docs, and the functions of files with tests.
pub struct Literals(Vec<Snippet>);

#[derive(Default)]
struct Snippet {
    names: BTreeSet<String>,
    texts: Vec<String>,
    numbers: Vec<i128>,
}

impl Literals {
    pub fn new(docs: &[String], files: &[String]) -> Self {
        let examples = docs.iter().flat_map(|docs| docs.split("```").skip(1).step_by(2));
        let mut snippets = Vec::from_iter(examples.filter_map(|code| code.parse().ok()));
        for file in files.iter().filter(|file| file.contains("#[test]")) {
            tests(file.parse().unwrap_or_default(), &mut snippets);
        }
        Self(snippets.into_iter().map(Snippet::of).collect())
    }

    /// Those that stand near the type's name, or all if none does.
    pub fn near(&self, name: &str) -> (Vec<String>, Vec<i128>) {
        let is_named = self.0.iter().any(|it| it.names.contains(name));
        let near = || self.0.iter().filter(|it| !is_named || it.names.contains(name));
        let texts = BTreeSet::from_iter(near().flat_map(|it| &it.texts).map(|it| (it.len(), it)));
        let numbers = BTreeSet::from_iter(near().flat_map(|it| &it.numbers).copied());
        let texts = texts.into_iter().map(|(_, text)| text.clone()).collect();
        (spread(texts, MOST_TEXTS), spread(Vec::from_iter(numbers), MOST_NUMBERS))
    }
}

/// At most so many of the items, at even distances.
pub fn spread<T>(items: Vec<T>, most: usize) -> Vec<T> {
    let len = items.len();
    let kept = items.into_iter().enumerate().filter(|(place, _)| place * most % len < most);
    kept.map(|(_, item)| item).collect()
}

/// Adds the body of each test, in modules and macros too.
fn tests(tokens: TokenStream, bodies: &mut Vec<TokenStream>) {
    let mut is_marked = false;
    for token in tokens {
        let TokenTree::Group(group) = token else { continue };
        match group.delimiter() {
            Delimiter::Bracket => is_marked |= group.stream().to_string() == "test",
            Delimiter::Brace if std::mem::take(&mut is_marked) => bodies.push(group.stream()),
            _ => tests(group.stream(), bodies),
        }
    }
}

impl Snippet {
    fn of(tokens: TokenStream) -> Self {
        let (mut snippet, mut pending) = (Self::default(), Vec::from_iter(tokens));
        while let Some(token) = pending.pop() {
            match token {
                TokenTree::Group(group) => pending.extend(group.stream()),
                TokenTree::Ident(name) => drop(snippet.names.insert(name.to_string())),
                TokenTree::Literal(literal) => match Lit::new(literal) {
                    Lit::Str(text) => snippet.texts.push(text.value()),
                    Lit::ByteStr(text) => snippet.texts.extend(String::from_utf8(text.value())),
                    Lit::Int(number) => snippet.numbers.extend(number.base10_parse::<i128>()),
                    _ => {}
                },
                TokenTree::Punct(_) => {}
            }
        }
        snippet.texts.retain(|text| text.len() <= LONGEST_TEXT && !is_format_string(text));
        snippet.numbers.retain(|&number| number >= LEAST_NUMBER);
        snippet
    }
}

fn is_format_string(text: &str) -> bool {
    text.contains("{}") || text.contains("?}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_type_gets_the_literals_of_the_examples_and_tests_that_name_it() {
        let docs = ["Not \"this\".\n```\nDate::parse(\"2020-01-31\");\n```".to_owned()];
        let file = r#"fn helper() { Date::new(99) }
            mod tests { #[test] fn a() { Date::new(1999, 2); println!("{}") } #[test] fn b() { "12:00" } }"#;
        let literals = Literals::new(&docs, &[file.to_owned()]);
        assert_eq!(literals.near("Date"), (vec!["2020-01-31".into()], vec![1999]));
        assert_eq!(literals.near("Time").0, ["12:00", "2020-01-31"]);
    }

    #[test]
    fn a_long_list_is_thinned_evenly() {
        assert_eq!(spread(Vec::from_iter(0..9), 3), [0, 3, 6]);
        assert_eq!(spread(vec![1, 2], 3), [1, 2]);
    }
}
