//! Functions that panic, hang or take the process down.

use mt_derive_tests::Project;

use crate::SOUND;

fn failing_from_100(body: &str) -> String {
    format!(
        "#[cfg_attr(test, mt_core::metamorphic(input = 0..1000, sources = [99], transform = shift(1), relation = at_least()))]
        #[allow(unconditional_recursion)]
        pub fn risky(n: u32) -> u32 {{ if n >= 100 {{ {body} }} n }}"
    )
}

#[test]
fn a_panic_is_printed_once_and_a_neighbour_keeps_its_message() {
    let neighbour = "#[test] fn neighbour() { panic!(\"the neighbour's own\") }";
    let library =
        failing_from_100("panic!(\"too large\")").replace("sources = [99],", "") + neighbour;
    let run = Project::new("panics", &library)
        .run("RUST_BACKTRACE=1 cargo test --lib")
        .fails()
        .says("the neighbour's own")
        .says("at src/lib.rs:3:");
    assert_eq!(
        (run.text.matches("too large").count(), run.text.matches("panicked at").count()),
        (1, 1)
    );
}

#[test]
fn a_hang_fails_its_own_test_and_the_others_finish() {
    let project =
        Project::new("hangs", &(failing_from_100("loop { std::hint::spin_loop() }") + SOUND));
    let run = project
        .run("MT_TIMEOUT=2 cargo test --lib")
        .fails()
        .says("risky(100)  did not return")
        .says("1 passed; 1 failed");
    assert_eq!(run.result("risky_metamorphic::shift")["verdict"], "timeout");
    project.run(run.row("replay")).fails().says("risky(100)  did not return");
}

#[test]
fn a_dying_process_first_names_the_relation_and_the_input() {
    for (name, body) in [
        ("overflows", "return std::hint::black_box(risky(n)) + 1;"),
        ("aborts", "std::process::abort()"),
    ] {
        let project = Project::new(name, &failing_from_100(body));
        let run = project
            .run("cargo test --lib")
            .fails()
            .says("risky_metamorphic::shift (src/lib.rs:1)")
            .says("risky(100)  aborted")
            .says("SIGABRT");
        assert_eq!(run.result("risky_metamorphic::shift")["source"], "99");
        assert_eq!(project.files("metamorphic-cases").len(), 1);
    }
}
