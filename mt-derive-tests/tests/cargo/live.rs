//! Calls that are made together and then stall, and what the result file keeps of a rate.

use mt_derive_tests::Project;

const LIBRARY: &str = r#"
#[cfg_attr(test, mt_core::metamorphic(defaults, input = 0..1000, transform = shift(1), relation = at_least()))]
#[cfg_attr(test, mt_core::metamorphic(batch = 8))]
pub fn aborting(ns: &[u32]) -> Vec<u32> {
    ns.iter().map(|&n| if n >= 100 { std::process::abort() } else { n }).collect()
}

#[cfg_attr(test, mt_core::metamorphic(input = none(), sources = [1, 2, 50, 3, 99], concurrency = 2,
    transform = shift(1), relation = at_least()))]
pub fn threaded(n: u32) -> u32 {
    if n == 100 { std::process::abort() }
    n % 51
}

#[cfg_attr(test, mt_core::metamorphic(batch = 4, cases = 4, property = |_| true, timeout = Duration::from_millis(300)))]
pub fn crowded(ns: &[u32]) -> Vec<u32> {
    while ns.len() > 1 { std::thread::park() }
    ns.to_vec()
}

#[cfg_attr(test, mt_core::metamorphic(input = none(), transform = scale(2), max_rate = 0.999,
    sources = (0..2000).map(|n| mt_core::Named::new(format!("row {n}"), n))))]
pub fn rated(n: u32) -> u32 { n.max(1000) }
"#;

#[test]
fn a_stall_among_many_calls_is_traced_to_its_case_and_a_rate_keeps_its_worst() {
    let project = Project::new("live", LIBRARY);
    project.run("cargo test --lib aborting").fails().says("aborting(100)  aborted");

    // The earlier case comes first, as it would with one call at a time.
    let run = project.run("cargo test --lib threaded").fails();
    let failures = run.result("threaded_metamorphic::shift")["failures"].as_array().unwrap();
    let failures =
        Vec::from_iter(failures.iter().map(|it| format!("{} {}", it["verdict"], it["source"])));
    assert_eq!(failures, [r#""violated" "50""#, r#""panicked" "99""#]);

    project
        .run("cargo test --lib crowded")
        .fails()
        .says("relation timeout")
        .says("in no case alone");

    let run = project.run("cargo test --lib rated").passes();
    let violating = run.result("rated_metamorphic::scale")["violating"].as_array().unwrap();
    assert_eq!(
        (violating.len(), &violating[0]["name"], &violating[999]["name"]),
        (1000, &"row 1999".into(), &"row 1000".into())
    );
    assert_eq!(violating[0]["calls"][1]["output"], "3998");
}
