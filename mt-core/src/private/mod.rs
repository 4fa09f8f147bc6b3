//! What only generated code may name. Nothing here is stable.

mod arguments;
mod executor;
mod fallible;
mod inputs;
mod placement;
mod probes;

pub use std::borrow::ToOwned;
pub use std::string::String;
pub use std::vec::Vec;

pub use arguments::{Callable, call, copy, lend_each, lend_option};
pub use executor::Executor;
pub use fallible::Fallible;
pub use inputs::{Input, Sources, follow_ups, generates, listed};
pub use inventory;
pub use mt_protocol::label;
pub use placement::{nested, require_module};
pub use probes::{Answer, Probe, default_relation, judge_each, require_content};

pub use crate::generate::{derived, variant};
pub use crate::harness::run_test;
pub use crate::registry::Descriptor;
pub use crate::relation::{Floats, Judgement, farthest};
pub use crate::runner::{Case, Criteria, Driver, Step, Subject};
pub use crate::store::Build;

/// The traits whose methods apply when a probe's own do not.
pub mod fallbacks {
    pub use super::inputs::{ConvertedInput as _, ConvertedValue as _};
    pub use super::probes::{DebugAnswer as _, OtherAnswer as _, Unable as _};
}

/// What the expansion of `suggest` names.
pub mod suggest {
    pub use crate::suggest::{
        Abilities, Alike, Assumption, Driver, Kind, Output, SearchDescriptor, SearchedFunction,
        run_test,
    };

    pub mod fallbacks {
        pub use crate::suggest::{AnyKind as _, Unable as _, Unlike as _, VecKind as _};
    }
}

pub type ItemOf<S> = <S as crate::transform::Sequence>::Item;

pub fn with_timeout(settings: crate::Settings, timeout: std::time::Duration) -> crate::Settings {
    crate::Settings { timeout: Some(timeout), ..settings }
}

/// Describes the crate that it is expanded in.
#[doc(hidden)]
#[macro_export]
macro_rules! __build {
    ($($flag:literal),*) => {
        $crate::__private::Build {
            package: ::core::option_env!("CARGO_PKG_NAME"),
            manifest_dir: ::core::option_env!("CARGO_MANIFEST_DIR"),
            binary: ::core::option_env!("CARGO_BIN_NAME"),
            external: ::core::option_env!("CARGO_TARGET_TMPDIR").is_some(),
            debug_assertions: ::core::cfg!(debug_assertions),
            features: &[$($flag),*],
        }
    };
}
