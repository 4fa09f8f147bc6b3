//! Relations in targets with `harness = false`, where the compiler drops every `#[test]`.
//!
//! Such a binary runs the user's own `main`, so it is never started: its labels tell all.

use std::collections::BTreeSet;
use std::fmt;

use mt_protocol::label::Kind;

use crate::binaries::{Binary, labelled};
use crate::flags::Scope;

/// The relations that were asked for and have no test to run them. Its text says what to do.
#[derive(Default)]
pub struct WithoutHarness {
    /// Each test's name, with its target.
    names: BTreeSet<String>,
}

impl WithoutHarness {
    /// Adds the relations of a binary that has no generated test. `code` is its content.
    pub fn add(&mut self, binary: &Binary, code: &[u8], scope: &Scope) {
        let ignored = scope.include_ignored.then_some(Kind::IgnoredRelation);
        let kinds = [Kind::Relation].into_iter().chain(ignored);
        let tests = kinds.flat_map(|kind| labelled(code, kind)).filter(|test| scope.matches(test));
        self.names.extend(tests.map(|test| format!("{test} ({})", binary.flag())));
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }
}

impl fmt::Display for WithoutHarness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "a target with `harness = false` has no tests, so these do not run:")?;
        for name in &self.names {
            writeln!(f, "  {name}")?;
        }
        write!(
            f,
            "move them to a target with the harness, or run them from `main` through \
            `mt_core::registry` and mark them `ignore`"
        )
    }
}
