//! `run`

use std::fs;

use mt_derive_tests::Project;

use crate::{column, json, mt, shell, two_packages};

#[test]
fn flags_reach_the_tests_and_a_failure_is_shown_saved_and_counted() {
    let project = two_packages("ran");
    let results =
        json(&project, "run --cases 50 --seed 7 --shard 2/3 --select adaptive --jobs 1", 1);
    assert_eq!(column(&results, "verdict"), ["violated", "held", "held", "held"]);
    assert_eq!(
        ["cases", "seed", "shard"].map(|field| column(&results, field).remove(1)),
        ["50", "7", "2/3"]
    );
    assert_eq!(project.files("fees/metamorphic-cases").len(), 1);

    mt(&project, "run", 1)
        .says("source      fee([51])   =  2")
        .says("VIOLATED")
        .says("4 relations: 3 passed, 1 failed");
    mt(&project, "run -p ran-sums", 0).says("3 relations: 3 passed, 0 failed");
}

#[test]
fn a_campaign_goes_past_the_budget_but_not_past_the_listed_sources() {
    let library = "
        #[cfg_attr(test, mt_core::metamorphic(name = long, transform = negate(), cases = 3))]
        #[cfg_attr(test, mt_core::metamorphic(name = only_listed, transform = negate(), sources = [1], cases = 0))]
        #[cfg_attr(test, mt_core::metamorphic(name = wrong, transform = shift(1), should_fail))]
        pub fn size(n: i32) -> u32 { n.unsigned_abs() }";
    let results = json(&Project::new("campaign", library), "run --time 1s --jobs 4", 0);
    assert_eq!(column(&results, "verdict"), ["held", "held", "violated"]);
    assert!(results[0]["cases"].as_u64().unwrap() >= 20);
    assert_eq!(
        (&results[1]["cases"], &results[0]["warnings"]),
        (&1.into(), &serde_json::json!([]))
    );
}

#[test]
fn no_way_to_die_costs_another_relation_its_result_and_xml_keeps_text_as_text() {
    let library = r#"
        macro_rules! from_9_on { ($name:ident, $end:expr) => {
            #[cfg_attr(test, mt_core::metamorphic(transform = identity(), sources = [9], cases = 0, timeout = Duration::from_millis(200)))]
            pub fn $name(n: u8) -> u8 { if n >= 9 { $end } else { n } }
        } }
        from_9_on!(aborts, std::process::abort());
        from_9_on!(exits, { eprintln!("last words"); std::process::exit(0) });
        from_9_on!(hangs, loop { std::thread::park() });
        #[cfg_attr(test, mt_core::metamorphic(transform = identity()))]
        pub fn holds(n: u8) -> u8 { n }
        from_9_on!(panics, panic!("]]></failure> & \u{0}\u{ffff}"));"#;
    let project = Project::new("dying", library);
    let results = json(&project, "run --junit 'out/j unit.xml'", 1);
    assert_eq!(
        column(&results, "verdict"),
        ["panicked", "panicked", "timeout", "held", "panicked"]
    );
    assert_eq!(column(&results, "source"), ["9", "9", "9", "null", "9"]);
    assert!(column(&results, "report")[1].contains("last words"));

    let xml = fs::read_to_string(project.path().join("out/j unit.xml")).unwrap();
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let failures = Vec::from_iter(xml.descendants().filter(|node| node.has_tag_name("failure")));
    assert_eq!((xml.root_element().attribute("tests"), failures.len()), (Some("5"), 4));
    assert!(failures[3].text().unwrap().contains("]]></failure> & "));
}

#[test]
fn an_interruption_keeps_what_has_finished() {
    let library = r#"
        #[cfg_attr(test, mt_core::metamorphic(transform = identity()))]
        pub fn a_quick(n: u8) -> u8 { n }
        #[cfg_attr(test, mt_core::metamorphic(transform = identity()))]
        pub fn b_interrupts(_: u8) -> u8 {
            let parent = std::os::unix::process::parent_id();
            std::process::Command::new("sh").args(["-c", &format!("kill -TERM {parent}")]).status().unwrap();
            loop { std::thread::park() }
        }"#;
    let project = Project::new("interrupted", library);
    let run = shell(&project, "MT_SEED= MT_SHARD= cargo mt run --jobs 1 --junit j.xml")
        .says("2 relations: 1 passed, 0 failed, 1 unfinished")
        .says("interrupted");
    assert_eq!((run.status, project.files("target/mt/results").len()), (Some(2), 1));
    assert!(fs::read_to_string(project.path().join("j.xml")).unwrap().contains(r#"errors="1""#));
}

#[test]
fn a_slow_run_shows_progress_and_leaves_no_process_behind() {
    let library = r#"
        #[cfg_attr(test, mt_core::metamorphic(property))]
        pub fn slow(_: u8) {
            let server = "exec > alive; sleep 60; echo survived";
            std::process::Command::new("sh").args(["-c", server]).status().unwrap();
        }"#;
    let script = "mkfifo alive; cargo-mt mt run 2> log & { until grep -q 'so far' log; do sleep 0.1; done; kill $!; cat; } < alive; cat log";
    shell(&Project::new("slow", library), script)
        .says("running slow_metamorphic::holds: ")
        .says("0 cases so far")
        .never_says("survived");
}

#[test]
fn forms_without_a_transform_are_listed_run_and_reported() {
    let library = "
        #[cfg_attr(test, mt_core::metamorphic(defaults, input = 0..2000))]
        #[cfg_attr(test, mt_core::metamorphic(name = parses_back, inverse = |text| text.parse()))]
        #[cfg_attr(test, mt_core::metamorphic(name = short, property = |text| text.len() <= 3))]
        pub fn print(n: u32) -> String { n.to_string() }

        #[cfg_attr(test, mt_core::metamorphic(with_state, follow_up = |mut xs| (xs.pop(), xs)))]
        pub fn take(xs: &mut Vec<u8>) -> Option<u8> { xs.split_off(xs.len().saturating_sub(1)).pop() }";
    let project = Project::new("new-forms", library);
    let tests =
        ["print_metamorphic::parses_back", "print_metamorphic::short", "take_metamorphic::holds"];
    assert_eq!(column(&json(&project, "list", 0), "test"), tests);
    let results = json(&project, "run", 1);
    assert_eq!(column(&results, "verdict"), ["held", "violated", "held"]);
    assert_eq!(column(&results, "source"), ["null", "1000", "null"]);
    shell(&project, "cargo mt report --output page.html; cat page.html").says("print(1000)");
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let library = r#"
        #[cfg_attr(test, mt_core::metamorphic(property, cases = 20))]
        pub fn hangs_up(_: u8) {
            let kill = format!("kill -HUP {}", std::os::unix::process::parent_id());
            std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        }"#;
    let project = Project::new("hung-up", library);
    shell(&project, "nohup cargo mt run").passes().says("1 passed");
}

#[test]
fn an_example_is_one_in_each_layout_of_the_build_folder() {
    let relation =
        "#[cfg_attr(test, mt_core::metamorphic(property))] fn f(_: u8) {} fn main() { f(0) }";
    let project = Project::new("laid-out", "");
    project.write("examples/twin.rs", relation).write("src/bin/twin.rs", relation);
    let listed = shell(
        &project,
        "cargo test --no-run --bin twin --example twin --message-format json | grep -o '\"executable\":\"[^\"]*' | cut -d'\"' -f4 |
        while read -r binary; do mkdir -p out; cp \"$binary\" out/twin; MT_REPORT=results out/twin; done; cat results/*",
    );
    listed.says(r#""target": "example-twin""#).says(r#""target": "bin-twin""#);
}
