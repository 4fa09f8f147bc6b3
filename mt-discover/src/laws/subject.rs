//! What the rules ask of an API.

use std::collections::BTreeMap;

use crate::api::{Api, Type};
use crate::calls::Call;
use crate::values::{Values, drawn, invoke, is_comparable};

pub struct Subject<'a> {
    pub api: &'a Api,
    pub calls: &'a [Call],
    pub values: &'a Values<'a>,
    /// Those of the crate that can be built.
    pub types: Vec<&'a Type>,
    by_owner: BTreeMap<&'a Type, Vec<&'a Call>>,
}

impl<'a> Subject<'a> {
    pub fn new(api: &'a Api, calls: &'a [Call], values: &'a Values<'a>) -> Self {
        let mut by_owner = BTreeMap::<_, Vec<_>>::new();
        for call in calls {
            by_owner.entry(&call.owner).or_default().push(call);
        }
        let types =
            by_owner.keys().copied().filter(|ty| ty.peeled().is_own() && values.can_build(ty));
        Self { api, calls, values, types: types.collect(), by_owner }
    }

    pub fn types_with(&self, traits: &[&str]) -> impl Iterator<Item = &'a Type> {
        self.types
            .iter()
            .copied()
            .filter(move |ty| traits.iter().all(|name| self.api.has(ty, name)))
    }

    pub fn calls_of(&self, owner: &Type) -> impl Iterator<Item = &'a Call> + use<'a, '_> {
        self.by_owner.get(owner).into_iter().flatten().copied()
    }

    /// One that takes `self` and so many more inputs.
    pub fn method(&self, owner: &Type, name: &str, inputs: usize) -> Option<&'a Call> {
        self.calls_of(owner).find(|call| {
            call.name == name && call.has_receiver() && call.inputs.len() == 1 + inputs
        })
    }

    /// A function of the type that takes nothing and makes one.
    pub fn constructor(&self, ty: &Type, name: &str) -> Option<&'a Call> {
        self.calls_of(ty)
            .find(|call| call.name == name && call.inputs.is_empty() && call.output == *ty)
    }

    /// The function of a trait of the standard library, if someone wrote it.
    pub fn written(&self, ty: &Type, of: &str, name: &str) -> Option<&'a Call> {
        self.calls_of(ty).find(|call| call.is_of(of) && call.name == name && !call.is_derived)
    }

    pub fn docs_of(&self, ty: &Type) -> &'a str {
        let definition = self.api.definitions.iter().find(|it| it.ty.name() == ty.peeled().name());
        definition.map_or("", |it| &it.docs)
    }

    pub fn can_compare(&self, ty: &Type) -> bool {
        is_comparable(self.api, ty)
    }

    /// The type of the value that is drawn for an input.
    pub fn drawn(&self, call: &Call, place: usize) -> Type {
        drawn(self.api, call.input(place), false)
    }

    /// The code of a call on values of those types.
    pub fn code(&self, call: &Call, values: &[impl AsRef<str>]) -> String {
        invoke(self.api, call, values, None)
    }

    /// The same, where only a panic that the docs do not announce is a failure.
    pub fn strict(&self, call: &Call, values: &[impl AsRef<str>]) -> String {
        let code = self.code(call, values);
        if call.documents_a_panic() { or_skip(&code) } else { code }
    }
}

/// Skips the case if the code panics.
pub fn or_skip(code: &str) -> String {
    format!("or_skip(|| {code})")
}

/// The statement that two pieces of code give the same. They use these calls.
pub fn agreement(calls: &[&Call], left: &str, right: &str) -> String {
    if calls.iter().any(|call| call.documents_a_panic()) {
        format!("assert_same({}, {});", or_skip(left), or_skip(right))
    } else {
        format!("agree(|| {left}, || {right});")
    }
}
