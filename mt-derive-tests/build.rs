//! Turns each Rust block of the manual into a module, so that its relations run as tests.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let (manual, references) =
        ("../docs", ["../mt-core/src/actions.md", "../mt-core/src/attribute.md"]);
    for path in references.iter().chain([&manual]) {
        println!("cargo::rerun-if-changed={path}");
    }
    let mut pages: Vec<PathBuf> =
        fs::read_dir(manual)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.extend(references.map(PathBuf::from));

    let mut modules = String::new();
    for page in pages {
        let name = page.file_stem().unwrap_or_default().to_string_lossy().replace('-', "_");
        let text = fs::read_to_string(&page)?;
        for (index, rest) in text.split("```rust\n").skip(1).enumerate() {
            let code = rest.split("```").next().unwrap_or(rest);
            let _ = writeln!(modules, "mod {name}_{} {{\n{code}}}", index + 1);
        }
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("manual.rs"), modules)
}
