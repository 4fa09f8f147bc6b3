//! Every way to depend on the library, build the tests and run them.

use std::fs;

use mt_derive_tests::{LTO_PROFILE, Project, Run};

use crate::{BROKEN, BROKEN_TEST, SOUND, SOUND_TEST};

fn verdicts(run: &Run) -> Vec<String> {
    run.results
        .iter()
        .map(|result| {
            format!("{} {}", result["test"].as_str().unwrap(), result["verdict"].as_str().unwrap())
        })
        .collect()
}

fn both_verdicts() -> [String; 2] {
    [format!("{BROKEN_TEST} violated"), format!("{SOUND_TEST} held")]
}

#[test]
fn fat_lto_keeps_every_relation_and_hints_at_unchecked_overflow() {
    let wraps = "#[cfg_attr(test, mt_core::metamorphic(transform = |n| n + 1, relation = at_least(), sources = [255]))]
        pub fn widen(n: u8) -> u32 { n.into() }";
    let project = Project::new("with-lto", &[BROKEN, SOUND, wraps].concat());
    project.manifest(
        "",
        "with-lto",
        &format!("[dev-dependencies]\nmt-core = {{ path = MT_CORE }}\n{LTO_PROFILE}"),
    );

    let run = project
        .run("MT_SAVE=0 cargo test --release --lib")
        .fails()
        .says("--release")
        .says("overflow checks are off");
    assert_eq!(verdicts(&run)[..2], both_verdicts());
    project.run("cargo test --lib widen").passes().says("1 passed");
    project.run("cargo test --release --lib capped").fails().never_says("overflow");
}

#[test]
#[ignore = "needs cargo-nextest"]
fn nextest_runs_the_same_tests_also_sharded_from_an_archive_in_another_folder() {
    let project = Project::new("archived", &[BROKEN, SOUND].concat());
    assert_eq!(
        verdicts(&project.run("MT_SAVE=0 cargo nextest run --no-fail-fast").fails()),
        both_verdicts()
    );

    let elsewhere = Project::new("archived", "");
    let archive = elsewhere.path().join("tests.tar.zst");
    project.run(&format!("cargo nextest archive --archive-file '{}'", archive.display())).passes();
    drop(project);

    let from_archive =
        "cargo nextest run --no-fail-fast --archive-file tests.tar.zst --workspace-remap .";
    let run =
        elsewhere.run(&format!("for i in 1 2; do MT_SEED=1 MT_SHARD=$i/2 {from_archive}; done"));
    let shards: Vec<_> =
        run.results.iter().map(|result| result["shard"].as_str().unwrap()).collect();
    assert_eq!(shards, ["1/2", "2/2", "1/2", "2/2"]);
    assert_eq!(elsewhere.files("metamorphic-cases").len(), 1);

    let run =
        elsewhere.run(&format!("for i in 1 2; do {from_archive} --partition count:$i/2; done"));
    assert_eq!(verdicts(&run), both_verdicts());
}

#[test]
fn a_strict_no_std_library_with_a_renamed_dependency_gets_no_warning() {
    let library = "
        //! Strict.
        #![no_std]
        #![forbid(unsafe_code, unused_imports, non_snake_case)]
        #![warn(clippy::pedantic, missing_docs, unused_qualifications, unused_results, trivial_casts, rust_2018_idioms)]

        use mt::metamorphic;

        /// A sum.
        #[mt::metamorphic(crate = mt, transform = permute(), sources = [[1, 2]], timeout = Duration::from_secs(9))]
        #[metamorphic(given(k = 0..9u8), assume = |xs| xs.len() < 9, observe = |sum| sum + 1,
            transform = |mut xs, #[rng] rng| { xs.insert(rng.draw(0..=xs.len()), k); xs },
            expect = |sum| sum + u32::from(k), relation = |a, b| a == b)]
        #[metamorphic(name = allowed, transform = |unused| [0].to_vec(), relation = at_most())]
        #[allow(unused_variables)]
        #[must_use]
        pub fn sum(xs: &[u8]) -> u32 { xs.iter().map(|&x| u32::from(x)).sum() }

        /// A wrapper.
        #[derive(Clone, Copy, Debug, PartialEq, mt::Generate, mt::Approx)]
        #[generate(crate = mt)]
        #[approx(crate = mt)]
        pub enum Level<T> { #[doc = \"Off.\"] Off, #[doc = \"On.\"] On(T, #[generate(0..9)] u8) }

        #[metamorphic(crate = mt)]
        impl<T: Copy> Level<T> {
            /// Itself.
            #[metamorphic(types(T = f32), transform = identity(), relation = approx(0.0))]
            #[must_use]
            pub fn same(&self) -> Self { *self }
        }
    ";
    let project = Project::new("strict", library);
    project.manifest("", "strict", "[dependencies]\nmt = { package = 'mt-core', path = MT_CORE }");
    project.run("cargo clippy --all-targets -- -D warnings").passes();
    project.run("cargo test --lib").passes().says("4 passed").never_says("warning");
}

#[test]
fn outside_tests_the_attribute_adds_no_code() {
    let project = Project::new("pays-nothing", "");
    project.manifest("", "pays-nothing", "[dependencies]\nmt-core = { path = MT_CORE }");
    project.write("src/main.rs", "#[mt_core::metamorphic(transform = negate())] fn f(n: i8) -> u8 { n.unsigned_abs() } fn main() { f(1); }");
    project.run("cargo rustc --bin pays-nothing -- --emit llvm-ir=code.ll").passes();
    let code = fs::read_to_string(project.path().join("code.ll")).unwrap();
    assert!(
        code.contains("unsigned_abs") && !code.contains("mt_core") && !code.contains("inventory")
    );

    let project = Project::new("pays-nothing-either", SOUND);
    assert_eq!(project.run("cargo tree --edges normal").passes().stdout.lines().count(), 1);
}

#[test]
fn a_test_build_compiles_no_more_than_twelve_dependencies() {
    let run = Project::new("few-crates", SOUND)
        .run("cargo tree --prefix none --no-dedupe | sort -u")
        .passes();
    let dependencies = run.stdout.lines().filter(|line| !line.starts_with("few-crates "));
    assert!((5..=12).contains(&dependencies.count()), "{}", run.stdout);
}
