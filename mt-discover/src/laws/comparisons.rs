//! The contracts of `PartialEq`, `Eq`, `PartialOrd`, `Ord`, `Hash` and `Borrow`.

use super::{Draft, Subject};
use crate::api::{Form, Type};
use crate::calls::{Call, announces_a_panic};

const THREE: &str = "let (a, b, c) = (a(), b(), c());";
const TWO: &str = "let (a, b) = (a(), b());";

/// Without types whose fields are all public and whose traits are all derived, since a fault would
/// be a field's, and without those that say that a comparison may panic.
fn types<'a>(subject: &'a Subject<'_>, traits: &'a [&str]) -> impl Iterator<Item = &'a Type> {
    subject.types_with(traits).filter(|ty| {
        let own = || subject.calls_of(ty).filter(|call| traits.iter().any(|name| call.is_of(name)));
        let is_open = subject.calls_of(ty).any(|call| matches!(call.form, Form::Literal { .. }));
        let is_trivial = is_open
            && own().all(|call| call.is_derived)
            && !["Eq", "Hash"].iter().any(|name| is_written(subject, ty, name));
        !is_trivial && !may_panic(subject, ty)
    })
}

/// One comparison often calls another, so a word on any counts for all.
pub fn may_panic(subject: &Subject<'_>, ty: &Type) -> bool {
    let names = ["PartialEq", "PartialOrd", "Ord", "Hash"];
    let blocks = names.iter().filter_map(|name| Some(subject.api.impl_of(ty.peeled(), name)?.0));
    let mut docs = blocks.flat_map(|it| it.functions.iter().map(|it| &it.docs).chain([&it.docs]));
    let is_of_comparing =
        |it: &&str| ["compar", "hash", "cmp", "=="].iter().any(|word| it.contains(word));
    docs.any(|docs| announces_a_panic(docs))
        || remarks(subject.docs_of(ty)).filter(is_of_comparing).any(announces_a_panic)
}

/// Each sentence, but a section on panics as a whole.
fn remarks(docs: &str) -> impl Iterator<Item = &str> {
    docs.split("\n#").flat_map(|section| {
        if section.trim_start_matches(['#', ' ']).starts_with("panic") {
            vec![section]
        } else {
            section.split(". ").flat_map(|it| it.split(".\n")).collect()
        }
    })
}

fn is_written(subject: &Subject<'_>, ty: &Type, name: &str) -> bool {
    subject.api.impl_of(ty.peeled(), name).is_some_and(|(block, _)| !block.is_derived)
}

pub fn eq(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |ty| {
        let is_eq = subject.api.has(ty, "Eq");
        let items = ["PartialEq", "eq", "Eq"];
        Draft::new(ty, &items[..2 + usize::from(is_eq)])
            .values(&["a", "b", "c"], ty)
            .then(THREE)
            .then_if(is_eq, "assert!(a == a);")
            .then("assert_eq!(a == b, b == a);")
            .then("assert_eq!(a != b, !(a == b));")
            .then("assert!(!(a == b && b == c) || a == c);")
    };
    types(subject, &["PartialEq"]).map(law).collect()
}

pub fn partial_cmp(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |ty| {
        let draft = Draft::new(ty, &["PartialOrd", "partial_cmp", "PartialEq"])
            .values(&["a", "b", "c"], ty);
        ordered(draft.then(THREE), "a", "b").then("assert!(!(a <= b && b <= c) || a <= c);")
    };
    types(subject, &["PartialOrd", "PartialEq"]).map(law).collect()
}

/// The statements that hold for one type and for two.
fn ordered(draft: Draft, a: &str, b: &str) -> Draft {
    draft
        .then(format!("let order = PartialOrd::partial_cmp(&{a}, &{b});"))
        .then(format!(
            "assert_eq!(order, PartialOrd::partial_cmp(&{b}, &{a}).map(|it| it.reverse()));"
        ))
        .then(format!("assert_eq!(order.is_some_and(|it| it.is_eq()), {a} == {b});"))
        .then(format!("assert_eq!(order.is_some_and(|it| it.is_lt()), {a} < {b});"))
        .then(format!("assert_eq!(order.is_some_and(|it| it.is_le()), {a} <= {b});"))
        .then(format!("assert_eq!(order.is_some_and(|it| it.is_gt()), {a} > {b});"))
        .then(format!("assert_eq!(order.is_some_and(|it| it.is_ge()), {a} >= {b});"))
}

pub fn cmp(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |ty| {
        Draft::new(ty, &["Ord", "cmp", "PartialOrd", "partial_cmp"])
            .values(&["a", "b"], ty)
            .then(TWO)
            .then("assert_eq!(Some(Ord::cmp(&a, &b)), PartialOrd::partial_cmp(&a, &b));")
    };
    types(subject, &["Ord", "PartialOrd"]).map(law).collect()
}

pub fn hash(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |ty| {
        Draft::new(ty, &["Hash", "hash", "Eq", "PartialEq"])
            .values(&["a", "b"], ty)
            .then(TWO)
            .then("assume(a == b);")
            .then(r#"assert_eq!(writes(&a), writes(&b), "what each writes to a hasher");"#)
    };
    types(subject, &["Hash", "Eq", "PartialEq"]).map(law).collect()
}

pub fn borrow(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |call: &Call| {
        let (ty, form) = (&call.owner, call.output.parts().first()?);
        let both_have = |name| subject.api.has(ty, name) && subject.api.has(form, name);
        let draft = Draft::about(ty, &[call]).topic(&format!("Borrow<{}>", form.label()));
        let draft = draft.values(&["a", "b"], ty).then(TWO);
        let [x, y] = ["a", "b"].map(|value| subject.strict(call, &[value]));
        let draft = draft
            .then(format!("let (x, y) = ({x}, {y});"))
            .then("assert_eq!(a == b, x == y);")
            .then_if(both_have("Ord"), "assert_eq!(Ord::cmp(&a, &b), Ord::cmp(x, y));")
            .then_if(
                both_have("Hash"),
                r#"assert_eq!(writes(&a), writes(x), "what each writes to a hasher");"#,
            );
        (ty.peeled().is_own() && both_have("Eq") && !may_panic(subject, ty)).then_some(draft)
    };
    subject.calls.iter().filter(|call| call.is_of("Borrow")).filter_map(law).collect()
}

pub fn mixed_eq(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |(draft, call, [a, b, c]): Pair<'_>| {
        draft
            .then(format!("assert_eq!({a} == {b}, {b} == {a});"))
            .then(format!("assert_eq!({a} != {b}, {b} != {a});"))
            .then_if(
                subject.api.has(&call.implementor, "PartialEq"),
                format!("assert!(!({a} == {b} && {b} == {c}) || {a} == {c});"),
            )
    };
    pairs(subject, "PartialEq", "eq").into_iter().map(law).collect()
}

pub fn mixed_partial_cmp(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |(draft, _, [a, b, _]): Pair<'_>| ordered(draft, &a, &b);
    pairs(subject, "PartialOrd", "partial_cmp").into_iter().map(law).collect()
}

/// A draft with `a` and `c` of one type and `b` of another, the call that compares them, and the
/// three as operands.
type Pair<'a> = (Draft, &'a Call, [String; 3]);

/// One for any two types that have the trait both ways.
fn pairs<'a>(subject: &Subject<'a>, of: &str, name: &str) -> Vec<Pair<'a>> {
    let calls = Vec::from_iter(subject.calls.iter().filter(|it| it.is_of(of) && it.name == name));
    let pair = |(place, call): (usize, &&'a Call)| {
        let is_reverse = |it: &&&Call| it.input(0) == call.input(1) && it.input(1) == call.input(0);
        let reverse = calls[place + 1..].iter().find(is_reverse)?;
        if call.input(0) == call.input(1) || call.documents_a_panic() || reverse.documents_a_panic()
        {
            return None;
        }
        let call = if call.owner.peeled().is_own() { *call } else { *reverse };
        let [(own, star), (other, other_star)] =
            [0, 1].map(|place| match &call.input(place).parts()[0] {
                operand if subject.api.is_sized(operand) => (operand.clone(), ""),
                operand => (operand.shared(), "*"),
            });
        let draft =
            Draft::about(&call.owner, &[call]).values(&["a", "c"], &own).values(&["b"], &other);
        Some((
            draft.then(THREE),
            call,
            [format!("{star}a"), format!("{other_star}b"), format!("{star}c")],
        ))
    };
    calls.iter().enumerate().filter_map(pair).collect()
}
