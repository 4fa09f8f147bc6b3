//! Functions that panic, hang or take the process down.

use mt_derive_tests::{Project, Run};

use crate::{BROKEN, SOUND};

fn failing_from_100(body: &str) -> String {
    format!(
        "#[cfg_attr(test, mt_core::metamorphic(input = 0..1000, sources = [99], transform = shift(1), relation = at_least()))]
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
        .says("at src/lib.rs:2:");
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

/// A function that does `deed` for any list that holds a 7.
fn on_a_seven(keys: &str, deed: &str) -> String {
    format!(
        "#[cfg_attr(test, mt_core::metamorphic({keys} input = vecs(any(), ..), transform = reverse()))]
        pub fn risky(xs: &[u8]) -> usize {{ if xs.contains(&7) {{ {deed}; }} xs.len() }}
        #[allow(unconditional_recursion)]
        pub fn descend(each: fn()) -> u64 {{ each(); std::hint::black_box(descend(each)) + 1 }}"
    )
}

const RISKY_TEST: &str = "risky_metamorphic::reverse";

/// Asserts that the run failed, and showed `[7]` and its seed.
#[track_caller]
fn shrinks_to_seven(run: Run, outcome: &str) -> Run {
    let run = run.fails().says(&format!("[7])  {outcome}"));
    let result = run.result(RISKY_TEST);
    assert_eq!((&result["source"], &result["seed"]), (&"[7]".into(), &run.row("seed").into()));
    run
}

#[test]
fn whatever_ends_the_process_is_shrunk_saved_and_replayed() {
    let bomb = "struct Bomb; impl Drop for Bomb { fn drop(&mut self) { panic!(\"second\") } }
        let _bomb = Bomb; panic!(\"first\")";
    let deeds = [
        ("std::process::abort()", "aborted", "SIGABRT"),
        ("descend(|| {})", "aborted", "RUST_MIN_STACK"),
        ("std::thread::spawn(|| descend(|| {})).join().unwrap()", "aborted", "RUST_MIN_STACK"),
        ("unsafe { (8 as *mut u8).write_volatile(1) }", "", "SIGSEGV"),
        ("std::process::exit(2)", "exited", "with `exit`"),
        (bomb, "aborted", "panic in a destructor"),
    ];
    let project = Project::new("dies", "");
    for (deed, outcome, detail) in deeds {
        let _ = std::fs::remove_dir_all(project.path().join("metamorphic-cases"));
        project.write("src/lib.rs", on_a_seven("", deed));
        let run = shrinks_to_seven(project.run("MT_SEED=1 cargo test --lib"), outcome).says(detail);
        assert_eq!(
            run.text.matches("risky_metamorphic::reverse (src/lib.rs:1)").count(),
            1,
            "{}",
            run.text
        );
        assert_eq!(project.files("metamorphic-cases").len(), 1);
        shrinks_to_seven(project.run(run.row("replay")), outcome);
    }
}

#[test]
fn a_hang_is_shrunk() {
    let project = Project::new("hangs-on-seven", &on_a_seven("", "loop { std::thread::park() }"));
    shrinks_to_seven(project.run(HANGING), "did not return");
}

/// Shrinking waits for each case that hangs, so it gets all the time that a busy machine may take.
const HANGING: &str = "MT_SEED=1 MT_TIMEOUT=1 MT_SHRINK_TIME=600 cargo test --lib";

#[test]
fn a_hang_that_keeps_the_lock_of_its_fixture_still_shows_its_input() {
    let locking = |lock: &str| {
        on_a_seven(&format!("fixture(_guard = {lock}),"), "loop { std::thread::park() }")
            .replace("xs: &[u8]", "_guard: &std::sync::MutexGuard<()>, xs: &[u8]")
            + "pub static LOCK: std::sync::Mutex<()> = std::sync::Mutex::new(());"
    };
    let project = Project::new("locks", &locking("LOCK.lock().unwrap()"));
    shrinks_to_seven(project.run(&format!("MT_SAVE=0 {HANGING}")), "did not return");

    // No other process can have this one either.
    let folder = "while std::fs::create_dir(\"lock\").is_err() { std::thread::park() }";
    let lock = format!("{{ {folder} LOCK.lock().unwrap() }}");
    let run = project.write("src/lib.rs", locking(&lock)).run(HANGING).fails();
    let source = run.result(RISKY_TEST)["source"].as_str().expect(&run.text);
    assert!(source.split([' ', ',', '[', ']']).any(|item| item == "7"), "{}", run.text);
}

#[test]
fn an_overflow_in_the_midst_of_printing_is_reported() {
    let logging = "descend(|| eprint!(\"{}\", String::with_capacity(9)))";
    let project = Project::new("logs", &on_a_seven("", logging));
    let run = project.run("MT_SEED=1 cargo test --lib -- --nocapture");
    shrinks_to_seven(run, "aborted").says("overflowed its stack");
}

#[test]
fn a_report_that_was_due_outlives_the_process() {
    let project = Project::new("due", "");
    let neighbour = "#[test] fn the_last() { std::process::abort() }";
    let starving = "std::thread::sleep(std::time::Duration::from_secs(2)); std::alloc::handle_alloc_error(std::alloc::Layout::new::<u8>())";
    let waiting =
        "#[test] fn the_last() { std::thread::sleep(std::time::Duration::from_secs(60)) }";
    let later = [
        (on_a_seven("", "std::process::exit(0)"), "risky([7])"),
        (on_a_seven("", "std::process::abort()"), "risky([7])"),
        (on_a_seven("timeout = Duration::from_secs(1),", starving) + waiting, "risky(["),
        (neighbour.into(), "SIGABRT"),
        #[cfg(target_os = "linux")]
        ("#[test] fn the_last() { std::process::exit(0) }".into(), "the_last"),
    ];
    for (later, sign) in later {
        project.write("src/lib.rs", format!("{BROKEN}{later}"));
        let line = "MT_SAVE=0 MT_SEED=1 cargo test --lib -- --test-threads 1";
        project.run(line).fails().says("capped(99)").says(sign);
    }
}

#[test]
fn a_handler_of_the_users_is_still_called() {
    let handler = r#"
        extern "C" { fn signal(number: i32, handler: extern "C" fn(i32)) -> usize; fn _exit(status: i32); }
        extern "C" fn on_abort(_: i32) { unsafe { _exit(42) } }
        #[test] fn at_first() { unsafe { signal(6, on_abort) }; }"#;
    let project = Project::new("handles", &(on_a_seven("", "std::process::abort()") + handler));
    let run = project.run("MT_SEED=1 cargo test --lib -- --test-threads 1");
    assert_eq!(shrinks_to_seven(run, "aborted").status, Some(42));
}
