//! The tables of a crate's modules and items.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use proc_macro2::{LineColumn, Span};
use syn::{Block, Expr, Fields, Generics, ItemFn, ItemImpl, ItemType, Signature};

use super::spelling::{Words, name_of};
use crate::unknown::{At, Location, Unknown};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ModuleId(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AdtId(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FunctionId(pub(super) usize);

/// The user's crate, and beside it the model of the standard library.
#[derive(Default)]
pub(crate) struct Crate {
    pub(super) modules: Vec<Module>,
    pub(super) adts: Vec<Adt>,
    pub(super) functions: Vec<Function>,
    pub(super) aliases: Vec<(ModuleId, ItemType)>,
    pub impls: Vec<Rc<Impl>>,
    /// The items that carry `#[metamorphic]`.
    pub annotated: Vec<(ModuleId, Annotated)>,
    /// The scopes of the blocks that hold items, by the enclosing module and the opening brace.
    pub(super) blocks: HashMap<(ModuleId, LineColumn), ModuleId>,
    /// The names that the crate's own traits declare.
    pub(super) trait_items: HashSet<String>,
    /// The words of each `macro_rules!`, by its name.
    pub(super) macros: HashMap<String, Words>,
    /// The macros' calls within code. Their names stay there, but an `impl` block holds everywhere.
    pub(super) calls_in_code: Vec<Expansion>,
    /// Set by `#[macro_use] extern crate`, which may replace any standard macro.
    pub(super) imports_macros: Option<Unknown>,
}

pub(crate) enum Annotated {
    Function(Box<ItemFn>, FunctionId),
    Impl(Box<ItemImpl>, Vec<FunctionId>),
}

/// A `mod`, or a block with items in it.
#[derive(Default)]
pub(super) struct Module {
    pub parent: Option<ModuleId>,
    pub is_block: bool,
    /// `None` for the model.
    pub file: Option<Arc<Path>>,
    pub names: HashMap<String, Vec<Entry>>,
    pub globs: Vec<Entry>,
    pub expansions: Vec<Expansion>,
}

/// A place where items may come from that are not written out.
pub(super) struct Expansion {
    pub reach: Reach,
    pub doubt: Unknown,
}

pub(super) enum Reach {
    /// A macro's call. If it is one of the crate's own, its items are made of known words.
    Call(Words),
    /// A derive or an attribute. It is trusted not to redefine a name of the prelude.
    Attribute,
    /// A module whose text cannot be read.
    Anything,
}

pub(super) struct Entry {
    pub meaning: Meaning,
    pub visible_in: ModuleId,
    pub at: At,
    pub doubt: Option<Unknown>,
}

pub(super) enum Meaning {
    Item(Namespace, Def),
    /// A path, whose first segment is empty after a leading `::`.
    Import(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Namespace {
    Type,
    Value,
    /// The values that an identifier in a pattern can mean.
    Pattern,
    Macro,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Def {
    Module(ModuleId),
    Adt(AdtId),
    Variant(AdtId, usize),
    /// Also a constant, which is a function without parameters.
    Function(FunctionId),
    Alias(usize),
    /// Something of the standard library that the model does not have, by its path below `std`.
    Standard(Vec<String>),
    /// Something of `mt_core`, by the last segment of its path.
    Library(String),
    /// Something of another crate.
    Foreign,
    /// Something of this crate that is not modelled, such as a trait or a union.
    Other,
}

/// A struct, which has one variant, or an enum.
pub(crate) struct Adt {
    pub module: ModuleId,
    pub name: String,
    pub generics: Generics,
    pub is_enum: bool,
    pub variants: Vec<Variant>,
    pub derives: Vec<syn::Path>,
}

pub(crate) struct Variant {
    pub name: String,
    pub fields: Fields,
    /// Whether it has `#[generate(skip)]`.
    pub is_skipped: bool,
    /// The `#[generate(..)]` of each field.
    pub generators: Vec<Option<syn::Meta>>,
    pub discriminant: Option<Expr>,
}

pub(crate) struct Function {
    pub module: ModuleId,
    pub signature: Signature,
    pub body: Block,
    pub owner: Option<Rc<Impl>>,
    pub is_constant: bool,
    /// Whether it has `#[track_caller]`.
    pub tracks_caller: bool,
    pub visible_in: ModuleId,
    pub doubt: Option<Unknown>,
}

/// The head of an `impl` block.
pub(crate) struct Impl {
    pub module: ModuleId,
    pub generics: Generics,
    pub implemented: Option<syn::Path>,
    pub ty: syn::Type,
}

impl Crate {
    pub const MODEL: ModuleId = ModuleId(0);
    pub(super) const ROOT: ModuleId = ModuleId(1);

    pub fn adt(&self, id: AdtId) -> &Adt {
        &self.adts[id.0]
    }

    pub fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id.0]
    }

    /// Whether `inner` is `outer`, or is written inside its body.
    pub fn is_written_in(&self, inner: FunctionId, outer: FunctionId) -> bool {
        let file = |id| &self.module(self.function(id).module).file;
        let body = self.function(outer).body.brace_token.span.join();
        let name = self.function(inner).signature.ident.span();
        inner == outer
            || (file(inner) == file(outer) && (body.start()..body.end()).contains(&name.start()))
    }

    pub fn alias(&self, id: usize) -> (ModuleId, &ItemType) {
        (self.aliases[id].0, &self.aliases[id].1)
    }

    /// The functions and constants of this name in any `impl` block.
    pub fn associated<'a>(&'a self, name: &'a str) -> impl Iterator<Item = FunctionId> + 'a {
        let functions = self.functions.iter().enumerate();
        functions
            .filter(move |(_, it)| it.owner.is_some() && name_of(&it.signature.ident) == name)
            .map(|(index, _)| FunctionId(index))
    }

    /// The scope of the items in `block`, which stands in the scope `around`.
    pub fn scope_of(&self, around: ModuleId, block: &Block) -> Option<ModuleId> {
        self.blocks.get(&(around, block.brace_token.span.open().start())).copied()
    }

    pub fn locate(&self, module: ModuleId, span: Span) -> At {
        let file = self.module(module).file.clone()?;
        Some(Location { file, line: span.start().line })
    }

    /// Whether `module` is `outer`, or anywhere inside it.
    pub fn is_within(&self, module: ModuleId, outer: ModuleId) -> bool {
        self.ancestors(module).any(|ancestor| ancestor == outer)
    }

    pub(super) fn module(&self, id: ModuleId) -> &Module {
        &self.modules[id.0]
    }

    /// `module`, its parent, and so on up to the root.
    pub(super) fn ancestors(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |&module| self.module(module).parent)
    }

    /// The blocks around `scope`, and last the `mod` that they are in.
    pub(super) fn scopes(&self, scope: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(scope), |&scope| {
            self.module(scope).parent.filter(|_| self.module(scope).is_block)
        })
    }

    pub(super) fn enclosing_mod(&self, scope: ModuleId) -> ModuleId {
        self.scopes(scope).last().unwrap_or(scope)
    }
}

impl ModuleId {
    pub fn is_model(self) -> bool {
        self == Crate::MODEL
    }
}
