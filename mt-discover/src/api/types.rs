//! Types and bounds, without their lifetimes.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    Primitive(String),
    Named(Arc<Name>, Vec<Type>),
    Shared(Box<Type>),
    Mutable(Box<Type>),
    Slice(Box<Type>),
    /// With its item and its length.
    Array(Vec<Type>),
    Tuple(Vec<Type>),
    Constant(String),
    Parameter(String),
    /// Such as `I::Item`.
    Associated(Box<Type>, String),
    /// `impl Trait`, as a result.
    Opaque(Vec<Bound>),
    /// Pointers, trait objects and the like.
    Unsupported,
}

/// That of a type or a trait.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    pub short: String,
    /// By which a test reaches it.
    pub path: String,
    pub origin: Origin,
    /// Whether the short name will do, if need be after a `use`.
    pub is_short_enough: bool,
    pub lifetimes: usize,
    /// For each parameter, the short name of its default.
    pub defaults: Vec<Option<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Own,
    /// Of the crate, but with no public path.
    Hidden,
    Std,
    Dependency,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bound {
    pub name: Arc<Name>,
    pub arguments: Vec<Type>,
    pub associated: Vec<(String, Type)>,
}

/// The types that stand for parameters.
pub type Bindings = BTreeMap<String, Type>;

impl Type {
    pub const UNIT: Self = Self::Tuple(Vec::new());

    pub fn primitive(name: &str) -> Self {
        Self::Primitive(name.into())
    }

    /// A type of the standard library, by a path that is only its name if it is in the prelude.
    pub fn std(path: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::Named(Name::std(path).into(), arguments.into_iter().collect())
    }

    pub fn shared(&self) -> Self {
        Self::Shared(self.clone().into())
    }

    /// Without its references.
    pub fn peeled(&self) -> &Self {
        match self {
            Self::Shared(inner) | Self::Mutable(inner) => inner.peeled(),
            _ => self,
        }
    }

    pub fn name(&self) -> Option<&Name> {
        if let Self::Named(name, _) = self { Some(name) } else { None }
    }

    pub fn is_own(&self) -> bool {
        self.name().is_some_and(|name| name.origin == Origin::Own)
    }

    pub fn is(&self, primitive: &str) -> bool {
        matches!(self, Self::Primitive(name) if name == primitive)
    }

    pub fn is_float(&self) -> bool {
        self.is("f32") || self.is("f64")
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Primitive(name) if name.starts_with(['i', 'u']))
    }

    /// The name and the arguments of a type of the standard library.
    pub fn as_std(&self) -> Option<(&str, &[Self])> {
        match self {
            Self::Named(name, arguments) if name.origin == Origin::Std => {
                Some((&name.short, arguments))
            }
            _ => None,
        }
    }

    /// What an `Option` or a `Result` holds.
    pub fn success(&self) -> Option<&Self> {
        match self.as_std()? {
            ("Option" | "Result", [inner, ..]) => Some(inner),
            _ => None,
        }
    }

    /// The same, or the type itself.
    pub fn unwrapped(&self) -> &Self {
        self.success().unwrap_or(self)
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Named(_, parts) | Self::Array(parts) | Self::Tuple(parts) => parts,
            Self::Shared(part)
            | Self::Mutable(part)
            | Self::Slice(part)
            | Self::Associated(part, _) => std::slice::from_ref(part),
            _ => &[],
        }
    }

    /// Without the last arguments where those are defaults, which may have no public path. The
    /// first stays, since with none the compiler would try to infer them all.
    fn written_parts(&self) -> &[Self] {
        let (mut parts, defaults) = (self.parts(), self.name().map_or(&[][..], |it| &it.defaults));
        while let [rest @ .., Self::Named(last, _)] = parts
            && !rest.is_empty()
            && defaults.get(rest.len()).is_some_and(|it| it.as_ref() == Some(&last.short))
        {
            parts = rest;
        }
        parts
    }

    /// Whether a test can write it.
    pub fn is_public(&self) -> bool {
        self.name().is_none_or(|name| name.origin != Origin::Hidden)
            && self.written_parts().iter().all(Self::is_public)
    }

    /// The first that is wanted, of the type itself and all that it is made of.
    pub fn find(&self, is_wanted: &dyn Fn(&Self) -> bool) -> Option<&Self> {
        let within = || self.parts().iter().find_map(|part| part.find(is_wanted));
        is_wanted(self).then_some(self).or_else(within)
    }

    pub fn has(&self, is_wanted: &dyn Fn(&Self) -> bool) -> bool {
        self.find(is_wanted).is_some()
    }

    pub fn borrows(&self) -> bool {
        self.has(&|part| match part {
            Self::Named(name, _) => name.lifetimes > 0,
            _ => matches!(part, Self::Shared(_) | Self::Mutable(_) | Self::Opaque(_)),
        })
    }

    pub fn is_concrete(&self) -> bool {
        !self.has(&|part| matches!(part, Self::Parameter(_) | Self::Associated(..)))
    }

    /// Passes each part to `change`, and then the whole.
    pub fn map(&self, change: &dyn Fn(Self) -> Self) -> Self {
        let all = |parts: &[Self]| parts.iter().map(|part| part.map(change)).collect();
        change(match self {
            Self::Named(name, parts) => Self::Named(name.clone(), all(parts)),
            Self::Array(parts) => Self::Array(all(parts)),
            Self::Tuple(parts) => Self::Tuple(all(parts)),
            Self::Shared(part) => Self::Shared(part.map(change).into()),
            Self::Mutable(part) => Self::Mutable(part.map(change).into()),
            Self::Slice(part) => Self::Slice(part.map(change).into()),
            Self::Associated(part, name) => Self::Associated(part.map(change).into(), name.clone()),
            Self::Opaque(bounds) => {
                Self::Opaque(bounds.iter().map(|it| it.map(&|ty| ty.map(change))).collect())
            }
            _ => self.clone(),
        })
    }

    pub fn bound(&self, bindings: &Bindings) -> Self {
        self.map(&|part| match &part {
            Self::Parameter(name) => bindings.get(name).cloned().unwrap_or(part),
            _ => part,
        })
    }

    /// Binds parameters so that this becomes `concrete`, and returns whether that can be done.
    pub fn unify(&self, concrete: &Self, bindings: &mut Bindings) -> bool {
        let is_alike = match (self, concrete) {
            (Self::Parameter(name), _) => {
                return bindings.entry(name.clone()).or_insert_with(|| concrete.clone())
                    == concrete;
            }
            (Self::Named(own, _), Self::Named(other, _)) => own.path == other.path,
            _ if self.parts().is_empty() => self == concrete,
            _ => {
                std::mem::discriminant(self) == std::mem::discriminant(concrete)
                    && self.parts().len() == concrete.parts().len()
            }
        };
        is_alike
            && self.parts().iter().zip(concrete.parts()).all(|(own, it)| own.unify(it, bindings))
    }

    /// As it stands before `::`, or before the fields of a literal.
    pub fn path(&self) -> String {
        match self {
            Self::Named(name, arguments) if arguments.is_empty() => name.written().into(),
            Self::Named(name, _) => format!("{}::<{}>", name.written(), list(self.written_parts())),
            Self::Primitive(name) => name.clone(),
            _ => format!("<{self}>"),
        }
    }

    /// For people.
    pub fn label(&self) -> String {
        let short = self.map(&|part| match &part {
            Self::Named(name, arguments) if name.origin == Origin::Std => {
                Self::std(&name.short, arguments.clone())
            }
            _ => part,
        });
        short.to_string().replace("<'static>", "").replace("'static, ", "").replace("'static ", "")
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name, _) => {
                let arguments = self.written_parts();
                let lifetimes = std::iter::repeat_n("'static".into(), name.lifetimes);
                let all = Vec::from_iter(lifetimes.chain(arguments.iter().map(Self::to_string)));
                f.write_str(name.written())?;
                if all.is_empty() { Ok(()) } else { write!(f, "<{}>", all.join(", ")) }
            }
            Self::Primitive(text) | Self::Constant(text) | Self::Parameter(text) => {
                f.write_str(text)
            }
            Self::Shared(inner) => write!(f, "&'static {inner}"),
            Self::Mutable(inner) => write!(f, "&'static mut {inner}"),
            Self::Slice(item) => write!(f, "[{item}]"),
            Self::Array(parts) => write!(f, "[{}; {}]", parts[0], parts[1]),
            Self::Tuple(parts) if parts.len() == 1 => write!(f, "({},)", parts[0]),
            Self::Tuple(parts) => write!(f, "({})", list(parts)),
            Self::Associated(base, name) => write!(f, "{base}::{name}"),
            Self::Opaque(bounds) => {
                write!(f, "impl {}", bounds.first().map_or("Sized", |it| &it.name.short))
            }
            Self::Unsupported => f.write_str("_"),
        }
    }
}

/// The types as they stand between angle brackets in an expression.
pub fn list(types: &[Type]) -> String {
    Vec::from_iter(types.iter().map(|ty| ty.to_string().replace("'static ", ""))).join(", ")
}

impl Name {
    pub fn std(path: &str) -> Self {
        let short = path.rsplit("::").next().unwrap_or(path);
        let (is_short_enough, lifetimes) = (short == path, usize::from(short == "Cow"));
        Self {
            short: short.into(),
            path: path.into(),
            origin: Origin::Std,
            is_short_enough,
            lifetimes,
            defaults: Vec::new(),
        }
    }

    pub fn written(&self) -> &str {
        if self.is_short_enough { &self.short } else { &self.path }
    }
}

impl Bound {
    pub fn map(&self, change: &dyn Fn(&Type) -> Type) -> Self {
        Self {
            name: self.name.clone(),
            arguments: self.arguments.iter().map(change).collect(),
            associated: self
                .associated
                .iter()
                .map(|(name, ty)| (name.clone(), change(ty)))
                .collect(),
        }
    }

    pub fn associated(&self, name: &str) -> Option<&Type> {
        self.associated.iter().find(|(own, _)| own == name).map(|(_, ty)| ty)
    }
}
