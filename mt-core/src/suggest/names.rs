//! The names that printed code may use without meeting the user's own.

use super::descriptor::SearchDescriptor;

/// Fills the blanks in a template: `$k` is the drawn value, `$out` an output, `$rng` an `Rng`,
/// `$crate` the library, and `@name` a name of its prelude.
pub(super) struct Names<'a> {
    descriptor: &'a SearchDescriptor,
    /// The text of the file that holds the function, if it could be read.
    source: Option<&'a str>,
}

impl<'a> Names<'a> {
    #[inline]
    pub fn new(descriptor: &'a SearchDescriptor, source: Option<&'a str>) -> Self {
        Self { descriptor, source }
    }

    #[inline]
    pub fn fill(&self, template: &str) -> String {
        let text = template.replace("$k", &self.unused("k")).replace("$out", &self.unused("out"));
        let text =
            text.replace("$rng", &self.unused("rng")).replace("$crate", self.descriptor.library);
        let mut pieces = text.split('@');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let name = words(piece).next().unwrap_or_default();
            let is_fixture = |key: &&str| key.starts_with("fixture") && mentions(key, name);
            if self.source.is_none_or(|source| may_define(source, name))
                || self.descriptor.carried.iter().any(is_fixture)
            {
                filled += &format!("{}::prelude::", self.descriptor.library);
            }
            filled += piece;
        }
        filled
    }

    /// A name for a variable that hides nothing in the user's code.
    #[inline]
    fn unused(&self, name: &str) -> String {
        let SearchDescriptor { arguments, carried, assumption, .. } = self.descriptor;
        let assumed = assumption.iter().map(|assumption| &assumption.written);
        let texts = arguments.iter().chain(*carried).chain(assumed);
        numbered(name, &|name| texts.clone().any(|text| mentions(text, name)))
    }
}

/// `name`, or the first of `name_2`, `name_3`, ... that is not taken.
#[inline]
pub(super) fn numbered(name: &str, is_taken: &dyn Fn(&str) -> bool) -> String {
    let (mut candidate, mut number) = (name.to_owned(), 1);
    while is_taken(&candidate) {
        number += 1;
        candidate = format!("{name}_{number}");
    }
    candidate
}

#[inline]
pub(super) fn mentions(text: &str, name: &str) -> bool {
    words(text).any(|word| word == name.trim_start_matches("r#"))
}

#[inline]
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// Whether a file may have a `name` of its own, which would win over the library's. No program can
/// ask the compiler that, and a needless path does no harm, so doubt means yes.
#[inline]
fn may_define(source: &str, name: &str) -> bool {
    // Only a module inside this file has its `use` indented.
    let visible = source.replace(" use super::*", "").replace("mt_core::prelude::*", "");
    let imports = |statement: &str| {
        let path = statement.split(';').next().unwrap_or(statement);
        let is_standard = path.starts_with("use std::") || path.starts_with("use core::");
        (path.contains('*') && !is_standard) || mentions(path, name)
    };
    let defines = |item: &str| words(item).next() == Some(name);
    let statements = visible.match_indices("use ").filter(|&(at, _)| {
        let before = visible[..at].rsplit(['\n', ';', '{', '}', ']']).next().unwrap_or_default();
        before.trim().is_empty() || before.trim().starts_with("pub")
    });
    statements.map(|(at, _)| &visible[at..]).any(imports) || visible.split("fn ").any(defines)
}

#[cfg(test)]
mod tests {
    use super::may_define;

    #[test]
    fn a_name_is_in_doubt_only_where_the_file_defines_or_may_import_it() {
        let doubtful = [
            "pub fn reverse<T>(xs: T) {}",
            "use crate::lists::{\n    reverse,\n};",
            "pub(crate) use lists::*;",
            "use super::*;",
        ];
        let clear = [
            "fn reversed(xs: &mut [u8]) { xs.reverse() }",
            "use mt_core::prelude::*; use std::collections::*;",
            "mod tests {\n    use super::*;\n}",
            "// We use a * b in reverse.\nfn f() {}",
        ];
        assert_eq!(doubtful.map(|source| may_define(source, "reverse")), [true; 4]);
        assert_eq!(clear.map(|source| may_define(source, "reverse")), [false; 4]);
    }
}
