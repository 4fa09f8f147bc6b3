//! Compiles a small library of this program's own, which a build of the user's tests links.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::files::write;

pub fn path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("lib{name}.rlib"))
}

/// It builds aside, since another command may be reading or building the same.
pub fn build(folder: &Path, name: &str, code: &str, triple: &str) -> Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let aside = TempDir::new_in(folder)?;
    let source = aside.path().join(name).with_extension("rs");
    write(&source, code)?;
    let status = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args([
            "--edition=2024",
            "--crate-type=rlib",
            "-O",
            "-Ccodegen-units=1",
            "--target",
            triple,
        ])
        .arg("--out-dir")
        .args([aside.path(), &source])
        .status()
        .context("cannot run the compiler")?;
    ensure!(status.success(), "the compiler cannot build for {triple}");
    fs::rename(path(aside.path(), name), path(folder, name))?;
    Ok(path(folder, name))
}
