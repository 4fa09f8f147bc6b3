//! A relation as the engine sees it.

use std::path::Path;

use super::calling::Calling;
use super::case::{Case, Ending};
use super::step::Step;
use crate::choices::{Encoder, Literals};
use crate::panics::{self, Location, Panic, Unwound};
use crate::select::Strategy;

/// A relation whose generators and fixtures are built. Behind `dyn`, so that the engine is compiled
/// once and not for every relation.
#[doc(hidden)]
pub struct Subject<'a> {
    /// The names of the function's arguments.
    pub arguments: &'a [&'static str],
    /// The number of `sources`.
    pub listed: usize,
    /// The name of each, if it came with one.
    pub names: &'a [Option<String>],
    /// False for `input = none()`.
    pub generates: bool,
    pub form: Form,
    pub criteria: Criteria,
    pub calling: Calling,
    /// Whether a case may draw after a call, so that only its answers tell how much it draws.
    pub draws_late: bool,
    pub strategy: Strategy,
    /// The names of the `categories`.
    pub categories: &'a [&'static str],
    /// Whether a source and its clone may share state, and the case can make its source anew.
    pub may_share: bool,
    /// If not, each copy of an input is made anew.
    pub is_clone: bool,
    pub literals: Literals,
    /// Turns the listed source at a position into choices.
    pub encode: Option<EncodeListed<'a>>,
    pub site: Option<Site>,
    pub case: &'a mut dyn FnMut(&mut Case<'_>) -> Ending,
}

type EncodeListed<'a> = &'a dyn Fn(usize, &mut Encoder) -> Option<()>;

/// What is done with a subject once it is built.
pub type Driver<'a> = &'a mut dyn FnMut(Subject<'_>);

/// Builds a subject on its own stack, and lends it to the driver.
pub type Body = fn(Driver<'_>);

/// What the calls of a case are on.
#[doc(hidden)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A source, and a fixed list of follow-ups.
    Fixed,
    /// A source, and any number of follow-ups.
    Varying,
    /// Two sources, and one follow-up.
    Combined,
}

/// What it takes for a relation to count as violated.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Criteria {
    pub min_degree: f64,
    /// The share of cases that may violate the relation, by either key.
    pub tolerate: Option<f64>,
    pub max_rate: Option<f64>,
    /// How often the function runs on each input, if it is stochastic.
    pub repeat: Option<usize>,
}

/// A share of cases that may violate the relation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rate {
    /// That of the population, of which the cases are a sample.
    Tolerate(f64),
    /// That of the cases themselves.
    Max(f64),
}

/// Where an annotated function stands, which tells its own panics from those of a transform.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Site {
    pub file: &'static str,
    /// The line of its first attribute.
    pub line: u32,
    /// The first and last line of the attributes of its `impl` block.
    pub shared: [u32; 2],
    /// The line and column of each brace of its body. They are one place if a macro wrote it.
    pub body: [(u32, u32); 2],
}

impl<'a> Subject<'a> {
    /// A subject with nothing but generated sources.
    pub fn new(case: &'a mut dyn FnMut(&mut Case<'_>) -> Ending) -> Self {
        Self {
            arguments: &[],
            listed: 0,
            names: &[],
            generates: true,
            form: Form::Fixed,
            criteria: Criteria::STRICT,
            calling: Calling::PLAIN,
            draws_late: false,
            strategy: Strategy::default(),
            categories: &[],
            may_share: false,
            is_clone: true,
            literals: Literals::NONE,
            encode: None,
            site: None,
            case,
        }
    }
}

impl Form {
    #[inline(always)]
    pub(super) fn sources(self) -> usize {
        if let Self::Combined = self { 2 } else { 1 }
    }
}

impl Criteria {
    pub const STRICT: Self = Self { min_degree: 1.0, tolerate: None, max_rate: None, repeat: None };

    pub(crate) fn validate(&self) -> Result<(), String> {
        if let Some(rate) = self.rate().filter(|rate| !(0.0..1.0).contains(&rate.share())) {
            let (key, share) = (rate.key(), rate.share());
            return Err(format!(
                "`{key}` is {share}; write a share from 0 and below 1, such as 0.05"
            ));
        }
        match *self {
            Self { min_degree, .. } if !(min_degree > 0.0 && min_degree <= 1.0) => Err(format!(
                "`min_degree` is {min_degree}; write one above 0 and up to 1, such as 0.9"
            )),
            Self { repeat: Some(0), .. } => {
                Err("`repeat` is 0; write how often the function is to run, such as 30".into())
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn rate(&self) -> Option<Rate> {
        self.tolerate.map(Rate::Tolerate).or(self.max_rate.map(Rate::Max))
    }

    /// Whether a failure may well not come again.
    pub(crate) fn allows_chance(&self) -> bool {
        self.rate().is_some() || self.repeat.is_some()
    }
}

impl Rate {
    pub fn share(self) -> f64 {
        let (Self::Tolerate(share) | Self::Max(share)) = self;
        share
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Tolerate(_) => "tolerate",
            Self::Max(_) => "max_rate",
        }
    }
}

impl Site {
    /// The step whose fault a panic is. An overflow in a transform is none's, and skips the case,
    /// unless it is in the function's own body.
    pub(super) fn blame(site: Option<&Self>, step: Step, panic: &Panic) -> Option<Step> {
        let is_own =
            || site.zip(panic.location.as_ref()).is_some_and(|(site, at)| site.is_in_body(at));
        match step {
            Step::Transform if is_own() => Some(Step::NestedCall),
            Step::Transform if panic.is_overflow() => None,
            _ => Some(step),
        }
    }

    fn is_in_body(&self, location: &Location) -> bool {
        let place = (location.line, location.column);
        location.file == self.file && self.body[0] < place && place < self.body[1]
    }

    /// Whether it is the user's code, but neither the function nor its attributes. Cargo gives the
    /// compiler relative paths for the workspace's own files.
    pub(super) fn is_elsewhere(&self, location: &Location) -> bool {
        if location.file == self.file {
            let is_within =
                |[first, last]: [u32; 2]| first <= location.line && location.line <= last;
            return !is_within([self.line, self.body[1].0]) && !is_within(self.shared);
        }
        Path::new(&location.file).is_relative() && !location.is_in_std()
    }
}

/// Runs a body, whose driver is to leave a result. An error says why it did not get that far.
pub(crate) fn set_up<T>(body: impl FnOnce(&mut Option<T>)) -> Result<T, String> {
    let mut result = None;
    match panics::catch(|| body(&mut result)) {
        Err(Unwound::Panic(panic)) => Err(format!("the set-up panicked: {panic}")),
        _ => result
            .ok_or_else(|| "`assume` failed in the set-up, where there is no case to skip".into()),
    }
}
