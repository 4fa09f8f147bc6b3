//! Reads the items of rustdoc's JSON.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rustdoc_types as doc;
use rustdoc_types::{Attribute, Crate, Id, Item, ItemEnum, StructKind, VariantKind, Visibility};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::paths::identifier;
use super::signatures::Signatures;
use super::{Api, Bindings, Definition, Form, Function, Generics, Impl, Origin, Type};

/// By the changelog of `rustdoc-types`, the later of these only add fields to the first.
const FORMATS: RangeInclusive<u32> = doc::FORMAT_VERSION..=61;

impl Api {
    /// `name` is the one by which tests know the crate.
    pub fn read(json: &str, name: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            format_version: u32,
        }
        let found = parse::<Head>(json)?.format_version;
        let (first, last) = FORMATS.into_inner();
        let fix = if found < first {
            "use a newer Rust"
        } else {
            "upgrade cargo-mt, or use an older Rust"
        };
        ensure!(
            FORMATS.contains(&found),
            "rustdoc wrote format {found} of its JSON, and this cargo-mt reads {first} to {last}; {fix}"
        );
        let krate = parse(json)?;
        Ok(Reader { krate: &krate, types: Signatures::new(&krate, name) }.api(name))
    }
}

/// Numbers that are spelled as types nest deeper than serde allows by default.
fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    let mut deserializer = serde_json::Deserializer::from_str(json);
    deserializer.disable_recursion_limit();
    T::deserialize(&mut deserializer).context("cannot read rustdoc's JSON")
}

struct Reader<'a> {
    krate: &'a Crate,
    types: Signatures<'a>,
}

impl Reader<'_> {
    fn api(&self, name: &str) -> Api {
        let mut items = Vec::from_iter(self.krate.index.values().filter(|item| item.crate_id == 0));
        items.sort_by_key(|item| {
            (item.span.as_ref().map(|span| (&span.filename, span.begin)), item.id)
        });
        let docs = items.iter().filter_map(|item| item.docs.clone()).collect();
        let mut api =
            Api { name: name.into(), definitions: vec![], impls: vec![], functions: vec![], docs };
        for item in items {
            match (&item.inner, self.types.public_path(item.id)) {
                (ItemEnum::Impl(block), _) => api.impls.extend(self.block(item, block)),
                (
                    ItemEnum::Struct(doc::Struct { generics, .. })
                    | ItemEnum::Enum(doc::Enum { generics, .. }),
                    Some(_),
                ) => {
                    self.define(item, generics, &mut api);
                }
                (ItemEnum::Function(function), Some(path)) => {
                    api.functions.push(Function {
                        form: Form::Free(path.into()),
                        ..self.function(item, function)
                    });
                }
                (ItemEnum::Constant { type_, .. }, Some(path)) => {
                    api.functions.push(plain(
                        item,
                        Form::Constant(path.into()),
                        self.types.ty(type_),
                    ));
                }
                _ => {}
            }
        }
        api
    }

    /// The literals of a type become an impl of their own.
    fn define(&self, item: &Item, generics: &doc::Generics, api: &mut Api) {
        let generics = self.types.generics(generics);
        let arguments = generics.parameters.iter().map(|it| Type::Parameter(it.name.clone()));
        let ty = Type::Named(self.types.name(item.id, 0), arguments.collect());
        let literals = match &item.inner {
            ItemEnum::Enum(it) => self.items(&it.variants).collect(),
            _ => vec![item],
        };
        api.impls.push(Impl {
            ty: ty.clone(),
            generics: generics.clone(),
            of: None,
            functions: literals.into_iter().filter_map(|it| self.literal(it, &ty)).collect(),
            docs: "".into(),
            is_derived: false,
            is_negative: false,
        });
        api.definitions.push(Definition { ty, generics, docs: docs(item) });
    }

    /// `None` unless anyone can write one.
    fn literal(&self, item: &Item, ty: &Type) -> Option<Function> {
        let (fields, has_names): (Vec<Id>, _) = match &item.inner {
            _ if item.attrs.contains(&Attribute::NonExhaustive) => return None,
            ItemEnum::Struct(it) => match &it.kind {
                StructKind::Unit => (Vec::new(), false),
                StructKind::Tuple(fields) => {
                    (fields.iter().copied().collect::<Option<_>>()?, false)
                }
                StructKind::Plain { fields, has_stripped_fields } => {
                    ((!has_stripped_fields).then(|| fields.clone())?, true)
                }
            },
            ItemEnum::Variant(it) => match &it.kind {
                VariantKind::Plain => (Vec::new(), false),
                VariantKind::Tuple(fields) => {
                    (fields.iter().copied().collect::<Option<_>>()?, false)
                }
                VariantKind::Struct { fields, has_stripped_fields } => {
                    ((!has_stripped_fields).then(|| fields.clone())?, true)
                }
            },
            _ => return None,
        };
        let inputs = self.items(&fields).filter_map(|field| match &field.inner {
            ItemEnum::StructField(ty) => {
                Some((identifier(field.name.as_ref()?), self.types.ty(ty)))
            }
            _ => None,
        });
        let form =
            Form::Literal { is_variant: matches!(item.inner, ItemEnum::Variant(_)), has_names };
        Some(Function {
            inputs: inputs.collect(),
            docs: "".into(),
            ..plain(item, form, ty.clone())
        })
    }

    fn block(&self, item: &Item, block: &doc::Impl) -> Option<Impl> {
        if block.blanket_impl.is_some() || (block.is_synthetic && !block.is_negative) {
            return None;
        }
        let ty = self.types.ty(&block.for_);
        let mut of = block.trait_.as_ref().map(|path| self.types.bound(path));
        let (mut functions, mut bindings) =
            (Vec::new(), Bindings::from([("Self".into(), ty.clone())]));
        let mut members = Vec::from_iter(self.items(&block.items));
        members.retain(|member| of.is_some() || member.visibility == Visibility::Public);

        // The provided methods of the crate's own traits are its code too.
        let declared = block.trait_.as_ref().and_then(|path| self.krate.index.get(&path.id));
        let mut declared_docs = HashMap::new();
        if let (Some(Item { inner: ItemEnum::Trait(declared), crate_id: 0, .. }), Some(of)) =
            (declared, &of)
        {
            let parameters = self.types.generics(&declared.generics).parameters;
            bindings.extend(parameters.into_iter().map(|it| it.name).zip(of.arguments.clone()));
            for member in self.items(&declared.items) {
                declared_docs.insert(&member.name, docs(member));
                if members.iter().all(|own| own.name != member.name) {
                    members.push(member);
                }
            }
        }
        for member in members {
            let function = match (&member.inner, &mut of) {
                (ItemEnum::Function(function), _) => self.function(member, function),
                (ItemEnum::AssocConst { type_, .. }, None) => {
                    plain(member, Form::AssociatedConstant, self.types.ty(type_))
                }
                (ItemEnum::AssocType { type_: Some(ty), .. }, Some(of)) => {
                    of.associated.push((member.name.clone()?, self.types.ty(ty)));
                    continue;
                }
                _ => continue,
            };
            let docs = format!(
                "{}\n{}",
                function.docs,
                declared_docs.get(&member.name).map_or("", |it| it)
            );
            functions.push((
                block.items.contains(&member.id),
                Function { docs: docs.into(), ..function },
            ));
        }

        let own = Bindings::from([("Self".into(), ty.clone())]);
        let resolve = |part: &Type, bindings: &Bindings| {
            part.bound(bindings).map(&|part| match &part {
                Type::Associated(base, name) if **base == ty => of
                    .as_ref()
                    .and_then(|of| of.associated(name))
                    .map_or(part.clone(), |it| it.bound(&own)),
                _ => part,
            })
        };
        let functions = functions.into_iter().map(|(is_written_here, function)| {
            function.map(&|part| resolve(part, if is_written_here { &own } else { &bindings }))
        });
        let is_hidden = of.as_ref().is_some_and(|of| of.name.origin == Origin::Hidden);
        Some(Impl {
            functions: functions.filter(|_| !is_hidden).collect(),
            generics: self.types.generics(&block.generics).map(&|part| part.bound(&own)),
            of: of.as_ref().map(|of| of.map(&|part| part.bound(&own))),
            ty: ty.clone(),
            docs: docs(item),
            is_derived: item.attrs.contains(&Attribute::AutomaticallyDerived),
            is_negative: block.is_negative,
        })
    }

    fn function(&self, item: &Item, function: &doc::Function) -> Function {
        let mut generics = self.types.generics(&function.generics);
        let inputs = function.sig.inputs.iter();
        let inputs = Vec::from_iter(
            inputs.map(|(name, ty)| (name.clone(), self.types.input(ty, &mut generics))),
        );
        let form = if inputs.first().is_some_and(|(name, _)| name == "self") {
            Form::Method
        } else {
            Form::Associated
        };
        let output = function.sig.output.as_ref().map_or(Type::UNIT, |ty| self.types.ty(ty));
        let plain = plain(item, form, output);
        let objections = [
            (function.header.is_unsafe, "it is `unsafe`"),
            (function.header.is_async, "it is `async`"),
        ];
        let objection =
            objections.into_iter().find_map(|(applies, objection)| applies.then_some(objection));
        Function { generics, inputs, objection: objection.or(plain.objection), ..plain }
    }

    fn items<'a>(&'a self, ids: &'a [Id]) -> impl Iterator<Item = &'a Item> {
        ids.iter().filter_map(|id| self.krate.index.get(id))
    }
}

fn plain(item: &Item, form: Form, output: Type) -> Function {
    Function {
        name: identifier(item.name.as_deref().unwrap_or_default()),
        form,
        generics: Generics::default(),
        inputs: Vec::new(),
        output,
        docs: docs(item),
        objection: item.deprecation.as_ref().map(|_| "it is deprecated"),
    }
}

fn docs(item: &Item) -> Arc<str> {
    item.docs.as_deref().unwrap_or_default().to_lowercase().into()
}

impl Function {
    pub fn map(&self, change: &dyn Fn(&Type) -> Type) -> Self {
        Self {
            generics: self.generics.map(change),
            inputs: self.inputs.iter().map(|(name, ty)| (name.clone(), change(ty))).collect(),
            output: change(&self.output),
            ..self.clone()
        }
    }
}

impl Generics {
    fn map(&self, change: &dyn Fn(&Type) -> Type) -> Self {
        let bounds = self.bounds.iter().map(|(ty, bound)| (change(ty), bound.map(change)));
        Self { parameters: self.parameters.clone(), bounds: bounds.collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_format_is_refused_with_the_way_out() {
        let refusal = |json| Api::read(json, "any").err().unwrap().to_string();
        assert!(refusal(r#"{"format_version": 12}"#).ends_with("use a newer Rust"));
        assert!(refusal(r#"{"format_version": 999, "index": 0}"#).contains("upgrade cargo-mt"));
        assert_eq!(refusal("<html>"), "cannot read rustdoc's JSON");
    }
}
