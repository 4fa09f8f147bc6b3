//! A struct or an enum as a list of variants, which is all that the derives need.

use mt_syntax::errors::fail;
use mt_syntax::library::Library;
use mt_syntax::tokens::{find, mentions};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, Data, DeriveInput, Error, Field, Fields, Ident, Path, Result, Type};

pub struct Shape<'a> {
    pub input: &'a DeriveInput,
    pub library: Library,
    pub variants: Vec<Variant<'a>>,
}

pub struct Variant<'a> {
    /// `Self`, or `Self::Name`.
    pub path: TokenStream,
    pub fields: &'a Fields,
    /// None for a struct.
    pub attributes: &'a [Attribute],
}

impl Variant<'_> {
    /// A pattern that binds each field, and the names that it binds.
    pub fn destructure(&self, side: &str) -> (TokenStream, Vec<Ident>) {
        let names: Vec<_> =
            (0..self.fields.len()).map(|at| format_ident!("__mt_{side}{at}")).collect();
        let (path, members) = (&self.path, self.fields.members());
        (quote!(#path { #(#members: #names),* }), names)
    }
}

impl<'a> Shape<'a> {
    /// `helper` names the attribute that may hold `crate = path`.
    pub fn new(input: &'a DeriveInput, helper: &str) -> Result<Self> {
        let mut renamed: Option<Path> = None;
        for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident(helper)) {
            attribute.parse_nested_meta(|meta| {
                if !meta.path.is_ident("crate") {
                    return Err(meta
                        .error(format!("on a type, `#[{helper}(..)]` takes only `crate = path`")));
                }
                renamed = Some(meta.value()?.parse()?);
                Ok(())
            })?;
        }
        let variants = match &input.data {
            Data::Struct(data) => {
                vec![Variant { path: quote!(Self), fields: &data.fields, attributes: &[] }]
            }
            Data::Enum(data) if data.variants.is_empty() => {
                return fail(&input.ident, "an enum without variants has no values; add a variant");
            }
            Data::Enum(data) => (data.variants.iter())
                .map(|syn::Variant { ident, fields, attrs, .. }| Variant {
                    path: quote!(Self::#ident),
                    fields,
                    attributes: attrs,
                })
                .collect(),
            Data::Union(data) => {
                let message = "this cannot be derived for a union; implement it by hand";
                return Err(Error::new(data.union_token.span, message));
            }
        };
        Ok(Self { input, library: Library::new(renamed.as_ref()), variants })
    }

    /// The fields of all the variants.
    pub fn fields(&self) -> Vec<&'a Field> {
        let mut fields = Vec::new();
        for variant in &self.variants {
            fields.extend(variant.fields);
        }
        fields
    }

    /// Whether a field of this type holds the type that is being derived.
    pub fn recurs_in(&self, ty: &Type) -> bool {
        mentions(ty, &self.input.ident) || find(ty.to_token_stream(), "Self").is_some()
    }

    /// An `impl` of `bound`, which is required of those `fields` whose types are generic.
    pub fn implement<'b>(
        &self,
        bound: TokenStream,
        fields: impl Iterator<Item = &'b Type>,
        items: TokenStream,
    ) -> TokenStream {
        let DeriveInput { ident, generics, .. } = self.input;
        let (parameters, arguments, written) = generics.split_for_impl();
        let mut conditions = quote!(where);
        if let Some(written) = written {
            let predicates = written.predicates.iter();
            conditions.extend(quote!(#(#predicates,)*));
        }
        for ty in fields {
            let bounded = self.bounded_for(ty);
            conditions.extend(quote!(#(#bounded: #bound,)*));
        }
        quote! {
            #[automatically_derived]
            impl #parameters #bound for #ident #arguments #conditions { #items }
        }
    }

    /// The types that need the derived trait, for a field of type `ty` to have it.
    fn bounded_for(&self, ty: &Type) -> Vec<TokenStream> {
        let mut parameters = Vec::new();
        for parameter in self.input.generics.type_params() {
            if mentions(ty, &parameter.ident) {
                parameters.push(parameter.ident.to_token_stream());
            }
        }
        // A bound on a type that nests a derived one could be a cycle, so its parameters take it.
        if !parameters.is_empty() && has_own_bounds(ty) && !self.recurs_in(ty) {
            vec![ty.to_token_stream()]
        } else {
            parameters
        }
    }
}

/// Whether a type asks more or less of its parameters than the derived trait: a set needs `Ord`,
/// and `T::Item` nothing of `T`.
fn has_own_bounds(ty: &Type) -> bool {
    const KNOWN: [&str; 8] = [
        "PhantomData",
        "HashMap",
        "HashSet",
        "BTreeMap",
        "BTreeSet",
        "BinaryHeap",
        "Range",
        "RangeInclusive",
    ];
    let is_projection = matches!(ty, Type::Path(path) if path.qself.is_some() || path.path.segments.iter().all(|segment| segment.arguments.is_none()));
    is_projection || KNOWN.iter().any(|name| find(ty.to_token_stream(), name).is_some())
}
