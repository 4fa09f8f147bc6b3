//! Values that came about in different ways, and should not be told apart.

use super::comparisons::may_panic;
use super::subject::or_skip;
use super::{Draft, Subject};
use crate::api::Type;
use crate::calls::Call;
use crate::values::{Kind, is_invisible, is_iterator, is_unordered};

/// Words in the name of a method, by which a type admits several forms of one value.
const FORMS: [&str; 8] = [
    "canonical",
    "canonicalize",
    "normalize",
    "normalized",
    "offset",
    "reduced",
    "simplify",
    "timezone",
];

/// Phrases by which docs say that `==` overlooks something.
const OVERLOOKING: [&str; 5] = ["insensitive", "ignor", "regardless", "irrespective", "normaliz"];

fn comparable_clones<'a>(subject: &'a Subject<'_>) -> impl Iterator<Item = &'a Type> {
    subject.types_with(&["Clone", "PartialEq"]).filter(|ty| !may_panic(subject, ty))
}

pub fn clone(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |ty| {
        let call = subject.written(ty, "Clone", "clone")?;
        let draft = Draft::about(ty, &[call])
            .values(&["a"], ty)
            .then("let a = a();")
            .then("assume(a == a);");
        Some(draft.then(format!("assert!({} == a);", subject.strict(call, &["a"]))))
    };
    comparable_clones(subject).filter_map(law).collect()
}

/// The original is made anew, since a clone may share its state.
pub fn clone_answers(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |(ty, name): (&Type, &str)| {
        let call = subject.written(ty, "Clone", name).filter(|_| !subject.api.has(ty, "Copy"))?;
        let clone = match name {
            "clone" => subject.strict(call, &["a()"]),
            _ => format!(
                "{{ let mut value = b(); {}; value }}",
                subject.strict(call, &["value", "a()"])
            ),
        };
        let draft = Draft::about(ty, &[call]).values(&["a", "b"][..call.inputs.len()], ty);
        let draft = draft.then("assume(attempt(|| uses.run(a(), a())).is_some());");
        Some(draft.same_behaviour(&clone, "a()"))
    };
    let types = subject.types_with(&["Clone"]).filter(|ty| !is_iterator(subject.api, ty));
    types.flat_map(|ty| [(ty, "clone"), (ty, "clone_from")]).filter_map(law).collect()
}

pub fn clone_from(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |ty| {
        let call = subject.written(ty, "Clone", "clone_from")?;
        let draft = Draft::about(ty, &[call]).values(&["a", "b"], ty);
        let draft = draft.then("let (mut a, b) = (a(), b());").then("assume(b.clone() == b);");
        Some(draft.then(format!("{};", subject.strict(call, &["a", "b"]))).then("assert!(a == b);"))
    };
    comparable_clones(subject).filter_map(law).collect()
}

pub fn default(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |ty: &&Type| {
        let calls = [subject.constructor(ty, "default")?, subject.constructor(ty, "new")?];
        let [default, new] = calls.map(|call| call.code(&[]));
        let is_equal = format!("assert!({default} == {new} || {new} != {new});");
        // Each may be seeded anew.
        let is_steady = format!("assume(attempt(|| uses.run({new}, {new})).is_some());");
        Some(
            Draft::about(ty, &calls)
                .then_if(subject.api.has(ty, "PartialEq"), is_equal)
                .then(is_steady)
                .same_behaviour(&default, &new),
        )
    };
    subject.types.iter().filter_map(law).collect()
}

pub fn invisible(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |call: &Call| {
        let draft =
            Draft::about(&call.owner, &[call]).topic(&call.name).values(&["a"], &call.owner);
        let (draft, mut values) = draft.arguments(subject, call, 1, false);
        values.insert(0, "first".into());
        let draft = draft
            .then("let mut first = a();")
            .then(format!("or_skip(|| {{ let _ = {}; }});", subject.code(call, &values)));
        draft
            .then_if(
                subject.api.has(&call.owner, "PartialEq"),
                "assert!(first == a() || a() != a());",
            )
            .same_answers("first", "a()")
    };
    subject.calls.iter().filter(|call| call.owner.is_own() && is_invisible(call)).map(law).collect()
}

/// A derived `==` compares all that there is.
pub fn equal_answers(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |ty: &Type| {
        let eq = subject
            .calls_of(ty)
            .find(|it| it.is_of("PartialEq") && it.name == "eq" && it.input(0) == it.input(1))?;
        let says_so = |docs: &str| {
            docs.split(". ").any(|it| {
                OVERLOOKING.iter().any(|word| it.contains(word))
                    && ["equal", "compar", "case"].iter().any(|word| it.contains(word))
            })
        };
        // What is parsed often keeps its spelling.
        let has_forms = subject.calls_of(ty).any(|call| call.has_word(&FORMS))
            || subject.api.has(ty, "FromStr")
            || says_so(subject.docs_of(ty))
            || subject.calls_of(ty).any(|call| call.is_of("PartialEq") && says_so(&call.docs))
            || !eq.docs.trim().is_empty();
        if eq.is_derived
            || has_forms
            || (is_unordered(ty) && subject.method(ty, "pop", 0).is_some())
        {
            return None;
        }
        // The two zeros of floats are equal, and differ.
        let has_floats = subject
            .calls_of(ty)
            .any(|call| call.output.has(&Type::is_float) || ty.has(&Type::is_float));
        let draft = Draft::new(ty, &["PartialEq", "eq"])
            .values(&["a", "b"], ty)
            .then("let (a, b) = (a(), b());");
        let draft = draft.then(format!("assume({});", or_skip("a == b")));
        Some(
            draft
                .then_if(
                    has_floats,
                    "assume(!show((&a, &b)).contains(\"-0.0\") && !show(&a).contains(\"NaN\"));",
                )
                .same_answers("a", "b"),
        )
    };
    subject.types_with(&["PartialEq", "Debug"]).filter_map(law).collect()
}

pub fn unreachable(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |ty: &Type| {
        let made_by = subject
            .calls_of(ty)
            .filter(|call| call.is_of("FromIterator") || call.changes_receiver());
        let mut draft = Draft::about(ty, &Vec::from_iter(made_by)).values(&["a"], ty);
        draft.items.sort();
        draft.script("Exercise", &[Kind::Step, Kind::Change], "a()")
    };
    subject.types.iter().copied().filter(|ty| !is_iterator(subject.api, ty)).map(law).collect()
}
