//! What the build of `cargo mt record` adds: a function notes its arguments, and its relations list
//! those in place of their own `sources`. No other build has this module.

use mt_syntax::expr::Expr;
use mt_syntax::item::{Item, Kind};
use mt_syntax::model::Annotated;
use mt_syntax::names;
use mt_syntax::signature::{Access, Supply};
use mt_syntax::tokens::regrouped;
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::Ident;

use super::writer::Writer;

/// The same in the function and beside it.
pub fn key(annotated: &Annotated<'_>) -> TokenStream {
    let module = names::of_module(annotated.function).to_string();
    quote!(::core::concat!(::core::module_path!(), "::", #module))
}

/// The statement with which the function is to start, and its name.
pub fn hook(annotated: &Annotated<'_>) -> (Ident, TokenStream) {
    let (definition, library, key) =
        (annotated.function.definition, &annotated.library, key(annotated));
    let parameters = definition.inputs.iter().zip(&annotated.tests[0].call.parameters);
    let arguments = parameters.map(|(input, parameter)| match (&input.name, parameter.access) {
        (Some(name), Access::Value) => quote!(Argument(&#name).text()),
        (Some(name), _) => quote!(Argument(&*#name).text()),
        (None, _) => quote!(NoContent::text(Argument(&()))),
    });
    let statement = quote! {
        let __mt_call = {
            use #library::__private::recording::{Argument, Call, NoContent};
            Call::new(#key, &|| #library::__private::Vec::from([#(#arguments),*]))
        };
    };
    (
        definition.ident.clone(),
        if definition.qualifier("const").is_some() { quote!() } else { statement },
    )
}

pub fn insert(item: &mut Item, hooks: &[(Ident, TokenStream)]) {
    match &mut item.kind {
        Kind::Impl(_, members) => members.iter_mut().for_each(|member| insert(member, hooks)),
        Kind::Function(definition) => {
            let mut tokens = Vec::from_iter(definition.tokens.clone());
            let hook = hooks.iter().find(|(name, _)| *name == definition.ident);
            if let (Some((_, statement)), Some(TokenTree::Group(body))) = (hook, tokens.pop()) {
                let body = regrouped(&body, quote!(#statement #body));
                definition.tokens = quote!(#(#tokens)* #body);
            }
        }
        Kind::Other(_) => {}
    }
}

impl Writer<'_> {
    pub fn recorded_sources(&self) -> Expr {
        let (private, key, ty) = (self.private(), &self.recording_key, self.input_type());
        // What a batched function notes are lists, and no sources.
        let key = if self.keys.batch.is_some() { &quote!("") } else { key };
        let parameters = self.call.parameters.iter().enumerate();
        let positions =
            parameters.filter(|(_, it)| matches!(it.supply, Supply::Input(_))).map(|it| it.0);
        Expr(quote! {
            #private::recording::sources(#key, &[#(#positions),*], #private::Type::<#ty>::PROBE.default_generator())
        })
    }
}
