//! Makes sure that no trait does anything of the user's own where the machine assumes the standard.

use syn::{GenericParam, Generics, Path, Type, TypeParamBound, WherePredicate};

use super::context::{Lowering, Requirement, Scope, quoted};
use crate::source::{AdtId, Def, ModuleId, Namespace, name_of};
use crate::types::{Head, Ty};
use crate::unknown::{Result, unknown, unsupported};
use crate::words::is_among;

/// The standard traits that may bound a parameter of the user's own.
const PLAIN_BOUNDS: &str =
    "Add Clone Copy Debug Display Div Eq Mul Neg Ord PartialEq PartialOrd Rem Sized Sub";

impl Lowering<'_> {
    pub(super) fn require(&mut self, ty: &Ty, requirement: Requirement) {
        self.requirements.push((ty.clone(), requirement, self.at.clone()));
    }

    pub(super) fn check_requirement(&mut self, ty: &Ty, requirement: Requirement) -> Result<()> {
        let finished = self.types.finish(ty);
        match (requirement, finished.head()) {
            (Requirement::Derived(traits), _) => self.derived(&finished, traits, &mut Vec::new()),
            (Requirement::KnownPrimitive, _) if self.types.head(ty).is_none() => {
                unsupported("a conversion of an integer whose type is not written")
            }
            (
                _,
                Some(Head::Int(_) | Head::Unbounded | Head::Bool | Head::Char | Head::Length(_)),
            ) => Ok(()),
            _ => unsupported("this, for a type that is not an integer or `bool`,"),
        }
    }

    fn derived(&mut self, ty: &Ty, traits: &[&str], seen: &mut Vec<Ty>) -> Result<()> {
        if seen.contains(ty) {
            return Ok(());
        }
        seen.push(ty.clone());
        let is_ordered = traits.contains(&"PartialOrd");
        let parts = match ty.head() {
            Some(Head::Shared) if traits == ["Clone"] => Vec::new(),
            Some(Head::Str) if is_ordered => return unsupported("the order of strings"),
            Some(Head::Mutable | Head::Function | Head::Rng) => {
                return unsupported(format!("`{}` of a `&mut` or a function", traits[0]));
            }
            Some(Head::Adt(id)) => {
                let adt = self.krate.adt(id);
                for name in traits {
                    if !self.krate.derives(id, name)? {
                        return unknown(format!("`{name}` of `{}` is not derived", adt.name));
                    }
                }
                if is_ordered && !self.discriminants(adt)?.is_sorted() {
                    return unsupported(format!("the order of `{}`", adt.name));
                }
                let fields = (0..adt.variants.len()).map(|index| self.known_fields(ty, index));
                fields.collect::<Result<Vec<_>>>()?.concat()
            }
            _ => ty.arguments().to_vec(),
        };
        parts.iter().try_for_each(|part| self.derived(part, traits, seen))
    }

    /// Refuses a type whose code runs without a call to be seen.
    pub(super) fn require_passive(&self, id: AdtId) -> Result<()> {
        if self.krate.adt(id).module.is_model() {
            return Ok(());
        }
        for name in ["Deref", "Drop"] {
            if self.implemented(id).any(|own| own.as_deref() == Some(name)) {
                return unsupported(format!("`{name}` for `{}`", self.krate.adt(id).name));
            }
            self.krate.rule_out_hidden_impl(name)?;
        }
        Ok(())
    }

    /// The traits with an `impl` block that may be for this type. `None` is one that is not standard.
    pub(super) fn implemented(&self, id: AdtId) -> impl Iterator<Item = Option<String>> {
        self.krate.impls.iter().filter_map(move |block| {
            let implemented = block.implemented.as_ref()?;
            let mut ty = &block.ty;
            while let Type::Reference(reference) = ty {
                ty = &reference.elem;
            }
            let Type::Path(path) = ty else { return None };
            let may_be_for = match self.krate.resolve(block.module, &path.path, Namespace::Type) {
                Ok(Some(Def::Adt(other))) => other == id,
                Ok(Some(Def::Alias(_))) | Err(_) => true,
                Ok(_) => false,
            };
            let spelt = implemented.segments.last().map(|last| name_of(&last.ident));
            may_be_for.then(|| match self.standard_trait(block.module, implemented) {
                Ok(name) => name,
                Err(_) => spelt,
            })
        })
    }

    fn standard_trait(&self, module: ModuleId, path: &Path) -> Result<Option<String>> {
        Ok(match self.krate.resolve(module, path, Namespace::Type)? {
            Some(Def::Standard(mut path)) => path.pop(),
            _ => None,
        })
    }

    /// Takes in the bounds of a function or an `impl` block, whose parameters are bound in `scope`.
    pub(super) fn apply_bounds(&mut self, scope: &Scope, generics: &Generics) -> Result<()> {
        for (ty, bound) in self.bounds(scope, generics)? {
            if scope.module.is_model() {
                self.apply_model_bound(scope, &ty, bound)?;
                continue;
            }
            let name = self.standard_trait(scope.module, bound)?.unwrap_or_default();
            if !is_among(&name, PLAIN_BOUNDS) {
                return unsupported(format!("the bound {}", quoted(bound)));
            }
        }
        if !scope.module.is_model() {
            for parameter in generics.type_params() {
                let ty = self.generic(scope, &name_of(&parameter.ident))?;
                ty.iter().for_each(|ty| self.require(ty, Requirement::Primitive));
            }
        }
        Ok(())
    }

    /// Fails at once if the type is known not to fit, so that another method can be tried.
    fn apply_model_bound(&mut self, scope: &Scope, ty: &Ty, bound: &Path) -> Result<()> {
        let last = bound.segments.last().expect("a path has a segment");
        let arguments = self.generic_arguments(scope, &last.arguments)?;
        let head = self.types.head(ty);
        let referent = self.referent(ty);
        let is_signed = match head {
            Some(Head::Int(int)) => Some(int.is_signed),
            other => other.filter(|&head| head == Head::Unbounded).map(|_| true),
        };
        match (name_of(&last.ident).as_str(), &arguments[..]) {
            ("Integer", _) => {
                let integer = self.types.integer();
                return self.unify(ty, &integer);
            }
            ("Primitive", _) if matches!(head, None | Some(Head::Int(_) | Head::Bool)) => {
                self.require(ty, Requirement::KnownPrimitive);
            }
            ("Signed", _) if is_signed == Some(true) => {}
            ("NeverNegative", _) if is_signed == Some(false) => {}
            ("Ord", _) if !self.is_iterator(&referent) => {
                self.require(ty, Requirement::TOTAL_ORDER)
            }
            ("Clone", _) if head != Some(Head::Mutable) => self.require(ty, Requirement::CLONE),
            ("Sequence", [item]) => match self.types.shallow(ty).item() {
                Some(own) => return self.unify(item, own),
                None => return unknown("this is not a sequence"),
            },
            ("Collection", [item]) => return self.unify(ty, &Head::Vec.of([item.clone()])),
            ("Total", [item]) => {
                let (number, integer) = (self.referent(item), self.types.integer());
                self.unify(&number, &integer)?;
                return self.unify(ty, &number);
            }
            (name, _) => return unsupported(format!("`{name}` for this type")),
        }
        Ok(())
    }

    pub(super) fn is_iterator(&self, ty: &Ty) -> bool {
        self.is_model_type(ty, &["Range", "RangeInclusive", "Items", "Stream"])
    }

    fn bounds<'g>(&mut self, scope: &Scope, generics: &'g Generics) -> Result<Vec<(Ty, &'g Path)>> {
        let mut lists = Vec::new();
        for parameter in &generics.params {
            if let GenericParam::Type(parameter) = parameter {
                let ty = self.generic(scope, &name_of(&parameter.ident))?;
                lists.extend(ty.map(|ty| (ty, &parameter.bounds)));
            }
        }
        for predicate in generics.where_clause.iter().flat_map(|clause| &clause.predicates) {
            if let WherePredicate::Type(predicate) = predicate {
                lists.push((self.ty(scope, &predicate.bounded_ty)?, &predicate.bounds));
            }
        }
        let each = lists.into_iter().flat_map(|(ty, list)| {
            list.iter().filter_map(move |bound| match bound {
                TypeParamBound::Trait(bound) => Some((ty.clone(), &bound.path)),
                _ => None,
            })
        });
        Ok(each.collect())
    }
}
