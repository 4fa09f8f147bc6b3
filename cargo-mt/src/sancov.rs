//! The compiler's flags for the build of `cargo mt fuzz`.

use std::path::Path;

/// These come after the profile's, and so win.
const OPTIMISED: [&str; 3] = ["-Copt-level=3", "-Cdebuginfo=line-tables-only", "-Ccodegen-units=1"];
const CHECKED: [&str; 2] = ["-Cdebug-assertions=on", "-Coverflow-checks=on"];

const INSTRUMENTED: [&str; 8] = [
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-trace-pc-guard",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
    // A comparison is known by its block, so each block needs a hook.
    "-Cllvm-args=-sanitizer-coverage-prune-blocks=0",
    // The hooks are called only while a flag is set, so that plain cases stay quick.
    "-Cllvm-args=-sanitizer-coverage-gated-trace-callbacks",
    // Nested checks stay branches, so that passing one of them is news.
    "-Cllvm-args=-simplifycfg-branch-fold-threshold=0",
    // A comparison of slices stays a call, which a hook can see.
    "-Cllvm-args=-max-loads-per-memcmp=0",
];

/// The crates that make the cases, and are not under test.
const ENGINE: [&str; 2] = ["mt_core", "mt_protocol"];

/// For the compiler, on the crate `name` of the target. `is_test` says that it is built as a test.
pub fn flags(name: &str, is_test: bool, idle_hooks: &Path, wraps_memcmp: bool) -> Vec<String> {
    let own: &[&str] = match ENGINE.contains(&name) && !is_test {
        true => &["--cfg=mt_fuzz", "-Cdebug-assertions=off", "-Coverflow-checks=off"],
        false => &[&CHECKED[..], &INSTRUMENTED].concat(),
    };
    let wrap = wraps_memcmp.then_some(&"-Clink-arg=-Wl,--wrap=memcmp,--wrap=bcmp");
    let flags = OPTIMISED.iter().chain(own).chain(wrap).map(|&flag| flag.to_owned());
    flags.chain([format!("-Clink-arg={}", idle_hooks.display())]).collect()
}
