//! Outputs that `skip_errors` and `inverse` open.

#[diagnostic::on_unimplemented(
    message = "`skip_errors` needs a function that returns `Result` or `Option`, but this gives `{Self}`",
    note = "remove `skip_errors`, or skip other sources with `assume`"
)]
#[doc(hidden)]
pub trait Fallible: Sized {
    type Success;

    /// The value inside, or else the whole output, to show.
    fn open(self) -> Result<Self::Success, Self>;

    fn is_error(&self, even_none: bool) -> bool;
}

#[diagnostic::do_not_recommend]
impl<T, E> Fallible for Result<T, E> {
    type Success = T;

    fn open(self) -> Result<T, Self> {
        self.map_err(Err)
    }

    fn is_error(&self, _: bool) -> bool {
        self.is_err()
    }
}

#[diagnostic::do_not_recommend]
impl<T> Fallible for Option<T> {
    type Success = T;

    fn open(self) -> Result<T, Self> {
        self.ok_or(None)
    }

    fn is_error(&self, even_none: bool) -> bool {
        even_none && self.is_none()
    }
}
