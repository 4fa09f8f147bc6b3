//! Reads the types that are written, and the definitions of structs and enums.

use mt_syntax::tokens::bare_type;
use num_bigint::BigInt;
use syn::{
    BinOp, Expr, ExprLit, GenericArgument, GenericParam, Generics, Lit, Member, Path,
    PathArguments, ReturnType, Stmt, Type, UnOp,
};

use super::context::{Lowering, Scope, quoted};
use crate::source::{Adt, AdtId, Def, Namespace, name_of};
use crate::syntax::bare_expr;
use crate::types::{Head, Ty};
use crate::unknown::{Result, Unknown, unknown, unsupported};

impl<'a> Lowering<'a> {
    pub(super) fn written(&mut self, ty: &Type) -> Result<Ty> {
        self.ty(&self.scope.clone(), ty)
    }

    pub(super) fn ty(&mut self, scope: &Scope, ty: &Type) -> Result<Ty> {
        let mut lower = || {
            Ok(match bare_type(ty) {
                Type::Infer(_) | Type::Never(_) => self.types.fresh(),
                Type::Tuple(tuple) => Head::Tuple.of(self.tys(scope, &tuple.elems)?),
                Type::Slice(slice) => Head::Slice.of([self.ty(scope, &slice.elem)?]),
                Type::Array(array) => {
                    Head::Array.of([self.ty(scope, &array.elem)?, self.length(scope, &array.len)?])
                }
                Type::Reference(to) => {
                    let head = if to.mutability.is_some() { Head::Mutable } else { Head::Shared };
                    head.of([self.ty(scope, &to.elem)?])
                }
                Type::FnPtr(function) => {
                    let mut parts = self.tys(scope, function.inputs.iter().map(|it| &it.ty))?;
                    parts.push(self.result_type(scope, &function.output)?);
                    Head::Function.of(parts)
                }
                Type::Path(path) if path.qself.is_none() => {
                    let named = self.named_type(scope, &path.path)?;
                    return named
                        .map_or_else(|| unsupported(format!("the type {}", quoted(ty))), Ok);
                }
                _ => return unsupported(format!("the type {}", quoted(ty))),
            })
        };
        lower().map_err(|reason: Unknown| {
            reason.at(&self.krate.locate(scope.module, syn::spanned::Spanned::span(ty)))
        })
    }

    pub(super) fn tys<'t>(
        &mut self,
        scope: &Scope,
        types: impl IntoIterator<Item = &'t Type>,
    ) -> Result<Vec<Ty>> {
        types.into_iter().map(|ty| self.ty(scope, ty)).collect()
    }

    pub(super) fn result_type(&mut self, scope: &Scope, result: &ReturnType) -> Result<Ty> {
        match result {
            ReturnType::Default => Ok(Ty::unit()),
            ReturnType::Type(_, ty) => self.ty(scope, ty),
        }
    }

    /// `None` if the path means something else, such as a module or a foreign type.
    pub(super) fn named_type(&mut self, scope: &Scope, path: &Path) -> Result<Option<Ty>> {
        let Some(last) = path.segments.last() else { return Ok(None) };
        let (name, written) =
            (name_of(&last.ident), self.generic_arguments(scope, &last.arguments)?);
        if path.segments.len() == 1 && path.leading_colon.is_none() {
            if let Some(ty) = self.generic(scope, &name)? {
                return Ok(Some(ty));
            }
            if self.krate.lookup(scope.module, &name, Namespace::Type)?.is_none() {
                return self.primitive(scope, &name, &written);
            }
        }
        Ok(match self.krate.resolve(scope.module, path, Namespace::Type)? {
            Some(Def::Adt(id)) => Some(self.adt_type(id, written)?),
            Some(Def::Alias(id)) => {
                let (module, alias) = self.krate.alias(id);
                let generics = self.bind(&alias.generics, written)?;
                Some(self.ty(&Scope { module, generics }, &alias.ty)?)
            }
            _ => None,
        })
    }

    fn primitive(&mut self, scope: &Scope, name: &str, arguments: &[Ty]) -> Result<Option<Ty>> {
        Ok(match (name, arguments) {
            ("bool", _) => Some(Head::Bool.ty()),
            ("char", _) => Some(Head::Char.ty()),
            ("str", _) => Some(Head::Str.ty()),
            ("Z", _) if scope.module.is_model() => Some(Head::Unbounded.ty()),
            ("Unsigned", [of]) if scope.module.is_model() => {
                let Some(Head::Int(mut int)) = self.types.head(of) else {
                    return unknown("the type of this integer cannot be worked out");
                };
                int.is_signed = false;
                Some(Head::Int(int).ty())
            }
            _ => self.int(name),
        })
    }

    /// The value of a generic parameter, or of `Self`.
    pub(super) fn generic(&self, scope: &Scope, name: &str) -> Result<Option<Ty>> {
        let Some((_, ty)) = scope.generics.iter().find(|(own, _)| own == name) else {
            return Ok(None);
        };
        for namespace in [Namespace::Type, Namespace::Value] {
            if self.krate.lookup(scope.module, name, namespace)?.is_some() {
                return unknown(format!("`{name}` is both a generic parameter and an item"));
            }
        }
        Ok(Some(ty.clone()))
    }

    pub(super) fn generic_arguments(
        &mut self,
        scope: &Scope,
        arguments: &PathArguments,
    ) -> Result<Vec<Ty>> {
        let PathArguments::AngleBracketed(list) = arguments else { return Ok(Vec::new()) };
        let lowered = list.args.iter().filter_map(|argument| match argument {
            GenericArgument::Lifetime(_) => None,
            GenericArgument::Type(ty) => Some(self.ty(scope, ty)),
            GenericArgument::Const(value) => Some(self.length(scope, value)),
            other => Some(unsupported(quoted(other))),
        });
        lowered.collect()
    }

    /// Pairs the parameters with their arguments, or with new variables if none are written.
    pub(super) fn bind(
        &mut self,
        generics: &Generics,
        given: Vec<Ty>,
    ) -> Result<Vec<(String, Ty)>> {
        let mut names = Vec::new();
        for parameter in &generics.params {
            match parameter {
                GenericParam::Lifetime(_) => {}
                GenericParam::Type(it) if it.default.is_none() => names.push(name_of(&it.ident)),
                GenericParam::Const(it) if it.default.is_none() && is_usize(&it.ty) => {
                    names.push(name_of(&it.ident));
                }
                other => return unsupported(format!("the parameter {}", quoted(other))),
            }
        }
        let mut given = given.into_iter();
        let mut next = || given.next().unwrap_or_else(|| self.types.fresh());
        Ok(names.into_iter().map(|name| (name, next())).collect())
    }

    pub(super) fn adt_type(&mut self, id: AdtId, written: Vec<Ty>) -> Result<Ty> {
        self.require_passive(id)?;
        let head = if id == self.krate.model_type("Vec") { Head::Vec } else { Head::Adt(id) };
        let bound = self.bind(&self.krate.adt(id).generics, written)?;
        Ok(head.of(bound.into_iter().map(|(_, ty)| ty)))
    }

    pub(super) fn adt_of(&self, ty: &Ty) -> Option<&'a Adt> {
        if let Some(Head::Adt(id)) = self.types.head(ty) { Some(self.krate.adt(id)) } else { None }
    }

    /// The definition of a struct or enum, and the scope in which its fields are written.
    pub(super) fn definition(&mut self, ty: &Ty) -> Result<(&'a Adt, Scope)> {
        let Some(adt) = self.adt_of(ty) else { return unknown("this is not a struct or an enum") };
        let mut generics = self.bind(&adt.generics, self.types.shallow(ty).arguments().to_vec())?;
        generics.push(("Self".into(), ty.clone()));
        Ok((adt, Scope { module: adt.module, generics }))
    }

    pub(super) fn field_types(&mut self, ty: &Ty, variant: usize) -> Result<Vec<Ty>> {
        let (adt, scope) = self.definition(ty)?;
        self.tys(&scope, adt.variants[variant].fields.iter().map(|field| &field.ty))
    }

    /// The same for a type whose inference is finished.
    pub(super) fn known_fields(&self, ty: &Ty, variant: usize) -> Result<Vec<Ty>> {
        let mut apart = Lowering::new(self.krate, self.target, self.scope.clone());
        let fields = apart.field_types(ty, variant)?;
        Ok(fields.iter().map(|field| apart.types.finish(field)).collect())
    }

    /// The position and the type of a field.
    pub(super) fn member(
        &mut self,
        ty: &Ty,
        variant: usize,
        member: &Member,
    ) -> Result<(usize, Ty)> {
        let name = |member: &Member| match member {
            Member::Named(name) => name_of(name),
            Member::Unnamed(position) => position.index.to_string(),
        };
        let found = match self.types.shallow(ty) {
            Ty::Of(Head::Tuple, parts) => name(member).parse().ok().map(|at| (at, parts.to_vec())),
            _ => {
                let mut members = self.definition(ty)?.0.variants[variant].fields.members();
                let position = members.position(|own| name(&own) == name(member));
                position.zip(Some(self.field_types(ty, variant)?))
            }
        };
        let typed =
            found.and_then(|(position, types)| Some((position, types.get(position)?.clone())));
        typed.map_or_else(|| unknown(format!("cannot find the field `{}`", name(member))), Ok)
    }

    pub(super) fn length(&mut self, scope: &Scope, length: &Expr) -> Result<Ty> {
        match bare_expr(length) {
            Expr::Infer(_) => return Ok(self.types.fresh()),
            Expr::Path(path) => {
                let name = path.path.get_ident().map(name_of).unwrap_or_default();
                if let Some(parameter) = self.generic(scope, &name)? {
                    return Ok(parameter);
                }
            }
            _ => {}
        }
        let value = self.evaluate(scope, length)?.and_then(|value| value.try_into().ok());
        let ty = value.map(|value| Head::Length(value).ty());
        ty.map_or_else(|| unsupported(format!("the length {}", quoted(length))), Ok)
    }

    /// The discriminant of each variant.
    pub(super) fn discriminants(&self, adt: &Adt) -> Result<Vec<BigInt>> {
        let mut values: Vec<BigInt> = Vec::new();
        for variant in &adt.variants {
            values.push(match &variant.discriminant {
                None => values.last().map_or(BigInt::ZERO, |last| last + 1),
                Some(written) => match self.evaluate(&Scope::of(adt.module), written)? {
                    Some(value) => value,
                    None => return unsupported(format!("the discriminant {}", quoted(written))),
                },
            });
        }
        Ok(values)
    }

    /// A constant made of operations whose value does not depend on its type.
    fn evaluate(&self, scope: &Scope, expr: &Expr) -> Result<Option<BigInt>> {
        Ok(match bare_expr(expr) {
            Expr::Lit(ExprLit { lit: Lit::Int(int), .. }) => int.base10_digits().parse().ok(),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
                self.evaluate(scope, &unary.expr)?.map(|value| -value)
            }
            Expr::Binary(binary) => {
                let left = self.evaluate(scope, &binary.left)?;
                left.zip(self.evaluate(scope, &binary.right)?).and_then(|(a, b)| match binary.op {
                    BinOp::Add(_) => Some(a + b),
                    BinOp::Sub(_) => Some(a - b),
                    BinOp::Mul(_) => Some(a * b),
                    BinOp::Div(_) => a.checked_div(&b),
                    _ => None,
                })
            }
            Expr::Path(path) if path.qself.is_none() => {
                match self.krate.resolve(scope.module, &path.path, Namespace::Value)? {
                    Some(Def::Function(id)) => {
                        let constant = self.krate.function(id);
                        let [Stmt::Expr(value, None)] = &constant.body.stmts[..] else {
                            return Ok(None);
                        };
                        self.evaluate(&Scope::of(constant.module), value)?
                    }
                    _ => None,
                }
            }
            _ => None,
        })
    }
}

fn is_usize(ty: &Type) -> bool {
    matches!(ty, Type::Path(path) if path.path.is_ident("usize"))
}
