//! Patterns, and the variables that they declare.

use syn::punctuated::Punctuated;
use syn::visit::Visit;
use syn::{Pat, PatGuard, PatIdent, PatRange, PatSlice, RangeLimits, Token};

use super::context::{Lowering, Requirement, Typed, quoted};
use super::paths::Item;
use crate::ir::{Comparison, Expr, Pattern};
use crate::source::{Def, Namespace, name_of};
use crate::types::{Head, Ty};
use crate::unknown::{Result, unknown, unsupported};

/// Where a pattern cannot fail, a lone name in it cannot be a constant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Refutable {
    Yes,
    No,
}

#[derive(Clone, Copy)]
struct Mode {
    refutable: Refutable,
    /// Whether a reference has been looked through, so that variables get references.
    is_borrowed: bool,
}

type Patterns = Punctuated<Pat, Token![,]>;

impl Lowering<'_> {
    /// Whether `value` matches, and then passes the guard.
    pub(super) fn test(&mut self, value: Expr, pat: &Pat, ty: &Ty, may: Refutable) -> Result<Expr> {
        let Pat::Guard(guarded) = pat else {
            return Ok(value.matches(self.pattern(pat, ty, may)?));
        };
        let matches = self.test(value, &guarded.pat, ty, may)?;
        Ok(matches.and(self.check(&guarded.guard, &Head::Bool.ty())?))
    }

    pub(super) fn pattern(&mut self, pat: &Pat, ty: &Ty, refutable: Refutable) -> Result<Pattern> {
        self.nested(pat, ty, Mode { refutable, is_borrowed: false })
    }

    fn nested(&mut self, pat: &Pat, ty: &Ty, mode: Mode) -> Result<Pattern> {
        self.at(pat, |this| match pat {
            Pat::Wild(_) | Pat::Rest(_) => Ok(Pattern::Anything),
            Pat::Paren(inner) => this.nested(&inner.pat, ty, mode),
            Pat::Type(typed) => {
                let written = this.written(&typed.ty)?;
                this.unify(ty, &written)?;
                this.nested(&typed.pat, ty, mode)
            }
            Pat::Reference(reference) if reference.mutability.is_none() => {
                let inner = this.open(ty, Head::Shared, 1)?;
                this.nested(&reference.pat, &inner[0], Mode { is_borrowed: false, ..mode })
            }
            Pat::Or(alternatives) => {
                let names = this.names.len();
                let cases = alternatives.cases.iter().map(|case| this.nested(case, ty, mode));
                let cases = cases.collect::<Result<_>>()?;
                match this.names.len() == names {
                    true => Ok(Pattern::Any(cases)),
                    false => unsupported("a variable in this or-pattern"),
                }
            }
            Pat::Ident(name) if this.is_variable(name, mode)? => this.variable(name, ty, mode),
            _ => this.structural(pat, ty, mode),
        })
    }

    fn is_variable(&self, pat: &PatIdent, mode: Mode) -> Result<bool> {
        if mode.refutable == Refutable::No {
            return Ok(true);
        }
        let name = name_of(&pat.ident);
        match self.krate.lookup(self.scope.module, &name, Namespace::Pattern)? {
            Some(Def::Function(id)) => Ok(!self.krate.function(id).is_constant),
            Some(_) => Ok(false),
            // A glob import from the standard library may have brought it.
            None if name.starts_with(char::is_uppercase) => {
                unknown(format!("cannot tell whether `{name}` is a constant"))
            }
            None => Ok(true),
        }
    }

    fn variable(&mut self, pat: &PatIdent, ty: &Ty, mode: Mode) -> Result<Pattern> {
        let is_borrowed = match (pat.by_ref, pat.mutability) {
            (Some(_), Some(_)) => return unsupported("`ref mut`"),
            (None, Some(_)) => false,
            (by_ref, None) => by_ref.is_some() || mode.is_borrowed,
        };
        let inner = match &pat.subpat {
            Some((_, inner)) => self.nested(inner, ty, mode)?,
            None => Pattern::Anything,
        };
        let ty = if is_borrowed { Head::Shared.of([ty.clone()]) } else { ty.clone() };
        Ok(Pattern::Bind(self.declare(&name_of(&pat.ident), ty), inner.into()))
    }

    fn structural(&mut self, pat: &Pat, ty: &Ty, mode: Mode) -> Result<Pattern> {
        let ty = self.types.shallow(ty);
        match ty.head() {
            Some(Head::Mutable) => return unsupported("a pattern that looks through `&mut`"),
            Some(Head::Shared) => {
                return self.structural(
                    pat,
                    &ty.arguments()[0],
                    Mode { is_borrowed: true, ..mode },
                );
            }
            _ => {}
        }
        match pat {
            Pat::Lit(literal) => {
                let value = self.literal(&literal.lit)?;
                self.constant(Comparison::Equal, value, &ty)
            }
            Pat::Range(range) => self.range_pattern(range, &ty),
            Pat::Ident(name) => self.path_pattern(&name.ident.clone().into(), &ty),
            Pat::Path(path) if path.qself.is_none() => self.path_pattern(&path.path, &ty),
            Pat::Tuple(tuple) => {
                let types = match ty.head() {
                    Some(Head::Tuple) => ty.arguments().to_vec(),
                    _ => self.open(&ty, Head::Tuple, tuple.elems.len())?,
                };
                Ok(Pattern::Fields(None, self.positional(&tuple.elems, &types, mode)?))
            }
            Pat::TupleStruct(it) => {
                let (own, variant) =
                    self.constructor(it.qself.as_ref(), &it.path, Namespace::Value)?;
                self.unify(&own, &ty)?;
                let types = self.field_types(&ty, variant)?;
                let fields = self.positional(&it.elems, &types, mode)?;
                Ok(self.fields_of(&ty, variant, fields))
            }
            Pat::Struct(it) => {
                let (own, variant) =
                    self.constructor(it.qself.as_ref(), &it.path, Namespace::Type)?;
                self.unify(&own, &ty)?;
                let fields = it.fields.iter().map(|field| {
                    let (position, ty) = self.member(&ty, variant, &field.member)?;
                    Ok((position, self.nested(&field.pat, &ty, mode)?))
                });
                let fields = fields.collect::<Result<_>>()?;
                Ok(self.fields_of(&ty, variant, fields))
            }
            Pat::Slice(slice) => self.slice_pattern(slice, &ty, mode),
            _ => unsupported(format!("the pattern {}", quoted(pat))),
        }
    }

    fn fields_of(&self, ty: &Ty, variant: usize, fields: Vec<(usize, Pattern)>) -> Pattern {
        Pattern::Fields(self.adt_of(ty).filter(|adt| adt.is_enum).map(|_| variant), fields)
    }

    fn positional(
        &mut self,
        all: &Patterns,
        types: &[Ty],
        mode: Mode,
    ) -> Result<Vec<(usize, Pattern)>> {
        let rest = all.iter().position(is_rest);
        let fields = all.iter().enumerate().filter(|&(index, _)| Some(index) != rest);
        let lowered = fields.map(|(index, pat)| {
            let from_end = rest.filter(|&rest| rest < index).map(|_| all.len() - index);
            let position = from_end.map_or(Some(index), |back| types.len().checked_sub(back));
            match position.filter(|&position| position < types.len()) {
                Some(position) => Ok((position, self.nested(pat, &types[position], mode)?)),
                None => unknown("this pattern does not fit its type"),
            }
        });
        lowered.collect()
    }

    fn slice_pattern(&mut self, slice: &PatSlice, ty: &Ty, mode: Mode) -> Result<Pattern> {
        let Some(item) = ty.item() else { return unknown("this pattern does not fit its type") };
        let (mut before, mut rest, mut after) = (Vec::new(), None, Vec::new());
        for pat in &slice.elems {
            if !is_rest(pat) {
                let pattern = self.nested(pat, item, mode)?;
                if rest.is_none() { &mut before } else { &mut after }.push(pattern);
                continue;
            }
            let middle = match ty.arguments().get(1).and_then(|length| self.types.head(length)) {
                Some(Head::Length(len)) => {
                    let left = (len + 1).saturating_sub(slice.elems.len());
                    Head::Array.of([item.clone(), Head::Length(left).ty()])
                }
                _ => ty.clone(),
            };
            rest = Some(self.nested(pat, &middle, mode)?.into());
        }
        Ok(Pattern::Items { before, rest, after })
    }

    fn path_pattern(&mut self, path: &syn::Path, ty: &Ty) -> Result<Pattern> {
        match self.named_item(path, Namespace::Value)? {
            Item::Value(constant) => self.constant(Comparison::Equal, constant, ty),
            Item::Constructor(own, variant) => {
                self.unify(&own, ty)?;
                Ok(self.fields_of(ty, variant, Vec::new()))
            }
            Item::Function(_) => unsupported(format!("the pattern {}", quoted(path))),
        }
    }

    fn range_pattern(&mut self, range: &PatRange, ty: &Ty) -> Result<Pattern> {
        let below = match range.limits {
            RangeLimits::HalfOpen(_) => Comparison::Less,
            RangeLimits::Closed(_) => Comparison::AtMost,
        };
        let ends = [(&range.start, Comparison::AtLeast), (&range.end, below)];
        let tests = ends.into_iter().filter_map(|(end, comparison)| {
            Some(self.infer(end.as_ref()?).and_then(|end| self.constant(comparison, end, ty)))
        });
        Ok(Pattern::All(tests.collect::<Result<_>>()?))
    }

    fn constant(&mut self, comparison: Comparison, constant: Typed, ty: &Ty) -> Result<Pattern> {
        let (constant, own) = self.unreferenced(constant);
        self.unify(&own, ty)?;
        self.require(ty, Requirement::EQUALITY);
        Ok(Pattern::Compare(comparison, constant.into()))
    }
}

/// Splits an arm's `A(x) | B(x)`, so that each alternative gets the guard and the body to itself.
pub(super) fn alternatives(pat: &Pat) -> Vec<Pat> {
    struct Finder(bool);

    impl Visit<'_> for Finder {
        fn visit_pat_ident(&mut self, pat: &PatIdent) {
            self.0 |= !name_of(&pat.ident).starts_with(char::is_uppercase);
        }
    }

    let mut has_variable = Finder(false);
    has_variable.visit_pat(pat);
    match pat {
        Pat::Or(either) if has_variable.0 => either.cases.iter().cloned().collect(),
        Pat::Guard(guarded) => {
            let guard = |pat: Pat| Pat::Guard(PatGuard { pat: pat.into(), ..guarded.clone() });
            alternatives(&guarded.pat).into_iter().map(guard).collect()
        }
        _ => vec![pat.clone()],
    }
}

fn is_rest(pat: &Pat) -> bool {
    match pat {
        Pat::Ident(PatIdent { subpat: Some((_, inner)), .. }) => is_rest(inner),
        other => matches!(other, Pat::Rest(_)),
    }
}
