//! The library's transforms.

use mt_syntax::code::Code;
use quote::ToTokens;
use syn::Expr as Syntax;

use crate::ir::Expr;
use crate::lower::context::{Lowering, Typed, number, quoted};
use crate::syntax::bare_expr;
use crate::terms::Op;
use crate::types::{Head, Ty};
use crate::unknown::{Result, unsupported};

impl Lowering<'_> {
    /// The follow-up of `input`, which can be read more than once. `None` is for the identity, which
    /// leaves no trace among the choices.
    pub(super) fn transform(&mut self, transform: &Syntax, input: Typed) -> Result<Option<Expr>> {
        self.at(transform, |this| {
            let (mut steps, ty) = (Vec::new(), input.1.clone());
            let follow_up = match bare_expr(transform) {
                Syntax::MethodCall(call) if call.method == "then" && call.args.len() == 1 => {
                    let Some(first) = this.transform(&call.receiver, input.clone())? else {
                        return this.transform(&call.args[0], input);
                    };
                    let first = this.keep(&mut steps, first);
                    this.transform(&call.args[0], (first.clone(), ty))?.unwrap_or(first)
                }
                Syntax::Tuple(tuple) if tuple.elems.len() > 1 => {
                    let parts = this.spread(input, tuple.elems.len())?;
                    let each = tuple
                        .elems
                        .iter()
                        .zip(&parts)
                        .map(|(it, part)| this.transform(it, part.clone()));
                    let changed = each.collect::<Result<Vec<_>>>()?;
                    if changed.iter().all(Option::is_none) {
                        return Ok(None);
                    }
                    let parts = changed.into_iter().zip(parts);
                    Expr::Tuple(parts.map(|(new, (old, _))| new.unwrap_or(old)).collect())
                }
                closure @ Syntax::Closure(_) => {
                    match Code::new(&mt_syntax::expr::Expr(closure.to_token_stream())) {
                        Ok(code) => this.code(&code, input, &|_| None, &ty)?,
                        Err(_) => return unsupported("this closure"),
                    }
                }
                _ => match this.library_call(transform)? {
                    Some((name, _)) if name == "identity" => return Ok(None),
                    Some((name, arguments)) => this.named_transform(&name, &arguments, input)?,
                    None => return unsupported(format!("the transform {}", quoted(transform))),
                },
            };
            steps.push(follow_up);
            Ok(Some(Expr::Block(steps).grouped()))
        })
    }

    fn named_transform(&mut self, name: &str, arguments: &[&Syntax], input: Typed) -> Result<Expr> {
        self.inert(arguments.iter().copied())?;
        let (ty, operand) = (self.types.shallow(&input.1), self.types.integer());
        let item = ty.item().cloned().unwrap_or_else(Ty::unit);
        let (op, by) = match (name, arguments) {
            ("negate", []) => (Op::Mul, Expr::Integer((-1).into(), operand.clone())),
            ("scale", [k]) => (Op::Mul, self.check(k, &operand)?),
            ("shift", [k]) => (Op::Add, self.check(k, &operand)?),
            ("scale_by", [k]) => (Op::Mul, self.draw(k, &operand)?),
            ("shift_by", [k]) => (Op::Add, self.draw(k, &operand)?),
            ("redraw", [value]) => return self.draw(value, &ty),
            ("swap_args" | "reverse", []) => return self.rearranged("reversed", input),
            ("permute", []) => return self.rearranged("permuted", input),
            ("rotate", []) => return self.rearranged("rotated", input),
            ("duplicate", []) => return Ok(self.call_model("duplicated", vec![input])?.0),
            ("exclude", []) => return Ok(self.call_model("excluded", vec![input])?.0),
            ("append", [new]) => {
                let new = (self.draw(new, &item)?, item);
                return Ok(self.call_model("pushed", vec![input, new])?.0);
            }
            ("include", [new]) => {
                let new = self.make_closure(0, |this, _| this.draw(new, &item))?;
                return Ok(self
                    .call_model("included", vec![input, (new, Head::Function.of([item]))])?
                    .0);
            }
            _ => return unsupported(format!("the transform `{name}`")),
        };
        let mut steps = Vec::new();
        let by = (self.keep(&mut steps, by), operand);
        steps.push(self.on_every_number(op, input, &by)?);
        Ok(Expr::Block(steps))
    }

    /// Arguments of one type are rearranged as an array.
    pub(super) fn rearranged(&mut self, how: &str, input: Typed) -> Result<Expr> {
        let Ty::Of(Head::Tuple, parts) = self.types.shallow(&input.1) else {
            return Ok(self.call_model(how, vec![input])?.0);
        };
        let array = Expr::Sequence((0..parts.len()).map(|at| input.0.clone().field(at)).collect());
        let ty = Head::Array.of([parts[0].clone(), Head::Length(parts.len()).ty()]);
        let ((array, _), mut steps) = (self.call_model(how, vec![(array, ty)])?, Vec::new());
        let array = self.keep(&mut steps, array);
        let item = |at| Expr::Index(array.clone().into(), number(at).into(), None);
        steps.push(Expr::Tuple((0..parts.len()).map(item).collect()));
        Ok(Expr::Block(steps))
    }

    fn on_every_number(&mut self, op: Op, (value, ty): Typed, by: &Typed) -> Result<Expr> {
        let ty = self.types.shallow(&ty);
        let is_option = self.is_model_type(&ty, &["Option"]);
        if ty.item().is_some() || is_option {
            let item = ty.arguments()[0].clone();
            let change = self.make_closure(1, |this, mut arguments| {
                this.on_every_number(op, (arguments.remove(0), item.clone()), by)
            })?;
            let arguments = vec![(value, ty), (change, Head::Function.of([item.clone(), item]))];
            return Ok(self.call_model(if is_option { "inside" } else { "each" }, arguments)?.0);
        }
        let Ty::Of(Head::Tuple, parts) = &ty else {
            return Ok(self.arithmetic(op, (value, ty), by.clone())?.0);
        };
        let parts = parts.iter().enumerate();
        let changed = parts
            .map(|(at, ty)| self.on_every_number(op, (value.clone().field(at), ty.clone()), by));
        Ok(Expr::Tuple(changed.collect::<Result<_>>()?))
    }
}
