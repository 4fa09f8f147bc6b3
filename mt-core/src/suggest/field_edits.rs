//! Changes to the fields of a struct, which stay within the fields' generators.

use super::edits::Edit;
use super::value::{FieldShape, Freedom, Number, Shape, Value};
use crate::choices::Rng;

/// The fields that a transform changes, each with its place in the struct's value.
#[derive(Clone, Default)]
pub(super) struct FieldSelection(Vec<(usize, FieldShape)>);

impl PartialEq for FieldSelection {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().map(|it| it.0).eq(other.0.iter().map(|it| it.0))
    }
}

impl FieldSelection {
    /// Each field by itself and all of one type together, with an edit; or two, to be exchanged.
    #[inline]
    pub fn all_for(fields: &[FieldShape]) -> Vec<(Option<Edit>, Self)> {
        let select = |places: &[usize]| {
            Self(places.iter().map(|&at| (at + 1, fields[at].clone())).collect())
        };
        let fitting: Vec<Vec<Edit>> = fields.iter().map(edits).collect();
        let mut all = Vec::new();
        for (place, own) in fields.iter().enumerate() {
            let peers = || (0..fields.len()).filter(|&peer| fields[peer].shape == own.shape);
            for peer in peers().filter(|&peer| peer > place && fields[peer].freedom == own.freedom)
            {
                if own.freedom != Freedom::Order {
                    all.push((None, select(&[place, peer])));
                }
            }
            for &edit in &fitting[place] {
                let peers = Vec::from_iter(peers().filter(|&peer| fitting[peer].contains(&edit)));
                if peers.len() > 1 && peers[0] == place {
                    all.push((Some(edit), select(&peers)));
                }
                all.push((Some(edit), select(&[place])));
            }
        }
        all
    }

    /// Whether the function of this path can name them all.
    #[inline]
    pub fn is_visible(&self, from: &str) -> bool {
        self.0.iter().flat_map(|(_, field)| &field.scopes).all(|scope| from.starts_with(scope))
    }

    /// Whether the transform is of whole arguments.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn shape(&self) -> Option<&Shape> {
        Some(&self.0.first()?.1.shape)
    }

    /// Each field by itself, if there are several.
    #[inline]
    pub fn parts(&self) -> Vec<Self> {
        self.0.iter().filter(|_| self.0.len() > 1).map(|field| Self(vec![field.clone()])).collect()
    }

    #[inline]
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(_, field)| field.path.as_str())
    }

    /// With no edit, it exchanges the two. `None` if a field overflows, or leaves its range.
    #[inline]
    pub fn apply(
        &self,
        edit: Option<Edit>,
        whole: &mut Value,
        k: &Value,
        rng: &mut Rng,
    ) -> Option<()> {
        let Value::Items(values) = whole else { return None };
        let Some(edit) = edit else {
            values.swap(self.0[0].0, self.0[1].0);
            return Some(());
        };
        for (place, FieldShape { shape, freedom, .. }) in &self.0 {
            edit.apply(&mut values[*place], shape.number(), k, rng)?;
            if matches!(freedom, Freedom::Range(_, has) if !has(&values[*place])) {
                return None;
            }
        }
        Some(())
    }

    /// The same on a variable, as a template for `Names`.
    #[inline]
    pub fn statements(&self, edit: Option<Edit>, variable: &str) -> String {
        let place = |at: usize| format!("{variable}.{}", self.0[at].1.path);
        let Some(edit) = edit else {
            return format!("std::mem::swap(&mut {}, &mut {}); ", place(0), place(1));
        };
        let mut code = String::new();
        for (at, (_, FieldShape { shape, freedom, .. })) in self.0.iter().enumerate() {
            code += &statement(edit, &place(at), shape);
            if let Freedom::Range(range, _) = freedom {
                code += &format!("$crate::assume(({range}).contains(&{})); ", place(at));
            }
        }
        code
    }
}

/// Periods are left out, since they would be most of the search.
#[inline]
fn edits(FieldShape { shape, freedom, .. }: &FieldShape) -> Vec<Edit> {
    let mut edits = Edit::all_for(shape);
    edits.retain(|edit| match freedom {
        Freedom::Order => matches!(edit, Edit::Permute | Edit::Reverse | Edit::Rotate),
        _ => !matches!(edit, Edit::Period(_)),
    });
    edits
}

#[inline]
fn statement(edit: Edit, place: &str, shape: &Shape) -> String {
    let number: Option<Number> = shape.number();
    match (edit, shape, edit.constant()) {
        (Edit::Flip, ..) => format!("{place} = !{place}; "),
        (Edit::Prepend, ..) if number.is_some() => format!("{place}.insert(0, $k); "),
        (Edit::Prepend, ..) => format!("{place}.insert(0, $k.clone()); "),
        (Edit::Shift, Shape::Number(_), _) => format!("{place} += $k; "),
        (Edit::Scale, Shape::Number(_), _) => format!("{place} *= $k; "),
        (_, Shape::Number(number), Some((operator, constant))) => {
            format!("{place} {}= {}; ", operator.symbol(), number.literal(constant))
        }
        // The names of the prelude are not in scope in a closure.
        _ => format!(
            "{place} = {}.apply({place}, $rng); ",
            edit.code(number).replace('@', "$crate::prelude::")
        ),
    }
}
