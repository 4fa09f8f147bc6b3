//! What the attribute knows of a function marked `suggest`.

use super::trial::Driver;

/// What a `suggest` test has besides its registration.
pub struct SearchDescriptor {
    pub function: &'static str,
    /// That of the function or one inside it, with `::` at its end.
    pub module: &'static str,
    /// The path of this crate, as the user's code knows it.
    pub library: &'static str,
    /// A name for each argument.
    pub arguments: &'static [&'static str],
    /// The keys that each suggestion repeats, as they were written.
    pub carried: &'static [&'static str],
    /// Whether the user chose the sources, with `input`.
    pub has_input: bool,
    pub has_observe: bool,
    /// Whether the function changes a `&mut` argument that is no part of its output.
    pub drops_state: bool,
    /// A call of the function on `$out`, if it can be made as simply as that.
    pub second_call: Option<&'static str>,
    pub assumption: Option<Assumption>,
    /// The names of the function's other tests.
    pub siblings: &'static [&'static str],
    /// What tells this choice of `types` from the others, such as `_i32`.
    pub suffix: &'static str,
    pub body: fn(Driver<'_>),
}

/// The user's `assume`.
pub struct Assumption {
    pub written: &'static str,
    /// The same as an expression, which may consume the arguments.
    pub condition: &'static str,
    /// A library transform cannot borrow a fixture, and so cannot repeat such a condition.
    pub uses_fixture: bool,
}
