//! Data files as people save them.

#![cfg(feature = "data")]

use std::path::Path;

use mt_core::Named;
use mt_domains::data::{csv, csv_column, folder, json_lines, sample};

const CLEAN: &str = "text,stars\n\"Good, \"\"really\"\"\",5\n\"two\nlines\",3\ncafé,1\n";

#[derive(Debug, PartialEq, serde::Deserialize)]
struct Row {
    text: String,
    stars: u8,
}

/// The rows of a file `f` with their lines, or the message of the panic.
fn read<T>(
    bytes: impl AsRef<[u8]>,
    read: fn(&Path) -> Vec<Named<T>>,
) -> Result<Vec<(String, T)>, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("f");
    std::fs::write(&path, bytes).unwrap();
    let short = |text: &str| text.replace(path.to_str().unwrap(), "f");
    let rows = std::panic::catch_unwind(|| read(&path))
        .map_err(|it| short(it.downcast_ref::<String>().unwrap()))?;
    Ok(rows.into_iter().map(|row| (short(&row.name), row.value)).collect())
}

fn rows(bytes: impl AsRef<[u8]>) -> Result<Vec<(String, Row)>, String> {
    read(bytes, |path| csv(path))
}

#[test]
fn every_way_to_save_a_table_gives_the_same_rows_and_lines() {
    let row = |name: &str, text: &str, stars| (name.into(), Row { text: text.into(), stars });
    let wanted = Ok(vec![
        row("f:2", "Good, \"really\"", 5),
        row("f:3", "two\nlines", 3),
        row("f:5", "café", 1),
    ]);
    let marked = format!("\u{feff}{CLEAN}");
    let texts = [
        CLEAN.into(),
        CLEAN.trim().into(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("{CLEAN}\n,\n \n"),
        CLEAN.replace("text,stars", "text , stars"),
        marked.clone(),
    ];
    for text in texts {
        assert_eq!(rows(&text), wanted, "{text:?}");
    }
    assert_eq!(rows(Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes))), wanted);
    assert_eq!(
        read("\n\na,b\n\n\n1,2", |path| csv_column(path, "b")),
        Ok(vec![("f:6".into(), "2".into())])
    );
}

#[test]
fn a_bad_row_is_named_by_its_file_and_line() {
    let faults: [(&[u8], &str); 8] = [
        (b"text,stars\n\nok,many", "f:3: invalid digit found in string in the column `stars`"),
        (b"text,stars\nok, but slow,3", "f:2: the row has 3 fields, and the first line 2"),
        (b"text,stars\nok,1\nok,\"2\nok,3\n", "f:3: a quote opens here"),
        (b"text;stars\nok;1", "f:1: the columns are not parted by commas"),
        (b"text,stars\ncaf\xe9,1", "f:2: this is not UTF-8"),
        (b"t\0e\0", "f:1: this is not UTF-8"),
        (b"text,mark\nok,1", "f:2: missing field `stars`"),
        (b"", "f is empty"),
    ];
    for (bytes, start) in faults {
        let message = rows(bytes).unwrap_err();
        assert!(message.starts_with(start), "{message}");
    }
    assert_eq!(
        read(CLEAN, |path| csv_column(path, "Text")).unwrap_err(),
        "f:1: there is no column `Text`, but `text`, `stars`"
    );
}

#[test]
fn json_lines_are_counted_with_the_blank_ones() {
    let lines = |text| read::<u8>(text, |path| json_lines(path));
    assert_eq!(lines("\u{feff}1\r\n\r\n2"), Ok(vec![("f:1".into(), 1), ("f:3".into(), 2)]));
    assert_eq!(lines("1\n2,\n").unwrap_err(), "f:2: trailing characters at column 2");
}

#[test]
fn a_folder_gives_the_files_below_it_but_the_hidden() {
    let root = tempfile::tempdir().unwrap();
    std::fs::create_dir(root.path().join("b")).unwrap();
    for name in ["c", "b/d", "a", ".DS_Store"] {
        std::fs::write(root.path().join(name), name).unwrap();
    }
    assert_eq!(
        Vec::from_iter(folder(root.path()).into_iter().map(|file| file.value)),
        ["a", "b/d", "c"]
    );
}

#[test]
fn a_sample_takes_each_row_about_as_often() {
    let mut counts = [0; 10];
    (0..1000).flat_map(|seed| sample(0..10, 3, seed)).for_each(|row: usize| counts[row] += 1);
    assert!(counts.iter().all(|count| (250..350).contains(count)), "{counts:?}");
    assert_eq!(sample(0..2, 5, 1), [0, 1]);
}
