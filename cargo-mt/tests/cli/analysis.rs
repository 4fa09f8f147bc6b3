//! `explain` and `suite`

use std::fs;

use mt_derive_tests::Project;
use serde_json::{Value, json};

use crate::{column, json, mt, sharing_builds, shell, tree, two_packages};

#[test]
#[ignore = "slow: has a build of its own"]
fn coverage_points_at_the_faulty_line_and_picks_a_suite_that_cargo_test_runs() {
    let project = sharing_builds(two_packages("covered"));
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

    // The choices of this case are too long for an environment variable.
    let large =
        "#[cfg_attr(test, mt_core::metamorphic(input = vecs(1000..9999, 40_000), property))]";
    project.write("sums/src/lib.rs", format!("{large}\npub fn scan(_: &[u16]) {{}}"));
    assert_eq!(json(&project, "suite -p covered-sums --cases 2", 0)["new"], 1);
}

#[test]
#[ignore = "slow: has a build of its own"]
fn transforms_are_ranked_and_reports_are_not_and_so_are_the_places_of_a_panic_and_a_hang() {
    let project = Project::new("explained", include_str!("subjects/explained.txt"));
    // Neither a link, nor other paths in the debug information, nor the user's wrapper is in the way.
    project.write("wrapper", "#!/bin/sh\necho $CARGO_CRATE_NAME >> \"$0.log\"; exec \"$@\"");
    project.write(".cargo/config.toml", "build.rustc-wrapper = './wrapper'");
    let run = shell(
        &project,
        "chmod +x wrapper; ln -s . link; export CARGO_ENCODED_RUSTFLAGS=\"--remap-path-prefix=$PWD=/elsewhere\"
        cargo mt explain --json --seed 1 --runs 4 --manifest-path link/Cargo.toml",
    );
    let explanations: Value = serde_json::from_str(&run.passes().stdout).unwrap();
    assert!(fs::read_to_string(project.path().join("wrapper.log")).unwrap().contains("explained"));
    let [halve, pick, size] = [0, 1, 2].map(|index| &explanations[index]);

    assert_eq!(
        column(&halve["running"], "text"),
        ["while n > 1 {", "n = if n == 6 { 12 } else { n / 2 };"]
    );
    assert_eq!(halve["lines"][0]["text"], "n = if n == 6 { 12 } else { n / 2 };");
    assert_eq!(pick["lines"][0]["text"], "items[at]");
    assert_eq!(size["lines"][0]["text"], r#"write!(f, "{}", self.0 - 1)"#);
    assert!(!size["lines"].to_string().contains("for_reports"), "{size}");
    assert_eq!(size["free"], json!({ "source": "(Size(90), 0)", "marks": "           ^" }));
}
