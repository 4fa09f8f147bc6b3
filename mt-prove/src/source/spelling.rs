//! The words in tokens that cannot be parsed, such as those of a macro.

use std::collections::{HashMap, HashSet};

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;

use crate::words::is_among;

/// The standard macros that define no name that is not among their arguments.
const HARMLESS: &str = "assert assert_eq assert_ne cfg compile_error concat debug_assert \
    debug_assert_eq debug_assert_ne eprintln format format_args line matches panic print println \
    stringify thread_local todo unimplemented unreachable vec write writeln";

/// Keywords that a `!` can follow without being the name of a macro.
const BEFORE_NOT: &str = "break else if impl in match return while";

/// The identifiers in some tokens.
#[derive(Clone, Default)]
pub(super) struct Words {
    all: HashSet<String>,
    called: HashSet<String>,
    has_glob: bool,
}

impl Words {
    pub fn of(syntax: &impl ToTokens) -> Self {
        let mut words = Self::default();
        words.add(syntax.to_token_stream());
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

    pub fn has(&self, word: &str) -> bool {
        self.all.contains(word)
    }

    pub fn has_any(&self, words: &str) -> bool {
        words.split_whitespace().any(|word| self.has(word))
    }

    /// With the words of the macros that it calls. `None` if one of those is not the crate's own.
    pub fn expanded(&self, macros: &HashMap<String, Self>) -> Option<Self> {
        let mut words = self.clone();
        let mut pending: Vec<&String> = self.called.iter().collect();
        while let Some(name) = pending.pop() {
            match macros.get(name) {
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

/// `r#type` and `type` are one name.
pub(crate) fn name_of(ident: &syn::Ident) -> String {
    syn::ext::IdentExt::unraw(ident).to_string()
}
