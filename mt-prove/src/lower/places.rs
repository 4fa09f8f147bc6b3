//! Places and references: fields, indexing, borrowing, assignment and coercion.

use syn::{ExprAssign, ExprField, ExprIndex, ExprReference, RangeLimits};

use super::context::{Lowering, Typed, number};
use crate::ir::Expr;
use crate::syntax::bare_expr;
use crate::terms::Op;
use crate::types::{Head, Ty};
use crate::unknown::{Result, unsupported};

impl Lowering<'_> {
    pub(super) fn field(&mut self, field: &ExprField) -> Result<Typed> {
        let base = self.infer(&field.base)?;
        let (base, ty) = self.unreferenced(base);
        let (position, ty) = self.member(&ty, 0, &field.member)?;
        Ok((base.field(position), ty))
    }

    pub(super) fn index(&mut self, index: &ExprIndex) -> Result<Typed> {
        let base = self.infer(&index.expr)?;
        let (base, ty) = self.unreferenced(base);
        let Some(item) = ty.item().cloned() else { return unsupported("indexing of this type") };
        let (usize, at) = (self.usize(), self.at.clone());
        let syn::Expr::Range(range) = bare_expr(&index.index) else {
            return Ok((
                Expr::Index(base.into(), self.check(&index.index, &usize)?.into(), at),
                item,
            ));
        };
        let start =
            range.start.as_ref().map_or(Ok(number(0)), |start| self.check(start, &usize))?;
        let end = range.end.as_ref().map(|end| self.check(end, &usize)).transpose()?;
        let end = end.map(|end| match range.limits {
            RangeLimits::HalfOpen(_) => end,
            RangeLimits::Closed(_) => {
                Expr::Arithmetic(Op::Add, [end, number(1)].into(), Head::Unbounded.ty(), None)
            }
        });
        let (sequence, start, end) = (base.into(), start.into(), end.map(Box::new));
        Ok((Expr::Window { sequence, start, end, at }, Head::Slice.of([item])))
    }

    pub(super) fn reference(&mut self, reference: &ExprReference) -> Result<Typed> {
        let (place, ty) = self.infer(&reference.expr)?;
        Ok(match reference.mutability {
            Some(_) => (self.borrow(place)?, Head::Mutable.of([ty])),
            // The block keeps it from being taken for the place that it refers to.
            None => (Expr::Block(vec![place]), Head::Shared.of([ty])),
        })
    }

    /// `&mut`, of a place or of a temporary.
    pub(super) fn borrow(&mut self, place: Expr) -> Result<Expr> {
        if place.root().is_some() {
            return Ok(Expr::Borrow(self.changeable(place)?.into()));
        }
        let mut steps = Vec::new();
        let temporary = self.keep(&mut steps, place);
        steps.push(Expr::Borrow(temporary.into()));
        Ok(Expr::Block(steps))
    }

    /// A closure works on a copy of what it captures, which is right only while nothing changes that.
    fn changeable(&self, place: Expr) -> Result<Expr> {
        match place.root() {
            Some(&Expr::Local(slot)) if slot < self.captured => {
                unsupported("a closure that changes a variable outside it")
            }
            Some(_) => Ok(place),
            None => unsupported("an assignment to a temporary"),
        }
    }

    pub(super) fn assignment(&mut self, assignment: &ExprAssign) -> Result<Expr> {
        let (mut steps, slot) = (Vec::new(), self.slot());
        let ty = self.assignee(&assignment.left, Expr::Local(slot), &mut steps)?;
        steps.insert(0, self.check(&assignment.right, &ty)?.store(slot));
        steps.push(Expr::unit());
        Ok(Expr::Block(steps))
    }

    /// Adds the steps that assign `value`, or its parts, and returns the type that it must have.
    fn assignee(&mut self, left: &syn::Expr, value: Expr, steps: &mut Vec<Expr>) -> Result<Ty> {
        match bare_expr(left) {
            syn::Expr::Infer(_) => Ok(self.types.fresh()),
            syn::Expr::Tuple(tuple) => {
                let parts = tuple.elems.iter().enumerate();
                let types =
                    parts.map(|(at, part)| self.assignee(part, value.clone().field(at), steps));
                Ok(Head::Tuple.of(types.collect::<Result<Vec<_>>>()?))
            }
            place => {
                let (place, ty) = self.infer(place)?;
                let place = self.changeable(place)?.into();
                steps.push(Expr::Assign { place, value: value.into() });
                Ok(ty)
            }
        }
    }

    /// What one `*` gives, for a reference.
    pub(super) fn dereferenced(&self, (expr, ty): Typed) -> Result<Typed, Typed> {
        match self.types.shallow(&ty) {
            Ty::Of(Head::Shared, inner) => Ok((expr, inner[0].clone())),
            Ty::Of(Head::Mutable, inner) => Ok((Expr::Deref(expr.into()), inner[0].clone())),
            other => Err((expr, other)),
        }
    }

    /// What is behind all the references.
    pub(super) fn unreferenced(&self, value: Typed) -> Typed {
        self.dereferenced(value).map_or_else(|value| value, |inner| self.unreferenced(inner))
    }

    pub(super) fn referent(&self, ty: &Ty) -> Ty {
        self.unreferenced((Expr::unit(), ty.clone())).1
    }

    pub(super) fn coerce(&mut self, (expr, ty): Typed, expected: &Ty) -> Result<Expr> {
        let is_reference = |ty: &Ty| matches!(ty.head(), Some(Head::Shared | Head::Mutable));
        let (ty, expected) = (self.types.shallow(&ty), self.types.shallow(expected));
        if self.is_model_type(&expected, &["Items"]) && ty.head().is_some() {
            // `zip` takes whatever can be iterated.
            let (expr, ty) = self.iterated((expr, ty), "Items")?;
            return self.unify(&ty, &expected).map(|()| expr);
        }
        if !is_reference(&ty) || !is_reference(&expected) {
            return self.unify(&ty, &expected).map(|()| expr);
        }
        let wanted = self.types.shallow(&expected.arguments()[0]);
        let is_open = wanted.head().is_none() && !self.types.is_integer(&wanted);
        let (place, mut found) = match is_open || is_reference(&wanted) {
            true => self.dereferenced((expr, ty)).unwrap_or_else(|value| value),
            false => self.unreferenced((expr, ty)),
        };
        if let (Some(Head::Slice), Some(item)) = (wanted.head(), found.item()) {
            found = Head::Slice.of([item.clone()]);
        }
        self.unify(&found, &wanted)?;
        Ok(match expected.head() {
            Some(Head::Mutable) => Expr::Borrow(place.into()),
            _ => Expr::Block(vec![place]),
        })
    }

    /// `into_iter()`, widened to the model's `Items` or `Stream`.
    pub(super) fn iterated(&mut self, mut value: Typed, wanted: &str) -> Result<Typed> {
        while !self.is_model_type(&value.1, &[wanted]) {
            let step = if self.is_iterator(&value.1) { "widen" } else { "into_iter" };
            let is_known = self.types.head(&value.1).is_some();
            match self.call_private(value, step)?.filter(|_| is_known) {
                Some(next) => value = next,
                None => return unsupported("iteration over this type"),
            }
        }
        Ok(value)
    }
}
