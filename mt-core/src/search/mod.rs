//! Runs the cases of one relation within a budget, and says what it found.

mod budget;
mod checkpoint;
mod diagnosis;
mod findings;
#[cfg(mt_coverage)]
mod neighbourhood;
mod plan;
mod recovery;
mod reduction;
mod run;
mod seeds;
mod tally;
#[cfg(test)]
mod tests;
mod violations;
mod watched;

pub(crate) use checkpoint::FailingCase;
pub(crate) use diagnosis::{Observer, Unobserved};
pub(crate) use findings::{
    Conclusion, Drawing, Failure, Findings, Hint, Reduction, Unshrunk, Vacuity,
};
#[cfg(mt_coverage)]
pub(crate) use neighbourhood::Neighbourhood;
pub(crate) use plan::{Guidance, Plan, TimeLimit};
pub use recovery::Bodies;
pub(crate) use recovery::Recovery;
pub(crate) use run::search;
pub(crate) use tally::{Degrees, LEVEL, Tally};
pub(crate) use violations::Violation;
pub(crate) use watched::{Interruption, Stage, WatchedSearch};
#[cfg(mt_record)]
pub(crate) use {reduction::by_content, seeds::listed_case};
