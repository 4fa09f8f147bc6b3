//! The user's crate as it is written: its modules and items, and what each name in them means.
//!
//! Macros are not expanded. Where one might change what a name means, the name is in doubt, and
//! using it stops the proof.

mod attributes;
mod expansion;
mod items;
mod load;
mod parts;
mod resolve;
mod spelling;
mod standard;

pub(crate) use attributes::require_inert;
pub(crate) use items::{Adt, AdtId, Annotated, Crate, Def, FunctionId, ModuleId, Namespace};
pub(crate) use spelling::name_of;
