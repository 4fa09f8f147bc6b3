//! Refuses a function that is nested in another, whose tests the harness would never run.
//!
//! Generated code looks for its test module among the items of `self`, and finds [`nested`] under
//! that name only if it is not there.

#[diagnostic::on_unimplemented(
    message = "a function inside another cannot have tests; move it out to the module",
    label = "this function is nested"
)]
pub trait InModule {}

#[diagnostic::do_not_recommend]
impl InModule for () {}

pub mod nested {
    pub struct Place;
}

pub const fn require_module<P: InModule>() {}
