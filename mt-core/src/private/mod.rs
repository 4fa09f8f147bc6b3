//! What only generated code may name. Nothing here is stable.

mod arguments;
mod inputs;
mod lasting;
mod passing;
mod placement;
mod probes;
mod relations;
mod runtime;
mod types;

pub use std::borrow::ToOwned;
pub use std::string::String;
pub use std::vec::Vec;

pub use arguments::{Callable, call, lend_each, lend_option};
pub use inputs::{Input, Naming, Sources, follow_ups, generates, listed, relisted};
pub use inventory;
pub use lasting::Lasting;
pub use mt_protocol::label;
pub use passing::Passing;
pub use placement::{nested, require_module};
pub use probes::{Probe, Return};
pub use relations::{
    Answer, default_relation, judge_each, relate, relate_combined, relate_expected, require_content,
};
pub use runtime::Runtime;
pub use types::{Restoring, Type, of_same_type, require_no_answer, require_no_future};

pub use crate::choices::{Encoder, Literals};
pub use crate::equality::{Equality, look_alike};
pub use crate::execute::{
    Batch, Calling, Case, Criteria, Driver, Ending, Form, PendingCalls, Site, Slot, Step, Subject,
    Tries, as_futures, in_turn, on_threads, only_output,
};
pub use crate::fallible::Fallible;
pub use crate::generate::{
    derived, draw_field, encode_field, encode_source, encode_variant, invertible, variant,
};
pub use crate::harness::run_test;
pub use crate::registry::{Arithmetic, Descriptor, TestBody};
pub use crate::relation::{Floats, Judgement, farthest};
pub use crate::reusable::copy;
pub use crate::search::Bodies;
pub use crate::sharing::known_as;
pub use crate::store::Build;

/// The traits whose methods apply when a probe's own do not.
pub mod fallbacks {
    pub use super::inputs::{
        ConvertedInput as _, ConvertedValue as _, NamedSource as _, UnnamedSource as _,
    };
    pub use super::lasting::AsItIs as _;
    pub use super::passing::{AsArguments as _, ByReference as _};
    pub use super::probes::{CopiedSuccess as _, CopiedWhole as _, OtherReturn as _, Unable as _};
    pub use super::relations::{DebugAnswer as _, OtherAnswer as _};
    pub use super::types::{FallibleInverse as _, OtherInverse as _, OtherType as _};
}

/// What the expansion of `suggest` names.
pub mod suggest {
    pub use crate::suggest::{
        Abilities, Access, Alike, Assumption, Drawn, Driver, Field, Fields, Inverse, Kind, Output,
        RoundTrip, SearchDescriptor, SearchedFunction, run,
    };

    pub mod fallbacks {
        pub use crate::suggest::{
            AnyKind as _, NoInverse as _, OpaqueField as _, StructField as _, StructKind as _,
            Unable as _, Unlike as _, VecField as _, VecKind as _,
        };
    }
}

#[cfg(mt_record)]
pub mod recording {
    pub use crate::recording::{Argument, Call, NoContent, sources};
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
