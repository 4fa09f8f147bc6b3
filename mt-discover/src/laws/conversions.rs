//! Round trips.

use super::subject::or_skip;
use super::{Draft, Subject};
use crate::api::{Form, Type};
use crate::calls::{Call, receiver, unwrapping};
use crate::values::is_plain;

/// Words in the names of two functions, of which the second undoes the first.
const INVERSES: [(&str, &str); 7] = [
    ("compress", "decompress"),
    ("deflate", "inflate"),
    ("encode", "decode"),
    ("escape", "unescape"),
    ("pack", "unpack"),
    ("quote", "unquote"),
    ("serialize", "deserialize"),
];

/// Words in a name, by which a conversion admits a loss.
const LOSSY: [&str; 5] = ["lossy", "truncate", "truncated", "saturating", "approx"];

/// Phrases by which docs do.
const LOSSES: [&str; 7] =
    ["approximate", "human-readable", "lossy", "padded", "padding", "rounded", "truncate"];

fn admits_a_loss(docs: &str) -> bool {
    LOSSES.iter().any(|phrase| docs.contains(phrase))
}

/// A value with a NaN in it equals nothing.
fn value(ty: &Type, items: &[&str]) -> Draft {
    Draft::new(ty, items).values(&["a"], ty).then("let a = a();").then("assume(a == a);")
}

pub fn parses_back(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |ty| {
        let is_lossy =
            subject.api.impl_of(ty, "Display").is_some_and(|(block, _)| admits_a_loss(&block.docs));
        let back = format!("text.parse::<{ty}>()");
        value(ty, &["Display", "to_string", "FromStr", "from_str"])
            .then("let text = or_skip(|| a.to_string());")
            .then("assume(!text.contains('…'));")
            .then(if is_lossy {
                format!("assert!({back}.is_ok(), \"from {{:?}}\", text);")
            } else {
                format!("assert_eq!({back}.ok(), Some(a), \"from {{:?}}\", text);")
            })
    };
    subject.types_with(&["Display", "FromStr", "PartialEq", "Debug"]).map(law).collect()
}

pub fn serde(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |ty| {
        value(ty, &["Serialize", "serialize", "Deserialize", "deserialize"])
            .then("let json = or_skip(|| serde_json::to_value(&a).unwrap());")
            .then(format!("let back = serde_json::from_value::<{ty}>(json.clone()).ok();"))
            // JSON has `null` for an infinity, and for `Some(None)`.
            .then("assume(back.as_ref() == Some(&a) || !json.to_string().contains(\"null\"));")
            .then("assert_eq!(back, Some(a), \"from {}\", json);")
    };
    subject
        .types_with(&["Serialize", "Deserialize", "PartialEq", "Debug"])
        .filter(|ty| !ty.borrows())
        .map(law)
        .collect()
}

pub fn converts_back(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |to: &Call| {
        let form = ["to_", "into_", "as_"].iter().find_map(|start| to.name.strip_prefix(start))?;
        let (ty, middle) = (&to.owner, to.output.unwrapped());
        let is_fit =
            to.has_receiver() && to.inputs.len() == 1 && ty.is_own() && subject.can_compare(ty);
        // As in `as_str` of an enum, which picks a variant.
        let is_part = to.name.starts_with("as_") && to.output.success().is_some();
        (is_fit && !is_part && !to.has_word(&LOSSY) && !middle.has(&Type::is_float))
            .then_some(())?;
        let is_inverse = |it: &&Call| {
            it.name == format!("from_{form}") && it.inputs.len() == 1 && it.output.unwrapped() == ty
        };
        // That is the law of `Display` once more.
        let is_printed = |from: &Call| from.is_of("FromStr") && subject.api.has(ty, "Display");
        let from = subject.calls_of(ty).find(is_inverse).filter(|from| !is_printed(from))?;
        let back = from.code(&[lent(middle, from.input(0), "form")?]);
        let convert =
            |value: &str| unwrapping(subject.api, &to.output, &subject.code(to, &[value]));
        let draft = Draft::about(ty, &[to, from]).topic(&to.name).values(&["a"], ty);
        let draft = draft
            .then("let mut first = a();")
            .then(format!("let form = {};", or_skip(&convert("first"))));
        // A number, such as a count of whole seconds, seldom holds all of a value.
        if matches!(middle, Type::Primitive(_)) || admits_a_loss(&to.docs) {
            let back = or_skip(&unwrapping(subject.api, &from.output, &back));
            return Some(
                draft
                    .then(format!("let mut back = {back};"))
                    .then(format!("assert_eq!({}, form);", or_skip(&convert("back")))),
            );
        }
        let back = if from.documents_a_panic() { or_skip(&back) } else { back };
        Some(
            draft
                .then("assume(a() == a());")
                .then(format!("assert_eq!({}, Some(a()));", optional(from, &back))),
        )
    };
    subject.calls.iter().filter_map(law).collect()
}

/// For functions that are free or of one type, and take the same besides the payload.
pub fn decodes_back(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |encode: &Call| {
        let &(word, inverse) = INVERSES.iter().find(|(word, _)| encode.has_word(&[word]))?;
        // As in `encode_len`, which only reckons.
        (!encode.has_word(&["len", "length", "size"])).then_some(())?;
        let name = encode.name.replacen(word, inverse, 1);
        let is_payload = |(_, ty): &(String, Type)| is_plain(ty) && !matches!(ty, Type::Mutable(_));
        let place = encode
            .inputs
            .iter()
            .position(is_payload)
            .filter(|_| is_plain(encode.output.unwrapped()))?;
        let others = |call: &Call| {
            Vec::from_iter(
                call.inputs.iter().enumerate().filter(|it| it.0 != place).map(|it| it.1.1.clone()),
            )
        };
        let is_inverse = |it: &&Call| {
            it.name == name
                && it.inputs.len() == encode.inputs.len()
                && others(it) == others(encode)
                && module(it) == module(encode)
        };
        let decode = subject.calls_of(&encode.owner).find(is_inverse)?;
        let (payload, result) = (encode.input(place), decode.output.unwrapped());
        (content(payload) == content(result)
            && !others(encode).iter().any(|ty| matches!(ty, Type::Mutable(_)) || is_plain(ty)))
        .then_some(())?;

        let (draft, values) = Draft::about(&encode.owner, &[encode, decode])
            .topic(&encode.name)
            .arguments(subject, encode, 0, true);
        let encoded = or_skip(&unwrapping(subject.api, &encode.output, &encode.code(&values)));
        let mut back = values.clone();
        back[place] = lent(encode.output.unwrapped(), decode.input(place), "encoded")?;
        let back = optional(decode, &decode.code(&back));
        let draft = draft.then(format!("let encoded = {encoded};"));
        Some(draft.then(format!("assert_eq!({back}.map(show), Some(show({})));", values[place])))
    };
    subject.calls.iter().filter_map(law).collect()
}

fn module(call: &Call) -> Option<&str> {
    if let Form::Free(path) = &call.form { Some(path.rsplit_once("::")?.0) } else { None }
}

/// What a type holds, whether it owns or borrows that.
fn content(ty: &Type) -> Type {
    match (ty.peeled(), ty.peeled().as_std()) {
        (_, Some(("String", _))) => Type::primitive("str"),
        (_, Some(("Vec", [item]))) => Type::Slice(item.clone().into()),
        (_, Some(("Cow" | "Box", [inner]))) => content(inner),
        (Type::Array(parts), _) => Type::Slice(parts[0].clone().into()),
        (ty, _) => ty.clone(),
    }
}

/// The code that passes a variable of type `own` where `wanted` is wanted.
fn lent(own: &Type, wanted: &Type, variable: &str) -> Option<String> {
    let bytes = Type::Slice(Type::primitive("u8").into());
    match wanted {
        _ if own == wanted => Some(variable.into()),
        Type::Shared(target) if **target == *own => Some(format!("&{variable}")),
        Type::Shared(target) if **target == content(own) => Some(format!("&{variable}[..]")),
        Type::Shared(target) if **target == bytes && content(own).is("str") => {
            Some(format!("{variable}.as_bytes()"))
        }
        _ => None,
    }
}

/// What the call gives, as an `Option`.
fn optional(call: &Call, code: &str) -> String {
    match call.output.as_std() {
        Some(("Option", _)) => receiver(code),
        Some(("Result", _)) => format!("{}.ok()", receiver(code)),
        _ => format!("Some({code})"),
    }
}
