//! Gives type parameters simple types.

use std::collections::BTreeMap;

use crate::api::{Api, Bindings, Bound, Definition, Generics, Origin, Parameter, Type};

/// In the order of preference.
const SIMPLE: [&str; 4] = ["i32", "f64", "u32", "u8"];

/// The length of arrays, and the value of other constants.
const LENGTH: &str = "8";

/// For each generic type of the crate, the one instance that the laws are about.
pub struct Instances<'a> {
    api: &'a Api,
    chosen: BTreeMap<String, Type>,
}

impl<'a> Instances<'a> {
    pub fn new(api: &'a Api) -> Self {
        let mut instances = Self { api, chosen: BTreeMap::new() };
        // The second round can take the instances of the first as arguments.
        for definition in api.definitions.iter().chain(&api.definitions) {
            if let (Some(name), Some(instance)) =
                (definition.ty.name(), instances.instance(definition))
            {
                instances.chosen.entry(name.path.clone()).or_insert(instance);
            }
        }
        instances
    }

    pub fn of(&self, ty: &Type) -> Option<&Type> {
        self.chosen.get(&ty.name()?.path)
    }

    /// Each parameter gets the type that serves most of the impls' functions.
    fn instance(&self, Definition { ty, generics, .. }: &Definition) -> Option<Type> {
        let mut bindings = Bindings::new();
        for (place, parameter) in generics.parameters.iter().enumerate() {
            let own = Type::Parameter(parameter.name.clone());
            let required = bounds_on(&own, generics, &bindings);
            let mut wishes = Vec::new();
            for block in self.api.impls.iter().filter(|it| it.ty.name() == ty.name()) {
                let argument = &block.ty.parts()[place];
                let bounds = bounds_on(argument, &block.generics, &Bindings::new());
                wishes.push((argument, bounds, 1 + block.functions.len().min(10)));
            }
            let mut candidates = self.candidates(parameter, &required, &bindings);
            candidates.extend(wishes.iter().flat_map(|(_, bounds, _)| self.implementors(bounds)));
            candidates.extend(wishes.iter().map(|(argument, ..)| (*argument).clone()));
            candidates.retain(|it| {
                it.is_concrete()
                    && self.api.is_sized(it)
                    && required.iter().all(|bound| self.api.meets(it, bound))
            });
            let served = |candidate: &Type| -> usize {
                let is_served = |(argument, bounds, _): &&(&Type, Vec<Bound>, usize)| {
                    argument.unify(candidate, &mut Bindings::new())
                        && bounds.iter().all(|it| self.api.meets(candidate, it))
                };
                wishes.iter().filter(is_served).map(|(.., weight)| weight).sum()
            };
            let default = parameter.default.as_ref().map(|it| it.bound(&bindings));
            let best = default.or_else(|| candidates.into_iter().rev().max_by_key(served))?;
            bindings.insert(parameter.name.clone(), best);
        }
        Some(ty.bound(&bindings))
    }

    /// Binds what is still open, so that the `mentioned` types are the chosen instances and all
    /// bounds hold. An error is a parameter for which nothing fits, or a bound that does not hold.
    pub fn complete(
        &self,
        generics: &Generics,
        mentioned: &[&Type],
        bindings: &mut Bindings,
    ) -> Result<(), String> {
        for ty in mentioned {
            self.adopt(ty, bindings);
        }
        let mut open = Vec::from_iter(
            generics.parameters.iter().filter(|it| !bindings.contains_key(&it.name)),
        );
        while let Some(first) = open.first().copied() {
            let choose =
                |(place, parameter)| Some((place, self.choose(parameter, generics, bindings)?));
            let Some((place, ty)) = open.iter().copied().enumerate().find_map(choose) else {
                let bounds = bounds_on(&Type::Parameter(first.name.clone()), generics, bindings);
                let names = Vec::from_iter(bounds.iter().map(|it| it.name.short.as_str()));
                return Err(format!("no simple type is `{}`", names.join(" + ")));
            };
            bindings.insert(open.remove(place).name.clone(), ty);
        }
        for (ty, bound) in &generics.bounds {
            let ty = self.api.resolved(&ty.bound(bindings));
            let is_checked = bound.name.origin != Origin::Std
                || bound.arguments.len() + bound.associated.len() == 0;
            if is_checked
                && (ty.is_own() || matches!(ty, Type::Primitive(_)))
                && !self.api.meets(&ty, bound)
            {
                return Err(format!("`{}` is not `{}`", ty.label(), bound.name.short));
            }
        }
        Ok(())
    }

    fn adopt(&self, ty: &Type, bindings: &mut Bindings) {
        let mut wider = bindings.clone();
        if self.of(ty).is_some_and(|instance| ty.unify(instance, &mut wider)) {
            *bindings = wider;
        }
        ty.parts().iter().for_each(|part| self.adopt(part, bindings));
    }

    /// `None` also while the choice waits for another parameter.
    fn choose(
        &self,
        parameter: &Parameter,
        generics: &Generics,
        bindings: &Bindings,
    ) -> Option<Type> {
        let own = Type::Parameter(parameter.name.clone());
        // As in `K: Borrow<Q>`.
        let is_lent = |(_, bound): &&(Type, Bound)| {
            bound.name.short == "Borrow" && bound.arguments == [own.clone()]
        };
        if let Some((lender, _)) = generics.bounds.iter().find(is_lent) {
            return Some(self.api.resolved(&lender.bound(bindings))).filter(Type::is_concrete);
        }
        self.fitting(&own, parameter, generics, bindings)
    }

    fn fitting(
        &self,
        ty: &Type,
        parameter: &Parameter,
        generics: &Generics,
        bindings: &Bindings,
    ) -> Option<Type> {
        let bounds = bounds_on(ty, generics, bindings);
        let item = |bound: &Bound| match bound.associated("Item") {
            Some(item) => Some(item.clone()),
            None => self.fitting(
                &Type::Associated(ty.clone().into(), "Item".into()),
                parameter,
                generics,
                bindings,
            ),
        };
        let shaped = bounds.iter().find_map(|bound| {
            let argument = bound.arguments.first().filter(|it| *it != ty).cloned();
            let lent = |it: Type| if self.api.is_sized(&it) { it } else { it.shared() };
            Some(match bound.name.short.as_str() {
                "RangeBounds" => argument.map(|it| Type::std("std::ops::Range", [it])),
                "IntoIterator" => item(bound).map(|it| Type::std("Vec", [it])),
                "Iterator" | "ExactSizeIterator" | "DoubleEndedIterator" => {
                    item(bound).map(|it| Type::std("std::vec::IntoIter", [it]))
                }
                "Into" | "TryInto" | "Borrow" | "AsRef" | "Equivalent" | "Comparable" => {
                    argument.map(lent)
                }
                "SliceIndex" => Some(Type::primitive("usize")),
                "BuildHasher" => Some(Type::std("std::hash::RandomState", [])),
                "Read" | "BufRead" => Some(Type::Slice(Type::primitive("u8").into()).shared()),
                _ => return None,
            })
        });
        let simple = || {
            self.candidates(parameter, &bounds, bindings)
                .into_iter()
                .find(|it| bounds.iter().all(|bound| self.api.meets(it, bound)))
        };
        shaped.unwrap_or_else(simple).map(|it| self.api.resolved(&it)).filter(Type::is_concrete)
    }

    fn candidates(
        &self,
        parameter: &Parameter,
        bounds: &[Bound],
        bindings: &Bindings,
    ) -> Vec<Type> {
        if let Some(ty) = &parameter.constant {
            return vec![Type::Constant(if ty.is("bool") { "true" } else { LENGTH }.into())];
        }
        let default = parameter.default.iter().map(|it| it.bound(bindings));
        default.chain(SIMPLE.map(Type::primitive)).chain(self.implementors(bounds)).collect()
    }

    /// The types for which the crate implements its own traits among these.
    fn implementors(&self, bounds: &[Bound]) -> Vec<Type> {
        let is_wanted = |of: &Bound| {
            of.name.origin != Origin::Std && bounds.iter().any(|it| it.name == of.name)
        };
        let blocks = self.api.impls.iter().filter(|it| it.of.as_ref().is_some_and(is_wanted));
        let mut types = Vec::from_iter(blocks.map(|block| {
            let simple = |it: &Parameter| {
                (it.name.clone(), self.candidates(it, &[], &Bindings::new()).remove(0))
            };
            let ty = block.ty.bound(&block.generics.parameters.iter().map(simple).collect());
            if self.api.is_sized(&ty) { ty } else { ty.shared() }
        }));
        types.retain(Type::is_public);
        // A list of impls for arrays starts with the empty one.
        types.sort_by_key(|ty| {
            ty.has(&|part| matches!(part, Type::Constant(length) if length != LENGTH))
        });
        types
    }
}

fn bounds_on(ty: &Type, generics: &Generics, bindings: &Bindings) -> Vec<Bound> {
    let own = generics.bounds.iter().filter(|(bounded, _)| bounded == ty);
    own.map(|(_, bound)| bound.map(&|it| it.bound(bindings))).collect()
}
