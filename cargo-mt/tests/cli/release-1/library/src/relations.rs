use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use mt_core::Metric;
use mt_core::prelude::*;

/// The verdict on a source's output, which comes first, and those of its follow-ups.
fn verdict<O: Clone + Debug>(relation: Relation<O>, outputs: &[O]) -> Verdict {
    let check = Check::new(just(0), shift(1), |call: usize| outputs[call].clone(), relation);
    let check = (2..outputs.len()).fold(check, |check, call| check.also(shift(call)));
    check.run_with(Settings::new().cases(5)).verdict()
}

#[track_caller]
fn separates<O: Clone + Debug>(relation: impl Fn() -> Relation<O>, good: &[O], bad: &[O]) {
    assert_eq!(
        [verdict(relation(), good), verdict(relation(), bad)],
        [Verdict::Held, Verdict::Violated]
    );
}

#[test]
fn relations_of_values() {
    separates(equal, &[1, 1, 1], &[1, 1, 2]);
    separates(not_equal, &[1, 2], &[1, 1]);
    separates(at_least, &[1, 1, 2], &[1, 0]);
    separates(at_most, &[1, 1, 0], &[1, 2]);
    separates(greater, &[1, 2], &[1, 1]);
    separates(less, &[1, 0], &[1, 1]);
}

#[test]
fn relations_of_numbers() {
    separates(|| approx(0.1), &[100.0, 105.0], &[0.0, 0.2]);
    separates(|| approx(0.1), &[(0.0, f64::NAN), (0.05, f64::NAN)], &[(0.0, 0.0), (0.0, f64::NAN)]);
    separates(|| approx_abs(0.1), &[0.0, 0.05], &[100.0, 105.0]);
    separates(|| approx_rel(0.1), &[100.0, 105.0], &[0.01, 0.02]);
    separates(|| approx_ulps(1), &[1.0, 1.0 + f64::EPSILON], &[1.0, 1.0 + 2.0 * f64::EPSILON]);
    separates(converges, &[1.0, 0.5, 0.4], &[0.5, 0.4, 0.0]);
    let runs = |from| Vec::from_iter(from..from + 100);
    separates(|| same_distribution(1e-6), &[runs(0), runs(1)], &[runs(0), runs(90)]);
}

#[test]
fn relations_of_collections() {
    separates(same_elements, &[vec![1, 2], vec![2, 1]], &[vec![1, 2], vec![1, 2, 2]]);
    separates(subset, &[Some(1), None], &[None, Some(1)]);
    separates(superset, &["ab", "bca"], &["ab", "a"]);
    separates(subsequence, &[vec![1, 2, 3], vec![1, 3]], &[vec![1, 2, 3], vec![3, 1]]);
    let set = BTreeSet::from;
    separates(disjoint, &[set([1, 2]), set([3, 4])], &[set([1, 2]), set([2, 3])]);
    separates(complete, &[[1, 2], [1, 3], [1, 2]], &[[1, 2], [1, 3], [1, 4]]);
    separates(partition, &[vec![1, 2], vec![2], vec![1]], &[vec![1, 2], vec![1, 2], vec![1]]);
    separates(|| difference(vec![2, 3]), &[vec![1, 2], vec![1, 3]], &[vec![1, 2], vec![1]]);
    let map = |value| BTreeMap::from([(1, value)]);
    separates(same_elements, &[map(1), map(1)], &[map(1), map(2)]);
}

#[test]
fn written_relations() {
    separates(|| Relation::new(|a: &u8, b: &u8| a < b), &[1, 2], &[2, 1]);
    separates(|| Relation::new(|a: &u8, b: &u8| assert!(a < b)), &[1, 2], &[2, 1]);
    separates(
        || Relation::new(|a: &u8, b: &u8| (a < b).then_some(()).ok_or("no rise")),
        &[1, 2],
        &[2, 1],
    );
    separates(|| Relation::new(|a: &u8, b: &u8| Degree::from(a < b)), &[1, 2], &[2, 1]);
    separates(
        || Relation::joint(|all: &u8, parts: &[u8]| *all == parts[0] + parts[1]),
        &[3, 1, 2],
        &[3, 1, 1],
    );
    assert!(!format!("{:?}", equal::<u8>()).is_empty());
}

#[test]
fn degrees() {
    let degree = Degree::linear(3.0, 2.0, 6.0);
    assert_eq!([degree.value(), (!degree).value()], [0.75, 0.25]);
    assert_eq!([degree.and(true.into()), degree.or(false.into())], [degree; 2]);
    assert_eq!([7.0, -7.0, f64::NAN].map(|value| Degree::new(value).value()), [1.0, 0.0, 0.0]);
    assert!((Degree::gaussian(2.0, 2.0).value() - 0.61).abs() < 0.01);
    assert!(!degree < degree && degree.to_string().contains("0.75"));
}

#[derive(Clone, Debug)]
struct Metres(f64);

impl Approx for Metres {
    fn distance(&self, other: &Self, metric: Metric) -> f64 {
        self.0.distance(&other.0, metric)
    }
}

#[derive(Clone, Debug, Approx)]
struct Labelled<T> {
    value: T,
    label: String,
}

#[derive(Clone, Debug, Approx)]
enum Shape {
    Line(Metres),
    Dot,
}

#[test]
fn written_and_derived_distances() {
    let line = |length| Labelled { value: Shape::Line(Metres(length)), label: "a".into() };
    separates(|| approx_abs(0.5), &[line(1.0), line(1.25)], &[line(1.0), line(2.0)]);
    assert_eq!(Shape::Dot.distance(&line(1.0).value, Metric::Mixed), f64::INFINITY);
    let metrics = [Metric::Mixed, Metric::Absolute, Metric::Relative];
    assert_eq!(metrics.map(|metric| line(0.25).distance(&line(0.5), metric)), [0.25, 0.25, 0.5]);
    assert_eq!(metrics.map(|metric| line(2.0).distance(&line(4.0), metric)), [0.5, 2.0, 0.5]);
    assert_eq!(1.0.distance(&(1.0 + f64::EPSILON), Metric::Ulps), 1.0);
}
