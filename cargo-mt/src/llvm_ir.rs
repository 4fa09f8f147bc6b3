//! Has rustc write the LLVM IR of each crate in a test binary, and finds those files again.
//!
//! The standard library's IR is in its rlibs. An empty crate that is linked with them writes it out.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use mt_prove::Program;
use serde::{Deserialize, Serialize};

use crate::files::{read_json, remove, write_json};

/// The extension of a crate's [`Modules`], which lie beside it.
const LIST: &str = "modules.json";

/// The files of a crate and of all that it depends on. They are named from the root of the build,
/// which may be moved.
#[derive(Default, Deserialize, Serialize)]
struct Modules {
    crates: BTreeSet<PathBuf>,
    /// It is made with `mt-core`.
    standard: Option<PathBuf>,
}

pub fn program(root: &Path, binary: &Path) -> Result<Program> {
    let (tests, Modules { crates, standard }) =
        (binary.with_extension("ll"), read_json(&binary.with_extension(LIST))?);
    let libraries =
        crates.iter().map(|module| root.join(module)).filter(|module| *module != tests).collect();
    Ok(Program::new(
        tests,
        root.join(standard.context("these tests do not depend on mt-core")?),
        libraries,
    ))
}

/// The flags that make the compiler write the IR of the crate `name`, as it is before optimisation.
///
/// The checks and the `cfg`s stay those of the profile.
pub fn flags(name: &str, arguments: &[OsString]) -> Vec<String> {
    let is_test = arguments.iter().any(|argument| argument == "--test");
    let is_optimised = options(arguments, "opt-level").last().is_some_and(|level| level != "0")
        || arguments.iter().any(|it| it == "-O");
    let is_unchecked = is_optimised && options(arguments, "debug-assertions").next().is_none();
    // The types of the inputs give a condition its names.
    let debug = if is_test { "-Cdebuginfo=2" } else { "-Cdebuginfo=line-tables-only" };
    let mut flags = vec![
        "--emit=llvm-ir",
        "-Copt-level=0",
        "-Ccodegen-units=1",
        "-Clto=off",
        "-Clinker-plugin-lto=no",
        debug,
    ];
    flags.extend(is_unchecked.then_some("-Cdebug-assertions=off"));
    // The laws that `discover` writes ask for it too.
    flags
        .extend((is_test || matches!(name, "mt_core" | "mt_protocol")).then_some("--cfg=mt_prove"));
    flags.into_iter().map(String::from).collect()
}

/// Writes the list of a crate. That comes first, as cargo starts on its dependents before it is done.
pub fn list_modules(root: &Path, name: &str, rustc: &OsStr, arguments: &[OsString]) -> Result<()> {
    let folder = Path::new(
        values(arguments, "--out-dir").next().context("cargo names no folder for a crate")?,
    );
    let stem = format!("{name}{}", options(arguments, "extra-filename").last().unwrap_or_default());
    let mut modules = Modules::default();
    for (_, library) in values(arguments, "--extern").filter_map(|it| it.split_once('=')) {
        let stem = Path::new(library).file_stem().and_then(|it| it.to_str()?.strip_prefix("lib"));
        let list = stem.map(|stem| Path::new(library).with_file_name(format!("{stem}.{LIST}")));
        // A procedural macro has none.
        if let Some(list) = list.filter(|list| list.exists()) {
            let Modules { crates, standard } = read_json(&list)?;
            modules.crates.extend(crates);
            modules.standard = modules.standard.or(standard);
        }
    }
    let module =
        |stem: &str| folder.strip_prefix(root).unwrap_or(folder).join(format!("{stem}.ll"));
    modules.crates.insert(module(&stem));
    if name == "mt_core" && modules.standard.is_none() {
        let name = stem.replace('-', "_std_");
        write_standard_library(rustc, arguments, folder, &name)?;
        modules.standard = Some(module(&name));
    }
    write_json(&folder.join(format!("{stem}.{LIST}")), &modules)
}

fn write_standard_library(
    rustc: &OsStr,
    arguments: &[OsString],
    folder: &Path,
    name: &str,
) -> Result<()> {
    // Under a wrapper for the workspace, the compiler is the first argument.
    let mut rustc = Command::new(rustc);
    rustc.args(arguments.iter().take_while(|it| !it.as_encoded_bytes().starts_with(b"-")));
    rustc.args([
        "-",
        "--crate-name",
        name,
        "--crate-type=staticlib",
        "-Clto=fat",
        "-Ccodegen-units=1",
    ]);
    // No pass may drop the functions that the empty crate leaves unused.
    rustc.args(["-Cno-prepopulate-passes", "--emit=llvm-ir,link", "--out-dir"]).arg(folder);
    rustc.args(values(arguments, "--target").flat_map(|triple| ["--target", triple]));
    let output = rustc.stdin(Stdio::null()).output().context("cannot run the compiler")?;
    ensure!(
        output.status.success(),
        "the compiler cannot write the IR of the standard library: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    remove(&folder.join(format!("lib{name}.a")))
}

/// What follows each `flag`.
fn values<'a>(arguments: &'a [OsString], flag: &'a str) -> impl Iterator<Item = &'a str> {
    arguments.windows(2).filter(move |pair| pair[0] == flag).filter_map(|pair| pair[1].to_str())
}

/// Each value of a `-C` option, which is empty if it has none.
fn options<'a>(arguments: &'a [OsString], name: &'a str) -> impl Iterator<Item = &'a str> {
    let all = arguments
        .iter()
        .filter_map(move |argument| argument.to_str()?.trim_start_matches("-C").strip_prefix(name));
    all.filter_map(|rest| rest.strip_prefix('=').or(rest.is_empty().then_some(rest)))
}
