//! `Clone`, with an error that says why a case needs it.

#[diagnostic::on_unimplemented(
    message = "`{Self}` must be `Clone`, because a case uses it more than once",
    label = "cannot be cloned",
    note = "write `#[derive(Clone)]` on the type; or lend an argument with `fixture(..)`, or map an output with `observe = ..`"
)]
pub trait Reusable {
    fn copy(&self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Clone> Reusable for T {
    #[inline(always)]
    fn copy(&self) -> Self {
        self.clone()
    }
}

/// A clone.
#[inline(always)]
pub fn copy<T: Reusable>(value: &T) -> T {
    value.copy()
}
