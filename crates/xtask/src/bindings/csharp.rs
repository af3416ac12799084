//! The public enums, options and results of the C# library.

use anyhow::{Result, bail};
use heck::AsPascalCase;

use super::c::variant_name;
use super::catalogue::{Answer, BIT_SETS, ENUMS, OPTIONS, RESULTS, enum_of};
use super::source::{Doc, Member, Source};
use super::{NOTICE, comment};

fn file(types: &[String]) -> String {
    let types = comment("    ", &types.join("\n"));
    format!(
        "// {NOTICE}\n#nullable enable\n\nusing Wendway.Native;\n\nnamespace Wendway\n{{\n{types}}}\n"
    )
}

fn summary(doc: &Doc) -> String {
    let escaped = Doc(doc.0.replace('&', "&amp;").replace('<', "&lt;"));
    let text = escaped.translated("null", |name, _| format!("<c>{}</c>", AsPascalCase(name)));
    comment("/// ", &format!("<summary>\n{text}\n</summary>"))
}

pub fn enums(source: &Source) -> Result<String> {
    let mut types = Vec::new();
    for choice in &ENUMS {
        let mut variants = String::new();
        for Member { name, doc, .. } in &choice.variants(source)? {
            let native = format!("Wendway{}.{}", choice.c, variant_name(name));
            variants += &format!("{}{name} = (int){native},\n", summary(doc));
        }
        let (doc, variants) = (summary(&source.get(choice.rust)?.doc), comment("    ", &variants));
        types.push(format!("{doc}public enum {}\n{{\n{variants}}}\n", choice.csharp));
    }
    Ok(file(&types))
}

pub fn options(source: &Source) -> Result<String> {
    let mut types = Vec::new();
    for options in &OPTIONS {
        let rust = options.rust;
        let starter = rust.trim_end_matches("Options");
        let mut members = format!("internal Wendway{rust} Raw = Defaults.{starter}();\n");
        for field in options.plain_fields(source)? {
            members += &property(field)?;
        }
        let (doc, members) = (summary(&source.get(rust)?.doc), comment("    ", &members));
        types.push(format!(
            "{doc}public sealed partial class {}\n{{\n{members}}}\n",
            options.csharp
        ));
    }
    Ok(file(&types))
}

fn property(field: &Member) -> Result<String> {
    let (name, raw) = (AsPascalCase(&field.name), format!("Raw.{}", field.name));
    let (public_type, get, set) = match (&*field.rust_type, enum_of(field)) {
        (_, Some(choice)) => {
            (choice.csharp, format!("({}){raw}", choice.csharp), "(uint)value".into())
        }
        ("bool", _) => ("bool", format!("{raw} != 0"), "Values.Flag(value)".into()),
        ("u32", _) if BIT_SETS.contains(&&*field.name) => ("uint", raw.clone(), "value".into()),
        ("u32", _) => {
            ("int", format!("(int){raw}"), format!("Values.Unsigned(value, nameof({name}))"))
        }
        ("f32", _) => ("float", raw.clone(), "value".into()),
        ("Option<f32>", _) => (
            "float?",
            format!("Values.Optional({raw})"),
            format!("Values.OrUnset(value, nameof({name}))"),
        ),
        ("Option<u32>", _) => (
            "int?",
            format!("Values.Optional({raw})"),
            format!("Values.OrUnset(value, nameof({name}))"),
        ),
        ("Option<bool>", _) => (
            "bool?",
            format!("{raw} < 0 ? (bool?)null : {raw} != 0"),
            "value is bool flag ? (int)Values.Flag(flag) : -1".into(),
        ),
        ("Option<Space>", _) => ("WorldSpace", format!("(WorldSpace){raw}"), "(uint)value".into()),
        (other, _) => bail!("C# has no form for `{}`, a {other}", field.name),
    };
    let doc = summary(&field.doc);
    Ok(format!(
        "\n{doc}public {public_type} {name}\n{{\n    get => {get};\n    set => {raw} = {set};\n}}\n"
    ))
}

/// Wraps each of C's results in a struct with a property for each field.
pub fn results(source: &Source, c_source: &Source) -> Result<String> {
    let mut types = Vec::new();
    for Answer { rust, c, csharp, .. } in &RESULTS {
        let in_c = c_source.get(&format!("Wendway{c}"))?;
        let in_rust =
            rust.map_or(Ok(&[][..]), |rust| source.get(rust).map(|found| &found.members[..]))?;
        let has_field = |name: &str| in_c.members.iter().any(|field| field.name == name);
        let mut properties = String::new();
        for field in &in_c.members {
            // A `has_x` beside an `x` is shown by making `X` nullable.
            if field.name != "reserved" && !field.name.strip_prefix("has_").is_some_and(has_field) {
                let original = in_rust.iter().find(|original| original.name == field.name);
                properties += &result_property(field, original)?;
            }
        }
        let storage = if *csharp == "PathInfo" {
            "// The fields and the constructor are in PathInfo.cs.\n".into()
        } else if properties.contains("new(navigator,") {
            format!(
                "private readonly Navigator navigator;
private readonly Wendway{c} raw;

internal {csharp}(Navigator navigator, in Wendway{c} raw)
{{
    this.navigator = navigator;
    this.raw = raw;
}}
"
            )
        } else {
            format!(
                "private readonly Wendway{c} raw;\n\ninternal {csharp}(in Wendway{c} raw) => this.raw = raw;\n"
            )
        };
        let (doc, members) = (summary(&in_c.doc), comment("    ", &(storage + &properties)));
        types.push(format!("{doc}public readonly partial struct {csharp}\n{{\n{members}}}\n"));
    }
    Ok(file(&types))
}

/// The property for a field of a C result. `original` is the Rust field of that name, if there is one.
fn result_property(field: &Member, original: Option<&Member>) -> Result<String> {
    let raw = format!("raw.{}", field.name);
    let c_type = field.rust_type.trim_start_matches("crate::").trim_start_matches("Wendway");
    let choice = ENUMS.iter().find(|choice| choice.c == c_type);
    let (public_type, value) = match (c_type, original.map(|field| &*field.rust_type), choice) {
        (_, _, Some(choice)) => (choice.csharp, format!("({}){raw}", choice.csharp)),
        (_, Some("bool"), _) => ("bool", format!("{raw} != 0")),
        (_, Some("Option<Point>"), _) => {
            ("NavPoint?", format!("raw.has_{} != 0 ? new NavPoint({raw}) : null", field.name))
        }
        ("u32", ..) if field.name.starts_with("is_") => ("bool", format!("{raw} != 0")),
        ("u32", ..) if BIT_SETS.contains(&&*field.name) => ("uint", raw),
        ("u32", ..) => ("int", format!("checked((int){raw})")),
        ("u64", ..) => ("long", format!("(long){raw}")),
        ("f32", ..) => ("float", raw),
        ("f64", ..) => ("double", raw),
        ("Point", ..) => ("NavPoint", format!("new({raw})")),
        ("Node", ..) => ("NavNode", format!("new({raw})")),
        ("Agent", ..) => ("NavAgent", format!("new(navigator, {raw})")),
        ("Map", ..) => ("NavMap", format!("new(navigator, {raw})")),
        ("Status", ..) => {
            ("ErrorKind?", format!("{raw} == WendwayStatus.Ok ? null : (ErrorKind){raw}"))
        }
        _ => bail!("C# has no form for `{}`, a {}", field.name, field.rust_type),
    };
    let name = AsPascalCase(if field.name == "closed" { "is_closed" } else { &field.name });
    let doc = summary(&original.unwrap_or(field).doc);
    Ok(format!("\n{doc}public {public_type} {name} => {value};\n"))
}
