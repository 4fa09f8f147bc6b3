//! `cargo mt prove`

use mt_derive_tests::{Project, repository};
use serde_json::Value;

use crate::{DEPENDS, column, json, mt, sharing_builds, shell};

const NEEDLE: &str = "
#[cfg_attr(test, mt_core::metamorphic(transform = shift(1), relation = at_least()))]
pub fn needle(n: u32) -> u32 {
    if n == RARE { 0 } else { n }
}

#[cfg_attr(test, mt_core::metamorphic(transform = swap_args()))]
pub fn sum(a: u8, b: u8) -> u8 {
    a + b
}

// In the function's own body, the generators would try it.
const RARE: u32 = 0xDEAD_BEEF;
";

fn project(name: &str, code: &str) -> Project {
    sharing_builds(Project::new(name, code))
}

fn summary(finding: &Value) -> String {
    let text = |field: &str| finding[field].as_str().unwrap_or_default();
    let when = if finding["exact"] == true { "just if" } else { "if" };
    match text("result") {
        "refuted" => format!("refuted: {} {when} {}", text("source"), text("condition")),
        "proved" if text("reason").is_empty() => "proved".into(),
        result => format!("{result}: {}", text("reason")),
    }
}

/// Holds each finding against the comment above its attribute.
fn check_comments(findings: &Value, code: &str) {
    let lines: Vec<&str> = code.lines().map(str::trim).collect();
    let mut wrong = Vec::new();
    for finding in findings.as_array().unwrap() {
        let line = usize::try_from(finding["line"].as_u64().unwrap()).unwrap();
        let (expected, found) = (lines[line - 2].trim_start_matches("// "), summary(finding));
        let is_right = match expected.strip_prefix("unknown: ") {
            Some(reason) => found.starts_with("unknown") && found.contains(reason),
            None => {
                found == expected
                    || (expected.starts_with("refuted") && found.starts_with(expected))
            }
        };
        if !is_right {
            wrong.push(format!("{}\n  expected {expected}\n  found    {found}", finding["test"]));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    let is_expectation = |line: &&&str| {
        ["// proved", "// refuted", "// unknown"].iter().any(|it| line.starts_with(it))
    };
    assert!(findings.as_array().unwrap().len() >= lines.iter().filter(is_expectation).count());
}

#[test]
#[ignore = "needs z3"]
fn each_key_and_library_value_is_decided_and_its_case_replays() {
    let code = include_str!("subjects/prove/keys.txt");
    check_comments(&json(&project("prove-keys", code), "prove --timeout 90s", 1), code);
}

#[test]
#[ignore = "needs z3"]
fn the_examples_are_decided() {
    let project = &project(
        "prove-examples",
        "#![cfg(test)] mod arithmetic; mod business; mod ordering; mod ordinary;",
    );
    for file in ["arithmetic.rs", "business.rs", "ordering.rs", "ordinary.rs"] {
        let code = std::fs::read_to_string(repository().join("examples/tests/proving").join(file));
        project.write(format!("src/{file}"), code.unwrap());
    }
    let findings = json(project, "prove --include-ignored --timeout 90s", 1);
    let all = findings.as_array().unwrap().iter();
    let (proved, others): (Vec<_>, Vec<_>) = all.partition(|finding| finding["result"] == "proved");
    let expected = [
        "refuted: (1, 4294967295) just if a + b > u32::MAX",
        "refuted: 1234587252 just if id == 1234587252 || id == 3060380043",
        "refuted: Booking { room: Double, nights: 13, breakfast: false } just if self.nights == 13 && matches!(self.room, Room::Double | Room::Suite)",
        "refuted: (0, 1) just if results == 0",
        "refuted: (0, 0, 1) just if (u < v && w <= u) || (v <= u && u < w)",
        "refuted: [0, 0, 1, 1] if items[2] <= items[3] && items[0] <= items[1]",
        "unknown: the static `<std::hash::random::RandomState>",
    ];
    assert_eq!((proved.len(), others.len()), (40, expected.len()), "{others:#?}");
    for (found, expected) in others.into_iter().map(summary).zip(expected) {
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
#[ignore = "needs z3"]
fn the_prover_and_the_test_agree_on_whose_panic_it_is() {
    let code = include_str!("subjects/prove/panics.txt");
    check_comments(&json(&project("prove-panics", code), "prove", 1), code);
}

#[test]
#[ignore = "needs z3"]
fn no_false_relation_is_proved() {
    let usual = "#[mt_core::metamorphic(input = input(), transform = |a| !a)]";
    let code = include_str!("subjects/prove/falsehoods.txt").replace("    #[trap]", usual);
    let library = "#![cfg(test)] #![allow(warnings, overflowing_literals)]
        mod falsehoods;
        #[path = \"first.rs\"] #[path = \"second.rs\"] mod twice;
        const RARE: u64 = 0x1234_5678_9ABC;";
    let manifest =
        format!("{DEPENDS}\nforeign.path = 'foreign'\n[features]\nrare = []\n[workspace]");
    let project = &sharing_builds(Project::empty());
    project
        .manifest("", "prove-falsehoods", &manifest)
        .write("src/lib.rs", library)
        .write("src/falsehoods.rs", &code)
        .write("src/first.rs", "pub fn is_odd(a: u64) -> bool { a == crate::RARE }")
        .write("src/second.rs", "pub fn is_odd(_: u64) -> bool { false }")
        .write(
            "src/included.rs",
            "impl Drop for Guard { fn drop(&mut self) { assert!(self.0 != RARE) } }",
        )
        .manifest("foreign", "foreign", "[lib]\nproc-macro = true")
        .write("foreign/src/lib.rs", include_str!("subjects/prove/foreign.txt"));
    let findings = json(project, "prove --timeout 90s", 1);
    check_comments(&findings, &code);
    assert!(findings.as_array().unwrap().len() >= 80);

    let runs = json(project, "run --features rare --cases 3", 1);
    let verdicts = column(&runs, "test").into_iter().zip(column(&runs, "verdict"));
    let unshown =
        verdicts.filter(|(_, verdict)| !["violated", "panicked"].contains(&verdict.as_str()));
    assert_eq!(unshown.collect::<Vec<_>>(), []);
}

#[test]
#[ignore = "needs z3"]
fn the_laws_that_discover_writes_are_decided() {
    let code = "
        #[derive(Debug, Default)]
        pub struct Gauge(u32);
        impl Gauge {
            pub fn raise(&mut self, by: u32) { self.0 += by }
            pub fn len(&self) -> usize { self.0 as usize }
            pub fn is_empty(&self) -> bool { self.0 == 0 || self.0.wrapping_mul(0x9E37_79B1) == 0x5EED_1234 }
        }";
    let project = &project("prove-laws", code);
    mt(project, "discover --write tests/laws.rs", 0);
    let findings = json(project, "prove --length 1 --timeout 90s --save", 1);
    assert_eq!(
        column(&findings, "test"),
        ["gauge_is_empty_metamorphic::holds", "gauge_unreachable_metamorphic::holds"]
    );
    assert_eq!(column(&findings, "result"), ["refuted", "proved"]);
    shell(project, "cargo test --test laws").fails().says("raise(1234587252_u32)");
}

#[test]
#[ignore = "needs z3"]
fn undefined_behaviour_is_never_proved() {
    let code = include_str!("subjects/prove/undefined.txt");
    check_comments(&json(&project("prove-undefined", code), "prove", 0), code);
}

#[test]
#[ignore = "needs z3"]
fn a_fault_that_a_million_cases_miss_is_refuted_and_saved() {
    let project = &project("prove-needle", NEEDLE);
    mt(project, "run needle --cases 1000000 --seed 1", 0);
    mt(project, "prove needle", 1)
        .says("needle(3735928559)  =  0")
        .says("a case fails exactly when\n      n == 3735928558\n")
        .says("the source takes\n      src/lib.rs:4 false\n  the follow-up takes\n      src/lib.rs:4 true\n");
    assert_eq!(project.files("metamorphic-cases").len(), 0);

    assert_eq!(column(&json(project, "prove needle --save", 1), "saved"), ["true"]);
    shell(project, "cargo test needle").fails().says("needle(3735928558)");
}

#[test]
#[ignore = "needs z3"]
fn an_overflow_refutes_only_if_the_compiled_function_panics() {
    let project = &project("prove-overflow", NEEDLE);
    let checked = json(project, "prove sum", 1);
    assert_eq!(column(&checked, "reason"), ["the function ends in an overflow (src/lib.rs:9)"]);
    assert_eq!(column(&checked, "condition"), ["a + b > 255"]);

    let manifest = std::fs::read_to_string(project.path().join("Cargo.toml")).unwrap();
    project.write(
        "Cargo.toml",
        manifest + "\n[profile.dev.package.prove-overflow]\noverflow-checks = false",
    );
    assert_eq!(column(&json(project, "prove sum", 0), "result"), ["proved"]);
}

#[test]
#[ignore = "needs z3"]
fn the_code_is_read_as_it_was_compiled_whatever_the_profile_says() {
    let code = "
        #[cfg_attr(test, mt_core::metamorphic(transform = |a| !a))]
        pub fn asserted(a: u32) -> u8 { debug_assert!(a != 0xDEAD_BEEF); 0 }

        #[cfg(feature = \"scripted\")] const IS_ON: bool = true;
        #[cfg(not(feature = \"scripted\"))] const IS_ON: bool = false;
        #[cfg_attr(test, mt_core::metamorphic(transform = |a| !a))]
        pub fn featured(a: u32) -> bool { IS_ON && a == 0xDEAD_BEEF }";
    let project = &project("prove-as-compiled", code);
    let manifest = std::fs::read_to_string(project.path().join("Cargo.toml")).unwrap();
    let script = r#"fn main() { println!("cargo::rustc-cfg=feature=\"scripted\"") }"#;
    project.write("build.rs", script).write(
        "Cargo.toml",
        manifest + "\n[profile.dev.package.prove-as-compiled]\ndebug-assertions = false",
    );
    // It does what `RUSTFLAGS` would, and spares the dependencies a new build.
    project.write("wrapper", "#!/bin/sh\nexec \"$@\" -C debug-assertions=on");
    shell(project, "chmod +x wrapper; RUSTC_WORKSPACE_WRAPPER=$PWD/wrapper cargo mt prove")
        .says("0 proved, 2 refuted, 0 unknown");
}

#[test]
#[ignore = "slow: has a build of its own"]
fn without_z3_it_says_how_to_install_it() {
    let project = &project("prove-no-solver", NEEDLE);
    // The tests are built first, so that nothing but cargo and rustc need be found afterwards.
    mt(project, "prove absent", 2);
    let bare = "PATH=$(dirname \"$(rustup which cargo 2>/dev/null || command -v cargo)\") \
        \"$(command -v cargo-mt)\" prove";
    let run = shell(project, bare).says("install it with `apt install z3`");
    assert_eq!(run.status, Some(2));
}

#[test]
#[ignore = "slow: has a build of its own"]
fn an_interruption_does_not_wait_for_the_solver() {
    let library = "#[cfg_attr(test, mt_core::metamorphic(transform = swap_args()))]
        pub fn product(a: u32, b: u32) -> u32 { a.wrapping_mul(b) ^ a }";
    let project = &project("unsolved", library);
    // It never answers, and ends with its input.
    project.write("bin/z3", "#!/bin/sh\nkill -TERM $PPID; exec 3>&1; cat > /dev/null");
    let run = shell(project, "chmod +x bin/z3; PATH=$PWD/bin:$PATH cargo mt prove --timeout 1h");
    assert_eq!(run.says("interrupted").status, Some(2));
}
