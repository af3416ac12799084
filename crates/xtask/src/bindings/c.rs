//! The `repr(C)` enums, options and results of `wendway-ffi`, from which its header is then made.

use anyhow::{Context, Result, bail};

use super::catalogue::{ENUMS, OPTIONS, Options, RESULTS, enum_of, released_first};
use super::source::{Doc, Member, Source};
use super::{NOTICE, comment};

/// A variant's name in the C library.
pub fn variant_name(rust: &str) -> &str {
    if rust == "AStar" { "Astar" } else { rust }
}

fn prose(doc: &Doc) -> String {
    doc.translated("WENDWAY_UNSET", |name, is_call| {
        if is_call { format!("wendway_{name}") } else { format!("`{name}`") }
    })
}

pub fn enums(source: &Source) -> Result<String> {
    let mut text = format!("// {NOTICE}\n\nuse super::Choice;\n");
    for choice in &ENUMS {
        let (name, rust) = (choice.c, choice.rust);
        text += &format!("\n{}", comment("/// ", &prose(&source.get(rust)?.doc)));
        text += "#[derive(Clone, Copy, Debug, PartialEq, Eq)]\n#[repr(u32)]\n";
        text += &format!("pub enum Wendway{name} {{\n");
        for (variant, number) in choice.variants(source)?.iter().zip(choice.first_number..) {
            text += &comment("    /// ", &prose(&variant.doc));
            text += &format!("    {} = {number},\n", variant_name(&variant.name));
        }
        text += "}\n";
        if !choice.is_read_by_hand {
            text += &format!("\nmeanings!(Wendway{name}: wendway::{rust} {{\n");
            for Member { name, .. } in &source.get(rust)?.members {
                text += &format!("    {} => wendway::{rust}::{name},\n", variant_name(name));
            }
            text += "});\n";
        }
    }
    Ok(text)
}

/// A field of a C struct.
struct Field {
    name: String,
    c_type: String,
    /// The expression that works the field out from the Rust struct.
    value: String,
    doc: String,
}

impl Field {
    fn new([name, c_type, value, doc]: [&str; 4]) -> Self {
        Self { name: name.into(), c_type: c_type.into(), value: value.into(), doc: doc.into() }
    }

    fn of_option(field: &Member) -> Result<Self> {
        let (name, mut doc) = (&field.name, prose(&field.doc));
        if field.rust_type == "Option<f32>" && !doc.contains("WENDWAY_UNSET") {
            doc += "\nWENDWAY_UNSET leaves it to the library.";
        }
        let c_type = match (&*field.rust_type, enum_of(field)) {
            (_, Some(choice)) => {
                doc = format!("A Wendway{}. {doc}", choice.c);
                "u32"
            }
            ("bool" | "u32", _) => "u32",
            ("f32" | "Option<f32>", _) => "f32",
            ("Option<u32>", _) => {
                doc += "\nThe default, -1, means that it is not given.";
                "i32"
            }
            ("Option<bool>", _) => {
                doc += "\nIt is 1 or 0. The default, -1, means that it is not given.";
                "i32"
            }
            ("Option<Space>", _) => {
                doc = format!("A WendwaySpace. {doc}");
                "u32"
            }
            (other, _) => {
                bail!("C has no form for `{name}`, a {other}; see `by_hand` in the catalogue")
            }
        };
        Ok(Self::new([name, c_type, &format!("options.{name}.to_c()"), &doc]))
    }

    /// The C fields that stand for one field of a Rust result.
    fn of_result(field: &Member) -> Result<Vec<Self>> {
        let (name, doc) = (&*field.name, &prose(&field.doc));
        let field_of = |name: &str, c_type: &str, call: &str, doc: &str| {
            Self::new([name, c_type, &format!("result.{}{call}", field.name), doc])
        };
        let one = |c_type, call| vec![field_of(name, c_type, call, doc)];
        Ok(match (&*field.rust_type, enum_of(field)) {
            (_, Some(choice)) => {
                let c_type = format!("crate::Wendway{}", choice.c);
                vec![Self::new([name, &c_type, &format!("Choice::of(result.{name})"), doc])]
            }
            (number @ ("u32" | "u64" | "f32" | "f64"), _) => one(number, ""),
            ("usize", _) => one("u64", " as u64"),
            ("bool", _) => one("u32", ".into()"),
            ("Point", _) => one("WendwayPoint", ".into()"),
            ("Node", _) => one("WendwayNode", ".into()"),
            ("MapId", _) => one("WendwayMap", ".to_bits()"),
            ("AgentId", _) => {
                let name = if name == "id" { "agent" } else { name };
                vec![field_of(name, "WendwayAgent", ".to_bits()", doc)]
            }
            ("Option<Point>", _) => {
                let (flag, flag_doc) = (format!("has_{name}"), format!("Whether `{name}` is set."));
                vec![
                    field_of(&flag, "u32", ".is_some().into()", &flag_doc),
                    field_of(name, "WendwayPoint", ".unwrap_or_default().into()", doc),
                ]
            }
            (other, _) => bail!("C has no form for `{name}`, a {other}"),
        })
    }

    /// The size of a field of a result.
    fn bytes(&self) -> usize {
        match &*self.c_type {
            "WendwayPoint" | "WendwayNode" => 12,
            "u64" | "f64" | "WendwayAgent" | "WendwayMap" => 8,
            _ => 4,
        }
    }
}

pub fn options(source: &Source) -> Result<String> {
    let mut text = format!(
        "// {NOTICE}

use core::ffi::c_char;
use core::ptr::null;

use super::{{Plain, WendwayOverride}};
use crate::WENDWAY_UNSET;
use crate::choices::Choice;
use crate::growable::Growable;
use crate::status::Result;

plain! {{
"
    );
    for choice in ENUMS.iter().filter(|choice| !choice.is_read_by_hand) {
        let (rust, c) = (choice.rust, format!("crate::Wendway{}", choice.c));
        text += &format!("    wendway::{rust} as u32: |value| {c}::of(value) as u32, {c}::read;\n");
    }
    text += "}\n";
    for options in &OPTIONS {
        text += &one_struct(source, options)?;
    }
    Ok(text)
}

/// A struct's fields after `struct_size`, in their order in memory.
fn layout(source: &Source, options: &Options) -> Result<Vec<Field>> {
    let fields = options.plain_fields(source)?.into_iter().map(Field::of_option);
    let fields = fields.chain(options.extras.iter().map(|extra| Ok(Field::new(*extra))));
    let mut fields = fields.collect::<Result<Vec<_>>>()?;
    let released = format!("{} {}", options.first_release, options.released);
    let padding = |number: usize| {
        Field::new([&format!("padding{number}"), "u32", "0", "Leave this as the defaults set it."])
    };
    let released_padding = released.matches("padding").count();
    fields.extend((1..=released_padding).map(padding));
    // A pointer may be aligned to 8 bytes, which leaves a gap before it or at the struct's end unless the
    // numbers come in pairs. A later field must not be able to hide in such a gap. `struct_size` is the first number.
    let (mut padded, mut is_odd, mut paddings) = (Vec::new(), true, released_padding + 1..);
    let is_pointer = |field: &Field| field.c_type.starts_with('*');
    for field in released_first(fields, &released, |field| &field.name)? {
        if is_odd && is_pointer(&field) {
            padded.extend(paddings.next().map(padding));
        }
        is_odd = !is_odd && !is_pointer(&field);
        padded.push(field);
    }
    if is_odd && padded.iter().any(is_pointer) {
        padded.extend(paddings.next().map(padding));
    }
    Ok(padded)
}

/// The lines that declare some fields, and the lines that give them their values.
fn declare(fields: &[Field]) -> (String, String) {
    let lines = fields.iter().map(|Field { name, c_type, value, doc }| {
        let declared = format!("{}    pub {name}: {c_type},\n", comment("    /// ", doc));
        (declared, format!("            {name}: {value},\n"))
    });
    lines.unzip()
}

fn one_struct(source: &Source, options: &Options) -> Result<String> {
    let (name, fields) = (options.rust, layout(source, options)?);
    let doc = comment("/// ", &prose(&source.get(name)?.doc));
    let starter = heck::AsSnakeCase(name);
    let ((declared, values), mut reads) = (declare(&fields), String::new());
    for Member { name, .. } in options.plain_fields(source)? {
        reads += &format!("        options.{name} = Plain::from_c(self.{name})?;\n");
    }
    let first_added = fields.get(options.first_release.split_whitespace().count());
    let first_size = first_added.map_or(String::new(), |Field { name, .. }| {
        format!("    const FIRST_SIZE: usize = core::mem::offset_of!(Self, {name});\n")
    });
    Ok(format!(
        "
{doc}#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Wendway{name} {{
    /// Set by wendway_default_{starter}.
    pub struct_size: u32,
{declared}}}

// SAFETY: it is made of numbers and pointers.
unsafe impl Growable for Wendway{name} {{
    const NAME: &str = \"Wendway{name}\";
{first_size}
    fn defaults() -> Self {{
        Self::of(&wendway::{name}::default())
    }}
}}

impl Wendway{name} {{
    /// Converts the options that are numbers in C, and leaves lists and pointers empty.
    #[inline(always)] // So that `defaults` compiles to constants.
    pub(crate) fn of(options: &wendway::{name}) -> Self {{
        Self {{
            struct_size: 0,
{values}        }}
    }}

    /// Converts the options that are a single number in C, and leaves the others at their defaults.
    pub(crate) fn translate(self) -> Result<wendway::{name}> {{
        let mut options = wendway::{name}::default();
{reads}        Ok(options)
    }}
}}
"
    ))
}

pub fn results(source: &Source) -> Result<String> {
    let mut text = format!(
        "// {NOTICE}

use crate::choices::Choice;
use crate::{{WendwayAgent, WendwayMap, WendwayNode, WendwayPoint}};
"
    );
    for answer in &RESULTS {
        let Some((rust, (bytes, released))) = answer.rust.zip(answer.layout) else { continue };
        let (name, definition) = (answer.c, source.get(rust)?);
        let mut fields = Vec::new();
        for field in &definition.members {
            fields.extend(Field::of_result(field)?);
        }
        let mut fields = released_first(fields, released, |field| &field.name)?;
        let used: usize = fields.iter().map(Field::bytes).sum();
        let spare = bytes.checked_sub(used).with_context(|| {
            format!("`{rust}` needs {used} bytes, but C's struct was released with {bytes}")
        })?;
        if spare > 0 {
            let (c_type, zeros) = (format!("[u32; {}]", spare / 4), format!("[0; {}]", spare / 4));
            let doc = "Zeros, until a later release gives them a meaning.";
            fields.push(Field::new(["reserved", &c_type, &zeros, doc]));
        }
        let (doc, (declared, values)) =
            (comment("/// ", &prose(&definition.doc)), declare(&fields));
        text += &format!(
            "
{doc}#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Wendway{name} {{
{declared}}}

const _: () = assert!(size_of::<Wendway{name}>() == {bytes});

impl From<wendway::{rust}> for Wendway{name} {{
    fn from(result: wendway::{rust}) -> Self {{
        Self {{
{values}        }}
    }}
}}
"
        );
    }
    Ok(text)
}
