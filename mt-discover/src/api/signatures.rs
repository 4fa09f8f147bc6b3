//! Reads the types, bounds and generics of rustdoc's JSON. Aliases are replaced on the way.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use rustdoc_types as doc;
use rustdoc_types::{
    AssocItemConstraintKind, Crate, GenericArg, GenericArgs, GenericBound, GenericParamDefKind, Id,
    ItemEnum, Term, TraitBoundModifier, WherePredicate,
};

use super::paths::{foreign_path, is_std, public_paths};
use super::{Bindings, Bound, Generics, Name, Origin, Parameter, Type};

/// What the laws name themselves, so that a crate's type of such a name needs its whole path.
const TAKEN: &str = "Box Call Checks Clone Default Err Exercise Expression Extend From Into IntoIterator Iterator \
    Kind Large Medium Moves None Ok Option Ord Parameter PartialOrd Program Queries Result Rng Room Size Small Some \
    String Uses Value Vec";

pub struct Signatures<'a> {
    krate: &'a Crate,
    paths: HashMap<Id, String>,
    names: RefCell<HashMap<Id, Arc<Name>>>,
}

impl<'a> Signatures<'a> {
    pub fn new(krate: &'a Crate, name: &str) -> Self {
        Self { krate, paths: public_paths(krate, name), names: RefCell::default() }
    }

    pub fn public_path(&self, id: Id) -> Option<&str> {
        self.paths.get(&id).map(String::as_str)
    }

    /// `lifetimes` are those that a mention has, for lack of a foreign definition.
    pub fn name(&self, id: Id, lifetimes: usize) -> Arc<Name> {
        self.names
            .borrow_mut()
            .entry(id)
            .or_insert_with(|| self.new_name(id, lifetimes).into())
            .clone()
    }

    fn new_name(&self, id: Id, lifetimes: usize) -> Name {
        let summary = self.krate.paths.get(&id);
        let segments = summary.map_or(&[][..], |summary| &summary.path);
        let (origin, path) = match (summary.map_or(0, |it| it.crate_id), self.public_path(id)) {
            (1.., _) if is_std(&segments[0]) => {
                return Name { lifetimes, ..Name::std(&foreign_path(segments)) };
            }
            (0, Some(path)) => (Origin::Own, path.to_owned()),
            (0, None) => (Origin::Hidden, segments.join("::")),
            (_, path) => {
                (Origin::Dependency, path.map_or_else(|| foreign_path(segments), str::to_owned))
            }
        };
        let last = |path: &str| path.rsplit("::").next().unwrap_or_default().to_owned();
        let (short, definition) = (last(&path), self.declared_generics(id));
        let is_unique = self
            .paths
            .values()
            .filter(|other| other.ends_with(&short) && last(other) == short)
            .count()
            == 1;
        let is_short_enough =
            origin == Origin::Own && is_unique && !TAKEN.split(' ').any(|it| it == short);
        let is_lifetime =
            |it: &&doc::GenericParamDef| matches!(it.kind, GenericParamDefKind::Lifetime { .. });
        let lifetimes =
            definition.map_or(lifetimes, |it| it.params.iter().filter(is_lifetime).count());
        let default = |parameter: &doc::GenericParamDef| match &parameter.kind {
            GenericParamDefKind::Type { default: Some(doc::Type::ResolvedPath(it)), .. } => {
                let is_plain = it.args.is_none();
                is_plain.then(|| last(&it.path))
            }
            _ => None,
        };
        let parameters = definition.iter().flat_map(|it| &it.params).filter(|it| !is_lifetime(it));
        Name {
            short,
            path,
            origin,
            is_short_enough,
            lifetimes,
            defaults: parameters.map(default).collect(),
        }
    }

    fn declared_generics(&self, id: Id) -> Option<&doc::Generics> {
        match &self.krate.index.get(&id)?.inner {
            ItemEnum::Struct(it) => Some(&it.generics),
            ItemEnum::Enum(it) => Some(&it.generics),
            ItemEnum::TypeAlias(it) => Some(&it.generics),
            _ => None,
        }
    }

    pub fn ty(&self, ty: &doc::Type) -> Type {
        match ty {
            doc::Type::ResolvedPath(path) => self.named(path),
            doc::Type::Generic(name) => Type::Parameter(name.clone()),
            doc::Type::Primitive(name) if name != "never" => Type::primitive(name),
            doc::Type::Tuple(parts) => {
                Type::Tuple(parts.iter().map(|part| self.ty(part)).collect())
            }
            doc::Type::Slice(item) => Type::Slice(self.ty(item).into()),
            doc::Type::Array { type_, len } => Type::Array(vec![self.ty(type_), constant(len)]),
            doc::Type::BorrowedRef { is_mutable: false, type_, .. } => self.ty(type_).shared(),
            doc::Type::BorrowedRef { type_, .. } => Type::Mutable(self.ty(type_).into()),
            doc::Type::QualifiedPath { name, self_type, .. } => {
                Type::Associated(self.ty(self_type).into(), name.clone())
            }
            doc::Type::ImplTrait(bounds) => Type::Opaque(self.bounds(bounds)),
            _ => Type::Unsupported,
        }
    }

    /// Each `impl Trait` becomes a parameter.
    pub fn input(&self, ty: &doc::Type, generics: &mut Generics) -> Type {
        let generics = RefCell::new(generics);
        self.ty(ty).map(&|part| {
            let Type::Opaque(bounds) = part else { return part };
            let mut generics = generics.borrow_mut();
            let name = format!("impl {}", generics.parameters.len());
            generics
                .bounds
                .extend(bounds.into_iter().map(|bound| (Type::Parameter(name.clone()), bound)));
            generics.parameters.push(Parameter {
                name: name.clone(),
                default: None,
                constant: None,
            });
            Type::Parameter(name)
        })
    }

    fn named(&self, path: &doc::Path) -> Type {
        let Bound { name, mut arguments, .. } = self.bound(path);
        let mut bindings = Bindings::new();
        let declared = self.declared_generics(path.id).map_or(&[][..], |generics| &generics.params);
        let declared =
            declared.iter().filter(|it| !matches!(it.kind, GenericParamDefKind::Lifetime { .. }));
        for (place, parameter) in declared.enumerate() {
            // A default may name the type itself, so it is read only where it is needed.
            if place >= arguments.len() {
                let default = self.parameter(parameter).and_then(|it| it.default);
                arguments.push(default.map_or(Type::Unsupported, |it| it.bound(&bindings)));
            }
            bindings.insert(parameter.name.clone(), arguments[place].clone());
        }
        match self.krate.index.get(&path.id).map(|item| &item.inner) {
            Some(ItemEnum::TypeAlias(alias)) => self.ty(&alias.type_).bound(&bindings),
            _ => Type::Named(name, arguments),
        }
    }

    pub fn bound(&self, path: &doc::Path) -> Bound {
        let (mut lifetimes, mut arguments, mut associated) = (0, Vec::new(), Vec::new());
        if let Some(GenericArgs::AngleBracketed { args, constraints }) = path.args.as_deref() {
            for argument in args {
                match argument {
                    GenericArg::Lifetime(_) => lifetimes += 1,
                    GenericArg::Type(ty) => arguments.push(self.ty(ty)),
                    GenericArg::Const(value) => arguments.push(constant(&value.expr)),
                    GenericArg::Infer => arguments.push(Type::Unsupported),
                }
            }
            for constraint in constraints {
                if let AssocItemConstraintKind::Equality(Term::Type(ty)) = &constraint.binding {
                    associated.push((constraint.name.clone(), self.ty(ty)));
                }
            }
        }
        Bound { name: self.name(path.id, lifetimes), arguments, associated }
    }

    fn bounds(&self, bounds: &[GenericBound]) -> Vec<Bound> {
        let read = |bound: &GenericBound| match bound {
            GenericBound::TraitBound { modifier: TraitBoundModifier::Maybe, .. } => None,
            GenericBound::TraitBound { trait_, .. } => Some(self.bound(trait_)),
            _ => None,
        };
        bounds.iter().filter_map(read).collect()
    }

    pub fn generics(&self, generics: &doc::Generics) -> Generics {
        let mut read = Generics::default();
        let mut add = |ty: Type, bounds| {
            read.bounds.extend(self.bounds(bounds).into_iter().map(|it| (ty.clone(), it)))
        };
        for parameter in &generics.params {
            if let GenericParamDefKind::Type { bounds, is_synthetic: false, .. } = &parameter.kind {
                add(Type::Parameter(parameter.name.clone()), bounds);
            }
        }
        for predicate in &generics.where_predicates {
            if let WherePredicate::BoundPredicate { type_, bounds, .. } = predicate {
                add(self.ty(type_), bounds);
            }
        }
        Generics {
            parameters: generics.params.iter().filter_map(|it| self.parameter(it)).collect(),
            ..read
        }
    }

    fn parameter(&self, parameter: &doc::GenericParamDef) -> Option<Parameter> {
        let (default, constant) = match &parameter.kind {
            GenericParamDefKind::Type { default, is_synthetic: false, .. } => {
                (default.as_ref().map(|it| self.ty(it)), None)
            }
            GenericParamDefKind::Const { type_, default } => {
                (default.as_deref().map(constant), Some(self.ty(type_)))
            }
            _ => return None,
        };
        Some(Parameter { name: parameter.name.clone(), default, constant })
    }
}

fn constant(text: &str) -> Type {
    match text {
        _ if text == "true" || text == "false" || text.parse::<i128>().is_ok() => {
            Type::Constant(text.into())
        }
        _ if syn::parse_str::<syn::Ident>(text).is_ok() => Type::Parameter(text.into()),
        _ => Type::Unsupported,
    }
}
