//! The variables, and the result file.

use mt_derive_tests::Project;
use serde_json::{Value, json};

use crate::{BROKEN, BROKEN_TEST, SOUND, SOUND_TEST};

#[test]
fn the_environment_overrides_the_attribute() {
    let project =
        Project::new("budgets", &SOUND.replace("reverse()", "reverse(), cases = 50, seed = 3"));
    let field = |variables: &str, field: &str| {
        project.run(&format!("{variables} cargo test --lib")).passes().result(SOUND_TEST)[field]
            .clone()
    };
    assert_eq!((field("", "cases"), field("CI=1", "seed")), (json!(50), json!("3")));
    assert_eq!(field("MT_CASES=' 1_000 '", "cases"), 1000);
    assert_eq!(field("MT_SEED=18446744073709551615", "seed"), u64::MAX.to_string());

    let run = project
        .run("MT_CASES=abc cargo test --lib")
        .fails()
        .says("MT_CASES is \"abc\"; set it to a whole number");
    assert_eq!(run.result(SOUND_TEST)["verdict"], "error");
    project.run("MT_REPORT=Cargo.toml cargo test --lib").fails().says("MT_REPORT");
}

#[test]
fn each_relation_writes_one_result_file() {
    let quoting = r#"#[cfg_attr(test, mt_core::metamorphic(sources = [("\"\\\n\u{1}é", 1)], transform = (duplicate(), identity())))]
        pub fn quoted(text: &str, _: u8) -> usize { text.len() }"#;
    let project = Project::new("results", &[BROKEN, SOUND, quoting].concat());
    let [run, other] = [(); 2].map(|()| project.run("MT_SAVE=0 cargo test --lib").fails());
    assert_eq!(run.results.len(), 3);
    assert_ne!(run.result(SOUND_TEST)["seed"], other.result(SOUND_TEST)["seed"]);

    let has = |test: &str, expected: Value| {
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(run.result(test).get(key), Some(value), "{key} of {test}");
        }
    };
    let none = Value::Null;
    has(
        SOUND_TEST,
        json!({"format": 1, "verdict": "held", "cases": 1000, "skipped": 0, "violations": 0, "shrink_calls": 0,
        "replay": none, "first_failure": none, "source": none, "follow_ups": none}),
    );
    has(
        BROKEN_TEST,
        json!({"verdict": "violated", "violations": 1, "source": "99", "follow_ups": ["100"],
        "first_failure": run.result(BROKEN_TEST)["cases"]}),
    );
    has(
        "quoted_metamorphic::holds",
        json!({"source": r#"("\"\\\n\u{1}é", 1)"#, "first_failure": 1}),
    );
}

#[test]
fn time_is_a_budget_that_the_environment_overrides() {
    let keys = "reverse(), time = Duration::from_secs(3600), cases = 5000";
    let project = Project::new("timed", &SOUND.replace("reverse()", keys));
    let cases = |variables: &str| {
        let run = project.run(&format!("{variables} cargo test --lib")).passes();
        run.never_says("warning").result(SOUND_TEST)["cases"].as_u64().unwrap()
    };
    assert_eq!(cases(""), 5000);
    assert!(cases("MT_TIME=0.000001") < 5000);
    project.run("MT_TIME=soon cargo test --lib").fails().says("MT_TIME is \"soon\"");
}

#[test]
fn shrinking_has_a_time_of_its_own() {
    let project = Project::new("shrink-time", BROKEN);
    let source = |seconds: &str| {
        let line = format!("MT_SAVE=0 MT_SEED=1 MT_SHRINK_TIME={seconds} cargo test --lib");
        project.run(&line).fails().result(BROKEN_TEST)["source"].clone()
    };
    assert_eq!(source("600"), "99");
    assert_ne!(source("0"), "99");
}

#[test]
fn should_fail_passes_only_on_a_violation_and_saves_nothing() {
    let marked = |name: &str, keys: &str| {
        BROKEN.replace("capped", name).replace("input =", &format!("should_fail, {keys} input ="))
    };
    let library = [
        marked("violated", ""),
        marked("vacuous", "assume = |_| false,"),
        marked("held", "assume = |n| n < 9,"),
        marked("panicked", "").replace("n.min(99)", "n / (n - n)"),
    ];
    let project = Project::new("should-fail", &library.concat());
    project
        .run("cargo test --lib")
        .fails()
        .says("violated_metamorphic::shift ... ok")
        .says("1 passed; 3 failed");
    assert!(project.files("metamorphic-cases").is_empty());
}
