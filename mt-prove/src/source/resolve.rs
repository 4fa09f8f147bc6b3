//! Finds what a name means, as the compiler would, or says why that cannot be known.
//!
//! The crate is known to compile, so a name that would be ambiguous need not be looked for.

use syn::Fields;

use super::items::{AdtId, Crate, Def, Entry, Expansion, Meaning, ModuleId, Namespace, Reach};
use super::spelling::name_of;
use crate::unknown::{Result, Unknown, unknown};

/// The lookups under way. Imports may lead in a circle, in which a name is not to be found.
type Trail = Vec<(ModuleId, String, Namespace)>;

impl Crate {
    /// The meaning of a lone name in `scope`. `None` leaves a primitive type, another crate, a
    /// library value, or a new variable.
    pub fn lookup(&self, scope: ModuleId, name: &str, of: Namespace) -> Result<Option<Def>> {
        self.lexical(scope, name, of, &mut Trail::new())
    }

    /// Like [`lookup`](Self::lookup), among the items of that one scope.
    pub fn lookup_within(&self, scope: ModuleId, name: &str, of: Namespace) -> Result<Option<Def>> {
        self.in_module(scope, name, of, scope, &mut Trail::new())
    }

    /// The meaning of a path that leads through modules and enums only.
    pub fn resolve(&self, scope: ModuleId, path: &syn::Path, of: Namespace) -> Result<Option<Def>> {
        let root = path.leading_colon.map(|_| String::new());
        let names = root.into_iter().chain(path.segments.iter().map(|it| name_of(&it.ident)));
        self.follow(scope, &names.collect::<Vec<_>>(), of, &mut Trail::new())
    }

    /// The name of the standard or library macro or derive that `path` means, if it is one.
    pub fn known_macro(&self, scope: ModuleId, path: &syn::Path) -> Result<Option<String>> {
        if let Some(name) = path.get_ident().map(name_of) {
            if self.macros.contains_key(&name) {
                return Ok(None);
            }
            self.imports_macros.clone().map_or(Ok(()), Err)?;
        }
        Ok(match self.resolve(scope, path, Namespace::Macro)? {
            Some(Def::Standard(mut path)) => path.pop(),
            Some(Def::Library(name)) => Some(name),
            _ => None,
        })
    }

    /// Whether the type has the standard or library derive `name`.
    pub fn derives(&self, id: AdtId, name: &str) -> Result<bool> {
        let adt = self.adt(id);
        let spelt = adt.derives.iter().find(|path| mt_syntax::tokens::ends_with(path, name));
        let Some(path) = spelt else { return Ok(false) };
        Ok(adt.module.is_model() || self.known_macro(adt.module, path)?.as_deref() == Some(name))
    }

    pub fn variant(&self, adt: AdtId, name: &str) -> Option<Def> {
        let index = self.adt(adt).variants.iter().position(|variant| variant.name == name)?;
        self.adt(adt).is_enum.then_some(Def::Variant(adt, index))
    }

    /// The module of a test, given the names of the modules on the way from the root.
    pub fn module_at(&self, path: &[&str]) -> Result<ModuleId> {
        let module = path.iter().try_fold(Self::ROOT, |module, name| {
            match self.lookup_within(module, name.trim_start_matches("r#"), Namespace::Type)? {
                Some(Def::Module(child)) => Ok(child),
                _ => unknown(format!("cannot find the module `{name}`")),
            }
        })?;
        rule_out(&self.module(module).expansions, |it| matches!(it.reach, Reach::Anything))?;
        Ok(module)
    }

    /// Fails if a trait of this crate may have an item `name`.
    pub fn rule_out_own_traits(&self, name: &str) -> Result<()> {
        if self.trait_items.contains(name) {
            return unknown(format!("a trait of this crate also has a `{name}`"));
        }
        self.rule_out_in_modules(|expansion| expansion.mentions(self, &["trait", name]))
    }

    /// Fails if a trait of another crate, which may have an item `name`, may be in scope.
    pub fn rule_out_foreign_traits(&self, scope: ModuleId, name: &str) -> Result<()> {
        let (mut seen, mut pending) = (Vec::new(), self.scopes(scope).collect::<Vec<_>>());
        while let Some(id) = pending.pop() {
            if seen.contains(&id) {
                continue;
            }
            seen.push(id);
            let module = self.module(id);
            rule_out(&module.expansions, |it| it.may_import(self))?;
            let imports = module.names.values().flatten().map(|entry| (entry, false));
            for (entry, is_glob) in imports.chain(module.globs.iter().map(|glob| (glob, true))) {
                let Meaning::Import(path) = &entry.meaning else { continue };
                match self.follow(id, path, Namespace::Type, &mut Trail::new())? {
                    Some(Def::Module(inner)) if is_glob => pending.push(inner),
                    Some(Def::Foreign) if is_glob || may_be_trait(path) => {
                        let path = path.join("::");
                        let reason = format!("`{path}` may bring a trait with another `{name}`");
                        return Err(Unknown::new(reason).at(&entry.at));
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Fails if a macro anywhere in the crate may write an `impl` block with an item `name`.
    pub fn rule_out_hidden_item(&self, name: &str) -> Result<()> {
        self.rule_out_in_modules(|expansion| expansion.may_mention(self, &["fn", name]))?;
        self.rule_out_in_code(&["fn", name])
    }

    /// Fails if a macro of the crate is seen to implement the trait `name` for some type, or if
    /// some of the crate cannot be read.
    pub fn rule_out_hidden_impl(&self, name: &str) -> Result<()> {
        self.rule_out_in_modules(|it| {
            matches!(it.reach, Reach::Anything) || it.mentions(self, &["impl", name])
        })?;
        self.rule_out_in_code(&["impl", name])
    }

    fn rule_out_in_code(&self, words: &[&str]) -> Result<()> {
        rule_out(&self.calls_in_code, |call| call.mentions(self, words))
    }

    fn rule_out_in_modules(&self, is_suspect: impl Fn(&Expansion) -> bool) -> Result<()> {
        rule_out(self.modules.iter().flat_map(|module| &module.expansions), is_suspect)
    }

    fn lexical(
        &self,
        scope: ModuleId,
        name: &str,
        of: Namespace,
        trail: &mut Trail,
    ) -> Result<Option<Def>> {
        for scope in self.scopes(scope) {
            if let Some(def) = self.in_module(scope, name, of, scope, trail)? {
                return Ok(Some(def));
            }
        }
        // `vec` is a macro, and must not hide a variable or a crate.
        let is_macro = name.starts_with(char::is_lowercase);
        Ok(self.in_prelude(name).filter(|_| !is_macro || of == Namespace::Macro))
    }

    fn follow(
        &self,
        scope: ModuleId,
        path: &[String],
        of: Namespace,
        trail: &mut Trail,
    ) -> Result<Option<Def>> {
        let Some((name, before)) = path.split_last() else { return Ok(None) };
        let own = self.enclosing_mod(scope);
        let parent = |of| self.module(of).parent.map(|it| Def::Module(self.enclosing_mod(it)));
        let container = match (before, name.as_str()) {
            ([], "crate") => return Ok(Some(Def::Module(Self::ROOT))),
            ([], "self") => return Ok(Some(Def::Module(own))),
            ([], "super") => return Ok(parent(own)),
            ([], _) => {
                let found = self.lexical(scope, name, of, trail)?;
                return Ok(found.or_else(|| (of == Namespace::Type).then(|| other_crate(name))));
            }
            ([root], _) if root.is_empty() => {
                return Ok((of == Namespace::Type).then(|| other_crate(name)));
            }
            _ => self.follow(scope, before, Namespace::Type, trail)?,
        };
        Ok(match container {
            Some(Def::Module(module)) if name == "super" => parent(module),
            Some(Def::Module(module)) => self.in_module(module, name, of, scope, trail)?,
            Some(Def::Adt(adt)) if of != Namespace::Macro => self.variant(adt, name),
            Some(Def::Standard(path)) => match self.in_standard(&path, name) {
                Some(def) => Some(def).filter(|def| self.is_in(def, of)),
                None => Some(Def::Standard([path, vec![name.clone()]].concat())),
            },
            Some(Def::Library(_)) => Some(Def::Library(name.clone())),
            Some(Def::Foreign) => Some(Def::Foreign),
            _ => None,
        })
    }

    /// The item `name` of `module`, as code in `viewer` sees it.
    fn in_module(
        &self,
        module: ModuleId,
        name: &str,
        of: Namespace,
        viewer: ModuleId,
        trail: &mut Trail,
    ) -> Result<Option<Def>> {
        let step = (module, name.to_owned(), of);
        if trail.contains(&step) {
            return Ok(None);
        }
        trail.push(step);
        let found = match self.written(module, name, of, trail) {
            Ok(Some((entry, def))) => Ok(self.can_see(viewer, module, entry).then_some(def)),
            Ok(None) => self.unwritten(module, name, of, viewer, trail),
            Err(doubt) => Err(doubt),
        };
        trail.pop();
        found
    }

    /// What `module` defines or imports by name.
    fn written(
        &self,
        module: ModuleId,
        name: &str,
        of: Namespace,
        trail: &mut Trail,
    ) -> Result<Option<(&Entry, Def)>> {
        let mut found = Vec::new();
        for entry in self.module(module).names.get(name).into_iter().flatten() {
            let def = match &entry.meaning {
                Meaning::Item(own, def) => {
                    let is_value = *own == Namespace::Value && of == Namespace::Pattern;
                    (*own == of || is_value).then(|| def.clone())
                }
                Meaning::Import(path) => self.follow(module, path, of, trail)?,
            };
            if let Some(def) = def {
                entry.doubt.clone().map_or(Ok(()), Err)?;
                found.push((entry, def));
            }
        }
        // The namespace of an import from outside is not known. If it has a rival, it is another.
        let is_outside =
            |def: &Def| matches!(def, Def::Standard(_) | Def::Library(_) | Def::Foreign);
        found.sort_by_key(|(_, def)| (is_outside(def), *def != Def::Foreign));
        Ok(found.into_iter().next())
    }

    /// What a glob import or a macro may give `module`.
    fn unwritten(
        &self,
        module: ModuleId,
        name: &str,
        of: Namespace,
        viewer: ModuleId,
        trail: &mut Trail,
    ) -> Result<Option<Def>> {
        let (mut found, mut doubt) = (None, None);
        let globs = self.module(module).globs.iter();
        for glob in globs.filter(|glob| self.can_see(viewer, module, glob)) {
            match self.through(glob, module, name, of, viewer, trail) {
                Ok(Some(def)) => {
                    glob.doubt.clone().map_or(Ok(()), Err)?;
                    if found.replace(def.clone()).is_some_and(|other| other != def) {
                        return unknown(format!("the name `{name}` is ambiguous"));
                    }
                }
                Ok(None) => {}
                Err(reason) => doubt = Some(reason),
            }
        }
        let expansions = &self.module(module).expansions;
        rule_out(expansions, |it| it.may_define(self, name, of, found.is_some()))?;
        doubt.filter(|_| found.is_none()).map_or(Ok(found), Err)
    }

    fn through(
        &self,
        glob: &Entry,
        module: ModuleId,
        name: &str,
        of: Namespace,
        viewer: ModuleId,
        trail: &mut Trail,
    ) -> Result<Option<Def>> {
        let Meaning::Import(path) = &glob.meaning else { return Ok(None) };
        // In a module, a glob can hide only a name of the prelude. In a block, it can hide any.
        let may_hide = self.module(module).is_block || name == "Result";
        match self.follow(module, path, Namespace::Type, trail)? {
            Some(Def::Module(source)) => {
                // What comes through must be visible at each step of its way.
                let is_shared = |&scope: &ModuleId| self.is_within(viewer, scope);
                let both = self.ancestors(module).find(is_shared).unwrap_or(Self::ROOT);
                return self.in_module(source, name, of, both, trail);
            }
            Some(Def::Adt(adt)) => {
                return Ok(self.variant(adt, name).filter(|_| of != Namespace::Macro));
            }
            Some(Def::Standard(path)) => match self.in_standard(&path, name) {
                Some(def) => return Ok(Some(def).filter(|def| self.is_in(def, of))),
                None if !may_hide => return Ok(None),
                None => {}
            },
            Some(Def::Library(_)) if !self.module(module).is_block => {
                let is_needed = matches!(
                    (name, of),
                    ("assume", Namespace::Value) | ("Generate" | "Approx", Namespace::Macro)
                );
                return Ok(is_needed.then(|| Def::Library(name.to_owned())));
            }
            _ => {}
        }
        let reason = format!("`use {}::*` may change what any name means", path.join("::"));
        Err(Unknown::new(reason).at(&glob.at))
    }

    fn can_see(&self, viewer: ModuleId, module: ModuleId, entry: &Entry) -> bool {
        viewer == module || self.is_within(viewer, entry.visible_in)
    }

    fn is_in(&self, def: &Def, of: Namespace) -> bool {
        match def {
            Def::Variant(adt, index) if of != Namespace::Type => {
                !matches!(self.adt(*adt).variants[*index].fields, Fields::Named(_))
            }
            Def::Function(_) => matches!(of, Namespace::Value | Namespace::Pattern),
            _ => of == Namespace::Type,
        }
    }
}

/// Fails with the doubt of the first expansion that is suspect.
fn rule_out<'a>(
    expansions: impl IntoIterator<Item = &'a Expansion>,
    is_suspect: impl Fn(&Expansion) -> bool,
) -> Result<()> {
    expansions.into_iter().find(|it| is_suspect(it)).map_or(Ok(()), |it| Err(it.doubt.clone()))
}

fn other_crate(name: &str) -> Def {
    match name {
        "std" | "core" | "alloc" => Def::Standard(Vec::new()),
        "mt_core" => Def::Library(name.to_owned()),
        _ => Def::Foreign,
    }
}

/// Serde's traits are imported nearly everywhere, and their few methods are known.
fn may_be_trait(path: &[String]) -> bool {
    let is_capitalised = path.last().is_some_and(|name| name.starts_with(char::is_uppercase));
    is_capitalised && path.first().is_some_and(|root| root != "serde")
}
