//! The modules of a test binary, and which of them defines a name.

use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;

use super::constants::Constant;
use super::function::Function;
use super::module::{Module, is_exported};
use super::variable::Variable;
use crate::unknown::{Result, Unknown};

/// The IR of a test binary. Each file is read when it is first needed.
pub struct Program {
    files: Vec<(PathBuf, OnceLock<Result<Module>>)>,
}

/// A function or a variable, in the module that defines it.
#[derive(Clone, Copy)]
pub(crate) struct Symbol<'a> {
    pub name: &'a str,
    pub module: &'a Module,
    text: &'a str,
}

impl Program {
    /// `tests` is the IR of the crate that has the tests, and `libraries` that of all it depends on.
    /// `standard` is the standard library, linked into one module.
    pub fn new(tests: PathBuf, standard: PathBuf, libraries: Vec<PathBuf>) -> Self {
        let files = [tests, standard].into_iter().chain(libraries);
        Self { files: files.map(|file| (file, OnceLock::new())).collect() }
    }

    fn modules(&self) -> impl Iterator<Item = Result<&Module>> {
        self.files.iter().map(|(file, module)| {
            let read =
                || {
                    let text = fs::read_to_string(file);
                    Module::new(text.map_err(|error| {
                        Unknown(format!("cannot read {}: {error}", file.display()))
                    })?)
                };
            module.get_or_init(read).as_ref().map_err(Clone::clone)
        })
    }

    /// What `from` means by a name. The linker chooses among names that Rust has not mangled, so
    /// those are not looked for in other modules.
    pub(crate) fn resolve<'a>(
        &'a self,
        from: &'a Module,
        name: &str,
    ) -> Result<Option<Symbol<'a>>> {
        let is_mangled = rustc_demangle::try_demangle(name).is_ok();
        if let Some(own) = Symbol::of(from, name) {
            return Ok(Some(own));
        }
        for (index, module) in self.modules().enumerate().take_while(|_| is_mangled) {
            // Linking the standard library has made all of it internal.
            let found = Symbol::of(module?, name).filter(|it| index == 1 || is_exported(it.text));
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The function that has this path in Rust.
    pub(crate) fn function(&self, path: &str) -> Result<Option<Symbol<'_>>> {
        let last = path.rsplit("::").next().unwrap_or(path);
        for module in self.modules() {
            let found = Symbol::all(module?).find(|it| it.name.contains(last) && it.path() == path);
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The constants among the tests that point to a text which `is_wanted`.
    pub(crate) fn pointers_to(&self, is_wanted: impl Fn(&[u8]) -> bool) -> Result<Vec<Symbol<'_>>> {
        let module = self.modules().next().expect("the tests come first")?;
        let constants = Symbol::all(module).filter_map(|symbol| match symbol.variable() {
            Ok(Variable::Constant { value, .. }) => Some((symbol, value)),
            _ => None,
        });
        let constants: Vec<_> = constants.collect();
        let texts = constants
            .iter()
            .filter(|(_, it)| matches!(it, Constant::Bytes(text) if is_wanted(text)));
        let texts: Vec<_> = texts.map(|(symbol, _)| Constant::Address(symbol.name, 0)).collect();
        let pointers_to = constants.iter().filter(|(_, value)| {
            matches!(value, Constant::Parts(_, parts) if parts.iter().any(|(.., it)| texts.contains(it)))
        });
        Ok(pointers_to.map(|(symbol, _)| *symbol).collect())
    }
}

impl<'a> Symbol<'a> {
    fn of(module: &'a Module, name: &str) -> Option<Self> {
        module.definition(name).map(|(name, text)| Self { name, module, text })
    }

    fn all(module: &'a Module) -> impl Iterator<Item = Self> {
        module.definitions().map(move |(name, text)| Self { name, module, text })
    }

    /// Tells it from those of its name in other modules.
    pub fn key(self) -> *const u8 {
        self.text.as_ptr()
    }

    pub fn path(self) -> String {
        Self::path_of(self.name)
    }

    /// A name as Rust would write it.
    pub fn path_of(name: &str) -> String {
        format!("{:#}", rustc_demangle::demangle(name))
    }

    pub fn is_function(self) -> bool {
        self.text.starts_with("define")
    }

    pub fn function(self) -> Result<Function<'a>> {
        Function::parse(self.text, self.module)
    }

    pub fn variable(self) -> Result<Variable<'a>> {
        Variable::parse(self.text, self.module)
    }
}
