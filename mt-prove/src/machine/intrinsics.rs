//! The primitives that the model is built on, among them the making of choices.

use super::forks::Forks;
use super::record::{Draw, Ending};
use super::state::{Flow, Run};
use super::value::Value;
use crate::ir::{Expr, Intrinsic};
use crate::terms::{Interval, Op, Term};
use crate::types::{Head, Int, Ty};
use crate::unknown::{Result, unknown, unsupported};

/// The most items of one array or vector.
const MAX_ITEMS: usize = 4096;

impl Run<'_> {
    pub fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Value], ty: &Ty) -> Flow {
        let terms = self.terms;
        let int = match self.ty(ty).head() {
            Some(Head::Int(int)) => Ok(int),
            _ => unsupported("this, for a type that is not an integer,"),
        };
        Ok(Value::Scalar(match (intrinsic, arguments) {
            (Intrinsic::Least, []) => terms.number(int?.interval().min),
            (Intrinsic::Greatest, []) => terms.number(int?.interval().max),
            (Intrinsic::Bits, []) => terms.number(int?.bits),
            (Intrinsic::Trusted, [value]) => terms.checked(value.scalar()?, &int?.interval()),
            (Intrinsic::Length, [items]) => items.items()?.0,
            (Intrinsic::Chosen, [first, last]) => {
                self.choose(first.scalar()?, last.scalar()?, int?)?
            }
            (Intrinsic::Same, [value]) => return Ok(value.clone()),
            (Intrinsic::Pushed, [items, item]) => return Ok(self.pushed(items, item)?),
            (Intrinsic::Permuted, [items]) => return Ok(self.reordered(items, Forks::permutation)?),
            (Intrinsic::Transposed, [items]) => {
                self.record.is_transposed = true;
                return Ok(self.reordered(items, Forks::transposition)?);
            }
            (Intrinsic::Truncated, [items, len]) => {
                return Ok(Value::Sequence { len: len.scalar()?, items: items.items()?.1.into() });
            }
            (Intrinsic::Repeated, [item, len]) => {
                let items = vec![item.clone(); self.most(len.scalar()?)?].into();
                return Ok(Value::Sequence { len: len.scalar()?, items });
            }
            (Intrinsic::Assume, _) if self.record.is_transposed => {
                return Ok(unsupported("`assume` after `permute()`")?);
            }
            (Intrinsic::Assume, [holds]) => {
                self.end_if(terms.not(holds.scalar()?), Ending::Skip, &None)?;
                return Ok(Value::unit());
            }
            _ => unreachable!("the model declares each intrinsic with its parameters"),
        }))
    }

    fn most(&self, len: Term) -> Result<usize> {
        match usize::try_from(&self.terms.interval(len).max) {
            Ok(most @ ..=MAX_ITEMS) => Ok(most),
            _ => unknown(format!("a sequence may have more than {MAX_ITEMS} items")),
        }
    }

    fn pushed(&self, items: &Value, item: &Value) -> Result<Value> {
        let (terms, (len, old)) = (self.terms, items.items()?);
        let count = self.most(len).unwrap_or(old.len()).min(old.len());
        let kept = old[..count]
            .iter()
            .enumerate()
            .map(|(at, old)| item.merge(terms, terms.is(len, at), old));
        let len = terms
            .checked(terms.binary(Op::Add, len, terms.number(1)), &Interval::new(1, count + 1));
        Ok(Value::Sequence { len, items: kept.chain([item.clone()]).collect() })
    }

    fn choose(&mut self, first: Term, last: Term, int: Int) -> Flow<Term> {
        let (terms, values) = (self.terms, int.interval());
        let min = values.nearest(&terms.interval(first).min);
        let max = values.nearest(&terms.interval(last).max).max(min.clone());
        let value = terms.variable(self.variables, Interval { min, max });
        self.variables += 1;
        self.draw(match int.bits == 128 && !int.is_signed {
            true => Draw::Wide(value, [first, last]),
            false => Draw::Integer(value),
        });
        self.end_if(terms.not(terms.between(value, first, last)), Ending::Skip, &None)?;
        Ok(value)
    }

    fn reordered(
        &mut self,
        items: &Value,
        order: fn(&mut Forks, usize) -> Vec<usize>,
    ) -> Result<Value> {
        let (len, items) = items.items()?;
        let Some(len) = self.terms.as_index(len) else {
            return unsupported("a permutation of a vector whose length depends on a branch");
        };
        let order = order(self.machine.forks, len);
        let permuted =
            Value::sequence(self.terms, order.iter().map(|&from| items[from].clone()).collect());
        self.record.has_permutation = true;
        self.draw(Draw::Permutation(order));
        Ok(permuted)
    }

    pub fn list(&mut self, [first, last]: &[Expr; 2], item: &Expr, is_array: bool) -> Flow {
        let (first, last) = (self.eval(first)?.scalar()?, self.eval(last)?.scalar()?);
        let Some((least, most)) = self.terms.as_number(first).zip(self.terms.as_number(last))
        else {
            return Ok(unsupported("a range of lengths that depends on the input")?);
        };
        if least > most {
            return self.end(Ending::Panic("an empty range of lengths"), &None);
        }
        let least = self.most(first)?;
        let bound = if is_array { least } else { self.machine.limits.length.max(least) };
        let longest = usize::try_from(&most).map_or(bound, |most| most.min(bound));
        if most > longest.into() {
            self.record.longest = Some(self.record.longest.map_or(longest, |it| it.min(longest)));
        }
        self.record.has_lengths |= most > least.into();

        let len = least + self.machine.forks.take(longest - least + 1);
        self.draw(Draw::List);
        let items = (0..len).map(|_| self.eval(item)).collect::<Flow<_>>()?;
        self.draw(Draw::Close);
        Ok(Value::sequence(self.terms, items))
    }
}
