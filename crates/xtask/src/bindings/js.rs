//! Both halves of the npm package's conversions, and its TypeScript types.

use anyhow::{Context, Result};
use heck::{ToLowerCamelCase, ToShoutySnakeCase};

use super::catalogue::{
    BIT_SETS, JS_ENUMS, JS_RESULTS, OPTIONS_GIVEN_BACK, SCRIPT_ENUMS, SCRIPT_OPTIONS,
    SCRIPT_RESULTS, is_given_back,
};
use super::source::{Doc, Member, Source};
use super::{NOTICE, comment, macro_call, records};

/// How a Rust type appears in TypeScript.
struct Form {
    /// Its type as an option.
    given: String,
    /// Its type as a result.
    answered: String,
    /// The function that checks and encodes it.
    encoder: String,
    /// The function that decodes it.
    decoder: String,
}

/// The types whose TypeScript is written by hand: each Rust type, and then the fields of its [`Form`].
const BY_HAND: [[&str; 5]; 17] = [
    ["bool", "boolean", "boolean", "encode.boolean", "decode.boolean"],
    ["f32", "number", "number", "encode.number", "decode.number"],
    ["f64", "number", "number", "encode.number", "decode.number"],
    ["u8", "number", "number", "encode.kind", "decode.number"],
    ["u32", "number", "number", "encode.count", "decode.number"],
    ["u64", "number", "number", "encode.largeCount", "decode.number"],
    ["usize", "number", "number", "encode.count", "decode.number"],
    ["String", "string", "string", "encode.string", "decode.string"],
    ["(f32,f32)", "readonly [number, number]", "", "encode.range", ""],
    ["(Node,Override)", "values.Override", "", "terrain.override", ""],
    ["Sight", "values.Sight", "", "terrain.sight", ""],
    ["Weights", "values.Weights", "", "terrain.weights", "decode.numbers"],
    ["AgentId", "", "values.AgentId", "", "decode.agentId"],
    ["MapId", "", "values.MapId", "", "decode.mapId"],
    ["Node", "", "values.MapNode", "", "decode.node"],
    ["Point", "", "values.Point", "", "decode.point"],
    ["Vec<Point>", "", "Float32Array", "", "decode.points"],
];

fn enums() -> impl Iterator<Item = &'static str> {
    SCRIPT_ENUMS.split_whitespace().chain(JS_ENUMS.split_whitespace())
}

fn results() -> impl Iterator<Item = &'static str> {
    SCRIPT_RESULTS.split_whitespace().chain(JS_RESULTS.split_whitespace())
}

fn is_options(rust: &str) -> bool {
    SCRIPT_OPTIONS.split_whitespace().any(|name| name == rust)
}

fn form(rust: &str) -> Option<Form> {
    if let Some(row) = BY_HAND.iter().find(|row| row[0] == rust) {
        let [_, given, answered, encoder, decoder] = row.map(String::from);
        return Some(Form { given, answered, encoder, decoder });
    }
    match rust.strip_suffix('>').and_then(|rust| rust.split_once('<')) {
        Some(("Box", inner)) => form(inner),
        Some(("Option", inner)) => form(inner).map(|inner| Form {
            answered: format!("{} | undefined", inner.answered),
            decoder: format!("decode.optional({})", inner.decoder),
            ..inner
        }),
        Some(("Vec", inner)) => form(inner).map(|inner| Form {
            given: format!("readonly {}[]", inner.given),
            answered: format!("{}[]", inner.answered),
            encoder: format!("encode.list({})", inner.encoder),
            decoder: format!("decode.list({})", inner.decoder),
        }),
        _ => {
            let (name, choices) = (rust.to_lower_camel_case(), rust.to_shouty_snake_case());
            let (encoder, decoder) = match is_options(rust) {
                true => (name.clone(), name),
                false => enums().any(|known| known == rust).then(|| {
                    let choice = format!("choice(choices.{choices})");
                    (format!("encode.{choice}"), format!("decode.{choice}"))
                })?,
            };
            Some(Form { given: rust.into(), answered: rust.into(), encoder, decoder })
        }
    }
}

fn form_of(Member { name, rust_type, .. }: &Member) -> Result<Form> {
    form(rust_type).with_context(|| format!("JavaScript has no form for `{name}`, a {rust_type}"))
}

/// Some structs and their fields, with those that hold other options last, so that each is defined before its use.
fn structs(
    source: &Source,
    names: impl Iterator<Item = &'static str>,
) -> Result<Vec<(&str, &[Member])>> {
    let mut structs =
        names.map(|name| Ok((name, &*source.get(name)?.members))).collect::<Result<Vec<_>>>()?;
    structs.sort_by_key(|(_, fields)| fields.iter().any(|field| is_options(&field.rust_type)));
    Ok(structs)
}

/// Calls of the Rust macros that convert each type.
pub fn conversions(source: &Source) -> Result<String> {
    let mut text = format!("// {NOTICE}\n");
    for rust in enums() {
        let variants = source.get(rust)?.members.iter();
        text += &macro_call("choice", rust, variants.map(|variant| variant.name.clone()));
    }
    for rust in SCRIPT_OPTIONS.split_whitespace() {
        let fields = source.get(rust)?.members.iter().enumerate();
        let entries = fields.map(|(number, field)| format!("{number}: {}", field.name));
        text += &macro_call("options", rust, entries);
    }
    text += &records(source, results())?;
    Ok(text)
}

/// Each enum's strings, in the order of their numbers.
pub fn choices(source: &Source) -> Result<String> {
    let mut text = format!("// {NOTICE}\n\n");
    for name in enums() {
        let strings: Vec<_> = source.get(name)?.members.iter().map(Member::script_string).collect();
        text += &format!("export const {} = {strings:?} as const;\n", name.to_shouty_snake_case());
    }
    Ok(text)
}

/// A doc comment, with names spelt as JavaScript has them.
fn prose(doc: &Doc) -> String {
    doc.translated("`undefined`", |name, _| match name.starts_with(char::is_lowercase) {
        true => format!("`{}`", name.to_lower_camel_case()),
        false => format!("`{name}`"),
    })
}

fn js_doc(indent: &str, text: &str) -> String {
    match text.contains('\n') {
        true => format!("{indent}/**\n{}{indent} */\n", comment(&format!("{indent} * "), text)),
        false => format!("{indent}/** {text} */\n"),
    }
}

pub fn types(source: &Source) -> Result<String> {
    let mut text = format!("// {NOTICE}\n\nimport type * as values from \"../values.js\";\n");
    for name in enums() {
        let definition = source.get(name)?;
        let (mut doc, mut strings) = (prose(&definition.doc) + "\n", Vec::new());
        for variant in &definition.members {
            strings.push(format!("{:?}", variant.script_string()));
            doc += &format!("\n- `{}`: {}", variant.script_string(), prose(&variant.doc));
        }
        text += &format!("\n{}export type {name} = {};\n", js_doc("", &doc), strings.join(" | "));
    }
    for name in SCRIPT_OPTIONS.split_whitespace().chain(results()) {
        let definition = source.get(name)?;
        text += &format!("\n{}export interface {name} {{\n", js_doc("", &prose(&definition.doc)));
        for field in &definition.members {
            let (key, form) = (field.name.to_lower_camel_case(), form_of(field)?);
            let mut doc = prose(&field.doc);
            if field.rust_type == "Vec<Point>" {
                doc += "\nEach has three numbers: x, y and z.";
            }
            text += &js_doc("  ", &doc);
            text += &match is_options(name) {
                true => format!("  {key}?: {};\n", form.given),
                false => format!("  {key}: {};\n", form.answered),
            };
        }
        text += "}\n";
    }
    Ok(text)
}

pub fn encoders(source: &Source) -> Result<String> {
    let imports = "import * as encode from \"../encode.js\";\nimport * as terrain from \"../terrain.js\";\n\
                   import * as choices from \"./choices.js\";";
    let mut text = format!("// {NOTICE}\n\n{imports}\n");
    for (name, fields) in structs(source, SCRIPT_OPTIONS.split_whitespace())? {
        text += &format!("\nexport const {} = encode.options({{\n", name.to_lower_camel_case());
        for field in fields {
            let is_bits = BIT_SETS.contains(&&*field.name);
            let encoder = if is_bits { "encode.bits".into() } else { form_of(field)?.encoder };
            text += &format!("  {}: {encoder},\n", field.name.to_lower_camel_case());
        }
        text += "});\n";
    }
    Ok(text)
}

pub fn decoders(source: &Source) -> Result<String> {
    let imports = "import * as decode from \"../decode.js\";\nimport * as choices from \"./choices.js\";\n\
                   import type * as types from \"./types.js\";";
    let mut text = format!("// {NOTICE}\n\n{imports}\n");
    for (name, fields) in structs(source, results().chain(OPTIONS_GIVEN_BACK.split_whitespace()))? {
        let function = name.to_lower_camel_case();
        text += &format!("\nexport const {function} = (input: decode.Input) => ({{\n");
        for field in fields.iter().filter(|field| is_given_back(name, &field.name)) {
            let key = field.name.to_lower_camel_case();
            text += &format!("  {key}: {}(input),\n", form_of(field)?.decoder);
        }
        text += &format!("}}) satisfies types.{name};\n");
    }
    Ok(text)
}
