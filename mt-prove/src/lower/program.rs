//! The lowered functions of a crate, each made when it is first called.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use syn::FnArg;

use super::context::{Lowering, Scope};
use super::patterns::Refutable;
use crate::ir::{Body, Expr, Intrinsic, Pattern};
use crate::request::Target;
use crate::source::{Crate, FunctionId, ModuleId, name_of, require_inert};
use crate::types::{Head, Ty};
use crate::unknown::Result;

pub(crate) struct Program<'a> {
    pub krate: &'a Crate,
    pub target: &'a Target,
    bodies: RefCell<HashMap<Key, Rc<Body>>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Function(FunctionId, Vec<Ty>),
    Generator(Ty),
}

impl<'a> Program<'a> {
    pub fn new(krate: &'a Crate, target: &'a Target) -> Self {
        Self { krate, target, bodies: RefCell::default() }
    }

    pub fn function(&self, id: FunctionId, generics: Vec<Ty>) -> Result<Rc<Body>> {
        self.cached(Key::Function(id, generics.clone()), || {
            let mut lowering = self.lowering(self.krate.function(id).module);
            let expr = lowering.function_body(id, &generics)?;
            Ok(Body { function: Some(id), ..lowering.finish(expr)? })
        })
    }

    /// What `any()` does for `ty`.
    pub fn generator(&self, ty: &Ty) -> Result<Rc<Body>> {
        self.cached(Key::Generator(ty.clone()), || {
            let mut lowering = self.lowering(Crate::MODEL);
            let expr = lowering.default_generator(ty)?;
            lowering.finish(expr)
        })
    }

    #[cfg(test)]
    pub fn result(&self, id: FunctionId) -> Result<Ty> {
        let mut lowering = self.lowering(Crate::MODEL);
        let instance = lowering.instance(id, None)?;
        Ok(lowering.signature(&instance)?.1)
    }

    /// The types of a variant's fields.
    pub fn fields(&self, ty: &Ty, variant: usize) -> Result<Vec<Ty>> {
        self.lowering(Crate::MODEL).known_fields(ty, variant)
    }

    pub(super) fn lowering(&self, module: ModuleId) -> Lowering<'a> {
        Lowering::new(self.krate, self.target, Scope::of(module))
    }

    fn cached(&self, key: Key, lower: impl FnOnce() -> Result<Body>) -> Result<Rc<Body>> {
        if let Some(body) = self.bodies.borrow().get(&key) {
            return Ok(Rc::clone(body));
        }
        let body = Rc::new(lower()?);
        self.bodies.borrow_mut().insert(key, Rc::clone(&body));
        Ok(body)
    }
}

impl Lowering<'_> {
    fn function_body(&mut self, id: FunctionId, generics: &[Ty]) -> Result<Expr> {
        let (krate, function) = (self.krate, self.krate.function(id));
        require_inert(krate, function.module, |finder| {
            finder.visit_signature(&function.signature);
            finder.visit_block(&function.body);
        })?;
        let instance = self.instance(id, Some(generics))?;
        let (parameters, result) = self.signature(&instance)?;
        self.scope = instance.scope;
        self.is_generic = generics.iter().any(|ty| !matches!(ty.head(), Some(Head::Length(_))));

        let arguments: Vec<Expr> = parameters.iter().map(|_| Expr::Local(self.slot())).collect();
        let is_primitive = function.module.is_model() && function.owner.is_none();
        let name = name_of(&function.signature.ident);
        if let Some(intrinsic) = Intrinsic::named(&name).filter(|_| is_primitive) {
            return Ok(Expr::Intrinsic(intrinsic, arguments, result));
        }
        let mut steps = Vec::new();
        for ((input, ty), argument) in
            function.signature.inputs.iter().zip(parameters).zip(arguments)
        {
            steps.push(argument.matches(match input {
                FnArg::Receiver(_) => Pattern::bind(self.declare("self", ty)),
                FnArg::Typed(typed) => self.pattern(&typed.pat, &ty, Refutable::No)?,
            }));
        }
        steps.push(self.returning(&result, |this| this.block(&function.body, &result))?);
        Ok(Expr::Block(steps))
    }
}
