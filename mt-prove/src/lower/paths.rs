//! Finds what a path in an expression or a pattern stands for.

use syn::{ExprPath, Fields, Path};

use super::context::{Lowering, Name, Typed, quoted};
use super::instance::Instance;
use crate::ir::Expr;
use crate::source::{Def, Namespace, name_of};
use crate::types::{Head, Ty};
use crate::unknown::{Result, unsupported};

pub(super) enum Item {
    Value(Typed),
    Function(Instance),
    /// Of a struct, or of this variant of an enum.
    Constructor(Ty, usize),
}

impl Lowering<'_> {
    pub(super) fn path(&mut self, path: &ExprPath) -> Result<Typed> {
        let item = self.item(path)?;
        self.as_value(item)
    }

    pub(super) fn as_value(&mut self, item: Item) -> Result<Typed> {
        match item {
            Item::Value(value) => Ok(value),
            Item::Constructor(ty, variant) if self.is_unit(&ty, variant) => {
                Ok((self.construct(&ty, variant, Vec::new()), ty))
            }
            callable => {
                let (parameters, result) = self.callable(&callable)?;
                let call = |this: &mut Self, arguments| Ok(this.apply(callable, arguments));
                let closure = self.make_closure(parameters.len(), call)?;
                Ok((closure, Head::Function.of(parameters.into_iter().chain([result]))))
            }
        }
    }

    pub(super) fn is_unit(&self, ty: &Ty, variant: usize) -> bool {
        self.adt_of(ty).is_some_and(|adt| matches!(adt.variants[variant].fields, Fields::Unit))
    }

    pub(super) fn item(&mut self, path: &ExprPath) -> Result<Item> {
        if path.qself.is_some() {
            return unsupported(format!("the qualified path {}", quoted(path)));
        }
        if let Some(name) = path.path.get_ident()
            && let Some(local) = self.local(&name_of(name))?
        {
            return Ok(Item::Value(local));
        }
        self.named_item(&path.path, Namespace::Value)
    }

    pub(super) fn local(&self, name: &str) -> Result<Option<Typed>> {
        for known in self.names.iter().rev() {
            match known {
                Name::Local(own, slot, ty) if own == name => {
                    return Ok(Some((Expr::Local(*slot), ty.clone())));
                }
                Name::Items(block)
                    if self.krate.lookup_within(*block, name, Namespace::Value)?.is_some() =>
                {
                    break;
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// `Namespace::Type` is for a path before braces.
    pub(super) fn named_item(&mut self, path: &Path, of: Namespace) -> Result<Item> {
        let scope = self.scope.clone();
        let last = path.segments.last().expect("a path has a segment");
        let (name, written) =
            (name_of(&last.ident), self.generic_arguments(&scope, &last.arguments)?);
        let segments = path.segments.iter().take(path.segments.len() - 1).cloned().collect();

        let item = match self.named_type(&scope, &Path { segments, ..path.clone() })? {
            Some(owner) => self.associated_item(&owner, &name)?,
            None if path.is_ident(&last.ident) && self.generic(&scope, &name)?.is_some() => {
                self.generic(&scope, &name)?.map(|ty| match ty.head() {
                    Some(Head::Length(value)) => {
                        Item::Value((Expr::Integer(value.into(), self.usize()), self.usize()))
                    }
                    _ => Item::Constructor(ty, 0),
                })
            }
            None => match self.krate.resolve(scope.module, path, of)? {
                Some(Def::Function(id)) => Some(Item::Function(self.instance(id, None)?)),
                Some(Def::Variant(id, index)) => {
                    Some(Item::Constructor(self.adt_type(id, Vec::new())?, index))
                }
                Some(Def::Adt(_) | Def::Alias(_)) => {
                    return match self.named_type(&scope, path)? {
                        Some(ty) => Ok(Item::Constructor(ty, 0)),
                        None => unsupported(quoted(path)),
                    };
                }
                // As in `std::i32::MAX`.
                Some(Def::Standard(path)) if path.len() == 2 => match self.int(&path[0]) {
                    Some(owner) => self.associated_item(&owner, &path[1])?,
                    None => None,
                },
                Some(Def::Library(name)) if name == "assume" => {
                    Some(Item::Function(self.instance(self.krate.model_function(&name), None)?))
                }
                _ => None,
            },
        };
        match item {
            None => unsupported(quoted(path)),
            Some(Item::Function(instance)) => {
                self.turbofish(&instance, &written)?;
                match self.krate.function(instance.id).is_constant {
                    true => self.call_with(&instance, Vec::new()).map(Item::Value),
                    false => Ok(Item::Function(instance)),
                }
            }
            Some(Item::Constructor(ty, variant)) => {
                let own = self.types.shallow(&ty);
                own.arguments().iter().zip(&written).try_for_each(|(a, b)| self.unify(a, b))?;
                Ok(Item::Constructor(ty, variant))
            }
            Some(value) => Ok(value),
        }
    }

    fn associated_item(&mut self, owner: &Ty, name: &str) -> Result<Option<Item>> {
        if let Some(Head::Adt(id)) = self.types.head(owner)
            && let Some(Def::Variant(_, index)) = self.krate.variant(id, name)
        {
            return Ok(Some(Item::Constructor(owner.clone(), index)));
        }
        let found =
            self.find_associated(name, owner, |_, instance| Ok(instance.owner().cloned()))?;
        found.iter().try_for_each(|instance| self.rule_out_rivals(instance, name, true))?;
        Ok(found.map(Item::Function))
    }
}
