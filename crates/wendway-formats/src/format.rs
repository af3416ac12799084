//! Telling formats apart.

use core::fmt;

use crate::ReadError;
use crate::fields::{BITS, MOST_TITLE_LINES, separator, value};
use crate::json::top_keys;
use crate::lines::{decode, is_bits, lines};

/// The kinds of file that Wendway reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The Moving AI benchmarks' `.map`.
    MovingAi,
    /// Rows of `.` and `#`.
    Text,
    /// Numbers with commas or another separator between them.
    Table,
    /// A PNG picture, with a pixel for each cell.
    Png,
    /// A Tiled map, in XML or JSON.
    Tiled,
    /// An LDtk project or level.
    Ldtk,
    /// Wavefront OBJ.
    Obj,
    /// glTF 2, as text or as GLB.
    Gltf,
    /// Polyanya's `.mesh`.
    Polyanya,
    /// Wendway's own.
    Wway,
    /// Queries with their known lengths.
    Scenario,
}

impl Format {
    /// What a file is, by its contents. What is nothing else is taken for a text map.
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [b'W', b'W', b'A', b'Y', 0, ..] => return Self::Wway,
            [b'g', b'l', b'T', b'F', _, 0, ..] => return Self::Gltf,
            [0x89, b'P', b'N', b'G', ..] => return Self::Png,
            _ => {}
        }
        let text = decode(bytes);
        let mut words = text.split_whitespace();
        let [word, second] = [words.next(), words.next()].map(Option::unwrap_or_default);
        let is_one_of = |words: &[&str]| words.iter().any(|known| word.eq_ignore_ascii_case(known));
        let starts = |start: &&str| {
            word.get(..start.len()).is_some_and(|part| part.eq_ignore_ascii_case(start))
        };
        let has_query_columns = || {
            lines(&text).take(MOST_TITLE_LINES).any(|line| {
                let start = line.text[..line.text.floor_char_boundary(1000)].to_ascii_lowercase();
                start.contains("plan_length") || start.contains("plan length")
            })
        };
        let is_vertex = |line: &str| {
            line.trim_start()
                .strip_prefix(['v', 'V'])
                .is_some_and(|rest| rest.starts_with([' ', '\t']))
        };
        let vertices = || lines(&text).filter(|line| is_vertex(line.text));
        match word {
            _ if word.starts_with('{') && text.contains('"') => Self::of_json(&text),
            _ if ["<?xml", "<!--", "<!doctype", "<map", "<tileset", "<template"]
                .iter()
                .any(starts) =>
            {
                Self::Tiled
            }
            _ if is_tiled_script(&text) => Self::Tiled,
            _ if is_one_of(&["mesh"]) && second.parse::<u32>().is_ok() => Self::Polyanya,
            _ if is_one_of(&["from_x"]) || has_query_columns() => Self::Scenario,
            // A table may have rows labelled `v` and `V`, but a face needs three vertices.
            _ if vertices().nth(2).is_some() => Self::Obj,
            // A table's title may start with any word.
            _ if has_numbers(&text, false) => Self::Table,
            _ if is_one_of(&["version"]) => Self::Scenario,
            _ if is_one_of(&["type", "height", "width"]) => Self::MovingAi,
            _ if is_one_of(&["mesh"]) => Self::Polyanya,
            _ if has_numbers(&text, true) => Self::Table,
            _ if vertices().next().is_some() => Self::Obj,
            _ => Self::Text,
        }
    }

    fn of_json(text: &str) -> Self {
        let known = top_keys(text).find_map(|key| match &*key.to_ascii_lowercase() {
            "asset" => Some(Self::Gltf),
            "__header__" | "jsonversion" | "layerinstances" | "defs" | "levels" | "worlds" => {
                Some(Self::Ldtk)
            }
            "layers" | "tilewidth" | "tilesets" | "tiledversion" => Some(Self::Tiled),
            _ => None,
        });
        known.unwrap_or(Self::Gltf)
    }

    /// Whether such a file holds faces.
    pub fn is_mesh(self) -> bool {
        matches!(self, Self::Obj | Self::Gltf | Self::Polyanya)
    }

    /// The error for a file of this format, where `what` is needed.
    pub(crate) fn refusal(self, is_one: bool, what: &str) -> ReadError {
        if is_one {
            return ReadError::whole(format_args!(
                "this build leaves out the reader for this {self}"
            ));
        }
        ReadError::new(
            1,
            format_args!(
                "this is a{} {self}, but {what} is needed here",
                if self == Self::Ldtk { "n" } else { "" }
            ),
        )
    }
}

/// Whether `text` is rows of 0 and 1, or has a row of numbers near its top. Such a row may start with a
/// word if it is `labelled`.
fn has_numbers(text: &str, labelled: bool) -> bool {
    let (separator, top) = separator(text);
    // The start of a text map's row is no label, nor is a keyword before a space.
    let is_label = |word: &&str| separator != b' ' && !word.contains('#') && !word.contains("..");
    let is_row = |row: &str| {
        let mut cells = row.split('\t').filter(|field| !field.is_empty()).peekable();
        cells.next_if(|word| labelled && is_label(word));
        row.contains('\t') && cells.peek().is_some() && cells.all(|cell| value(cell).is_some())
    };
    let is_title = |line: &str| line.contains(char::is_alphabetic) && line.contains(' ');
    let mut rows = lines(text).skip_while(|line| is_title(line.text)).peekable();
    rows.peek().is_some() && rows.all(|line| is_bits(line.text))
        || separator != BITS && top.lines().any(is_row)
}

/// Whether `text` is a map that Tiled has exported as Lua or JavaScript.
pub(crate) fn is_tiled_script(text: &str) -> bool {
    let starts = ["return {", "return{", "(function("];
    starts.iter().any(|start| text.trim_start().starts_with(start)) && text.contains("tilewidth")
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::MovingAi => "Moving AI map",
            Self::Text => "plain text map",
            Self::Table => "table of numbers",
            Self::Png => "PNG picture",
            Self::Tiled => "Tiled map",
            Self::Ldtk => "LDtk file",
            Self::Obj => "Wavefront OBJ file",
            Self::Gltf => "glTF file",
            Self::Polyanya => "Polyanya mesh",
            Self::Wway => "Wendway file",
            Self::Scenario => "scenario file",
        })
    }
}
