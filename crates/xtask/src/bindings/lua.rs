//! The Lua module's conversions, and its annotations.

use anyhow::{Context, Result};

use super::catalogue::{BIT_SETS, LUA_NARROWED, SCRIPT_ENUMS, SCRIPT_OPTIONS, SCRIPT_RESULTS};
use super::source::{Doc, Member, Source};
use super::{NOTICE, comment, macro_call, records};

/// Calls of the macros that convert each type.
pub fn conversions(source: &Source) -> Result<String> {
    let mut text = format!("// {NOTICE}\n");
    for rust in SCRIPT_ENUMS.split_whitespace() {
        let variants = source.get(rust)?.members.iter();
        let entry = |variant: &Member| format!("{} = {:?}", variant.name, variant.script_string());
        text += &macro_call("names::names", rust, variants.map(entry));
    }
    for rust in SCRIPT_OPTIONS.split_whitespace() {
        let entries = source.get(rust)?.members.iter().map(|field| {
            let reader = if BIT_SETS.contains(&&*field.name) { " by bits_or" } else { "" };
            format!("{}{reader}", field.name)
        });
        text += &macro_call("options::options", rust, entries);
    }
    text += &records(source, SCRIPT_RESULTS.split_whitespace())?;
    Ok(text)
}

/// A doc comment as an annotation, with no line that is longer than `luacheck` allows.
fn prose(doc: &Doc) -> String {
    const WIDTH: usize = 120 - "---".len();
    let mut text = String::new();
    for mut line in doc.translated("nil", |name, _| format!("`{name}`")).lines() {
        while line.len() > WIDTH
            && let Some(space) = line[..line.floor_char_boundary(WIDTH)].rfind(' ')
        {
            text += &format!("{}\n", &line[..space]);
            line = &line[space + 1..];
        }
        text += &format!("{line}\n");
    }
    comment("---", &text)
}

pub fn enums(source: &Source) -> Result<String> {
    let mut text = format!("---@meta _\n-- {NOTICE}\n");
    for name in SCRIPT_ENUMS.split_whitespace() {
        let definition = source.get(name)?;
        text += &format!("\n{}---@alias wendway.{name}\n", prose(&definition.doc));
        for variant in &definition.members {
            text += &format!("{}---| {:?}\n", prose(&variant.doc), variant.script_string());
        }
    }
    Ok(text)
}

pub fn options(source: &Source) -> Result<String> {
    classes(source, SCRIPT_OPTIONS, true)
}

pub fn results(source: &Source) -> Result<String> {
    classes(source, SCRIPT_RESULTS, false)
}

fn classes(source: &Source, names: &str, is_all_optional: bool) -> Result<String> {
    let mut text = format!("---@meta _\n-- {NOTICE}\n");
    for class in names.split_whitespace() {
        let definition = source.get(class)?;
        text += &format!("\n{}---@class wendway.{class}\n", prose(&definition.doc));
        for Member { name, doc, rust_type } in &definition.members {
            let mark = if is_all_optional || rust_type.starts_with("Option<") { "?" } else { "" };
            let narrowed = LUA_NARROWED.iter().find(|entry| (entry.0, entry.1) == (class, name));
            let lua_type =
                narrowed
                    .map(|entry| entry.2.into())
                    .or_else(|| annotation(rust_type))
                    .with_context(|| format!("Lua has no form for `{name}`, a {rust_type}"))?;
            text += &format!("{}---@field {name}{mark} {lua_type}\n", prose(doc));
        }
    }
    Ok(text)
}

/// A Rust type as an annotation.
fn annotation(rust: &str) -> Option<String> {
    let lists = [SCRIPT_ENUMS, SCRIPT_OPTIONS, "AgentId MapId Node Point Sight Weights"];
    let is_named = lists.iter().flat_map(|list| list.split_whitespace()).any(|name| name == rust);
    Some(match (rust, rust.strip_suffix('>').and_then(|rust| rust.split_once('<'))) {
        (_, Some(("Option" | "Box", inner))) => annotation(inner)?,
        (_, Some(("Vec", inner))) => annotation(inner)? + "[]",
        ("bool", _) => "boolean".into(),
        ("f32" | "f64", _) => "number".into(),
        ("u8" | "u16" | "u32" | "u64" | "usize", _) => "integer".into(),
        ("String", _) => "string".into(),
        ("(f32,f32)", _) => "[number, number]".into(),
        ("(Node,Override)", _) => "wendway.Override".into(),
        _ if is_named => format!("wendway.{rust}"),
        _ => return None,
    })
}
