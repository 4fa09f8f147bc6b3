//! A listed source that fails is turned into choices, and shrunk.

use std::collections::BTreeMap;

use mt_core::prelude::*;

use crate::{assert_reports, run};

/// 35 KB, in which one key has two values.
fn settings() -> String {
    let line = |n| format!("key_{} = value number {n}\n", if n == 900 { 123 } else { n });
    (0..1300).map(line).collect()
}

#[metamorphic(input = none(), sources = [String::new(), settings()], should_fail,
    transform = |text| text.lines().rev().map(|line| format!("{line}\n")).collect())]
fn read(text: &str) -> BTreeMap<String, String> {
    let pairs = text.lines().filter_map(|line| line.split_once(" = "));
    pairs.map(|(key, value)| (key.into(), value.into())).collect()
}

#[test]
fn a_long_file_is_named_and_reduced_to_the_lines_that_matter() {
    let outcome = run("listed::read_metamorphic::holds");
    assert_eq!(outcome.source(), Some(&*format!("{:?}", settings())));
    let reduced = outcome.reduced_source().unwrap();
    assert!(reduced.matches(" = ").count() == 2 && reduced.len() < 30, "{reduced}");
    assert_reports("listed::read_metamorphic::holds", &["listed      settings()"]);
}

#[derive(Clone, Debug, Generate)]
enum Shape {
    Group(Vec<Shape>, Option<Box<Shape>>),
    Circle {
        #[generate(1..10)]
        radius: u32,
        label: String,
    },
    #[generate(skip)]
    Custom(fn() -> u32),
}

impl Shape {
    fn widest(&self) -> u32 {
        match self {
            Self::Group(parts, last) => {
                parts.iter().chain(last.as_deref()).map(Self::widest).fold(0, u32::max)
            }
            Self::Circle { radius, .. } => *radius,
            Self::Custom(width) => width(),
        }
    }
}

fn drawing() -> Shape {
    let circle = |radius| Shape::Circle { radius, label: "wheel".into() };
    Shape::Group(
        vec![circle(3), Shape::Group(vec![circle(5), circle(700)], None)],
        Some(circle(2).into()),
    )
}

#[metamorphic(defaults, property = |width| width < 50)]
#[metamorphic(name = generated)]
#[metamorphic(name = derived, should_fail, sources = [drawing()])]
#[metamorphic(name = assumed, should_fail, sources = [drawing()], cases = 0, assume = |shape| shape.widest() > 99)]
#[metamorphic(name = skipped, should_fail, sources = [Shape::Custom(|| 70)])]
fn width(shape: &Shape) -> u32 {
    shape.widest()
}

#[test]
fn a_derived_type_is_reduced_even_beyond_the_generators_of_its_fields() {
    let reduced = |name| {
        run(&format!("listed::width_metamorphic::{name}")).reduced_source().map(str::to_owned)
    };
    assert_eq!(reduced("derived").as_deref(), Some(r#"Circle { radius: 50, label: "" }"#));
    assert_eq!(reduced("assumed").as_deref(), Some(r#"Circle { radius: 100, label: "" }"#));
    assert_eq!(reduced("skipped"), None);
}

#[metamorphic(input = (vecs(10..20, 2..), 0.5..9.0), sources = [(vec![17, 12, 19], 7.25)], should_fail, property = |sum| sum < 1.0)]
#[metamorphic(name = rate, input = none(), sources = (1..99).map(|n| (vec![n], 2.0)), should_fail, tolerate = 0.1, property = |sum| sum < 1.0)]
fn weigh(xs: &[i32], weight: f64) -> f64 {
    f64::from(xs.iter().sum::<i32>()) * weight
}

#[test]
fn a_source_that_input_could_make_stays_within_it_and_under_a_rate_stays_whole() {
    assert_eq!(run("listed::weigh_metamorphic::holds").reduced_source(), Some("([10, 10], 1.0)"));
    assert_eq!(run("listed::weigh_metamorphic::rate").reduced_source(), None);
}

#[metamorphic(should_fail, cases = 0, sources = [(0..1000).collect::<Vec<u32>>()], property = |len| len < 2)]
fn count(xs: &[u32]) -> usize {
    xs.len()
}

#[metamorphic(should_fail, cases = 0, sources = [-f64::NAN], property = |is_positive| is_positive)]
fn sign(x: f64) -> bool {
    x.is_sign_positive()
}

#[test]
fn a_source_is_reduced_if_its_choices_make_the_same_failure() {
    assert_eq!(run("listed::count_metamorphic::holds").reduced_source(), Some("[0, 0]"));
    assert_eq!(run("listed::sign_metamorphic::holds").reduced_source(), None);
}

#[metamorphic(defaults, property = |depth| depth < 2, should_fail)]
#[metamorphic(name = drawable, sources = ["abc/cab/b"])]
#[metamorphic(name = foreign, sources = ["src/main.rs"])]
fn nesting(path: &std::path::Path) -> usize {
    path.components().count()
}

#[test]
fn a_path_is_reduced_only_to_one_that_stays_below_its_folder() {
    let drawable = run("listed::nesting_metamorphic::drawable");
    assert_eq!(drawable.reduced_source(), Some(r#""a/a""#));
    assert_eq!(run("listed::nesting_metamorphic::foreign").reduced_source(), None);
}
