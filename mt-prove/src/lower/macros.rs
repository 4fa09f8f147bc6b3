//! The standard macros whose meaning is known: assertions, panics, `matches!` and `vec!`.

use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Expr as Syntax, ExprLit, Lit, Macro, Pat, Token};

use super::context::{Lowering, Typed, quoted};
use super::patterns::Refutable;
use crate::ir::{Comparison, Expr};
use crate::source::require_inert;
use crate::types::{Head, Ty};
use crate::unknown::{Result, Unknown, unsupported};

impl Lowering<'_> {
    pub(super) fn macro_call(&mut self, call: &Macro, expected: &Ty) -> Result<Expr> {
        let name = match self.scope.module.is_model() {
            true => call.path.get_ident().map(ToString::to_string),
            false => self.krate.known_macro(self.scope.module, &call.path)?,
        };
        let name = name.unwrap_or_default();
        let value = match name.strip_prefix("debug_").unwrap_or(&name) {
            kind @ ("panic" | "todo" | "unimplemented" | "unreachable") => {
                let message = self.listed(call)?;
                // The model's panics are the standard library's. Only `expect` has a message there.
                let is_users = !self.scope.module.is_model() || !message.is_empty();
                return self.panic(&message, kind == "panic" && is_users);
            }
            kind @ ("assert" | "assert_eq" | "assert_ne") => {
                let assertion = self.assertion(kind, call)?;
                let runs = kind == name || self.target.debug_assertions;
                (if runs { assertion } else { Expr::unit() }, Ty::unit())
            }
            "matches" => (self.matches(call)?, Head::Bool.ty()),
            "vec" => self.vector(call)?,
            _ => return unsupported(format!("the macro {}", quoted(&call.path))),
        };
        self.coerce(value, expected)
    }

    fn assertion(&mut self, kind: &str, call: &Macro) -> Result<Expr> {
        let arguments = self.listed(call)?;
        let (holds, message) = match (kind, &arguments[..]) {
            ("assert", [condition, message @ ..]) => {
                (self.check(condition, &Head::Bool.ty())?, message)
            }
            (_, [left, right, message @ ..]) => {
                let how =
                    if kind == "assert_eq" { Comparison::Equal } else { Comparison::NotEqual };
                let (left, right) = (self.infer(left)?, self.infer(right)?);
                (self.compare(how, left, right)?, message)
            }
            _ => return unsupported("this assertion"),
        };
        let failure = self.panic(message, !self.scope.module.is_model())?;
        Ok(Expr::branch(holds, Expr::unit(), failure))
    }

    /// The values in the message are lowered too, because they may settle a type.
    fn panic(&mut self, message: &[Syntax], is_deliberate: bool) -> Result<Expr> {
        let mut steps = Vec::new();
        for part in message {
            match part {
                Syntax::Lit(ExprLit { lit: Lit::Str(text), .. }) if takes_width(&text.value()) => {
                    return unsupported("a width or precision from a variable");
                }
                Syntax::Assign(named) => steps.push(self.infer(&named.right)?.0),
                value => steps.push(self.infer(value)?.0),
            }
        }
        steps.push(Expr::Panic { is_deliberate, at: self.at.clone() });
        Ok(Expr::Block(steps))
    }

    fn matches(&mut self, call: &Macro) -> Result<Expr> {
        let (value, pattern, guard) = parsed(call, |input: ParseStream<'_>| {
            let (value, _): (Syntax, Token![,]) = (input.parse()?, input.parse()?);
            let pattern = Pat::parse_multi_with_leading_vert(input)?;
            let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
            input.parse::<Option<Token![,]>>()?;
            Ok((value, pattern, guard))
        })?;
        self.inert([&value].into_iter().chain(&guard))?;
        require_inert(self.krate, self.scope.module, |finder| finder.visit_pat(&pattern))?;
        let (value, ty) = self.infer(&value)?;
        self.scoped(|this| {
            let matches = this.test(value, &pattern, &ty, Refutable::Yes)?;
            let passes = guard.as_ref().map(|guard| this.check(guard, &Head::Bool.ty()));
            Ok(matches.and(passes.unwrap_or(Ok(Expr::Truth(true)))?))
        })
    }

    fn vector(&mut self, call: &Macro) -> Result<Typed> {
        if let Ok((item, _, len)) = parsed(call, |input: ParseStream<'_>| {
            Ok((input.parse::<Syntax>()?, input.parse::<Token![;]>()?, input.parse::<Syntax>()?))
        }) {
            self.inert([&item, &len])?;
            let arguments = vec![self.infer(&item)?, self.infer(&len)?];
            return self.call_model("vec_of", arguments);
        }
        let (items, ty) = (self.listed(call)?, self.types.fresh());
        let items = self.arguments(&items, &vec![ty.clone(); items.len()])?;
        Ok((Expr::Sequence(items), Head::Vec.of([ty])))
    }

    fn listed(&self, call: &Macro) -> Result<Vec<Syntax>> {
        let arguments = parsed(call, Punctuated::<Syntax, Token![,]>::parse_terminated)?;
        self.inert(&arguments)?;
        Ok(arguments.into_iter().collect())
    }

    pub(super) fn inert<'e>(&self, code: impl IntoIterator<Item = &'e Syntax>) -> Result<()> {
        require_inert(self.krate, self.scope.module, |finder| {
            code.into_iter().for_each(|expr| finder.visit_expr(expr));
        })
    }
}

fn parsed<P: Parser>(call: &Macro, parser: P) -> Result<P::Output> {
    call.parse_body_with(parser)
        .map_err(|_| Unknown::new("cannot read the arguments of this macro"))
}

/// Such a variable is a `usize`, which nothing else may show.
fn takes_width(format: &str) -> bool {
    format
        .split('{')
        .skip(1)
        .any(|rest| rest.split('}').next().unwrap_or(rest).contains(['$', '*']))
}
