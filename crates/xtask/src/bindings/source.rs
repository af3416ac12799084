//! The public structs and enums of the Rust crates, as their source defines them.

use std::collections::BTreeMap;
use std::fs;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use quote::ToTokens;
use regex::{Captures, Regex};
use syn::{Attribute, Expr, ExprLit, Item, Lit, Meta, Visibility};
use walkdir::WalkDir;

use crate::cargo::in_repository;

/// Where two of these define one name, the first counts.
const CRATES: [&str; 6] = [
    "wendway",
    "wendway-core",
    "wendway-graph",
    "wendway-grid",
    "wendway-navmesh",
    "wendway-formats",
];

#[derive(Debug, Default)]
pub struct Source {
    pub types: BTreeMap<String, Definition>,
}

#[derive(Debug)]
pub struct Definition {
    pub doc: Doc,
    pub members: Vec<Member>,
}

/// A public field, or a variant.
#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    pub doc: Doc,
    /// A field's type, without spaces. It is empty for a variant.
    pub rust_type: String,
}

/// A doc comment.
#[derive(Clone, Debug)]
pub struct Doc(pub String);

impl Source {
    pub fn read() -> Result<Self> {
        let mut source = Self::default();
        for name in CRATES.into_iter().rev() {
            let folder = in_repository("crates").join(name).join("src");
            for entry in WalkDir::new(folder).sort_by_file_name() {
                let path = entry?.into_path();
                if path.extension().is_some_and(|extension| extension == "rs") {
                    let file = Self::of(&fs::read_to_string(&path)?);
                    source.types.extend(file.with_context(|| path.display().to_string())?.types);
                }
            }
        }
        Ok(source)
    }

    /// The definitions in one file.
    pub fn of(text: &str) -> Result<Self> {
        Ok(Self { types: syn::parse_file(text)?.items.iter().filter_map(definition).collect() })
    }

    pub fn get(&self, name: &str) -> Result<&Definition> {
        self.types.get(name).with_context(|| format!("no public type is named `{name}`"))
    }
}

/// Whether this is `#[doc(hidden)]`, which marks what only our own crates use.
fn is_hidden(attribute: &Attribute) -> bool {
    let argument = attribute.parse_args::<syn::Ident>();
    attribute.path().is_ident("doc") && argument.is_ok_and(|word| word == "hidden")
}

fn definition(item: &Item) -> Option<(String, Definition)> {
    let is_public = |visibility: &Visibility| matches!(visibility, Visibility::Public(_));
    let (name, attributes, members) = match item {
        Item::Struct(item) if is_public(&item.vis) => {
            let public = item
                .fields
                .iter()
                .filter(|field| is_public(&field.vis) && !field.attrs.iter().any(is_hidden));
            let fields = public.filter_map(|field| {
                Some(Member {
                    name: field.ident.as_ref()?.to_string(),
                    doc: Doc::of(&field.attrs),
                    rust_type: field.ty.to_token_stream().to_string().replace(' ', ""),
                })
            });
            (&item.ident, &item.attrs, fields.collect())
        }
        Item::Enum(item) if is_public(&item.vis) => {
            let variants = item.variants.iter().map(|variant| Member {
                name: variant.ident.to_string(),
                doc: Doc::of(&variant.attrs),
                rust_type: String::new(),
            });
            (&item.ident, &item.attrs, variants.collect())
        }
        _ => return None,
    };
    Some((name.to_string(), Definition { doc: Doc::of(attributes), members }))
}

impl Doc {
    /// Takes the prose, and leaves any Rust example that follows it.
    fn of(attributes: &[Attribute]) -> Self {
        let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
            Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
                Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => {
                    Some(line.value().trim().to_owned())
                }
                _ => None,
            },
            _ => None,
        });
        let prose: Vec<_> = lines.take_while(|line| !line.starts_with("```")).collect();
        Self(prose.join("\n").trim_end().into())
    }

    /// The text for another language, which has its own word for `None` and its own way to `spell` a name.
    /// `spell` is also told whether the name is one of the navigator's calls.
    pub fn translated(&self, none: &str, spell: impl Fn(&str, bool) -> String) -> String {
        static LINK: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\[([^\]]+)\](?:\(([^)]+)\))?").unwrap());
        static CODE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"`(?:\w+::)*(\w+)`").unwrap());
        let is_call = |name: &str| self.0.contains(&format!("Navigator::{name}"));
        let unlinked = LINK.replace_all(&self.0, "$1");
        let spelt = CODE.replace_all(&unlinked, |found: &Captures| match &found[1] {
            "None" => none.into(),
            name => spell(name, is_call(name)),
        });
        spelt.into()
    }
}
