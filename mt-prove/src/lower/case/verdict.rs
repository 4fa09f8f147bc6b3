//! Judges the outputs of a case.

use mt_syntax::code::Code;
use mt_syntax::pattern::Parameter;

use super::code::{Marked, tuple_or_only};
use super::order::Case;
use crate::ir::{Comparison, Expr, Pattern, Step};
use crate::lower::context::{Lowering, Requirement, Typed, quoted};
use crate::lower::control::OK;
use crate::syntax::parsed;
use crate::types::Head;
use crate::unknown::{Result, unsupported};

impl Case<'_, '_> {
    pub fn verdict(&mut self) -> Result<Expr> {
        let (sources, follow_ups) = self.outputs.split_at(self.sources.len());
        let (sources, follow_ups) = (sources.to_vec(), follow_ups.to_vec());
        let inputs = [&self.sources[..], &self.follow_ups].concat();
        let all_inputs = |_: &Parameter| Some(tuple_or_only(inputs.clone()));
        let Some(expect) = &self.keys.expect else {
            return self.judge(&sources, &follow_ups, &all_inputs);
        };
        if follow_ups.len() > 1 {
            self.lowering.require(&sources[0].1, Requirement::CLONE);
        }
        let mut verdict = Expr::Truth(true);
        for (index, actual) in follow_ups.into_iter().enumerate() {
            // A closure about one follow-up gets that one, unless its pattern asks for all.
            let own = [&self.sources[..], &self.follow_ups[index..=index]].concat();
            let own_inputs = |parameter: &Parameter| match parameter.tuple_len() {
                Some(len) if len == inputs.len() => all_inputs(parameter),
                _ => Some(tuple_or_only(own.clone())),
            };
            let (code, ty) =
                (&expect.items[index.min(expect.items.len() - 1)], self.lowering.types.fresh());
            let expected =
                self.lowering.code(code, tuple_or_only(sources.clone()), &own_inputs, &ty)?;
            let expected = self.step(Step::Key("expect"), (expected, ty));
            verdict = verdict.and(self.judge(&[expected], &[actual], &own_inputs)?);
        }
        Ok(verdict)
    }

    fn judge(
        &mut self,
        sources: &[Typed],
        follow_ups: &[Typed],
        inputs: Marked<'_>,
    ) -> Result<Expr> {
        let lowering = &mut *self.lowering;
        let library = match &self.keys.relation {
            None => None,
            Some(Code::Value(relation)) => Some(relation),
            Some(own) => {
                let (outputs, ty) =
                    (tuple_or_only([sources, follow_ups].concat()), lowering.types.fresh());
                let answer = lowering.code(own, outputs, inputs, &ty)?;
                let holds = lowering.at(own, |it| it.judgement((answer, ty)))?;
                return Ok(self.step(Step::Relation, (holds, Head::Bool.ty())).0);
            }
        };
        let mut holds = Expr::Truth(true);
        for (source, follow_up) in
            sources.iter().flat_map(|it| follow_ups.iter().map(move |f| (it, f)))
        {
            lowering.unify(&source.1, &follow_up.1)?;
            let (source, follow_up) = (source.clone(), follow_up.clone());
            holds = holds.and(match library {
                Some(relation) => {
                    lowering.at(relation, |it| it.relate(&parsed(relation)?, source, follow_up))?
                }
                None => lowering.compare(Comparison::Equal, follow_up, source)?,
            });
        }
        Ok(self.step(Step::Relation, (holds, Head::Bool.ty())).0)
    }
}

impl Lowering<'_> {
    /// Whether the answer of the user's own relation says that it holds.
    fn judgement(&mut self, (answer, ty): Typed) -> Result<Expr> {
        if self.types.head(&ty) == Some(Head::Bool) {
            Ok(answer)
        } else if self.is_model_type(&ty, &["Result"]) {
            Ok(answer.matches(Pattern::Fields(Some(OK), Vec::new())))
        } else {
            self.open(&ty, Head::Tuple, 0)?;
            Ok(Expr::Block(vec![answer, Expr::Truth(true)]))
        }
    }

    fn relate(&mut self, relation: &syn::Expr, source: Typed, follow_up: Typed) -> Result<Expr> {
        let name = self.library_call(relation)?.map(|(name, _)| name).unwrap_or_default();
        let comparison = match name.as_str() {
            "equal" => Comparison::Equal,
            "not_equal" => Comparison::NotEqual,
            "at_least" => Comparison::AtLeast,
            "at_most" => Comparison::AtMost,
            "greater" => Comparison::Greater,
            "less" => Comparison::Less,
            "disjoint" | "same_elements" | "subset" | "superset" => {
                let lent = [source, follow_up].map(|(value, ty)| (value, Head::Shared.of([ty])));
                return Ok(self.call_model(&name, lent.into())?.0);
            }
            _ => return unsupported(format!("the relation {}", quoted(relation))),
        };
        self.compare(comparison, follow_up, source)
    }
}
