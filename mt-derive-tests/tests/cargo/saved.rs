//! Saved cases.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use mt_derive_tests::Project;

use crate::{BROKEN, BROKEN_TEST};

#[test]
fn a_failure_is_saved_once_and_runs_first_from_then_on() {
    let project = Project::new("saves", BROKEN);
    project.run("MT_SAVE=0 cargo test --lib").fails().never_says("saved in");
    project.run("CI=1 MT_SAVE=1 cargo test --lib").fails().says("saved in metamorphic-cases/");
    let [file] = &project.files("metamorphic-cases")[..] else { panic!("expected one file") };
    let text = fs::read_to_string(file).unwrap();
    assert!(text.ends_with("format    1\ntest      capped_metamorphic::shift\nsource    99\nfollow-up 100\nchoices   99 ()\nend\n"), "{text}");

    let run = project
        .run("CI=1 MT_CASES=0 cargo test --lib")
        .fails()
        .says("found by the saved case metamorphic-cases/lib/");
    assert_eq!(run.result(BROKEN_TEST)["first_failure"], 1);
    project.run("MT_SAVE=0 cargo test --lib").fails().never_says("saved case");

    project.write("src/lib.rs", BROKEN.replace("n.min(99)", "n"));
    assert_eq!(
        project.run("cargo test --lib").passes().never_says("warning").result(BROKEN_TEST)["cases"],
        1001
    );
    project.write("src/lib.rs", BROKEN.replace("n.min(99)", "n").replace("0..1000", "500..600"));
    project.run("cargo test --lib").passes().says("no longer replays as saved");
    assert_eq!(project.files("metamorphic-cases"), std::slice::from_ref(file));
}

#[test]
fn a_damaged_file_gives_a_warning_with_its_line_and_is_kept() {
    let project = Project::new("damaged", BROKEN);
    project.run("cargo test --lib").fails();
    let file = project.files("metamorphic-cases").remove(0);
    let (text, name) =
        (fs::read_to_string(&file).unwrap(), file.file_name().unwrap().to_str().unwrap());

    project.write(&file, format!("\u{feff}{}", text.replace('\n', "\r\n")));
    project.run("cargo test --lib").fails().says("found by the saved case").never_says("warning");

    let conflicted = text.replace("source", "<<<<<<< HEAD\nsource");
    project.write(&file, &conflicted);
    project
        .run("cargo test --lib")
        .fails()
        .says(&format!("{name}:4: a merge conflict"))
        .says("found at case");
    assert_eq!(fs::read_to_string(&file).unwrap(), conflicted);

    project.write(&file, &text[..text.len() - 9]);
    project.run("cargo test --lib").fails().says(&format!("{name}:6: the file is cut short"));
}

#[test]
fn cases_live_beside_their_own_package_and_apart_for_each_target() {
    let project = Project::empty();
    project
        .write("Cargo.toml", "[workspace]\nresolver = '2'\nmembers = ['member']")
        .manifest("member", "member", "[dev-dependencies]\nmt-core = { path = MT_CORE }")
        .write("member/src/lib.rs", BROKEN)
        .write("member/src/main.rs", format!("{BROKEN} fn main() {{ capped(0); }}"))
        .write("member/tests/a.rs", BROKEN);
    assert_eq!(project.run("cargo test --no-fail-fast").fails().results.len(), 3);

    let folder = project.path().join("member/metamorphic-cases");
    let folders: Vec<_> =
        project.files(&folder).iter().map(|file| file.parent().unwrap().to_owned()).collect();
    assert_eq!(
        folders,
        ["bin-member", "lib", "test-a"]
            .map(|target| folder.join(target).join("capped_metamorphic.shift"))
    );
}

#[test]
fn many_processes_failing_at_once_damage_nothing() {
    let library: String =
        (0..10).map(|n| BROKEN.replace("capped", &format!("capped_{n}"))).collect();
    let project = Project::new("parallel", &library);
    project.run("cargo test --lib --no-run").passes();
    project.run("for i in 1 2 3 4; do cargo test --lib & done; wait").never_says("warning");

    let sources = project
        .files("metamorphic-cases")
        .into_iter()
        .map(|file| fs::read_to_string(file).unwrap());
    assert_eq!(
        sources
            .map(|text| text.contains("source    99\n") && text.ends_with("end\n"))
            .collect::<Vec<_>>(),
        [true; 10]
    );
}

#[test]
fn a_folder_that_cannot_be_written_costs_one_line() {
    let project = Project::new("unwritable", BROKEN);
    // Unlike permissions, this stops the superuser too.
    project.write("metamorphic-cases", "a file");
    let run = project.run("cargo test --lib").fails().says("capped(99)").never_says("warning");
    assert!(run.row("not saved").starts_with("cannot write to"));
}

#[test]
fn a_run_that_is_killed_while_shrinking_has_saved_its_failure() {
    let library = "
        #[cfg_attr(test, mt_core::metamorphic(input = 0..1000, assume = |n| n == 0 || n > 500, seed = 1, transform = shift(1)))]
        pub fn stalls(n: u32) -> u32 {
            while n == 0 && std::path::Path::new(\"metamorphic-cases\").exists() {
                std::fs::write(\"shrinking\", std::process::id().to_string()).unwrap();
                std::thread::park();
            }
            n.max(500)
        }";
    let project = Project::new("killed", library);
    let mut cargo = project
        .command("cargo")
        .args(["test", "--lib"])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let process = loop {
        match fs::read_to_string(project.path().join("shrinking")) {
            Ok(process) if !process.is_empty() => break process,
            _ => assert!(
                cargo.try_wait().unwrap().is_none(),
                "the test ended before it was shrinking"
            ),
        }
        std::thread::sleep(Duration::from_millis(20));
    };
    project.run(&format!("kill -9 {process}")).passes();
    cargo.wait().unwrap();
    assert_eq!(project.files("metamorphic-cases").len(), 1);
}

#[test]
fn a_case_whose_variants_have_swapped_places_no_longer_replays_as_saved() {
    let library = "
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(test, derive(mt_core::Generate))]
        pub enum Action { Open, Close }
        #[cfg_attr(test, mt_core::metamorphic(transform = reverse()))]
        pub fn starts_open(actions: &[Action]) -> bool { actions.first() == Some(&Action::Open) }";
    let project = Project::new("swapped", library);
    let found = project.run("cargo test --lib").fails();
    assert_eq!(found.result("starts_open_metamorphic::reverse")["source"], "[Open, Close]");
    let mended = library.replace("actions.first() == Some(", "actions.contains(");
    project.write("src/lib.rs", &mended).run("cargo test --lib").passes().never_says("warning");
    project.write("src/lib.rs", mended.replace("Open, Close", "Close, Open"));
    project.run("cargo test --lib").passes().says("no longer replays as saved");
}

#[test]
fn every_saved_bug_is_reported_with_its_own_token() {
    let project = Project::new("two-bugs", BROKEN);
    project.run("cargo test --lib").fails();
    let panicking = |body| BROKEN.replace("n.min(99)", &format!("assert!(n != 7); {body}"));
    project.write("src/lib.rs", panicking("n")).run("MT_CASES=50000 cargo test --lib").fails();

    let both = project.write("src/lib.rs", panicking("n.min(99)"));
    let run = both.run("cargo test --lib").fails().says("another failure");
    let failures = run.result(BROKEN_TEST)["failures"].as_array().unwrap();
    let mut found =
        Vec::from_iter(failures.iter().map(|it| format!("{} {}", it["verdict"], it["source"])));
    found.sort();
    assert_eq!(found, [r#""panicked" "6""#, r#""violated" "99""#]);
    assert_ne!(failures[0]["replay"], failures[1]["replay"]);
}
