//! Which names a macro may define, judged without expanding it.

use std::collections::HashSet;

use proc_macro2::{TokenStream, TokenTree};

use super::items::{Crate, Namespace, name_of};
use crate::unknown::Unknown;
use crate::words::is_among;

/// The standard macros that define no name that is not among their arguments.
const HARMLESS: &str = "assert assert_eq assert_ne cfg compile_error concat debug_assert \
    debug_assert_eq debug_assert_ne eprintln format format_args line matches panic print println \
    stringify thread_local todo unimplemented unreachable vec write writeln";

/// Keywords that a `!` can follow without being the name of a macro.
const BEFORE_NOT: &str = "break else if impl in match return while";

/// A place where items may come from that are not written out.
pub(super) struct Expansion {
    pub reach: Reach,
    pub doubt: Unknown,
}

pub(super) enum Reach {
    /// A macro's call. If it is one of the crate's own, its items are made of known words.
    Call(Words),
    /// A derive or an attribute. It is trusted not to redefine a name of the prelude.
    Attribute,
    /// A module whose text cannot be read.
    Anything,
}

/// The identifiers in some tokens.
#[derive(Clone, Default)]
pub(super) struct Words {
    all: HashSet<String>,
    called: HashSet<String>,
    has_glob: bool,
}

impl Words {
    pub fn of_call(call: &syn::Macro) -> Self {
        let mut words = Self::default();
        words.add(quote::ToTokens::to_token_stream(call));
        words
    }

    pub fn add(&mut self, tokens: TokenStream) {
        let mut previous: Option<TokenTree> = None;
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            match (&previous, &token) {
                (_, TokenTree::Group(group)) => self.add(group.stream()),
                (_, TokenTree::Ident(ident)) => drop(self.all.insert(name_of(ident))),
                (Some(TokenTree::Ident(name)), TokenTree::Punct(punct))
                    if punct.as_char() == '!'
                        && matches!(tokens.peek(), Some(TokenTree::Group(_)))
                        && !is_among(&name.to_string(), BEFORE_NOT) =>
                {
                    self.called.insert(name_of(name));
                }
                (_, TokenTree::Punct(punct)) => self.has_glob |= punct.as_char() == '*',
                _ => {}
            }
            previous = Some(token);
        }
    }

    fn has_any(&self, words: &str) -> bool {
        words.split_whitespace().any(|word| self.all.contains(word))
    }

    /// With the words of the macros that it calls. `None` if one of those is not the crate's own.
    fn expanded(&self, krate: &Crate) -> Option<Self> {
        let mut words = self.clone();
        let mut pending: Vec<&String> = self.called.iter().collect();
        while let Some(name) = pending.pop() {
            match krate.macros.get(name) {
                Some(more) => {
                    words.all.extend(more.all.iter().cloned());
                    words.has_glob |= more.has_glob;
                    pending
                        .extend(more.called.iter().filter(|&it| words.called.insert(it.clone())));
                }
                None if is_among(name, HARMLESS) => {}
                None => return None,
            }
        }
        let brings_more = words.has_any("mod") || (words.has_glob && words.has_any("use"));
        (!brings_more).then_some(words)
    }
}

impl Expansion {
    /// Whether it may define `name`. `is_globbed` says that a glob import has that name too.
    pub fn may_define(&self, krate: &Crate, name: &str, of: Namespace, is_globbed: bool) -> bool {
        let keywords = match of {
            Namespace::Type => "struct enum union type trait use extern",
            Namespace::Value => "fn const static struct use",
            Namespace::Pattern => "const static struct use",
            Namespace::Macro => "macro_rules use",
        };
        match self.reach {
            Reach::Attribute => is_globbed,
            _ => self.may_write(krate, |words| words.all.contains(name) && words.has_any(keywords)),
        }
    }

    /// Whether it may bring a trait into scope.
    pub fn may_import(&self, krate: &Crate) -> bool {
        self.may_write(krate, |words| words.has_any("use trait"))
    }

    /// Whether it is seen to write all of `wanted`. What a foreign macro writes cannot be seen.
    pub fn mentions(&self, krate: &Crate, wanted: &[&str]) -> bool {
        let Reach::Call(words) = &self.reach else { return false };
        let expanded = words.expanded(krate);
        wanted.iter().all(|&word| expanded.as_ref().unwrap_or(words).all.contains(word))
    }

    /// Whether it may write all of `wanted`.
    pub fn may_mention(&self, krate: &Crate, wanted: &[&str]) -> bool {
        self.may_write(krate, |words| wanted.iter().all(|&word| words.all.contains(word)))
    }

    fn may_write(&self, krate: &Crate, test: impl Fn(&Words) -> bool) -> bool {
        match &self.reach {
            Reach::Call(words) => words.expanded(krate).is_none_or(|words| test(&words)),
            Reach::Attribute => false,
            Reach::Anything => true,
        }
    }
}
