use mt_core::prelude::*;

fn sample<G: Generator>(generator: G) -> Vec<G::Value> {
    generator.samples(1).take(200).collect()
}

#[test]
fn a_vast_range_of_lengths_draws_as_one_without_an_end() {
    for end in [usize::MAX, usize::MAX / 2, u32::MAX as usize, i32::MAX as usize] {
        assert_eq!(sample(vecs(any::<u8>(), 0..end)), sample(vecs(any::<u8>(), 0..)));
        assert_eq!(sample(strings("ab", 3..=end)), sample(strings("ab", 3..)));
    }
}

#[test]
fn unique_items_never_repeat_and_fill_the_least_length() {
    let all = sample(unique(0..10, 10));
    assert!(all.len() == 200 && all.iter().all(|items| (0..10).all(|n| items.contains(&n))));
    let outcome =
        Check::property(unique(any::<u8>(), 0..), |items| items.len(), |len| len < 3).run();
    assert_eq!(outcome.source(), Some("[0, 1, 2]"));
    assert_eq!(
        Check::property(unique(0..2, 3), |_| (), |()| true).run().verdict(),
        Verdict::Vacuous
    );
}

#[test]
fn a_listed_source_of_a_check_is_reduced_within_its_generator() {
    let check = Check::property(vecs(5..99, 0..), |xs| xs.iter().sum::<i32>(), |sum| sum < 20);
    let outcome = check.sources([vec![7, 80, 9]]).run();
    assert_eq!((outcome.source(), outcome.reduced_source()), (Some("[7, 80, 9]"), Some("[20]")));
}

#[cfg(feature = "regex")]
#[test]
fn matching_makes_what_the_regex_crate_accepts_and_shrinks_within_it() {
    for pattern in [
        r"",
        r"[a-z]+@\w{2,4}\.(com|org)",
        r"(?i)straße\d*",
        r"^a.b$",
        r"(x|\bthe\b| )*",
        r"[^\x00-\x7f]{3}",
        r"(?m)(a$\n?)+",
    ] {
        let whole = regex::Regex::new(&format!("^(?:{pattern})$")).unwrap();
        let texts = sample(matching(pattern));
        assert!(texts.len() == 200 && texts.iter().all(|text| whole.is_match(text)), "{pattern}");
    }
    let outcome = Check::property(
        matching(r"v[0-9]+(\.[0-9]+)*(-rc)?"),
        |text| text,
        |text| !text.contains('.'),
    )
    .run();
    assert_eq!(outcome.source(), Some(r#""v0.0""#));
}

#[cfg(feature = "proptest")]
#[test]
fn a_strategy_shrinks_as_in_proptest() {
    for seed in 0..50 {
        let lists = from_strategy(proptest::collection::vec(0..1000, 0..20));
        let check = Check::property(lists, |xs| xs.into_iter().max(), |most| most <= Some(700));
        assert_eq!(check.run_with(Settings::new().seed(seed)).source(), Some("[701]"));
    }
}

#[cfg(feature = "arbitrary")]
#[test]
fn an_arbitrary_type_shrinks_through_its_bytes() {
    for seed in 0..50 {
        let check = Check::property(from_arbitrary(), |(a, b): (u8, bool)| a > 70 && b, |it| !it);
        assert_eq!(check.run_with(Settings::new().seed(seed)).source(), Some("(71, true)"));
    }
}
