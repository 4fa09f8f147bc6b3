//! What is drawn for an input, and how it is passed.

use crate::api::{Api, Type};
use crate::calls::{Call, receiver};

/// What the laws and the support code name themselves.
const TAKEN: &str = "a agree assume attempt b c checks finite first item iter left list model moves queries right \
    second self show sorted uses value writes";

/// The type to draw. A reference is made of an owned value, unless it has to last.
pub fn drawn(api: &Api, input: &Type, is_lasting: bool) -> Type {
    match input {
        Type::Shared(_) | Type::Mutable(_) if is_lasting => input.clone(),
        Type::Shared(target) | Type::Mutable(target) => match &**target {
            Type::Slice(item) => Type::std("Vec", [(**item).clone()]),
            _ if api.is_sized(target) => (**target).clone(),
            _ => input.clone(),
        },
        _ => input.clone(),
    }
}

/// The code of a call on values of the [`drawn`] types. Those from place `lasting` on have to last.
pub fn invoke(
    api: &Api,
    call: &Call,
    values: &[impl AsRef<str>],
    lasting: Option<usize>,
) -> String {
    let arguments =
        call.inputs.iter().zip(values).enumerate().map(|(place, ((_, input), value))| {
            let (value, is_lasting) = (value.as_ref(), lasting.is_some_and(|first| place >= first));
            let end = if matches!(input.parts(), [Type::Slice(_)]) { "[..]" } else { "" };
            match input {
                _ if drawn(api, input, is_lasting) == *input => value.to_owned(),
                Type::Mutable(_) => format!("&mut {}{end}", receiver(value)),
                _ => format!("&{}{end}", receiver(value)),
            }
        });
    call.code(&Vec::from_iter(arguments))
}

/// A variable for each input, by its own name where that is free.
pub fn parameter_names(call: &Call) -> Vec<String> {
    let names = call.inputs.iter().enumerate().map(|(place, (name, _))| {
        let is_plain = name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(|c| c.is_ascii_lowercase() || c == '_')
            && syn::parse_str::<syn::Ident>(name).is_ok();
        let is_free = !TAKEN.split(' ').any(|it| it == name) && name != "gen" && *name != call.name;
        if is_plain && is_free { name.clone() } else { format!("x{place}") }
    });
    names.collect()
}
