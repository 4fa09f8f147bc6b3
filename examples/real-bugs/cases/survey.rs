//! Runs each relation over many seeds, and prints a row of the manual's table.

use mt_core::{Outcome, Settings, Verdict, registry};

const SEEDS: u64 = 20;

#[test]
fn each_bug_is_caught_and_each_mended_release_holds() {
    let is_mended = env!("CARGO_PKG_NAME") == "fixed";
    for relation in registry::iter() {
        let outcomes =
            (1..=SEEDS).map(|seed| relation.run_with(Settings::new().seed(seed).cases(1000)));
        let mut caught: Vec<Outcome> =
            outcomes.filter(|outcome| outcome.verdict() != Verdict::Held).collect();
        if let Some(wrong) =
            caught.iter().find(|outcome| is_mended || outcome.verdict() != Verdict::Violated)
        {
            panic!("{wrong}");
        }
        if is_mended {
            continue;
        }
        assert!(!caught.is_empty(), "{} missed its bug", relation.test());
        caught.sort_by_key(Outcome::first_failure);
        let count = |source| caught.iter().filter(|outcome| outcome.source() == source).count();
        let commonest =
            caught.iter().map(Outcome::source).max_by_key(|&source| count(source)).flatten();
        let cases = caught[caught.len() / 2].cases();
        println!(
            "| {} | {} of {SEEDS} | {cases} | `{}` | {} |",
            relation.test(),
            caught.len(),
            commonest.unwrap_or_default(),
            count(commonest)
        );
    }
}
