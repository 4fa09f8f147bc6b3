//! Blocks, branches, loops and the ways out of them.

use std::iter::repeat;

use syn::{Block, ExprForLoop, ExprIf, ExprLoop, ExprMatch, ExprWhile, Lifetime, Local, Pat, Stmt};

use super::context::{Exit, ExitKind, Lowering, Name, Typed};
use super::patterns::{Refutable, alternatives};
use crate::ir::{Branch, Expr, Pattern};
use crate::types::{Head, Ty};
use crate::unknown::{Result, unknown, unsupported};

/// The positions of the variants in the model's `Option` and `Result`.
pub(super) const SOME: usize = 1;
pub(super) const OK: usize = 0;

impl Lowering<'_> {
    /// Without a final expression it is `()` or never ends, and so may have any type.
    pub(super) fn block(&mut self, block: &Block, expected: &Ty) -> Result<Expr> {
        self.scoped(|this| {
            if block.stmts.iter().any(|statement| matches!(statement, Stmt::Item(_))) {
                let Some(items) = this.krate.scope_of(this.scope.module, block) else {
                    return unsupported("an item inside an attribute or a macro");
                };
                this.scope.module = items;
                this.names.push(Name::Items(items));
            }
            let mut steps = Vec::new();
            for (index, statement) in block.stmts.iter().enumerate() {
                let is_value = index + 1 == block.stmts.len()
                    && match statement {
                        Stmt::Expr(_, semicolon) => semicolon.is_none(),
                        Stmt::Macro(call) => call.semi_token.is_none(),
                        _ => false,
                    };
                let ty = if is_value { expected.clone() } else { this.types.fresh() };
                steps.push(match statement {
                    Stmt::Item(_) => continue,
                    Stmt::Local(local) => this.at(&local.let_token, |this| this.binding(local))?,
                    Stmt::Expr(expr, _) => this.check(expr, &ty)?,
                    Stmt::Macro(call) => this.at(call, |this| this.macro_call(&call.mac, &ty))?,
                });
                if is_value {
                    return Ok(Expr::Block(steps));
                }
            }
            steps.push(Expr::unit());
            Ok(Expr::Block(steps))
        })
    }

    fn binding(&mut self, local: &Local) -> Result<Expr> {
        let (pattern, ty) = match &local.pat {
            Pat::Type(typed) => (&*typed.pat, self.written(&typed.ty)?),
            pattern => (pattern, self.types.fresh()),
        };
        let Some(init) = &local.init else {
            return self.pattern(pattern, &ty, Refutable::No).map(|_| Expr::unit());
        };
        let value = self.check(&init.expr, &ty)?;
        let Some((_, otherwise)) = &init.diverge else {
            return self.test(value, pattern, &ty, Refutable::No);
        };
        let (otherwise, _) = self.infer(otherwise)?;
        let matches = self.test(value, pattern, &ty, Refutable::Yes)?;
        Ok(self.decision(matches, Expr::unit(), otherwise))
    }

    pub(super) fn conditional(&mut self, conditional: &ExprIf, expected: &Ty) -> Result<Expr> {
        let (condition, yes) = self.scoped(|this| {
            let condition = this.check(&conditional.cond, &Head::Bool.ty())?;
            Ok((condition, this.block(&conditional.then_branch, expected)?))
        })?;
        let no = match &conditional.else_branch {
            Some((_, no)) => self.check(no, expected)?,
            None => Expr::unit(),
        };
        Ok(self.decision(condition, yes, no))
    }

    fn decision(&self, condition: Expr, yes: Expr, no: Expr) -> Expr {
        Expr::If([condition, yes, no].into(), Some(Branch::Condition(self.at.clone())))
    }

    pub(super) fn matching(&mut self, matching: &ExprMatch, expected: &Ty) -> Result<Expr> {
        let ((value, ty), mut steps) = (self.infer(&matching.expr)?, Vec::new());
        let value = self.keep(&mut steps, value);
        let arms = matching
            .arms
            .iter()
            .flat_map(|arm| alternatives(&arm.pat).into_iter().zip(repeat(arm)));
        let arms = arms.map(|(pat, arm)| {
            self.scoped(|this| {
                let matches = this.test(value.clone(), &pat, &ty, Refutable::Yes)?;
                Ok((matches, this.check(&arm.body, expected)?, this.locate(&arm.pat)))
            })
        });
        let arms = arms.collect::<Result<Vec<_>>>()?.into_iter();
        steps.push(arms.rfold(Expr::Unreachable, |others, (matches, body, at)| {
            Expr::If([matches, body, others].into(), Some(Branch::Arm(at)))
        }));
        Ok(Expr::Block(steps))
    }

    pub(super) fn endless_loop(&mut self, it: &ExprLoop, expected: &Ty) -> Result<Expr> {
        self.leavable(ExitKind::Break, it.label.as_ref(), expected, |this| {
            let body = this.round(it.label.as_ref(), &it.body)?.into();
            Ok(Expr::Loop { count: None, body, at: this.at.clone() })
        })
    }

    pub(super) fn while_loop(&mut self, it: &ExprWhile) -> Result<Expr> {
        self.leavable(ExitKind::Break, it.label.as_ref(), &Ty::unit(), |this| {
            let end = this.exit(ExitKind::Break, None, None)?;
            let round = |this: &mut Self| {
                let condition = this.check(&it.cond, &Head::Bool.ty())?;
                let body = this.block(&it.body, &Ty::unit())?;
                Ok(this.decision(condition, body, end))
            };
            let body = this.scoped(|this| {
                this.leavable(ExitKind::Continue, it.label.as_ref(), &Ty::unit(), round)
            })?;
            Ok(Expr::Loop { count: None, body: body.into(), at: this.at.clone() })
        })
    }

    pub(super) fn for_loop(&mut self, it: &ExprForLoop) -> Result<Expr> {
        let (iterable, mut steps) = (self.infer(&it.expr)?, Vec::new());
        let (stream, ty) = self.iterated(iterable, "Stream")?;
        let item = self.types.shallow(&ty).arguments()[0].clone();
        let (stream, position) = (self.keep(&mut steps, stream), self.slot());
        let (len, get) = (stream.clone().field(0), stream.field(1));
        let next = Expr::Apply(get.into(), vec![Expr::Local(position)]);
        let rounds = |this: &mut Self| {
            let pattern = Pattern::wrapping(SOME, this.pattern(&it.pat, &item, Refutable::No)?);
            let round = this.round(it.label.as_ref(), &it.body)?;
            let body = Expr::branch(next.matches(pattern), round, Expr::unit()).into();
            Ok(Expr::Loop { count: Some((position, len.into())), body, at: this.at.clone() })
        };
        steps.push(self.scoped(|this| {
            this.leavable(ExitKind::Break, it.label.as_ref(), &Ty::unit(), rounds)
        })?);
        Ok(Expr::Block(steps))
    }

    fn round(&mut self, label: Option<&syn::Label>, body: &Block) -> Result<Expr> {
        self.leavable(ExitKind::Continue, label, &Ty::unit(), |this| this.block(body, &Ty::unit()))
    }

    pub(super) fn exit(
        &mut self,
        kind: ExitKind,
        name: Option<&Lifetime>,
        value: Option<&syn::Expr>,
    ) -> Result<Expr> {
        let Exit { label, ty, .. } = self.find_exit(kind, name)?;
        let value = value.map_or(Ok(Expr::unit()), |value| self.check(value, &ty))?;
        Ok(Expr::Exit(label, value.into()))
    }

    pub(super) fn find_exit(&self, kind: ExitKind, name: Option<&Lifetime>) -> Result<Exit> {
        let is_it =
            |exit: &&Exit| exit.kind == kind && (name.is_none() || exit.name.as_ref() == name);
        let found = self.exits.iter().rfind(is_it).cloned();
        found.map_or_else(|| unknown("cannot find where this leads"), Ok)
    }

    /// The error is passed on as it is: a conversion would need a `From` of the user's.
    pub(super) fn question_mark(&mut self, operand: &syn::Expr) -> Result<Typed> {
        let (value, ty) = self.infer(operand)?;
        let (ty, exit) = (self.types.shallow(&ty), self.find_exit(ExitKind::Return, None)?);
        let success = self.success(&ty)?;
        let mut returned = ty.arguments().to_vec();
        if returned.get(1).is_some_and(|error| self.types.head(error).is_none()) {
            return unknown("the type of this error cannot be worked out");
        }
        let inner_ty = std::mem::replace(&mut returned[0], self.types.fresh());
        self.unify(&exit.ty, &ty.head().expect("it is an enum").of(returned))?;

        let (mut steps, inner, error) = (Vec::new(), self.slot(), self.slot());
        let value = self.keep(&mut steps, value);
        let failure = match success {
            SOME => Expr::Variant(0, Vec::new()),
            _ => Expr::branch(
                value.clone().matches(Pattern::wrapping(1, Pattern::bind(error))),
                Expr::Variant(1, vec![Expr::Local(error)]),
                Expr::Unreachable,
            ),
        };
        let succeeds = value.matches(Pattern::wrapping(success, Pattern::bind(inner)));
        steps.push(self.decision(
            succeeds,
            Expr::Local(inner),
            Expr::Exit(exit.label, failure.into()),
        ));
        Ok((Expr::Block(steps), inner_ty))
    }

    /// The variant of an `Option` or a `Result` that holds the value.
    pub(super) fn success(&self, ty: &Ty) -> Result<usize> {
        let variants = [("Option", SOME), ("Result", OK)];
        let found = variants.iter().find(|(name, _)| self.is_model_type(ty, &[name]));
        found.map_or_else(|| unknown("this is not an `Option` or a `Result`"), |&(_, it)| Ok(it))
    }
}
