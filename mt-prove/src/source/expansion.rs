//! Which names a macro may define, judged without expanding it.

use super::items::{Crate, Expansion, Namespace, Reach};
use super::spelling::Words;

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
            _ => self.may_write(krate, |words| words.has(name) && words.has_any(keywords)),
        }
    }

    /// Whether it may bring a trait into scope.
    pub fn may_import(&self, krate: &Crate) -> bool {
        self.may_write(krate, |words| words.has_any("use trait"))
    }

    /// Whether it is seen to write all of `wanted`. What a foreign macro writes cannot be seen.
    pub fn mentions(&self, krate: &Crate, wanted: &[&str]) -> bool {
        let Reach::Call(words) = &self.reach else { return false };
        let expanded = words.expanded(&krate.macros);
        wanted.iter().all(|&word| expanded.as_ref().unwrap_or(words).has(word))
    }

    /// Whether it may write all of `wanted`.
    pub fn may_mention(&self, krate: &Crate, wanted: &[&str]) -> bool {
        self.may_write(krate, |words| wanted.iter().all(|&word| words.has(word)))
    }

    fn may_write(&self, krate: &Crate, test: impl Fn(&Words) -> bool) -> bool {
        match &self.reach {
            Reach::Call(words) => words.expanded(&krate.macros).is_none_or(|words| test(&words)),
            Reach::Attribute => false,
            Reach::Anything => true,
        }
    }
}
