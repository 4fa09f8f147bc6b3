//! The contracts of `Iterator`, `DoubleEndedIterator` and `ExactSizeIterator`.

use std::collections::BTreeMap;

use super::subject::or_skip;
use super::{Draft, Subject};
use crate::api::Type;
use crate::calls::{Call, unwrapping};
use crate::values::{invoke, is_iterator, is_unordered};

/// An iterator is tested as so many different calls give it.
const MOST_SOURCES: usize = 3;

/// A call that gives an iterator.
struct Source<'a> {
    /// It takes the call's arguments, and has the receiver in `first`.
    draft: Draft,
    call: &'a Call,
    arguments: Vec<String>,
}

impl Source<'_> {
    fn ty(&self) -> &Type {
        self.call.output.unwrapped()
    }

    /// A panic is a refusal of the arguments.
    fn code(&self, subject: &Subject<'_>, receiver: &str) -> String {
        let receiver = self.call.has_receiver().then(|| receiver.to_owned());
        let lasting = Some(usize::from(receiver.is_some()));
        let values = Vec::from_iter(receiver.into_iter().chain(self.arguments.clone()));
        or_skip(&unwrapping(
            subject.api,
            &self.call.output,
            &invoke(subject.api, self.call, &values, lasting),
        ))
    }

    /// The argument of `Moves` and `Checks`.
    fn has_two_ends(&self, subject: &Subject<'_>) -> bool {
        // Which of two equal priorities comes first is open, and may differ between the ends.
        subject.api.has(self.ty(), "DoubleEndedIterator") && !self.call.has_word(&["sorted"])
    }

    /// The draft, with `iter` after some moves.
    fn moved(self, subject: &Subject<'_>) -> Draft {
        let (code, back) = (self.code(subject, "first"), self.has_two_ends(subject));
        let is_fused = subject.api.has(self.ty(), "FusedIterator");
        let draft = self.draft.parameter("moves", format!("Moves<{back}>"));
        draft
            .then(format!("let mut iter = {code};"))
            .then(format!("or_skip(|| moves.run(&mut iter, {is_fused}));"))
    }
}

fn sources<'a>(subject: &Subject<'a>, traits: &[&str], items: &[&str]) -> Vec<Source<'a>> {
    let mut calls = Vec::from_iter(subject.calls.iter().filter(|call| {
        let ty = call.output.unwrapped();
        let is_own = ty.is_own() || matches!(ty, Type::Opaque(_));
        // `next` stands for `next_back` too.
        let may_panic = |method: &Call| {
            method.documents_a_panic() && items.iter().any(|it| method.name.starts_with(it))
        };
        is_own
            && !subject.calls_of(ty).filter(|it| it.std_trait().is_some()).any(may_panic)
            && is_iterator(subject.api, ty)
            && !call.is_of("Clone")
            && traits.iter().all(|name| subject.api.has(ty, name))
    }));
    calls.sort_by_key(|call| call.std_trait().is_some());
    let mut counts = BTreeMap::new();
    let source = |call: &'a Call| {
        let (ty, receivers) = (call.output.unwrapped(), usize::from(call.has_receiver()));
        let mut draft = Draft::new(
            if ty.is_own() { ty } else { &call.owner },
            &[items, &[&call.name]].concat(),
        );
        if !ty.is_own() {
            draft = draft.topic(&call.name);
        }
        if call.has_receiver() {
            draft = draft.values(&["a"], &call.owner).then("let mut first = a();");
        }
        let (draft, arguments) = draft.arguments(subject, call, receivers, true);
        if !draft.needs.iter().all(|ty| subject.values.can_build(ty)) {
            return None;
        }
        let count = counts.entry((draft.ty.clone(), draft.topic.clone())).or_insert(0);
        *count += 1;
        (*count <= MOST_SOURCES).then_some(Source { draft, call, arguments })
    };
    calls.into_iter().filter_map(source).collect()
}

pub fn iterator_methods(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |source: Source<'_>| {
        let (call, back) = (source.call, source.has_two_ends(subject));
        subject
            .api
            .associated(source.ty(), "Item")
            .filter(|item| subject.api.has(item, "Debug"))?;
        const CLONE: &str = "first.clone()";
        // Two values that were made alike may still hash their items to different places.
        let second = match call.has_receiver().then(|| call.input(0)) {
            None | Some(Type::Shared(_)) => None,
            _ if !is_unordered(&call.owner) => Some("a()"),
            _ if subject.api.has(&call.owner, "Clone") => Some(CLONE),
            _ => return None,
        };
        let [model, iter] =
            [second.map_or("first", |_| "second"), "first"].map(|it| source.code(subject, it));
        let mut draft = source.draft.parameter("checks", format!("Checks<{back}>"));
        draft.items.extend(
            ["DoubleEndedIterator", "next_back", "nth_back"]
                .map(String::from)
                .into_iter()
                .filter(|_| back),
        );
        draft.statements.extend(second.map(|second| format!("let mut second = {second};")));
        let draft = draft.then(format!(
            "let mut model = finite(or_skip(|| list({model}.map(show)))).into_iter();"
        ));
        // The model is none if a second listing differs, as where the first has emptied a queue.
        let again = second.map_or(String::new(), |second| format!("let mut second = {second}; "));
        let again = format!("{{ {again}let items = or_skip(|| list({model}.map(show))); items }}");
        let draft = draft.then(format!("assume(model.as_slice() == {again});"));
        // A clone need not have the order of its original.
        let draft = draft.then_if(second == Some(CLONE), format!("let mut first = {CLONE};"));
        Some(draft.then(format!("let mut iter = {iter};")).then("checks.run(iter, model);"))
    };
    sources(subject, &[], &["Iterator", "next", "nth", "last", "count", "fold"])
        .into_iter()
        .filter_map(law)
        .collect()
}

const LEFT: &str = "let left = finite(or_skip(|| list(iter))).len();";

pub fn size_hint(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |source: Source<'_>| {
        source
            .moved(subject)
            .then("let (least, most) = iter.size_hint();")
            .then(LEFT)
            .then("assert!(least <= left, \"at least {}, but {} are left\", least, left);")
            .then("assert!(most.unwrap_or(left) >= left, \"at most {:?}, but {} are left\", most, left);")
    };
    let is_written = |source: &Source<'_>| {
        !source.ty().is_own() || subject.written(source.ty(), "Iterator", "size_hint").is_some()
    };
    sources(subject, &[], &["Iterator", "size_hint"])
        .into_iter()
        .filter(is_written)
        .map(law)
        .collect()
}

pub fn iterator_len(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |source: Source<'_>| {
        source
            .moved(subject)
            .then("let len = ExactSizeIterator::len(&iter);")
            .then(LEFT)
            .then("assert_eq!(len, left);")
    };
    sources(subject, &["ExactSizeIterator"], &["ExactSizeIterator", "len"])
        .into_iter()
        .map(law)
        .collect()
}

pub fn iterator_clone(subject: &Subject<'_>) -> Vec<Draft> {
    let law = |source: Source<'_>| {
        subject.written(source.ty(), "Clone", "clone")?;
        subject
            .api
            .associated(source.ty(), "Item")
            .filter(|item| subject.api.has(item, "Debug"))?;
        let draft = source.moved(subject).then("let clone = iter.clone();");
        Some(draft.then("assert_same(or_skip(|| list(iter.map(show))), list(clone.map(show)));"))
    };
    sources(subject, &["Clone"], &["Iterator", "Clone", "clone"])
        .into_iter()
        .filter_map(law)
        .collect()
}
