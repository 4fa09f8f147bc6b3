//! The debug information of a module: lines of the source, and the layout of Rust's types.
//!
//! It serves reports only, so what cannot be read is simply missing.

use std::path::{Path, PathBuf};

use super::module::Module;
use super::tokens::{Token, Tokens, unescape};

/// One node, such as `!DILocation(line: 3, scope: !7)` or `!{!1, !2}`.
#[derive(Clone, Copy)]
pub(crate) struct Metadata<'a> {
    module: &'a Module,
    number: u32,
}

impl<'a> Metadata<'a> {
    pub fn new(module: &'a Module, number: u32) -> Self {
        Self { module, number }
    }

    /// What follows `key:`.
    fn field(self, key: &str) -> Option<Tokens<'a>> {
        let mut tokens = self.module.metadata_tokens(self.number)?;
        while tokens.next != Token::End {
            if tokens.take() == Token::Word(key) && tokens.skip_mark(b':') {
                return Some(tokens);
            }
        }
        None
    }

    fn named_by(self, token: Token<'_>) -> Option<Self> {
        let Token::Metadata(number) = token else { return None };
        Some(Self { number: number.parse().ok()?, ..self })
    }

    pub fn node(self, key: &str) -> Option<Self> {
        self.named_by(self.field(key)?.next)
    }

    /// The nodes of the list that a field names.
    pub fn nodes(self, key: &str) -> Vec<Self> {
        let mut tokens = self.node(key).and_then(|list| self.module.metadata_tokens(list.number));
        let all =
            std::iter::from_fn(|| Some(tokens.as_mut()?.take()).filter(|it| *it != Token::End));
        all.filter_map(|token| self.named_by(token)).collect()
    }

    pub fn word(self, key: &str) -> Option<&'a str> {
        self.field(key)?.word().ok()
    }

    pub fn text(self, key: &str) -> Option<String> {
        let Token::Text(text) = self.field(key)?.next else { return None };
        String::from_utf8(unescape(text)).ok()
    }

    /// It may come after its type.
    pub fn number(self, key: &str) -> Option<i128> {
        let mut tokens = self.field(key)?;
        tokens.number().or_else(|_| tokens.word().and_then(|_| tokens.number())).ok()
    }

    /// A size or an offset, which is given in bits, and left out if it is 0.
    pub fn bytes(self, key: &str) -> usize {
        self.number(key).and_then(|bits| (bits / 8).try_into().ok()).unwrap_or(0)
    }

    /// Of a scope.
    pub fn file(self) -> Option<PathBuf> {
        let file = self.node("file")?;
        Some(Path::new(&file.text("directory")?).join(file.text("filename")?))
    }

    /// Of a location: its file and line, and then those of each call that it was inlined into.
    pub fn lines(self) -> impl Iterator<Item = Option<(PathBuf, usize)>> {
        std::iter::successors(Some(self), |location| location.node("inlinedAt")).map(|location| {
            let line = location.number("line")?.try_into().ok().filter(|&line| line > 0)?;
            Some((location.node("scope")?.file()?, line))
        })
    }
}
