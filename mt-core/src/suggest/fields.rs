//! Looks inside a struct that derives `Generate`.
//!
//! Its [`Value`] is a list: the struct itself, and then each field that can be changed.

use std::any::TypeId;
use std::rc::Rc;

use super::codec::{Codec, Kind, Known, VecKind, hide, reveal};
use super::value::{FieldShape, Freedom, Shape, Struct, Value};

/// What the derive implements.
pub trait Fields: Sized + 'static {
    fn fields() -> Vec<Field<Self>>;
}

type Lift<T> = Box<dyn Fn(&T) -> Value>;
type Set<T> = Box<dyn Fn(&mut T, &Value)>;

pub struct Field<T> {
    shape: FieldShape,
    lift: Lift<T>,
    set: Set<T>,
}

/// What a field's generator makes.
pub enum Drawn<F> {
    Any,
    /// With its text.
    Range(&'static str, fn(&F) -> bool),
    /// Lists or texts whose items are drawn apart.
    Items,
}

/// A field of `T`. It chooses what to make of that as [`Kind`] does.
pub struct Access<T, F> {
    pub name: &'static str,
    /// The start of the paths of all functions that see it.
    pub scope: &'static str,
    pub drawn: Drawn<F>,
    pub get: fn(&T) -> &F,
    pub get_mut: fn(&mut T) -> &mut F,
}

impl<T: 'static, F: Known + 'static> Access<T, F> {
    pub fn fields(self) -> Vec<Field<T>> {
        by_codec(self, Kind::<F>::PROBE.codec())
    }
}

pub trait VecField<T> {
    fn fields(self) -> Vec<Field<T>>;
}

impl<T: 'static, Item: Clone + 'static> VecField<T> for Access<T, Vec<Item>> {
    fn fields(self) -> Vec<Field<T>> {
        by_codec(self, VecKind::codec(Kind::<Vec<Item>>::PROBE))
    }
}

pub trait StructField<T> {
    fn fields(self) -> Vec<Field<T>>;
}

impl<T: 'static, F: Fields> StructField<T> for Access<T, F> {
    fn fields(self) -> Vec<Field<T>> {
        let Self { name, scope, drawn: Drawn::Any, get, get_mut } = self else { return Vec::new() };
        let nested = F::fields().into_iter().map(|Field { shape, lift, set }| Field {
            shape: FieldShape {
                path: format!("{name}.{}", shape.path),
                scopes: [&shape.scopes[..], &[scope]].concat(),
                ..shape
            },
            lift: Box::new(move |whole| lift(get(whole))),
            set: Box::new(move |whole, value| set(get_mut(whole), value)),
        });
        nested.collect()
    }
}

pub trait OpaqueField<T> {
    fn fields(&self) -> Vec<Field<T>> {
        Vec::new()
    }
}

impl<T, F> OpaqueField<T> for Access<T, F> {}

fn by_codec<T: 'static, F: 'static>(access: Access<T, F>, codec: Codec<F>) -> Vec<Field<T>> {
    let (Access { name, scope, drawn, get, get_mut }, Codec { shape, lift, lower }) =
        (access, codec);
    let freedom = match drawn {
        Drawn::Any => Freedom::Any,
        Drawn::Range(text, has) => Freedom::Range(text, Rc::new(move |value| has(&lower(value)))),
        Drawn::Items => Freedom::Order,
    };
    vec![Field {
        shape: FieldShape { path: name.into(), scopes: vec![scope], shape: shape(), freedom },
        lift: Box::new(move |whole| lift(get(whole))),
        set: Box::new(move |whole, value| *get_mut(whole) = lower(value)),
    }]
}

pub trait StructKind<T> {
    fn codec(self) -> Codec<T>;
}

impl<T: Fields + Clone> StructKind<T> for Kind<T> {
    fn codec(self) -> Codec<T> {
        Codec {
            shape: || {
                let fields = T::fields().into_iter().map(|field| field.shape).collect();
                Shape::Struct(Struct { id: TypeId::of::<T>(), fields })
            },
            lift: |whole| {
                let fields = T::fields().into_iter().map(|field| (field.lift)(whole));
                Value::Items([hide(whole)].into_iter().chain(fields).collect())
            },
            lower: |value| {
                let mut whole = reveal(&value.items()[0]);
                for (field, value) in T::fields().iter().zip(&value.items()[1..]) {
                    (field.set)(&mut whole, value);
                }
                whole
            },
        }
    }
}
