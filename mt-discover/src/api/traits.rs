//! Which traits a type has. Where the API does not say, this is hopeful, and the compiler decides.

use super::{Api, Bindings, Bound, Impl, Origin, Type};

/// Bounds and associated types are followed through so many impls.
const DEPTH: usize = 4;

/// What a reference has if its target does.
const FORWARDED: [&str; 7] = ["Debug", "Display", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"];

impl Api {
    /// For a trait that takes a type, with `ty` itself or any other as that.
    pub(crate) fn has(&self, ty: &Type, name: &str) -> bool {
        self.has_within(ty, name, DEPTH)
    }

    /// The impl that gives `ty` the trait, with its parameters.
    pub(crate) fn impl_of(&self, ty: &Type, name: &str) -> Option<(&Impl, Bindings)> {
        self.impl_within(ty, name, DEPTH)
    }

    pub(crate) fn is_sized(&self, ty: &Type) -> bool {
        let denies = |it: &Impl| it.is_negative && it.is_of("Sized") && it.ty.name() == ty.name();
        match ty {
            Type::Named(name, _) if name.origin == Origin::Std => {
                !["CStr", "OsStr", "Path"].contains(&&*name.short)
            }
            Type::Named(..) => !self.impls.iter().any(denies),
            _ => !(ty.is("str") || matches!(ty, Type::Slice(_) | Type::Unsupported)),
        }
    }

    /// Such as the `Item` of an iterator.
    pub(crate) fn associated(&self, ty: &Type, name: &str) -> Option<Type> {
        self.associated_within(ty, name, DEPTH)
    }

    fn associated_within(&self, ty: &Type, name: &str, depth: usize) -> Option<Type> {
        let declared = |it: &Impl| {
            let (found, mut bindings) = (it.of.as_ref()?.associated(name)?, Bindings::new());
            let is_blanket = matches!(it.ty, Type::Parameter(_));
            (!is_blanket && it.ty.unify(ty, &mut bindings))
                .then(|| self.resolved_within(&found.bound(&bindings), depth - 1))
        };
        match (ty, ty.as_std(), name) {
            (Type::Opaque(bounds), ..) => {
                bounds.iter().find_map(|bound| bound.associated(name)).cloned()
            }
            (_, Some(("Vec", [item, ..])), "Item") => Some(item.clone()),
            (_, Some(_), "Item") => std_item(ty),
            (Type::Primitive(_), _, "Output") => Some(ty.clone()),
            _ => self.impls.iter().find_map(declared),
        }
    }

    /// With each associated type that is known in its place.
    pub(crate) fn resolved(&self, ty: &Type) -> Type {
        self.resolved_within(ty, DEPTH)
    }

    fn resolved_within(&self, ty: &Type, depth: usize) -> Type {
        ty.map(&|part| match &part {
            Type::Associated(base, name) if base.is_concrete() && depth > 0 => {
                self.associated_within(base, name, depth).unwrap_or(part)
            }
            _ => part,
        })
    }

    pub(crate) fn meets(&self, ty: &Type, bound: &Bound) -> bool {
        self.meets_within(ty, bound, DEPTH)
    }

    fn meets_within(&self, ty: &Type, bound: &Bound, depth: usize) -> bool {
        let name = bound.name.short.as_str();
        match bound.name.origin {
            _ if depth == 0 || !ty.is_concrete() => true,
            Origin::Own | Origin::Hidden => self.impl_within(ty, name, depth).is_some(),
            _ if ["Send", "Sync", "Sized", "Unpin", "Any", "Borrow", "From", "Into"]
                .contains(&name) =>
            {
                true
            }
            _ => self.has_within(ty, name, depth),
        }
    }

    fn has_within(&self, ty: &Type, name: &str, depth: usize) -> bool {
        let all_parts = || ty.parts().iter().all(|part| self.has_within(part, name, depth));
        let is_common = FORWARDED.contains(&name) || ["Clone", "Copy", "Default"].contains(&name);
        match ty {
            Type::Named(own, _) if matches!(own.origin, Origin::Own | Origin::Hidden) => {
                self.impl_within(ty, name, depth).is_some()
            }
            Type::Opaque(bounds) => bounds.iter().any(|bound| {
                bound.name.short == name
                    || (name == "Iterator"
                        && bound.name.short.ends_with("Iterator")
                        && bound.name.short != "IntoIterator")
            }),
            Type::Shared(_) if name == "Clone" || name == "Copy" => true,
            Type::Shared(_) | Type::Mutable(_) if FORWARDED.contains(&name) => all_parts(),
            Type::Shared(_) | Type::Mutable(_) => self.impl_within(ty, name, depth).is_some(),
            Type::Primitive(_) => primitive_has(ty, name),
            Type::Constant(_) => true,
            Type::Unsupported | Type::Parameter(_) | Type::Associated(..) => false,
            _ if std_item(ty).is_some() => name.ends_with("Iterator") || name == "Clone",
            _ if name == "Display" => {
                ty.as_std().is_some_and(|(own, _)| own == "String" || own == "Cow")
            }
            _ if is_common => all_parts(),
            _ => !name.ends_with("Iterator"),
        }
    }

    fn impl_within(&self, ty: &Type, name: &str, depth: usize) -> Option<(&Impl, Bindings)> {
        self.impls.iter().filter(|it| it.is_of(name) && !it.is_negative).find_map(|it| {
            let mut bindings = Bindings::new();
            let operand = it.of.as_ref()?.arguments.first().filter(|_| name.starts_with("Partial"));
            let fits = [&it.ty].into_iter().chain(operand).all(|own| own.unify(ty, &mut bindings));
            let holds = |(ty, bound): &(Type, Bound)| {
                let ty = self.resolved_within(&ty.bound(&bindings), depth - 1);
                self.meets_within(&ty, bound, depth - 1)
            };
            (fits && it.generics.bounds.iter().all(holds)).then_some((it, bindings))
        })
    }
}

/// For the iterators of the standard library that an API often hands on.
fn std_item(ty: &Type) -> Option<Type> {
    Some(match ty.as_std()? {
        ("IntoIter", [item]) => item.clone(),
        ("IntoIter", [key, value]) => Type::Tuple(vec![key.clone(), value.clone()]),
        ("Iter", [item]) | ("Keys", [item, _]) | ("Values", [_, item]) => item.shared(),
        ("Iter", [key, value]) => Type::Tuple(vec![key.shared(), value.shared()]),
        ("Cloned" | "Copied", [inner]) => std_item(inner)?.parts().first()?.clone(),
        ("Chars", _) => Type::primitive("char"),
        _ => return None,
    })
}

/// The traits of other crates are known only by their names.
fn primitive_has(ty: &Type, name: &str) -> bool {
    let has_any = |words: &[&str]| words.iter().any(|word| name.contains(word));
    match name {
        "Eq" | "Ord" | "Hash" => !ty.is_float(),
        _ if has_any(&["Float", "Real"]) => ty.is_float(),
        _ if has_any(&["Unsigned"]) => ty.is_integer() && ty.to_string().starts_with('u'),
        _ if has_any(&["Int", "Checked", "Bit", "Shl", "Shr"]) && !name.starts_with("Into") => {
            ty.is_integer()
        }
        _ => !has_any(&[
            "Iterator",
            "Fn",
            "Hasher",
            "Read",
            "Write",
            "Rng",
            "AsRef",
            "AsMut",
            "Deref",
            "Future",
            "Alloc",
            "erializer",
            "Error",
        ]),
    }
}

impl Impl {
    pub fn is_of(&self, name: &str) -> bool {
        self.of.as_ref().is_some_and(|of| of.name.short == name)
    }
}
