//! The parts of the standard library that are modelled, and the paths that lead to them.

use super::items::{AdtId, Crate, Def, FunctionId, Meaning};
use crate::words::is_among;

/// The model, as Rust that is interpreted like the user's own. It is all one module.
pub(super) const MODEL: [&str; 6] = [
    include_str!("../../model/base.rs"),
    include_str!("../../model/integers.rs"),
    include_str!("../../model/iterators.rs"),
    include_str!("../../model/library.rs"),
    include_str!("../../model/options.rs"),
    include_str!("../../model/sequences.rs"),
];

const MODULES: [(&str, &str); 6] = [
    ("cmp", "Ordering max min"),
    ("mem", "replace swap"),
    ("ops", "Range RangeInclusive"),
    ("option", "Option"),
    ("result", "Result"),
    ("vec", "Vec"),
];

/// The traits, derives and macros that are known by name alone.
const PRELUDE: &str = "Clone Copy Debug Default Drop Eq From Hash Into Ord PartialEq PartialOrd \
    Sized TryFrom assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne matches \
    panic todo unimplemented unreachable vec";

impl Crate {
    pub fn model_type(&self, name: &str) -> AdtId {
        match self.in_model(name) {
            Some(Def::Adt(id)) => id,
            _ => unreachable!("the model has a type `{name}`"),
        }
    }

    pub fn model_function(&self, name: &str) -> FunctionId {
        match self.in_model(name) {
            Some(Def::Function(id)) => id,
            _ => unreachable!("the model has a function `{name}`"),
        }
    }

    /// The item `name` of the module at `path` below `std`, if it is modelled.
    pub(super) fn in_standard(&self, path: &[String], name: &str) -> Option<Def> {
        let has = |&(module, names): &(&str, &str)| path == [module] && is_among(name, names);
        MODULES.iter().any(has).then(|| self.in_model(name))?
    }

    pub(super) fn in_prelude(&self, name: &str) -> Option<Def> {
        match name {
            "Option" | "Result" | "Vec" => self.in_model(name),
            "None" | "Some" => self.variant(self.model_type("Option"), name),
            "Ok" | "Err" => self.variant(self.model_type("Result"), name),
            _ => is_among(name, PRELUDE).then(|| Def::Standard(vec![name.to_owned()])),
        }
    }

    fn in_model(&self, name: &str) -> Option<Def> {
        match &self.module(Self::MODEL).names.get(name)?.first()?.meaning {
            Meaning::Item(_, def) => Some(def.clone()),
            Meaning::Import(_) => None,
        }
    }
}
