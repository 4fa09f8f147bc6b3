//! Reads the files of a crate into its tables.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{
    Block, Fields, Ident, ImplItem, Item, ItemEnum, ItemImpl, ItemMod, ItemStruct, Macro,
    Signature, StaticMutability, Stmt, TraitItem, UseTree, Visibility, parse_quote,
};

use super::attributes::Attributes;
use super::items::{
    Adt, AdtId, Annotated, Crate, Def, Entry, Expansion, Function, FunctionId, Impl, Meaning,
    Module, ModuleId, Namespace, Reach, Variant,
};
use super::parts::{constant, head_of, variants_of};
use super::spelling::{Words, name_of};
use super::standard::MODEL;
use crate::request::Target;
use crate::unknown::Unknown;
use crate::words::is_among;

/// Derives that add nothing but `impl` blocks.
const PLAIN_DERIVES: &str = "Approx Clone Copy Debug Default Deserialize Eq Error Generate Hash Ord \
    PartialEq PartialOrd Serialize";

/// Reads the items of one module.
struct Loader<'a> {
    krate: &'a mut Crate,
    target: &'a Target,
    module: ModuleId,
    /// Where the files of its child modules are.
    folder: PathBuf,
    /// What a `#[path]` in it is relative to.
    path_base: PathBuf,
    /// What is in doubt about the module, and so about all that is in it.
    doubt: Option<Unknown>,
}

impl Crate {
    pub fn load(target: &Target) -> Self {
        let mut krate = Self::default();
        krate.modules.extend([Module::default(), Module::default()]);
        let (folder, path_base) = Default::default();
        let mut loader = Loader {
            krate: &mut krate,
            target,
            module: Self::MODEL,
            folder,
            path_base,
            doubt: None,
        };
        for text in MODEL {
            loader.visit_file(&syn::parse_file(text).expect("the model is valid Rust"));
        }
        loader.module = Self::ROOT;
        loader.file(&target.root, true);
        krate
    }
}

impl Loader<'_> {
    fn file(&mut self, path: &Path, owns_folder: bool) {
        self.path_base = path.parent().unwrap_or(path).to_owned();
        self.folder = if owns_folder { self.path_base.clone() } else { path.with_extension("") };
        self.own().file = Some(path.strip_prefix(&self.target.base).unwrap_or(path).into());
        let text = fs::read_to_string(path).map_err(|error| error.to_string());
        match text.and_then(|text| syn::parse_file(&text).map_err(|error| error.to_string())) {
            Ok(file) => {
                let attributes = Attributes::read(&file.attrs, self.target);
                self.doubt = self.doubt_of(&attributes);
                if !attributes.is_excluded {
                    self.visit_file(&file);
                }
            }
            Err(error) => {
                let doubt = Unknown::new(format!("cannot read {}: {error}", path.display()));
                self.own().expansions.push(Expansion { reach: Reach::Anything, doubt });
            }
        }
    }

    fn own(&mut self) -> &mut Module {
        &mut self.krate.modules[self.module.0]
    }

    fn child(&mut self, is_block: bool, doubt: Option<Unknown>) -> Loader<'_> {
        let (parent, file) = (Some(self.module), self.own().file.clone());
        self.krate.modules.push(Module { parent, is_block, file, ..Module::default() });
        let module = ModuleId(self.krate.modules.len() - 1);
        let (folder, path_base) = (self.folder.clone(), self.path_base.clone());
        Loader { krate: self.krate, target: self.target, module, folder, path_base, doubt }
    }

    fn unknown(&self, reason: impl Into<String>, span: Span) -> Unknown {
        Unknown::new(reason).at(&self.krate.locate(self.module, span))
    }

    fn doubt_of(&self, attributes: &Attributes) -> Option<Unknown> {
        let own = attributes.doubt.as_ref().map(|(reason, span)| self.unknown(reason, *span));
        own.or_else(|| self.doubt.clone())
    }

    fn expansion(&mut self, reach: Reach, span: Span) {
        let doubt = self.unknown("a macro may define a name that the code uses", span);
        self.own().expansions.push(Expansion { reach, doubt });
    }

    /// The module within which an item can be seen, and what is in doubt about the item.
    fn visibility(&self, head: &Head<'_>, span: Span) -> (ModuleId, Option<Unknown>) {
        let own = self.krate.enclosing_mod(self.module);
        let parent = self.krate.module(own).parent.map(|parent| self.krate.enclosing_mod(parent));
        let mut doubt = head.doubt.clone();
        let visible_in = match head.visibility {
            Visibility::Inherited => own,
            Visibility::Restricted(to) if to.path.is_ident("self") => own,
            Visibility::Restricted(to) if to.path.is_ident("super") => parent.unwrap_or(own),
            Visibility::Restricted(to) if !to.path.is_ident("crate") => {
                doubt = Some(self.unknown("`pub(in ..)` is not supported", span));
                Crate::ROOT
            }
            _ => Crate::ROOT,
        };
        (visible_in, doubt)
    }

    fn entry(&self, meaning: Meaning, head: &Head<'_>, span: Span) -> Entry {
        let (visible_in, doubt) = self.visibility(head, span);
        Entry { meaning, visible_in, at: self.krate.locate(self.module, span), doubt }
    }

    fn name(&mut self, name: &Ident, meaning: Meaning, head: &Head<'_>) {
        let entry = self.entry(meaning, head, name.span());
        self.own().names.entry(name_of(name)).or_default().push(entry);
    }

    fn define(&mut self, name: &Ident, namespace: Namespace, def: Def, head: &Head<'_>) {
        self.name(name, Meaning::Item(namespace, def), head);
    }

    fn import(&mut self, tree: &UseTree, prefix: &[String], head: &Head<'_>) {
        let with = |last: &Ident| match last == "self" && !prefix.is_empty() {
            true => prefix.to_vec(),
            false => [prefix, &[name_of(last)]].concat(),
        };
        match tree {
            UseTree::Path(path) => self.import(&path.tree, &with(&path.ident), head),
            UseTree::Group(group) => {
                group.items.iter().for_each(|it| self.import(it, prefix, head))
            }
            UseTree::Rename(it) => self.name(&it.rename, Meaning::Import(with(&it.ident)), head),
            UseTree::Name(it) => {
                let path = with(&it.ident);
                let name = path.last().cloned().unwrap_or_default();
                let entry = self.entry(Meaning::Import(path), head, it.span());
                self.own().names.entry(name).or_default().push(entry);
            }
            UseTree::Glob(glob) => {
                let entry = self.entry(Meaning::Import(prefix.to_vec()), head, glob.span());
                self.own().globs.push(entry);
            }
        }
    }

    fn submodule(&mut self, item: &ItemMod, attributes: &Attributes, head: &Head<'_>) {
        let mut child = self.child(false, head.doubt.clone());
        let (module, name) = (child.module, name_of(&item.ident));
        let named = attributes.path.as_ref().map(|path| child.path_base.join(path));
        let nested = child.folder.join(&name);
        match (&item.content, named) {
            (Some((_, items)), named) => {
                child.folder = named.unwrap_or(nested);
                child.path_base.clone_from(&child.folder);
                items.iter().for_each(|item| child.visit_item(item));
            }
            // A file may name itself under a `cfg` that does not hold.
            (None, Some(_)) if head.doubt.is_some() => {
                child.expansion(Reach::Anything, item.span())
            }
            (None, Some(named)) => child.file(&named, true),
            (None, None) => match child.folder.join(format!("{name}.rs")) {
                beside if beside.exists() => child.file(&beside, false),
                _ => child.file(&nested.join("mod.rs"), true),
            },
        }
        self.define(&item.ident, Namespace::Type, Def::Module(module), head);
    }

    fn function(
        &mut self,
        (signature, body, is_constant): (Signature, Block, bool),
        owner: Option<&Rc<Impl>>,
        head: &Head<'_>,
    ) -> FunctionId {
        self.visit_signature(&signature);
        self.visit_block(&body);
        let (id, name) = (FunctionId(self.krate.functions.len()), signature.ident.clone());
        // A free function is found by its name, whose entry has the same doubt.
        let (visible_in, doubt) = self.visibility(head, name.span());
        let doubt = if owner.is_some() { doubt } else { head.doubt.clone() };
        self.krate.functions.push(Function {
            module: self.module,
            signature,
            body,
            owner: owner.cloned(),
            is_constant,
            tracks_caller: head.tracks_caller,
            visible_in,
            doubt,
        });
        if owner.is_none() {
            self.define(&name, Namespace::Value, Def::Function(id), head);
        }
        id
    }

    fn implementation(&mut self, item: &ItemImpl, is_annotated: bool, outer: &Head<'_>) {
        let owner = Rc::new(Impl {
            module: self.module,
            generics: item.generics.clone(),
            implemented: item.trait_.as_ref().map(|(path, _)| path.clone()),
            ty: (*item.self_ty).clone(),
        });
        let mut functions = Vec::new();
        for member in &item.items {
            let (attributes, visibility, parts) = match member {
                ImplItem::Fn(it) => (&it.attrs, &it.vis, (it.sig.clone(), it.block.clone(), false)),
                ImplItem::Const(it) => (&it.attrs, &it.vis, constant(&it.ident, &it.ty, &it.expr)),
                ImplItem::Macro(it) => {
                    self.expansion(Reach::Call(Words::of(&it.mac)), it.span());
                    continue;
                }
                _ => continue,
            };
            let attributes = Attributes::read(attributes, self.target);
            if !attributes.is_excluded {
                let doubt = self.doubt_of(&attributes).or_else(|| outer.doubt.clone());
                let head = Head { visibility, doubt, tracks_caller: attributes.tracks_caller };
                functions.push(self.function(parts, Some(&owner), &head));
            }
        }
        self.krate.impls.push(owner);
        if is_annotated {
            self.krate
                .annotated
                .push((self.module, Annotated::Impl(item.clone().into(), functions)));
        }
    }

    fn item(
        &mut self,
        item: &Item,
        attributes: Attributes,
        variants: Vec<Variant>,
        head: &Head<'_>,
    ) {
        match item {
            Item::Mod(it) => self.submodule(it, &attributes, head),
            Item::Use(it) => {
                let prefix = Vec::from_iter(it.leading_colon.map(|_| String::new()));
                self.import(&it.tree, &prefix, head);
            }
            Item::ExternCrate(it) => {
                if attributes.is_macro_use && !is_among(&name_of(&it.ident), "std core alloc") {
                    let reason = "`#[macro_use]` may replace a standard macro or derive";
                    self.krate.imports_macros = Some(self.unknown(reason, it.ident.span()));
                }
                let name = it.rename.as_ref().map_or(&it.ident, |(_, name)| name);
                let path = vec![String::new(), name_of(&it.ident)];
                self.name(name, Meaning::Import(path), head);
            }
            Item::Fn(it) => {
                let id = self.function((it.sig.clone(), (*it.block).clone(), false), None, head);
                if !attributes.annotations.is_empty() {
                    let attrs = attributes.annotations.iter().map(|meta| parse_quote!(#[#meta]));
                    let configured = syn::ItemFn { attrs: attrs.collect(), ..it.clone() };
                    let annotated = Annotated::Function(configured.into(), id);
                    self.krate.annotated.push((self.module, annotated));
                }
            }
            Item::Const(it) if it.ident == "_" => self.visit_expr(&it.expr),
            Item::Const(it) => {
                self.function(constant(&it.ident, &it.ty, &it.expr), None, head);
            }
            Item::Static(it) if matches!(it.mutability, StaticMutability::None) => {
                self.function(constant(&it.ident, &it.ty, &it.expr), None, head);
            }
            Item::Static(it) => self.define(&it.ident, Namespace::Value, Def::Other, head),
            Item::Struct(ItemStruct { ident, generics, .. })
            | Item::Enum(ItemEnum { ident, generics, .. }) => {
                let (id, is_enum) = (AdtId(self.krate.adts.len()), matches!(item, Item::Enum(_)));
                self.define(ident, Namespace::Type, Def::Adt(id), head);
                if !is_enum && !matches!(variants[0].fields, Fields::Named(_)) {
                    self.define(ident, Namespace::Value, Def::Variant(id, 0), head);
                }
                let (module, name, generics) = (self.module, name_of(ident), generics.clone());
                let derives = attributes.derives;
                self.krate.adts.push(Adt { module, name, generics, is_enum, variants, derives });
            }
            Item::Type(it) => {
                self.define(&it.ident, Namespace::Type, Def::Alias(self.krate.aliases.len()), head);
                self.krate.aliases.push((self.module, it.clone()));
            }
            Item::Union(it) => self.define(&it.ident, Namespace::Type, Def::Other, head),
            Item::Trait(it) => {
                self.define(&it.ident, Namespace::Type, Def::Other, head);
                for member in &it.items {
                    match member {
                        TraitItem::Fn(it) => {
                            self.krate.trait_items.extend([name_of(&it.sig.ident)])
                        }
                        TraitItem::Const(it) => self.krate.trait_items.extend([name_of(&it.ident)]),
                        TraitItem::Type(_) => {}
                        other => self.expansion(Reach::Anything, other.span()),
                    }
                }
            }
            Item::Impl(it) => self.implementation(it, !attributes.annotations.is_empty(), head),
            Item::Macro(it) => match &it.ident {
                Some(name) => {
                    self.krate.macros.entry(name_of(name)).or_default().add(it.mac.tokens.clone());
                }
                None => self.expansion(Reach::Call(Words::of(&it.mac)), it.mac.span()),
            },
            Item::ForeignMod(it) => self.expansion(Reach::Call(Words::of(it)), it.span()),
            other => self.expansion(Reach::Anything, other.span()),
        }
    }
}

/// What every item has before its keyword.
struct Head<'a> {
    visibility: &'a Visibility,
    doubt: Option<Unknown>,
    tracks_caller: bool,
}

impl Visit<'_> for Loader<'_> {
    fn visit_item(&mut self, item: &Item) {
        let (written, visibility) = head_of(item);
        let mut attributes = Attributes::read(written, self.target);
        if attributes.is_excluded {
            return;
        }
        let variants = variants_of(item, &mut attributes, self.target);
        let is_plain = |derive: &syn::Path| {
            derive
                .segments
                .last()
                .is_some_and(|last| is_among(&name_of(&last.ident), PLAIN_DERIVES))
        };
        if attributes.is_rewritten || !attributes.derives.iter().all(is_plain) {
            self.expansion(Reach::Attribute, item.span());
        }
        let (doubt, tracks_caller) = (self.doubt_of(&attributes), attributes.tracks_caller);
        let head = Head { visibility, doubt, tracks_caller };
        self.item(item, attributes, variants, &head);
        // Any expression may hold an `impl` block, even the length of an array.
        let holds_unread_code = match item {
            Item::Static(it) => !matches!(it.mutability, StaticMutability::None),
            Item::Enum(_) | Item::Struct(_) | Item::Trait(_) | Item::Type(_) | Item::Union(_) => {
                true
            }
            _ => false,
        };
        if holds_unread_code {
            visit::visit_item(self, item);
        }
    }

    fn visit_macro(&mut self, call: &Macro) {
        if !self.module.is_model() {
            let doubt = self.unknown("a macro may write an `impl` block", call.path.span());
            self.krate.calls_in_code.push(Expansion { reach: Reach::Call(Words::of(call)), doubt });
        }
    }

    fn visit_block(&mut self, block: &Block) {
        if !block.stmts.iter().any(|statement| matches!(statement, Stmt::Item(_))) {
            return visit::visit_block(self, block);
        }
        let key = (self.module, block.brace_token.span.open().start());
        let mut child = self.child(true, self.doubt.clone());
        child.krate.blocks.insert(key, child.module);
        for statement in &block.stmts {
            if let Stmt::Macro(it) = statement {
                child.expansion(Reach::Call(Words::of(&it.mac)), it.mac.path.span());
            }
        }
        visit::visit_block(&mut child, block);
    }
}
