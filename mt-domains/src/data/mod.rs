//! Data sets as `sources`, each row [`Named`] by its file and line.
//!
//! ```test_harness
//! use mt_core::metamorphic;
//! use mt_domains::data::{folder, sample};
//!
//! #[metamorphic(input = none(), sources = sample(folder("src"), 5, 1), transform = reverse(), max_rate = 0.0)]
//! fn braces(code: &str) -> usize {
//!     code.matches(['{', '}']).count()
//! }
//! ```
//!
//! A relative path starts at the package's folder. Files are UTF-8, or UTF-16 with a byte-order mark,
//! and every kind of line end is read as `\n`. Blank rows are passed over.
//!
//! These functions panic on a file that cannot be read, and on a bad row, with its file and line. In
//! `sources`, that gives the verdict `error`.

mod table;

use std::path::Path;

use mt_core::Named;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::de::DeserializeOwned;
use walkdir::WalkDir;

use self::table::Table;

/// The rows of a CSV file whose first line names the columns. A struct takes them by name, and a
/// tuple in their order.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("trees.csv");
/// std::fs::write(&path, "name,height\nash,31\n")?;
/// let rows = mt_domains::data::csv::<(String, u8)>(&path);
/// assert_eq!(rows[0].value, ("ash".into(), 31));
/// # std::io::Result::Ok(())
/// ```
#[track_caller]
pub fn csv<T: DeserializeOwned>(path: impl AsRef<Path>) -> Vec<Named<T>> {
    let path = path.as_ref();
    or_fail(text(path).and_then(|text| Table::read(path, &text)?.rows()))
}

/// One column of such a file.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("trees.csv");
/// std::fs::write(&path, "name,height\nash,31\n")?;
/// assert_eq!(mt_domains::data::csv_column(&path, "name")[0].value, "ash");
/// # std::io::Result::Ok(())
/// ```
#[track_caller]
pub fn csv_column(path: impl AsRef<Path>, column: &str) -> Vec<Named<String>> {
    let path = path.as_ref();
    or_fail(text(path).and_then(|text| Table::read(path, &text)?.column(column)))
}

/// The rows of a file with one JSON value in each line.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("lists.jsonl");
/// std::fs::write(&path, "[1, 2]\n[3]\n")?;
/// assert_eq!(mt_domains::data::json_lines::<Vec<u8>>(&path)[1].value, [3]);
/// # std::io::Result::Ok(())
/// ```
#[track_caller]
pub fn json_lines<T: DeserializeOwned>(path: impl AsRef<Path>) -> Vec<Named<T>> {
    let path = path.as_ref();
    let row =
        |(line, text): (usize, &str)| match serde_json::from_str(text) {
            Ok(value) => Ok(Named::new(place(path, line), value)),
            Err(error) => Err(format!("{}: {error}", place(path, line))
                .replace(" at line 1 column ", " at column ")),
        };
    let rows = |text: String| {
        (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty()).map(row).collect()
    };
    or_fail(text(path).and_then(rows))
}

/// The text of each file in a folder and below it, in the order of their names. Hidden ones are left out.
#[track_caller]
pub fn folder(path: impl AsRef<Path>) -> Vec<Named<String>> {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files = Vec::new();
    for entry in
        WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        let entry = or_fail(entry.map_err(|error| error.to_string()));
        if entry.file_type().is_file() {
            files.push(Named::new(entry.path().display().to_string(), or_fail(text(entry.path()))));
        }
    }
    files
}

/// So many of the rows, each as likely as any other, in their order. A seed always picks the same.
///
/// ```
/// let picked = mt_domains::data::sample(0..100, 3, 7);
/// assert!(picked.len() == 3 && picked.is_sorted());
/// ```
pub fn sample<T>(rows: impl IntoIterator<Item = T>, count: usize, seed: u64) -> Vec<T> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut rows = Vec::from_iter(rows.into_iter().enumerate());
    rows.sort_by_cached_key(|_| random.next_u64());
    rows.truncate(count);
    rows.sort_by_key(|(place, _)| *place);
    rows.into_iter().map(|(_, row)| row).collect()
}

fn text(path: &Path) -> Result<String, String> {
    let bytes =
        std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_bad = |c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER);
    match text.lines().position(|line| line.contains(is_bad)) {
        Some(before) => Err(format!(
            "{}: this is not UTF-8 text; save the file as that",
            place(path, before + 1)
        )),
        None => Ok(text),
    }
}

fn place(path: &Path, line: usize) -> String {
    format!("{}:{line}", path.display())
}

#[track_caller]
fn or_fail<T>(result: Result<T, String>) -> T {
    match result {
        Ok(value) => value,
        Err(message) => panic!("{message}"),
    }
}
