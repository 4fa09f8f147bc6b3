//! A value of one case, with the terms that its parts come from.

use crate::terms::Term;

pub(super) enum Shown {
    Integer(Term),
    /// A `bool`, a `char` or a borrowed text: how it is written, and the terms that decide that.
    Word(String, Vec<Term>),
    /// A struct, or without a name a tuple.
    Struct(String, Vec<(String, Shown)>),
    Variant {
        of: String,
        name: String,
        is_it: Term,
        fields: Vec<(String, Shown)>,
    },
    Array(Vec<Shown>),
    Vector(Vec<Shown>),
    /// The characters of a `String`.
    Text(Vec<(char, Shown)>),
    Opaque,
}

impl Shown {
    pub fn of_char(letter: char, terms: Vec<Term>) -> Self {
        Self::Word(format!("{letter:?}"), terms)
    }

    /// It and all its parts, each with an expression for it, and each before its own parts.
    pub fn parts(&self, name: String) -> Vec<(String, &Self)> {
        let item = |(index, item)| (format!("{name}[{index}]"), item);
        let children: Vec<(String, &Self)> = match self {
            Self::Struct(_, fields) => {
                fields.iter().map(|(own, it)| (format!("{name}.{own}"), it)).collect()
            }
            Self::Variant { of, name: variant, fields, .. } => {
                let access = |field| match (of.as_str(), variant.as_str()) {
                    ("Result", "Err") => format!("{name}.unwrap_err()"),
                    ("Option" | "Result", _) => format!("{name}.unwrap()"),
                    _ => format!("{name}.{variant}.{field}"),
                };
                fields.iter().map(|(own, it)| (access(own), it)).collect()
            }
            Self::Array(items) | Self::Vector(items) => {
                items.iter().enumerate().map(item).collect()
            }
            Self::Text(letters) => letters.iter().map(|(_, it)| it).enumerate().map(item).collect(),
            Self::Integer(_) | Self::Word(..) | Self::Opaque => Vec::new(),
        };
        let below: Vec<_> =
            children.into_iter().flat_map(|(name, child)| child.parts(name)).collect();
        std::iter::once((name, self)).chain(below).collect()
    }

    /// The terms that decide its pattern.
    pub fn basis(&self) -> &[Term] {
        match self {
            Self::Integer(term) | Self::Variant { is_it: term, .. } => std::slice::from_ref(term),
            Self::Word(_, terms) => terms,
            _ => &[],
        }
    }

    /// Its text as code. `whole` may give that of any part at once.
    pub fn code(&self, whole: &dyn Fn(&Self) -> Option<String>) -> String {
        let list = |items: &mut dyn Iterator<Item = &Self>| {
            items.map(|it| it.code(whole)).collect::<Vec<_>>().join(", ")
        };
        let with_fields = |head: String, fields: &[(String, Self)]| match fields.first() {
            None if !head.is_empty() => head,
            Some((first, _)) if first != "0" => {
                let named: Vec<_> =
                    fields.iter().map(|(name, it)| format!("{name}: {}", it.code(whole))).collect();
                format!("{head} {{ {} }}", named.join(", "))
            }
            _ => format!("{head}({})", list(&mut fields.iter().map(|(_, it)| it))),
        };
        whole(self).unwrap_or_else(|| match self {
            Self::Word(word, _) => word.clone(),
            Self::Struct(name, fields) => with_fields(name.clone(), fields),
            Self::Variant { of, name, fields, .. } => with_fields(variant_path(of, name), fields),
            Self::Array(items) | Self::Vector(items) => format!("[{}]", list(&mut items.iter())),
            Self::Text(letters) => format!("[{}]", list(&mut letters.iter().map(|(_, it)| it))),
            Self::Integer(_) | Self::Opaque => "_".into(),
        })
    }
}

pub(super) fn variant_path(of: &str, name: &str) -> String {
    if matches!(of, "Option" | "Result") { name.into() } else { format!("{of}::{name}") }
}
