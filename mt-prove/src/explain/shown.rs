//! Writes symbolic values as text.

use super::choices::choices;
use crate::answer::Case;
use crate::ir::Role;
use crate::lower::Program;
use crate::machine::{Record, Value};
use crate::source::name_of;
use crate::terms::{Model, Term, Terms};
use crate::types::{Head, Ty};
use crate::unknown::{Result, unknown};

/// One run of a case, with what it takes to read it.
#[derive(Clone, Copy)]
pub(crate) struct Shown<'a, 't> {
    pub program: &'a Program<'a>,
    pub terms: &'t Terms,
    pub record: &'a Record,
}

#[derive(Clone, Copy)]
pub(crate) enum Style<'a> {
    /// As a derived `Debug` would. A `Debug` that is written by hand is an error.
    Debug,
    /// As code, with this text for the numbers that have one.
    Code(&'a dyn Fn(Term) -> Option<String>),
}

impl Shown<'_, '_> {
    pub fn case(self, model: &Model<'_>) -> Result<Case> {
        let sources = self.record.notes.iter().filter(|it| matches!(it.role, Role::Source(_)));
        let texts = sources.map(|it| self.text(&it.value, &it.ty, model, Style::Debug).ok());
        let source = texts.collect::<Option<Vec<_>>>().map(|texts| match &texts[..] {
            [only] => only.clone(),
            several => format!("({})", several.join(", ")),
        });
        Ok(Case { choices: choices(self.record, model), source })
    }

    pub fn text(
        self,
        value: &Value,
        ty: &Ty,
        model: &Model<'_>,
        style: Style<'_>,
    ) -> Result<String> {
        let all = |values: &[Value], types: &mut dyn Iterator<Item = &Ty>| {
            let texts = values.iter().zip(types).map(|(it, ty)| self.text(it, ty, model, style));
            texts.collect::<Result<Vec<_>>>()
        };
        Ok(match (ty.head(), value) {
            (Some(Head::Shared), _) => self.text(value, &ty.arguments()[0], model, style)?,
            (Some(Head::Bool), _) => model.holds(value.scalar()?).to_string(),
            (Some(Head::Char), _) => {
                let code = u32::try_from(model.value(value.scalar()?)).ok();
                format!("{:?}", code.and_then(char::from_u32).unwrap_or_default())
            }
            (Some(Head::Str), _) => {
                format!("{:?}", self.record.texts[model.index(value.scalar()?)])
            }
            (_, Value::Scalar(term)) => {
                let own = if let Style::Code(text) = style { text(*term) } else { None };
                own.unwrap_or_else(|| model.value(*term).to_string())
            }
            (_, Value::Sequence { len, items }) => {
                let items = items.get(..model.index(*len)).unwrap_or(items);
                format!("[{}]", all(items, &mut ty.item().into_iter().cycle())?.join(", "))
            }
            (Some(Head::Adt(id)), _) => {
                let (adt, (index, fields)) = (self.program.krate.adt(id), variant(value, model)?);
                let (own, types) = (&adt.variants[index], self.program.fields(ty, index)?);
                let name = match style {
                    Style::Code(_) => self.variant_name(ty, index),
                    Style::Debug if !self.is_derived_debug(ty)? => {
                        return unknown("no derived `Debug`");
                    }
                    Style::Debug => own.name.clone(),
                };
                let texts = all(fields, &mut types.iter())?;
                let named = own.fields.iter().zip(&texts).filter_map(|(field, text)| {
                    Some(format!("{}: {text}", name_of(field.ident.as_ref()?)))
                });
                match named.collect::<Vec<_>>() {
                    _ if texts.is_empty() => name,
                    named if named.is_empty() => format!("{name}({})", texts.join(", ")),
                    named => format!("{name} {{ {} }}", named.join(", ")),
                }
            }
            _ => match &all(value.fields()?, &mut ty.arguments().iter())?[..] {
                [only] => format!("({only},)"),
                parts => format!("({})", parts.join(", ")),
            },
        })
    }

    /// As code would write it.
    pub fn variant_name(self, ty: &Ty, index: usize) -> String {
        let Some(Head::Adt(id)) = ty.head() else { return String::new() };
        let adt = self.program.krate.adt(id);
        match adt.is_enum && !adt.module.is_model() {
            true => format!("{}::{}", adt.name, adt.variants[index].name),
            false => adt.variants[index].name.clone(),
        }
    }

    fn is_derived_debug(self, ty: &Ty) -> Result<bool> {
        let Some(Head::Adt(id)) = ty.head() else { return Ok(true) };
        let is_range =
            self.program.krate.adt(id).module.is_model() && !self.program.krate.adt(id).is_enum;
        Ok(!is_range && self.program.krate.derives(id, "Debug")?)
    }
}

/// The variant that a struct or an enum is, and its fields.
fn variant<'v>(value: &'v Value, model: &Model<'_>) -> Result<(usize, &'v [Value])> {
    let Value::Enum { tag, variants } = value else { return Ok((0, value.fields()?)) };
    let index = model.index(*tag);
    Ok((index, variants.get(&index).unwrap_or(&Value::Lost).fields()?))
}
