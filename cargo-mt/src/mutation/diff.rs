//! Checks a diff before `cargo-mutants` reads it, which finds no mutants in one that it cannot use.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

const FIX: &str = "write it with `git -c core.quotepath=off diff --relative --no-color --dst-prefix=b/`, in the root of the workspace";

pub fn check_diff(diff: &Path, root: &Path) -> Result<()> {
    let text = fs::read_to_string(diff)
        .with_context(|| format!("cannot read {} as UTF-8", diff.display()))?;
    check(&text, &|file| root.join(file).exists())
        .with_context(|| format!("cannot use {}", diff.display()))
}

fn check(text: &str, exists: &dyn Fn(&str) -> bool) -> Result<()> {
    let is_header = |line: &str| line.starts_with("+++ ") || line.starts_with("diff --git ");
    ensure!(text.trim().is_empty() || text.lines().any(is_header), "it is no plain diff; {FIX}");
    for header in text.lines().filter_map(|line| line.strip_prefix("+++ ")) {
        let name = header.split('\t').next().unwrap_or(header);
        let is_code = name.trim_end_matches('"').ends_with(".rs");
        let is_there = exists(name.strip_prefix("b/").unwrap_or(name));
        ensure!(!is_code || is_there, "the workspace has no file {name}; {FIX}");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diff_is_refused_if_its_code_would_go_unseen() {
        let is_usable = |text| check(text, &|file| file == "src/lib.rs").is_ok();
        let usable = [
            "\n",
            "+++ b/src/lib.rs\r\n",
            "+++ src/lib.rs\t2026-01-01",
            "+++ /dev/null",
            "+++ b/a.md",
        ];
        assert_eq!(usable.map(is_usable), [true; 5]);
        let others = [
            "+++ w/src/lib.rs",
            "+++ b/rust/src/lib.rs",
            "\x1b[1m+++ b/src/lib.rs",
            " src/lib.rs | 2 +-",
            r#"+++ "b/\303.rs""#,
        ];
        assert_eq!(others.map(is_usable), [false; 5]);
    }
}
