//! The closures, paths and library calls that are the values of keys.

use mt_syntax::code::{Code, Marker};
use mt_syntax::pattern::Parameter;

use crate::ir::Expr;
use crate::lower::context::{Lowering, Typed, quoted};
use crate::lower::patterns::Refutable;
use crate::source::{Def, Namespace, name_of};
use crate::syntax::{bare_expr, parsed, pattern};
use crate::types::{Head, Ty};
use crate::unknown::{Result, unsupported};

/// The value for a parameter that is marked `#[output]` or `#[inputs]`.
pub(super) type Marked<'a> = &'a dyn Fn(&Parameter) -> Option<Typed>;

impl Lowering<'_> {
    /// The call of a key's closure or function, which gives a `result`.
    pub(super) fn code(
        &mut self,
        code: &Code,
        plain: Typed,
        marked: Marked<'_>,
        result: &Ty,
    ) -> Result<Expr> {
        let closure = match code {
            Code::Closure(closure) => closure,
            Code::Path(path) | Code::Value(path) => {
                let (function, ty) = self.infer(&parsed(path)?)?;
                let count = self.types.shallow(&ty).arguments().len().saturating_sub(1);
                let (arguments, types): (_, Vec<_>) =
                    self.spread(plain, count)?.into_iter().unzip();
                self.unify(&ty, &Head::Function.of(types.into_iter().chain([result.clone()])))?;
                return Ok(Expr::Apply(function.into(), arguments));
            }
        };
        self.with_parameters(closure, plain, marked, |this| {
            this.closure_body(&parsed(&closure.syntax)?, result)
        })
    }

    pub(super) fn with_parameters(
        &mut self,
        closure: &mt_syntax::code::Closure,
        plain: Typed,
        marked: Marked<'_>,
        body: impl FnOnce(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        self.inert([&parsed(&closure.body)?])?;
        let mut values: Vec<_> =
            closure.plain.iter().zip(self.spread(plain, closure.plain.len())?).collect();
        for (marker, parameter) in &closure.marked {
            let value = if *marker == Marker::Rng { Some(rng()) } else { marked(parameter) };
            let Some(value) = value else { return unsupported("this marker") };
            values.push((parameter, value));
        }
        self.scoped(|this| {
            let mut steps = Vec::new();
            for (parameter, (value, ty)) in values {
                let is_rng = ty == rng().1;
                if let Some(written) = parameter.ty.as_ref().filter(|_| !is_rng) {
                    let written = this.written(written)?;
                    this.unify(&ty, &written)?;
                }
                steps.push(this.test(value, &pattern(&parameter.pattern)?, &ty, Refutable::No)?);
            }
            steps.push(body(this)?);
            Ok(Expr::Block(steps))
        })
    }

    /// The values for so many parameters: the whole for one, and its parts for several. It must be
    /// one that can be read more than once.
    pub(super) fn spread(&mut self, (value, ty): Typed, count: usize) -> Result<Vec<Typed>> {
        if count <= 1 {
            return Ok(vec![(value, ty); count]);
        }
        let parts = self.open(&ty, Head::Tuple, count)?.into_iter().enumerate();
        Ok(parts.map(|(position, ty)| (value.clone().field(position), ty)).collect())
    }

    /// The name and the arguments, if this is a call of one of the library's functions.
    pub(super) fn library_call<'e>(
        &self,
        expr: &'e syn::Expr,
    ) -> Result<Option<(String, Vec<&'e syn::Expr>)>> {
        let syn::Expr::Call(call) = bare_expr(expr) else { return Ok(None) };
        let syn::Expr::Path(syn::ExprPath { qself: None, path, .. }) = bare_expr(&call.func) else {
            return Ok(None);
        };
        let own = path.segments.last().map(|last| name_of(&last.ident)).unwrap_or_default();
        let is_lone = path.segments.len() == 1 && self.local(&own)?.is_none();
        let name = match self.krate.resolve(self.scope.module, path, Namespace::Value)? {
            Some(Def::Library(name)) if is_lone || path.segments.len() > 1 => name,
            None if is_lone => own,
            _ => return Ok(None),
        };
        // The generators `any` and `just` take in the type that is written.
        let is_pinned = path.segments.last().is_some_and(|last| !last.arguments.is_none());
        if is_pinned && !matches!(name.as_str(), "any" | "just") {
            return unsupported(quoted(path));
        }
        Ok(Some((name, call.args.iter().collect())))
    }
}

/// A `&mut Rng`. The machine keeps the choices itself, so it has no content.
pub(super) fn rng() -> Typed {
    (Expr::unit(), Head::Shared.of([Head::Rng.ty()]))
}

pub(super) fn tuple_or_only(mut parts: Vec<Typed>) -> Typed {
    if parts.len() == 1 {
        return parts.remove(0);
    }
    let (values, types): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
    (Expr::Tuple(values), Head::Tuple.of(types))
}
