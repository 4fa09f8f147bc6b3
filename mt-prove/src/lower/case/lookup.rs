//! Finds the attribute that a test comes from.

use mt_syntax::keys::Written;
use mt_syntax::model::{self, Test};
use mt_syntax::names;
use mt_syntax::read::read;
use syn::Item;

use crate::ir::Body;
use crate::lower::context::Lowering;
use crate::lower::program::Program;
use crate::source::{Annotated, FunctionId, ModuleId, name_of};
use crate::syntax::parsed;
use crate::types::Ty;
use crate::unknown::{Result, Unknown, unknown, unsupported};
use crate::words::is_among;

/// The keys that are modelled, or that do not bear on whether a case holds.
const UNDERSTOOD: &str = "assume cases categories combine crate expect follow_up given ignore input \
    name observe relation seed select serial should_fail skip_errors sources time timeout transform types";

impl Program<'_> {
    /// `test` is the name that the harness prints.
    pub fn case(&self, test: &str) -> Result<Body> {
        let path: Vec<&str> = test.split("::").map(|name| name.trim_start_matches("r#")).collect();
        let [modules @ .., group, name] = &path[..] else { return unknown("this is no relation") };
        let module = self.krate.module_at(modules)?;

        let mut found = Vec::new();
        for (_, item) in self.krate.annotated.iter().filter(|(own, _)| *own == module) {
            let mut visit = |annotated: &model::Annotated<'_>, candidates: &[FunctionId]| {
                let definition = annotated.function.definition;
                let start = |name: &syn::Ident| name.span().start();
                let mut functions = candidates.iter().copied();
                let function = functions.find(|&id| {
                    start(&self.krate.function(id).signature.ident) == start(&definition.ident)
                });
                let test = annotated.tests.iter().find(|test| name_of(&test.name) == *name);
                if let Some((function, test)) = function.zip(test)
                    && names::of_module(annotated.function) == group
                {
                    found.push(self.lower_case(module, function, test));
                }
            };
            let (mut item, functions) = match item {
                Annotated::Function(function, id) => (parsed(function)?, &[*id][..]),
                Annotated::Impl(block, ids) => (parsed(block)?, &ids[..]),
            };
            // The compiler has accepted the attributes, so an error is in one that it never saw.
            let _ = read(None, &mut item, &mut |it| visit(it, functions));
        }
        match (found.pop(), found.is_empty()) {
            (Some(case), true) => case,
            (Some(_), false) => unknown("`cfg` chooses among several functions of this name"),
            (None, _) => unknown("cannot find the attribute; a macro may have written it"),
        }
    }

    fn lower_case(&self, module: ModuleId, function: FunctionId, test: &Test<'_>) -> Result<Body> {
        let mut lowering = self.lowering(module);
        // One from `defaults` is not among the written keys.
        if let Some(fixture) = test.keys.fixture.first() {
            return lowering.at(&fixture.name, |_| unsupported("the key `fixture`"));
        }
        for Written { key, .. } in &test.keys.written {
            if !is_among(&key.to_string(), UNDERSTOOD) {
                return lowering.at(key, |_| unsupported(format!("the key `{key}`")));
            }
        }
        let expr = lowering.at(&test.keys.first_span(), |this| {
            let generics = this.chosen_types(function, test)?;
            let subject = this.instance(function, Some(&generics))?;
            this.scope.generics.clone_from(&subject.scope.generics);
            this.case(&subject, test)
        })?;
        lowering.finish(expr)
    }
}

impl Lowering<'_> {
    /// What `types(..)` gives the generic parameters, in their order.
    fn chosen_types(&mut self, function: FunctionId, test: &Test<'_>) -> Result<Vec<Ty>> {
        self.krate.function(function).doubt.clone().map_or(Ok(()), Err)?;
        let aliases: syn::File = syn::parse2(test.call.aliases.clone())
            .map_err(|_| Unknown::new("cannot read the key `types`"))?;
        let chosen = aliases.items.iter().map(|alias| match alias {
            Item::Type(alias) => self.written(&alias.ty),
            Item::Const(alias) => self.length(&self.scope.clone(), &alias.expr),
            _ => unknown("cannot read the key `types`"),
        });
        chosen.collect()
    }
}
