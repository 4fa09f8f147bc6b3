//! Registers a `suggest` test, with the text that its suggestions must repeat.

use mt_syntax::code::Code;
use mt_syntax::keys::Written;
use mt_syntax::model::{Annotated, Test};
use mt_syntax::signature::{Access, Parameter, Supply};
use mt_syntax::tokens::{as_written, mentions};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;

/// The keys that say how the function is called. `assume` and `types` are not repeated as written.
const CARRIED: [&str; 7] =
    ["input", "sources", "fixture", "runtime", "skip_errors", "with_state", "observe"];

pub fn search_descriptor(
    annotated: &Annotated<'_>,
    test: &Test<'_>,
    body: TokenStream,
) -> TokenStream {
    let Annotated { library, renamed, tests, .. } = annotated;
    let path = renamed.as_ref().map(|path| as_written(path.to_token_stream()));
    let arguments = arguments(annotated, test);
    let carried = carried(test).into_iter().chain(path.iter().map(|it| format!("crate = {it}")));
    let assumption = match &test.keys.assume {
        Some(assume) => {
            let written = test.keys.written("assume").map(Written::text);
            let condition = condition(assume, &arguments);
            let uses_fixture = test.keys.fixture.iter().any(|it| mentions(assume, &it.name));
            quote! {
                ::core::option::Option::Some(#library::__private::suggest::Assumption {
                    written: #written,
                    condition: #condition,
                    uses_fixture: #uses_fixture,
                })
            }
        }
        None => quote!(::core::option::Option::None),
    };
    let (path, has_input) = (path.as_deref().unwrap_or("mt_core"), test.keys.input.is_some());
    let function = annotated.function.definition.ident.unraw().to_string();
    let has_observe = test.keys.observe.is_some();
    let is_unsaid = test.keys.any_of(&["with_state", "observe"]).is_none();
    let drops_state = is_unsaid && !test.call.outputs_arguments && !test.call.mutated().is_empty();
    let second_call = match second_call(annotated, test).filter(|_| is_unsaid) {
        Some(call) => quote!(Some(#call)),
        None => quote!(None),
    };
    let siblings = tests.iter().map(|sibling| sibling.name.to_string());
    let suffix = test.name.to_string().replacen("suggest", "", 1);
    quote! {
        #library::__private::suggest::SearchDescriptor {
            function: #function,
            body: #body,
            module: ::core::concat!(::core::module_path!(), "::"),
            library: #path,
            arguments: &[#(#arguments),*],
            carried: &[#(#carried),*],
            has_input: #has_input,
            has_observe: #has_observe,
            drops_state: #drops_state,
            second_call: ::core::option::Option::#second_call,
            assumption: #assumption,
            siblings: &[#(#siblings),*],
            suffix: #suffix,
        }
    }
}

fn second_call(
    Annotated { function, .. }: &Annotated<'_>,
    Test { call, keys, .. }: &Test<'_>,
) -> Option<String> {
    let [Parameter { access, supply: Supply::Input(argument) }] = &call.parameters[..] else {
        return None;
    };
    let lent = match access {
        Access::Value => "",
        Access::Shared => "&",
        Access::Mutable => return None,
    };
    let owner = if function.owner.is_some() { "Self::" } else { "" };
    let is_plain = argument.lender.is_none()
        && keys.runtime.is_none()
        && function.definition.qualifier("async").is_none();
    is_plain.then(|| format!("{owner}{}({lent}$out)", function.definition.ident))
}

/// A name for each argument that a closure can bind.
fn arguments(annotated: &Annotated<'_>, test: &Test<'_>) -> Vec<String> {
    let declared = annotated.function.definition.inputs.iter().zip(&test.call.parameters);
    let inputs = declared.filter(|(_, parameter)| matches!(parameter.supply, Supply::Input(_)));
    let names = (1..).zip(inputs).map(|(number, (input, _))| match &input.name {
        Some(name) if name == "self" => "this".to_owned(),
        Some(name) => name.to_string(),
        None => format!("argument_{number}"),
    });
    names.collect()
}

fn carried(Test { keys, chosen, .. }: &Test<'_>) -> Vec<String> {
    let choices = keys.types.iter().zip(chosen);
    let choices: Vec<String> =
        choices.map(|(entry, it)| format!("{} = {}", entry.name, as_written(it.clone()))).collect();
    let types = (!choices.is_empty()).then(|| format!("types({})", choices.join(", ")));
    let others = CARRIED.into_iter().filter_map(|key| {
        let sign = if matches!(key, "fixture" | "skip_errors" | "with_state") { "" } else { " = " };
        // A suggestion gets the `defaults` too.
        let written = keys.written(key).filter(|written| !written.is_inherited)?;
        Some(format!("{key}{sign}{}", written.text()))
    });
    types.into_iter().chain(others).collect()
}

/// `assume` as an expression over `arguments`.
fn condition(assume: &Code, arguments: &[String]) -> String {
    let text = |tokens: &dyn ToTokens| as_written(tokens.to_token_stream());
    let Code::Closure(closure) = assume else {
        return format!("{}({})", text(assume), arguments.join(", "));
    };
    let patterns: Vec<String> = closure.plain.iter().map(|it| text(&it.pattern)).collect();
    let body = text(&closure.body);
    let is_plain = patterns.len() == arguments.len()
        && patterns.iter().zip(arguments).all(|(own, name)| own == name || own == "_");
    let tuple = |parts: &[String]| match parts {
        [only] => only.clone(),
        _ => format!("({})", parts.join(", ")),
    };
    if is_plain {
        return body;
    }
    format!("{{ let {} = {}; {body} }}", tuple(&patterns), tuple(arguments))
}
