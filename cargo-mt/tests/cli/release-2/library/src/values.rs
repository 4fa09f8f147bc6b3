//! The new generators, and the new methods of `Check`, `Settings` and `Outcome`.

use std::time::Duration;

use mt_core::prelude::*;
use mt_core::{Named, reached, target};

#[test]
fn generators_keep_their_conditions() {
    assert!(unique(1..=6, 2..).samples(1).take(50).all(|dice| !dice[1..].contains(&dice[0])));

    let step = |balance: &mut i32, rng: &mut Rng| {
        let change = rng.draw(-*balance..=100);
        *balance += change;
        change
    };
    assert!(walks(0, step, 1..20).samples(1).take(50).all(|walk| walk.iter().sum::<i32>() >= 0));

    let lists = frames(one_of([0, 3]), |length: usize| vecs(1..9, length));
    assert!(lists.samples(1).take(50).all(|list| [0, 3].contains(&list.len())));
}

#[test]
fn checks_have_the_new_forms() {
    let write = |n: u8| n.to_string();
    let trip = Check::inverse(any(), write, |text| text.parse::<u8>(), equal());
    assert_eq!(trip.run().verdict(), Verdict::Held);

    let other = Check::new(any(), identity(), write, equal()).follow_up(|n| format!("{n:x}"));
    assert_eq!(other.run().source(), Some("10"));

    let rarely_small = || Check::property(0..1_000_000, |n: u32| n, |n| n > 9);
    assert_eq!(rarely_small().max_rate(0.01).select(uniform()).run().verdict(), Verdict::Held);
    assert_eq!(rarely_small().run().verdict(), Verdict::Violated);
}

#[test]
fn a_listed_source_is_kept_beside_its_reduced_form() {
    let check = Check::property(any(), |n: u32| n, |n| n < 50).sources([700]);
    let outcome = check.run_with(Settings::new().cases(0));
    assert_eq!((outcome.source(), outcome.reduced_source()), (Some("700"), Some("50")));
    assert_eq!(outcome.unsteady(), 0);
}

#[test]
fn a_timed_search_takes_hints() {
    let hint = |n: u8| {
        target(n.into());
        reached(n % 3);
    };
    let settings = Settings::new().time(Duration::from_secs(60)).cases(100);
    assert_eq!(Check::property(any(), hint, |()| true).run_with(settings).verdict(), Verdict::Held);
}

#[test]
fn a_named_value_keeps_its_name() {
    assert_eq!(Named::new("one", 1).map(|n| n + 1), Named::new("one", 2));
}
