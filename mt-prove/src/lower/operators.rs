//! Operators and casts, on the types for which the language itself defines them.

use syn::{BinOp, ExprBinary, ExprCast, ExprLit, ExprUnary, Lit, UnOp};

use super::context::{Lowering, Requirement, Typed, number};
use crate::ir::{Comparison, Expr, Pattern};
use crate::syntax::bare_expr;
use crate::terms::Op;
use crate::types::{Head, Ty};
use crate::unknown::{Result, unknown, unsupported};

enum Operator {
    Plain(Op),
    Assigning(Op),
    Comparing(Comparison),
    And,
    Or,
}

impl Lowering<'_> {
    pub(super) fn unary(&mut self, unary: &ExprUnary) -> Result<Typed> {
        let operand = self.infer(&unary.expr)?;
        if let UnOp::Deref(_) = unary.op {
            return match (self.dereferenced(operand.clone()), self.types.shallow(&operand.1)) {
                (Ok(referent), _) => Ok(referent),
                (_, Ty::Of(Head::Vec, item)) => Ok((operand.0, Head::Slice.of(item.to_vec()))),
                _ => unsupported("`*` on this type"),
            };
        }
        let (operand, ty) = self.scalar(operand)?;
        let expr = match (unary.op, operand) {
            // The 128 of `-128i8` is no overflow.
            (UnOp::Neg(_), Expr::Integer(value, _)) if is_literal(&unary.expr) => {
                Expr::Integer(-value, ty.clone())
            }
            (UnOp::Neg(_), operand) => {
                Expr::Arithmetic(Op::Sub, [number(0), operand].into(), ty.clone(), self.at.clone())
            }
            (_, operand) => Expr::Not(operand.into(), ty.clone()),
        };
        Ok((expr, ty))
    }

    pub(super) fn binary(&mut self, binary: &ExprBinary) -> Result<Typed> {
        let (operator, bool) = (operator(binary.op)?, Head::Bool.ty());
        if let Operator::And | Operator::Or = operator {
            let (left, right) =
                (self.check(&binary.left, &bool)?, self.check(&binary.right, &bool)?);
            return Ok(match operator {
                Operator::And => (left.and(right), bool),
                _ => (Expr::branch(left, Expr::Truth(true), right), bool),
            });
        }
        let (left, right) = (self.infer(&binary.left)?, self.infer(&binary.right)?);
        match operator {
            Operator::Comparing(comparison) => Ok((self.compare(comparison, left, right)?, bool)),
            Operator::Assigning(op) => Ok((self.update(op, left, right)?, Ty::unit())),
            Operator::Plain(op) => self.arithmetic(op, left, right),
            Operator::And | Operator::Or => unreachable!("they have been lowered"),
        }
    }

    pub(super) fn arithmetic(&mut self, op: Op, left: Typed, right: Typed) -> Result<Typed> {
        let ((left, ty), (right, other)) = (self.scalar(left)?, self.scalar(right)?);
        if !matches!(op, Op::Shl | Op::Shr) {
            self.unify(&ty, &other)?;
        }
        Ok((Expr::Arithmetic(op, [left, right].into(), ty.clone(), self.at.clone()), ty))
    }

    pub(super) fn compare(&mut self, how: Comparison, left: Typed, right: Typed) -> Result<Expr> {
        if let (Ok(left), Ok(right)) =
            (self.dereferenced(left.clone()), self.dereferenced(right.clone()))
        {
            return self.compare(how, left, right);
        }
        // Only sequences compare across types. For others, that would be an `impl` of the user's.
        match self.referent(&left.1).item().zip(self.referent(&right.1).item()) {
            Some((item, other)) => self.unify(item, other)?,
            None => self.unify(&left.1, &right.1)?,
        }
        let ((left, ty), (right, _)) = (self.unreferenced(left), self.unreferenced(right));
        let is_equality = matches!(how, Comparison::Equal | Comparison::NotEqual);
        self.require(&ty, if is_equality { Requirement::EQUALITY } else { Requirement::ORDER });
        Ok(Expr::compare(how, left, right))
    }

    fn update(&mut self, op: Op, (place, ty): Typed, (value, other): Typed) -> Result<Expr> {
        let (pointer, operand) = (self.slot(), self.slot());
        let mut steps = vec![value.store(operand), self.borrow(place)?.store(pointer)];
        // The right side comes first only if both are plain integers.
        if self.types.head(&other) == Some(Head::Shared) {
            steps.reverse();
        }
        let place = Expr::Deref(Expr::Local(pointer).into());
        let (value, _) = self.arithmetic(op, (place.clone(), ty), (Expr::Local(operand), other))?;
        steps.push(Expr::Assign { place: place.into(), value: value.into() });
        Ok(Expr::Block(steps))
    }

    /// An operand: an integer or `bool`, or a reference to one.
    fn scalar(&mut self, operand: Typed) -> Result<Typed> {
        let (expr, ty) = self.unreferenced(operand);
        if let Some(adt) = self.adt_of(&ty) {
            return unsupported(format!("an operator on `{}`", adt.name));
        }
        self.require(&ty, Requirement::Primitive);
        Ok((expr, ty))
    }

    pub(super) fn cast(&mut self, cast: &ExprCast) -> Result<Typed> {
        let (target, (value, ty)) = (self.written(&cast.ty)?, self.infer(&cast.expr)?);
        if self.types.head(&target).is_none() {
            return unsupported("a cast to `_`");
        }
        self.require(&target, Requirement::Primitive);
        if self.types.head(&ty).is_none() {
            // A literal takes the type that it is cast to, through signs and braces but no more.
            match innermost(&cast.expr) {
                literal if is_literal(literal) => {
                    let byte = self.int("u8").filter(|_| target == Head::Char.ty());
                    self.unify(&ty, byte.as_ref().unwrap_or(&target))?;
                }
                syn::Expr::Block(_) | syn::Expr::Const(_) => {
                    return unknown("the type of this block cannot be worked out");
                }
                _ => {}
            }
        }
        let Some(adt) = self.adt_of(&ty) else {
            self.require(&ty, Requirement::Primitive);
            return Ok((Expr::Cast(value.into(), target.clone()), target));
        };
        let mut steps = Vec::new();
        let value = self.keep(&mut steps, value);
        let variants = self.discriminants(adt)?.into_iter().enumerate();
        steps.push(variants.rfold(Expr::Unreachable, |others, (index, discriminant)| {
            let is_it = value.clone().matches(Pattern::Fields(Some(index), Vec::new()));
            Expr::branch(is_it, Expr::Integer(discriminant, target.clone()), others)
        }));
        Ok((Expr::Block(steps), target))
    }
}

fn is_literal(expr: &syn::Expr) -> bool {
    matches!(bare_expr(expr), syn::Expr::Lit(ExprLit { lit: Lit::Int(_), .. }))
}

fn innermost(expr: &syn::Expr) -> &syn::Expr {
    match bare_expr(expr) {
        syn::Expr::Unary(unary) if !matches!(unary.op, UnOp::Deref(_)) => innermost(&unary.expr),
        other => other,
    }
}

fn operator(op: BinOp) -> Result<Operator> {
    use Operator::{Assigning, Comparing, Plain};
    Ok(match op {
        BinOp::Add(_) => Plain(Op::Add),
        BinOp::Sub(_) => Plain(Op::Sub),
        BinOp::Mul(_) => Plain(Op::Mul),
        BinOp::Div(_) => Plain(Op::Div),
        BinOp::Rem(_) => Plain(Op::Rem),
        BinOp::BitAnd(_) => Plain(Op::And),
        BinOp::BitOr(_) => Plain(Op::Or),
        BinOp::BitXor(_) => Plain(Op::Xor),
        BinOp::Shl(_) => Plain(Op::Shl),
        BinOp::Shr(_) => Plain(Op::Shr),
        BinOp::AddAssign(_) => Assigning(Op::Add),
        BinOp::SubAssign(_) => Assigning(Op::Sub),
        BinOp::MulAssign(_) => Assigning(Op::Mul),
        BinOp::DivAssign(_) => Assigning(Op::Div),
        BinOp::RemAssign(_) => Assigning(Op::Rem),
        BinOp::BitAndAssign(_) => Assigning(Op::And),
        BinOp::BitOrAssign(_) => Assigning(Op::Or),
        BinOp::BitXorAssign(_) => Assigning(Op::Xor),
        BinOp::ShlAssign(_) => Assigning(Op::Shl),
        BinOp::ShrAssign(_) => Assigning(Op::Shr),
        BinOp::Eq(_) => Comparing(Comparison::Equal),
        BinOp::Ne(_) => Comparing(Comparison::NotEqual),
        BinOp::Lt(_) => Comparing(Comparison::Less),
        BinOp::Le(_) => Comparing(Comparison::AtMost),
        BinOp::Gt(_) => Comparing(Comparison::Greater),
        BinOp::Ge(_) => Comparing(Comparison::AtLeast),
        BinOp::And(_) => Operator::And,
        BinOp::Or(_) => Operator::Or,
        _ => return unsupported("this operator"),
    })
}
