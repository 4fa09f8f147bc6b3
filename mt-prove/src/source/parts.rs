//! Takes items apart, so that those of different kinds can be treated alike.

use syn::{
    Attribute, Block, Expr, Fields, Ident, Item, Signature, Stmt, Type, Visibility, parse_quote,
};

use super::attributes::Attributes;
use super::items::Variant;
use super::spelling::name_of;
use crate::request::Target;

/// A constant as a function without parameters, and that it is one.
pub(super) fn constant(name: &Ident, ty: &Type, value: &Expr) -> (Signature, Block, bool) {
    let body =
        Block { brace_token: Default::default(), stmts: vec![Stmt::Expr(value.clone(), None)] };
    (parse_quote!(fn #name() -> #ty), body, true)
}

pub(super) fn head_of(item: &Item) -> (&[Attribute], &Visibility) {
    macro_rules! of {
        ($($Visible:ident)*; $($Other:ident)*) => {
            match item {
                $(Item::$Visible(it) => (&it.attrs, &it.vis),)*
                $(Item::$Other(it) => (&it.attrs, &Visibility::Inherited),)*
                _ => (&[], &Visibility::Inherited),
            }
        };
    }
    of!(Const Enum ExternCrate Fn Mod Static Struct Trait Type Union Use; ForeignMod Impl Macro)
}

/// The variants of an enum, or the one of a struct. Doubts about them are added to `attributes`.
pub(super) fn variants_of(
    item: &Item,
    attributes: &mut Attributes,
    target: &Target,
) -> Vec<Variant> {
    let mut variant = |name: &Ident, own: &[Attribute], fields: &Fields, value: Option<&Expr>| {
        let is_skipped = attributes.read_inner(own, target).is_some();
        let generators = fields.iter().map(|field| attributes.read_inner(&field.attrs, target));
        let (generators, discriminant) = (generators.collect(), value.cloned());
        Variant {
            name: name_of(name),
            fields: fields.clone(),
            is_skipped,
            generators,
            discriminant,
        }
    };
    match item {
        Item::Struct(it) => vec![variant(&it.ident, &[], &it.fields, None)],
        Item::Enum(it) => {
            let each = it.variants.iter().map(|it| {
                variant(&it.ident, &it.attrs, &it.fields, it.discriminant.as_ref().map(|it| &it.1))
            });
            each.collect()
        }
        _ => Vec::new(),
    }
}
