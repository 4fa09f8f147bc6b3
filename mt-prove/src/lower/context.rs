//! What is known while one function is lowered: its variables, its types and its ways out.

use mt_syntax::tokens::as_written;
use quote::ToTokens;
use syn::spanned::Spanned;

use crate::ir::{Body, Expr, Label, Slot};
use crate::request::Target;
use crate::source::{Crate, ModuleId};
use crate::types::{Head, Inference, Int, Ty};
use crate::unknown::{At, Result, unknown};

pub(super) struct Lowering<'a> {
    pub krate: &'a Crate,
    pub target: &'a Target,
    pub types: Inference,
    pub scope: Scope,
    /// Innermost last.
    pub names: Vec<Name>,
    pub exits: Vec<Exit>,
    /// Checked at the end, when the types are known.
    pub requirements: Vec<(Ty, Requirement, At)>,
    /// The innermost construct that is being lowered.
    pub at: At,
    /// The slots below this one belong to the code around the current closure.
    pub captured: Slot,
    /// Whether a type here may stand for a parameter, whose methods are those of its bounds.
    pub is_generic: bool,
    slots: usize,
    labels: usize,
}

/// Where a type or a path is written.
#[derive(Clone)]
pub(super) struct Scope {
    pub module: ModuleId,
    /// The generic parameters, and `Self`.
    pub generics: Vec<(String, Ty)>,
}

pub(super) enum Name {
    Local(String, Slot, Ty),
    /// A block's items, which hide the variables before them.
    Items(ModuleId),
}

/// Where a `return`, `break` or `continue` may go.
#[derive(Clone)]
pub(super) struct Exit {
    pub kind: ExitKind,
    pub name: Option<syn::Lifetime>,
    pub label: Label,
    pub ty: Ty,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ExitKind {
    Return,
    Break,
    Continue,
}

/// What must be true of a type for the machine's view of it to be right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Requirement {
    /// These traits are derived, for the type and all within it.
    Derived(&'static [&'static str]),
    /// An integer type, `bool` or `char`.
    Primitive,
    /// The same, but not by the fallback, which a lone `impl From` would get in before.
    KnownPrimitive,
}

impl Requirement {
    pub const CLONE: Self = Self::Derived(&["Clone"]);
    pub const EQUALITY: Self = Self::Derived(&["PartialEq"]);
    pub const ORDER: Self = Self::Derived(&["PartialEq", "PartialOrd"]);
    pub const TOTAL_ORDER: Self = Self::Derived(&["PartialEq", "PartialOrd", "Ord"]);
}

/// A lowered expression and its type.
pub(super) type Typed = (Expr, Ty);

impl Scope {
    pub fn of(module: ModuleId) -> Self {
        Self { module, generics: Vec::new() }
    }
}

impl<'a> Lowering<'a> {
    pub fn new(krate: &'a Crate, target: &'a Target, scope: Scope) -> Self {
        Self {
            krate,
            target,
            types: Inference::default(),
            scope,
            names: Vec::new(),
            exits: Vec::new(),
            requirements: Vec::new(),
            at: None,
            captured: 0,
            is_generic: false,
            slots: 0,
            labels: 0,
        }
    }

    pub fn finish(mut self, expr: Expr) -> Result<Body> {
        for (ty, requirement, at) in std::mem::take(&mut self.requirements) {
            self.check_requirement(&ty, requirement).map_err(|reason| reason.at(&at))?;
        }
        Ok(Body { function: None, slots: self.slots, expr, types: self.types })
    }

    /// Runs `lower` on a construct, so that what stops it is placed there.
    pub fn at<T>(
        &mut self,
        syntax: &impl Spanned,
        lower: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let at = self.locate(syntax);
        let outer = std::mem::replace(&mut self.at, at);
        let lowered = lower(self).map_err(|reason| reason.at(&self.at));
        self.at = outer;
        lowered
    }

    pub fn locate(&self, syntax: &impl Spanned) -> At {
        // A span is costly to work out, and the model's are of no use.
        let module = Some(self.scope.module).filter(|module| !module.is_model())?;
        self.krate.locate(module, syntax.span())
    }

    /// Runs `lower`, and then forgets the names that it declared.
    pub fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (names, module) = (self.names.len(), self.scope.module);
        let lowered = lower(self);
        self.names.truncate(names);
        self.scope.module = module;
        lowered
    }

    pub fn slot(&mut self) -> Slot {
        self.slots += 1;
        self.slots - 1
    }

    pub fn declare(&mut self, name: &str, ty: Ty) -> Slot {
        let slot = self.slot();
        self.names.push(Name::Local(name.to_owned(), slot, ty));
        slot
    }

    /// Adds a step that keeps `value`, and returns the way to read it.
    pub fn keep(&mut self, steps: &mut Vec<Expr>, value: Expr) -> Expr {
        let slot = self.slot();
        steps.push(value.store(slot));
        Expr::Local(slot)
    }

    /// Code that can be left early, with a value of type `ty`.
    pub fn leavable(
        &mut self,
        kind: ExitKind,
        name: Option<&syn::Label>,
        ty: &Ty,
        lower: impl FnOnce(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        let (label, name) = (Label(self.labels), name.map(|label| label.name.clone()));
        self.labels += 1;
        self.exits.push(Exit { kind, name, label, ty: ty.clone() });
        let lowered = lower(self);
        self.exits.pop();
        Ok(Expr::Labeled(label, lowered?.into()))
    }

    pub fn returning(
        &mut self,
        ty: &Ty,
        lower: impl FnOnce(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        self.leavable(ExitKind::Return, None, ty, lower)
    }

    /// Types that differ in code that compiles are at work in some way that is not modelled.
    pub fn unify(&mut self, a: &Ty, b: &Ty) -> Result<()> {
        if self.types.unify(a, b) { Ok(()) } else { unknown("the types here cannot be worked out") }
    }

    /// Makes `ty` one with that head and so many arguments, and returns those.
    pub fn open(&mut self, ty: &Ty, head: Head, count: usize) -> Result<Vec<Ty>> {
        let arguments: Vec<Ty> = (0..count).map(|_| self.types.fresh()).collect();
        self.unify(ty, &head.of(arguments.clone()))?;
        Ok(arguments)
    }

    pub fn int(&self, name: &str) -> Option<Ty> {
        Int::named(name, self.target.pointer_width).map(|int| Head::Int(int).ty())
    }

    pub fn usize(&self) -> Ty {
        self.int("usize").expect("it is an integer type")
    }

    pub fn model_type(&self, name: &str) -> Head {
        Head::Adt(self.krate.model_type(name))
    }

    pub fn is_model_type(&self, ty: &Ty, names: &[&str]) -> bool {
        names.iter().any(|name| self.types.head(ty) == Some(self.model_type(name)))
    }
}

/// An integer without bounds.
pub(super) fn number(value: impl Into<num_bigint::BigInt>) -> Expr {
    Expr::Integer(value.into(), Head::Unbounded.ty())
}

/// The user's own text, on one line and in backquotes.
pub(super) fn quoted(syntax: &impl ToTokens) -> String {
    let text = syntax.span().source_text().unwrap_or_else(|| as_written(syntax.to_token_stream()));
    format!("`{}`", text.split_whitespace().collect::<Vec<_>>().join(" "))
}
