//! The user's names for the terms of the input, and terms as text in those names.

use std::collections::{BTreeSet, HashMap};

use num_bigint::BigInt;

use super::shown::{Shown, Style};
use crate::ir::Role;
use crate::machine::{Draw, Value};
use crate::source::name_of;
use crate::terms::{Interval, Model, Node, Op, Term};
use crate::types::{Head, Ty};
use crate::unknown::Result;

/// A choice among more alternatives than this is shown as a number.
const MAX_ALTERNATIVES: usize = 64;

/// Binds more tightly than any operator.
const ATOM: u8 = 9;

pub(super) struct Names<'a, 't> {
    shown: Shown<'a, 't>,
    numbers: HashMap<Term, String>,
    /// By the variable that picks.
    pub picks: HashMap<Term, Pick>,
    /// The lengths that this run has given its vectors, as conditions.
    pub lengths: Vec<String>,
}

/// A value that one choice settles, such as a `bool` or the variant of an enum.
pub(super) struct Pick {
    pub name: String,
    /// For each value of the choice, a pattern for what it gives.
    pub patterns: Vec<(BigInt, String)>,
}

impl<'a, 't> Names<'a, 't> {
    pub fn new(shown: Shown<'a, 't>, model: &Model<'_>) -> Result<Self> {
        let (numbers, picks, lengths) = Default::default();
        let mut names = Self { shown, numbers, picks, lengths };
        for noted in &shown.record.notes {
            let (value, ty) = (&noted.value, &noted.ty);
            match &noted.role {
                Role::Source(own) if own.len() > 1 => {
                    for ((name, value), ty) in own.iter().zip(value.fields()?).zip(ty.arguments()) {
                        names.add(name, value, ty, Some(model))?;
                    }
                }
                Role::Source(own) => names.add(&own[0], value, ty, Some(model))?,
                Role::Given(name) => names.add(name, value, ty, Some(model))?,
                Role::FollowUp { .. } => {}
            }
        }
        let drawn = shown.record.draws.iter().filter_map(|(_, draw)| match draw {
            Draw::Integer(term) | Draw::Wide(term, _) => Some(*term),
            _ => None,
        });
        let is_open = |term: &Term| {
            !names.has(*term)
                && !names.picks.contains_key(term)
                && shown.terms.as_number(*term).is_none()
        };
        let unnamed: Vec<Term> = drawn.filter(is_open).collect();
        names.numbers.extend(unnamed.into_iter().zip((1..).map(|number| format!("draw_{number}"))));
        Ok(names)
    }

    /// `model` is there if the value is a part of the counterexample, and not of another variant.
    fn add(&mut self, name: &str, value: &Value, ty: &Ty, model: Option<&Model<'_>>) -> Result<()> {
        let shown = self.shown;
        self.add_pick(name, value, |model| shown.text(value, ty, model, Style::Code(&|_| None)))?;
        match (value, ty.head()) {
            (Value::Scalar(term), Some(Head::Int(_))) if shown.terms.as_number(*term).is_none() => {
                self.numbers.entry(*term).or_insert_with(|| name.to_owned());
            }
            (Value::Sequence { len, items }, head) => {
                let is_chosen = head == Some(Head::Vec) && shown.record.has_lengths;
                if let Some(model) = model.filter(|_| is_chosen) {
                    self.lengths.push(format!("{name}.len() == {}", model.value(*len)));
                }
                for ((index, item), ty) in
                    items.iter().enumerate().zip(ty.item().into_iter().cycle())
                {
                    self.add(&format!("{name}[{index}]"), item, ty, model)?;
                }
            }
            (Value::Tuple(parts), Some(Head::Tuple)) => {
                for (index, (part, ty)) in parts.iter().zip(ty.arguments()).enumerate() {
                    self.add(&format!("{name}.{index}"), part, ty, model)?;
                }
            }
            (Value::Tuple(_), Some(Head::Adt(_))) => self.add_fields(name, value, ty, 0, model)?,
            (Value::Enum { tag, variants }, _) => {
                self.add_pick(name, &Value::Scalar(*tag), |model| {
                    let index = model.index(*tag);
                    let has_fields = !shown.program.fields(ty, index)?.is_empty();
                    Ok(shown.variant_name(ty, index) + if has_fields { " { .. }" } else { "" })
                })?;
                for (&index, fields) in &**variants {
                    let model = model.filter(|model| model.index(*tag) == index);
                    self.add_fields(name, fields, ty, index, model)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_fields(
        &mut self,
        name: &str,
        fields: &Value,
        ty: &Ty,
        index: usize,
        model: Option<&Model<'_>>,
    ) -> Result<()> {
        let Some(Head::Adt(id)) = ty.head() else { return Ok(()) };
        let (adt, types) =
            (self.shown.program.krate.adt(id), self.shown.program.fields(ty, index)?);
        let variant = &adt.variants[index];
        for ((member, value), ty) in variant.fields.members().zip(fields.fields()?).zip(&types) {
            let member = match member {
                syn::Member::Named(name) => name_of(&name),
                syn::Member::Unnamed(position) => position.index.to_string(),
            };
            let name = match (adt.is_enum, adt.module.is_model(), variant.name.as_str()) {
                (false, ..) => format!("{name}.{member}"),
                (true, true, "Err") => format!("{name}.unwrap_err()"),
                (true, true, _) => format!("{name}.unwrap()"),
                (true, false, variant) => format!("{name}.{variant}.{member}"),
            };
            self.add(&name, value, ty, model)?;
        }
        Ok(())
    }

    fn add_pick(
        &mut self,
        name: &str,
        value: &Value,
        pattern: impl Fn(&Model<'_>) -> Result<String>,
    ) -> Result<()> {
        let (terms, leaves) = (self.shown.terms, leaves(value));
        let variables: BTreeSet<Term> = leaves.iter().flat_map(|&it| terms.variables(it)).collect();
        let Some(&variable) = variables.first().filter(|_| variables.len() == 1) else {
            return Ok(());
        };
        let values = terms.interval(variable);
        let count = usize::try_from(values.count()).unwrap_or(usize::MAX);
        if count <= MAX_ALTERNATIVES
            && !leaves.contains(&variable)
            && !self.picks.contains_key(&variable)
        {
            let patterns = (0..count).map(|offset| &values.min + offset).map(|choice| {
                Ok((choice.clone(), pattern(&Model::new(terms, [(variable, choice)]))?))
            });
            let pick = Pick { name: name.to_owned(), patterns: patterns.collect::<Result<_>>()? };
            self.picks.insert(variable, pick);
        }
        Ok(())
    }

    pub fn has(&self, term: Term) -> bool {
        self.numbers.contains_key(&term)
    }

    /// The named terms and the picks that `formula` is made of.
    pub fn inputs_of(&self, formula: Term) -> Vec<Term> {
        let parts = self.shown.terms.parts_down_to(formula, |term| self.has(term));
        parts.into_iter().filter(|term| self.has(*term) || self.picks.contains_key(term)).collect()
    }

    /// A term without branches, in parentheses unless it binds at least so tightly.
    pub fn text(&self, term: Term, least: u8) -> String {
        let interval = self.shown.terms.interval(term);
        let (text, binding) = match self.shown.terms.node(term) {
            _ if self.has(term) => (self.numbers[&term].clone(), ATOM),
            Node::Variable(_) => (format!("choice_of({})", self.picks[&term].name), ATOM),
            Node::Checked(inner) => return self.text(inner, least),
            // A `<` after a type would open its arguments.
            Node::Wrap(inner) => {
                (format!("{} as {}", self.text(inner, ATOM), type_name(&interval)), 0)
            }
            Node::Binary(Op::Sub, zero, inner) if self.shown.terms.as_index(zero) == Some(0) => {
                (format!("-{}", self.text(inner, ATOM)), ATOM - 1)
            }
            Node::Binary(Op::Add, a, b)
                if self.shown.terms.as_number(b).is_some_and(|b| b < BigInt::ZERO) =>
            {
                let (terms, (_, binding)) = (self.shown.terms, operator(Op::Sub));
                (format!("{} - {}", self.text(a, binding), -&terms.interval(b).min), binding)
            }
            Node::Binary(op, a, b) => {
                let (symbol, binding) = operator(op);
                (
                    format!("{} {symbol} {}", self.text(a, binding), self.text(b, binding + 1)),
                    binding,
                )
            }
            _ => (number_name(&interval.min), ATOM),
        };
        if binding < least { format!("({text})") } else { text }
    }
}

fn leaves(value: &Value) -> Vec<Term> {
    let (own, parts): (_, Vec<&Value>) = match value {
        Value::Scalar(term) => (Some(*term), Vec::new()),
        Value::Tuple(parts) => (None, parts.iter().collect()),
        Value::Enum { tag, variants } => (Some(*tag), variants.values().collect()),
        Value::Sequence { len, items } => (Some(*len), items.iter().collect()),
        _ => (None, Vec::new()),
    };
    own.into_iter().chain(parts.into_iter().flat_map(leaves)).collect()
}

fn operator(op: Op) -> (&'static str, u8) {
    match op {
        Op::Or => ("|", 1),
        Op::Xor => ("^", 2),
        Op::And => ("&", 3),
        Op::Shl => ("<<", 4),
        Op::Shr => (">>", 4),
        Op::Add => ("+", 5),
        Op::Sub => ("-", 5),
        Op::Mul => ("*", 6),
        Op::Div => ("/", 6),
        Op::Rem => ("%", 6),
    }
}

fn type_name(values: &Interval) -> String {
    format!("{}{}", if values.is_signed() { 'i' } else { 'u' }, values.bits())
}

/// The ends of the wider types are better known by name.
fn number_name(number: &BigInt) -> String {
    let types = [32, 64, 128]
        .into_iter()
        .flat_map(|bits| [true, false].map(|it| Interval::of_bits(bits, it)));
    let mut ends = types.filter_map(|values| match number {
        _ if *number == values.max => Some(format!("{}::MAX", type_name(&values))),
        _ if *number == values.min && values.is_signed() => {
            Some(format!("{}::MIN", type_name(&values)))
        }
        _ => None,
    });
    ends.next().unwrap_or_else(|| number.to_string())
}
