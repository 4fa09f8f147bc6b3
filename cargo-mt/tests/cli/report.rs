//! `report`

use std::fs;

use mt_derive_tests::Project;

use crate::{DEPENDS, json, mt, shell};

const SUBJECT: &str = include_str!("subjects/page.txt");

fn page(project: &Project, arguments: &str, status: i32) -> String {
    fs::read_to_string(json(project, arguments, status)["path"].as_str().unwrap()).unwrap()
}

#[test]
fn shards_merge_into_one_page_and_a_damaged_file_is_named() {
    let project = Project::new("sharded-page", SUBJECT);
    for shard in 1..=2 {
        mt(
            &project,
            &format!("run --seed 1 --cases 100 --shard {shard}/2 --results 'all/shard {shard}'"),
            1,
        );
    }
    let html = page(&project, "report --from all --from 'all/shard 1' -o out/page.html square", 0);
    assert!(
        html.contains("in 400 cases")
            && html.contains("2 shards")
            && !html.contains("label_metamorphic"),
        "{html}"
    );

    project.write("all/cut.json", "{\"format\": 1, \"te");
    mt(&project, "report --from all", 2).says("cannot read all/cut.json");
    project.write("all/cut.json", "{\"format\": 2}");
    mt(&project, "report --from all", 2)
        .says("has format 2, and this cargo-mt reads 1; upgrade cargo-mt");
}

#[test]
fn a_shard_that_passed_hides_none_that_did_not() {
    let library = r#"
        fn is_second() -> bool { std::env::var("MT_SHARD").is_ok_and(|shard| shard == "2/2") }
        #[cfg_attr(test, mt_core::metamorphic(property, assume = |_| !is_second()))]
        pub fn starved(_: u32) {}
        #[cfg_attr(test, mt_core::metamorphic(transform = shift(1), should_fail))]
        pub fn faulty(n: u32) -> u32 { assert!(!is_second()); n }"#;
    let project = Project::new("uneven-shards", library);
    mt(&project, "run --seed 1 --cases 20 --shard 1/2 --results all", 0);
    mt(&project, "run --seed 1 --cases 20 --shard 2/2 --results all", 1);
    mt(&project, "report --from all starved", 1)
        .says("incomplete: starved_metamorphic::holds checked nothing in shard 2/2 with seed 1");
    mt(&project, "report --from all faulty", 1).says("1 relation, 1 failed");
}

#[test]
fn a_page_completes_the_latest_run_and_repeats_it_if_the_code_has_changed() {
    let project = Project::new("fresh-page", SUBJECT);
    project.manifest("", "fresh-page", &format!("{DEPENDS}\n[features]\nother = []"));
    mt(&project, "run --cases 40 square", 0);
    assert!(page(&project, "report", 1).contains("in 81 cases"));
    project.write("src/lib.rs", SUBJECT.replace("shade.0 + 1", "shade.0 + 2"));
    assert!(page(&project, "report --cases 30", 1).contains("Shade(<mark>3</mark>)"));
    assert!(page(&project, "report", 1).contains("in 61 cases"));
    assert!(page(&project, "report --cases 20", 1).contains("in 41 cases"));
    // The earlier binary stays as it was, and says nothing of this one.
    assert!(page(&project, "report --features other", 1).contains("in 2001 cases"));
}

#[test]
#[ignore = "needs chromium"]
fn in_a_browser_the_users_text_stays_text_and_images_and_plots_show() {
    let project = Project::new("browsed-page", SUBJECT);
    // The page allows no script, so a copy without that rule gets one that looks at it.
    let html = page(&project, "report --seed 1", 1).replace("Content-Security-Policy", "none");
    let probe = "<script>onload = () => { const all = query => [...document.querySelectorAll(query)];
        document.body.textContent = ['seen', document.title, all('img').map(image => image.naturalWidth), all('script').length,
            all('svg.degrees rect').length > 3, all('svg.rate').length, all('dd')[1].textContent.length,
            new Set(all('.call').map(call => call.getBoundingClientRect().top)).size].join('|') }</script>";
    project.write("probe.html", html + probe);

    let browser = "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
    let run = shell(
        &project,
        &format!(
            "{browser} $([ $(id -u) = 0 ] && echo --no-sandbox) --user-data-dir=profile --dump-dom probe.html"
        ),
    );
    run.passes().says("seen|Metamorphic relations: 1 of 3 failed|8,8|1|true|1|62|1");
}

#[test]
fn the_page_ranks_functions_and_lists_every_violating_row_as_text() {
    let keys = r#"#[cfg_attr(test, mt_core::metamorphic(input = none(), transform = shift(1), max_rate = 0.6,
        sources = (0..20).map(|n| mt_core::Named::new(format!("<row {n}>"), n))))]"#;
    let library = format!(
        "{keys} pub fn halves(n: u32) -> u32 {{ n / 2 }} {keys} pub fn tenths(n: u32) -> u32 {{ n / 10 }}"
    );
    let page = page(&Project::new("ranked", &library), "report", 0);
    let ranking = page.split_once("per 100 follow-ups, under").unwrap().1;
    let places = ["<code>tenths</code>", ">10.0", "<code>halves</code>", ">50.0"]
        .map(|it| ranking.find(it).unwrap());
    assert!(places.is_sorted(), "{ranking}");
    assert_eq!((page.matches("<code>&lt;row ").count(), page.matches("<row ").count()), (12, 0));
}

#[test]
fn results_that_are_missing_overwritten_or_old_never_pass_unremarked() {
    let library = r#"
        #[cfg_attr(test, mt_core::metamorphic(property = |holds| holds))]
        pub fn lucky(_: u8) -> bool { std::env::var("MT_SEED").is_ok_and(|seed| seed != "13") || std::env::var("MENDED").is_ok() }
        #[cfg_attr(test, mt_core::metamorphic(property, ignore))]
        pub fn resting(_: u8) {}"#;
    let project = Project::new("unremarked", library);
    mt(&project, "run --seed 1 --shard 1/2 --results shards --junit j.xml", 0);
    assert!(fs::read_to_string(project.path().join("j.xml")).unwrap().contains("<skipped"));
    mt(&project, "report --from shards", 1).says("shard 2/2 has no result for 1 relation");

    for (run, folder) in [("cargo mt run", "tool"), ("cargo test", "plain")] {
        let with = |variables: &str| {
            shell(&project, &format!("MT_SAVE=0 MT_REPORT=$PWD/{folder} {variables} {run}"))
        };
        with("MT_SEED=13").fails();
        with("MT_SEED=2 MT_CASES=many").fails();
        with("MT_SEED=2").passes();
        mt(&project, &format!("report --from {folder}"), 1).says("1 failed");
        with("MT_SEED=13 MENDED=1").passes();
        mt(&project, &format!("report --from {folder}"), 0);
    }

    shell(&project, "MT_CASES=1 cargo mt run --seed 1").passes();
    assert!(page(&project, "report", 0).contains("ago, with MT_CASES=1 MT_SEED=1"));

    project.write("src/lib.rs", "broken");
    mt(&project, "run --results tool --junit j.xml", 2);
    assert!(!project.path().join("j.xml").exists());
    mt(&project, "report --from tool", 1).says("a run did not finish");
}
