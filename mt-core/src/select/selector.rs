//! Chooses one candidate at a time, by a strategy's method and distance.

use std::any::Any;

use super::categories::Categories;
use super::history::History;
use super::rarity::Rarity;
use super::selection::{Distance, Strategy};
use super::space::{Point, Space};
use crate::choices::{Bias, Choice};
use crate::settings::Method;

const PUBLISHED_CANDIDATES: usize = 10;
const ADAPTIVE_CANDIDATES: usize = 20;
const ADAPTIVE_AGING: usize = 1000;

/// With `adaptive()`, one turn in this many goes to an edge-leaning candidate, if one has a rare
/// trait. Such a case is lost to the even spread, so without one only every fifth is taken.
const EDGE_TURN: u64 = 20;
const SURE_EDGE_TURN: u64 = 5 * EDGE_TURN;

/// A source that was generated, but not run.
pub(crate) struct Candidate {
    pub record: Choice,
    pub categories: Vec<u64>,
    /// The source itself, if the user's distance needs it.
    pub source: Option<Box<dyn Any>>,
}

pub(crate) struct Selector {
    method: Method,
    candidates: usize,
    turn: u64,
    rarity: Rarity,
    memory: Memory,
}

/// The earlier sources, in the form that the distance needs.
enum Memory {
    Choices(Space, History<Point>),
    Categories(Categories),
    Own(Distance, History<Box<dyn Any>>),
}

impl Selector {
    /// `None` for `random()` and `uniform()`, which choose nothing.
    pub fn new(strategy: &Strategy, has_categories: bool) -> Option<Self> {
        let (method, is_adaptive) = (strategy.method, strategy.method == Method::Adaptive);
        let aging = strategy.aging.or(is_adaptive.then_some(ADAPTIVE_AGING));
        let limit = aging.unwrap_or(usize::MAX);
        let memory = match &strategy.distance {
            Some(distance) => Memory::Own(distance.clone(), History::new(limit)),
            None if has_categories => Memory::Categories(Categories::new(method, aging)),
            None => Memory::Choices(Space::default(), History::new(limit)),
        };
        let candidates = strategy.candidates.unwrap_or(if is_adaptive {
            ADAPTIVE_CANDIDATES
        } else {
            PUBLISHED_CANDIDATES
        });
        (!matches!(method, Method::Random | Method::Uniform)).then(|| Self {
            method,
            candidates,
            turn: 0,
            rarity: Rarity::default(),
            memory,
        })
    }

    pub fn needs_sources(&self) -> bool {
        matches!(self.memory, Memory::Own(..))
    }

    /// How many candidates this turn wants, and of what kind.
    pub fn wanted(&self) -> (usize, Bias) {
        let is_edge_turn = self.method == Method::Adaptive && self.turn % EDGE_TURN == 1;
        (self.candidates, if is_edge_turn { Bias::Edges } else { Bias::Uniform })
    }

    /// The position of the candidate to run, which from then on is an earlier source, or `None` to
    /// pass this turn. An error is a fault of the user's distance.
    pub fn choose(&mut self, mut candidates: Vec<Candidate>) -> Result<Option<usize>, String> {
        let (bias, insists) = (self.wanted().1, self.turn % SURE_EDGE_TURN == 1);
        self.turn += 1;
        let mut settled = None;
        if bias == Bias::Edges {
            let records = candidates.iter().map(|candidate| &candidate.record);
            let Some(rarest) = self.rarity.choose(records, insists) else { return Ok(None) };
            (candidates, settled) = (vec![candidates.swap_remove(rarest)], Some(rarest));
        }

        let sums = self.method == Method::MaxSum;
        let chosen = match &mut self.memory {
            Memory::Choices(space, history) => {
                let points: Vec<Point> =
                    candidates.iter().map(|candidate| space.place(&candidate.record)).collect();
                let squared = space.squared_distance(self.method == Method::Adaptive);
                let chosen = if sums {
                    history.max_sum(&points, |a, b| squared(a, b).sqrt())
                } else {
                    history.max_min(&points, squared)
                };
                history.push(points[chosen]);
                chosen
            }
            Memory::Categories(categories) => {
                let mut frames: Vec<_> =
                    candidates.into_iter().map(|candidate| candidate.categories).collect();
                let chosen = categories.choose(&frames);
                categories.remember(frames.swap_remove(chosen));
                chosen
            }
            Memory::Own(distance, history) => {
                let mut sources: Vec<_> =
                    candidates.into_iter().filter_map(|candidate| candidate.source).collect();
                let mut nonsense = None;
                let checked = |a: &Box<dyn Any>, b: &Box<dyn Any>| {
                    let apart = distance(&**a, &**b);
                    nonsense = nonsense.or((apart.is_nan() || apart < 0.0).then_some(apart));
                    apart
                };
                let chosen = if sums {
                    history.max_sum(&sources, checked)
                } else {
                    history.max_min(&sources, checked)
                };
                if let Some(apart) = nonsense {
                    return Err(format!(
                        "the distance of `select` gave {apart}; make it a number of 0 or more"
                    ));
                }
                history.push(sources.swap_remove(chosen));
                chosen
            }
        };
        Ok(settled.or(Some(chosen)))
    }
}
