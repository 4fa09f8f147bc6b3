//! `cargo mt suggest`

use std::fs;

use mt_derive_tests::Project;
use serde_json::json;

use super::{column, json, mt};

const MARKED: &str = "
#[cfg_attr(test, mt_core::metamorphic(suggest, input = -99..99, cases = 500))]
pub fn square(x: i32) -> i32 { x * x }
";

const ORDINARY: &str = "
#[cfg_attr(test, mt_core::metamorphic(transform = reverse()))]
pub fn len(xs: &[u8]) -> usize { xs.len() }
";

const NEGATE: &str =
    "#[cfg_attr(test, mt_core::metamorphic(name = negate, input = -99..99, transform = negate()))]";

#[test]
fn suggest_prints_attributes_and_the_other_commands_leave_its_tests_out() {
    let project = Project::new("suggested", &[MARKED, ORDINARY].concat());
    let found = json(&project, "suggest --seed 1", 0);
    assert_eq!(column(&found, "function"), ["square"]);
    assert_eq!(column(&found[0]["relations"], "name"), ["scale", "negate", "not_negative"]);
    assert_eq!(found[0]["attributes"][1], NEGATE);

    mt(&project, "suggest --seed 1", 0)
        .says("suggested relations for `square` (src/lib.rs:2)")
        .says("  // Negating `x` leaves the output as it is. Held in ")
        .says(NEGATE);
    mt(&project, "suggest len", 2).says("the filter matches none of square_metamorphic::suggest");
    for command in ["list", "run"] {
        assert_eq!(column(&json(&project, command, 0), "test"), ["len_metamorphic::reverse"]);
    }
}

#[test]
fn a_function_that_ends_its_process_costs_no_other_its_suggestions() {
    let fatal = "#[cfg_attr(test, mt_core::metamorphic(suggest))]
        pub fn fatal(code: u8) -> u8 { std::process::exit(i32::from(code) + 9) }";
    let project = Project::new("half-suggested", &[MARKED, fatal].concat());
    let found = json(&project, "suggest --seed 1", 1);
    assert_eq!(column(&found, "function"), ["fatal", "square"]);
    assert_eq!(column(&found, "error"), ["the process ended with exit status: 9", "null"]);
    assert_eq!(found[1]["attributes"][1], NEGATE);
    mt(&project, "suggest fatal", 2).says("cannot suggest relations for `fatal`");
}

#[test]
#[ignore = "needs cargo-mutants"]
fn score_ranks_by_mutants_killed_and_leaves_the_tree_as_it_is() {
    let project = Project::new("suggested-and-scored", MARKED);
    let found = json(&project, "suggest --score --seed 1", 0);

    // The mutants are 0, 1, -1, `x + x` and `x / x`. Only the first is even and scales as a square.
    assert_eq!(column(&found[0]["relations"], "name"), ["scale", "not_negative", "negate"]);
    assert_eq!(column(&found[0]["relations"], "killed"), ["4", "3", "2"]);
    assert_eq!((&found[0]["mutants"], &found[0]["killed"]), (&json!(5), &json!(4)));
    assert_eq!(fs::read_to_string(project.path().join("src/lib.rs")).unwrap(), MARKED);
    assert!(!project.path().join("metamorphic-cases").exists());
}

#[test]
fn a_prefix_is_not_said_to_extend_a_text_whose_margin_it_changes() {
    let library = r#"
        #[cfg_attr(test, mt_core::metamorphic(suggest, cases = 3000))]
        pub fn dedent(text: &str) -> String {
            let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
            let margin = text.split('\n').filter(|line| !line.is_empty()).map(indent).min().unwrap_or(0);
            text.split_inclusive('\n').map(|line| &line[margin.min(indent(line))..]).collect()
        }"#;
    mt(&Project::new("dedenting", library), "suggest --seed 1", 0)
        .says("name = suffix")
        .never_says("ends_with");
}
