//! The `repr(C)` enums and options of `wendway-ffi`, from which its header is then made.

use anyhow::{Result, bail};

use super::catalogue::{ENUMS, OPTIONS, Options, enum_of, released_first};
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
    default: String,
    doc: String,
}

impl Field {
    fn new([name, c_type, default, doc]: [&str; 4]) -> Self {
        Self { name: name.into(), c_type: c_type.into(), default: default.into(), doc: doc.into() }
    }

    fn of(field: &Member) -> Result<Self> {
        let (name, mut doc) = (&field.name, prose(&field.doc));
        if field.rust_type.starts_with("Option<") && !doc.contains("WENDWAY_UNSET") {
            doc += "\nWENDWAY_UNSET leaves it to the library.";
        }
        let c_type = match (&*field.rust_type, enum_of(field)) {
            (_, Some(choice)) => {
                doc = format!("A Wendway{}. {doc}", choice.c);
                "u32"
            }
            ("bool" | "u32", _) => "u32",
            ("f32" | "Option<f32>", _) => "f32",
            (other, _) => {
                bail!("C has no form for `{name}`, a {other}; see `by_hand` in the catalogue")
            }
        };
        Ok(Self::new([name, c_type, &format!("options.{name}.default_in_c()"), &doc]))
    }
}

pub fn options(source: &Source) -> Result<String> {
    let mut text = format!(
        "// {NOTICE}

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
    let fields = options.plain_fields(source)?.into_iter().map(Field::of);
    let fields = fields.chain(options.extras.iter().map(|extra| Ok(Field::new(*extra))));
    let mut fields = fields.collect::<Result<Vec<_>>>()?;
    let released = format!("{} {}", options.first_release, options.released);
    let padding = |number: usize| {
        Field::new([&format!("padding{number}"), "u32", "0", "Leave this as the defaults set it."])
    };
    let released_padding = released.matches("padding").count();
    fields.extend((1..=released_padding).map(padding));
    let mut fields = released_first(fields, &released, |field| &field.name)?;
    // Pointers round the size up to 8 bytes, and a later field must not be able to hide in the gap.
    let after_pointers = fields.iter().rev().position(|field| field.c_type.starts_with('*'));
    if after_pointers.is_some_and(|count| count % 2 == 1) {
        fields.push(padding(released_padding + 1));
    }
    Ok(fields)
}

fn one_struct(source: &Source, options: &Options) -> Result<String> {
    let (name, fields) = (options.rust, layout(source, options)?);
    let doc = comment("/// ", &prose(&source.get(name)?.doc));
    let starter = heck::AsSnakeCase(name);
    let (mut declared, mut defaults, mut reads) = <(String, String, String)>::default();
    for Field { name, c_type, default, doc } in &fields {
        declared += &format!("{}    pub {name}: {c_type},\n", comment("    /// ", doc));
        defaults += &format!("            {name}: {default},\n");
    }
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
        let options = wendway::{name}::default();
        Self {{
            struct_size: 0,
{defaults}        }}
    }}
}}

impl Wendway{name} {{
    /// The facade's options, with each one set that is a single number in C.
    pub(crate) fn translate(self) -> Result<wendway::{name}> {{
        let mut options = wendway::{name}::default();
{reads}        Ok(options)
    }}
}}
"
    ))
}
