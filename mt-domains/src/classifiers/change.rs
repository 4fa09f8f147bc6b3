//! The changes to a data set that should leave a prediction as it is.

use std::collections::HashMap;

use mt_core::prelude::*;

use super::dataset::{Dataset, Label};

/// No change leaves a class with fewer rows, since one row has no variance.
const LEAST_ROWS: usize = 2;

/// One of the eleven changes to a [`Dataset`], under its number in the literature.
///
/// Below, L is the label that was predicted for the source. The prediction should stay L, except
/// under [`PermuteLabels`](Self::PermuteLabels). Where the algorithm guarantees that, the relation
/// is *necessary*, and a violation is a bug. Otherwise it is merely what a user might expect.
///
/// ```test_harness
/// use mt_core::metamorphic;
/// use mt_domains::classifiers::{Change::DuplicateClass, Dataset, Label};
///
/// #[metamorphic(transform = |data, #[output] l, #[rng] rng| DuplicateClass.apply(data, l, rng))]
/// fn commonest(data: &Dataset) -> Label {
///     let count = |label: &&Label| data.labels().iter().filter(|other| other == label).count();
///     *data.labels().iter().max_by_key(count).unwrap()
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// 0: applies one map kx + b to some attributes, with 0.1 ≤ |k| ≤ 10 and |b| ≤ 1000.
    Affine,
    /// 1.1: permutes the labels. The prediction should be L's image; see [`expected`](Self::expected).
    PermuteLabels,
    /// 1.2: permutes the attributes.
    PermuteAttributes,
    /// 2.1: adds an attribute that has one value in every row.
    AddUninformativeAttribute,
    /// 2.2: adds an attribute that is 0 in the query, ±1 in class L, and ±10 in the other classes.
    AddInformativeAttribute,
    /// 3.1: adds the query to the training rows, labelled L.
    AddQuery,
    /// 3.2: duplicates the rows of class L.
    DuplicateClass,
    /// 4.1: duplicates the rows of each other class, under a new label.
    DuplicateOtherClasses,
    /// 4.2: moves some rows of other classes to new labels.
    SplitOtherClasses,
    /// 5.1: removes one class other than L.
    RemoveOtherClass,
    /// 5.2: removes some rows of classes other than L.
    RemoveOtherRows,
}

impl Change {
    /// All eleven, in the order of their numbers.
    ///
    /// ```
    /// # use mt_domains::classifiers::Change;
    /// assert_eq!(Change::ALL.len(), 11);
    /// ```
    pub const ALL: &[Self] = &[
        Self::Affine,
        Self::PermuteLabels,
        Self::PermuteAttributes,
        Self::AddUninformativeAttribute,
        Self::AddInformativeAttribute,
        Self::AddQuery,
        Self::DuplicateClass,
        Self::DuplicateOtherClasses,
        Self::SplitOtherClasses,
        Self::RemoveOtherClass,
        Self::RemoveOtherRows,
    ];

    /// Those that are necessary for k-nearest neighbours, if a tied vote goes to the lowest label.
    ///
    /// [`Affine`](Self::Affine) is necessary too if each attribute is first scaled to its range,
    /// the query included.
    ///
    /// ```
    /// # use mt_domains::classifiers::Change;
    /// // Other rows move up into the vote.
    /// assert!(!Change::NEAREST_NEIGHBOURS.contains(&Change::RemoveOtherRows));
    /// ```
    pub const NEAREST_NEIGHBOURS: &[Self] = &[
        Self::PermuteAttributes,
        Self::AddUninformativeAttribute,
        Self::AddInformativeAttribute,
        Self::AddQuery,
        Self::DuplicateClass,
        Self::SplitOtherClasses,
    ];

    /// Those that are necessary for Gaussian naive Bayes, if a variance is divided by n, not n - 1.
    ///
    /// ```
    /// # use mt_domains::classifiers::Change;
    /// // A part of a class may fit the query better than the whole did.
    /// assert!(!Change::NAIVE_BAYES.contains(&Change::SplitOtherClasses));
    /// ```
    pub const NAIVE_BAYES: &[Self] = &[
        Self::Affine,
        Self::PermuteLabels,
        Self::PermuteAttributes,
        Self::AddUninformativeAttribute,
        Self::AddInformativeAttribute,
        Self::AddQuery,
        Self::DuplicateClass,
        Self::DuplicateOtherClasses,
        Self::RemoveOtherClass,
    ];

    /// Derives a follow-up from a source for which the classifier `predicted` this label.
    ///
    /// It leaves at least two classes, and two rows in any class that it takes from. If that
    /// leaves nothing to change, the case is skipped. New labels are above all others.
    ///
    /// ```
    /// # use mt_core::prelude::*;
    /// # use mt_domains::classifiers::{Change, Dataset};
    /// let data = Dataset::new([([1.0], 0), ([8.0], 1)], [2.0]);
    /// let follow_ups = from_fn(|rng| Change::AddQuery.apply(data.clone(), 0, rng));
    /// let longer = Dataset::new([([1.0], 0), ([8.0], 1), ([2.0], 0)], [2.0]);
    /// assert_eq!(follow_ups.samples(1).next(), Some(longer));
    /// ```
    pub fn apply(self, mut data: Dataset, predicted: Label, rng: &mut Rng) -> Dataset {
        let mut others = data.classes();
        others.retain(|&class| class != predicted);
        match self {
            Self::Affine => data = affine(&data, rng),
            Self::PermuteLabels => data.labels = rename_items().apply(data.labels, rng),
            Self::PermuteAttributes => {
                assume(data.query.len() > 1);
                let order = permute().apply(Vec::from_iter(0..data.query.len()), rng);
                data = data.map(|row| order.iter().map(|&at| row[at]).collect());
            }
            Self::AddUninformativeAttribute => {
                let value = rng.draw(-20.0..=20.0);
                data = data.map(|row| [row, &[value]].concat());
            }
            Self::AddInformativeAttribute => add_informative_attribute(&mut data, predicted),
            Self::AddQuery => data.push(data.query.clone(), predicted),
            Self::DuplicateClass => copy_class(&mut data, predicted, predicted),
            Self::DuplicateOtherClasses => {
                for class in others {
                    let label = new_label(&data);
                    copy_class(&mut data, class, label);
                }
            }
            Self::SplitOtherClasses => {
                for part in parts(&data, others, LEAST_ROWS, rng) {
                    let label = new_label(&data);
                    part.into_iter().for_each(|at| data.labels[at] = label);
                }
            }
            Self::RemoveOtherClass => {
                assume(others.len() > 1);
                data.remove(data.members(rng.draw(one_of(others))));
            }
            Self::RemoveOtherRows => data.remove(parts(&data, others, 1, rng).concat()),
        }
        data
    }

    /// The label to expect for the follow-up, for use in `expect`. It is `predicted`, except under
    /// [`PermuteLabels`](Self::PermuteLabels).
    ///
    /// ```
    /// # use mt_domains::classifiers::{Change, Dataset};
    /// let source = Dataset::new([([1.0], 0), ([8.0], 1)], [2.0]);
    /// let follow_up = Dataset::new([([1.0], 1), ([8.0], 0)], [2.0]);
    /// assert_eq!(Change::PermuteLabels.expected(0, &source, &follow_up), 1);
    /// ```
    pub fn expected(self, predicted: Label, source: &Dataset, follow_up: &Dataset) -> Label {
        let mut renamings = source.labels.iter().zip(&follow_up.labels);
        match renamings.find(|&(&old, _)| old == predicted) {
            Some((_, &new)) if self == Self::PermuteLabels => new,
            _ => predicted,
        }
    }
}

fn affine(data: &Dataset, rng: &mut Rng) -> Dataset {
    let k = rng.draw(one_of([1.0, -1.0])) * rng.draw(0.1..=10.0);
    let b = rng.draw(-1000.0..=1000.0);
    let attributes = some_of(Vec::from_iter(0..data.query.len()), 1, 0, rng);
    data.map(|row| {
        let mut row = row.to_vec();
        attributes.iter().for_each(|&at| row[at] = k * row[at] + b);
        row
    })
}

/// The sign alternates, so that every class has a variance and yet the rows of the other classes
/// keep their order of distance from the query.
fn add_informative_attribute(data: &mut Dataset, predicted: Label) {
    let mut signs = HashMap::new();
    for (row, &label) in data.rows.iter_mut().zip(&data.labels) {
        let sign = signs.entry(label).and_modify(|sign| *sign *= -1.0).or_insert(1.0);
        row.push(*sign * if label == predicted { 1.0 } else { 10.0 });
    }
    data.query.push(0.0);
}

fn copy_class(data: &mut Dataset, class: Label, label: Label) {
    for at in data.members(class) {
        data.push(data.rows[at].clone(), label);
    }
}

fn new_label(data: &Dataset) -> Label {
    let label = data.labels.iter().max().map_or(Some(0), |highest| highest.checked_add(1));
    assume(label.is_some());
    label.unwrap_or_default()
}

/// For some of the `classes`, the positions of `least` or more rows that the class can spare.
fn parts(data: &Dataset, classes: Vec<Label>, least: usize, rng: &mut Rng) -> Vec<Vec<usize>> {
    let members = classes.into_iter().map(|class| data.members(class));
    let large = members.filter(|rows| rows.len() >= least + LEAST_ROWS).collect();
    let chosen = some_of(large, 1, 0, rng);
    chosen.into_iter().map(|rows| some_of(rows, least, LEAST_ROWS, rng)).collect()
}

/// Takes `least` or more of the items, and leaves `spared` or more. Skips the case if it cannot.
fn some_of<T>(mut items: Vec<T>, least: usize, spared: usize, rng: &mut Rng) -> Vec<T> {
    assume(items.len() >= least + spared);
    let picks = rng.draw(vecs(0..items.len(), least..=items.len() - spared));
    picks.into_iter().map(|pick| items.remove(pick % items.len())).collect()
}
