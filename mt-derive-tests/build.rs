//! Turns each Rust block of the manual into a module, so that its relations run as tests.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

use walkdir::WalkDir;

const MANUAL: &str = "../docs";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={MANUAL}");
    let mut modules = String::new();
    for entry in WalkDir::new(MANUAL).sort_by_file_name() {
        let page = entry?.into_path();
        if page.extension().is_none_or(|extension| extension != "md") {
            continue;
        }
        // Some pages are links to the rustdoc.
        println!("cargo::rerun-if-changed={}", page.display());
        let name = page.file_stem().unwrap_or_default().to_string_lossy();
        let name = name.to_lowercase().replace('-', "_");
        for (index, rest) in fs::read_to_string(&page)?.split("```rust\n").skip(1).enumerate() {
            let code = rest.split("```").next().unwrap_or(rest);
            let _ = writeln!(modules, "mod {name}_{} {{\n{code}}}", index + 1);
        }
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("manual.rs"), modules)
}
