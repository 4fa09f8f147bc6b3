//! How values of the language's and the standard library's types are drawn.

use super::{Entry, Kind, Recipe, is_plain};
use crate::api::{Api, Type};

const LONGEST_ARRAY: usize = 32;

pub fn recipe(api: &Api, ty: &Type) -> Option<Recipe> {
    if !ty.is_concrete()
        || ty.has(&|it| matches!(it, Type::Unsupported | Type::Opaque(_)))
        || !ty.is_public()
    {
        return None;
    }
    match (ty, ty.as_std()) {
        (Type::Primitive(name), _) if !["str", "f16", "f128"].contains(&name.as_str()) => {
            Some(Recipe::Known(Vec::new()))
        }
        (Type::Shared(target), _) if target.is("str") => Some(Recipe::Known(Vec::new())),
        (_, Some(("String" | "Range" | "RangeInclusive", parts))) => {
            Some(Recipe::Known(parts.to_vec()))
        }
        (_, Some(("Vec", [item]))) => Some(Recipe::Vector(item.clone())),
        _ => entries(api, ty).map(Recipe::Calls),
    }
}

fn entries(api: &Api, ty: &Type) -> Option<Vec<Entry>> {
    let vector = |item: &Type| Type::std("Vec", [item.clone()]);
    Some(match ty {
        Type::Shared(target) => match &**target {
            Type::Slice(item) => vec![of_one(vector(item), "&it.leak()[..]")],
            _ if api.is_sized(target) => {
                vec![of_one((**target).clone(), "&*Box::leak(Box::new(it))")]
            }
            _ => return None,
        },
        Type::Tuple(parts) => vec![of_many(parts, |all| format!("({all})"))],
        Type::Array(parts) => {
            let len = parts[1].to_string().parse().ok().filter(|&len| len <= LONGEST_ARRAY)?;
            vec![of_many(&vec![parts[0].clone(); len], |all| format!("[{all}]"))]
        }
        // The usual builders of hashers.
        Type::Named(name, _)
            if name.short.ends_with("RandomState") || name.short.contains("HashBuilder") =>
        {
            vec![constant(format!("{}::default()", ty.path()))]
        }
        _ => library_entries(api, ty)?,
    })
}

fn library_entries(api: &Api, ty: &Type) -> Option<Vec<Entry>> {
    let (path, primitive) = (ty.path(), Type::primitive);
    let from = |source: Type| of_one(source, &format!("{path}::from(it)"));
    let collected =
        |item: Type| of_one(Type::std("Vec", [item]), &format!("{path}::from_iter(it)"));
    let non_zero = |integer: Type| of_one(integer, &format!("{path}::new(it).unwrap()"));
    let array =
        |item: &str, len: &str| Type::Array(vec![primitive(item), Type::Constant(len.into())]);
    Some(match ty.as_std()? {
        ("Option", [inner]) => {
            let kind = if is_plain(inner) { Kind::Start } else { Kind::Convert };
            let none = constant(format!("None::<{inner}>"));
            vec![none, Entry { kind, ..of_one(inner.clone(), "Some(it)") }]
        }
        ("Box" | "Rc" | "Arc", [inner]) if api.is_sized(inner) => vec![from(inner.clone())],
        ("Box" | "Rc" | "Arc", [inner]) => vec![from(inner.shared())],
        ("Cow", [inner]) => ["Borrowed(it)", "Owned(it.to_owned())"]
            .map(|variant| of_one(inner.shared(), &format!("{path}::{variant}")))
            .into(),
        ("IntoIter", [item]) => vec![of_one(Type::std("Vec", [item.clone()]), "it.into_iter()")],
        ("VecDeque" | "BTreeSet", [item]) => vec![collected(item.clone())],
        ("BTreeMap", pair @ [_, _]) => vec![collected(Type::Tuple(pair.to_vec()))],
        ("RangeFrom", [bound]) => vec![of_one(bound.clone(), "(it..)")],
        ("RangeTo", [bound]) => vec![of_one(bound.clone(), "(..(it))")],
        ("RangeFull" | "PhantomData", _) => vec![constant(path)],
        ("Ordering", _) if path.contains("cmp") => {
            ["Equal", "Less", "Greater"].map(|it| constant(format!("{path}::{it}"))).into()
        }
        ("Duration", _) => {
            vec![of_many(&["u64", "u32"].map(primitive), |all| format!("{path}::new({all})"))]
        }
        ("Ipv4Addr", _) => vec![from(array("u8", "4"))],
        ("Ipv6Addr", _) => vec![from(array("u16", "8"))],
        ("IpAddr", _) => vec![from(array("u8", "4")), from(array("u16", "8"))],
        ("NonZero", [integer]) => vec![non_zero(integer.clone())],
        (name, _) => vec![non_zero(primitive(&name.strip_prefix("NonZero")?.to_lowercase()))],
    })
}

fn constant(code: String) -> Entry {
    Entry::written(Kind::Start, Vec::new(), code)
}

fn of_one(it: Type, code: &str) -> Entry {
    Entry::written(Kind::Start, vec![("it".into(), it)], code.into())
}

/// `code` gets the list of their names.
fn of_many(types: &[Type], code: impl Fn(&str) -> String) -> Entry {
    let parameters =
        Vec::from_iter((0..).map(|place| format!("x{place}")).zip(types.iter().cloned()));
    let names = String::from_iter(parameters.iter().map(|(name, _)| format!("{name}, ")));
    Entry::written(Kind::Start, parameters, code(names.trim_end()))
}
