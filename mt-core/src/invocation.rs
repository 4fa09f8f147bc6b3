//! One start of a generated test: which it is, and what its attribute and the environment ask of it.

use crate::environment::Environment;
use crate::settings::Settings;
use crate::store::{Build, Target};

#[doc(hidden)]
pub struct Invocation {
    /// The name that the test harness prints.
    pub(crate) test: &'static str,
    pub(crate) function: &'static str,
    pub(crate) file: &'static str,
    pub(crate) line: u32,
    pub(crate) build: Build,
    pub(crate) target: Target,
    pub(crate) environment: Environment,
    /// Those of the environment before those of the attribute, with the `seed` below.
    pub(crate) settings: Settings,
    pub(crate) seed: u64,
}
