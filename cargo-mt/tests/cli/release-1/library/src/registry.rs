use mt_core::registry::{self, Registration};
use mt_core::{Settings, Verdict};

fn find(test: &str) -> &'static Registration {
    registry::iter().find(|relation| relation.test() == test).expect(test)
}

#[test]
fn tests_have_their_documented_names_in_order() {
    let names: Vec<_> = registry::iter().map(Registration::test).collect();
    assert!(names.is_sorted());
    for name in [
        "forms::Basket_total_metamorphic::holds",
        "forms::gap_metamorphic::swap_args",
        "forms::least_metamorphic::permute_i32",
        "forms::length_metamorphic::holds",
        "forms::length_metamorphic::reverse",
        "forms::length_metamorphic::reverse_2",
        "forms::shadowed::parity_metamorphic::own",
        "keys::max_metamorphic::shifted",
    ] {
        assert!(names.contains(&name), "{name} is not in {names:?}");
    }
    assert_eq!(names.iter().filter(|name| name.contains("least_metamorphic")).count(), 2);
    assert_eq!(names.len(), 74);
}

#[test]
fn a_registration_tells_what_was_written() {
    let relation = find("keys::max_metamorphic::swap_args");
    assert_eq!((relation.file(), relation.line()), ("src/keys.rs", 7));
    assert_eq!((relation.transform(), relation.relation()), ("swap_args()", "equal()"));
    assert!(!format!("{relation:?}").is_empty());
}

#[test]
fn settings_come_before_those_of_the_attribute() {
    let relation = find("keys::double_metamorphic::limited");
    let outcome = relation.run();
    assert_eq!((outcome.verdict(), outcome.cases(), outcome.seed()), (Verdict::Held, 25, 7));
    let outcome = relation.run_with(Settings::new().cases(10));
    assert_eq!((outcome.cases(), outcome.seed()), (10, 7));
}

#[test]
fn listed_sources_run_and_are_reported() {
    assert_eq!(find("keys::double_metamorphic::only_listed").run().cases(), 3);
    let outcome = find("keys::double_metamorphic::listed").run();
    assert_eq!((outcome.verdict(), outcome.source()), (Verdict::Violated, Some("0")));
}

#[test]
fn categories_are_counted() {
    let outcome = find("keys::magnitude_metamorphic::by_category").run();
    assert!(outcome.reached().any(|(name, choice, _)| (name, choice) == ("negative", "true")));
}
