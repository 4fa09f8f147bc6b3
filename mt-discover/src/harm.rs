//! What is not to be called with made-up arguments.

use crate::api::{Function, Origin, Type};

/// The modules of the standard library whose types stand for something outside the process.
const OUTSIDE: [&str; 7] = ["env", "fs", "net", "os", "path", "process", "thread"];

/// Words in the name of a parameter, by which a text stands for such a thing.
const PLACES: [&str; 9] =
    ["cmd", "command", "dir", "directory", "file", "filename", "folder", "path", "program"];

/// Words in a name, by which a function promises no valid result, or another each time.
const UNCHECKED: [&str; 6] = ["unchecked", "raw", "unsafe", "unvalidated", "assume", "trusted"];
const VARYING: [&str; 12] = [
    "now",
    "today",
    "elapsed",
    "random",
    "randomize",
    "shuffle",
    "rand",
    "rng",
    "entropy",
    "v4",
    "v7",
    "ptr",
];

/// Phrases by which docs leave a condition to the caller.
const CONDITIONS: [&str; 10] = [
    "caller must",
    "caller's responsibility",
    "responsibility of the caller",
    "undefined behavio",
    "logic error",
    "does not check",
    "without checking",
    "not validated",
    "must be sorted",
    "invariant",
];

pub fn objection(function: &Function) -> Option<&'static str> {
    let inputs = function.inputs.iter().map(|(_, ty)| ty);
    let bounds = function.generics.bounds.iter().flat_map(|(_, bound)| &bound.arguments);
    let has_word = |words: &[&str]| function.name.split('_').any(|word| words.contains(&word));
    let is_on_a_stream = function
        .generics
        .bounds
        .iter()
        .any(|(_, bound)| ["Read", "BufRead", "Write"].contains(&bound.name.short.as_str()));
    let names_a_place = function.inputs.iter().any(|(name, ty)| {
        let is_text = ty.has(&|it| {
            it.is("str")
                || matches!(it, Type::Parameter(_))
                || it.as_std().is_some_and(|it| it.0 == "String")
        });
        is_text && name.split('_').any(|word| PLACES.contains(&word))
    });
    let objections = [
        (
            inputs.chain(bounds).chain([&function.output]).any(|ty| ty.has(&is_outside))
                || names_a_place,
            "it deals with paths, files, sockets or processes",
        ),
        (
            !is_on_a_stream && function.output.has(&is_io_result),
            "it may deal with the operating system",
        ),
        (
            matches!(&function.output, Type::Opaque(bounds) if bounds.iter().any(|it| it.name.short == "Future")),
            "it is `async`",
        ),
        (function.name.starts_with("__"), "its name says that it is private"),
        (has_word(&UNCHECKED), "it trusts its caller"),
        (
            function.inputs.iter().any(|(name, _)| name != "self")
                && function.output.has(&Type::is_own)
                && CONDITIONS.iter().any(|it| function.docs.contains(it)),
            "it trusts its caller",
        ),
        (has_word(&VARYING), "it gives another result each time"),
    ];
    function
        .objection
        .or(objections.into_iter().find_map(|(applies, objection)| applies.then_some(objection)))
}

fn is_outside(ty: &Type) -> bool {
    let Some(name) = ty.name() else { return false };
    let module = name.path.split("::").nth(1).unwrap_or_default();
    match name.origin {
        Origin::Std if module == "io" => name.short.starts_with("Std"),
        Origin::Std => OUTSIDE.contains(&module) && !name.short.contains("Addr"),
        _ => name.short.ends_with("Utf8Path") || name.short.ends_with("PathBuf"),
    }
}

fn is_io_result(ty: &Type) -> bool {
    ty.name().is_some_and(|name| name.path == "std::io::Result" || name.path == "std::io::Error")
}
