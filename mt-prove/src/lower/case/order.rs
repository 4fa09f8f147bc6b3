//! The steps of one case, from drawing the source to the last call.

use mt_syntax::code::{Code, Marker};
use mt_syntax::keys::{Form, Given, Keys};
use mt_syntax::model::Test;
use mt_syntax::order::{Order, Preparation};
use mt_syntax::signature::{Access, Supply};
use quote::ToTokens;

use super::code::tuple_or_only;
use crate::ir::{Expr, Pattern, Role, Step};
use crate::lower::context::{ExitKind, Lowering, Requirement, Typed, quoted};
use crate::lower::instance::Instance;
use crate::source::name_of;
use crate::syntax::{name_and_type, parsed};
use crate::types::{Head, Ty};
use crate::unknown::{Result, unsupported};
use crate::words::is_among;

/// A case, as far as it has been lowered.
pub(super) struct Case<'a, 'l> {
    pub lowering: &'a mut Lowering<'l>,
    pub keys: &'a Keys,
    pub steps: Vec<Expr>,
    pub sources: Vec<Typed>,
    pub follow_ups: Vec<Typed>,
    /// Of the sources, and then of the follow-ups.
    pub outputs: Vec<Typed>,
    test: &'a Test<'a>,
    subject: &'a Instance,
    input: Ty,
}

impl Lowering<'_> {
    pub(super) fn case(&mut self, subject: &Instance, test: &Test<'_>) -> Result<Expr> {
        let (parameters, _) = self.signature(subject)?;
        let owned = test.call.parameters.iter().zip(parameters).map(|(parameter, ty)| {
            let Supply::Input(argument) = &parameter.supply else {
                return unsupported("a fixture");
            };
            let lent = if parameter.access == Access::Value { &ty } else { &ty.arguments()[0] };
            match (lent.head(), lent.item()) {
                (Some(Head::Slice), Some(item)) if argument.lender.is_none() => {
                    Ok((Expr::unit(), Head::Vec.of([item.clone()])))
                }
                (head, _) if head == Some(Head::Str) || argument.lender.is_some() => {
                    unsupported(format!("an input of type {}", quoted(&argument.syntax)))
                }
                _ => Ok((Expr::unit(), lent.clone())),
            }
        });
        let (_, input) = tuple_or_only(owned.collect::<Result<_>>()?);
        self.require(&input, Requirement::CLONE);
        self.returning(&Head::Bool.ty(), |lowering| {
            let (steps, sources, follow_ups, outputs) = Default::default();
            let keys = &test.keys;
            Case { lowering, keys, steps, sources, follow_ups, outputs, test, subject, input }
                .lower()
        })
    }
}

impl Case<'_, '_> {
    fn lower(mut self) -> Result<Expr> {
        let keys = self.keys;
        self.source("")?;
        if let Form::Combine(_) = keys.form() {
            self.source("_2")?;
        }

        let function = &self.lowering.krate.function(self.subject.id).signature.ident;
        let Order { before, after, waits } = Order::of(keys, function);
        before.into_iter().try_for_each(|step| self.prepare(step))?;
        if waits {
            self.call(self.sources[0].clone())?;
        } else {
            let derivation = self.block(Self::derive)?;
            let call = self.block(|case| case.call(case.sources[0].clone()))?;
            self.steps.push(Expr::DeriveThenCall([derivation, call].into()));
        }
        after.into_iter().try_for_each(|step| self.prepare(step))?;
        if waits {
            self.derive()?;
        }
        let inputs = [&self.sources[1..], &self.follow_ups].concat();
        inputs.into_iter().try_for_each(|input| self.call(input))?;

        let verdict = self.verdict()?;
        self.steps.push(verdict);
        Ok(Expr::Block(self.steps))
    }

    /// The steps that `lower` adds, taken out as one expression.
    fn block(&mut self, lower: impl FnOnce(&mut Self) -> Result<()>) -> Result<Expr> {
        let first = self.steps.len();
        lower(self)?;
        Ok(Expr::Block(self.steps.split_off(first)))
    }

    /// Adds a step, and returns the way to read its value.
    pub fn step(&mut self, step: Step, (value, ty): Typed) -> Typed {
        (self.lowering.keep(&mut self.steps, value.in_step(step)), ty)
    }

    fn noted(&mut self, step: Step, role: Role, (value, ty): Typed) -> Typed {
        self.step(step, (Expr::Note(role, ty.clone(), value.into()), ty))
    }

    fn source(&mut self, suffix: &str) -> Result<()> {
        let value = match &self.keys.input {
            Some(generator) => self.lowering.draw(&parsed(generator)?, &self.input)?,
            None => Expr::Generate(self.input.clone(), self.lowering.at.clone()).grouped(),
        };
        let inputs = &self.lowering.krate.function(self.subject.id).signature.inputs;
        let names = inputs.iter().enumerate().map(|(index, input)| {
            let name = name_and_type(input)?.0.map(|name| name_of(&name));
            Ok(name.unwrap_or_else(|| format!("argument_{}", index + 1)) + suffix)
        });
        let role = Role::Source(names.collect::<Result<_>>()?);
        let source = self.noted(Step::Key("input"), role, (value, self.input.clone()));
        self.sources.push(source);
        Ok(())
    }

    fn prepare(&mut self, step: Preparation<'_>) -> Result<()> {
        match step {
            Preparation::Given(given) => self.given(given),
            Preparation::Assume(assume) => self.assume(assume),
        }
    }

    fn assume(&mut self, assume: &Code) -> Result<()> {
        for source in self.sources.clone() {
            let holds = self.lowering.code(assume, source, &|_| None, &Head::Bool.ty())?;
            let assumed = self.lowering.call_model("assume", vec![(holds, Head::Bool.ty())])?;
            self.step(Step::Key("assume"), assumed);
        }
        Ok(())
    }

    fn given(&mut self, Given { name, ty, generator }: &Given) -> Result<()> {
        let (source, output) = (self.sources[0].clone(), self.output_for(generator));
        let lowering = &mut *self.lowering;
        let ty = match ty {
            Some(ty) => lowering.written(ty)?,
            None => lowering.types.fresh(),
        };
        let value = match generator {
            Code::Closure(closure) => {
                lowering.with_parameters(closure, source, &|_| output.clone(), |it| {
                    it.draw(&parsed(&closure.body)?, &ty)
                })?
            }
            Code::Path(generator) | Code::Value(generator) => {
                lowering.draw(&parsed(generator)?, &ty)?
            }
        };
        lowering.require(&ty, Requirement::CLONE);
        let (value, ty) = self.noted(Step::Key("given"), Role::Given(name_of(name)), (value, ty));
        self.steps.push(value.store(self.lowering.declare(&name_of(name), ty)));
        Ok(())
    }

    /// A clone of the source's output, if the code asks for it.
    fn output_for(&mut self, code: &Code) -> Option<Typed> {
        let output = self.outputs.first().filter(|_| code.wants(Marker::Output))?;
        self.lowering.require(&output.1, Requirement::CLONE);
        Some(output.clone())
    }

    fn derive(&mut self) -> Result<()> {
        for code in self.keys.derivations() {
            let (sources, output) = (tuple_or_only(self.sources.clone()), self.output_for(code));
            let (value, is_identity) = match code {
                Code::Value(value) if self.swaps_suffice(value)? => {
                    (self.lowering.rearranged("transposed", sources)?.grouped(), false)
                }
                Code::Value(value) => {
                    match self.lowering.transform(&parsed(value)?, sources.clone())? {
                        Some(follow_up) => (follow_up, false),
                        None => (sources.0, true),
                    }
                }
                _ => {
                    let value =
                        self.lowering.code(code, sources, &|_| output.clone(), &self.input)?;
                    (if let Code::Closure(_) = code { value.grouped() } else { value }, false)
                }
            };
            let role =
                Role::FollowUp { always_counts: is_identity || self.keys.follow_up.is_some() };
            let step = Step::Transform(self.subject.id);
            let follow_up = self.noted(step, role, (value, self.input.clone()));
            self.follow_ups.push(follow_up);
        }
        Ok(())
    }

    /// Every order is a chain of swaps of neighbours. If each step of a chain stays in the domain and
    /// keeps the output equal, so does the whole, and n - 1 follow-ups stand for n! of them.
    fn swaps_suffice(&self, transform: &dyn ToTokens) -> Result<bool> {
        let is = |expr: &dyn ToTokens, names: &str| -> Result<bool> {
            Ok(self
                .lowering
                .library_call(&parsed(expr)?)?
                .is_some_and(|(name, _)| is_among(&name, names)))
        };
        let keys = self.keys;
        let is_equality = match &keys.relation {
            None => true,
            Some(Code::Value(relation)) => is(relation, "equal")?,
            Some(_) => false,
        };
        let spoils = ["assume", "expect", "follow_up", "given", "skip_errors"];
        Ok(is(transform, "permute")?
            && is_equality
            && keys.input.as_ref().map_or(Ok(true), |input| is(input, "any vecs"))?
            && keys.derivations().count() == 1
            && spoils.iter().all(|key| keys.key(key).is_none()))
    }

    fn call(&mut self, input: Typed) -> Result<()> {
        let (position, call) = (self.outputs.len(), &self.test.call);
        let is_follow_up = position >= self.sources.len();
        let (mut arguments, mut mutated) = (Vec::new(), Vec::new());
        let parts = self.lowering.spread(input, call.parameters.len())?;
        for (parameter, (value, ty)) in call.parameters.iter().zip(parts) {
            arguments.push(match parameter.access {
                Access::Value => (value, ty),
                Access::Shared => (value, Head::Shared.of([ty])),
                Access::Mutable => {
                    let copy = self.lowering.keep(&mut self.steps, value);
                    mutated.push((copy.clone(), ty.clone()));
                    (Expr::Borrow(copy.into()), Head::Mutable.of([ty]))
                }
            });
        }
        let other = self.keys.follow_up.as_ref().filter(|_| is_follow_up);
        let mut output = match &other.map(|other| parsed(other)).transpose()? {
            Some(syn::Expr::Path(other)) => self.lowering.at(other, |it| {
                let other = it.item(other)?;
                let (parameters, result) = it.callable(&other)?;
                let passed = arguments.into_iter().zip(&parameters).map(|(a, ty)| it.coerce(a, ty));
                let passed = passed.collect::<Result<_>>()?;
                Ok((it.apply(other, passed), result))
            })?,
            Some(other) => return unsupported(quoted(other)),
            None => self.lowering.call_with(self.subject, arguments)?,
        };
        output = self.step(Step::Function(position), output);
        if call.outputs_arguments && !mutated.is_empty() {
            output = tuple_or_only(mutated);
        }
        if self.keys.key("skip_errors").is_some() {
            output = self.opened(output, is_follow_up)?;
        }
        if let Some(observe) = &self.keys.observe {
            let ty = self.lowering.types.fresh();
            let observed = self.lowering.code(observe, output, &|_| None, &ty)?;
            output = self.step(Step::Key("observe"), (observed, ty));
        }
        self.outputs.push(output);
        Ok(())
    }

    /// The value in an `Ok` or a `Some`. Without one a source is skipped, and a follow-up fails.
    fn opened(&mut self, (output, ty): Typed, is_follow_up: bool) -> Result<Typed> {
        let (lowering, no) = (&mut *self.lowering, (Expr::Truth(false), Head::Bool.ty()));
        let (success, inner) = (lowering.success(&ty)?, lowering.slot());
        let otherwise = match is_follow_up {
            true => Expr::Exit(lowering.find_exit(ExitKind::Return, None)?.label, no.0.into()),
            false => lowering.call_model("assume", vec![no])?.0,
        };
        let succeeds = output.matches(Pattern::wrapping(success, Pattern::bind(inner)));
        self.steps.push(Expr::branch(succeeds, Expr::unit(), otherwise));
        Ok((Expr::Local(inner), lowering.types.shallow(&ty).arguments()[0].clone()))
    }
}
