//! The paths by which a test reaches each item, through modules and re-exports.

use std::collections::{HashMap, HashSet, VecDeque};

use rustdoc_types::{Crate, Id, ItemEnum, Visibility};

/// For each item that has a public path, the shortest.
pub fn public_paths(krate: &Crate, root: &str) -> HashMap<Id, String> {
    let (mut paths, mut visited) = (HashMap::new(), HashSet::new());
    let mut modules = VecDeque::from([(krate.root, root.to_owned())]);
    while let Some((module, path)) = modules.pop_front() {
        let Some(ItemEnum::Module(content)) = krate.index.get(&module).map(|item| &item.inner)
        else {
            continue;
        };
        if !visited.insert(module) {
            continue;
        }
        let items = content.items.iter().filter_map(|id| krate.index.get(id));
        for item in items.filter(|item| item.visibility == Visibility::Public) {
            let (id, name) = match (&item.inner, &item.name) {
                (ItemEnum::Use(import), _) if import.is_glob => {
                    import.id.into_iter().for_each(|id| modules.push_front((id, path.clone())));
                    continue;
                }
                (ItemEnum::Use(import), _) if import.name != "_" => (import.id, &import.name),
                (ItemEnum::Module(inner), _) if inner.is_stripped => continue,
                (_, Some(name)) => (Some(item.id), name),
                _ => continue,
            };
            let Some(id) = id else { continue };
            let own = format!("{path}::{}", identifier(name));
            modules.push_back((id, own.clone()));
            paths.entry(id).or_insert(own);
        }
    }
    paths
}

/// Rustdoc has only the place of a foreign item's definition, which may be private. So this is the
/// likeliest public path, and the compiler has the last word.
pub fn foreign_path(segments: &[String]) -> String {
    const PRELUDE: [&str; 5] = ["Box", "Option", "Result", "String", "Vec"];
    match segments {
        [krate, module, .., name] if is_std(krate) => match module.as_str() {
            "boxed" | "option" | "result" | "string" | "vec"
                if PRELUDE.contains(&name.as_str()) =>
            {
                name.clone()
            }
            _ => format!("std::{module}::{name}"),
        },
        [krate, .., name] => format!("{krate}::{name}"),
        _ => segments.join("::"),
    }
}

pub fn is_std(krate: &str) -> bool {
    matches!(krate, "std" | "core" | "alloc")
}

/// With `r#` before a keyword.
pub fn identifier(name: &str) -> String {
    let is_keyword = name == "gen" || syn::parse_str::<syn::Ident>(name).is_err();
    let is_word = name.starts_with(char::is_alphabetic) && !name.starts_with("r#");
    if is_keyword && is_word { format!("r#{name}") } else { name.into() }
}
