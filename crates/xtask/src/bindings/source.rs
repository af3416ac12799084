//! The public structs and enums of the Rust crates, as their source defines them.

use std::collections::BTreeMap;
use std::fs;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use heck::ToSnakeCase;
use quote::ToTokens;
use regex::{Captures, Regex};
use syn::{Attribute, Expr, ExprLit, Item, Lit, Meta, Visibility};
use walkdir::WalkDir;

use crate::cargo::in_repository;

/// The crates to read. Where two define a type of the same name, the earlier crate's is used.
const CRATES: [&str; 7] = [
    "wendway",
    "wendway-core",
    "wendway-graph",
    "wendway-grid",
    "wendway-navmesh",
    "wendway-formats",
    "wendway-crowd",
];

#[derive(Debug, Default)]
pub struct Source {
    pub types: BTreeMap<String, Definition>,
}

#[derive(Debug)]
pub struct Definition {
    pub doc: Doc,
    pub members: Vec<Member>,
    #[cfg_attr(not(test), expect(dead_code, reason = "only the tests in `by_hand` read it"))]
    pub private_fields: Vec<String>,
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
        Self::read_crates(&CRATES)
    }

    /// The C library's types. `derived` is fresh generated code, which overrides the committed copy.
    pub fn read_c_library(derived: &str) -> Result<Self> {
        let mut source = Self::read_crates(&["wendway-ffi"])?;
        source.types.extend(Self::of(derived)?.types);
        Ok(source)
    }

    fn read_crates(crates: &[&str]) -> Result<Self> {
        let mut source = Self::default();
        for name in crates.iter().rev() {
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
    let mut private_fields = Vec::new();
    let (name, attributes, members) = match item {
        Item::Struct(item) if is_public(&item.vis) => {
            let private = item.fields.iter().filter(|field| !is_public(&field.vis));
            private_fields
                .extend(private.filter_map(|field| Some(field.ident.as_ref()?.to_string())));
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
    Some((name.to_string(), Definition { doc: Doc::of(attributes), members, private_fields }))
}

impl Member {
    /// A variant's string in Lua and JavaScript.
    pub fn script_string(&self) -> String {
        match &*self.name {
            "AStar" => "astar".into(),
            "JumpPoints" => "jps".into(),
            name => name.to_snake_case(),
        }
    }
}

impl Doc {
    /// An item's doc comment, up to its first Rust example.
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
