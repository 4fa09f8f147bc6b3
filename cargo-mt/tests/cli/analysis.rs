//! `explain`, `suite` and `score`

use std::fs;
use std::path::PathBuf;

use mt_derive_tests::{Project, repository};
use serde_json::json;

use crate::{column, json, mt, shell, two_packages};

/// The user's files, with their content.
fn tree(project: &Project) -> Vec<(Vec<u8>, PathBuf)> {
    [project.files("fees"), project.files("sums")]
        .concat()
        .into_iter()
        .map(|file| (fs::read(&file).unwrap(), file))
        .collect()
}

// One test, because each project needs an instrumented build of its own.
#[test]
fn coverage_points_at_the_faulty_line_and_picks_a_suite_that_cargo_test_runs() {
    let project = two_packages("covered");
    let before = tree(&project);
    let explanations = json(&project, "explain --seed 1", 0);
    assert_eq!(column(&explanations, "test"), ["fee_metamorphic::negate"]);
    // Only a large deposit and its negation together are wrong, so either line may be the fault.
    let lines = &explanations[0]["lines"];
    assert_eq!(
        (column(lines, "line")[..4].contains(&"9".into()), &lines[0]["file"]),
        (true, &json!("fees/src/lib.rs"))
    );
    mt(&project, "explain --seed 1", 0)
        .says("the follow-up executes code here that the source does not:")
        .says("fees/src/lib.rs:9  fee += 3;");
    mt(&project, "explain total", 2).says("nothing to explain");
    mt(&project, "report", 1);
    assert!(
        fs::read_to_string(project.path().join("target/mt/report.html"))
            .unwrap()
            .contains("fee += 3;")
    );
    fs::remove_dir_all(project.path().join("fees/metamorphic-cases")).unwrap();
    mt(&project, "suite --dry-run", 1).says("relation violated");
    assert!(tree(&project) == before);

    let suite = json(&project, "suite -p covered-sums", 0);
    assert_eq!(
        json!([suite["cases"], suite["new"], suite["covered"], suite["total"]]),
        json!([4, 4, 10, 13])
    );
    // Only a trivial case, which checks nothing, has a 0 to negate.
    assert_eq!(column(&suite["unreached"], "text"), ["0 => 0,", "pub fn unused(n: u8) -> u8 {"]);
    assert_eq!(json(&project, "suite -p covered-sums", 0)["new"], 0);
    assert_eq!(project.files("sums/metamorphic-cases").len(), 4);
    shell(&project, "MT_CASES=0 cargo test -p covered-sums").passes().never_says("warning");

    project.write("fees/src/lib.rs", "#[inline]\npub fn half(n: u8) -> u8 {\n n / 2\n}");
    project.write("fees/tests/wrapped.rs", "#[mt_core::metamorphic(transform = identity())]\nfn half(n: u8) -> u8 { covered_fees::half(n) }");
    let inline = json(&project, "suite -p covered-fees --dry-run --cases 9", 0);
    assert_eq!((&inline["covered"], &inline["total"]), (&json!(3), &json!(3)));

    let wrong_at_77 = include_str!("subjects/sums.txt").replace("77 => 1", "77 => (n > 0).into()");
    project.write("sums/src/lib.rs", wrong_at_77);
    shell(&project, "MT_CASES=0 cargo test -p covered-sums band_metamorphic")
        .fails()
        .says("band(77)");
}

#[test]
#[ignore = "needs cargo-mutants"]
fn the_score_counts_the_relations_alone_and_tells_kills_apart() {
    let project = two_packages("scored");
    let up = "../".repeat(project.path().components().count());
    let relative = format!(
        "[dev-dependencies]\nmt-core = {{ path = '{up}{}/mt-core' }}",
        repository().display().to_string().trim_start_matches('/')
    );
    project.manifest("sums", "scored-sums", &relative);
    project.write(
        "sums/src/lib.rs",
        "#![deny(warnings)] ".to_owned() + include_str!("subjects/sums.txt"),
    );
    project.write("fees/tests/wrapped.rs", "#[mt_core::metamorphic(transform = reverse())] fn wrapped(xs: &[u8]) -> usize { xs.len() }");
    let before = tree(&project);
    mt(&project, "score", 1).says("cannot be scored").says("fee_metamorphic::negate");
    mt(&project, "score -p scored-sums --min-score 90%", 1)
        .says("sums/src/lib.rs:14:5: replace band -> u8 with 0")
        .says("below the --min-score");
    assert!(tree(&project) == before);

    let score: serde_json::Value =
        serde_json::from_slice(&fs::read(project.path().join("target/mt/score.json")).unwrap())
            .unwrap();
    assert_eq!(column(&score["functions"], "name"), ["total", "band"]);
    assert_eq!(column(&score["relations"], "needed"), ["false", "true", "false"]);
    let kills = |change: &str, line: usize| {
        let mut rows = score["functions"][0]["mutants"].as_array().unwrap().iter();
        rows.find(|row| row["change"] == change && row["line"] == line).unwrap()["kills"].clone()
    };
    assert_eq!(kills("replace total -> u32 with 0", 4), json!(["violated", null]));
    assert_eq!(kills("replace < with <=", 5), json!(["crashed", "crashed"]));
    assert_eq!(kills("replace += with *=", 7)[1], "timeout");

    // The other package has no mutant that is annotated, only a relation.
    fs::write(project.path().join("fees/src/lib.rs"), "").unwrap();
    let whole = json(&project, "score --whole-crate --lib --test wrapped ap", 0);
    assert_eq!((column(&whole["functions"], "name").len(), &whole["killed"]), (3, &json!(7)));
    mt(&project, "report -p scored-sums", 0);
    assert!(
        fs::read_to_string(project.path().join("target/mt/report.html"))
            .unwrap()
            .contains("survived")
    );
}

#[test]
fn a_missing_tool_is_one_line_that_says_how_to_get_it() {
    let run = shell(&Project::empty(), "CARGO=false cargo-mt score").fails();
    assert_eq!(
        run.text,
        "error: this needs cargo-mutants; get it with `cargo install --locked cargo-mutants`\n"
    );
}
