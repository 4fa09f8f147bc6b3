//! Makes a failure readable: a small case, the branches that it takes, and its cause.

mod choices;
mod cubes;
mod explainer;
mod layout;
mod literals;
mod names;
mod shown;
mod smallest;
mod spelling;

pub(crate) use choices::choices;
pub(crate) use explainer::{Explainer, Failures};
