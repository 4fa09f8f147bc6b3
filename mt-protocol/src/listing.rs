//! The relations of a binary, as [`Task::List`](crate::Task::List) writes them.
//!
//! `cargo-mt` reads them with serde, and has a test that reads back what is written here.

use crate::{Format, Json};

/// One relation.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The name that the test harness prints.
    pub test: &'static str,
    /// The name of the package.
    pub package: String,
    /// The target within the package, such as `lib` or `test-orders`.
    pub target: String,
    /// The name of the annotated function.
    pub function: &'static str,
    /// The file of the attribute, from the root of the workspace.
    pub file: &'static str,
    /// The line of the attribute.
    pub line: u32,
    /// The transform, as it was written.
    pub transform: &'static str,
    /// The relation, as it was written.
    pub relation: &'static str,
    /// Whether it is marked `should_fail`.
    pub should_fail: bool,
    /// Whether it is marked `ignore`.
    pub ignore: bool,
    /// Whether several runs add up to one longer run.
    pub divisible: bool,
    /// Whether its crate was compiled with debug assertions.
    pub debug_assertions: bool,
    /// The folder of its saved cases, from that of the package.
    pub saved: String,
}

/// The content of [`file::REGISTRY`](crate::file::REGISTRY).
pub fn to_json(entries: Vec<Entry>) -> Json {
    Json::Object(vec![Format::REGISTRY.field(), ("relations", entries.into())])
}

impl From<Entry> for Json {
    fn from(entry: Entry) -> Self {
        Self::Object(vec![
            ("test", entry.test.into()),
            ("package", entry.package.into()),
            ("target", entry.target.into()),
            ("function", entry.function.into()),
            ("file", entry.file.into()),
            ("line", entry.line.into()),
            ("transform", entry.transform.into()),
            ("relation", entry.relation.into()),
            ("should_fail", entry.should_fail.into()),
            ("ignore", entry.ignore.into()),
            ("divisible", entry.divisible.into()),
            ("debug_assertions", entry.debug_assertions.into()),
            ("saved", entry.saved.into()),
        ])
    }
}
