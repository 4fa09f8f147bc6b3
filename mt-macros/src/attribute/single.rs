//! The forms that have a source and no transform: `inverse` and `property`.

use mt_syntax::code::Code;
use mt_syntax::tokens::blaming;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::input::Input;
use super::invoke::source_output;
use super::writer::{Plain, Setup, Writer, respan};

impl Writer<'_> {
    /// Statements that call the inverse, and bind `__mt_judgement`.
    pub fn round_trip(&self, setup: &mut Setup, inverse: &Code, source: &Input) -> TokenStream {
        let (private, ty, restored) = (self.private(), self.input_type(), quote!(__mt_restored));
        let mut code = self.awaiting(inverse);
        if let Code::Closure(closure) = &mut code {
            closure.body.0 = self.lasting(&closure.body);
        }
        let (passing, call) = self.on_output(&code, source);
        let (call, enter) = (self.resolved(call), self.enter(quote!(Function(1))));
        let show_input = self.show(quote!(Input(1)), &[self.debug(&source_output())]);
        let show_output = self.show(quote!(Output(1)), &[self.debug(&restored)]);
        let error = self.debug(&quote!(__mt_error));
        // Only where both sides must be of the source's type.
        let conversion = (self.keys.expect.is_none()
            && matches!(self.keys.relation, None | Some(Code::Value(_))))
        .then(|| {
            let ((pattern, converted), restored) =
                (self.conversion(inverse), respan(&restored, blaming(inverse)));
            quote!(let #pattern = #restored; let #restored = #converted;)
        });
        // Either call may have changed what the source shares with its clones.
        let original = source.remade.as_ref().map(|remade| {
            let show_again = self.show_input(&0usize, source);
            quote! {
                #show_again
                let __mt_remade = if __mt_case.remakes() { ::core::option::Option::Some(#remade) } else { ::core::option::Option::None };
                let __mt_original = __mt_remade.as_ref().unwrap_or(&#source);
            }
        });
        let place =
            if original.is_some() { quote!((*__mt_original)) } else { source.place.clone() };
        let source = &Input { place, remade: source.remade.clone() };
        let judgement = self.judge_restored(setup, source, &restored);
        let before = self.before_own_call();
        quote! {
            #before
            #show_input
            #passing
            #enter
            let #restored = #call;
            let #restored = match #private::Restoring::<#ty, _>::of(&#restored).open(#restored) {
                ::core::result::Result::Ok(__mt_value) => __mt_value,
                ::core::result::Result::Err(__mt_error) => return __mt_case.fail_with(1, #error),
            };
            #conversion
            #show_output
            #original
            #judgement
        }
    }

    /// Statements that bind `__mt_judgement`.
    pub fn property(&self, property: Option<&Code>, source: &Input) -> TokenStream {
        let (private, enter) = (self.private(), self.enter(quote!(Relation)));
        let Some(property) = property else {
            let (guilty, span) = (self.private_at(&self.call.output), blaming(&self.call.output));
            let mut output = respan(&source_output(), span);
            if self.keys.observe.is_none() {
                output.extend(self.keys.repeat.as_ref().map(|_| quote_spanned!(span=> [0])));
                output.extend(self.keys.key("with_state").map(|_| quote_spanned!(span=> .0)));
            }
            return quote_spanned! {span=>
                #guilty::require_no_answer(#guilty::Type::of(&#output).answer());
                #guilty::require_no_future(#guilty::Type::of(&#output).future());
                let __mt_judgement = #private::Judgement::HOLDS;
            };
        };
        let ((passing, answer), guilty) =
            (self.on_output(property, source), self.private_at(property));
        quote_spanned! {blaming(property)=>
            #passing
            #enter
            let __mt_answer = #answer;
            let __mt_judgement = #guilty::Answer::of(&__mt_answer).judge(__mt_answer);
        }
    }

    /// A statement to go first, and the call of `code` on the output. A path may borrow that.
    fn on_output(&self, code: &Code, source: &Input) -> (TokenStream, TokenStream) {
        let (private, output) = (self.private_at(code), source_output());
        let Code::Path(path) = code else {
            let call =
                self.apply(code, Plain::One(quote!(#output)), &|_, _| self.copy_input(source));
            return (quote!(), self.in_user_scope(code, call));
        };
        let call = quote_spanned! {blaming(code)=> {
            let __mt_function = #path;
            let __mt_arguments = #private::Passing::of(&__mt_passed, &__mt_function).pass(&mut __mt_passed);
            #private::Callable::call_with(__mt_function, __mt_arguments)
        }};
        (quote!(let mut __mt_passed = ::core::option::Option::Some(#output);), call)
    }
}
