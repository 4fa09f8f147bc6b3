//! The rows of a CSV file, each with its line.

use std::path::Path;

use csv::{ErrorKind, ReaderBuilder, StringRecord};
use mt_core::Named;
use serde::de::DeserializeOwned;

use super::place;

/// A last row that no text has. The parser lets an open quote run to the end, and so take this too.
const END: &str = "\0";

pub(super) struct Table {
    header: Named<StringRecord>,
    rows: Vec<Named<StringRecord>>,
}

impl Table {
    /// The lines of `text` end in `\n`.
    pub fn read(path: &Path, text: &str) -> Result<Self, String> {
        let text = format!("{text}\n{END}");
        let mut reader =
            ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
        let mut rows = Vec::new();
        for record in reader.records() {
            let record = record.map_err(|error| format!("{}: {error}", path.display()))?;
            // A record's position is that of the blank lines before it.
            let start = record.position().expect("a reader gives one");
            let blank =
                text.bytes().skip(start.byte() as usize).take_while(|&byte| byte == b'\n').count();
            rows.push(Named::new(place(path, start.line() as usize + blank), record));
        }
        if let Some(last) = rows.pop().filter(|last| last.value != vec![END]) {
            return Err(format!("{}: a quote opens here and is never closed", last.name));
        }
        rows.retain(|row| row.value.iter().any(|field| !field.trim().is_empty()));
        if rows.is_empty() {
            return Err(format!(
                "{} is empty; its first line is to name the columns",
                path.display()
            ));
        }
        let mut header = rows.remove(0);
        header.value.trim();
        let columns = header.value.len();
        if columns == 1
            && (header.value[0].contains([';', '\t']) || header.value[0].starts_with("sep="))
        {
            return Err(format!(
                "{}: the columns are not parted by commas; save the file with those",
                header.name
            ));
        }
        if let Some(Named { name, value, .. }) = rows.iter().find(|row| row.value.len() != columns)
        {
            return Err(format!(
                "{name}: the row has {} fields, and the first line {columns}; a field with a comma in it needs quotes",
                value.len()
            ));
        }
        Ok(Self { header, rows })
    }

    pub fn rows<T: DeserializeOwned>(self) -> Result<Vec<Named<T>>, String> {
        let header = &self.header.value;
        let row = |row: Named<StringRecord>| match row.value.deserialize(Some(header)) {
            Ok(value) => Ok(Named::new(row.name, value)),
            Err(error) => Err(match error.kind() {
                ErrorKind::Deserialize { err, .. } => {
                    let column = err
                        .field()
                        .map(|field| format!(" in the column `{}`", &header[field as usize]));
                    format!("{}: {}{}", row.name, err.kind(), column.unwrap_or_default())
                }
                _ => format!("{}: {error}", row.name),
            }),
        };
        self.rows.into_iter().map(row).collect()
    }

    pub fn column(self, name: &str) -> Result<Vec<Named<String>>, String> {
        let (line, names) = (&self.header.name, Vec::from_iter(&self.header.value));
        match Vec::from_iter((0..names.len()).filter(|&place| names[place] == name))[..] {
            [place] => Ok(self
                .rows
                .into_iter()
                .map(|row| row.map(|fields| fields[place].into()))
                .collect()),
            [] => Err(format!("{line}: there is no column `{name}`, but `{}`", names.join("`, `"))),
            _ => Err(format!("{line}: several columns are named `{name}`; rename all but one")),
        }
    }
}
