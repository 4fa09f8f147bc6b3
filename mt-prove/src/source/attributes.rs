//! What the attributes of an item do to it: `cfg`, derives, and macros that may rewrite it.

use mt_syntax::tokens::ends_with;
use proc_macro2::Span;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Attribute, Expr, ExprLit, Ident, Item, Lit, LitStr, Meta, Path, Token, parenthesized};

use super::items::{Crate, ModuleId};
use crate::request::Target;
use crate::unknown::{Result, Unknown};
use crate::words::is_among;

/// The compiler's attributes that leave the meaning of safe code as it is.
const INERT: &str = "allow automatically_derived clippy cold deny deprecated diagnostic doc expect \
    export_name feature forbid ignore inline link_section macro_export macro_use must_use no_main \
    no_mangle no_std non_exhaustive recursion_limit repr rustfmt should_panic test track_caller \
    type_length_limit unsafe warn crate_name crate_type windows_subsystem";

/// The helper attributes of common derives.
const HELPERS: &str = "approx default error from generate serde source";

#[derive(Default)]
pub(super) struct Attributes {
    pub is_excluded: bool,
    /// Why the item may not exist, or not as it is written.
    pub doubt: Option<(String, Span)>,
    /// Whether that is an attribute macro, which may also add items.
    pub is_rewritten: bool,
    /// The `#[metamorphic]` attributes that apply.
    pub annotations: Vec<Meta>,
    pub is_macro_use: bool,
    pub tracks_caller: bool,
    pub derives: Vec<Path>,
    pub path: Option<String>,
    /// On a field or a variant, where an unknown attribute can only be a derive's helper.
    is_inner: bool,
    generator: Option<Meta>,
}

impl Attributes {
    pub fn read(attributes: &[Attribute], target: &Target) -> Self {
        let mut read = Self::default();
        attributes.iter().for_each(|attribute| read.add(&attribute.meta, target));
        read
    }

    /// Takes in those of a field or a variant, and returns its `#[generate(..)]`.
    pub fn read_inner(&mut self, attributes: &[Attribute], target: &Target) -> Option<Meta> {
        let mut inner = Self { is_inner: true, ..Self::default() };
        attributes.iter().for_each(|attribute| inner.add(&attribute.meta, target));
        if let Some(first) =
            attributes.first().filter(|_| inner.is_excluded || inner.doubt.is_some())
        {
            self.doubt("`cfg` on a field or variant is not supported".into(), first.span());
        }
        inner.generator
    }

    fn add(&mut self, meta: &Meta, target: &Target) {
        let name = meta.path().segments.first().map(|first| first.ident.to_string());
        match (name.unwrap_or_default().as_str(), meta) {
            ("cfg", Meta::List(list)) => {
                match list.parse_args_with(|input: ParseStream<'_>| holds(input, target)) {
                    Ok(Some(holds)) => self.is_excluded |= !holds,
                    _ => self.doubt_predicate(meta),
                }
            }
            ("track_caller", _) => self.tracks_caller = true,
            ("cfg_attr", Meta::List(list)) => {
                let parsed = list.parse_args_with(|input: ParseStream<'_>| {
                    let holds = holds(input, target)?;
                    input.parse::<Token![,]>()?;
                    Ok((holds, Punctuated::<Meta, Token![,]>::parse_terminated(input)?))
                });
                match parsed {
                    Ok((Some(false), _)) => {}
                    Ok((Some(true), inner)) => inner.iter().for_each(|meta| self.add(meta, target)),
                    Ok((None, inner)) if inner.iter().all(is_inert) => {}
                    _ => self.doubt_predicate(meta),
                }
            }
            ("derive", Meta::List(list)) => {
                let paths = list.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated);
                self.derives.extend(paths.into_iter().flatten());
            }
            ("path", Meta::NameValue(pair)) => {
                if let Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) = &pair.value {
                    self.path = Some(path.value());
                }
            }
            ("macro_use", _) => self.is_macro_use = true,
            _ if ends_with(meta.path(), "metamorphic") => self.annotations.push(meta.clone()),
            ("generate", _) if self.is_inner => self.generator = Some(meta.clone()),
            _ if self.is_inner || is_inert(meta) => {}
            (name, _) if !self.derives.is_empty() && is_among(name, HELPERS) => {}
            (name, _) => {
                self.is_rewritten = true;
                self.doubt(format!("the attribute `{name}` may rewrite this item"), meta.span());
            }
        }
    }

    fn doubt_predicate(&mut self, meta: &Meta) {
        let reason = "a `cfg` other than `test`, `feature` or `debug_assertions` is not supported";
        self.doubt(reason.into(), meta.span());
    }

    fn doubt(&mut self, reason: String, span: Span) {
        self.doubt.get_or_insert((reason, span));
    }
}

fn is_inert(meta: &Meta) -> bool {
    meta.path().segments.first().is_some_and(|first| is_among(&first.ident.to_string(), INERT))
}

/// The value of a `cfg` predicate in the test binary, if it is known.
fn holds(input: ParseStream<'_>, target: &Target) -> syn::Result<Option<bool>> {
    let name = input.call(<Ident as syn::ext::IdentExt>::parse_any)?.to_string();
    if input.parse::<Option<Token![=]>>()?.is_some() {
        let value = input.parse::<LitStr>()?.value();
        return Ok((name == "feature").then(|| target.features.contains(&value)));
    }
    if !input.peek(syn::token::Paren) {
        return Ok(match name.as_str() {
            "test" | "true" => Some(true),
            "false" | "doc" | "doctest" => Some(false),
            "debug_assertions" => Some(target.debug_assertions),
            _ => None,
        });
    }
    let content;
    parenthesized!(content in input);
    let mut parts = Vec::new();
    while !content.is_empty() {
        parts.push(holds(&content, target)?);
        content.parse::<Option<Token![,]>>()?;
    }
    let settled_by = |decisive: bool| match parts.contains(&Some(decisive)) {
        true => Some(decisive),
        false => (!parts.contains(&None)).then_some(!decisive),
    };
    Ok(match name.as_str() {
        "all" => settled_by(false),
        "any" => settled_by(true),
        "not" => settled_by(true).map(|any| !any),
        _ => None,
    })
}

/// Refuses code with an attribute in it that could remove or change a part, such as `#[cfg]` on a
/// statement. `visit` shows the code to the visitor.
pub(crate) fn require_inert<'a>(
    krate: &Crate,
    module: ModuleId,
    visit: impl FnOnce(&mut dyn Visit<'a>),
) -> Result<()> {
    struct Finder(Option<Span>);

    impl Visit<'_> for Finder {
        fn visit_attribute(&mut self, attribute: &Attribute) {
            if !is_inert(&attribute.meta) {
                self.0.get_or_insert(attribute.span());
            }
        }

        fn visit_item(&mut self, _: &Item) {}
    }

    let mut finder = Finder(None);
    visit(&mut finder);
    finder.0.map_or(Ok(()), |span| {
        Err(Unknown::new("this attribute is not supported here").at(&krate.locate(module, span)))
    })
}
