//! How a case comes by its sources: drawn from `input`, or listed in `sources`.

use mt_syntax::expr::{Expr, Shape};
use mt_syntax::library::generator;
use mt_syntax::signature::parts;
use mt_syntax::tokens::{as_written, blaming, mentions};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::facts;
use super::input::Input;
use super::invoke::source;
use super::writer::{Setup, Writer, respan, tuple_or_only};

pub struct Sourcing {
    /// The fields `listed`, `names` and `generates` of a subject, and the value of `encode`.
    pub fields: TokenStream,
    pub encode: TokenStream,
    /// The expressions of a case's source, and of one more.
    pub first: TokenStream,
    pub second: TokenStream,
    pub source: Input,
}

impl Sourcing {
    /// Whether inputs can be made anew, because clones may share state, or there may be none.
    pub fn remakes(&self) -> bool {
        self.source.remade.is_some()
    }
}

impl Writer<'_> {
    pub fn sourcing(&self, setup: &mut Setup) -> Sourcing {
        let (private, input) = (self.private(), setup.hoist("input", self.input()));
        let (generates, drawn) =
            (quote!(#private::generates(&#input)), quote!(__mt_case.draw(&#input)));
        let remakes =
            facts::may_share(self.call) && self.keys.chain.is_empty() && !self.keys.suggest;
        let mut sourcing = Sourcing {
            fields: quote!(listed: 0, names: &[], generates: #generates,),
            encode: quote!(::core::option::Option::None),
            first: drawn.clone(),
            second: drawn.clone(),
            source: Input::at(source()),
        };
        let sources = self.keys.sources.as_ref();
        #[cfg(mt_record)]
        let recorded = self.recorded_sources();
        #[cfg(mt_record)]
        let sources = if self.keys.suggest { sources } else { Some(&recorded) };
        if let Some(expr) = sources {
            let (sources, listed) = self.listed(setup, expr, remakes);
            let (ty, enter) = (self.input_type(), self.enter(quote!(Generator)));
            let default = quote!(#private::Type::<#ty>::PROBE.default_generator());
            sourcing.fields =
                quote!(listed: #sources.1.len(), names: &#sources.0, generates: #generates,);
            sourcing.encode = quote! {
                ::core::option::Option::Some(&|__mt_index, __mt_choices| {
                    #private::encode_source(__mt_choices, &#sources.1[__mt_index], &#input, #default)
                })
            };
            sourcing.first = quote! {
                match __mt_case.listed() {
                    ::core::option::Option::Some(__mt_index) => { #enter #listed }
                    ::core::option::Option::None => __mt_case.content(#default).unwrap_or_else(|| #drawn),
                }
            };
            sourcing.second = quote! {
                if #generates { #drawn } else {
                    let __mt_index = __mt_case.draw(&(0..#sources.1.len()));
                    #listed
                }
            };
        }
        if remakes {
            let (ty, first) = (self.input_type(), &sourcing.first);
            let make = quote!(|__mt_case: &mut #private::Case<'_>| { let __mt_made: #ty = #first; __mt_made });
            let make = setup.hoist("make", make);
            sourcing.first = quote!(#make(__mt_case));
            sourcing.source.remade = Some(quote!(__mt_case.remake(0, &#make)));
        }
        sourcing
    }

    /// The variable of the listed sources, and a copy of the one at `__mt_index`.
    fn listed(&self, setup: &mut Setup, expr: &Expr, remakes: bool) -> (syn::Ident, TokenStream) {
        let (private, mut list) = (self.private(), self.sources(expr));
        // A closure that kept a fixture borrowed would keep the function from mutating it.
        let remakes = remakes && !self.mentions_a_fixture(expr);
        if remakes {
            let make = setup.hoist("list", quote!(|| #list));
            list = quote!(#make());
        }
        let remade = remakes.then(|| quote!(#private::relisted(#list, __mt_index)));
        let sources = setup.hoist("sources", list);
        let copy = self.copy_input(&Input { place: quote!(#sources.1[__mt_index]), remade });
        (sources, copy)
    }

    pub fn mentions_a_fixture(&self, code: &dyn ToTokens) -> bool {
        self.keys.fixture.iter().any(|fixture| mentions(code, &fixture.name))
    }

    /// The generator of sources.
    fn input(&self) -> TokenStream {
        let arguments = self.call.arguments();
        let Some(input) = &self.keys.input else {
            let defaults = arguments.iter().map(|argument| {
                self.library.default_generator(&argument.owned, blaming(&argument.syntax))
            });
            return tuple_or_only(&defaults.collect::<Vec<_>>());
        };
        let types = parts(&arguments);
        let mut adapted = Vec::new();
        match input.shape() {
            Shape::Tuple(parts) if types.len() > 1 && parts.len() == types.len() => {
                for (index, part) in parts.iter().enumerate() {
                    adapted.push(self.adapt(part, types[index]));
                }
            }
            _ => adapted.push(self.adapt(&input.bare(), &self.input_type())),
        }
        self.in_library_scope(input, tuple_or_only(&adapted))
    }

    fn adapt(&self, expr: &Expr, ty: &dyn ToTokens) -> TokenStream {
        let (private, generator) = (self.private_at(expr), generator(&Expr(self.lasting(expr))));
        quote_spanned!(blaming(expr)=> {
            let __mt_generator = #generator;
            #private::Input::<#ty, _>::of(&__mt_generator).adapt(__mt_generator)
        })
    }

    /// The names of the listed sources, and those.
    fn sources(&self, sources: &Expr) -> TokenStream {
        let (private, span) = (self.private_at(sources), blaming(sources));
        let ((pattern, adapted), listed) = (self.conversion(sources), self.lasting(sources));
        let ty = self.input_type();
        let list = quote_spanned! {span=>
            #private::listed(#listed, |__mt_listed| {
                let (__mt_name, #pattern) = #private::Naming::<#ty, _>::of(&__mt_listed).split(__mt_listed);
                (__mt_name, #adapted)
            })
        };
        self.in_library_scope(sources, list)
    }

    /// A pattern for what stands for an input, such as a `&str` for a `String`, and that input.
    pub fn conversion(&self, guilty: &dyn ToTokens) -> (TokenStream, TokenStream) {
        let (private, span) = (self.private_at(guilty), blaming(guilty));
        let (mut names, mut adapted) = (Vec::new(), Vec::new());
        for ty in parts(&self.call.arguments()) {
            let name = format_ident!("__mt_part_{}", names.len(), span = span);
            adapted
                .push(quote_spanned!(span=> #private::Sources::<#ty, _>::of(&#name).adapt(#name)));
            names.push(name.into_token_stream());
        }
        (respan(&tuple_or_only(&names), span), tuple_or_only(&adapted))
    }
}

/// How each source of a written list was written, if that is a name and not just its value.
pub fn names(sources: Option<&Expr>) -> Vec<String> {
    let mut names = Vec::new();
    if let Some(Shape::Array(items)) = sources.map(Expr::shape) {
        for item in items {
            let text = as_written(item.bare().0);
            let is_name = matches!(
                item.shape(),
                Shape::Path(_) | Shape::Call { .. } | Shape::MethodCall { .. }
            );
            names.push(if is_name || text.contains("include_") { text } else { String::new() });
        }
    }
    names
}
