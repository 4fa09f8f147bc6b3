//! Whether a formula can hold.

use crate::terms::Model;

pub(crate) enum Outcome<'a> {
    Possible(Model<'a>),
    Impossible,
    OutOfTime,
}
