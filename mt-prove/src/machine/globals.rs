//! The functions and the statics that a run has come across. Each has a number below 0.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::builtin::{Builtin, CATCH};
use super::cells::Cells;
use super::scalar::Scalar;
use super::value::Value;
use crate::llvm::{Constant, Function, Metadata, Module, Program, Symbol, Variable};
use crate::terms::{Term, Terms};
use crate::unknown::{Result, Unknown, unsupported};

pub(crate) struct Globals<'a> {
    program: &'a Program,
    terms: &'a Terms,
    all: RefCell<Vec<Rc<Global<'a>>>>,
    numbers: RefCell<FxHashMap<Key<'a>, Term>>,
}

/// A name, and its definition if there is one.
type Key<'a> = (&'a str, Option<*const u8>);

pub(crate) struct Global<'a> {
    pub(super) path: String,
    pub(super) kind: Kind<'a>,
}

pub(super) enum Kind<'a> {
    Builtin(Builtin),
    Function(Symbol<'a>, OnceCell<Result<Code<'a>>>),
    Constant(Data<'a>),
    /// With the reason why it cannot be used, and its alignment if a module defines it.
    Opaque(Unknown, Option<usize>),
}

pub(super) struct Data<'a> {
    module: &'a Module,
    value: Constant<'a>,
    pub len: usize,
    pub align: usize,
    debug: Option<u32>,
    cells: OnceCell<Result<Cells>>,
}

/// A function that is ready to run.
pub(super) struct Code<'a> {
    pub symbol: Symbol<'a>,
    pub function: Function<'a>,
    pub constants: Vec<Value>,
    /// How many of its calls are running.
    pub depth: Cell<usize>,
    pub is_users: OnceCell<bool>,
}

impl<'a> Globals<'a> {
    pub fn new(program: &'a Program, terms: &'a Terms) -> Self {
        Self { program, terms, all: RefCell::default(), numbers: RefCell::default() }
    }

    pub fn get(&self, object: i128) -> Rc<Global<'a>> {
        Rc::clone(&self.all.borrow()[!object as usize])
    }

    /// The address of what `module` means by the name.
    pub fn address(&self, module: &'a Module, name: &'a str) -> Result<Scalar> {
        let path = Symbol::path_of(name);
        let builtin = Builtin::of(&path);
        // A function of the user's that only shares a name with one in C is run like any other.
        let symbol = match builtin {
            Some(_) if path != name || name == CATCH => None,
            _ => self.program.resolve(module, name)?,
        };
        let key = (name, symbol.map(Symbol::key));
        if let Some(&known) = self.numbers.borrow().get(&key) {
            return Ok(Scalar::start_of(known));
        }
        let kind = match (symbol, builtin) {
            (Some(symbol), _) if symbol.is_function() => Kind::Function(symbol, OnceCell::new()),
            (Some(symbol), _) => match symbol.variable() {
                Ok(Variable::Alias(other)) => return self.address(symbol.module, other),
                Ok(Variable::Constant { value, len, align, debug }) => Kind::Constant(Data {
                    module: symbol.module,
                    value,
                    len,
                    align,
                    debug,
                    cells: OnceCell::new(),
                }),
                Ok(Variable::Mutable { align }) => Kind::Opaque(
                    Unknown(format!("the static `{path}` outlives a case")),
                    Some(align),
                ),
                Err(reason) => Kind::Opaque(reason, None),
            },
            (None, Some(builtin)) => Kind::Builtin(builtin),
            (None, None) => Kind::Opaque(
                Unknown(format!("`{path}` belongs to the system, or to code that is not Rust")),
                None,
            ),
        };
        let mut all = self.all.borrow_mut();
        let object = self.terms.int(!(all.len() as i128));
        all.push(Rc::new(Global { path, kind }));
        self.numbers.borrow_mut().insert(key, object);
        Ok(Scalar::start_of(object))
    }

    pub(super) fn code(&self, symbol: Symbol<'a>) -> Result<Code<'a>> {
        let function = symbol.function()?;
        let constants = function.constants.iter().map(|it| self.value(symbol.module, it));
        let (constants, (depth, is_users)) =
            (constants.collect::<Result<_>>()?, Default::default());
        Ok(Code { symbol, function, constants, depth, is_users })
    }

    pub fn contents<'g>(&self, global: &'g Global<'a>) -> Result<&'g Cells> {
        match &global.kind {
            Kind::Constant(Data { module, value, len, cells, .. }) => {
                let made = || Ok(self.value(module, value)?.cells(*len));
                cells.get_or_init(made).as_ref().map_err(Clone::clone)
            }
            Kind::Opaque(reason, _) => Err(reason.clone()),
            _ => unsupported("reading the code of a function"),
        }
    }

    /// The type that a vtable is for.
    pub fn vtable_type(&self, vtable: i128) -> Option<Metadata<'a>> {
        let Kind::Constant(Data { module, debug, .. }) = self.get(vtable).kind else { return None };
        Metadata::new(module, debug?).node("var")?.node("type")?.node("vtableHolder")
    }

    fn value(&self, module: &'a Module, constant: &Constant<'a>) -> Result<Value> {
        Ok(match constant {
            Constant::Number(number) => Value::of(self.terms.int(*number)),
            Constant::Undefined => Value::UNDEFINED,
            Constant::Address(name, offset) => {
                Scalar { number: self.terms.int(*offset), ..self.address(module, name)? }.into()
            }
            Constant::Bytes(bytes) => Cells::of_bytes(bytes).into(),
            Constant::Parts(len, parts) => {
                let mut cells = Cells::undefined(*len);
                for (start, len, part) in parts {
                    cells.write(*start, self.value(module, part)?.cells(*len));
                }
                cells.into()
            }
        })
    }
}
