//! Registers a `suggest` test, with the text that its suggestions must repeat.

use mt_syntax::code::Code;
use mt_syntax::keys::Keys;
use mt_syntax::model::{Annotated, Test};
use mt_syntax::signature::Supply;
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
            let written = written(&test.keys, "assume");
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
    let siblings = tests.iter().map(|sibling| sibling.name.to_string());
    let suffix = test.name.to_string().replacen("suggest", "", 1);
    quote! {
        #library::__private::suggest::SearchDescriptor {
            function: #function,
            body: #body,
            library: #path,
            arguments: &[#(#arguments),*],
            carried: &[#(#carried),*],
            has_input: #has_input,
            has_observe: #has_observe,
            assumption: #assumption,
            siblings: &[#(#siblings),*],
            suffix: #suffix,
        }
    }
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

fn written<'a>(keys: &'a Keys, name: &str) -> Option<&'a str> {
    keys.written.iter().find(|(key, _)| key == name).map(|(_, text)| text.as_str())
}

fn carried(Test { keys, chosen, .. }: &Test<'_>) -> Vec<String> {
    let choices = keys.types.iter().zip(chosen);
    let choices: Vec<String> =
        choices.map(|(entry, it)| format!("{} = {}", entry.name, as_written(it.clone()))).collect();
    let types = (!choices.is_empty()).then(|| format!("types({})", choices.join(", ")));
    let others = CARRIED.into_iter().filter_map(|key| {
        let sign = if matches!(key, "fixture" | "skip_errors" | "with_state") { "" } else { " = " };
        Some(format!("{key}{sign}{}", written(keys, key)?))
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
