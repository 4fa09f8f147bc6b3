//! The functions that the machine carries out itself.

use mt_protocol::proving::Hook;

/// rustc writes this function into each module that catches a panic.
pub(super) const CATCH: &str = "__rust_try";

#[derive(Clone, Copy)]
pub(super) enum Builtin {
    /// One of LLVM's, whose name says which.
    Intrinsic,
    Runtime(Runtime),
    /// `None` is one of a later release.
    Hook(Option<Hook>),
}

/// What the standard library leaves to the system.
#[derive(Clone, Copy)]
pub(super) enum Runtime {
    Allocate {
        zeroed: bool,
    },
    Reallocate,
    Free,
    Compare,
    Nothing,
    /// The handler of all panics that have a message.
    Panic,
    PanicAny,
    Resume,
    Catch,
    Payload,
    AreDisjoint,
}

impl Builtin {
    pub fn of(path: &str) -> Option<Self> {
        let path = path.split_once("::<").map_or(path, |(plain, _)| plain);
        if let Some(name) = path.strip_prefix(Hook::MODULE) {
            return Some(Self::Hook(Hook::named(name)));
        }
        Some(Self::Runtime(match path.strip_prefix("__rustc::").unwrap_or(path) {
            _ if path.starts_with("llvm.") => return Some(Self::Intrinsic),
            "__rust_alloc" => Runtime::Allocate { zeroed: false },
            "__rust_alloc_zeroed" => Runtime::Allocate { zeroed: true },
            "__rust_realloc" => Runtime::Reallocate,
            "__rust_dealloc" => Runtime::Free,
            "__rust_no_alloc_shim_is_unstable_v2" => Runtime::Nothing,
            "memcmp" | "bcmp" => Runtime::Compare,
            "rust_begin_unwind" => Runtime::Panic,
            "std::panicking::begin_panic" => Runtime::PanicAny,
            "std::panic::resume_unwind" => Runtime::Resume,
            CATCH => Runtime::Catch,
            "std::panicking::catch_unwind::cleanup" | "std::panicking::try::cleanup" => {
                Runtime::Payload
            }
            // It subtracts the addresses of two objects, which the machine does not know.
            "core::ub_checks::maybe_is_nonoverlapping::runtime" => Runtime::AreDisjoint,
            _ => return None,
        }))
    }
}
