//! `fuzz` and `record`
//!
//! Each fault here is found in a small part of its time, or ends the campaign when it is.

use std::fs;

use mt_derive_tests::Project;

use crate::{DEPENDS, column, json, mt, sharing_builds, shell};

/// Two conditions are in a dependency. The third ends the process, and mutation meets it at once.
const GUARDED: &str = r#"
#[cfg_attr(test, mt_core::metamorphic(property))]
pub fn open(name: &str, key: u64) {
    assert!(!guards::is_root(name), "no root");
    assert!(!guards::is_master(key), "no master");
    if key == 0x0123_4567_89ab_cdef { std::process::abort() }
}

#[cfg_attr(test, mt_core::metamorphic(input = vecs(10..20, 2..5), property))]
pub fn inside(xs: &[u32]) {
    assert!((2..5).contains(&xs.len()) && xs.iter().all(|x| (10..20).contains(x)));
}"#;

const GUARDS: &str = r#"
pub fn is_root(name: &str) -> bool { name == "administrator" }
pub fn is_master(key: u64) -> bool { key == 0xfeed_face_cafe_beef }"#;

#[test]
#[ignore = "slow: has a build of its own"]
fn a_campaign_goes_on_after_each_failure_and_leaves_it_saved_and_a_corpus_behind() {
    let project = sharing_builds(Project::empty());
    let dependencies = format!("{DEPENDS}\n[dependencies]\nguards = {{ path = 'guards' }}");
    project.manifest("", "guarded", &dependencies).write("src/lib.rs", GUARDED);
    project.manifest("guards", "guards", "").write("guards/src/lib.rs", GUARDS);
    // An integration test has this built, and it does not link the hooks of `mt-core`.
    project.write(
        "src/main.rs",
        "fn main() { guarded::open(&std::env::args().count().to_string(), 0) }",
    );
    project.write("tests/other.rs", "");

    let results = json(&project, "fuzz --plateau 8s --seed 1 --corpus kept", 1);
    assert_eq!(column(&results, "verdict"), ["held", "panicked"]);
    let mut sources = column(&results[1]["failures"], "source");
    sources.sort();
    let wanted =
        [r#"("", 18369614221190020847)"#, r#"("", 81985529216486895)"#, r#"("administrator", 0)"#];
    assert_eq!(sources, wanted, "{}", results[1]["report"]);
    assert_eq!(project.files("metamorphic-cases").len(), 3);
    shell(&project, "cargo test --lib open").fails().says("aborted");

    let corpus = project.files("kept/guarded/lib/inside_metamorphic.holds");
    assert!((2..200).contains(&corpus.len()), "{corpus:?}");
    let (damaged, later) =
        (corpus[0].with_file_name("cut.case"), corpus[0].with_file_name("later.case"));
    project.write(&damaged, "format 1\nchoi").write(&later, "format 2\n");
    project.write("src/lib.rs", GUARDED.replace("10..20", "30..40"));
    mt(&project, "fuzz inside --time 1s --corpus kept", 0)
        .says("cut.case:2: unexpected `choi`; this case of the corpus was not run")
        .says("cannot read format 2");
    assert!(damaged.exists() && later.exists());

    // No search would find this value, so it can only come from the copied file.
    let rare = "#[cfg_attr(test, mt_core::metamorphic(property))]
        pub fn inside(x: u64) { assert!(x.wrapping_mul(x).rotate_left(9).wrapping_mul(x) != KEY) }
        const KEY: u64 = X.wrapping_mul(X).rotate_left(9).wrapping_mul(X);
        const X: u64 = 7_777_777_777_777_777_777;
        pub fn open(_: &str, _: u64) {}";
    let copied = "format 1\nsource\nchoices 7777777777777777777\nend\n";
    project.write("src/lib.rs", rare).write(corpus[0].with_file_name("copied.case"), copied);
    mt(&project, "fuzz --time 1m --fail-fast --jobs 1 --corpus kept", 1)
        .says("inside_metamorphic::holds  PANICKED");
}

#[test]
#[ignore = "slow: has a build of its own"]
fn the_arguments_of_other_tests_become_sources() {
    let library = r#"
        #[cfg_attr(test, mt_core::metamorphic(name = any, transform = (reverse(), identity())))]
        #[cfg_attr(test, mt_core::metamorphic(name = narrow, input = (any(), 0..5), property))]
        #[cfg_attr(test, mt_core::metamorphic(name = listed, input = none(), sources = [("", 1)], property))]
        #[cfg_attr(test, mt_core::metamorphic(name = lent, fixture(step = 1), assume = |text| text.len() > 2, property))]
        pub fn weight(text: &str, step: u8) -> usize {
            assert!(text != FATAL);
            if text == RARE { 0 } else { text.len() * usize::from(step) }
        }
        const RARE: &str = "open sesame";
        const FATAL: &str = "fatal word";

        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(test, derive(mt_core::Generate))]
        pub struct Bag(Vec<i32>);
        #[cfg_attr(test, mt_core::metamorphic)]
        impl Bag {
            #[cfg_attr(test, mt_core::metamorphic(property))]
            pub fn add(&mut self, items: &[i32]) { self.0.extend(items) }
        }

        #[test] fn known() { assert_eq!(weight("ab", 9) + weight("ab", 9) + weight("open sesame", 2), 36) }
        #[test] fn bag() { Bag(vec![1]).add(&[2, 3]) }
        #[test] #[should_panic] fn refused() { weight("fatal word", 1); }"#;
    let project = sharing_builds(Project::new("recorded", library));
    shell(&project, "cargo test --lib").passes();
    for _ in 0..2 {
        let recorded = json(&project, "record", 0);
        assert_eq!(column(&recorded, "recorded"), ["1", "2", "1", "2", "1"], "{recorded}");
        assert_eq!(column(&recorded, "skipped"), ["0", "0", "1", "0", "0"]);
        assert_eq!(column(&recorded, "outside_input"), ["0", "0", "0", "0", "1"]);
        assert_eq!(project.files("metamorphic-cases").len(), 7);
    }
    let bag = fs::read_to_string(&project.files("metamorphic-cases")[0]).unwrap();
    assert!(bag.contains("(Bag([1]), [2, 3])"), "{bag}");
    let run = shell(&project, "cargo test --lib").fails().says(r#"weight("open sesame", 1)"#);
    run.says("1 failed").never_says("warning");
}
