//! A function with its generic parameters bound, and its signature.

use syn::Safety;

use super::context::{Lowering, Scope, Typed};
use crate::ir::Expr;
use crate::source::FunctionId;
use crate::syntax::name_and_type;
use crate::types::Ty;
use crate::unknown::{Result, unsupported};

/// A function, with a type for each generic parameter of its `impl` block and of its own.
pub(super) struct Instance {
    pub id: FunctionId,
    pub scope: Scope,
}

impl Instance {
    pub fn owner(&self) -> Option<&Ty> {
        self.scope.generics.iter().find(|(name, _)| name == "Self").map(|(_, ty)| ty)
    }

    fn generics(&self) -> impl Iterator<Item = &Ty> {
        self.scope.generics.iter().filter(|(name, _)| name != "Self").map(|(_, ty)| ty)
    }
}

impl Lowering<'_> {
    /// Without `generics`, they are left to be inferred.
    pub(super) fn instance(&mut self, id: FunctionId, generics: Option<&[Ty]>) -> Result<Instance> {
        let function = self.krate.function(id);
        let (mut given, mut scope) = (generics.unwrap_or_default(), Scope::of(function.module));
        if let Some(owner) = &function.owner {
            scope.generics = self.bind(&owner.generics, given.to_vec())?;
            given = given.get(scope.generics.len()..).unwrap_or_default();
            let ty = self.ty(&scope, &owner.ty)?;
            scope.generics.push(("Self".into(), ty));
        }
        scope.generics.extend(self.bind(&function.signature.generics, given.to_vec())?);
        Ok(Instance { id, scope })
    }

    /// Takes in the arguments after `::<`, which are for the function's own parameters. The model's
    /// functions lack some that the real ones have, so a list of another length says nothing sure.
    pub(super) fn turbofish(&mut self, instance: &Instance, written: &[Ty]) -> Result<()> {
        let declared = &self.krate.function(instance.id).signature.generics;
        let count = declared.type_params().count() + declared.const_params().count();
        if !written.is_empty() && written.len() != count {
            return unsupported("`::<..>` on this function");
        }
        let own = instance.generics().skip(instance.generics().count() - count);
        own.zip(written).try_for_each(|(a, b)| self.unify(a, b))
    }

    /// The types of the parameters and of the result.
    pub(super) fn signature(&mut self, Instance { id, scope }: &Instance) -> Result<(Vec<Ty>, Ty)> {
        let function = self.krate.function(*id);
        let signature = &function.signature;
        function.doubt.clone().map_or(Ok(()), Err)?;
        if signature.asyncness.is_some() || matches!(signature.safety, Safety::Unsafe(_)) {
            return unsupported("an `async` or `unsafe` function");
        }
        for generics in function.owner.iter().map(|it| &it.generics).chain([&signature.generics]) {
            self.apply_bounds(scope, generics)?;
        }
        let inputs = signature.inputs.iter().map(|input| Ok(name_and_type(input)?.1));
        let inputs = inputs.collect::<Result<Vec<_>>>()?;
        Ok((self.tys(scope, &inputs)?, self.result_type(scope, &signature.output)?))
    }

    pub(super) fn invoke(&self, instance: &Instance, arguments: Vec<Expr>) -> Expr {
        let generics = instance.generics().cloned().collect();
        Expr::Call { function: instance.id, generics, arguments, at: self.at.clone() }
    }

    /// Calls a function of the model.
    pub(super) fn call_model(&mut self, name: &str, arguments: Vec<Typed>) -> Result<Typed> {
        let instance = self.instance(self.krate.model_function(name), None)?;
        self.call_with(&instance, arguments)
    }

    pub(super) fn call_with(
        &mut self,
        instance: &Instance,
        arguments: Vec<Typed>,
    ) -> Result<Typed> {
        let (parameters, result) = self.signature(instance)?;
        let arguments = arguments.into_iter().zip(&parameters).map(|(it, ty)| self.coerce(it, ty));
        let arguments = arguments.collect::<Result<_>>()?;
        Ok((self.invoke(instance, arguments), result))
    }
}
