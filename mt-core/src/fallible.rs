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
}

#[diagnostic::do_not_recommend]
impl<T, E> Fallible for Result<T, E> {
    type Success = T;

    fn open(self) -> Result<T, Self> {
        self.map_err(Err)
    }
}

#[diagnostic::do_not_recommend]
impl<T> Fallible for Option<T> {
    type Success = T;

    fn open(self) -> Result<T, Self> {
        self.ok_or(None)
    }
}
