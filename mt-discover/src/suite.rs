//! A crate's laws with the tables that they need, and what has been learnt by compiling and running them.

use std::collections::{BTreeMap, BTreeSet};

use crate::api::{Api, Origin, Type};
use crate::calls::{Omission, calls};
use crate::instances::Instances;
use crate::laws::{Law, Subject, laws};
use crate::literals::Literals;
use crate::values::{Kind, Recipe, Size, Values, drawn, is_iterator};
use crate::wrappers::{Wrapper, wrappers};

/// All that goes into a test file.
pub struct Suite {
    /// Those that the filter lets through.
    pub laws: Vec<Law>,
    pub(crate) name: String,
    /// The path of each short name that needs a `use`.
    pub(crate) imports: BTreeMap<String, String>,
    pub(crate) tables: Vec<Table>,
    pub(crate) wrappers: Vec<Wrapper>,
    omissions: Vec<Omission>,
    /// Each with the reason.
    rejected: BTreeMap<Part, String>,
    sizes: BTreeMap<Part, Size>,
}

pub(crate) struct Table {
    pub ty: Type,
    pub recipe: Recipe,
    pub texts: Vec<String>,
    pub numbers: Vec<i128>,
}

/// What can be left out of a test file by itself. Each holds its place in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// A `use`.
    Import(usize),
    /// The generator of a type.
    Table(usize),
    /// One call in such a generator.
    Entry(usize, usize),
    /// A law.
    Law(usize),
    /// A function for `suggest`.
    Wrapper(usize),
}

impl Suite {
    /// `files` are the texts of the crate's Rust files. `is_wanted` is asked of the names of each law
    /// and its type, or of a function.
    pub fn new(api: &Api, files: &[String], is_wanted: &dyn Fn(&str) -> bool) -> Self {
        let instances = Instances::new(api);
        let (calls, mut omissions) = calls(api, &instances);
        let values = Values::new(api, &calls);
        let mut laws = laws(&Subject::new(api, &calls, &values));
        laws.retain(|law| {
            [&law.name, &law.subject, &law.draft.topic].into_iter().any(|it| is_wanted(it))
        });
        let mut wrappers = wrappers(api, &calls);
        wrappers.retain(|wrapper| is_wanted(&wrapper.item));

        for definition in &api.definitions {
            let ty = instances.of(&definition.ty).unwrap_or(&definition.ty);
            let is_given =
                || is_iterator(api, ty) && calls.iter().any(|call| call.output.unwrapped() == ty);
            if !values.can_build(ty) && !values.can_build(&ty.shared()) && !is_given() {
                omissions.push(Omission {
                    item: ty.label(),
                    reason: "nothing that can be called gives one".into(),
                });
            }
        }
        for call in calls.iter().filter(|call| {
            call.of
                .as_ref()
                .is_none_or(|of| of.name.origin == Origin::Own && call.owner.peeled().is_own())
        }) {
            let mut inputs = call.inputs.iter().map(|(_, ty)| drawn(api, ty, false));
            if let Some(ty) = inputs.find(|ty| !values.can_build(ty)) {
                omissions.push(Omission {
                    item: call.label(),
                    reason: format!("no `{}` can be built", ty.label()),
                });
            }
        }

        let names = api
            .definitions
            .iter()
            .filter_map(|it| it.ty.name())
            .filter(|name| name.is_short_enough);
        Self {
            name: api.name.clone(),
            imports: names.map(|name| (name.short.clone(), name.path.clone())).collect(),
            tables: tables(&laws, &values, &Literals::new(&api.docs, files)),
            laws,
            wrappers,
            omissions,
            rejected: BTreeMap::new(),
            sizes: BTreeMap::new(),
        }
    }

    /// Leaves a part out from now on.
    pub fn reject(&mut self, part: Part, reason: String) {
        self.rejected.entry(part).or_insert(reason);
    }

    /// Gives a call or a law smaller arguments, or rejects it if they are the smallest.
    pub fn narrow(&mut self, part: Part, reason: &str) {
        let has_arguments = match (part, self.recipe(part)) {
            (Part::Entry(_, place), Some(Recipe::Calls(entries))) => {
                !entries[place].parameters.is_empty()
            }
            _ => true,
        };
        match self.size(part).and_then(Size::smaller).filter(|_| has_arguments) {
            Some(size) => drop(self.sizes.insert(part, size)),
            None => self.reject(part, reason.into()),
        }
    }

    /// Whether a part is still in the test file. A type stays for as long as one of its starts does.
    pub fn has(&self, part: Part) -> bool {
        let can_start = match (part, self.recipe(part)) {
            (Part::Table(table), Some(Recipe::Calls(entries))) => {
                let mut entries = entries.iter().enumerate();
                entries.any(|(place, it)| {
                    it.kind == Kind::Start && self.has(Part::Entry(table, place))
                })
            }
            _ => true,
        };
        can_start && !self.rejected.contains_key(&part)
    }

    /// The functions for `suggest`, each with the name of its test.
    pub fn searches(&self) -> Vec<(String, String)> {
        let wrappers =
            self.wrappers.iter().enumerate().filter(|(place, _)| self.has(Part::Wrapper(*place)));
        wrappers
            .map(|(_, it)| (it.item.clone(), format!("{}_metamorphic::suggest", it.name)))
            .collect()
    }

    /// What could not be built, called or checked.
    pub fn omissions(&self) -> Vec<Omission> {
        let rejected = self.rejected.iter().filter_map(|(&part, reason)| {
            let item = match (part, self.recipe(part)) {
                (Part::Table(place), _) => self.tables[place].ty.label(),
                (Part::Entry(_, place), Some(Recipe::Calls(entries))) => {
                    entries[place].item.clone()
                }
                (Part::Law(place), _) => format!("the law {}", self.laws[place].name),
                (Part::Wrapper(place), _) => self.wrappers[place].item.clone(),
                _ => return None,
            };
            Some(Omission { item, reason: reason.clone() })
        });
        Vec::from_iter(BTreeSet::from_iter(self.omissions.iter().cloned().chain(rejected)))
    }

    /// `None` if it is rejected.
    pub(crate) fn size(&self, part: Part) -> Option<Size> {
        let first = match (part, self.recipe(part)) {
            (Part::Entry(_, place), Some(Recipe::Calls(entries))) => entries[place].size,
            _ => Size::Large,
        };
        self.has(part).then(|| self.sizes.get(&part).copied().unwrap_or(first))
    }

    fn recipe(&self, part: Part) -> Option<&Recipe> {
        if let Part::Table(place) | Part::Entry(place, _) = part {
            Some(&self.tables[place].recipe)
        } else {
            None
        }
    }
}

/// For the types that the laws take, and all that those are made of. The crate's own come first.
fn tables(laws: &[Law], values: &Values<'_>, literals: &Literals) -> Vec<Table> {
    let mut pending = Vec::from_iter(laws.iter().flat_map(|law| law.draft.needs.clone()));
    let mut recipes = BTreeMap::new();
    while let Some(ty) = pending.pop() {
        let key = (!ty.is_own(), ty);
        if !recipes.contains_key(&key)
            && let Some(recipe) = values.recipe(&key.1)
        {
            pending.extend(recipe.needs().into_iter().cloned());
            recipes.insert(key, recipe);
        }
    }
    let table = |((_, ty), recipe): ((bool, Type), Recipe)| {
        let own = ty.peeled().name().filter(|name| name.origin == Origin::Own);
        let (texts, numbers) = own.map(|name| literals.near(&name.short)).unwrap_or_default();
        Table { ty, recipe, texts, numbers }
    };
    recipes
        .into_iter()
        .filter(|(_, recipe)| !matches!(recipe, Recipe::Known(_)))
        .map(table)
        .collect()
}
