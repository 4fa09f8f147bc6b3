//! Reads the text form of LLVM IR, as rustc writes it.
//!
//! A module is only indexed, and a function is parsed when it is first called. A word that is not
//! known makes its instruction unsupported, so that IR from a newer LLVM is never misread.

mod constants;
mod debug_info;
mod flow;
mod function;
mod instruction;
mod module;
mod operations;
mod parser;
mod program;
mod rewriting;
mod tokens;
mod types;
mod variable;

pub(crate) use constants::Constant;
pub(crate) use debug_info::Metadata;
pub(crate) use function::Function;
pub(crate) use instruction::{
    Arithmetic, Block, Cast, Comparison, Edge, Exit, Flags, Operand, Operation, Origin, Source,
};
pub(crate) use module::Module;
pub use program::Program;
pub(crate) use program::Symbol;
pub(crate) use types::{POINTER_BITS, POINTER_BYTES, Size};
pub(crate) use variable::Variable;
