//! The public enums and option classes of the C# library.

use anyhow::{Result, bail};
use heck::AsPascalCase;

use super::c::variant_name;
use super::catalogue::{ENUMS, OPTIONS, enum_of};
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
        ("u32", _) => {
            ("int", format!("(int){raw}"), format!("Values.Unsigned(value, nameof({name}))"))
        }
        ("f32", _) => ("float", raw.clone(), "value".into()),
        ("Option<f32>", _) => (
            "float?",
            format!("Values.Optional({raw})"),
            format!("Values.OrUnset(value, nameof({name}))"),
        ),
        (other, _) => bail!("C# has no form for `{}`, a {other}", field.name),
    };
    let doc = summary(&field.doc);
    Ok(format!(
        "\n{doc}public {public_type} {name}\n{{\n    get => {get};\n    set => {raw} = {set};\n}}\n"
    ))
}
