//! What a case did that a guided search can steer by.

use crate::hints::Hints;

/// Something that a case did. Of two cases that have it, that with the higher score is the better.
#[derive(Clone, Copy)]
pub(crate) struct Feature {
    pub id: u64,
    pub score: f64,
}

/// Keeps the features of different origins apart.
#[derive(Clone, Copy)]
pub(crate) enum Family {
    Target,
    Margin,
    Reached,
    /// A case that got past `assume`.
    Valid,
    /// A branch, and roughly how often a call took it.
    Edge,
    /// A branch that one call of the case took and another did not.
    #[cfg(mt_fuzz)]
    Difference,
    /// Its score is how near the operands came.
    #[cfg(mt_fuzz)]
    Comparison,
}

#[derive(Default)]
pub(crate) struct Feedback {
    pub features: Vec<Feature>,
    /// How many branches were taken, where those are counted.
    pub work: u64,
}

impl Family {
    /// The features of each family that are to be maximised.
    pub const OBJECTIVES: [u64; 2] = [Self::Target.id(0), Self::Margin.id(0)];

    pub fn feature(self, member: u64, score: f64) -> Feature {
        Feature { id: self.id(member), score }
    }

    const fn id(self, member: u64) -> u64 {
        member << 3 | self as u64
    }
}

impl Feedback {
    pub(super) fn add(&mut self, family: Family, member: u64, score: f64) {
        self.features.push(family.feature(member, score));
    }

    /// Counts fall into classes that double in size, so that a longer loop is seldom news.
    pub(super) fn add_edge(&mut self, edge: u64, count: u64) {
        let class = if count < 4 { count } else { 2 + u64::from(count.ilog2()).min(29) };
        self.add(Family::Edge, edge << 5 | class, 0.0);
        self.work += count;
    }

    pub(super) fn add_hints(&mut self, hints: Hints, degree: f64) {
        let margin =
            if degree < 1.0 { Some(1.0 - degree) } else { hints.margin.filter(|&it| it > 0.0) };
        for (family, score) in [(Family::Target, hints.target), (Family::Margin, margin)] {
            if let Some(score) = score {
                self.add(family, 0, score);
                // A case of each magnitude, so that a climb has more than one place to start from.
                self.add(family, 1 + (score.to_bits() >> 55), 0.0);
            }
        }
        for id in hints.reached {
            self.add(Family::Reached, id, 0.0);
        }
    }
}
