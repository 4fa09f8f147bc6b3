use mt_core::prelude::*;
use mt_domains::classifiers::Change::{self, *};
use mt_domains::classifiers::{Dataset, Label};

#[metamorphic(given(change = one_of(Change::NEAREST_NEIGHBOURS)), cases = 100,
    transform = |data, #[output] label, #[rng] rng| change.apply(data, label, rng),
    expect = |label, #[inputs] (source, follow_up)| change.expected(label, &source, &follow_up))]
fn nearest(data: &Dataset) -> Label {
    let distance =
        |row: &[f64]| -> f64 { row.iter().zip(data.query()).map(|(a, b)| (a - b).powi(2)).sum() };
    let rows = data.rows().iter().zip(data.labels());
    *rows.min_by(|a, b| distance(a.0).total_cmp(&distance(b.0))).unwrap().1
}

#[test]
fn the_changes_and_their_presets() {
    let all = [
        Affine,
        PermuteLabels,
        PermuteAttributes,
        AddUninformativeAttribute,
        AddInformativeAttribute,
        AddQuery,
        DuplicateClass,
        DuplicateOtherClasses,
        SplitOtherClasses,
        RemoveOtherClass,
        RemoveOtherRows,
    ];
    assert_eq!(Change::ALL, all);
    assert_eq!(Change::NEAREST_NEIGHBOURS, [2, 3, 4, 5, 6, 8].map(|index| all[index]));
    assert_eq!(Change::NAIVE_BAYES, [0, 1, 2, 3, 4, 5, 6, 7, 9].map(|index| all[index]));
}

#[test]
fn a_data_set_of_ones_own() {
    let data = Dataset::new([([1.0], 0), ([8.0], 1)], [2.0]);
    assert_eq!(data.map(|row| vec![2.0 * row[0]]), Dataset::new([([2.0], 0), ([16.0], 1)], [4.0]));
    let longer = from_fn(|rng| AddQuery.apply(data.clone(), 0, rng)).samples(1).next();
    assert_eq!(longer, Some(Dataset::new([([1.0], 0), ([8.0], 1), ([2.0], 0)], [2.0])));
    assert_eq!(PermuteLabels.expected(0, &data, &Dataset::new([([1.0], 1), ([8.0], 0)], [2.0])), 1);
}
