//! The types of which values can be built, each with the table of calls that builds them.

mod composites;
mod entries;
mod passing;
mod tables;
mod views;

use std::collections::BTreeMap;

pub use self::entries::{Entry, Kind, Size};
pub use self::passing::{drawn, invoke, parameter_names};
pub use self::tables::is_invisible;
pub use self::views::{is_comparable, is_iterator, is_plain, is_unordered, view};
use crate::api::{Api, Form, Type};
use crate::calls::Call;

/// How values of a type are drawn.
pub enum Recipe {
    /// The support code knows how, given the recipes of these.
    Known(Vec<Type>),
    Vector(Type),
    Calls(Vec<Entry>),
}

pub struct Values<'a> {
    api: &'a Api,
    calls: &'a [Call],
    /// For each of the crate's types, the calls that make it from others.
    makers: BTreeMap<&'a Type, Vec<Entry>>,
    /// A type can be made of types with lower ranks alone, which ends all recursion.
    ranks: BTreeMap<&'a Type, usize>,
}

impl<'a> Values<'a> {
    pub fn new(api: &'a Api, calls: &'a [Call]) -> Self {
        let mut values = Self { api, calls, makers: BTreeMap::new(), ranks: BTreeMap::new() };
        for call in calls {
            let made = call.output.unwrapped();
            let is_step = call.has_receiver() && call.owner == *made;
            // Only the parser knows which of the optional fields go together.
            let bypasses_parser = matches!(call.form, Form::Literal { is_variant: false, .. })
                && api.has(made, "FromStr")
                && call.inputs.iter().any(|(_, ty)| ty.success().is_some());
            if values.is_own(made) && !is_step && !bypasses_parser {
                values.makers.entry(made).or_default().push(Entry::start(api, call));
            }
        }
        for rank in 1.. {
            let open = values.makers.iter().filter(|(ty, _)| !values.ranks.contains_key(*ty));
            let ready = open.filter(|(_, makers)| makers.iter().any(|it| values.can_call(it)));
            let ready = Vec::from_iter(ready.map(|(ty, _)| (*ty, rank)));
            if ready.is_empty() {
                break;
            }
            values.ranks.extend(ready);
        }
        values
    }

    pub fn can_build(&self, ty: &Type) -> bool {
        self.rank(ty).is_some()
    }

    pub fn recipe(&self, ty: &Type) -> Option<Recipe> {
        let rank = self.rank(ty)?;
        if self.is_own(ty) {
            return Some(Recipe::Calls(self.table(ty, rank)));
        }
        let mut recipe = composites::recipe(self.api, ty)?;
        if let Recipe::Calls(entries) = &mut recipe {
            entries.retain(|entry| self.can_call(entry));
        }
        Some(recipe)
    }

    /// A type of the crate, behind `&` if it has no size.
    fn is_own(&self, ty: &Type) -> bool {
        match ty {
            Type::Shared(target) => target.is_own() && !self.api.is_sized(target),
            _ => ty.is_own() && ty.is_concrete(),
        }
    }

    fn can_call(&self, entry: &Entry) -> bool {
        self.rank_of_parameters(entry).is_some()
    }

    fn rank(&self, ty: &Type) -> Option<usize> {
        if self.is_own(ty) {
            return self.ranks.get(ty).copied();
        }
        match composites::recipe(self.api, ty)? {
            Recipe::Known(parts) => self.highest(&parts),
            Recipe::Vector(item) => self.rank(&item),
            Recipe::Calls(entries) => {
                let starts = entries.iter().filter(|entry| entry.kind == Kind::Start);
                starts.map(|entry| self.rank_of_parameters(entry)).max()?
            }
        }
    }

    fn rank_of_parameters(&self, entry: &Entry) -> Option<usize> {
        self.highest(entry.parameters.iter().map(|(_, ty)| ty))
    }

    fn highest<'t>(&self, types: impl IntoIterator<Item = &'t Type>) -> Option<usize> {
        types.into_iter().try_fold(0, |highest, ty| Some(self.rank(ty)?.max(highest)))
    }
}

impl Recipe {
    /// The types whose values it takes.
    pub fn needs(&self) -> Vec<&Type> {
        match self {
            Self::Known(parts) => parts.iter().collect(),
            Self::Vector(item) => vec![item],
            Self::Calls(entries) => {
                entries.iter().flat_map(|it| &it.parameters).map(|(_, ty)| ty).collect()
            }
        }
    }
}
