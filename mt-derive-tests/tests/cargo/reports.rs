//! The tutorial's report, reports of large values, and colour.

use std::fs;

use mt_derive_tests::{Project, code_blocks};

use crate::BROKEN;

#[test]
fn the_tutorial_and_the_page_on_failures_show_the_real_report() {
    let [rust, text] = ["rust", "text"].map(|it| code_blocks("docs/guide/tutorial.md", it));
    let project = Project::new("stats", &[&*text[0], &rust[0]].concat());
    let run = project.run("MT_SEED=1 cargo test --lib").fails().says(&text[1]);
    run.says(&code_blocks("docs/guide/failures.md", "text")[0]);
}

#[test]
fn a_huge_input_is_elided_and_written_whole_to_a_file() {
    let library = "#[cfg_attr(test, mt_core::metamorphic(input = vecs(0..9, 100_000), transform = shift(1), cases = 1))]
        pub fn sums(xs: &[u8]) -> Vec<u8> { xs.iter().enumerate().map(|(i, &x)| if i == 70_000 { x } else { 0 }).collect() }";
    let project = Project::new("huge", library);
    let run = project
        .run("CI=1 cargo test --lib")
        .fails()
        .says("more characters")
        .says("70000 equal lines")
        .says("+     1,");
    assert!(run.stdout.len() < 4000, "{}", run.stdout);
    assert!(fs::read_to_string(run.row("in full")).unwrap().len() > 1_000_000);
    project.run(run.row("replay")).fails().says("70000 equal lines");
}

#[test]
#[ignore = "needs `script` from util-linux"]
fn colour_is_for_terminals_that_want_it() {
    const RED: &str = "\x1b[1;31mmetamorphic relation violated";
    let project = Project::new("colours", BROKEN);
    let on_terminal = "TERM=xterm script --quiet --command 'cargo test --lib' /dev/null";
    project.run(on_terminal).says(RED);
    project.run(&format!("NO_COLOR=1 {on_terminal}")).says("relation violated").never_says(RED);
    project.run("TERM=xterm cargo test --lib").says("relation violated").never_says("\x1b");
}

#[test]
fn a_backtrace_has_the_frames_of_the_shrunk_case_once() {
    let library = "#[cfg_attr(test, mt_core::metamorphic(input = 0..1000, transform = shift(1), relation = at_least()))]
        pub fn outer(n: u32) -> u32 { middle(n) }
        fn middle(n: u32) -> u32 { inner(n) }
        fn inner(n: u32) -> u32 { assert!(n < 100); n }";
    let project = Project::new("frames", library);
    project.run("cargo test --lib").fails().never_says("frames::middle");
    let run = project.run("RUST_BACKTRACE=1 cargo test --lib").fails().never_says("mt_core::");
    assert_eq!(run.row("backtrace"), "frames::inner");
    assert_eq!(run.text.matches("frames::middle").count(), 1, "{}", run.text);
}

#[test]
fn a_line_marks_where_the_output_of_the_shrunk_case_begins() {
    let project =
        Project::new("printing", &BROKEN.replace("n.min(99)", "println!(\"at {n}\"); n.min(99)"));
    for flags in ["", "-- --nocapture"] {
        let run = project.run(&format!("MT_SAVE=0 cargo test --lib {flags}")).fails();
        let (before, after) = run.stdout.split_once("that of the reported case)").expect(&run.text);
        let printed = |text: &str| {
            Vec::from_iter(text.lines().filter(|line| line.starts_with("at ")).map(String::from))
        };
        assert!(printed(before).len() > 2);
        assert_eq!(printed(after), ["at 99", "at 100"]);
    }
}
