//! Turns what a call returns into an answer that is owned, and can be compared and printed.

use crate::api::{Api, Type};
use crate::calls::receiver;

/// Those of the standard library whose `Debug` shows all that `==` compares, and no more.
const PLAIN: [&str; 10] = [
    "Box",
    "Cow",
    "Duration",
    "NonZero",
    "Option",
    "Ordering",
    "Range",
    "RangeInclusive",
    "String",
    "Vec",
];

/// Words in the names of collections that may leave the order of their items open.
const UNORDERED: [&str; 7] = ["Bag", "Counter", "Hash", "Heap", "Map", "Queue", "Set"];

pub fn view(api: &Api, ty: &Type, code: &str, is_ordered: bool) -> Option<String> {
    let mapped = |inner: &Type| {
        let each = view(api, inner, "item", is_ordered)?;
        Some(match each.strip_suffix("(item)") {
            _ if each == "item" => code.into(),
            Some("show") => format!("{}.map(show)", receiver(code)),
            _ => format!("{}.map(|item| {each})", receiver(code)),
        })
    };
    match (ty, ty.as_std()) {
        _ if is_iterator(api, ty) => match api.associated(ty, "Item")? {
            // Its items may be of its own type.
            item if item.has(&|part| is_iterator(api, part)) => None,
            item if is_ordered && !ty.to_string().contains("std::collections::") => {
                Some(format!("list({})", mapped(&item)?))
            }
            item => is_plain(&item).then(|| format!("sorted({code})")),
        },
        (_, Some(("Result", [inner, ..]))) => view(
            api,
            &Type::std("Option", [inner.clone()]),
            &format!("{}.ok()", receiver(code)),
            is_ordered,
        ),
        (_, Some(("Vec", [item]))) if !is_ordered => {
            is_plain(item).then(|| format!("sorted({code})"))
        }
        _ if is_comparable(api, ty) && !ty.borrows() => Some(code.into()),
        _ if is_plain(ty) => Some(format!("show({code})")),
        (_, Some(("Option", [inner]))) => {
            Some(mapped(inner)?.replace(".map(|item| Clone::clone(item))", ".cloned()"))
        }
        (Type::Shared(inner), _)
            if is_comparable(api, inner) && api.has(inner, "Clone") && !inner.borrows() =>
        {
            Some(format!("Clone::clone({code})"))
        }
        _ => None,
    }
}

pub fn is_comparable(api: &Api, ty: &Type) -> bool {
    api.has(ty, "PartialEq") && api.has(ty, "Debug") && ty.is_public()
}

pub fn is_iterator(api: &Api, ty: &Type) -> bool {
    !matches!(ty, Type::Shared(_) | Type::Mutable(_)) && api.has(ty, "Iterator")
}

/// Whether it is made of numbers and texts alone.
pub fn is_plain(ty: &Type) -> bool {
    !ty.has(&|part| match part {
        Type::Named(..) => !part.as_std().is_some_and(|(name, _)| PLAIN.contains(&name)),
        _ => matches!(
            part,
            Type::Parameter(_) | Type::Associated(..) | Type::Opaque(_) | Type::Unsupported
        ),
    })
}

pub fn is_unordered(ty: &Type) -> bool {
    let label = ty.label();
    UNORDERED.iter().any(|word| label.contains(word)) || label.contains("RandomState")
}
