//! Calls of functions, constructors and closures.

use std::rc::Rc;

use syn::{ExprCall, ExprClosure, ReturnType};

use super::context::{Lowering, Typed};
use super::paths::Item;
use super::patterns::Refutable;
use crate::ir::Expr;
use crate::syntax::bare_expr;
use crate::types::{Head, Ty};
use crate::unknown::{Result, unknown, unsupported};

impl Lowering<'_> {
    pub(super) fn call(&mut self, call: &ExprCall) -> Result<Typed> {
        let item = match bare_expr(&call.func) {
            syn::Expr::Path(path) => self.item(path)?,
            other => Item::Value(self.infer(other)?),
        };
        let (parameters, result) = self.callable(&item)?;
        let arguments = self.arguments(&call.args, &parameters)?;
        Ok((self.apply(item, arguments), result))
    }

    /// The types of the parameters and of the result.
    pub(super) fn callable(&mut self, item: &Item) -> Result<(Vec<Ty>, Ty)> {
        match item {
            Item::Function(instance) => self.signature(instance),
            Item::Constructor(ty, variant) => Ok((self.field_types(ty, *variant)?, ty.clone())),
            Item::Value((_, ty)) => match self.types.shallow(ty) {
                Ty::Of(Head::Function, parts) => {
                    let (result, parameters) = parts.split_last().expect("a function has a result");
                    Ok((parameters.to_vec(), result.clone()))
                }
                _ => unsupported("a call of this value"),
            },
        }
    }

    pub(super) fn apply(&self, item: Item, arguments: Vec<Expr>) -> Expr {
        match item {
            Item::Function(instance) => self.invoke(&instance, arguments),
            Item::Constructor(ty, variant) => self.construct(&ty, variant, arguments),
            Item::Value((closure, _)) => Expr::Apply(closure.into(), arguments),
        }
    }

    pub(super) fn construct(&self, ty: &Ty, variant: usize, fields: Vec<Expr>) -> Expr {
        match self.adt_of(ty).is_some_and(|adt| adt.is_enum) {
            true => Expr::Variant(variant, fields),
            false => Expr::Tuple(fields),
        }
    }

    pub(super) fn arguments<'e>(
        &mut self,
        arguments: impl IntoIterator<Item = &'e syn::Expr, IntoIter: ExactSizeIterator>,
        parameters: &[Ty],
    ) -> Result<Vec<Expr>> {
        let arguments = arguments.into_iter();
        if arguments.len() != parameters.len() {
            return unknown("this call does not fit the function that it seems to name");
        }
        arguments.zip(parameters).map(|(argument, ty)| self.check(argument, ty)).collect()
    }

    pub(super) fn closure(&mut self, closure: &ExprClosure, expected: &Ty) -> Result<Expr> {
        if closure.asyncness.is_some() {
            return unsupported("an `async` closure");
        }
        let mut parameters = self.open(expected, Head::Function, closure.inputs.len() + 1)?;
        let result = parameters.pop().expect("a function has a result");
        self.make_closure(parameters.len(), |this, arguments| {
            let mut steps = Vec::new();
            for ((input, ty), argument) in closure.inputs.iter().zip(&parameters).zip(arguments) {
                steps.push(argument.matches(this.pattern(input, ty, Refutable::No)?));
            }
            steps.push(this.closure_body(closure, &result)?);
            Ok(Expr::Block(steps))
        })
    }

    pub(super) fn closure_body(&mut self, closure: &ExprClosure, result: &Ty) -> Result<Expr> {
        if let ReturnType::Type(_, ty) = &closure.output {
            let written = self.written(ty)?;
            self.unify(result, &written)?;
        }
        self.returning(result, |this| this.check(&closure.body, result))
    }

    /// A closure of so many parameters, whose body `lower` makes from the arguments.
    pub(super) fn make_closure(
        &mut self,
        count: usize,
        lower: impl FnOnce(&mut Self, Vec<Expr>) -> Result<Expr>,
    ) -> Result<Expr> {
        let first_own = self.slot();
        let outer = std::mem::replace(&mut self.captured, first_own);
        let slots: Vec<_> = (0..count).map(|_| self.slot()).collect();
        let body =
            self.scoped(|this| lower(this, slots.iter().copied().map(Expr::Local).collect()));
        self.captured = outer;
        Ok(Expr::Closure(Rc::new((slots, body?))))
    }
}
