//! What a clean debug build of a one-test crate costs, and what each further attribute adds.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use mt_bench::table;

use crate::tool::cpu_seconds;

const FUNCTION: &str = "pub fn sum(xs: &[u8]) -> u32 { xs.iter().map(|&x| u32::from(x)).sum() }\n";
const ATTRIBUTE: &str = "#[cfg_attr(test, mt_core::metamorphic(transform = reverse()))]\n";
const HOLDS: &str = "sum(&xs) == sum(&xs.iter().rev().copied().collect::<Vec<_>>())";

pub fn run() {
    let ours = format!(
        "mt-core = {{ path = {:?} }}",
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../mt-core")
    );
    let tools = [
        ("mt-core", ours.as_str(), format!("{ATTRIBUTE}{FUNCTION}")),
        (
            "quickcheck",
            "quickcheck = '1.1'",
            format!(
                "{FUNCTION}#[cfg(test)] quickcheck::quickcheck! {{ fn holds(xs: Vec<u8>) -> bool {{ {HOLDS} }} }}"
            ),
        ),
        (
            "proptest",
            "proptest = '1.12'",
            format!(
                "{FUNCTION}#[cfg(test)] proptest::proptest! {{ #[test] fn holds(xs: Vec<u8>) {{ assert!({HOLDS}) }} }}"
            ),
        ),
        (
            "hegeltest",
            "hegeltest = '0.51'",
            format!(
                "{FUNCTION}#[cfg(test)] #[hegel::test] fn holds(tc: hegel::TestCase) {{ let xs = tc.draw(hegel::generators::default::<Vec<u8>>()); assert!({HOLDS}) }}"
            ),
        ),
    ];
    table::heading(
        "A clean debug build of a one-test crate",
        &["Tool", "Crates", "CPU seconds", "200 relations add, CPU seconds"],
    );
    for (tool, dependency, one) in tools {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let folder = folder.path();
        let manifest = format!(
            "[package]\nname = 'one-test'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[dev-dependencies]\n{dependency}"
        );
        fs::write(folder.join("Cargo.toml"), manifest).expect("a manifest");
        let build = |library: &str| {
            fs::write(folder.join("lib.rs"), library).expect("a library");
            cargo(folder, &["fetch"]);
            cpu_seconds(|| cargo(folder, &["test", "--no-run"])).1
        };
        let many = |item: &str| {
            (0..200).map(|n| format!("pub mod m{n} {{ {item} }}\n")).collect::<String>()
        };
        let (clean, added) = (build(&one), build(&many(&one)) - build(&many(FUNCTION)));
        let tree = cargo(folder, &["tree", "--prefix", "none", "--no-dedupe"]);
        let crates = tree.lines().collect::<BTreeSet<_>>().len() - 1;
        table::row(tool, &[crates.to_string(), format!("{clean:.1}"), format!("{added:.1}")]);
    }
}

fn cargo(folder: &Path, arguments: &[&str]) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo
        .args(arguments)
        .current_dir(folder)
        .env_remove("CARGO_TARGET_DIR")
        // Cargo builds only path dependencies incrementally, and `mt-core` is one only here.
        .env("CARGO_INCREMENTAL", "0")
        .output()
        .expect("cargo starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}
