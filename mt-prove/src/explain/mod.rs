//! Makes a failure readable: a small case, the branches that it takes, and its cause.

mod choices;
mod cubes;
mod explainer;
mod literals;
mod names;
mod shown;
mod smallest;

pub(crate) use explainer::{Explainer, Failures};
pub(crate) use shown::Shown;
#[cfg(test)]
pub(crate) use shown::Style;
