//! Dispatches on the kind of an expression.

use std::rc::Rc;

use super::record::{Draw, Ending, Noted};
use super::state::{Flow, Run, Stop};
use super::value::{Closure, Value, lost};
use crate::ir::Expr;
use crate::unknown::unsupported;

impl Run<'_> {
    pub fn eval(&mut self, expr: &Expr) -> Flow {
        let terms = self.terms;
        Ok(match expr {
            Expr::Integer(value, ty) => Value::Scalar(self.cast(terms.number(value.clone()), ty)),
            Expr::Truth(truth) => Value::Scalar(terms.truth(*truth)),
            Expr::Text(text) => self.text(text),
            Expr::Tuple(fields) => Value::Tuple(self.eval_all(fields)?.into()),
            Expr::Sequence(items) => Value::sequence(terms, self.eval_all(items)?),
            Expr::Variant(index, fields) => {
                let variants =
                    Rc::new([(*index, Value::Tuple(self.eval_all(fields)?.into()))].into());
                Value::Enum { tag: terms.number(*index), variants }
            }

            Expr::Local(slot) => self.state.memory[self.frame().base + slot].clone(),
            Expr::Field(..) | Expr::Index(..) | Expr::Window { .. } | Expr::Deref(_) => {
                self.read(expr)?
            }
            Expr::Borrow(place) => Value::Reference(self.place(place)?),
            Expr::Assign { place, value } => self.assign(place, value)?,

            Expr::Arithmetic(op, operands, ty, at) => {
                let (a, b) =
                    (self.eval(&operands[0])?.scalar()?, self.eval(&operands[1])?.scalar()?);
                Value::Scalar(self.arithmetic(*op, a, b, ty, at)?)
            }
            Expr::Compare(how, operands) => {
                let (a, b) = (self.eval(&operands[0])?, self.eval(&operands[1])?);
                Value::Scalar(a.compare(terms, *how, &b)?)
            }
            Expr::Not(operand, ty) => {
                let operand = self.eval(operand)?.scalar()?;
                Value::Scalar(self.complement(operand, ty))
            }
            Expr::Cast(operand, ty) => {
                let operand = self.eval(operand)?.scalar()?;
                Value::Scalar(self.cast(operand, ty))
            }

            Expr::Block(steps) => steps.iter().try_fold(Value::Unset, |_, step| self.eval(step))?,
            Expr::Matches(value, pattern) => {
                let value = self.eval(value)?;
                Value::Scalar(self.matches(&value, pattern)?)
            }
            Expr::If(parts, branch) => self.branch(parts, branch.as_ref())?,
            Expr::Labeled(label, body) => self.labeled(*label, body)?,
            Expr::Exit(label, value) => return self.exit(*label, value),
            Expr::Loop { count, body, at } => {
                self.at(at, |run| run.repeat(count.as_ref(), body))?
            }
            Expr::Panic { is_deliberate: true, at } => return self.end(Ending::Assertion, at),
            Expr::Panic { at, .. } => return self.end(Ending::Panic("a panic"), at),
            Expr::Unreachable => return Err(Stop::Dead),

            Expr::Call { function, generics, arguments, at } => {
                let arguments = self.eval_all(arguments)?;
                self.at(at, |run| run.call(*function, generics, arguments))?
            }
            Expr::Closure(code) => {
                let (body, code) = (Rc::clone(&self.frame().body), Rc::clone(code));
                let frame = self.state.memory[self.frame().base..].to_vec();
                Value::Closure(Closure { body, code, frame }.into())
            }
            Expr::Apply(closure, arguments) => {
                let Value::Closure(closure) = self.eval(closure)? else { return Ok(lost()?) };
                let ((slots, code), mut frame) = (&*closure.code, closure.frame.clone());
                slots
                    .iter()
                    .zip(self.eval_all(arguments)?)
                    .for_each(|(&slot, it)| frame[slot] = it);
                self.in_frame(&closure.body, frame, code)?
            }
            Expr::Intrinsic(intrinsic, arguments, ty) => {
                let arguments = self.eval_all(arguments)?;
                self.intrinsic(*intrinsic, &arguments, ty)?
            }

            Expr::Step(step, body) => {
                self.step = *step;
                self.eval(body)?
            }
            Expr::DeriveThenCall(parts) => self.derive_then_call(parts)?,
            Expr::Note(role, ty, value) => {
                let (value, ty) = (self.eval(value)?, self.ty(ty));
                self.record.notes.push(Noted { role: role.clone(), value: value.clone(), ty });
                value
            }
            Expr::Group(body) => {
                self.draw(Draw::Group);
                let value = self.eval(body)?;
                self.draw(Draw::Close);
                value
            }
            Expr::List { lengths, item, is_array } => self.list(lengths, item, *is_array)?,
            Expr::Generate(ty, at) => self.at(at, |run| {
                let body = run.machine.program.generator(&run.ty(ty))?;
                if run.depth_of(&body) > 0 {
                    return Ok(unsupported("`any()` for a recursive type")?);
                }
                run.in_frame(&body, Vec::new(), &body.expr)
            })?,
        })
    }

    fn eval_all(&mut self, exprs: &[Expr]) -> Flow<Vec<Value>> {
        exprs.iter().map(|expr| self.eval(expr)).collect()
    }

    /// Strings can only be told apart, so a number will do for each.
    fn text(&mut self, text: &String) -> Value {
        let texts = &mut self.record.texts;
        let number = texts.iter().position(|known| known == text).unwrap_or_else(|| {
            texts.push(text.clone());
            texts.len() - 1
        });
        Value::Scalar(self.terms.number(number))
    }
}
