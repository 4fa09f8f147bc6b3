//! Finds the method that a call means, by the compiler's own steps.
//!
//! Only inherent methods and the model's are candidates. If a trait's method of the same name could
//! come before the one that is found, the call is refused.

use syn::{ExprMethodCall, PathArguments};

use super::context::{Lowering, Typed};
use super::instance::Instance;
use crate::ir::Expr;
use crate::source::{Crate, name_of};
use crate::syntax::name_and_type;
use crate::types::{Head, Ty};
use crate::unknown::{Result, unknown, unsupported};
use crate::words::is_among;

/// The methods that standard traits give to a type with no `impl` block of the user's to show it.
const UBIQUITOUS: &str = "as_mut as_ref borrow borrow_mut clamp clone clone_from clone_into cmp eq \
    fmt ge gt hash into into_iter le lt max min ne partial_cmp to_owned to_string try_into type_id";

/// The standard traits with no methods but those that their `impl` blocks must write, or those above.
const TRANSPARENT: &str = "Add AddAssign AsRef Clone Copy Debug Default Display Div Eq From FromStr \
    Hash Mul Neg Ord PartialEq PartialOrd Rem Sub SubAssign TryFrom";

impl Lowering<'_> {
    pub(super) fn method_call(&mut self, call: &ExprMethodCall) -> Result<Typed> {
        let receiver = self.infer(&call.receiver)?;
        self.at(&call.method, |this| {
            let name = name_of(&call.method);
            let referent = this.referent(&receiver.1);
            if let (Some(Head::Rng), "draw", Some(generator)) =
                (this.types.head(&referent), name.as_str(), call.args.first())
                && call.turbofish.is_none()
            {
                let ty = this.types.fresh();
                return Ok((this.draw(generator, &ty)?, ty));
            }
            let (instance, receiver) = this.method(receiver, &name)?;
            if let Some(written) = &call.turbofish {
                let written = PathArguments::AngleBracketed(written.clone());
                let written = this.generic_arguments(&this.scope.clone(), &written)?;
                this.turbofish(&instance, &written)?;
            }
            let (parameters, result) = this.signature(&instance)?;
            let mut arguments = vec![receiver];
            arguments.extend(this.arguments(&call.args, &parameters[1..])?);
            Ok((this.invoke(&instance, arguments), result))
        })
    }

    /// Calls one of the model's own methods, which takes nothing but the receiver.
    pub(super) fn call_private(&mut self, receiver: Typed, name: &str) -> Result<Option<Typed>> {
        let module = std::mem::replace(&mut self.scope.module, Crate::MODEL);
        let found = self.find_method(name, &receiver.1);
        self.scope.module = module;
        found?.map(|instance| self.call_with(&instance, vec![receiver])).transpose()
    }

    /// The method, and the receiver as it takes it.
    fn method(&mut self, mut receiver: Typed, name: &str) -> Result<(Instance, Expr)> {
        let (mut is_first, mut is_temporary) = (true, true);
        loop {
            let (expr, ty) = (receiver.0, self.types.shallow(&receiver.1));
            if ty.head().is_none() && !self.types.is_integer(&ty) {
                return unknown(format!(
                    "the type that `{name}` is called on cannot be worked out"
                ));
            }
            is_temporary &= expr.root().is_none();
            for access in [None, Some(Head::Shared), Some(Head::Mutable)] {
                let lent = access.map_or(ty.clone(), |head| head.of([ty.clone()]));
                let Some(instance) = self.find_method(name, &lent)? else { continue };
                self.rule_out_rivals(
                    &instance,
                    name,
                    is_first && access.is_none() && ty.head().is_some(),
                )?;
                let advances = self.types.head(&lent) == Some(Head::Mutable)
                    && instance.owner().is_some_and(|owner| self.is_iterator(owner));
                if advances && !(is_temporary && access.is_some()) {
                    return unsupported(format!("`{name}` on an iterator that is kept"));
                }
                let expr = if access == Some(Head::Mutable) { self.borrow(expr)? } else { expr };
                return Ok((instance, expr));
            }
            receiver = match (ty.head(), ty.arguments()) {
                (Some(Head::Shared), [inner]) => (expr, inner.clone()),
                (Some(Head::Mutable), [inner]) => (Expr::Deref(expr.into()), inner.clone()),
                (Some(Head::Array | Head::Vec), [item, ..]) => {
                    (expr, Head::Slice.of([item.clone()]))
                }
                // Through a reference, even `count` would use the iterator up.
                _ => match self.call_private((expr, ty), "widen")?.filter(|_| is_first) {
                    Some(wider) => {
                        receiver = wider;
                        continue;
                    }
                    None => return unsupported(format!("the method `{name}`")),
                },
            };
            is_first = false;
            if self.is_iterator(&receiver.1) && !matches!(name, "contains" | "clone") {
                return unsupported(format!("`{name}` on a reference to an iterator"));
            }
        }
    }

    /// The method whose `self` has the type `receiver`.
    fn find_method(&mut self, name: &str, receiver: &Ty) -> Result<Option<Instance>> {
        self.find_associated(name, receiver, |this, instance| {
            let signature = &this.krate.function(instance.id).signature;
            let first = signature.inputs.first().filter(|_| signature.receiver().is_some());
            first.map(|first| this.ty(&instance.scope, &name_and_type(first)?.1)).transpose()
        })
    }

    /// The function of an `impl` block for which `key` gives the type `wanted`. The user's come first.
    pub(super) fn find_associated(
        &mut self,
        name: &str,
        wanted: &Ty,
        key: impl Fn(&mut Self, &Instance) -> Result<Option<Ty>>,
    ) -> Result<Option<Instance>> {
        let krate = self.krate;
        let mut candidates: Vec<_> = krate.associated(name).collect();
        candidates.sort_by_key(|&id| krate.function(id).module.is_model());
        for id in candidates {
            let function = krate.function(id);
            let Some(owner) = function.owner.as_ref().filter(|it| it.implemented.is_none()) else {
                continue;
            };
            let is_visible = match self.scope.module.is_model() {
                true => function.module.is_model(),
                false => krate.is_within(self.scope.module, function.visible_in),
            };
            let (types, requirements) = (self.types.clone(), self.requirements.len());
            let mut attempt = || {
                let instance = self.instance(id, None).ok()?;
                let own = key(self, &instance).ok()??;
                self.unify(&own, wanted).ok()?;
                if function.module.is_model() {
                    self.apply_bounds(&instance.scope, &owner.generics).ok()?;
                }
                Some(instance)
            };
            if let Some(instance) = is_visible.then(&mut attempt).flatten() {
                return Ok(Some(instance));
            }
            self.types = types;
            self.requirements.truncate(requirements);
        }
        Ok(None)
    }

    /// `is_exact` says that it was found at the first step, where an inherent method always wins.
    pub(super) fn rule_out_rivals(
        &self,
        found: &Instance,
        name: &str,
        is_exact: bool,
    ) -> Result<()> {
        if self.scope.module.is_model() {
            return Ok(());
        }
        let (krate, is_exact) = (self.krate, is_exact && !self.is_generic);
        let is_modelled = krate.function(found.id).module.is_model();
        // Even at the first step, a trait wins over a private method, and for an untyped integer.
        krate.rule_out_own_traits(name)?;
        if !is_exact {
            krate.rule_out_foreign_traits(self.scope.module, name)?;
        }
        let owner = found.owner().map(|owner| self.referent(owner));
        let Some(Head::Adt(id)) = owner.and_then(|owner| self.types.head(&owner)) else {
            return Ok(());
        };
        if krate.adt(id).module.is_model() || (is_exact && !is_modelled) {
            return Ok(());
        }

        let mut namesakes = krate.associated(name).map(|id| krate.function(id));
        let has_rival = if is_modelled {
            krate.rule_out_hidden_item(name)?;
            namesakes.any(|function| !function.module.is_model())
        } else {
            is_among(name, UBIQUITOUS)
                || namesakes.any(|it| it.owner.as_ref().is_some_and(|it| it.implemented.is_some()))
        };
        let is_open = |own: Option<String>| own.is_some_and(|own| !is_among(&own, TRANSPARENT));
        if has_rival || self.implemented(id).any(is_open) {
            return unknown(format!("`{name}` may be another method of `{}`", krate.adt(id).name));
        }
        Ok(())
    }
}
