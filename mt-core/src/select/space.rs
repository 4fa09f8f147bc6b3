//! Places any record of choices in a unit cube, which gives every generated type a distance.
//!
//! Each choice near the top of the record is an axis. Two things keep the distance from favouring
//! long inputs: a length counts by its rank among recent ones, and a source that lacks an axis
//! borrows another candidate's value there, so that having more choices makes it no more remote.

use std::collections::VecDeque;

use crate::choices::{Choice, Role};

const AXES: usize = 16;

/// Of a collection whose length varies, this many items have axes.
const LEADING_ITEMS: usize = 3;

/// How many recent values an axis keeps, to rank by and to lend.
const SAMPLE: usize = 61;

pub(super) type Point = [f32; AXES];

#[derive(Default)]
pub(super) struct Space {
    axes: Vec<Axis>,
}

struct Axis {
    site: DrawSite,
    is_ranked: bool,
    recent: VecDeque<f32>,
    lent: usize,
}

/// Stands for one place in the shape of a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct DrawSite(u64);

impl DrawSite {
    pub fn child(self, index: usize) -> Self {
        Self((self.0.rotate_left(17) ^ (index as u64 + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    /// A group's first part has its site, because a group of one is recorded as that part.
    pub fn part(self, index: usize) -> Self {
        if index == 0 { self } else { self.child(index) }
    }

    /// An item of a list. Its sites differ from those of the list's siblings in a group.
    pub fn item(self, index: usize) -> Self {
        self.child(usize::MAX - 1 - index)
    }
}

impl Space {
    pub fn place(&mut self, record: &Choice) -> Point {
        let mut values = [None; AXES];
        // Breadth first, so that one deep argument does not take all the axes.
        let mut pending = VecDeque::from([(DrawSite::default(), record)]);
        while let Some((site, choice)) = pending.pop_front() {
            let mut set = |site, value: f64, is_ranked| {
                if let Some(axis) = self.axis(site, is_ranked) {
                    values[axis] = Some(value as f32);
                }
            };
            match choice {
                Choice::Integer(integer) if integer.role == Role::Char => {
                    set(site, integer.value as f64, true)
                }
                Choice::Integer(integer) if integer.min < integer.max => {
                    let (offset, span) =
                        (integer.value.abs_diff(integer.min), integer.max.abs_diff(integer.min));
                    set(site, (offset as f64 + 0.5) / (span as f64 + 1.0), false);
                }
                Choice::Float(float) if float.domain.min < float.domain.max => {
                    set(site, float.fraction(), false)
                }
                Choice::Permutation(order) => {
                    for (to, &from) in order.iter().enumerate().take(LEADING_ITEMS) {
                        set(site.item(to), (from as f64 + 0.5) / order.len() as f64, false);
                    }
                }
                Choice::List(items, lengths) => {
                    let varies = lengths.min < lengths.max;
                    if varies {
                        set(site, items.len() as f64, true);
                    }
                    let shown = if varies { LEADING_ITEMS } else { AXES };
                    for (index, item) in items.iter().enumerate().take(shown) {
                        pending.push_back((site.item(index), item));
                    }
                }
                Choice::Group(parts) => {
                    for (index, part) in parts.iter().enumerate().take(AXES) {
                        pending.push_back((site.part(index), part));
                    }
                }
                _ => {}
            }
        }
        let mut point = [0.0; AXES];
        for (index, axis) in self.axes.iter_mut().enumerate() {
            point[index] = axis.coordinate(values[index]);
        }
        point
    }

    fn axis(&mut self, site: DrawSite, is_ranked: bool) -> Option<usize> {
        let known =
            self.axes.iter().position(|axis| axis.site == site && axis.is_ranked == is_ranked);
        known.or_else(|| {
            (self.axes.len() < AXES).then(|| {
                self.axes.push(Axis { site, is_ranked, recent: VecDeque::new(), lent: 0 });
                self.axes.len() - 1
            })
        })
    }

    /// The squared Euclidean distance. If it `wraps`, each axis is a circle, where no point is at
    /// the boundary and so none is favoured for being there.
    pub fn squared_distance(&self, wraps: bool) -> impl Fn(&Point, &Point) -> f64 + use<> {
        let (axes, period) = (self.axes.len().min(AXES), if wraps { 1.0 } else { f32::INFINITY });
        move |a, b| {
            let (mut sum, mut axis) = (0.0, 0);
            // A plain loop without calls, because tests mostly run in a debug build.
            while axis < axes {
                let direct = if a[axis] > b[axis] { a[axis] - b[axis] } else { b[axis] - a[axis] };
                let gap = if direct < period - direct { direct } else { period - direct };
                sum += gap * gap;
                axis += 1;
            }
            sum as f64
        }
    }
}

impl Axis {
    fn coordinate(&mut self, own: Option<f32>) -> f32 {
        let value = match own {
            Some(value) => {
                self.recent.truncate(SAMPLE - 1);
                self.recent.push_front(value);
                value
            }
            None => {
                self.lent += 1;
                self.recent[self.lent % self.recent.len()]
            }
        };
        if !self.is_ranked {
            return value;
        }
        let mut halves = 0;
        for &other in &self.recent {
            halves += usize::from(other < value) + usize::from(other <= value);
        }
        halves as f32 / (2 * self.recent.len()) as f32
    }
}
