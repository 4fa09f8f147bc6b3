//! `cargo mt discover`

use std::fs;

use mt_derive_tests::Project;
use serde_json::Value;

use super::{column, json, mt, shell};

const STOCK: &str = include_str!("subjects/stock.txt");

/// The type, the law and the finding of each row that has this verdict.
fn rows_that(rows: &Value, verdict: &str) -> Vec<String> {
    let rows = rows.as_array().unwrap().iter().filter(|row| row["verdict"] == verdict);
    rows.map(|row| format!("{} {} {}", row["type"], row["law"], row["finding"]).replace('"', ""))
        .collect()
}

#[test]
#[ignore = "slow: has a build of its own"]
fn broken_laws_are_found_printed_as_failing_tests_and_kept() {
    let project = Project::new("stock", STOCK);
    let rows = json(&project, "discover --cases 1000 --write tests/laws.rs", 1);
    assert_eq!(
        rows_that(&rows, "violated"),
        ["Tag hash 1", "Items<i32> iterator_len 2", "Items<i32> size_hint 2", "Cents assign 3"]
    );
    assert!(rows_that(&rows, "held").contains(&"Cents checked null".into()), "{rows}");
    assert_eq!(column(&rows, "tier")[..4], ["contract", "contract", "contract", "convention"]);

    let programs = column(&rows, "program").into_iter().take(4).enumerate();
    let tests = programs.map(|(place, code)| format!("#[test] fn pasted_{place}() {{ {code} }}"));
    project.write("tests/pasted.rs", String::from_iter(tests));
    project.run("cargo test --test pasted").fails().says("0 passed; 4 failed");

    let kept = fs::read_to_string(project.path().join("tests/laws.rs")).unwrap();
    assert_eq!(kept.matches("should_fail").count(), 4);
    project.run("cargo test --test laws").passes();

    // Once the faults are mended, the programs pass, and the marks ask to be taken off.
    let mended = STOCK
        .replace("self.0.hash(", "self.0.trim().hash(")
        .replace("self.0.next_back()", "self.0.next_back().inspect(|_| self.1 -= 1)")
        .replace(".unsigned_abs()", "");
    project.write("src/lib.rs", mended);
    project.run("cargo test --test pasted").passes().says("4 passed");
    project.run("cargo test --test laws hash").fails().says("should_fail");
    mt(&project, "discover --write src/lib.rs", 2).says("`discover` did not write it");
    mt(&project, "discover -p absent", 2).says("write `absent@VERSION`");
}

#[test]
#[ignore = "slow: has a build of its own"]
fn a_law_is_broken_or_held_only_where_it_applies_and_compared_something() {
    let project = Project::new("subtle", include_str!("subjects/subtle.txt"));
    let rows = json(&project, "discover --cases 300 --seed 1", 1);
    assert_eq!(rows_that(&rows, "violated"), ["Version hash 1", "Mean default 2"]);
    assert_eq!(rows_that(&rows, "panicked"), [""; 0]);
    assert!(rows_that(&rows, "vacuous").contains(&"Draft clone_answers null".into()), "{rows}");
    let held = rows_that(&rows, "held");
    for law in ["Taken iterator_methods null", "Point<Plane> eq null"] {
        assert!(held.contains(&law.into()), "{held:?}");
    }

    // One case misses the fault, and the run before the file is written finds it.
    mt(&project, "discover hash --cases 1 --seed 2", 0);
    mt(&project, "discover hash --cases 1 --seed 2 --write tests/laws.rs", 1)
        .says("broken contract of `Version`");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow: has a build of its own"]
fn rash_calls_do_no_harm_and_cost_no_law() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let project = Project::empty();
    project.manifest("", "rash", "").run("rm Cargo.lock").passes();
    project.write("src/lib.rs", include_str!("subjects/rash.txt").replace("ADDRESS", &address));

    let run = mt(&project, "discover rash_eq --cases 100 --verbose", 0)
        .says("rash 0.1.0: 0 broken contracts, 0 broken conventions (1 law, 1 held)")
        .says("Rash::load: it deals with paths")
        .says("Rash::forge: it is `unsafe`")
        .says("Rash::later: it is `async`")
        .says("Rash::ghost: it does not compile")
        .says("Rash::wait: it hangs")
        .says("Rash::quit: it hangs")
        .says("Rash::pad: it hangs");
    assert!(!run.text.contains("Rash::log"));
    assert!(listener.accept().is_err() || run.text.contains("cannot deny the network"));
    let files = shell(&project, "ls").stdout;
    assert!(
        files == "Cargo.toml\nsrc\ntarget\n" || run.text.contains("cannot deny writes"),
        "{files}"
    );
}

#[test]
#[ignore = "slow: has a build of its own"]
fn a_dependency_can_be_searched_for_relations() {
    let project = Project::empty();
    project.manifest("", "shop", "[dependencies]\ngaps.path = 'gaps'").write("src/lib.rs", "");
    project.manifest("gaps", "gaps", "");
    project.write("gaps/src/lib.rs", "pub fn gap(a: u8, b: u8) -> u8 { a.abs_diff(b) }");
    let rows = json(&project, "discover -p gaps --suggest --cases 300", 0);
    assert!(column(&rows, "law").contains(&"swap_args".into()), "{rows}");
    assert_eq!(rows[0]["items"][0], "gaps::gap");
}
