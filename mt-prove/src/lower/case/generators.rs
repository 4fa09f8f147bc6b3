//! The library's generators, which describe the domain of a proof.

use syn::{Expr as Syntax, ExprMethodCall, ExprRange, MetaList, PathArguments, RangeLimits};

use super::code::rng;
use crate::ir::{Comparison, Expr, Intrinsic};
use crate::lower::context::{Lowering, Requirement, Typed, number, quoted};
use crate::syntax::bare_expr;
use crate::terms::Op;
use crate::types::{Head, Ty};
use crate::unknown::{Result, Unknown, unknown, unsupported};

impl Lowering<'_> {
    /// `rng.draw(generator)`, for values of type `ty`.
    pub(in crate::lower) fn draw(&mut self, generator: &Syntax, ty: &Ty) -> Result<Expr> {
        self.inert([generator])?;
        Ok(self.generator(generator, ty)?.grouped())
    }

    fn generator(&mut self, generator: &Syntax, ty: &Ty) -> Result<Expr> {
        self.at(generator, |this| match bare_expr(generator) {
            Syntax::Tuple(tuple) => {
                let types = this.open(ty, Head::Tuple, tuple.elems.len())?;
                let parts = tuple.elems.iter().zip(&types).map(|(part, ty)| this.draw(part, ty));
                Ok(Expr::Tuple(parts.collect::<Result<_>>()?))
            }
            Syntax::Reference(reference) => this.generator(&reference.expr, ty),
            Syntax::MethodCall(call) => this.combinator(call, ty),
            other => match (other, this.library_call(other)?) {
                (Syntax::Call(call), Some((name, arguments))) => {
                    this.pin_value(&call.func, ty)?;
                    this.named_generator(&name, &arguments, ty)
                }
                _ => {
                    let ends = this.ends(other, ty)?;
                    this.within(ends, ty)
                }
            },
        })
    }

    /// Takes in the `u8` of `any::<u8>()`.
    fn pin_value(&mut self, function: &Syntax, ty: &Ty) -> Result<()> {
        let Syntax::Path(path) = bare_expr(function) else { return Ok(()) };
        let written = path.path.segments.last().map_or(&PathArguments::None, |it| &it.arguments);
        let written = self.generic_arguments(&self.scope.clone(), written)?;
        written.iter().try_for_each(|written| self.unify(ty, written))
    }

    fn named_generator(&mut self, name: &str, arguments: &[&Syntax], ty: &Ty) -> Result<Expr> {
        match (name, arguments) {
            ("any", []) => Ok(Expr::Generate(ty.clone(), self.at.clone())),
            ("range", [range]) => self.generator(range, ty),
            ("just", [value]) => {
                self.require(ty, Requirement::CLONE);
                self.check(value, ty)
            }
            ("one_of", [values]) => {
                let (values, list) = self.infer(values)?;
                let (value, own) =
                    self.call_model("one_of", vec![(values, Head::Shared.of([list]))])?;
                self.unify(&own, ty).map(|()| value)
            }
            ("vecs", [items, lengths]) => {
                let item = self.open(ty, Head::Vec, 1)?;
                let item = self.draw(items, &item[0])?.into();
                Ok(Expr::List {
                    lengths: self.ends(lengths, &self.usize())?.into(),
                    item,
                    is_array: false,
                })
            }
            ("from_fn", [closure]) => self.through(closure, rng(), ty),
            _ => unsupported(format!("the generator `{name}`")),
        }
    }

    fn combinator(&mut self, call: &ExprMethodCall, ty: &Ty) -> Result<Expr> {
        let name = call.method.to_string();
        if !self.scope.module.is_model() {
            self.krate.rule_out_own_traits(&name)?;
        }
        match (name.as_str(), call.args.first().filter(|_| call.turbofish.is_none())) {
            ("map", Some(change)) => {
                let inner = self.types.fresh();
                let value = self.generator(&call.receiver, &inner)?;
                self.through(change, (value, inner), ty)
            }
            ("filter", Some(keep)) => {
                let (value, bool, mut steps) =
                    (self.draw(&call.receiver, ty)?, Head::Bool.ty(), Vec::new());
                let value = self.keep(&mut steps, value);
                let keeps =
                    self.through(keep, (value.clone(), Head::Shared.of([ty.clone()])), &bool)?;
                steps.extend([self.call_model("assume", vec![(keeps, bool)])?.0, value]);
                Ok(Expr::Block(steps))
            }
            _ => unsupported(format!("`{name}` on a generator")),
        }
    }

    /// `function(value)`.
    fn through(&mut self, function: &Syntax, (value, ty): Typed, result: &Ty) -> Result<Expr> {
        let function = self.check(function, &Head::Function.of([ty, result.clone()]))?;
        Ok(Expr::Apply(function.into(), vec![value]))
    }

    /// The first and the last integer of a range, or of a lone length.
    fn ends(&mut self, range: &Syntax, ty: &Ty) -> Result<[Expr; 2]> {
        let integer = self.types.integer();
        let refusal = || Unknown::new(format!("the generator {} is not supported", quoted(range)));
        let Syntax::Range(ExprRange { start, limits, end, .. }) = bare_expr(range) else {
            let (value, own) = self.infer(range)?;
            if self.types.is_integer(&own) {
                return self.unify(&own, ty).map(|()| [value.clone(), value]);
            }
            let item = self.types.shallow(&own).arguments().first().cloned();
            let ends = self.call_private((value, own), "ends")?.zip(item);
            let ((ends, _), item) = ends.ok_or_else(refusal)?;
            return self.unify(&item, ty).map(|()| [ends.clone().field(0), ends.field(1)]);
        };
        let mut bound = |written: &Option<Box<Syntax>>, default| match written {
            Some(written) => self.check(written, ty),
            None => Ok(Expr::Intrinsic(default, Vec::new(), ty.clone())),
        };
        let (first, mut last) = (bound(start, Intrinsic::Least)?, bound(end, Intrinsic::Greatest)?);
        if end.is_some() && matches!(limits, RangeLimits::HalfOpen(_)) {
            last = Expr::Arithmetic(Op::Sub, [last, number(1)].into(), Head::Unbounded.ty(), None);
        }
        self.unify(ty, &integer).map(|()| [first, last])
    }

    fn within(&mut self, ends: [Expr; 2], ty: &Ty) -> Result<Expr> {
        let pair = Head::Tuple.of([Head::Unbounded.ty(), Head::Unbounded.ty()]);
        let (value, own) = self.call_model("within", vec![(Expr::Tuple(ends.into()), pair)])?;
        self.unify(&own, ty).map(|()| value)
    }

    /// What `Generate::generate` does.
    pub(in crate::lower) fn default_generator(&mut self, ty: &Ty) -> Result<Expr> {
        let any = |ty: &Ty| Expr::Generate(ty.clone(), None).grouped();
        let list = |item: &Ty, first: usize, last: usize, is_array| {
            let lengths = [number(first), number(last)].into();
            Ok(Expr::List { lengths, item: any(item).into(), is_array })
        };
        match (ty.head(), ty.arguments()) {
            (Some(Head::Int(int)), _) => {
                let interval = int.interval();
                self.within([number(interval.min), number(interval.max)], ty)
            }
            (Some(Head::Bool), _) => self.pick(vec![Expr::Truth(false), Expr::Truth(true)]),
            (Some(Head::Tuple), parts) => Ok(Expr::Tuple(parts.iter().map(any).collect())),
            (Some(Head::Vec), [item]) => list(item, 0, usize::MAX, false),
            (Some(Head::Array), [item, Ty::Of(Head::Length(len), _)]) => {
                list(item, *len, *len, true)
            }
            (Some(Head::Adt(_)), _) => self.derived_generator(ty),
            _ => unsupported("`any()` for this type"),
        }
    }

    fn derived_generator(&mut self, ty: &Ty) -> Result<Expr> {
        let (adt, scope) = self.definition(ty)?;
        let is_derived =
            matches!(ty.head(), Some(Head::Adt(id)) if self.krate.derives(id, "Generate")?);
        if !is_derived && !self.is_model_type(ty, &["Option", "Result"]) {
            return unknown(format!("`Generate` of `{}` is not derived", adt.name));
        }
        self.scope = scope;
        let mut variants = Vec::new();
        for (index, variant) in adt.variants.iter().enumerate().filter(|it| !it.1.is_skipped) {
            let types = self.field_types(ty, index)?;
            let fields = variant.fields.iter().zip(&variant.generators).zip(&types);
            let fields = fields.map(|((field, helper), ty)| match helper {
                Some(helper) => match helper.require_list().and_then(MetaList::parse_args) {
                    Ok(generator) => self.draw(&generator, ty),
                    Err(_) => unsupported(quoted(helper)),
                },
                None => Ok(Expr::Generate(ty.clone(), self.locate(&field.ty)).grouped()),
            });
            let fields = fields.collect::<Result<_>>()?;
            variants.push(self.construct(ty, index, fields));
        }
        // The first choice stands for the first of the variants that nest the fewest derived types.
        let depths = self.depths(ty)?;
        let simplest = (0..depths.len()).min_by_key(|&index| depths[index]).unwrap_or(0);
        variants[..=simplest].rotate_right(1);
        self.pick(variants)
    }

    /// For each variant, how many derived types its simplest value nests.
    fn depths(&mut self, ty: &Ty) -> Result<Vec<usize>> {
        let mut depths = Vec::new();
        for (index, variant) in self.definition(ty)?.0.variants.iter().enumerate() {
            if variant.is_skipped {
                continue;
            }
            let mut deepest = 0;
            for (helper, ty) in variant.generators.iter().zip(self.known_fields(ty, index)?) {
                if helper.is_none() {
                    deepest = deepest.max(self.depth(&ty)?);
                }
            }
            depths.push(deepest);
        }
        Ok(depths)
    }

    fn depth(&mut self, ty: &Ty) -> Result<usize> {
        match (ty.head(), ty.arguments()) {
            (Some(Head::Array), [_, Ty::Of(Head::Length(0), _)]) => Ok(0),
            (Some(Head::Array | Head::Tuple), parts) => {
                parts.iter().try_fold(0, |deepest, part| Ok(deepest.max(self.depth(part)?)))
            }
            (Some(Head::Adt(id)), _) => {
                let is_derived = !self.krate.adt(id).module.is_model();
                Ok(self.depths(ty)?.into_iter().min().unwrap_or(0) + usize::from(is_derived))
            }
            _ => Ok(0),
        }
    }

    /// One of the alternatives. A lone one takes no choice.
    fn pick(&mut self, mut alternatives: Vec<Expr>) -> Result<Expr> {
        let Some(last) = alternatives.pop() else { return unknown("this type has no values") };
        if alternatives.is_empty() {
            return Ok(last);
        }
        let choice = self.within([number(0), number(alternatives.len())], &self.usize())?;
        let mut steps = Vec::new();
        let choice = self.keep(&mut steps, choice);
        steps.push(alternatives.into_iter().enumerate().rfold(last, |others, (index, own)| {
            Expr::branch(
                Expr::compare(Comparison::Equal, choice.clone(), number(index)),
                own,
                others,
            )
        }));
        Ok(Expr::Block(steps))
    }
}
