//! Telling formats apart.

use core::fmt;

use crate::ReadError;
use crate::fields::{MOST_TITLE_LINES, first_numbers, labelled_row};
use crate::json::top_keys;
use crate::lines::{decode, lines};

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
            _ if is_one_of(&["mesh"]) && second.parse::<u32>().is_ok() => Self::Polyanya,
            _ if is_one_of(&["from_x"]) || has_query_columns() => Self::Scenario,
            // A table's title may start with any word.
            _ if first_numbers(&text).is_some() => Self::Table,
            _ if is_one_of(&["version"]) => Self::Scenario,
            _ if is_one_of(&["type", "height", "width"]) => Self::MovingAi,
            _ if is_one_of(&["mesh"]) => Self::Polyanya,
            // A table may have rows labelled `v` and `V`, but a face needs three vertices.
            _ if labelled_row(&text).is_some() && vertices().nth(2).is_none() => Self::Table,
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
