//! `score`, and `explain --mutants`

use std::fs;

use mt_derive_tests::{Project, repository};
use serde_json::{Value, json};

use crate::{column, json, mt, sharing_builds, shell, tree, two_packages};

#[test]
#[ignore = "needs cargo-mutants"]
fn the_score_counts_the_relations_alone_and_tells_kills_apart() {
    let project = sharing_builds(two_packages("scored"));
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

    let score: Value =
        serde_json::from_slice(&fs::read(project.path().join("target/mt/score.json")).unwrap())
            .unwrap();
    assert_eq!(column(&score["functions"], "name"), ["total", "band"]);
    assert_eq!(score["reached"], json!({ "count": 11, "of": 15 }));
    assert_eq!(column(&score["relations"], "needed"), ["false", "true", "false"]);
    let kills = |change: &str, line: usize| {
        let mut rows = score["functions"][0]["mutants"].as_array().unwrap().iter();
        rows.find(|row| row["change"] == change && row["line"] == line).unwrap()["kills"].clone()
    };
    assert_eq!(kills("replace total -> u32 with 0", 4), json!(["violated", null]));
    assert_eq!(kills("replace < with <=", 5), json!(["crashed", "crashed"]));
    assert_eq!(kills("replace += with *=", 7)[1], "timeout");

    let changes = |arguments| {
        let explanations = json(&project, arguments, 0);
        let lines = explanations[0]["lines"].as_array().unwrap().iter();
        Vec::from_iter(
            lines
                .filter(|it| it["mends"] != json!([]))
                .map(|it| json!([it["line"], it["rank"], it["mends"]])),
        )
    };
    let fees = include_str!("subjects/fees.txt").replace("+= 3", "+= 2");
    project.write("fees/src/lib.rs", fees.replace("< -50", "== -50").replace("> 50", "< 50"));
    assert_eq!(
        changes("explain --mutants --seed 1 fee_"),
        [json!([7, 1, ["replace == with !="]]), json!([5, 2, ["replace < with =="]])]
    );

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

#[test]
#[ignore = "needs cargo-mutants"]
fn all_that_the_relations_reach_is_mutated_and_a_gate_keeps_to_the_annotated_functions() {
    let project =
        sharing_builds(Project::new("delegating", include_str!("subjects/delegating.txt")));
    project.write("src/main.rs", "fn main() { print!(\"{}\", delegating::greeting()) }");
    project.write(".cargo/mutants.toml", "additional_cargo_test_args = ['--all-targets']");
    project.write("tests/laws.rs", include_str!("subjects/delegating-laws.txt"));
    let killed = |score: &Value| {
        let functions = score["functions"].as_array().unwrap().iter();
        Vec::from_iter(functions.map(|function| {
            let rows = function["mutants"].as_array().unwrap();
            let killed = rows.iter().filter(|row| has_a_kill(&row["kills"])).count();
            format!(
                "{} {killed}/{} by {}",
                function["name"].as_str().unwrap(),
                rows.len(),
                function["relations"]
            )
        }))
    };
    let score = json(&project, "score --min-score 100%", 0);
    let reached = [
        " 2/2 by [0,1,2]",
        "larger 2/2 by [0]",
        "pick 2/7 by [0]",
        "stepped 2/2 by [2]",
        "greeting 2/2 by [1]",
        "note 0/1 by [0,1,2]",
        "main 1/1 by [1]",
    ];
    assert_eq!(killed(&score), reached);
    assert_eq!(
        json!([score["annotated_killed"], score["reached"]]),
        json!([{ "count": 2, "of": 2 }, { "count": 18, "of": 26 }])
    );
    mt(&project, "score --min-score 100% --reached --lib", 1).says("that is below the --min-score");
    assert_eq!(killed(&json(&project, "score --annotated", 0)), ["larger 2/2 by [0]"]);

    mt(&project, "report", 0).never_says("out of date");
    shell(
        &project,
        "cp src/lib.rs old; sed -i 's/a > b/a >= b/' src/lib.rs; diff -u --label a/src/lib.rs --label b/src/lib.rs old src/lib.rs > edit.diff",
    );
    mt(&project, "report", 0)
        .says("what `cargo mt score` found is out of date, since src/lib.rs has changed");
    assert_eq!(killed(&json(&project, "score --in-diff edit.diff", 0)), ["pick 2/5 by [0]"]);
    project.write("empty.diff", "");
    mt(&project, "score --in-diff empty.diff --min-score 1", 0).says("the diff has 0 mutants");
    mt(&project, "score --file 'no*.rs'", 2).says("no mutants in the files that --file names");
    project.write(".cargo/mutants.toml", "exclude_re = ['larger']");
    mt(&project, "score --annotated", 2).says("mutants.toml, leaves out every mutant");
}

fn has_a_kill(kills: &Value) -> bool {
    kills.as_array().unwrap().iter().any(Value::is_string)
}

#[test]
#[ignore = "needs cargo-mutants"]
fn an_interruption_keeps_the_mutants_that_have_been_judged() {
    let library = r#"
        #[cfg_attr(test, mt_core::metamorphic(input = 0..99, transform = shift(1), relation = greater()))]
        pub fn next(n: u8) -> u8 { guarded(n + 1, n) }

        fn guarded(next: u8, n: u8) -> u8 {
            if next == n {
                let kill = format!("kill -TERM {}", std::os::unix::process::parent_id());
                std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
                loop { std::thread::park() }
            }
            next
        }"#;
    let score = json(
        &sharing_builds(Project::new("half-scored", library)),
        "score --jobs 1 --min-score 1",
        2,
    );
    assert_eq!(json!([score["mutants"], score["killed"], score["untried"]]), json!([2, 2, 5]));
}
