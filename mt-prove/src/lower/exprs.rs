//! Dispatches on the kind of an expression, and lowers those that only build a value.

use syn::{Expr as Syntax, ExprRange, ExprStruct, Lit, RangeLimits};

use super::context::{ExitKind, Lowering, Typed, number, quoted};
use super::paths::Item;
use super::patterns::Refutable;
use crate::ir::{Expr, Intrinsic};
use crate::source::Namespace;
use crate::syntax::bare_expr;
use crate::types::{Head, Ty};
use crate::unknown::{Result, unknown, unsupported};

impl Lowering<'_> {
    pub(super) fn infer(&mut self, expr: &Syntax) -> Result<Typed> {
        let ty = self.types.fresh();
        Ok((self.check(expr, &ty)?, ty))
    }

    /// Lowers an expression that has the type `expected`, or is coerced to it.
    pub(super) fn check(&mut self, expr: &Syntax, expected: &Ty) -> Result<Expr> {
        self.at(expr, |this| this.dispatch(bare_expr(expr), expected))
    }

    fn dispatch(&mut self, expr: &Syntax, expected: &Ty) -> Result<Expr> {
        let value = match expr {
            Syntax::Block(it) if it.label.is_some() => {
                let block = |this: &mut Self| this.block(&it.block, expected);
                return self.leavable(ExitKind::Break, it.label.as_ref(), expected, block);
            }
            Syntax::Block(it) => return self.block(&it.block, expected),
            Syntax::If(it) => return self.conditional(it, expected),
            Syntax::Match(it) => return self.matching(it, expected),
            Syntax::Loop(it) => return self.endless_loop(it, expected),
            Syntax::While(it) => (self.while_loop(it)?, Ty::unit()),
            Syntax::ForLoop(it) => (self.for_loop(it)?, Ty::unit()),
            Syntax::Return(it) => return self.exit(ExitKind::Return, None, it.expr.as_deref()),
            Syntax::Break(it) => {
                return self.exit(ExitKind::Break, it.label.as_ref(), it.expr.as_deref());
            }
            Syntax::Continue(it) => return self.exit(ExitKind::Continue, it.label.as_ref(), None),
            Syntax::Try(it) => self.question_mark(&it.expr)?,
            Syntax::Let(it) => {
                let (value, ty) = self.infer(&it.expr)?;
                (self.test(value, &it.pat, &ty, Refutable::Yes)?, Head::Bool.ty())
            }
            Syntax::Macro(it) => return self.macro_call(&it.mac, expected),
            Syntax::Closure(it) => return self.closure(it, expected),
            Syntax::Call(it) => self.call(it)?,
            Syntax::MethodCall(it) => self.method_call(it)?,
            Syntax::Path(it) => self.path(it)?,
            Syntax::Field(it) => self.field(it)?,
            Syntax::Index(it) => self.index(it)?,
            Syntax::Reference(it) => self.reference(it)?,
            Syntax::Assign(it) => (self.assignment(it)?, Ty::unit()),
            Syntax::Unary(it) => self.unary(it)?,
            Syntax::Binary(it) => self.binary(it)?,
            Syntax::Cast(it) => self.cast(it)?,
            Syntax::Lit(it) => self.literal(&it.lit)?,
            Syntax::Range(it) => self.range(it)?,
            Syntax::Struct(it) => return self.structure(it, expected),
            Syntax::Tuple(it) => {
                let types = self.open(expected, Head::Tuple, it.elems.len())?;
                return Ok(Expr::Tuple(self.arguments(&it.elems, &types)?));
            }
            Syntax::Array(it) => {
                let item = self.types.fresh();
                let ty = Head::Array.of([item.clone(), Head::Length(it.elems.len()).ty()]);
                (Expr::Sequence(self.arguments(&it.elems, &vec![item; it.elems.len()])?), ty)
            }
            Syntax::Repeat(it) => {
                let (item, ty) = self.infer(&it.expr)?;
                let length = self.length(&self.scope.clone(), &it.len)?;
                let Some(Head::Length(count)) = length.head() else {
                    return unsupported("a length of `_`");
                };
                let ty = Head::Array.of([ty, length]);
                (Expr::Intrinsic(Intrinsic::Repeated, vec![item, number(count)], ty.clone()), ty)
            }
            Syntax::Async(_) | Syntax::Await(_) => return unsupported("`async` code"),
            Syntax::Unsafe(_) | Syntax::RawAddr(_) => return unsupported("`unsafe` code"),
            _ => return unsupported("this kind of expression"),
        };
        self.coerce(value, expected)
    }

    pub(super) fn literal(&mut self, literal: &Lit) -> Result<Typed> {
        let (value, suffix) = match literal {
            Lit::Bool(truth) => return Ok((Expr::Truth(truth.value), Head::Bool.ty())),
            Lit::Str(text) => {
                return Ok((Expr::Text(text.value()), Head::Shared.of([Head::Str.ty()])));
            }
            Lit::Char(it) => {
                return Ok((
                    Expr::Integer(u32::from(it.value()).into(), Head::Char.ty()),
                    Head::Char.ty(),
                ));
            }
            Lit::Byte(byte) => (Some(byte.value().into()), "u8"),
            Lit::Int(int) => (int.base10_digits().parse().ok(), int.suffix()),
            Lit::Float(_) => return unsupported(format!("the float {}", quoted(literal))),
            _ => (None, ""),
        };
        let ty = if suffix.is_empty() { Some(self.types.integer()) } else { self.int(suffix) };
        match value.zip(ty) {
            Some((value, ty)) => Ok((Expr::Integer(value, ty.clone()), ty)),
            None => unsupported(format!("the literal {}", quoted(literal))),
        }
    }

    fn range(&mut self, range: &ExprRange) -> Result<Typed> {
        let (Some(start), Some(end)) = (&range.start, &range.end) else {
            return unsupported("a range without both ends");
        };
        let name = match range.limits {
            RangeLimits::HalfOpen(_) => "Range",
            RangeLimits::Closed(_) => "RangeInclusive",
        };
        let ty = self.types.integer();
        let ends = vec![self.check(start, &ty)?, self.check(end, &ty)?];
        Ok((Expr::Tuple(ends), self.model_type(name).of([ty])))
    }

    fn structure(&mut self, literal: &ExprStruct, expected: &Ty) -> Result<Expr> {
        let (ty, variant) =
            self.constructor(literal.qself.as_ref(), &literal.path, Namespace::Type)?;
        self.unify(&ty, expected)?;
        // The fields are worked out in the order in which they are written.
        let (mut steps, mut fields) =
            (Vec::new(), vec![None; self.field_types(&ty, variant)?.len()]);
        for field in &literal.fields {
            let (position, ty) = self.member(&ty, variant, &field.member)?;
            let value = self.check(&field.expr, &ty)?;
            fields[position] = Some(self.keep(&mut steps, value));
        }
        let rest = literal.rest.as_ref().map(|rest| self.check(rest, &ty)).transpose()?;
        let rest = rest.map(|rest| self.keep(&mut steps, rest));
        let fields = fields.into_iter().enumerate();
        let fields = fields.map(|(at, own)| own.or_else(|| Some(rest.clone()?.field(at))));
        let Some(fields) = fields.collect() else { return unknown("a field has no value") };
        steps.push(self.construct(&ty, variant, fields));
        Ok(Expr::Block(steps))
    }

    pub(super) fn constructor(
        &mut self,
        qualifier: Option<&syn::QSelf>,
        path: &syn::Path,
        of: Namespace,
    ) -> Result<(Ty, usize)> {
        match self.named_item(path, of)? {
            Item::Constructor(ty, variant) if qualifier.is_none() => Ok((ty, variant)),
            _ => unsupported(quoted(path)),
        }
    }
}
