//! Turns the user's Rust into the machine's language: resolves its names and infers its types.
//!
//! The code is known to compile, so mistakes in it need not be found. But a function is lowered
//! whole or not at all: a literal may fall back to `i32` only when all that could constrain it has
//! been understood.

mod calls;
mod case;
mod context;
mod control;
mod exprs;
mod instance;
mod macros;
mod methods;
mod operators;
mod paths;
mod patterns;
mod places;
mod program;
mod traits;
mod types;

pub(crate) use program::Program;
