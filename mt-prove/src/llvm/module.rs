//! The IR of one crate, with an index of its definitions.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::tokens::{Token, Tokens};
use crate::unknown::{Result, Unknown, unsupported};

/// What may stand before the type of a definition, and changes nothing about what it does.
pub(super) const LINKAGE: &[&str] = &[
    "private",
    "internal",
    "hidden",
    "protected",
    "dso_local",
    "unnamed_addr",
    "local_unnamed_addr",
];

pub(crate) struct Module {
    text: String,
    /// Where the text of each function and variable is.
    definitions: FxHashMap<Box<str>, Range<usize>>,
    types: FxHashMap<Box<str>, Range<usize>>,
    metadata: FxHashMap<u32, Range<usize>>,
}

impl Module {
    pub(super) fn new(text: String) -> Result<Self> {
        let (mut definitions, mut types, mut metadata) =
            <(FxHashMap<_, _>, FxHashMap<_, _>, FxHashMap<_, _>)>::default();
        let (mut start, mut has_usual_layout) = (0, false);
        while start < text.len() {
            let rest = &text[start..];
            let len = match rest.starts_with("define ") {
                true => rest
                    .split('\n')
                    .take_while(|&line| line != "}")
                    .map(|line| line.len() + 1)
                    .sum(),
                false => rest.find('\n').unwrap_or(rest.len()),
            };
            let range = start..text.len().min(start + len);
            let item = &text[range.clone()];
            match Tokens::new(item).next {
                Token::Metadata(number) => {
                    metadata.extend(number.parse().ok().map(|number| (number, range)))
                }
                Token::Local(name) => _ = types.insert(name.into(), range),
                Token::Global(name) if !is_declaration(item) => {
                    _ = definitions.insert(name.into(), range)
                }
                Token::Word("define") => {
                    definitions.extend(function_name(item).map(|name| (name.into(), range)))
                }
                Token::Word("target") => {
                    let layout = item.strip_prefix("target datalayout = ").map(Tokens::new);
                    has_usual_layout |= layout.is_some_and(
                        |it| matches!(it.next, Token::Text(text) if is_usual_layout(text)),
                    );
                }
                _ => {}
            }
            start += len + 1;
        }
        if !has_usual_layout {
            return unsupported("a target that is not 64-bit and little-endian");
        }
        Ok(Self { text, definitions, types, metadata })
    }

    /// The name as this module holds it, and the text.
    pub(super) fn definition(&self, name: &str) -> Option<(&str, &str)> {
        let (name, range) = self.definitions.get_key_value(name)?;
        Some((name, &self.text[range.clone()]))
    }

    pub(super) fn definitions(&self) -> impl Iterator<Item = (&str, &str)> {
        self.definitions.iter().map(|(name, range)| (&**name, &self.text[range.clone()]))
    }

    pub(super) fn named_type(&self, name: &str) -> Result<Tokens<'_>> {
        let range = self
            .types
            .get(name)
            .ok_or_else(|| Unknown::unsupported(format!("the type `{name}`")))?;
        let mut tokens = after_name(&self.text[range.clone()]);
        tokens.keyword("type").map(|()| tokens)
    }

    pub(super) fn metadata_tokens(&self, number: u32) -> Option<Tokens<'_>> {
        Some(after_name(&self.text[self.metadata.get(&number)?.clone()]))
    }
}

/// What follows `name =`.
pub(super) fn after_name(line: &str) -> Tokens<'_> {
    let mut tokens = Tokens::new(line);
    tokens.take();
    tokens.take();
    tokens
}

fn is_declaration(variable: &str) -> bool {
    matches!(after_name(variable).next, Token::Word("external" | "extern_weak"))
}

/// Whether other crates can name it.
pub(super) fn is_exported(definition: &str) -> bool {
    let mut tokens = Tokens::new(definition);
    let linkage =
        if tokens.skip_word("define") { tokens.next } else { after_name(definition).next };
    !matches!(linkage, Token::Word("private" | "internal"))
}

fn function_name(definition: &str) -> Option<&str> {
    let mut tokens = Tokens::new(definition);
    loop {
        match tokens.take() {
            Token::Global(name) => return Some(name),
            Token::End => return None,
            _ => {}
        }
    }
}

/// Whether a target with this `datalayout` lays types out as the parser of types assumes.
fn is_usual_layout(layout: &str) -> bool {
    let has = |wanted| layout.split('-').any(|part| part == wanted);
    let sets_pointers = layout.split('-').any(|part| part.starts_with("p:") && part != "p:64:64");
    has("e") && has("i64:64") && has("i128:128") && !sets_pointers
}
