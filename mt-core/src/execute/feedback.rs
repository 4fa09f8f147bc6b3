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
    /// A branch that a call took a few times, and how many.
    Edge,
    /// One that it took more often, and roughly how often.
    Loop,
    /// A branch that one call of the case took and another did not.
    #[cfg(mt_fuzz)]
    Difference,
    /// Its score is how near the operands came.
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

    /// Whether a feature is of the families that are too large for each member to be an aim.
    pub fn is_minor(id: u64) -> bool {
        id & 7 == Self::Comparison as u64 || id & 7 == Self::Loop as u64
    }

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
        self.add(Family::Edge, edge << 2 | count.min(3), 0.0);
        if count > 3 {
            self.add(Family::Loop, edge << 6 | u64::from(count.ilog2()), 0.0);
        }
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
