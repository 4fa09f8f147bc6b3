//! Classifiers, on smartcore: nobody knows the right label, but some changes to the data cannot
//! alter it.
//!
//! Of the eleven changes in `mt-domains`, an algorithm guarantees only some. Those relations are
//! necessary, and a violation is a bug: two real ones are below. The others are what a user might
//! expect, and sound code breaks them. Run with `--features classifiers`.

#![cfg(feature = "classifiers")]

use mt_core::prelude::*;
use mt_domains::classifiers::Change::{AddUninformativeAttribute, Affine, RemoveOtherRows};
use mt_domains::classifiers::{Change, Dataset, Label};
use smartcore::error::Failed;
use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::naive_bayes::gaussian::GaussianNB;
use smartcore::neighbors::knn_classifier::KNNClassifier;

type Prediction = Result<Label, Failed>;

/// Three nearest neighbours.
#[metamorphic(name = necessary, skip_errors, given(change = one_of(Change::NEAREST_NEIGHBOURS)),
    transform = |data, #[output] label, #[rng] rng| change.apply(data, label, rng))]
// No bug: other rows move up into the vote.
#[metamorphic(name = merely_expected, skip_errors, cases = 10_000, should_fail,
    transform = |data, #[output] label, #[rng] rng| RemoveOtherRows.apply(data, label, rng))]
fn knn(data: &Dataset) -> Prediction {
    let model =
        KNNClassifier::fit(&matrix(data.rows()), &data.labels().to_vec(), Default::default());
    Ok(model?.predict(&matrix(&[data.query().to_vec()]))?[0])
}

/// With each attribute scaled to its range, units no longer matter.
#[metamorphic(name = affine, skip_errors,
    transform = |data, #[output] label, #[rng] rng| Affine.apply(data, label, rng))]
fn scaled_knn(data: &Dataset) -> Prediction {
    knn(&scaled(data, |low, high| high - low))
}

/// Divides by the largest size in place of the range, which is the same for data that starts at 0.
#[metamorphic(name = affine, skip_errors, should_fail,
    transform = |data, #[output] label, #[rng] rng| Affine.apply(data, label, rng))]
fn faulty_scaled_knn(data: &Dataset) -> Prediction {
    knn(&scaled(data, |low, high| low.abs().max(high.abs())))
}

/// As smartcore 0.7.0 has it. It divides by the variance of a constant attribute, and loses that
/// of an attribute far from zero, such as a time in seconds since 1970.
#[metamorphic(name = constant_attribute, skip_errors, should_fail,
    transform = |data, #[output] l, #[rng] rng| AddUninformativeAttribute.apply(data, l, rng))]
#[metamorphic(name = far_from_zero, skip_errors, should_fail, transform = far_from_zero)]
fn bayes(data: &Dataset) -> Prediction {
    let model = GaussianNB::fit(&matrix(data.rows()), &data.labels().to_vec(), Default::default());
    Ok(model?.predict(&matrix(&[data.query().to_vec()]))?[0])
}

/// Scaling first mends both.
#[metamorphic(name = necessary, skip_errors, given(change = one_of(Change::NAIVE_BAYES)),
    transform = |data, #[output] label, #[rng] rng| change.apply(data, label, rng),
    expect = |label, #[inputs] (source, follow_up)| change.expected(label, &source, &follow_up))]
#[metamorphic(name = far_from_zero, skip_errors, transform = far_from_zero,
    // Values near 1e9 round to 1e-7, which may decide a close call.
    tolerate = 0.01)]
fn scaled_bayes(data: &Dataset) -> Prediction {
    bayes(&scaled(data, |low, high| high - low))
}

fn far_from_zero(data: Dataset) -> Dataset {
    data.map(|row| row.iter().map(|x| x + 1e9).collect())
}

/// Drops the constant attributes, and measures each other from its least value, in its own `unit`.
fn scaled(data: &Dataset, unit: fn(f64, f64) -> f64) -> Dataset {
    let bounds = |(at, &start): (usize, &f64)| {
        let column = || data.rows().iter().map(|row| row[at]);
        (column().fold(start, f64::min), column().fold(start, f64::max))
    };
    let bounds: Vec<(f64, f64)> = data.query().iter().enumerate().map(bounds).collect();
    data.map(|row| {
        let varying = row.iter().zip(&bounds).filter(|(_, (low, high))| low < high);
        varying.map(|(x, &(low, high))| (x - low) / unit(low, high)).collect()
    })
}

fn matrix(rows: &[Vec<f64>]) -> DenseMatrix<f64> {
    DenseMatrix::from_2d_vec(&rows.to_vec()).unwrap()
}

#[test]
fn both_bugs_show_where_the_right_label_is_plain() {
    let classes = [([1.0], 0), ([2.0], 0), ([3.0], 0), ([11.0], 1), ([12.0], 1), ([13.0], 1)];
    let data = Dataset::new(classes, [12.0]);
    assert_eq!(bayes(&data), Ok(1));
    for data in [data.map(|row| vec![row[0], 1.0]), far_from_zero(data)] {
        assert!(bayes(&data).unwrap_err().to_string().contains("all probabilities were NaN"));
        assert_eq!(scaled_bayes(&data), Ok(1));
    }
    // Where rounding leaves a constant some variance, the answer is wrong and nothing says so.
    let data = Dataset::new(classes.into_iter().chain([([14.0], 1)]), [12.0]);
    assert_eq!(bayes(&data.map(|row| vec![row[0], 0.3])), Ok(0));
}

#[test]
#[ignore = "prints the table of docs/measurements/classifiers.md"]
fn violation_rates() {
    type Classifier = fn(&Dataset) -> Prediction;
    let scaled_neighbours = [Change::NEAREST_NEIGHBOURS, &[Affine]].concat();
    let classifiers: [(&str, Classifier, &[Change]); 4] = [
        ("knn", knn, Change::NEAREST_NEIGHBOURS),
        ("scaled_knn", scaled_knn, &scaled_neighbours),
        ("bayes", bayes, Change::NAIVE_BAYES),
        ("scaled_bayes", scaled_bayes, Change::NAIVE_BAYES),
    ];
    let mut bugs = Vec::new();
    for &change in Change::ALL {
        print!("| `{change:?}` |");
        for (name, classify, necessary) in classifiers {
            let violations = from_fn(|rng| {
                let source: Dataset = rng.draw(any());
                let label = classify(&source).unwrap();
                let follow_up = change.apply(source.clone(), label, rng);
                classify(&follow_up) != Ok(change.expected(label, &source, &follow_up))
            });
            let count = violations.samples(1).take(10_000).filter(|&violated| violated).count();
            let mark = if necessary.contains(&change) { "**" } else { "" };
            print!(" {mark}{}{mark} |", count as f64 / 100.0);
            bugs.extend((count > 0 && necessary.contains(&change)).then_some((name, change)));
        }
        println!();
    }
    assert_eq!(bugs, [("bayes", AddUninformativeAttribute)]);
}
