//! `cargo xtask layers`: that each crate's top-level modules depend one way, in the order of its front page.
//!
//! The front page lists them from the bottom up, as numbered lines: ``1. `error`, `geometry`: what they do``.
//! A module may use only those that are named before it, so there can be no cycle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::{TokenStream, TokenTree};

use crate::cargo::in_repository;
use crate::packages::Package;

pub fn check() -> Result<()> {
    for package in Package::all()?.iter().filter(|package| package.is_published) {
        let modules = check_crate(&in_repository("crates").join(&package.name).join("src"))?;
        println!("{}: {modules} modules depend one way", package.name);
    }
    Ok(())
}

/// Checks the crate whose source is in `folder`, and returns how many top-level modules it has.
fn check_crate(folder: &Path) -> Result<usize> {
    let root =
        ["lib.rs", "main.rs"].map(|name| folder.join(name)).into_iter().find(|path| path.exists());
    let root = root.with_context(|| format!("{} has no crate root", folder.display()))?;
    let text = fs::read_to_string(&root)?;
    let (root_tokens, listed) = (parse(&root)?, listed_modules(&text));
    let mut modules = BTreeMap::new();
    for name in names_after(&root_tokens, &["mod"]) {
        let mut uses = BTreeSet::new();
        if folder.join(format!("{name}.rs")).exists() {
            add_uses_of_module(folder, &name, 1, &mut uses)?;
            modules.insert(name, uses);
        }
    }
    let owners = owners(folder, &root_tokens, &modules.keys().cloned().collect())?;

    let place = |module: &str| listed.iter().position(|name| name == module);
    let mut faults = Vec::new();
    faults.extend(
        listed
            .iter()
            .filter(|name| !modules.contains_key(*name))
            .map(|name| format!("`{name}` is listed, but is no module")),
    );
    for (module, uses) in &modules {
        faults.extend(place(module).is_none().then(|| format!("`{module}` is not listed")));
        for (name, owner) in uses.iter().filter_map(|name| Some((name, owners.get(name)?))) {
            if place(owner) > place(module) {
                faults.push(format!("`{module}` uses `{name}`, but `{owner}` is listed above it"));
            }
        }
    }
    ensure!(
        faults.is_empty(),
        "{}: the modules do not keep to their layers:\n{}",
        root.display(),
        faults.join("\n")
    );
    Ok(modules.len())
}

fn parse(path: &Path) -> Result<Vec<TokenTree>> {
    let tokens = fs::read_to_string(path)?.parse::<TokenStream>();
    Ok(tokens.map_err(|error| anyhow!("{}: {error}", path.display()))?.into_iter().collect())
}

/// The names in backticks that start each numbered line of a front page.
fn listed_modules(root: &str) -> Vec<String> {
    let lines = root.lines().filter_map(|line| line.strip_prefix("//! ")?.split_once(". `"));
    let numbered = lines.filter(|(number, _)| number.parse::<u32>().is_ok());
    let lists = numbered.filter_map(|(_, rest)| Some(rest.split_once("`:")?.0));
    lists.flat_map(|list| list.split("`, `").map(String::from)).collect()
}

/// The top-level module that each name at the crate's root comes from.
fn owners(
    folder: &Path,
    root: &[TokenTree],
    modules: &BTreeSet<String>,
) -> Result<BTreeMap<String, String>> {
    let mut owners: BTreeMap<_, _> =
        modules.iter().map(|name| (name.clone(), name.clone())).collect();
    for item in root.split(|token| token.to_string() == ";") {
        let path: Vec<String> =
            item.iter().skip_while(|token| token.to_string() != "use").flat_map(words).collect();
        let mut path =
            path.into_iter().skip(1).skip_while(|word| word == "self" || word == "crate");
        let Some(module) = path.next().filter(|name| modules.contains(name)) else { continue };
        let mut names: Vec<String> = path.collect();
        if item.last().is_some_and(|token| token.to_string() == "*") {
            let items = parse(&folder.join(format!("{module}.rs")))?;
            names.extend(names_after(&items, &["const", "enum", "fn", "struct", "trait", "type"]));
        }
        names.into_iter().for_each(|name| _ = owners.entry(name).or_insert(module.clone()));
    }
    Ok(owners)
}

/// The identifiers in a token, in order.
fn words(token: &TokenTree) -> Vec<String> {
    match token {
        TokenTree::Group(group) => {
            group.stream().into_iter().flat_map(|token| words(&token)).collect()
        }
        TokenTree::Ident(name) => vec![name.to_string()],
        _ => Vec::new(),
    }
}

fn names_after(tokens: &[TokenTree], keywords: &[&str]) -> Vec<String> {
    let items =
        tokens.array_windows().filter(|[keyword, _]| keywords.contains(&&*keyword.to_string()));
    items.map(|[_, name]| name.to_string()).collect()
}

/// Adds the names that a module, and those inside it, take from the crate's root. `depth` is how many
/// `super`s lead there.
fn add_uses_of_module(
    folder: &Path,
    name: &str,
    depth: usize,
    uses: &mut BTreeSet<String>,
) -> Result<()> {
    let tokens = parse(&folder.join(format!("{name}.rs")))?;
    add_uses(&tokens, depth, uses);
    let inner = folder.join(name);
    let children = names_after(&tokens, &["mod"]).into_iter();
    children
        .filter(|child| inner.join(format!("{child}.rs")).exists())
        .try_for_each(|child| add_uses_of_module(&inner, &child, depth + 1, uses))
}

fn add_uses(tokens: &[TokenTree], depth: usize, uses: &mut BTreeSet<String>) {
    let is = |at: usize, word: &str| matches!(tokens.get(at), Some(TokenTree::Ident(name)) if name == word);
    for (at, token) in tokens.iter().enumerate() {
        // Each step of a path is three tokens: a name and two colons.
        let supers = (0..depth).take_while(|step| is(at + 3 * step, "super")).count();
        let steps = if is(at, "crate") {
            1
        } else if supers == depth {
            depth
        } else {
            0
        };
        match (token, tokens.get(at + 3 * steps).filter(|_| steps > 0)) {
            (TokenTree::Group(group), _) => {
                let is_module = at >= 2 && is(at - 2, "mod");
                add_uses(
                    &group.stream().into_iter().collect::<Vec<_>>(),
                    depth + usize::from(is_module),
                    uses,
                );
            }
            (_, Some(TokenTree::Group(list))) => {
                let paths: Vec<_> = list.stream().into_iter().collect();
                let paths = paths.split(|token| token.to_string() == ",");
                uses.extend(paths.filter_map(|path| Some(path.first()?.to_string())));
            }
            (_, Some(name)) => _ = uses.insert(name.to_string()),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::check_crate;

    #[test]
    fn a_use_of_a_higher_layer_is_found_however_it_is_spelt() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("low")).unwrap();
        let write =
            |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
        write(
            "lib.rs",
            "//! 1. `low`, `high`: both.\nmod high; mod low; pub use high::{A, B}; pub use high::*;",
        );
        write("high.rs", "use crate::low; pub struct C;");
        write("low.rs", "mod inner; mod tests { use super::high; }");
        for (text, is_fault) in [
            ("/// [`crate::A`]\npub(crate) fn f() { super::high() }", false),
            ("use crate::{low::X, high::Y};", true),
            ("fn f() { crate::B::new() }", true),
            ("use super::super::C;", true),
        ] {
            write("low/inner.rs", text);
            assert_eq!(check_crate(folder.path()).is_err(), is_fault, "{text}");
        }
    }
}
