//! The input of a classifier.

use std::fmt;

/// The name of a class. The labels of a data set need not be consecutive.
///
/// ```
/// use mt_domains::classifiers::{Dataset, Label};
///
/// const SPAM: Label = 7;
/// assert_eq!(Dataset::new([([0.9], SPAM)], [0.8]).labels(), [SPAM]);
/// ```
pub type Label = u32;

/// Labelled rows to train on, and one more row to classify: the query.
///
/// [`any()`](mt_core::prelude::any) makes 2 to 4 classes of 3 to 8 rows, with 1 to 4 attributes.
/// Each value has a fraction of its own, which shrinking keeps. So rows do not tie for nearest, and
/// every attribute varies within every class; without that, sound classifiers would break the
/// relations.
///
/// ```
/// use mt_domains::classifiers::Dataset;
///
/// let data = Dataset::new([([1.0, 2.0], 0), ([8.0, 9.0], 1)], [2.0, 2.5]);
/// assert_eq!(format!("{data:?}"), "{[1.0, 2.0]: 0, [8.0, 9.0]: 1, [2.0, 2.5]: ?}");
/// ```
#[derive(Clone, PartialEq)]
pub struct Dataset {
    pub(super) rows: Vec<Vec<f64>>,
    pub(super) labels: Vec<Label>,
    pub(super) query: Vec<f64>,
}

impl Dataset {
    /// A data set of your own, such as for `sources`.
    ///
    /// ```
    /// # use mt_domains::classifiers::Dataset;
    /// let data = Dataset::new([(vec![1.0], 0), (vec![8.0], 1)], vec![2.0]);
    /// assert_eq!(data.rows().len(), 2);
    /// ```
    ///
    /// # Panics
    ///
    /// If a row has more or fewer attributes than the query.
    #[track_caller]
    pub fn new(
        training: impl IntoIterator<Item = (impl Into<Vec<f64>>, Label)>,
        query: impl Into<Vec<f64>>,
    ) -> Self {
        let (rows, labels): (Vec<Vec<f64>>, _) =
            training.into_iter().map(|(row, label)| (row.into(), label)).unzip();
        let query = query.into();
        if let Some(at) = rows.iter().position(|row| row.len() != query.len()) {
            panic!("row {at} has {} attributes, but the query has {}", rows[at].len(), query.len());
        }
        Self { rows, labels, query }
    }

    /// The attributes of each training row.
    ///
    /// ```
    /// # use mt_domains::classifiers::Dataset;
    /// assert_eq!(Dataset::new([([1.0], 0), ([8.0], 1)], [2.0]).rows(), [[1.0], [8.0]]);
    /// ```
    pub fn rows(&self) -> &[Vec<f64>] {
        &self.rows
    }

    /// The label of each training row.
    ///
    /// ```
    /// # use mt_domains::classifiers::Dataset;
    /// assert_eq!(Dataset::new([([1.0], 0), ([8.0], 1)], [2.0]).labels(), [0, 1]);
    /// ```
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// The attributes of the row to classify.
    ///
    /// ```
    /// # use mt_domains::classifiers::Dataset;
    /// assert_eq!(Dataset::new([([1.0], 0), ([8.0], 1)], [2.0]).query(), [2.0]);
    /// ```
    pub fn query(&self) -> &[f64] {
        &self.query
    }

    /// Passes the attributes of each training row, and of the query, through `f`.
    ///
    /// ```
    /// # use mt_domains::classifiers::Dataset;
    /// let data = Dataset::new([([1.0, 2.0], 0)], [3.0, 4.0]);
    /// assert_eq!(data.map(|row| vec![row[0] + row[1]]), Dataset::new([([3.0], 0)], [7.0]));
    /// ```
    ///
    /// # Panics
    ///
    /// If `f` makes rows of different lengths.
    #[must_use]
    #[track_caller]
    pub fn map(&self, f: impl Fn(&[f64]) -> Vec<f64>) -> Self {
        let rows = self.rows.iter().map(|row| f(row));
        Self::new(rows.zip(self.labels.iter().copied()), f(&self.query))
    }

    /// The distinct labels, in order.
    pub(super) fn classes(&self) -> Vec<Label> {
        let mut classes = self.labels.clone();
        classes.sort_unstable();
        classes.dedup();
        classes
    }

    /// The positions of the rows of one class.
    pub(super) fn members(&self, class: Label) -> Vec<usize> {
        (0..self.labels.len()).filter(|&at| self.labels[at] == class).collect()
    }

    pub(super) fn push(&mut self, row: Vec<f64>, label: Label) {
        self.rows.push(row);
        self.labels.push(label);
    }

    pub(super) fn remove(&mut self, mut positions: Vec<usize>) {
        positions.sort_unstable();
        for at in positions.into_iter().rev() {
            self.rows.remove(at);
            self.labels.remove(at);
        }
    }
}

impl fmt::Debug for Dataset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(self.rows.iter().zip(&self.labels))
            .entry(&self.query, &format_args!("?"))
            .finish()
    }
}
