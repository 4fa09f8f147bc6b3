use std::collections::{BTreeMap, BTreeSet};

use mt_core::prelude::*;
use mt_domains::classifiers::Change::{self, *};
use mt_domains::classifiers::{Dataset, Label};

use crate::{follow_ups, violations};

/// One attribute, which numbers the rows from 1. The query is 0.
fn labelled(labels: &[Label]) -> Dataset {
    Dataset::new((1..).map(|n| [f64::from(n)]).zip(labels.iter().copied()), [0.0])
}

fn predicting_zero(change: Change) -> Transform<Dataset> {
    Transform::new(move |data, rng| change.apply(data, 0, rng))
}

/// Every follow-up, as text without the noise.
fn changed(change: Change, data: &Dataset) -> Vec<String> {
    let text = |data: Dataset| format!("{data:?}").replace(".0", "").replace(['{', '}'], "");
    let all = follow_ups(predicting_zero(change), data).into_iter().map(text);
    Vec::from_iter(BTreeSet::from_iter(all))
}

fn classes(data: &Dataset) -> BTreeMap<Label, Vec<&[f64]>> {
    let mut classes = BTreeMap::<_, Vec<_>>::new();
    for (row, &label) in data.rows().iter().zip(data.labels()) {
        classes.entry(label).or_default().push(row.as_slice());
    }
    classes
}

#[test]
fn an_affine_map_changes_some_attributes_of_all_rows_alike() {
    let data = Dataset::new([([0.0, 0.0], 0), ([1.0, 1.0], 1)], [2.0, 2.0]);
    let mut seen = BTreeSet::new();
    for data in follow_ups(predicting_zero(Affine), &data) {
        let slopes = [0, 1].map(|at| {
            let (b, k) = (data.rows()[0][at], data.rows()[1][at] - data.rows()[0][at]);
            assert!((data.query()[at] - (2.0 * k + b)).abs() < 1e-9 && k.abs() > 0.09, "{data:?}");
            (k, b) != (1.0, 0.0)
        });
        seen.insert(slopes);
    }
    assert!([[true, false], [false, true], [true, true]].iter().all(|some| seen.contains(some)));
}

#[test]
fn permuted_labels_carry_the_prediction_with_them() {
    let data = labelled(&[0, 5, 0]);
    assert_eq!(changed(PermuteLabels, &data), ["[1]: 5, [2]: 0, [3]: 5, [0]: ?"]);
    assert_eq!(PermuteLabels.expected(5, &data, &labelled(&[5, 0, 5])), 0);
    assert_eq!(RemoveOtherRows.expected(5, &data, &labelled(&[0, 0])), 5);
}

#[test]
fn attributes_move_and_grow_in_the_query_too() {
    let data = Dataset::new([([1.0, 2.0], 0)], [3.0, 4.0]);
    assert_eq!(changed(PermuteAttributes, &data), ["[2, 1]: 0, [4, 3]: ?"]);
    for data in follow_ups(predicting_zero(AddUninformativeAttribute), &labelled(&[0, 1])) {
        let added = data.query()[1];
        assert_eq!(data, Dataset::new([([1.0, added], 0), ([2.0, added], 1)], [0.0, added]));
    }
    assert_eq!(
        changed(AddInformativeAttribute, &labelled(&[0, 1, 0, 1])),
        ["[1, 1]: 0, [2, 10]: 1, [3, -1]: 0, [4, -10]: 1, [0, 0]: ?"]
    );
}

#[test]
fn added_rows_come_last_and_new_labels_are_highest() {
    let data = labelled(&[0, 4, 2]);
    let with = |added| [format!("[1]: 0, [2]: 4, [3]: 2, {added}, [0]: ?")];
    assert_eq!(changed(AddQuery, &data), with("[0]: 0"));
    assert_eq!(changed(DuplicateClass, &data), with("[1]: 0"));
    assert_eq!(changed(DuplicateOtherClasses, &data), with("[3]: 5, [2]: 6"));
}

#[test]
fn a_split_leaves_two_rows_on_each_side() {
    let splits = follow_ups(predicting_zero(SplitOtherClasses), &labelled(&[0, 1, 1, 1, 1]));
    let labels = BTreeSet::from_iter(splits.iter().map(Dataset::labels));
    let halves =
        [[1, 1, 2, 2], [1, 2, 1, 2], [1, 2, 2, 1], [2, 1, 1, 2], [2, 1, 2, 1], [2, 2, 1, 1]];
    assert_eq!(Vec::from_iter(labels), halves.map(|half| [&[0], &half[..]].concat()));
}

#[test]
fn removals_spare_the_predicted_class() {
    assert_eq!(
        changed(RemoveOtherClass, &labelled(&[0, 1, 2, 1])),
        ["[1]: 0, [2]: 1, [4]: 1, [0]: ?", "[1]: 0, [3]: 2, [0]: ?"]
    );
    let rest = |a, b| format!("[1]: 0, [2]: 0, [3]: 0, [{a}]: 1, [{b}]: 1, [0]: ?");
    assert_eq!(
        changed(RemoveOtherRows, &labelled(&[0, 0, 0, 1, 1, 1])),
        [rest(4, 5), rest(4, 6), rest(5, 6)]
    );
}

#[test]
fn a_change_that_does_not_apply_is_skipped() {
    for change in [PermuteAttributes, SplitOtherClasses, RemoveOtherClass, RemoveOtherRows] {
        assert_eq!(changed(change, &labelled(&[0, 0, 1, 1])), [""; 0], "{change:?}");
    }
    assert_eq!(changed(DuplicateOtherClasses, &labelled(&[0, Label::MAX])), [""; 0]);
}

#[test]
#[should_panic = "row 1 has 2 attributes, but the query has 1"]
fn a_ragged_data_set_is_refused() {
    Dataset::new([(vec![1.0], 0), (vec![1.0, 2.0], 0)], [0.0]);
}

fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum()
}

#[test]
fn generated_rows_do_not_tie() {
    let is_apart = |mut values: Vec<f64>, gap| {
        values.sort_by(f64::total_cmp);
        values.windows(2).all(|pair| pair[1] - pair[0] > gap)
    };
    for data in any::<Dataset>().samples(1).take(3000) {
        let distances = data.rows().iter().map(|row| squared_distance(row, data.query()));
        assert!(is_apart(distances.collect(), 1e-9), "{data:?}");
        for at in 0..data.query().len() {
            assert!(is_apart(data.rows().iter().map(|row| row[at]).collect(), 1e-5), "{data:?}");
        }
    }
}

fn neighbours(k: usize) -> impl Fn(&Dataset) -> Label + Copy {
    move |data| {
        let distances = data.rows().iter().map(|row| squared_distance(row, data.query()));
        let mut rows: Vec<_> = distances.zip(data.labels()).collect();
        rows.sort_by(|a, b| a.0.total_cmp(&b.0));
        let votes = |label: &Label| rows[..k].iter().filter(|row| row.1 == label).count();
        classes(data).into_keys().rev().max_by_key(votes).unwrap()
    }
}

/// A constant attribute says nothing, and is left out.
fn bayes(data: &Dataset) -> Label {
    let score = |rows: &[&[f64]]| {
        let n = rows.len() as f64;
        let varying = (0..data.query().len()).filter(|&at| rows[0][at] != rows[1][at]);
        let log_densities = varying.map(|at| {
            let mean = rows.iter().map(|row| row[at]).sum::<f64>() / n;
            let variance = rows.iter().map(|row| (row[at] - mean).powi(2)).sum::<f64>() / n;
            -0.5 * (variance.ln() + (data.query()[at] - mean).powi(2) / variance)
        });
        n.ln() + log_densities.sum::<f64>()
    };
    classes(data).into_iter().max_by(|a, b| score(&a.1).total_cmp(&score(&b.1))).unwrap().0
}

/// The changes that `classify` never violates.
fn necessary_for(classify: impl Fn(&Dataset) -> Label + Copy) -> Vec<Change> {
    let holds = |change: &Change| {
        let verdicts = from_fn(|rng| {
            let source = rng.draw(any());
            let label = classify(&source);
            let follow_up = change.apply(source.clone(), label, rng);
            classify(&follow_up) == change.expected(label, &source, &follow_up)
        });
        verdicts.samples(1).take(500).filter(|&holds| holds).count() == 500
    };
    Change::ALL.iter().copied().filter(holds).collect()
}

#[test]
fn the_presets_are_exactly_what_textbook_classifiers_obey() {
    assert_eq!(necessary_for(neighbours(3)), Change::NEAREST_NEIGHBOURS);
    assert_eq!(necessary_for(neighbours(4)), Change::NEAREST_NEIGHBOURS);
    assert_eq!(necessary_for(bayes), Change::NAIVE_BAYES);
}

#[test]
fn a_failure_shrinks_to_the_smallest_data_set() {
    let only_the_first_attribute =
        |data: Dataset| neighbours(1)(&data.map(|row| row[..1].to_vec()));
    let check =
        Check::new(any(), predicting_zero(PermuteAttributes), only_the_first_attribute, equal());
    let sizes = violations(|settings| check.run_with(settings)).into_iter().map(|outcome| {
        let source = outcome.source().unwrap();
        (source.matches('[').count() - 1, source.matches('.').count())
    });
    // Six rows, and two values in each of them and in the query.
    assert_eq!(Vec::from_iter(sizes), [(6, 14); 20]);
}
