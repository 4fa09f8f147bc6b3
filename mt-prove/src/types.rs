//! The types that the prover knows, and their inference by unification.

use std::rc::Rc;

use crate::source::AdtId;
use crate::terms::Interval;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ty {
    Variable(usize),
    Of(Head, Rc<[Ty]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Head {
    Bool,
    Char,
    Int(Int),
    /// The model's `Z`: an integer without bounds.
    Unbounded,
    Str,
    Tuple,
    /// Of an item and a [`Head::Length`].
    Array,
    Slice,
    Vec,
    Shared,
    Mutable,
    /// Of the parameters, and last the result.
    Function,
    Adt(AdtId),
    Length(usize),
    Rng,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Int {
    pub bits: u32,
    pub is_signed: bool,
    is_size: bool,
}

impl Int {
    pub const I32: Self = Self { bits: 32, is_signed: true, is_size: false };

    pub fn named(name: &str, pointer_width: u32) -> Option<Self> {
        let (sign, size) = name.split_at_checked(1)?;
        let bits = match size {
            "size" => pointer_width,
            "8" | "16" | "32" | "64" | "128" => size.parse().ok()?,
            _ => return None,
        };
        let int = Self { bits, is_signed: sign == "i", is_size: size == "size" };
        matches!(sign, "i" | "u").then_some(int)
    }

    pub fn interval(self) -> Interval {
        Interval::of_bits(self.bits.into(), self.is_signed)
    }
}

impl Head {
    pub fn of(self, arguments: impl IntoIterator<Item = Ty>) -> Ty {
        Ty::Of(self, arguments.into_iter().collect())
    }

    pub fn ty(self) -> Ty {
        self.of([])
    }
}

impl Ty {
    pub fn unit() -> Self {
        Head::Tuple.ty()
    }

    pub fn head(&self) -> Option<Head> {
        if let Self::Of(head, _) = self { Some(*head) } else { None }
    }

    pub fn arguments(&self) -> &[Self] {
        if let Self::Of(_, arguments) = self { arguments } else { &[] }
    }

    /// The item of an array, slice or vector.
    pub fn item(&self) -> Option<&Self> {
        let is_sequence = matches!(self.head(), Some(Head::Array | Head::Slice | Head::Vec));
        self.arguments().first().filter(|_| is_sequence)
    }
}

/// What is known of the type variables of one function.
#[derive(Clone, Default)]
pub(crate) struct Inference(Vec<Knowledge>);

#[derive(Clone)]
enum Knowledge {
    Nothing,
    /// It is the type of an integer literal.
    Integer,
    Is(Ty),
}

impl Inference {
    pub fn fresh(&mut self) -> Ty {
        self.add(Knowledge::Nothing)
    }

    pub fn integer(&mut self) -> Ty {
        self.add(Knowledge::Integer)
    }

    /// `ty`, with its head filled in if that is known.
    pub fn shallow(&self, ty: &Ty) -> Ty {
        match ty {
            Ty::Variable(index) => match &self.0[*index] {
                Knowledge::Is(known) => self.shallow(known),
                _ => ty.clone(),
            },
            Ty::Of(..) => ty.clone(),
        }
    }

    pub fn head(&self, ty: &Ty) -> Option<Head> {
        self.shallow(ty).head()
    }

    pub fn is_integer(&self, ty: &Ty) -> bool {
        match self.shallow(ty) {
            Ty::Variable(index) => matches!(self.0[index], Knowledge::Integer),
            Ty::Of(head, _) => matches!(head, Head::Int(_) | Head::Unbounded),
        }
    }

    /// `ty` once the whole function has been seen. What is still open falls back as in the compiler.
    pub fn finish(&self, ty: &Ty) -> Ty {
        match self.shallow(ty) {
            Ty::Of(head, arguments) => head.of(arguments.iter().map(|it| self.finish(it))),
            open if self.is_integer(&open) => Head::Int(Int::I32).ty(),
            Ty::Variable(_) => Ty::unit(),
        }
    }

    /// Makes the two equal, and says whether that could be done.
    #[must_use]
    pub fn unify(&mut self, a: &Ty, b: &Ty) -> bool {
        match (self.shallow(a), self.shallow(b)) {
            (Ty::Of(a, left), Ty::Of(b, right)) => {
                a == b
                    && left.len() == right.len()
                    && left.iter().zip(&*right).all(|(a, b)| self.unify(a, b))
            }
            (a, b) => a == b || self.bind(&a, &b) || self.bind(&b, &a),
        }
    }

    fn bind(&mut self, variable: &Ty, ty: &Ty) -> bool {
        let &Ty::Variable(index) = variable else { return false };
        let fits =
            (!self.is_integer(variable) || self.is_integer(ty)) && !self.occurs(variable, ty);
        if fits {
            self.0[index] = Knowledge::Is(ty.clone());
        }
        fits
    }

    fn occurs(&self, variable: &Ty, ty: &Ty) -> bool {
        let ty = self.shallow(ty);
        ty == *variable || ty.arguments().iter().any(|argument| self.occurs(variable, argument))
    }

    fn add(&mut self, knowledge: Knowledge) -> Ty {
        self.0.push(knowledge);
        Ty::Variable(self.0.len() - 1)
    }
}
