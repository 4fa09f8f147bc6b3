//! Reports of large values, and colour.

use std::fs;

use mt_derive_tests::Project;

use crate::BROKEN;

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
