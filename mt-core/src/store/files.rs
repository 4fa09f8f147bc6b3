//! Writes files so that no reader ever sees half of one.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::{env, fs, io, process};

use mt_protocol::file;

use crate::digest::short_digest;

/// The longest readable part of a name, well within every file system's limit.
const NAME_LIMIT: usize = 100;

/// Writes aside and renames, creating the folder if need be.
pub(crate) fn write_whole(path: &Path, content: &[u8]) -> io::Result<()> {
    static WRITES: AtomicU64 = AtomicU64::new(0);
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let aside =
        path.with_extension(format!("{}-{}.tmp", process::id(), WRITES.fetch_add(1, Relaxed)));
    fs::write(&aside, content).and_then(|()| fs::rename(&aside, path)).inspect_err(|_| {
        let _ = fs::remove_file(&aside);
    })
}

/// Replaces the result file of this `name`. A run says nothing of a failure under another
/// seed, so such a file moves aside, until its own seed has been run again.
pub(crate) fn write_result(folder: &Path, name: &str, json: &str) -> io::Result<()> {
    let aside = |json| Some(folder.join(file::earlier_result(name, field(json, "seed")?)));
    let path = folder.join(format!("{name}.json"));
    let before = fs::read_to_string(&path).unwrap_or_default();
    if field(&before, "passed") == Some("false")
        && let Some(aside) = aside(&before)
    {
        write_whole(&aside, before.as_bytes())?;
    }
    let _ = aside(json).map(fs::remove_file);
    write_whole(&path, json.as_bytes())
}

/// A word or a number at the top level of a result file, where each field has a line of its own.
fn field<'a>(json: &'a str, name: &str) -> Option<&'a str> {
    let (_, rest) = json.split_once(&format!("\n  \"{name}\": "))?;
    rest.trim_start_matches('"').split(|c: char| !c.is_ascii_alphanumeric()).next()
}

/// A file that grows by whole lines.
#[cfg(mt_coverage)]
pub(crate) struct Journal(fs::File);

#[cfg(mt_coverage)]
impl Journal {
    pub fn create(path: &Path) -> io::Result<Self> {
        write_whole(path, b"")?;
        fs::File::options().append(true).open(path).map(Self)
    }

    pub fn add(&self, line: &str) -> io::Result<()> {
        io::Write::write_all(&mut &self.0, format!("{line}\n").as_bytes())
    }
}

/// Writes a file that belongs to no one's sources: beside the test binary, or failing that in the
/// temporary folder.
pub(crate) fn write_beside_binary(name: &str, content: &[u8]) -> io::Result<PathBuf> {
    let write_in = |folder: PathBuf| {
        let path = folder.join("mt-failures").join(name);
        write_whole(&path, content).map(|()| path)
    };
    // Test binaries are in `target/<profile>/deps`.
    let profile =
        env::current_exe().map(|binary| binary.ancestors().nth(2).unwrap_or(&binary).to_owned());
    profile.and_then(write_in).or_else(|_| write_in(env::temp_dir()))
}

/// A name that every file system takes, and that differs for different `text`, also where letter
/// case is ignored.
pub(crate) fn file_name(text: &str) -> String {
    let plain = text.replace("::", ".");
    let is_safe = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    if plain.len() <= NAME_LIMIT && plain.chars().all(|c| is_safe(c) && !c.is_ascii_uppercase()) {
        return plain;
    }
    let readable: String =
        plain.replace("r#", "").chars().filter(|&c| is_safe(c)).take(NAME_LIMIT).collect();
    format!("{readable}-{}", short_digest(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_plain_where_that_is_safe_and_distinct_everywhere() {
        assert_eq!(
            file_name("stats::median_metamorphic::permute"),
            "stats.median_metamorphic.permute"
        );
        assert_ne!(file_name("A_b::c").to_lowercase(), file_name("a_b::c"));
        assert_ne!(file_name("größe"), file_name("grüße"));
        assert!(file_name(&"long".repeat(100)).len() < 120);
        assert!(!file_name("r#type::../x").contains(['/', '#']));
    }
}
