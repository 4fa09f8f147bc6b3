//! The body of a `suggest` test: one case, whose transform and relation the search supplies.

use mt_syntax::tokens::blaming;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Ident;

use super::input::Input;
use super::invoke::{Callee, Invocation, source, source_output};
use super::literals;
use super::sources::Sourcing;
use super::writer::{Setup, Writer, tuple_or_only};

impl Writer<'_> {
    pub fn search_body(self) -> TokenStream {
        let mut setup = Setup::default();
        self.with_fixtures(&mut setup).search_subject(setup)
    }

    fn search_subject(&self, mut setup: Setup) -> TokenStream {
        let (private, ty, skip) = (self.private(), self.input_type(), self.skip());
        let Sourcing { fields: counts, first: drawn, .. } = self.sourcing(&mut setup);
        let codecs = self.codecs(&mut setup);
        let (source, follow_up) = (source(), format_ident!("__mt_follow_up"));
        let (output, other) = (source_output(), format_ident!("__mt_other_output"));

        let lowered = codecs.iter().enumerate();
        let lowered = lowered.map(|(index, codec)| quote!((#codec.lower)(&__mt_values[#index])));
        let lowered = tuple_or_only(&lowered.collect::<Vec<_>>());
        let fields = self.fields(&source);
        let [before_source, before_follow_up] =
            [(0usize, &source), (1, &follow_up)].map(|(index, input)| {
                let (show, assume) =
                    (self.show_input(&index, input), self.assume(&Input::at(input)));
                quote!(#show #assume)
            });
        let calls =
            [(0usize, Callee::Source, &source, &output), (1, Callee::FollowUp, &follow_up, &other)];
        let [source_call, follow_up_call] = calls.map(|(index, callee, input, output)| {
            self.invoke(Invocation {
                index: index.to_token_stream(),
                name: index,
                callee,
                input: Input::at(input),
                output: output.clone(),
                needed_later: callee == Callee::Source,
                may_be_aliased: false,
            })
        });
        let abilities = self.abilities(&codecs);

        let (setup, literals) = (setup.statements, literals::of(self.body, &private));
        quote! {
            use #private::fallbacks::*;
            use #private::suggest::fallbacks::*;
            #setup
            __mt_drive(#private::suggest::SearchedFunction {
                #counts
                literals: #literals,
                shapes: &[#((#codecs.shape)()),*],
                case: &mut |__mt_case, __mt_trial| {
                    // Declared first, so that it outlives both outputs.
                    let #follow_up: #ty;
                    let #source: #ty = match __mt_trial.supplied() {
                        ::core::option::Option::Some(__mt_values) => #lowered,
                        ::core::option::Option::None => #drawn,
                    };
                    #before_source
                    if !__mt_trial.start([#((#codecs.lift)(&#fields)),*].into()) { #skip }
                    #source_call
                    __mt_trial.invert(&|__mt_inverse| {
                        let __mt_trip = #private::suggest::RoundTrip(&#source, &#output);
                        match __mt_inverse {
                            #private::suggest::Inverse::Parse => __mt_trip.parses(),
                            #private::suggest::Inverse::Print => __mt_trip.prints(),
                            #private::suggest::Inverse::Convert => __mt_trip.converts(),
                        }
                    });
                    let __mt_abilities = #abilities;
                    #follow_up = match __mt_trial.derive(__mt_case, &__mt_abilities, &#output) {
                        ::core::option::Option::Some(__mt_values) => #lowered,
                        ::core::option::Option::None => { #skip }
                    };
                    #before_follow_up
                    if !__mt_trial.follow(#private::Probe(&#follow_up).equality(&#source)) { #skip }
                    #follow_up_call
                    __mt_trial.compare(#abilities, [&#output, &#other]);
                    #private::Ending::Skipped
                },
            });
        }
    }

    /// A variable for each argument, which converts it.
    fn codecs(&self, setup: &mut Setup) -> Vec<Ident> {
        let codecs = self.call.arguments().into_iter().map(|argument| {
            let (private, ty) = (self.private_at(&argument.syntax), &argument.owned);
            let probe = quote_spanned!(blaming(&argument.syntax)=> #private::suggest::Kind::<#ty>::PROBE.codec());
            setup.hoist("codec", probe)
        });
        codecs.collect()
    }

    /// Probes must stand where the output's type is known.
    fn abilities(&self, codecs: &[Ident]) -> TokenStream {
        let (private, output) = (self.private(), source_output());
        let probe = quote!(#private::suggest::Output::of(&#output));
        quote! {
            #private::suggest::Abilities {
                equals: #probe.equals(),
                distance: #probe.distance(),
                order: #probe.order(),
                surplus: #probe.surplus(),
                is_tuple: #probe.is_tuple(),
                is_fallible: #probe.is_fallible(),
                view: #probe.view() #(.or(#private::suggest::Alike(&#codecs, #probe).view()))*,
            }
        }
    }
}
