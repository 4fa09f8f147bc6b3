//! A crate's public API, as it is declared.

mod paths;
mod reader;
mod signatures;
mod traits;
mod types;

use std::sync::Arc;

pub use types::{Bindings, Bound, Name, Origin, Type, list};

/// The types, impls and functions of one library.
pub struct Api {
    pub(crate) name: String,
    pub(crate) definitions: Vec<Definition>,
    pub(crate) impls: Vec<Impl>,
    /// Those that belong to no type.
    pub(crate) functions: Vec<Function>,
    pub(crate) docs: Vec<String>,
}

/// A struct or an enum.
pub struct Definition {
    /// With its parameters as its arguments.
    pub ty: Type,
    pub generics: Generics,
    pub docs: Arc<str>,
}

#[derive(Clone, Default)]
pub struct Generics {
    pub parameters: Vec<Parameter>,
    pub bounds: Vec<(Type, Bound)>,
}

#[derive(Clone)]
pub struct Parameter {
    pub name: String,
    pub default: Option<Type>,
    /// The type of a constant.
    pub constant: Option<Type>,
}

pub struct Impl {
    pub ty: Type,
    pub generics: Generics,
    /// The trait, with the associated types that this gives it.
    pub of: Option<Bound>,
    pub functions: Vec<Function>,
    pub docs: Arc<str>,
    pub is_derived: bool,
    pub is_negative: bool,
}

/// Anything that gives a value, so also a constant or a literal of a struct.
#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub form: Form,
    pub generics: Generics,
    pub inputs: Vec<(String, Type)>,
    pub output: Type,
    pub docs: Arc<str>,
    /// Why it is not to be called.
    pub objection: Option<&'static str>,
}

#[derive(Clone, PartialEq)]
pub enum Form {
    /// Its first input is `self`.
    Method,
    Associated,
    AssociatedConstant,
    /// With its path.
    Free(String),
    Constant(String),
    /// Of a struct, or of the variant that has the function's name. The inputs are the fields.
    Literal {
        is_variant: bool,
        has_names: bool,
    },
}
