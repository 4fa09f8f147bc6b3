//! The texts by which `cargo mt` learns what a binary holds without starting it, and never mistakes
//! a test of the user's own for a generated one.
//!
//! A label is a test's full path between marks: `<mt-test:shop::total_metamorphic::permute>`.

use std::hint::black_box;

/// A label as one literal, from a [`Kind`]'s name and the parts of a path.
///
/// ```
/// use mt_protocol::label;
///
/// const LABEL: &str = label!(Test, "shop", "::total_metamorphic::permute");
/// assert_eq!(LABEL, "<mt-test:shop::total_metamorphic::permute>");
/// assert_eq!(label::crate_and_test(label::path(LABEL)), ("shop", "total_metamorphic::permute"));
/// ```
#[macro_export]
macro_rules! label {
    (@start Test) => { "<mt-test:" };
    (@start Suggest) => { "<mt-suggest:" };
    (@start Relation) => { "<mt-relation:" };
    (@start IgnoredRelation) => { "<mt-ignored:" };
    ($kind:ident, $($part:expr),+) => {
        ::core::concat!($crate::label!(@start $kind), $($part,)+ ">")
    };
}

/// What carries a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The `#[test]` of a relation.
    Test,
    /// The `#[test]` of a function marked `suggest`.
    Suggest,
    /// The registration of a relation, which a target with `harness = false` has without its test.
    Relation,
    /// The registration of a relation that is marked `ignore`.
    IgnoredRelation,
}

impl Kind {
    /// What to search a binary for.
    pub fn start(self) -> &'static str {
        match self {
            Self::Test => label!(@start Test),
            Self::Suggest => label!(@start Suggest),
            Self::Relation => label!(@start Relation),
            Self::IgnoredRelation => label!(@start IgnoredRelation),
        }
    }

    /// The name of the test, if `bytes` start with a label of this kind.
    #[cfg(feature = "reading")]
    pub fn test_at(self, bytes: &[u8]) -> Option<&str> {
        let rest = bytes.strip_prefix(self.start().as_bytes())?;
        let is_in_path =
            |byte: &u8| !byte.is_ascii() || byte.is_ascii_alphanumeric() || b"_:#".contains(byte);
        let (path, end) = rest.split_at(rest.iter().position(|byte| !is_in_path(byte))?);
        let (_, test) = crate_and_test(str::from_utf8(path).ok()?);
        (end.starts_with(b">") && test.contains("_metamorphic::")).then_some(test)
    }
}

/// The test's full path, from the crate's name on. Reading it keeps the label in the binary.
pub fn path(label: &str) -> &str {
    black_box(label).split_once(':').map_or(label, |(_, rest)| rest.trim_end_matches('>'))
}

/// The crate's name in a full path, and the name that the test harness prints.
pub fn crate_and_test(path: &str) -> (&str, &str) {
    path.split_once("::").unwrap_or(("", path))
}

#[cfg(all(test, feature = "reading"))]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_read_up_to_its_end() {
        let bytes = "<mt-suggest:shop::r#type::größe_metamorphic::suggest>more>".as_bytes();
        assert_eq!(Kind::Suggest.test_at(bytes), Some("r#type::größe_metamorphic::suggest"));
        assert_eq!(Kind::Test.test_at(bytes), None);
    }

    #[test]
    fn text_that_only_starts_like_a_label_is_none() {
        let texts = [
            "<mt-test:shop::tests::own>",
            "<mt-test:shop::f_metamorphic::unended",
            "<mt-test:shop::f_metamorphic::two words>",
            "<mt-test:<mt-suggest:shop::f_metamorphic::suggest>",
        ];
        for text in texts {
            assert_eq!(Kind::Test.test_at(text.as_bytes()), None, "{text}");
        }
    }
}
