//! The replay line, pasted as it is printed.

use mt_derive_tests::Project;

use crate::{BROKEN, BROKEN_TEST, SOUND};

#[test]
fn in_ci_nothing_is_written_and_the_line_reproduces_the_failure() {
    let project = Project::new("in-ci", BROKEN);
    let [first, second] = [(); 2].map(|()| project.run("CI=1 cargo test").fails());
    assert_eq!(first.result(BROKEN_TEST)["seed"], second.result(BROKEN_TEST)["seed"]);

    let replayed =
        project.run(first.row("replay")).fails().says("replayed from a token").says("1 failed");
    assert_eq!(
        (&replayed.result(BROKEN_TEST)["source"], &replayed.result(BROKEN_TEST)["cases"]),
        (&"99".into(), &1.into())
    );
    assert!(project.files("metamorphic-cases").is_empty());

    project.write("src/lib.rs", BROKEN.replace("n.min(99)", "n"));
    project.run(first.row("replay")).passes().says("the replayed case holds");
    project.write("src/lib.rs", BROKEN.replace("n.min(99)", "n").replace("0..1000", "500..600"));
    project.run(first.row("replay")).fails().says("no longer fits");
}

#[test]
fn the_line_names_the_right_target_test_and_features() {
    let project = Project::new(
        "many-targets",
        &format!("#[cfg(feature = \"extra\")] pub mod gated {{ {BROKEN} }}"),
    );
    let manifest = "[dev-dependencies]\nmt-core = { path = MT_CORE }\n[features]\ndefault = []\nextra = []\n\
        [[test]]\nname = 'other-name'\npath = 'odd/place.rs'\n[[example]]\nname = 'demo'\ntest = true";
    let program = format!("{BROKEN} fn main() {{ capped(0); }}");
    project
        .manifest("", "many-targets", manifest)
        .write("src/bin/my-tool.rs", &program)
        .write("examples/demo.rs", &program)
        .write("odd/place.rs", BROKEN.replace("input =", "ignore, input ="))
        .write(
            "tests/with-dash.rs",
            format!("mod r#type {{ {} }}", BROKEN.replace("capped", "r#match")),
        );

    let run = project.run("MT_SAVE=0 cargo test --all-targets --no-fail-fast --no-default-features --features extra -- --include-ignored");
    let lines: Vec<&str> =
        run.text.lines().filter_map(|line| line.strip_prefix("  replay")).map(str::trim).collect();
    assert_eq!(lines.len(), 5, "{}", run.text);
    for line in lines {
        project.run(line).fails().says("replayed from a token").says("1 failed");
    }
}

#[test]
fn a_token_left_over_from_another_relation_hides_nothing() {
    let project =
        Project::new("two-broken", &[BROKEN, &BROKEN.replace("capped", "other"), SOUND].concat());
    let found = project.run("MT_SAVE=0 cargo test capped").fails();
    let token = found.result(BROKEN_TEST)["replay"].as_str().unwrap();

    let run = project
        .run(&format!("MT_SAVE=0 MT_REPLAY={token} cargo test"))
        .fails()
        .says("1 passed; 2 failed");
    assert!(run.result("other_metamorphic::shift")["shrink_calls"].as_u64() > Some(0));
    project
        .run(&format!("MT_REPLAY={} cargo test len", &token[..token.len() - 2]))
        .fails()
        .says("MT_REPLAY is damaged");
}

#[test]
fn a_token_finds_its_listed_source_though_that_has_moved_or_is_gone() {
    let listing =
        |rows| BROKEN.replace("input = 0..1000", &format!("input = none(), sources = {rows}"));
    let project = Project::new("moved-row", &listing("[5, 500]"));
    let found = project.run("MT_SAVE=0 cargo test --lib").fails();
    project.write("src/lib.rs", listing("[1, 5, 500]"));
    project.run(found.row("replay")).fails().says("capped(500)");
    project.write("src/lib.rs", listing("[5, 6]"));
    project.run(found.row("replay")).fails().says("capped(500)");
}

#[test]
fn a_token_for_a_source_that_no_generator_makes_says_when_that_is_gone() {
    let listing = |rows| {
        format!(
        "#[derive(Clone, Debug)] pub struct Row(pub u32);
        #[cfg_attr(test, mt_core::metamorphic(input = none(), sources = {rows}.map(Row), property = |n| n < 99))]
        pub fn read(row: Row) -> u32 {{ row.0 }}"
    )
    };
    let project = Project::new("lost-row", &listing("[5, 500]"));
    let found = project.run("MT_SAVE=0 cargo test --lib").fails();
    project.write("src/lib.rs", listing("[1, 5, 500]"));
    project.run(found.row("replay")).fails().says("read(Row(500))");
    project.write("src/lib.rs", listing("[5, 6]"));
    project.run(found.row("replay")).fails().says("is no longer among the `sources`");
}

#[test]
fn a_reduced_source_is_saved_and_raises_no_alarm_once_the_listed_one_is_mended() {
    let library = |rows: &str, separators: &str| {
        format!(
            "#[cfg_attr(test, mt_core::metamorphic(input = none(), sources = {rows}, property = |ok| ok))]
            pub fn is_version(text: &str) -> bool {{
                text.split({separators}).all(|part| part.parse::<u8>().is_ok())
            }}"
        )
    };
    let project = Project::new("reduced-row", &library(r#"["1.2", "1.2-3"]"#, "'.'"));
    project.run("cargo test --lib").fails().says(r#"is_version("")"#);
    project.write("src/lib.rs", library(r#"["0", "1.2", "1.2-3"]"#, "['.', '-']"));
    project.run("cargo test --lib -- --nocapture").passes().never_says("warning");
    project.write("src/lib.rs", library(r#"["1.2"]"#, "'.'"));
    project.run("cargo test --lib").fails().says(r#"is_version("")"#).says("metamorphic-cases");
}
