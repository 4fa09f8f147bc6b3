//! Each mistake in `ui/` gets one error, on the guilty tokens.

#![cfg(unix)]

use std::{env, fs};

#[test]
#[rustversion::attr(not(stable(1.95)), ignore = "the expected messages are those of rustc 1.95")]
#[expect(unsafe_code, reason = "trybuild passes on the environment, and takes no flags")]
fn each_mistake_gets_one_error_that_says_what_to_write() {
    let wrapper = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/with-cfg-test.sh");
    // SAFETY: this is the only test in its process, so no other thread reads the environment.
    unsafe { env::set_var("RUSTC_WORKSPACE_WRAPPER", wrapper) };
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");

    let files = fs::read_dir("tests/ui").unwrap().map(|entry| entry.unwrap().path());
    let with_other_counts: Vec<_> = files
        .filter(|file| file.extension().is_some_and(|extension| extension == "stderr"))
        .filter(|file| {
            let text = fs::read_to_string(file).unwrap();
            let messages = text
                .lines()
                .filter(|line| line.starts_with("error") || line.starts_with("warning"));
            messages.count() != if file.ends_with("two_mistakes.stderr") { 2 } else { 1 }
        })
        .collect();
    assert!(with_other_counts.is_empty(), "{with_other_counts:#?}");
}
