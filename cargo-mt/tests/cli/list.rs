//! `list`, and what all commands do with a workspace that they cannot use.

use mt_derive_tests::Project;
use serde_json::json;

use crate::{DEPENDS, column, json, mt, shell, two_packages};

#[test]
fn every_binary_is_listed_and_none_of_the_users_tests_is_run() {
    let project = two_packages("listed");
    let trap = r#"std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/ran"), "").unwrap()"#;
    let twin = "#[cfg_attr(test, mt_core::metamorphic(transform = negate(), ignore))] fn fee(n: i8) -> i8 { n }";
    project.manifest(
        "fees",
        "listed-fees",
        &format!("{DEPENDS}\n[[test]]\nname = 'own'\nharness = false"),
    );
    project.write("fees/tests/own.rs", format!("fn main() {{ {trap} }}"));
    project.write(
        "fees/src/main.rs",
        format!(
            "{twin} fn main() {{ fee(1); }} mod a_metamorphic {{ #[test] fn holds() {{ {trap} }} }}"
        ),
    );

    let runner =
        shell(&project, "echo \"target.$(rustc --print host-tuple).runner = 'false'\"").stdout;
    project.write(".cargo/config.toml", runner);

    let list = json(&project, "list", 0);
    assert_eq!(column(&list, "target"), ["bin-listed_fees", "lib", "lib", "lib", "lib"]);
    let fields = ["test", "file", "line", "transform", "relation"].map(|field| &list[3][field]);
    assert_eq!(
        json!(fields),
        json!(["total_metamorphic::append", "sums/src/lib.rs", 2, "append(just(1))", "equal()"])
    );
    mt(&project, "list fee", 0)
        .says("fee_metamorphic::negate (lib)")
        .says("ignore")
        .says("2 relations");
    assert_eq!(column(&json(&project, "list -p listed-sums --lib band", 0), "line"), ["12"]);
    mt(&project, "list no_such", 2).says("none of the 5 relations matches `no_such`");
    mt(&project, "run --bins", 2).says("--include-ignored");
    assert!(!project.path().join("fees/ran").exists());
}

#[test]
fn a_crate_without_relations_or_that_does_not_compile_gets_a_clear_message() {
    let project = Project::new("nothing-to-list", "pub fn f() {}");
    assert_eq!(json(&project, "list", 0), json!([]));
    mt(&project, "run", 2).says("no relations here");

    project.write("src/lib.rs", "pub fn f() -> u8 { true }");
    let run =
        mt(&project, "run --json", 2).says("mismatched types").says("could not build the tests");
    assert_eq!(run.stdout, "");
    mt(&Project::empty(), "list", 2).says("Cargo.toml");
}

#[test]
fn a_bad_flag_says_what_to_write() {
    let flags = [
        ("run --shard 3/2", "such as 1/4"),
        ("run --time soon", "such as 30s"),
        ("run --cases many", "such as 1000"),
        ("score --min-score 80", "such as 80%"),
    ];
    for (arguments, advice) in flags {
        mt(&Project::empty(), arguments, 2).says(advice);
    }
}

#[test]
fn a_compiler_wrapper_that_cannot_read_its_variable_says_so() {
    let run = shell(&Project::empty(), "CARGO_MT_WRAPPING='{' cargo-mt rustc --version");
    run.fails().says("cannot read CARGO_MT_WRAPPING");
}

#[test]
fn saved_cases_that_no_relation_runs_are_named() {
    let library =
        "#[cfg_attr(test, mt_core::metamorphic(property))] pub fn before(n: u8) { assert!(n < 9) }";
    let project = Project::new("orphaned", library);
    mt(&project, "run", 1);
    mt(&project, "list", 0).never_says("warning");
    project.write("src/lib.rs", library.replace("before", "after"));
    mt(&project, "list", 0)
        .says("runs the cases in metamorphic-cases/lib/before_metamorphic.holds");
    let saved = json(&project, "list", 0)[0]["saved"].take();
    assert_eq!(saved, "metamorphic-cases/lib/after_metamorphic.holds");
}
