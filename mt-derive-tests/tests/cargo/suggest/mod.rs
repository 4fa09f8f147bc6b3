//! What `suggest` finds, and that all of it can be pasted.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use mt_derive_tests::Project;

const SUBJECTS: [(&str, &str); 3] = [
    ("classics", include_str!("subjects/classics.rs")),
    ("signatures", include_str!("subjects/signatures.rs")),
    ("troubles", include_str!("subjects/troubles.rs")),
];

/// With a budget, no result depends on the speed of the machine.
const SEARCH: &str =
    "MT_SEED=1 MT_CASES=1500 MT_TIMEOUT=2 cargo test --lib suggest -- --nocapture --test-threads=1";

const ATTRIBUTE: &str = "#[cfg_attr(test, mt_core::metamorphic(";

/// What each search printed, from the name of its function on.
static PAGES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let run = project(|_, code| code.to_owned()).run(SEARCH).passes();
    assert!(run.results.is_empty(), "a search is no relation, and has no result file");
    run.text.split(" for `").skip(1).map(str::to_owned).collect()
});

fn project(edit: impl Fn(&str, &str) -> String) -> Project {
    let project = Project::empty();
    let dependencies = "[dependencies]\nmt-core = { path = MT_CORE }\nstrsim = \"=0.10.0\"";
    project.manifest("", "suggestions", dependencies);
    let mut library = "#![deny(warnings)]\n".to_owned();
    for (module, code) in SUBJECTS {
        let file = format!("src/{module}.rs");
        project.write(&file, edit(&file, code) + "pub use mt_core::metamorphic;\n");
        library += &format!("pub mod {module};\n");
    }
    project.write("src/lib.rs", library);
    project
}

fn page(function: &str) -> &'static str {
    PAGES.iter().find(|page| page.starts_with(&format!("{function}`"))).expect(function)
}

fn attributes(page: &str) -> impl Iterator<Item = &str> {
    page.lines().map(str::trim).filter(|line| line.starts_with(ATTRIBUTE))
}

/// The keys of each suggestion that has one from `transform` on, by its name.
fn found(function: &str) -> BTreeMap<&'static str, &'static str> {
    let keys = |attribute: &'static str| {
        let (name, keys) = attribute.split_once("name = ")?.1.split_once(", ")?;
        Some((name, keys.split_once("transform = ")?.1.strip_suffix("))]")?))
    };
    attributes(page(function)).filter_map(keys).collect()
}

#[track_caller]
fn says(function: &str, fragment: &str) {
    assert!(page(function).contains(fragment), "`{fragment}` is not in:\n{}", page(function));
}

#[test]
fn every_suggestion_compiles_and_passes_on_another_seed() {
    let paste = |file: &str, code: &str| {
        let lines = (1..).zip(code.lines()).map(|(number, line): (usize, _)| {
            let own = PAGES.iter().filter(|page| page.contains(&format!("({file}:{number})")));
            let pasted: Vec<&str> = own.flat_map(|page| attributes(page)).collect();
            if pasted.is_empty() { line.to_owned() } else { pasted.join("\n") }
        });
        lines.collect::<Vec<_>>().join("\n") + "\n"
    };
    let suggested = PAGES.iter().flat_map(|page| attributes(page));
    let runnable = suggested.filter(|attribute| !attribute.contains("ignore = ")).count();
    let run = project(paste).run("MT_SEED=2 cargo test --lib -- --skip ::suggest").passes();

    assert!(runnable > 80, "only {runnable} suggestions");
    assert_eq!(run.results.len(), runnable + 1, "`trimmed` has one relation of its own");
    assert!(run.results.iter().all(|result| result["verdict"] == "held"));
    run.never_says("warning");
}

#[test]
fn a_standard_deviation_gets_its_four_laws_and_none_that_follows_from_them() {
    let expected = [
        ("duplicate", "duplicate()"),
        ("negate", "negate()"),
        ("permute", "permute()"),
        ("scale", "scale(k), expect = |out| out * k"),
        ("shift", "shift(k)"),
    ];
    let without_tolerance = |(name, keys): (_, &'static str)| {
        (name, keys.split_once(", relation = approx(1e-").expect("a tolerance").0)
    };
    assert_eq!(Vec::from_iter(found("std_dev").into_iter().map(without_tolerance)), expected);
    says("std_dev", "// Multiplying each number in `xs` by `k` multiplies the output by `k`.");
    says("std_dev", "These say what the code does, not what it should do.");
}

#[test]
fn round_trips_and_properties_are_suggested_where_they_hold() {
    says("decimal", "name = parses_back, inverse = |out| out.parse()");
    says("widened", "name = converts_back, inverse = |out| out.try_into()");
    says("backwards", "name = undoes_itself, inverse = |out| backwards(&out)");
    says("sort", "name = sorted, property = |out| out.is_sorted()");
    says("sort", "name = keeps_length");
    says("std_dev", "property = |out| out >= 0.0");
    says("std_dev", "an attribute with `defaults`");
    says("port", "name = never_panics, property = |_| true");
    says("pop_or_zero", "add `with_state`");
    assert!(!page("sine").contains("property") && !page("sort").contains("inverse"));
}

#[test]
fn a_sine_is_odd_and_has_a_period() {
    let found = found("sine");
    assert_eq!(found["negate"], "negate(), expect = |out| -out, relation = approx(1e-9)");
    assert_eq!(found["period"], "shift(std::f64::consts::TAU), relation = approx(1e-9)");
}

#[test]
fn a_sort_ignores_order_and_is_idempotent() {
    let found = found("sort");
    assert_eq!([found["permute"], found["idempotent"]], ["permute()", "|_, #[output] out| out"]);
}

#[test]
fn an_edit_distance_is_symmetric_and_ignores_a_common_prefix() {
    let found = found("edit_distance");
    assert_eq!(found["swap_args"], "swap_args()");
    assert_eq!(found["common_prefix"], "(prefix(just(k.clone())), prefix(just(k.clone())))");
}

#[test]
fn the_asymmetry_of_an_old_jaro_is_the_first_near_miss_and_is_shrunk() {
    let row =
        |label| page("jaro").lines().find_map(|line| line.trim().strip_prefix(label)).unwrap();
    assert!(row("near miss").trim().starts_with("swap_args: violated in"), "{}", page("jaro"));
    assert!(row("keys").trim().starts_with("name = swap_args, transform = swap_args(), relation"));
    let letters = row("source").split('"').skip(1).step_by(2).map(str::len).sum::<usize>();
    assert!(letters <= 11, "{}", row("source"));
    assert!(!found("jaro").contains_key("swap_args"));
}

#[test]
fn no_suggestion_fails_on_the_source_of_a_near_miss() {
    says("columns", r#"columns("\n\r")"#);
    assert!(!found("columns").get("duplicate").is_some_and(|keys| keys.contains("out * 2")));
}

#[test]
fn a_threshold_that_random_cases_miss_refutes_a_suggestion() {
    assert_eq!(found("shipping"), BTreeMap::new());
    says("shipping", "near miss   scale");
}

#[test]
fn an_overflow_is_avoided_by_small_items_and_not_by_lists_of_one() {
    says("total", "name = permute, assume = |xs| xs.iter().all(|&item| item <= 1000),");
}

#[test]
fn constants_are_fitted_and_recurrences_found() {
    assert_eq!(
        found("logarithm")["double"],
        "scale(2.0), expect = |out| out + std::f32::consts::LN_2, relation = approx(1e-4)"
    );
    assert_eq!(
        found("factorial")["increment"],
        "shift(1), expect = |out, #[inputs] (_, input)| out * input"
    );
    assert_eq!(found("look_up"), [("period_4", "shift(4)")].into());
}

#[test]
fn an_expectation_reaches_the_numbers_inside_an_output() {
    assert_eq!(
        found("extremes")["shift"],
        "shift(k), expect = |out| out.map(|out| (out.0 + k, out.1 + k))"
    );
}

#[test]
fn what_holds_for_any_two_inputs_is_not_suggested() {
    assert_eq!(found("constant"), BTreeMap::new());
    says("constant", "if most inputs give one output");
}

#[test]
fn a_type_of_the_users_own_gets_what_applies() {
    assert_eq!(found("versus")["swap_args"], "swap_args(), expect = |out| out.reverse()");
    says("versus", "{ this.0 += k; other.0 += k; (this, other) }");
    let names: Vec<&str> = found("distinct").into_keys().collect();
    assert_eq!(names, ["duplicate", "exclude", "idempotent", "permute"]);
    says("opaque", "outputs cannot be compared");
}

#[test]
fn the_characters_of_text_are_compared_only_through_an_observe_that_says_so() {
    assert_eq!(
        found("shout")["permute"],
        "permute(), observe = |out| out.chars().collect::<Vec<_>>(), relation = same_elements()"
    );
    assert!(!page("encode").contains("same_elements"), "{}", page("encode"));
}

#[test]
fn names_that_the_user_has_taken_are_avoided() {
    assert!(found("reverse")["reverse_char"].starts_with("mt_core::prelude::reverse()"));
    assert_eq!(found("trimmed")["idempotent_2"], "|_, #[output] out| out.to_string()");
}

#[test]
fn inputs_that_panic_are_named_and_assumed_away() {
    says("greatest", "greatest([]) panics: no items");
    says("greatest", "assume = |xs| !xs.is_empty() && (xs.len() != 5 || xs[0] > 0)");
    says("halved", "assume = |x| x % 2 != 1,");
    says("share", "assume = |_, parts| parts > 0,");
    says("weekday", "keep `input` clear of the function's limits");
    says("square", "assume = |x| (-1000..=1000).contains(&x), transform = negate()))]");
}

#[test]
fn inputs_that_hang_or_are_slow_do_not_stop_the_search() {
    says("stuck", "stuck(7) hangs");
    assert_eq!(found("stuck")["negate"], "negate().then(|x| { mt_core::assume(x != 7); x })");
    says("sleepy", "name = period_3, input = 0..200, assume = |x| x <= 100,");
}

#[test]
fn a_panic_that_no_condition_avoids_makes_the_suggestions_ignored() {
    assert_eq!(
        found("fussy")["negate_x"],
        "(identity(), negate()), ignore = \"the function panics on some inputs\""
    );
}

#[test]
fn plain_cargo_test_warns_that_a_search_checks_nothing_and_fails_one_that_cannot_run() {
    let project = Project::new(
        "unsuggestive",
        "#[cfg_attr(test, mt_core::metamorphic(suggest, cases = 100))]
        pub fn double(x: u8) -> u16 { 2 * u16::from(x) }
        #[cfg_attr(test, mt_core::metamorphic(suggest))]
        pub fn broken(_x: u8) -> u8 { todo!() }",
    );
    let run = project.run("MT_SEED=1 cargo test --lib double").passes().never_says(ATTRIBUTE);
    let warning = run.text.split_once("this test checks nothing; for its suggestions run ");
    let command = warning.expect(&run.text).1.lines().next().unwrap();
    project.run(&format!("MT_SEED=1 {command}")).passes().says("expect = |out| out * (k as u16)");

    let run = project.run("MT_SEED=1 cargo test --lib broken").fails();
    assert_eq!(run.row("error"), "broken(0) panics: not yet implemented");
}

#[test]
fn the_fields_of_a_derived_struct_are_changed_within_their_generators() {
    says("postage", "std::mem::swap(&mut parcel.width, &mut parcel.height)");
    says("postage", "Shuffling `parcel.contents.grams` leaves the output as it is.");
    says("postage", "assume((1..50).contains(&parcel.width))");
    for absent in ["panics", "seal"] {
        assert!(!page("postage").contains(absent), "{}", page("postage"));
    }
}

#[test]
fn a_threshold_is_not_sought_among_numbers_that_are_no_char() {
    assert!(!page("is_past_surrogates").contains("error"), "{}", page("is_past_surrogates"));
}
