//! The text by which `cargo mt` finds a generated test in a binary, and never mistakes one of the
//! user's own for it: `<mt-test:path>` or `<mt-suggest:path>`.

use std::hint::black_box;

/// The test's full path, from the crate's name on. Reading it keeps the label in the binary.
pub(crate) fn path(label: &str) -> &str {
    black_box(label).split_once(':').map_or(label, |(_, rest)| rest.trim_end_matches('>'))
}

/// The crate's name, and the name that the harness prints.
pub(crate) fn crate_and_test(path: &str) -> (&str, &str) {
    path.split_once("::").unwrap_or(("", path))
}
