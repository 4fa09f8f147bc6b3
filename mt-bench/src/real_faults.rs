//! Where `explain` ranks the lines that a later release of a published crate has mended.

use std::fs;
use std::process::{Command, Stdio};

use mt_bench::table;
use serde_json::Value;

use crate::published::{copy_crate, sources};
use crate::tool::{build, build_tool, folder};

/// The function of `examples/real-bugs`, the crate, its file, and the lines that the mend changed.
const FAULTS: [(&str, &str, &str, &[u64]); 12] = [
    ("strsim_jaro", "strsim", "lib.rs", &[114, 115, 117]),
    ("textwrap_wrap", "textwrap", "core.rs", &[294, 305]),
    ("regex_find_iter", "regex-syntax", "hir/translate.rs", &[439, 441, 442]),
    ("aho_corasick_find_iter", "aho-corasick", "prefilter.rs", &[594]),
    ("petgraph_floyd_warshall", "petgraph", "algo/floyd_warshall.rs", &[96]),
    ("petgraph_is_isomorphic_subgraph", "petgraph", "algo/isomorphism.rs", &[614]),
    ("pathfinding_yen_count", "pathfinding", "directed/yen.rs", &[136]),
    ("libm_sincosf", "libm", "math/sincosf.rs", &[92, 93, 95, 96]),
    ("rust_decimal_trunc_with_scale", "rust_decimal", "ops/array.rs", &[73, 78, 80]),
    ("fraction_ceil", "fraction", "fraction/generic_fraction.rs", &[911, 928]),
    ("chrono_duration_trunc", "chrono", "round.rs", &[186]),
    ("rangemap_insert", "rangemap", "map.rs", &[113, 153]),
];

pub fn run() {
    let (tool, copy) = (build_tool(), tempfile::tempdir().expect("a temporary folder"));
    let (root, bugs) = (copy.path(), folder().join("../examples/real-bugs"));
    build(Command::new("cp").arg("-R").args([
        &bugs.join("cases"),
        &bugs.join("buggy/Cargo.lock"),
        root,
    ]));
    let mut crates = FAULTS.map(|(_, name, ..)| name).to_vec();
    crates.dedup();
    let (sources, mut patches) = (sources(&bugs.join("buggy")), String::new());
    for name in &crates {
        copy_crate(&sources[*name], &root.join(name), "");
        patches += &format!("{name} = {{ path = '{name}' }}\n");
    }
    let manifest = fs::read_to_string(bugs.join("buggy/Cargo.toml")).expect("a manifest");
    let manifest = manifest
        .replace("../cases", "cases")
        .replace("\"../../../mt-core\"", &format!("{:?}", folder().join("../mt-core")))
        .replace("[workspace]", &format!("[workspace]\nmembers = {crates:?}"));
    fs::write(root.join("Cargo.toml"), format!("{manifest}\n[patch.crates-io]\n{patches}"))
        .expect("a file");

    let [plain, mutated] = [&[][..], &["--mutants"]].map(|flags| {
        let mut explain = Command::new(&tool);
        explain
            .args(["explain", "--json", "--seed=1", "--cases=20000"])
            .args(flags)
            .current_dir(root);
        let output =
            explain.env("RUSTFLAGS", "--cap-lints=allow").stderr(Stdio::inherit()).output();
        serde_json::from_slice::<Vec<Value>>(&output.expect("it starts").stdout)
            .expect("explanations")
    });
    table::heading(
        "The best rank of a mended line, ties at their worst",
        &["Bug", "Lines that failing cases run", "Rank", "With `--mutants`"],
    );
    for (function, name, file, mended) in FAULTS {
        let lines = |explanations: &[Value]| {
            let own = explanations
                .iter()
                .find(|it| it["test"].as_str().is_some_and(|test| test.starts_with(function)));
            own.and_then(|it| it["lines"].as_array().cloned()).unwrap_or_default()
        };
        let is_mended = |suspect: &&Value| {
            suspect["file"] == format!("{name}/src/{file}")
                && mended.iter().any(|line| suspect["line"] == *line)
        };
        let [rank, with_mutants] = [&plain, &mutated].map(|it| {
            lines(it).iter().find(is_mended).map_or("none".into(), |it| it["rank"].to_string())
        });
        table::row(
            &format!("`{function}`"),
            &[lines(&plain).len().to_string(), rank, with_mutants],
        );
    }
}
