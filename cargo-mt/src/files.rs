//! Reads and writes whole files, with errors that name them.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{self, Path};
use std::time::SystemTime;

use anyhow::{Context, Result};
use mt_protocol::Format;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tempfile::NamedTempFile;

/// Writes aside and renames, so that an interruption leaves no half of a file.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let write = || -> Result<()> {
        let path = path::absolute(path)?;
        let folder = path.parent().context("it is no file")?;
        fs::create_dir_all(folder)?;
        let mut aside: NamedTempFile =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        aside.write_all(content.as_ref())?;
        aside.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A file that is not there is no error.
pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot remove {}", path.display())),
    }
}

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, serde_json::to_string_pretty(value)? + "\n")
}

/// The file gets the time at which the work began, so that a later edit of the code is seen as later.
pub fn write_dated(path: &Path, value: &impl Serialize, started: SystemTime) -> Result<()> {
    write_json(path, value)?;
    Ok(fs::File::options().write(true).open(path)?.set_modified(started)?)
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let read = || -> Result<T> {
        let text = fs::read_to_string(path)?;
        Ok(serde_json::from_str(text.trim_start_matches('\u{feff}'))?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a file that a test wrote. Its format comes first, since the fields depend on it.
pub fn read_versioned<T: DeserializeOwned>(path: &Path, format: Format) -> Result<T> {
    let value: Value = read_json(path)?;
    let read = || -> Result<T> {
        // The first release wrote its suggestions without a format.
        let found = value.get(Format::FIELD).map_or(Some(1), Value::as_u64);
        format.check(found.context("its format is no number")?)?;
        Ok(T::deserialize(&value)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
